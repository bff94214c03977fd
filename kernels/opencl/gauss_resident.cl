/* The steps between the panels of gauss_panel.cl. */
#include "gauss_padding.cl"
#include "gauss_triangles.cl"

__kernel void gauss_lay_out(SYSTEM)
{
    const uint row = get_global_id(0) / width, column = get_global_id(0) % width;
    if (row >= order)
        return;
    const scalar value = padded_entry(a, b, n, r, order, row, column);
    AT(row, column) = value;
    if (column < BLOCK)
        LOWER(row, column) = value;
    if (column == 0)
        origins[row] = row;
}

/* A work-item for each column right of the panel moves its rows, and finishes the pivot rows. Any
 * further work-items, up to `items`, move the rows in the earlier columns of L. */
__kernel GROUP_SIZE(SOLVERS, 1) void gauss_pivot_rows(SYSTEM, uint first, uint items)
{
    SHARED block_row block[BLOCK];
    const __global uint *moves = origins + order;
    const uint column = first + BLOCK + get_global_id(0), step = column < width ? pitch : 1;
    const bool exists = get_global_id(0) < items;
    __global scalar *top =
        column < width ? &AT(first, column) : &LOWER(first, exists ? column - width : 0);
    scalar values[BLOCK], displaced[BLOCK];
    uint places[BLOCK];
    EACH(j) {
        places[j] = moves[j] * step;
        values[j] = exists ? top[places[j]] : 0;
        displaced[j] = exists ? top[moves[BLOCK + j] * step] : 0;
    }
    share_block(block, &AT(first, first), pitch, 1);
    if (!exists)
        return;
    EACH(j)
        top[places[j]] = displaced[j];
    if (column < width)
        solve_lower(values, block);
    EACH(j)
        top[j * step] = values[j];
}

/* A work-item for each column of b finishes BLOCK rows of x. */
__kernel GROUP_SIZE(SOLVERS, 1) void gauss_solve_block(SYSTEM, uint first)
{
    SHARED block_row block[BLOCK];
    const uint column = get_global_id(0);
    scalar values[BLOCK];
    EACH(j)
        values[j] = column < r ? AT(first + j, order + column) : 0;
    share_block(block, &AT(first, first), pitch, 1);
    if (column >= r)
        return;
    solve_upper(values, block);
    EACH(j)
        AT(first + j, order + column) = values[j];
    store_rows(x, values, n, r, first, column);
}

/* Subtracts multiples of the BLOCK rows from `first` on. This matrix product is nearly all of the
 * arithmetic; a work-item keeps TALL × 4 of it in registers. */

#define TALL (BLOCK < 8 ? BLOCK : 8)
#define FOUR(element) ALIGNED(__global, 4, &(element))

INLINE scalar lane_at(scalar4 four, uint lane)
{
    return lane == 0 ? four.x : lane == 1 ? four.y : lane == 2 ? four.z : four.w;
}

INLINE void subtract_rows(scalar4 *sums, __global scalar *w, __global scalar *lower, uint order,
                          uint pitch, uint first, uint row, uint column, bool below)
{
    UNROLL
    for (uint i = 0; i < TALL; i++)
        sums[i] = FOUR(AT(row + i, column));
    for (uint k = first; k < first + BLOCK; k += 4) {
        scalar4 pivot_rows[4], factors[TALL];
        UNROLL
        for (uint j = 0; j < 4; j++)
            pivot_rows[j] = FOUR(AT(k + j, column));
        UNROLL
        for (uint i = 0; i < TALL; i++)
            factors[i] = below ? FOUR(LOWER(row + i / 4 * 4, k + i % 4)) : FOUR(AT(row + i, k));
        UNROLL
        for (uint j = 0; j < 4; j++) {
            UNROLL
            for (uint i = 0; i < TALL; i++)
                sums[i] -= pivot_rows[j] * (below ? lane_at(factors[i / 4 * 4 + j], i % 4)
                                                  : lane_at(factors[i], j));
        }
    }
    UNROLL
    for (uint i = 0; i < TALL; i++)
        FOUR(AT(row + i, column)) = sums[i];
}

/* From all later rows, and sets out the next panel. */
__kernel void gauss_update_below(SYSTEM, uint first)
{
    const uint next = first + BLOCK;
    const uint column = next + 4 * get_global_id(0), row = next + TALL * get_global_id(1);
    if (column >= width || row >= order)
        return;
    scalar4 sums[TALL];
    subtract_rows(sums, w, lower, order, pitch, first, row, column, true);
    if (column >= next + BLOCK)
        return;
    UNROLL
    for (uint c = 0; c < 4; c++) {
        UNROLL
        for (uint i = 0; i < TALL; i += 4)
            FOUR(LOWER(row + i, column + c)) =
                MAKE4(lane_at(sums[i], c), lane_at(sums[i + 1], c), lane_at(sums[i + 2], c),
                      lane_at(sums[i + 3], c));
    }
}

/* From all earlier rows of b. */
__kernel void gauss_update_above(SYSTEM, uint first)
{
    const uint column = order + 4 * get_global_id(0), row = TALL * get_global_id(1);
    scalar4 sums[TALL];
    if (column < width && row < first)
        subtract_rows(sums, w, lower, order, pitch, first, row, column, false);
}
