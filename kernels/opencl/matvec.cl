/* One pass of matvec or jacobi over the n × m matrix a. A row's sum covers its first `terms`
 * columns. Jacobi's leaves out the diagonal, and divides by it. */
#include "lanes.cl"

#define PASS                                                                                       \
    const __global scalar *restrict a, const __global scalar *restrict x,                          \
        const __global scalar *restrict b, __global scalar *restrict y,                            \
        __global scalar *restrict partials, uint n, uint m, uint terms, uint block,                \
        uint is_jacobi, uint backwards

#define LEFT_OUT(row) (is_jacobi ? (row) : 0xFFFFFFFFu)
#define RESULT(row, sum) (is_jacobi ? (b[row] - (sum)) / a[(row)*m + (row)] : b[row] + (sum))

/* Summing in runs keeps the rounding error of a long sum near that of a short one. */
#define RUN 128u

/* A work-item for each row. */
__kernel void matvec_simple(PASS)
{
    const uint row = get_global_id(0);
    if (row >= n)
        return;
    scalar sum = 0;
    for (uint first = 0; first < terms; first += RUN) {
        scalar part = 0;
        for (uint j = first; j < min(first + RUN, terms); j++)
            if (j != LEFT_OUT(row))
                part += a[row * m + j] * x[j];
        sum += part;
    }
    y[row] = RESULT(row, sum);
}

#ifdef GROUP

#ifndef ROWS
#define ROWS 1
#endif

#ifdef WHOLE_VECTORS /* m is a multiple of WIDTH */
#define FETCH(address) LOAD_ALIGNED(WIDTH, address)
#else
#define FETCH(address) LOAD_LANES(address)
#endif

/* Adds this work-item's share of the whole vectors from column `begin` to `end`, except for the
 * one that holds the column left out. */
INLINE void add_vectors(scalar *sums, const __global scalar *a, const __global scalar *x, uint m,
                        const uint *rows, uint begin, uint end, uint is_jacobi)
{
    const uint stride = GROUP * WIDTH;
    for (uint first = begin + get_local_id(0) * WIDTH; first < end; first += RUN * stride) {
        lanes parts[ROWS];
        UNROLL
        for (uint r = 0; r < ROWS; r++)
            parts[r] = SPLAT(WIDTH, 0);
        const uint count = min(RUN, (end - first + stride - 1) / stride);
        for (uint i = 0; i < count; i++) {
            const uint j = first + i * stride;
            const lanes factors = FETCH(x + j);
            UNROLL
            for (uint r = 0; r < ROWS; r++) {
                const scalar kept = j == LEFT_OUT(rows[r]) / WIDTH * WIDTH ? 0 : 1;
                parts[r] += FETCH(a + rows[r] * m + j) * kept * factors;
            }
        }
        UNROLL
        for (uint r = 0; r < ROWS; r++)
            sums[r] += sum_of_lanes(parts[r]);
    }
}

INLINE scalar add_singles(const __global scalar *row, const __global scalar *x, uint begin,
                          uint end, uint left_out)
{
    scalar sum = 0;
    for (uint j = begin + get_local_id(0); j < end; j += GROUP)
        if (j != left_out)
            sum += row[j] * x[j];
    return sum;
}

/* A work-group for each block of ROWS rows, which share the loads of x. Its work-items take turns
 * at vectors of WIDTH columns, and add their sums by a tree. Rows past the edge repeat the last. */
__kernel GROUP_SIZE(GROUP, 1) void matvec_groups(PASS)
{
    SHARED scalar tree[ROWS][GROUP];
    const uint id = get_local_id(0), blocks = (m + block - 1) / block;
    const uint group = backwards ? get_num_groups(0) - 1 - get_group_id(0) : get_group_id(0);
    const uint top = group / blocks * ROWS, begin = min(group % blocks * block, terms);
    const uint end = min(begin + block, terms), vectors_end = end - (end - begin) % WIDTH;

    uint rows[ROWS];
    scalar sums[ROWS];
    UNROLL
    for (uint r = 0; r < ROWS; r++) {
        rows[r] = min(top + r, n - 1);
        sums[r] = 0;
    }
    add_vectors(sums, a, x, m, rows, begin, vectors_end, is_jacobi);
    UNROLL
    for (uint r = 0; r < ROWS; r++) {
        const __global scalar *row = a + rows[r] * m;
        const uint left_out = LEFT_OUT(rows[r]), skipped = left_out / WIDTH * WIDTH;
        if (skipped >= begin && skipped < vectors_end)
            sums[r] += add_singles(row, x, skipped, skipped + WIDTH, left_out);
        tree[r][id] = sums[r] + add_singles(row, x, vectors_end, end, left_out);
    }

    for (uint span = GROUP / 2; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint r = 0; r < ROWS && id < span; r++)
            tree[r][id] += tree[r][id + span];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint r = id; r < min((uint)ROWS, n - top); r += GROUP) {
        if (blocks == 1)
            y[top + r] = RESULT(top + r, tree[r][0]);
        else
            partials[group % blocks * n + top + r] = tree[r][0];
    }
}

/* A work-item for each row adds the sums of its blocks. */
__kernel void matvec_combine(PASS)
{
    const uint row = get_global_id(0), blocks = (m + block - 1) / block;
    if (row >= n)
        return;
    scalar sum = 0;
    for (uint first = 0; first < blocks; first += RUN) {
        scalar part = 0;
        for (uint i = first; i < min(first + RUN, blocks); i++)
            part += partials[i * n + row];
        sum += part;
    }
    y[row] = RESULT(row, sum);
}

#endif
