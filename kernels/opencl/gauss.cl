/* Elimination works on w, which holds a and b side by side, stored by columns `pitch` apart. a is
 * padded with the identity to `order` rows and columns, and b with zeros to `width` columns in all.
 * Pivot rows are divided by their pivots, so the upper triangle ends with ones on its diagonal.
 *
 * No loop or index depends on the values, except for the pivot's row, which always exists. So a
 * singular matrix only gives infinities and NaNs. */
#include "gauss_padding.cl"

#define AT(row, column) w[(column)*pitch + (row)]

#define COPY                                                                                       \
    const __global scalar *a, const __global scalar *b, __global scalar *x, __global scalar *w,    \
        uint n, uint r, uint order, uint width, uint pitch
#define DIAGONAL __global scalar *w, uint pitch, uint first, uint order, uint width
#define UPDATE                                                                                     \
    __global scalar *w, uint pitch, uint first, uint top, uint bottom, uint left, uint width

#define STRIP 8u

/* A work-item for each STRIP columns of a row. */
__kernel void gauss_load(COPY)
{
    const uint row = get_global_id(0) % order, left = get_global_id(0) / order * STRIP;
    for (uint column = left; column < min(left + STRIP, width); column++)
        AT(row, column) = padded_entry(a, b, n, r, order, row, column);
}

__kernel void gauss_store(COPY)
{
    const uint index = get_global_id(0);
    if (index < n * r)
        x[index] = AT(index / r, order + index % r);
}

struct candidate {
    scalar size;
    uint row;
};

/* The first of equals wins, and a NaN never does. */
INLINE void consider(struct candidate *best, scalar size, uint row)
{
    const bool wins = (size > best->size) | ((size == best->size) & (row < best->row));
    best->size = wins ? size : best->size;
    best->row = wins ? row : best->row;
}

#define LEADERS (GROUP < 16 ? 1 : 16)

