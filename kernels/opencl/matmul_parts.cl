/* A product with too few tiles to fill the device is cut along its depth into parts, one for each
 * work-group along the second axis. Each part writes a matrix of its own, and matmul_add_parts adds
 * those in a fixed order, so the result is the same in every launch. */

/* What a part writes. Parts of a product of halves keep the precision of the sums. */
#if WIDE_PARTS
typedef scalar result;
#define STORE_RESULT(address, value) (*(address) = (value))
#else
typedef element result;
#define STORE_RESULT(address, value) STORE(1, address, value)
#endif

#define PART ((uint)get_group_id(1))

/* A work-group takes 2^across_bits elements of c, and its work-items take turns at their parts. */
__kernel GROUP_SIZE(ADDERS, 1) void matmul_add_parts(const __global scalar *restrict parts,
                                                     __global element *restrict c, uint count,
                                                     uint part_count, uint across_bits)
{
    SHARED scalar sums[ADDERS];
    const uint id = get_local_id(0), across = 1u << across_bits, turn = id >> across_bits;
    const uint index = get_group_id(0) * across + (id & (across - 1));
    scalar sum = 0;
    if (index < count) {
#pragma unroll 8
        for (uint part = turn; part < part_count; part += ADDERS >> across_bits)
            sum += parts[part * count + index];
    }
    sums[id] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (turn == 0 && index < count) {
#pragma unroll 8
        for (uint other = across; other < ADDERS; other += across)
            sum += sums[id + other];
        STORE(1, c + index, sum);
    }
}

/* Where the elements alone fill the device, a work-item takes all the parts of several. */
#define ELEMENTS_EACH 4

__kernel GROUP_SIZE(ADDERS, 1) void matmul_add_matrices(const __global scalar *restrict parts,
                                                        __global element *restrict c, uint count,
                                                        uint part_count, uint across_bits)
{
    const uint first = (get_group_id(0) << across_bits) + get_local_id(0);
    scalar sums[ELEMENTS_EACH] = {0};
    uint places[ELEMENTS_EACH];
    UNROLL
    for (uint i = 0; i < ELEMENTS_EACH; i++)
        places[i] = min(first + i * ADDERS, count - 1);
#pragma unroll 4
    for (uint part = 0; part < part_count; part++) {
        UNROLL
        for (uint i = 0; i < ELEMENTS_EACH; i++)
            sums[i] += parts[part * count + places[i]];
    }
    UNROLL
    for (uint i = 0; i < ELEMENTS_EACH; i++)
        if (first + i * ADDERS < count)
            STORE(1, c + first + i * ADDERS, sums[i]);
}
