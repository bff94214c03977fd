/* What comes before the first panel of gauss_panel.cl, and right after each. */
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