/* A few leaders each find the best of a share of the work-group's candidates. */
INLINE void shortlist(struct candidate best, __local scalar *sizes, __local uint *rows)
{
    const uint id = get_local_id(0);
    sizes[id] = best.size;
    rows[id] = best.row;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (id < LEADERS) {
        for (uint i = 1; i < GROUP / LEADERS; i++)
            consider(&best, sizes[i * LEADERS + id], rows[i * LEADERS + id]);
        sizes[id] = best.size;
        rows[id] = best.row;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE uint winner(const __local scalar *sizes, const __local uint *rows)
{
    struct candidate best = {sizes[0], rows[0]};
    for (uint i = 1; i < LEADERS; i++)
        consider(&best, sizes[i], rows[i]);
    return best.row;
}

#ifndef BLOCK

/* One work-group finds the pivot of column `first`, and moves its row up. */
__kernel GROUP_SIZE(GROUP, 1) void gauss_pivot(DIAGONAL)
{
    SHARED scalar sizes[GROUP];
    SHARED uint rows[GROUP];
    const uint id = get_local_id(0);
    struct candidate best = {0, first};
    for (uint row = first + id; row < order; row += GROUP)
        consider(&best, fabs(AT(row, first)), row);
    shortlist(best, sizes, rows);

    const uint chosen = winner(sizes, rows);
    const scalar pivot = AT(chosen, first);
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (uint column = first + id; column < width; column += GROUP) {
        const scalar rising = AT(chosen, column);
        AT(chosen, column) = AT(first, column);
        AT(first, column) = rising / pivot;
    }
}

/* Subtracts multiples of row `first` from the rows `top` to `bottom`: a work-item an element. */
__kernel void gauss_eliminate(UPDATE)
{
    const uint index = get_global_id(0);
    const uint row = top + index % (bottom - top), column = left + index / (bottom - top);
    if (column < width)
        AT(row, column) -= AT(row, first) * AT(first, column);
}

#else

#define VECTOR_AT(row, column) ALIGNED(__global, WIDTH, &AT(row, column))

/* The block on the diagonal, in local memory; the padding spreads a column over the banks. */
typedef scalar block_row[BLOCK + 1];

/* Columns whose loads are issued together. */
#define BATCH (BLOCK < 8 ? BLOCK : 8)

/* Brings column `j` of the panel up to date from the earlier ones, and returns this work-item's
 * best pivot in it. The first vector may reach into rows that `block` has taken over. */
INLINE struct candidate finish_column(__global scalar *w, uint pitch, uint first, uint order,
                                      uint j, const __local block_row *block)
{
    const uint k = first + j;
    struct candidate best = {0, k};
    for (uint row = (k / WIDTH + get_local_id(0)) * WIDTH; row < order; row += GROUP * WIDTH) {
        VECTOR(WIDTH) value = VECTOR_AT(row, k), sum = SPLAT(WIDTH, 0);
        for (uint batch = 0; batch < j; batch += BATCH) {
            UNROLL
            for (uint i = 0; i < BATCH; i++)
                sum += VECTOR_AT(row, first + min(batch + i, j - 1)) * block[batch + i][j];
        }
        value -= sum;
        VECTOR_AT(row, k) = value;
        scalar lanes[WIDTH];
        WRITE(WIDTH, lanes, value);
        UNROLL
        for (uint i = 0; i < WIDTH; i++) {
            const bool wins = (row + i >= k) & (fabs(lanes[i]) > best.size);
            best.size = wins ? fabs(lanes[i]) : best.size;
            best.row = wins ? row + i : best.row;
        }
    }
    return best;
}

/* The row that the panel's exchanges bring to `row`. */
INLINE uint origin(uint row, uint first, const __local uint *chosen)
{
    for (uint j = BLOCK; j-- > 0;)
        row = row == first + j ? chosen[j] : row == chosen[j] ? first + j : row;
    return row;
}

/* One work-group factorises BLOCK columns in Crout's order, which writes each column once. Finished
 * pivot rows collect in `block`, whose other rows are zero. `moves` gets three lists: where each
 * pivot row comes from, the other row of each exchange, and where that one comes from. */
__kernel GROUP_SIZE(GROUP, 1) void gauss_panel(DIAGONAL, __global uint *moves)
{
    SHARED scalar sizes[GROUP];
    SHARED uint rows[GROUP];
    SHARED block_row block[BLOCK];
    SHARED scalar rising[BLOCK];
    SHARED uint chosen[BLOCK];
    const uint id = get_local_id(0);
    for (uint i = id; i < BLOCK * BLOCK; i += GROUP)
        block[i / BLOCK][i % BLOCK] = 0;

    for (uint j = 0; j < BLOCK; j++) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        shortlist(finish_column(w, pitch, first, order, j, block), sizes, rows);
        for (uint c = id; c < BLOCK; c += GROUP) {
            const uint row = winner(sizes, rows);
            if (c == 0)
                chosen[j] = row;
            const scalar up = AT(row, first + c), down = AT(first + j, first + c);
            rising[c] = up;
            AT(row, first + c) = down;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint c = id; c < BLOCK; c += GROUP) {
            scalar sum = 0;
            for (uint i = 0; i < j; i++)
                sum += rising[i] * block[i][c];
            block[j][c] = c <= j ? rising[c] : (rising[c] - sum) / rising[j];
        }
    }

    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (uint i = id; i < BLOCK * BLOCK; i += GROUP)
        AT(first + i % BLOCK, first + i / BLOCK) = block[i % BLOCK][i / BLOCK];
    for (uint j = id; j < BLOCK; j += GROUP) {
        moves[j] = origin(first + j, first, chosen);
        moves[BLOCK + j] = chosen[j];
        moves[2 * BLOCK + j] = origin(chosen[j], first, chosen);
    }
}

INLINE void share_block(__local block_row *block, const __global scalar *w, uint pitch, uint first)
{
    for (uint i = get_local_id(0); i < BLOCK * BLOCK; i += get_local_size(0))
        block[i % BLOCK][i / BLOCK] = AT(first + i % BLOCK, first + i / BLOCK);
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* A work-item for each column right of the panel exchanges its rows, all at once, and finishes the
 * pivot rows by solving with the block's lower triangle. */
__kernel void gauss_forward(DIAGONAL, const __global uint *restrict moves)
{
    SHARED block_row block[BLOCK];
    share_block(block, w, pitch, first);
    const uint column = first + BLOCK + get_global_id(0);
    if (column >= width)
        return;
    scalar values[BLOCK], displaced[BLOCK];
    UNROLL
    for (uint j = 0; j < BLOCK; j++) {
        values[j] = AT(moves[j], column);
        displaced[j] = AT(moves[2 * BLOCK + j], column);
    }
    UNROLL
    for (uint j = 0; j < BLOCK; j++)
        AT(moves[BLOCK + j], column) = displaced[j];
    UNROLL
    for (uint j = 0; j < BLOCK; j++) {
        UNROLL
        for (uint i = 0; i < BLOCK; i++)
            if (i < j)
                values[j] -= block[j][i] * values[i];
        values[j] /= block[j][j];
        AT(first + j, column) = values[j];
    }
}

/* A work-item for each column of b solves with the block's upper triangle. */
__kernel void gauss_backward(DIAGONAL, const __global uint *moves)
{
    SHARED block_row block[BLOCK];
    share_block(block, w, pitch, first);
    const uint column = order + get_global_id(0);
    if (column >= width)
        return;
    scalar values[BLOCK];
    UNROLL
    for (uint j = 0; j < BLOCK; j++)
        values[j] = AT(first + j, column);
    UNROLL
    for (int j = BLOCK - 1; j >= 0; j--) {
        UNROLL
        for (int i = BLOCK - 1; i >= 0; i--)
            if (i > j)
                values[j] -= block[j][i] * values[i];
        AT(first + j, column) = values[j];
    }
}

/* Subtracts multiples of BLOCK rows from the rows `top` to `bottom`. This matrix product is nearly
 * all of the arithmetic; a work-item keeps WIDTH × COLUMNS of it in registers. */
__kernel void gauss_update(UPDATE)
{
    const uint index = get_global_id(0), down = (bottom - top) / WIDTH;
    const uint row = top + index % down * WIDTH, column = left + index / down * COLUMNS;
    if (column >= width)
        return;
    VECTOR(WIDTH) sums[COLUMNS];
    UNROLL
    for (uint c = 0; c < COLUMNS; c++)
        sums[c] = SPLAT(WIDTH, 0);
    for (uint k = first; k < first + BLOCK; k += 4) {
        const VECTOR(WIDTH) l0 = VECTOR_AT(row, k), l1 = VECTOR_AT(row, k + 1),
                            l2 = VECTOR_AT(row, k + 2), l3 = VECTOR_AT(row, k + 3);
        UNROLL
        for (uint c = 0; c < COLUMNS; c++) {
            const scalar4 u = ALIGNED(__global, 4, &AT(k, column + c));
            sums[c] = sums[c] + l0 * u.x + l1 * u.y + l2 * u.z + l3 * u.w;
        }
    }
    UNROLL
    for (uint c = 0; c < COLUMNS; c++)
        sums[c] = VECTOR_AT(row, column + c) - sums[c];
    UNROLL
    for (uint c = 0; c < COLUMNS; c++)
        VECTOR_AT(row, column + c) = sums[c];
}

#endif
