/* For CPUs, where a row would leave most of a vector empty. Each lane has a row of its own, of up
 * to LONGEST elements, and a work-item takes TURNS vectors of rows. Rows past the edge repeat the
 * last one. */
#include "softmax_exp.cl"

INLINE void normalise_rows(const __global scalar *x, __global scalar *y, const uint *starts,
                           uint columns)
{
    lanes held[LONGEST], peak = SPLAT(WIDTH, LOWEST), sum = SPLAT(WIDTH, 0);
    for (uint c = 0; c < columns; c++) {
        union each_lane each;
        UNROLL
        for (uint lane = 0; lane < WIDTH; lane++)
            each.at[lane] = (x + c)[starts[lane]];
        held[c] = each.whole;
        peak = fmax(peak, each.whole);
    }
    for (uint c = 0; c < columns; c++) {
        held[c] = exp_nonpositive(held[c] - peak);
        sum += held[c];
    }
    const lanes scale = SPLAT(WIDTH, 1) / sum;
    for (uint c = 0; c < columns; c++) {
        const union each_lane each = {held[c] * scale};
        UNROLL
        for (uint lane = 0; lane < WIDTH; lane++)
            (y + c)[starts[lane]] = each.at[lane];
    }
}

__kernel void softmax_across(const __global scalar *restrict x, __global scalar *restrict y,
                             uint rows, uint columns)
{
    const uint first = get_global_id(0) * (WIDTH * TURNS), past = min(first + WIDTH * TURNS, rows);
    for (uint top = first; top < past; top += WIDTH) {
        uint starts[WIDTH];
        UNROLL
        for (uint lane = 0; lane < WIDTH; lane++)
            starts[lane] = min(top + lane, rows - 1) * columns;
        normalise_rows(x, y, starts, columns);
    }
}
