/* For any aspect, where few taps meet the image: the middle TAPS_DOWN × TAPS_ACROSS of the mask.
 * Pixels come straight from global memory, and neighbours share them through the cache.
 *
 * The image is cut into stacks of ROWS pixels, which are numbered row after row. A work-item has
 * EACH that lie a work-group apart. The mask's columns are summed apart, as in conv2d.cl. */
#include "layers.cl"

#define REACH (ROWS + TAPS_DOWN - 1)
#define RADIUS (TAPS_ACROSS / 2)

/* Rows outside the image are zero. `top` may have wrapped below zero. A window that `may_spill`
 * takes pixels of the neighbouring rows for the columns outside. */
INLINE void load_window(scalar window[TAPS_ACROSS][REACH], const __global scalar *x, uint height,
                        uint width, uint top, uint column, bool has_all_rows, bool may_spill)
{
    UNROLL
    for (uint i = 0; i < REACH; i++) {
        const __global scalar *middle = x + ((top + i) * width + column);
        UNROLL
        for (int j = -RADIUS; j <= RADIUS; j++)
            window[RADIUS + j][i] =
                (has_all_rows || top + i < height) && (may_spill || column + j < width) ? middle[j]
                                                                                        : 0;
    }
}

__kernel GROUP_SIZE(GROUP, 1) void conv2d_flat(const __global scalar *restrict x,
                                               const __global scalar *restrict h,
                                               __global scalar *restrict y, uint height, uint width,
                                               uint k, uint streams)
{
    /* Work-groups take turns at several streams, so that long rows are read twice in one go. */
    const uint group = get_group_id(0),
               run = group % streams * ((uint)get_num_groups(0) / streams) + group / streams;
    const uint first = run * (GROUP * EACH) + get_local_id(0);
    uint tops[EACH], columns[EACH];
    UNROLL
    for (uint e = 0; e < EACH; e++) {
        tops[e] = (first + e * GROUP) / width * ROWS;
        columns[e] = (first + e * GROUP) % width;
    }

    scalar windows[EACH][TAPS_ACROSS][REACH];
    const bool is_inside =
        tops[0] > TAPS_DOWN / 2 && tops[EACH - 1] + ROWS + TAPS_DOWN / 2 < height;
    if (is_inside) {
        UNROLL
        for (uint e = 0; e < EACH; e++)
            load_window(windows[e], x, height, width, tops[e] - TAPS_DOWN / 2, columns[e], true,
                        true);
    } else {
        UNROLL
        for (uint e = 0; e < EACH; e++)
            load_window(windows[e], x, height, width, tops[e] - TAPS_DOWN / 2, columns[e], false,
                        false);
    }

    h += (k - TAPS_DOWN) / 2 * k + (k - TAPS_ACROSS) / 2;
    scalar sums[EACH][ROWS] = {{0}};
    UNROLL
    for (uint j = 0; j < TAPS_ACROSS; j++) {
        scalar taps[TAPS_DOWN];
        UNROLL
        for (uint i = 0; i < TAPS_DOWN; i++)
            taps[i] = h[i * k + j];
        UNROLL
        for (uint e = 0; e < EACH; e++) {
            scalar of_column[ROWS] = {0};
            add_taps(of_column, ROWS, windows[e][j], taps, TAPS_DOWN);
            UNROLL
            for (uint r = 0; r < ROWS; r++)
                if (j == RADIUS || columns[e] + j - RADIUS < width)
                    sums[e][r] += of_column[r];
        }
    }
    UNROLL
    for (uint i = 0; i < EACH * ROWS; i++) {
        const uint row = tops[i / ROWS] + i % ROWS;
        if (row < height)
            y[row * width + columns[i / ROWS]] = sums[i / ROWS][i % ROWS];
    }
}
