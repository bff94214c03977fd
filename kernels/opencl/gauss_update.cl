/* Subtracts multiples of the BLOCK rows from `first` on, which is nearly all of the arithmetic. A
 * work-group takes TALL rows of SOLVERS columns, and a work-item 8 rows of two vectors of them. */
#include "gauss_triangles.cl"

#define TALL 64
#define ACROSS (SOLVERS / 8)
#define FOUR(element) ALIGNED(__global, 4, &(element))
#define SHARED_FOUR(element) ALIGNED(const __local, 4, &(element))

#define EACH_VECTOR                                                                                \
    UNROLL                                                                                         \
    for (uint v = 0; v < 16; v++)
#define ROW_OF(v) ((uint)get_local_id(0) / ACROSS * 8 + (v) / 2)
#define COLUMN_OF(v) ((uint)get_local_id(0) % ACROSS * 4 + (v) % 2 * (SOLVERS / 2))

struct terms {
    scalar pivot_rows[BLOCK][SOLVERS];
    scalar factors[BLOCK][TALL + 4]; /* the padding is as in block_row */
};

/* The part of w that is a work-group's, and how far the matrix goes on from its corner. */
struct tile {
    uint top, left, rows, columns;
};

/* Every other launch goes upwards, and so begins with the rows that are still in the cache. */
INLINE struct tile find_tile(uint top, uint bottom, uint left, uint right, uint first)
{
    const uint down = get_group_id(1), up = get_num_groups(1) - 1 - down;
    top += (first / BLOCK % 2 ? up : down) * TALL;
    left += (uint)get_group_id(0) * SOLVERS;
    const struct tile tile = {top, left, bottom - top, right - left};
    return tile;
}

#define IS_INSIDE(v) (ROW_OF(v) < tile.rows && COLUMN_OF(v) < tile.columns)
#define VECTOR_OF(v) FOUR(AT(tile.top + ROW_OF(v), tile.left + COLUMN_OF(v)))

INLINE scalar lane_at(scalar4 four, uint lane)
{
    return lane == 0 ? four.x : lane == 1 ? four.y : lane == 2 ? four.z : four.w;
}

INLINE void load_sums(scalar4 *sums, __global scalar *w, uint pitch, struct tile tile)
{
    EACH_VECTOR
    sums[v] = IS_INSIDE(v) ? VECTOR_OF(v) : SPLAT(4, 0);
}

INLINE void subtract_terms(scalar4 *sums, const __local struct terms *terms, __global scalar *w,
                           uint pitch, struct tile tile)
{
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 4
    for (uint k = 0; k < BLOCK; k++) {
        EACH_VECTOR
        sums[v] -= SHARED_FOUR(terms->pivot_rows[k][COLUMN_OF(v)]) *
                   lane_at(SHARED_FOUR(terms->factors[k][ROW_OF(v / 8 * 8)]), v / 2 % 4);
    }
    EACH_VECTOR
    if (IS_INSIDE(v))
        VECTOR_OF(v) = sums[v];
}

/* A work-group copies BLOCK rows of so many columns, a vector for each work-item at a time. */
#define EACH_COPY(columns)                                                                         \
    UNROLL                                                                                         \
    for (uint done = 0, i = 4 * get_local_id(0); done < BLOCK * (columns);                         \
         done += 4 * SOLVERS, i += 4 * SOLVERS)                                                    \
        if (BLOCK * (columns) % (4 * SOLVERS) == 0 || i < BLOCK * (columns))

/* From all later rows, and sets out the next panel. */
__kernel GROUP_SIZE(SOLVERS, 1) void gauss_update_below(SYSTEM, uint first)
{
    SHARED struct terms terms;
    const uint next = first + BLOCK;
    const struct tile tile = find_tile(next, order, next, width, first);
    scalar4 sums[16];
    load_sums(sums, w, pitch, tile);
    EACH_COPY(SOLVERS)
        ALIGNED(__local, 4, &terms.pivot_rows[i / SOLVERS][i % SOLVERS]) =
            FOUR(AT(first + i / SOLVERS, tile.left + min(i % SOLVERS, tile.columns - 4)));
    EACH_COPY(TALL)
        ALIGNED(__local, 4, &terms.factors[i / TALL][i % TALL]) =
            FOUR(LOWER(tile.top + min(i % TALL, tile.rows - 4), first + i / TALL));
    subtract_terms(sums, &terms, w, pitch, tile);

    EACH_VECTOR
    {
        const uint from = v / 8 * 8 + v % 2, lane = v / 2 % 4, column = tile.left + COLUMN_OF(v);
        if (column < next + BLOCK && IS_INSIDE(from))
            FOUR(LOWER(tile.top + ROW_OF(from), column + lane)) =
                MAKE4(lane_at(sums[from], lane), lane_at(sums[from + 2], lane),
                      lane_at(sums[from + 4], lane), lane_at(sums[from + 6], lane));
    }
}

/* Finishes BLOCK rows of x, and subtracts them from all earlier rows of b. Each work-group solves
 * for them anew, which is quicker than a launch of their own. */
__kernel GROUP_SIZE(SOLVERS, 1) void gauss_substitute(SYSTEM, uint first)
{
    SHARED struct terms terms;
    SHARED block_row block[BLOCK];
    const uint id = get_local_id(0), column = get_global_id(0);
    const struct tile tile = find_tile(0, first, order, width, first);
    scalar values[BLOCK];
    EACH(j)
        values[j] = column < r ? AT(first + j, order + column) : 0;
    EACH_COPY(TALL) {
        const scalar4 four = FOUR(AT(min(tile.top + i / BLOCK, first), first + i % BLOCK));
        UNROLL
        for (uint lane = 0; lane < 4; lane++)
            terms.factors[i % BLOCK + lane][i / BLOCK] = lane_at(four, lane);
    }
    scalar4 sums[16];
    load_sums(sums, w, pitch, tile);
    share_block(block, &AT(first, first), pitch, 1);
    solve_upper(values, block);
    EACH(j)
        terms.pivot_rows[j][id] = values[j];
    if (tile.top == 0)
        store_rows(x, values, n, r, first, column);
    subtract_terms(sums, &terms, w, pitch, tile);
}
