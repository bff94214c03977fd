/* For CPUs, where b has so few COLUMNS that vectors must lie along the depth. WIDTH rows of b are
 * sorted into columns in registers, and serve ROWS rows of a. The depth is at least WIDTH. */
#include "matmul_lanes.cl"

#define SUMS (ROWS * COLUMNS)

/* `kept` is 1 in the lanes that count, and 0 in the others. */
INLINE void add_vector(lanes *sums, const __global element *const *a_rows,
                       const __global element *b, size_t depth, lanes kept)
{
    lanes of_b[COLUMNS], columns[COLUMNS];
    UNROLL
    for (uint j = 0; j < COLUMNS; j++)
        of_b[j] = LOAD_ELEMENTS(b + depth * COLUMNS + j * WIDTH);
    UNROLL
    for (uint j = 0; j < COLUMNS; j++)
        columns[j] = pick_lanes(of_b, j, COLUMNS) * kept;
    UNROLL
    for (uint i = 0; i < SUMS; i++)
        sums[i] += LOAD_ELEMENTS(a_rows[i / COLUMNS] + depth) * columns[i % COLUMNS];
}

/* Adds neighbouring lanes until, with the vectors laid end to end, lane i has the sum of vector i.
 */
INLINE void add_across(lanes *sums)
{
    UNROLL
    for (uint joined = 1; joined < WIDTH; joined *= 2) {
        const uint count = (SUMS + joined - 1) / joined;
        UNROLL
        for (uint i = 0; i < SUMS; i += 2) {
            const lanes both[2] = {sums[i], sums[i + 1 < count ? i + 1 : i]};
            if (i < count)
                sums[i / 2] = pick_lanes(both, 0, 2) + pick_lanes(both, 1, 2);
        }
    }
}

/* Rows past the edge repeat the last one. A part's last vector overlaps the one before. */
__kernel void matmul_dots(const __global element *restrict a, const __global element *restrict b,
                          __global result *restrict c, uint m, uint n, uint k, uint part_depth,
                          uint item_rows)
{
    const uint first_row = get_global_id(0) * item_rows, bottom = min(first_row + item_rows, m);
    const uint first = PART * part_depth, past = min(first + part_depth, k), rest = past % WIDTH;
    union each_lane is_new;
    for (uint i = 0; i < WIDTH; i++)
        is_new.at[i] = i + rest >= WIDTH;

    for (uint top = first_row; top < bottom; top += ROWS) {
        const __global element *a_rows[ROWS];
        UNROLL
        for (uint r = 0; r < ROWS; r++)
            a_rows[r] = a + min(top + r, m - 1) * k;
        lanes sums[SUMS] = {0};
        for (size_t depth = first; depth < past - rest; depth += WIDTH)
            add_vector(sums, a_rows, b, depth, SPLAT(WIDTH, 1));
        if (rest > 0)
            add_vector(sums, a_rows, b, past - WIDTH, is_new.whole);
        add_across(sums);
        UNROLL
        for (uint i = 0; i < SUMS; i++)
            if (top + i / COLUMNS < bottom)
                STORE_RESULT(c + (PART * m + top) * COLUMNS + i, lane_of(sums, i));
    }
}
