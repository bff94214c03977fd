/* For CPUs: a block of ROWS × VECTORS vectors of c, which stays in registers while it walks down a
 * panel of b. Rows past the edge repeat the last one, columns past it hold whatever follows in
 * memory, and neither are stored. */
#include "matmul_lanes.cl"

#define PANEL (VECTORS * WIDTH)

struct block {
    lanes sums[ROWS][VECTORS];
};

INLINE void clear_block(struct block *block)
{
    UNROLL
    for (uint i = 0; i < ROWS * VECTORS; i++)
        block->sums[i / VECTORS][i % VECTORS] = SPLAT(WIDTH, 0);
}

INLINE void copy_block(struct block *to, const struct block *from)
{
    UNROLL
    for (uint i = 0; i < ROWS * VECTORS; i++)
        to->sums[i / VECTORS][i % VECTORS] = from->sums[i / VECTORS][i % VECTORS];
}

/* A vector of a panel's row, from b's `count` elements. */
INLINE lanes load_of_b(const __global element *b, uint index, uint count)
{
    if (index + WIDTH <= count)
        return LOAD_ELEMENTS(b + index);
    union each_lane each = {SPLAT(WIDTH, 0)};
#pragma unroll 1
    for (uint i = 0; index + i < count; i++)
        each.at[i] = LOAD(1, b + index + i);
    return each.whole;
}

/* Adds depth i, for which `row` is the panel's. */
INLINE void add_depth(struct block *block, const __global element *const *a_rows, size_t i,
                      const lanes *row)
{
    UNROLL
    for (uint r = 0; r < ROWS; r++) {
        const lanes factor = SPLAT(WIDTH, LOAD(1, a_rows[r] + i));
        UNROLL
        for (uint v = 0; v < VECTORS; v++)
            block->sums[r][v] = ADD(WIDTH, block->sums[r][v], MULTIPLY(WIDTH, factor, row[v]));
    }
}

/* Loops over a copy, since unrolled they would take long to compile. */
INLINE void store_edge(__global result *corner, const struct block *block, uint rows, uint columns,
                       uint n)
{
    struct block copy;
    copy_block(&copy, block);
#pragma unroll 1
    for (uint r = 0; r < rows; r++) {
#pragma unroll 1
        for (uint v = 0; v < columns / WIDTH; v++)
            STORE_RESULTS(corner + r * n + v * WIDTH, copy.sums[r][v]);
#pragma unroll 1
        for (uint i = columns / WIDTH * WIDTH; i < columns; i++)
            STORE_RESULT(corner + r * n + i, ((const scalar *)copy.sums[r])[i]);
    }
}

/* The work-item's rows end at `bottom`. If they are wholly its own, vectors may spill into the next
 * ones, which are stored later. */
INLINE void store_block(__global result *c, const struct block *block, uint top, uint bottom,
                        uint left, uint n)
{
    __global result *corner = c + top * n + left;
    const bool has_room = n <= PANEL ? (ROWS - 1) * n + PANEL <= (bottom - top) * n
                                     : top + ROWS <= bottom && left + PANEL <= n;
    if (!has_room) {
        store_edge(corner, block, min((uint)ROWS, bottom - top), min((uint)PANEL, n - left), n);
        return;
    }
    UNROLL
    for (uint i = 0; i < ROWS * VECTORS; i++) {
        __global result *to = corner + i / VECTORS * (size_t)n + i % VECTORS * WIDTH;
        PREFETCH(to + 2 * PANEL);
        STORE_RESULTS(to, block->sums[i / VECTORS][i % VECTORS]);
    }
}
