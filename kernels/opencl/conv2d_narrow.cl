/* For GPUs and narrow images, whose rows above and below are near enough to be in the first cache.
 * The image is one long row, and a work-item has EACH aligned vectors of y wherever the rows end.
 * SKEW is the image's width modulo WIDTH, so x is read in aligned vectors too. The mask's columns
 * are summed apart, as in conv2d.cl. */
#include "layers.cl"

#define RADIUS (TAPS_ACROSS / 2)

/* The lanes before the first pixel that row i of the mask meets, and the vectors up to its last. */
#define LEAD(i) (((i)*SKEW - TAPS_DOWN / 2 * SKEW - RADIUS) % (uint)WIDTH)
#define SPAN(lead) (((lead) + TAPS_ACROSS + 2 * WIDTH - 2) / WIDTH)

union windows {
    lanes of_row[TAPS_DOWN][SPAN(WIDTH - 1)];
    scalar pixels[TAPS_DOWN][SPAN(WIDTH - 1) * WIDTH];
};

INLINE void load_windows(union windows *windows, const __global scalar *x, uint first, uint width,
                         uint count, bool is_inside)
{
    UNROLL
    for (uint i = 0; i < TAPS_DOWN; i++) {
        const uint start = first + (i - TAPS_DOWN / 2) * width - RADIUS - LEAD(i);
        UNROLL
        for (uint v = 0; v < SPAN(WIDTH - 1); v++)
            if (v < SPAN(LEAD(i)))
                windows->of_row[i][v] = is_inside ? LOAD_ALIGNED(WIDTH, x + (start + v * WIDTH))
                                                  : load_padded(x, start + v * WIDTH, count, 0);
    }
}

INLINE lanes convolve_lanes(const union windows *windows, const __global scalar *h, uint k,
                            uint column, uint width)
{
    union each_lane sums = {SPLAT(WIDTH, 0)};
    UNROLL
    for (uint lane = 0; lane < WIDTH; lane++) {
        UNROLL
        for (uint j = 0; j < TAPS_ACROSS; j++) {
            scalar sum = 0;
            UNROLL
            for (uint i = 0; i < TAPS_DOWN; i++)
                sum += windows->pixels[i][LEAD(i) + lane + j] * h[i * k + j];
            if (j == RADIUS || column + j - RADIUS < width)
                sums.at[lane] += sum;
        }
        column = column + 1 == width ? 0 : column + 1;
    }
    return sums.whole;
}

__kernel GROUP_SIZE(GROUP, 1) void conv2d_narrow(const __global scalar *restrict x,
                                                 const __global scalar *restrict h,
                                                 __global scalar *restrict y, uint height,
                                                 uint width, uint k)
{
    const uint run = GROUP * EACH * WIDTH, start = get_group_id(0) * run, count = height * width;
    const uint first = start + get_local_id(0) * WIDTH;
    const uint reach = TAPS_DOWN / 2 * width + RADIUS + WIDTH;
    h += (k - TAPS_DOWN) / 2 * k + (k - TAPS_ACROSS) / 2;
    union windows windows[EACH];
    if (start < reach || count - start < run + reach) {
        for (uint at = first; at < start + run; at += GROUP * WIDTH) {
            load_windows(windows, x, at, width, count, false);
            store_clipped(y, at, count, convolve_lanes(windows, h, k, at % width, width));
        }
        return;
    }
    UNROLL
    for (uint e = 0; e < EACH; e++)
        load_windows(windows + e, x, first + e * GROUP * WIDTH, width, count, true);
    UNROLL
    for (uint e = 0; e < EACH; e++) {
        const uint at = first + e * GROUP * WIDTH;
        STORE_ALIGNED(WIDTH, y + at, convolve_lanes(windows + e, h, k, at % width, width));
    }
}
