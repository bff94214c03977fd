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

/* A vector of a panel's row, from b's `count` elements. */
INLINE lanes load_of_b(const __global element *b, uint index, uint count)
{
    if (index + WIDTH <= count)
        return LOAD_ELEMENTS(b + index);
    union each_lane each = {SPLAT(WIDTH, 0)};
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

/* The work-item's rows end at `bottom`. If they are wholly its own, a vector may spill into the
 * next ones, which are stored later. */
INLINE void store_block(__global result *c, const struct block *block, uint top, uint bottom,
                        uint left, uint n)
{
    UNROLL
    for (uint r = 0; r < ROWS; r++) {
        const uint start = (top + r) * n, end = n <= PANEL ? bottom * n : start + n;
        UNROLL
        for (uint v = 0; v < VECTORS; v++) {
            const uint at = start + left + v * WIDTH;
            if (top + r >= bottom || at >= start + n)
                continue;
            if (at + WIDTH <= end) {
                PREFETCH(c + at + 2 * PANEL);
                STORE_RESULTS(c + at, block->sums[r][v]);
                continue;
            }
            const union each_lane each = {block->sums[r][v]};
            for (uint i = 0; at + i < start + n; i++)
                STORE_RESULT(c + at + i, each.at[i]);
        }
    }
}
