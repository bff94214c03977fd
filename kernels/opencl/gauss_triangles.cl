/* A work-item holds BLOCK rows of one column, and the work-group shares a block, by columns. */
#include "gauss_system.cl"

#define EACH(index)                                                                                \
    UNROLL                                                                                         \
    for (uint index = 0; index < BLOCK; index++)

INLINE void share_block(__local block_row *block, const __global scalar *from, uint row_step,
                        uint column_step)
{
    enum { SHARE = (BLOCK * BLOCK + SOLVERS - 1) / SOLVERS };
    const uint id = get_local_id(0), step = row_step == 1 ? column_step : row_step;
    scalar values[SHARE];
    UNROLL
    for (uint i = 0; i < SHARE; i++) {
        const uint index = (id + i * SOLVERS) % (BLOCK * BLOCK);
        values[i] = from[index / BLOCK * step + index % BLOCK];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (uint i = 0; i < SHARE; i++) {
        const uint index = id + i * SOLVERS, major = index / BLOCK, minor = index % BLOCK;
        if (major < BLOCK)
            block[row_step == 1 ? major : minor][row_step == 1 ? minor : major] = values[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void solve_lower(scalar *values, const __local block_row *block)
{
    EACH(k)
        EACH(j)
            if (j > k)
                values[j] -= block[k][j] * values[k];
}

INLINE void solve_upper(scalar *values, const __local block_row *block)
{
    EACH(done) {
        const uint k = BLOCK - 1 - done;
        values[k] /= block[k][k];
        EACH(j)
            if (j < k)
                values[j] -= block[k][j] * values[k];
    }
}

/* Rows past the last are zeros. */
INLINE void load_rows(scalar *values, const __global scalar *x, uint n, uint r, uint first,
                      uint column)
{
    EACH(j)
        values[j] = first + j < n && column < r ? x[(first + j) * r + column] : 0;
}

INLINE void store_rows(__global scalar *x, const scalar *values, uint n, uint r, uint first,
                       uint column)
{
    EACH(j)
        if (first + j < n && column < r)
            x[(first + j) * r + column] = values[j];
}
