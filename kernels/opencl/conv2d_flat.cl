/* For any aspect, where few taps meet the image: the middle TAPS_DOWN × TAPS_ACROSS of the mask.
 *
 * The image is cut into stacks of ROWS pixels, which are numbered row after row. A work-group has a
 * run of them, wherever the rows end, and a work-item EACH that lie a work-group apart. Stacks pass
 * their pixels, with those above and below, to their neighbours through local memory. The mask's
 * columns are summed apart, as in conv2d.cl. */
#include "layers.cl"

#define RUN (GROUP * EACH)
#define REACH (ROWS + TAPS_DOWN - 1)
#define RADIUS (TAPS_ACROSS / 2)
#define PITCH (RUN + 2 * RADIUS)

struct stack {
    uint top, column;
};

INLINE struct stack find_stack(uint number, uint width)
{
    const struct stack stack = {number / width * ROWS, number % width};
    return stack;
}

/* Rows outside the image are zero. */
INLINE void load_stack(scalar *pixels, const __global scalar *x, struct stack stack, uint height,
                       uint width)
{
    UNROLL
    for (uint i = 0; i < REACH; i++) {
        const uint row = stack.top + i - TAPS_DOWN / 2;
        pixels[i] = row < height ? x[row * width + stack.column] : 0;
    }
}

INLINE void show_stack(__local scalar *place, const scalar *pixels)
{
    UNROLL
    for (uint i = 0; i < REACH; i++)
        place[i * PITCH] = pixels[i];
}

/* The stacks on either side of the run. Those before the image have wrapped, and are not used. */
INLINE void show_halo(__local scalar *shown, const __global scalar *x, uint first, uint height,
                      uint width)
{
    for (uint i = get_local_id(0); i + RUN < PITCH; i += GROUP) {
        const uint place = i < RADIUS ? i : RUN + i;
        scalar pixels[REACH];
        load_stack(pixels, x, find_stack(first + place - RADIUS, width), height, width);
        show_stack(shown + place, pixels);
    }
}

/* `left` is the place of the neighbour under the mask's first column. */
INLINE void convolve_stack(scalar *sums, const scalar *own, const __local scalar *left,
                           const __global scalar *h, uint k, uint column, uint width)
{
    UNROLL
    for (uint j = 0; j < TAPS_ACROSS; j++) {
        scalar window[REACH], taps[TAPS_DOWN], of_column[ROWS] = {0};
        UNROLL
        for (uint i = 0; i < REACH; i++)
            window[i] = j == RADIUS ? own[i] : left[i * PITCH + j];
        UNROLL
        for (uint i = 0; i < TAPS_DOWN; i++)
            taps[i] = h[i * k + j];
        add_taps(of_column, ROWS, window, taps, TAPS_DOWN);
        UNROLL
        for (uint r = 0; r < ROWS; r++)
            if (j == RADIUS || column + j - RADIUS < width)
                sums[r] += of_column[r];
    }
}

/* Work-groups take turns at several `streams`, so that a long row is still in the cache when the
 * stacks below read it. */
__kernel GROUP_SIZE(GROUP, 1) void conv2d_flat(const __global scalar *restrict x,
                                               const __global scalar *restrict h,
                                               __global scalar *restrict y, uint height, uint width,
                                               uint k, uint streams)
{
    SHARED scalar shown[REACH * PITCH];
    const uint id = get_local_id(0), group = get_group_id(0), groups = get_num_groups(0);
    const uint first = (group % streams * (groups / streams) + group / streams) * RUN;

    struct stack stacks[EACH];
    scalar own[EACH][REACH], sums[EACH][ROWS] = {{0}};
    UNROLL
    for (uint e = 0; e < EACH; e++) {
        stacks[e] = find_stack(first + id + e * GROUP, width);
        load_stack(own[e], x, stacks[e], height, width);
    }
    show_halo(shown, x, first, height, width);
    UNROLL
    for (uint e = 0; e < EACH; e++)
        show_stack(shown + RADIUS + id + e * GROUP, own[e]);
    barrier(CLK_LOCAL_MEM_FENCE);

    h += (k - TAPS_DOWN) / 2 * k + (k - TAPS_ACROSS) / 2;
    UNROLL
    for (uint e = 0; e < EACH; e++)
        convolve_stack(sums[e], own[e], shown + id + e * GROUP, h, k, stacks[e].column, width);
    UNROLL
    for (uint i = 0; i < EACH * ROWS; i++) {
        const uint row = stacks[i / ROWS].top + i % ROWS;
        if (row < height)
            y[row * width + stacks[i / ROWS].column] = sums[i / ROWS][i % ROWS];
    }
}
