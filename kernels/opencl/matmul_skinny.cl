/* For GPUs, where a product is so thin that memory sets its pace. Factors come straight from global
 * memory, at any alignment, and neighbours share them through the cache.
 *
 * The work-items of a group form a box: consecutive ones go across the columns, then along the
 * depth, then down the rows. The plan shapes the box so that they read the large matrix in order.
 * Each holds ITEM_M × ITEM_N sums, spread over the tile, and those along the depth add theirs up at
 * the end. Rows and columns past the edge repeat the last ones, and are not stored.
 *
 * With HAS_ADDEND, c = a·b + addend. */
#include "matmul_parts.cl"

#define SUMS (ITEM_M * ITEM_N)

/* Its sides are powers of two. */
struct box {
    uint across_bits, deep_bits, down_bits;
    uint top, left; /* of the tile */
};

/* A work-item's place on the face of the box, and the number of one of its sums, give an element.
 */
INLINE uint row_of(struct box box, uint place, uint r)
{
    return box.top + (r << box.down_bits) + (place >> box.across_bits);
}

INLINE uint column_of(struct box box, uint place, uint c)
{
    return box.left + (c << box.across_bits) + (place & ((1u << box.across_bits) - 1));
}

struct walk {
    const __global element *a, *b;
    uint rows[ITEM_M], columns[ITEM_N]; /* offsets */
    uint a_stride, b_stride;
};

/* The loads of all STEPS are under way before the first is needed. Only `inside` of them exist. */
INLINE void take_steps(scalar *sums, struct walk *walk, uint inside)
{
    scalar from_a[STEPS][ITEM_M], from_b[STEPS][ITEM_N];
    UNROLL
    for (uint s = 0; s < STEPS; s++) {
        UNROLL
        for (uint c = 0; c < ITEM_N; c++)
            from_b[s][c] = s < inside ? LOAD(1, walk->b + walk->columns[c]) : 0;
        UNROLL
        for (uint r = 0; r < ITEM_M; r++)
            from_a[s][r] = s < inside ? LOAD(1, walk->a + walk->rows[r]) : 0;
        walk->a += walk->a_stride;
        walk->b += walk->b_stride;
    }
    UNROLL
    for (uint s = 0; s < STEPS; s++) {
        UNROLL
        for (uint i = 0; i < SUMS; i++)
            sums[i] += from_a[s][i / ITEM_N] * from_b[s][i % ITEM_N];
    }
}

struct output {
    __global result *c;
    uint m, n;
};

INLINE void put(struct output to, uint row, uint column, scalar sum)
{
    if (row < to.m && column < to.n)
        STORE_RESULT(to.c + row * to.n + column, sum);
}

__kernel GROUP_SIZE(GROUP, 1) void matmul_skinny(const __global element *restrict a,
                                                 const __global element *restrict b,
                                                 __global result *restrict c, uint m, uint n,
                                                 uint k, uint part_depth,
                                                 const __global element *restrict addend,
                                                 uint across_bits, uint deep_bits, uint down_bits)
{
    SHARED scalar layers[GROUP * SUMS + (GROUP < 32 ? 32 : GROUP)];
    const uint across = 1u << across_bits, deep = 1u << deep_bits, face = GROUP >> deep_bits;
    const uint tiles_down = (((m - 1) >> down_bits) + ITEM_M) / ITEM_M, tile = get_group_id(0);
    const uint tiles_across = (((n - 1) >> across_bits) + ITEM_N) / ITEM_N;
    /* Tiles that read the same part of the larger matrix run together. */
    const uint tile_row = m < n ? tile % tiles_down : tile / tiles_across;
    const uint tile_column = m < n ? tile / tiles_down : tile % tiles_across;
    const struct box box = {across_bits, deep_bits, down_bits, tile_row * ITEM_M << down_bits,
                            tile_column * ITEM_N << across_bits};
    const uint id = get_local_id(0), layer = id >> across_bits & (deep - 1);
    const uint place = (id >> across_bits >> deep_bits) * across + (id & (across - 1));

    const uint first = PART * part_depth + layer, end = min((PART + 1) * part_depth, k);
    struct walk walk = {a + first, b + (size_t)first * n, {0}, {0}, deep, deep * n};
    UNROLL
    for (uint r = 0; r < ITEM_M; r++)
        walk.rows[r] = min(row_of(box, place, r), m - 1) * k;
    UNROLL
    for (uint j = 0; j < ITEM_N; j++)
        walk.columns[j] = min(column_of(box, place, j), n - 1);
    scalar sums[SUMS] = {0};
#if HAS_ADDEND
    UNROLL
    for (uint i = 0; i < SUMS; i++)
        if (first == 0)
            sums[i] = LOAD(1, addend + min(row_of(box, place, i / ITEM_N), m - 1) * n +
                                  walk.columns[i % ITEM_N]);
#endif
    uint steps = (end + deep - 1 - first) >> deep_bits;
    for (; steps >= STEPS; steps -= STEPS)
        take_steps(sums, &walk, STEPS);
    if (steps > 0)
        take_steps(sums, &walk, steps);

    /* The padding puts the layers that a warp writes at once into different banks. */
    const uint pitch = SUMS * face + max(across, 32u >> deep_bits);
    const struct output to = {c + PART * m * n, m, n};
    UNROLL
    for (uint i = 0; i < SUMS; i++) {
        if (deep == 1)
            put(to, row_of(box, place, i / ITEM_N), column_of(box, place, i % ITEM_N), sums[i]);
        else
            layers[layer * pitch + i * face + place] = sums[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint at = id; deep > 1 && at < SUMS * face; at += GROUP) {
        scalar sum = 0;
#pragma unroll 4
        for (uint other = 0; other < deep; other++)
            sum += layers[other * pitch + at];
        const uint i = at >> (across_bits + down_bits), owner = at & (face - 1);
        put(to, row_of(box, owner, i / ITEM_N), column_of(box, owner, i % ITEM_N), sum);
    }
}
