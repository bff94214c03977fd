/* Solves with a finished factorisation. */
#include "gauss_triangles.cl"

INLINE void subtract_block(scalar *values, const scalar *known, const __local block_row *block)
{
    EACH(k)
        EACH(j)
            values[j] -= block[k][j] * known[k];
}

/* A work-item takes a column of b through both triangles, and keeps it in x meanwhile. */
__kernel GROUP_SIZE(SOLVERS, 1) void gauss_solve_columns(SYSTEM)
{
    SHARED block_row block[BLOCK];
    const uint column = get_global_id(0);
    scalar values[BLOCK], known[BLOCK];
    for (uint first = 0; first < order; first += BLOCK) {
        EACH(j) {
            const uint row = origins[first + j];
            values[j] = row < n && column < r ? b[row * r + column] : 0;
        }
        for (uint earlier = 0; earlier < first; earlier += BLOCK) {
            load_rows(known, x, n, r, earlier, column);
            share_block(block, &LOWER(first, earlier), 1, order);
            subtract_block(values, known, block);
        }
        share_block(block, &AT(first, first), pitch, 1);
        solve_lower(values, block);
        if (first + BLOCK < order)
            store_rows(x, values, n, r, first, column);
    }
    for (uint end = order; end > 0; end -= BLOCK) {
        const uint first = end - BLOCK;
        if (end < order)
            load_rows(values, x, n, r, first, column);
        for (uint later = end; later < order; later += BLOCK) {
            load_rows(known, x, n, r, later, column);
            share_block(block, &AT(first, later), pitch, 1);
            subtract_block(values, known, block);
        }
        share_block(block, &AT(first, first), pitch, 1);
        solve_upper(values, block);
        store_rows(x, values, n, r, first, column);
    }
}
