/* For any aspect: the windows are numbered row after row, and a work-group takes a run of them
 * wherever the rows end. Those past the last repeat it. */
#include "layers.cl"

#ifdef SIDE

#define WINDOWS ((EACH + SIDE * SIDE - 1) / (SIDE * SIDE))

/* For small windows. A work-item has as many as give it EACH loads. */
__kernel GROUP_SIZE(GROUP, 1) void max_pool_windows(const __global scalar *restrict x,
                                                    __global scalar *restrict y, uint width,
                                                    uint count)
{
    const uint first = get_group_id(0) * (GROUP * WINDOWS) + get_local_id(0), across = width / SIDE;
    scalar peaks[WINDOWS];
    UNROLL
    for (uint i = 0; i < WINDOWS; i++) {
        const uint window = min(first + i * GROUP, count - 1);
        const uint corner = SIDE == 1 ? window : (window / across * width + window % across) * SIDE;
        peaks[i] = largest_in_window(x + corner, width, SIDE);
    }
    UNROLL
    for (uint i = 0; i < WINDOWS; i++)
        if (first + i * GROUP < count)
            y[first + i * GROUP] = peaks[i];
}

#else

/* PoCL does not partly unroll a loop that calls a built-in, and would print a count of warnings. */
#if defined(__clang__) && defined(__x86_64__)
#pragma clang diagnostic ignored "-Wpass-failed"
#endif

#define SPAN (GROUP * EACH)
#define AT_ONCE 8 /* rows; those past the last repeat it */

/* The `count` windows are `height` × `side`. A work-group has `each` of them. It first takes the
 * maximum down each column, and then across each window in local memory. A window that is wider
 * than SPAN is folded onto it.
 *
 * Along the second axis, the rows of the windows are cut into parts. y then gets the peaks of each
 * window's parts side by side, which is a row of windows of height 1. */
__kernel GROUP_SIZE(GROUP, 1) void max_pool_columns(const __global scalar *restrict x,
                                                    __global scalar *restrict y, uint width,
                                                    uint count, uint height, uint side, uint each,
                                                    uint part_rows)
{
    SHARED scalar columns[SPAN];
    const uint id = get_local_id(0), used_width = width / side * side, part = get_group_id(1);
    const uint first = get_group_id(0) * each, own = min(each, count - first);
    const uint top = part * part_rows, rows = min(part_rows, height - top);

    scalar best[EACH];
    UNROLL
    for (uint v = 0; v < EACH; v++)
        best[v] = LOWEST;
    for (uint left = id; left < own * side; left += SPAN) {
        uint offsets[EACH];
        UNROLL
        for (uint v = 0; v < EACH; v++) {
            const uint column = first * side + min(left + v * GROUP, own * side - 1);
            offsets[v] = (column / used_width * height + top) * width + column % used_width;
        }
        for (uint done = 0; done < rows; done += AT_ONCE) {
            scalar values[EACH][AT_ONCE];
            UNROLL
            for (uint i = 0; i < AT_ONCE * EACH; i++)
                values[i % EACH][i / EACH] =
                    x[offsets[i % EACH] + min(done + i / EACH, rows - 1) * width];
            UNROLL
            for (uint v = 0; v < EACH; v++)
                best[v] = LARGER(best[v], largest(values[v], AT_ONCE));
        }
    }
    UNROLL
    for (uint v = 0; v < EACH; v++)
        columns[id + v * GROUP] = best[v];
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint window = id; window < own; window += GROUP) {
        scalar peak = LOWEST;
#pragma unroll 8
        for (uint j = 0; j < min(side, (uint)SPAN); j++)
            peak = LARGER(peak, columns[window * side + j]);
        y[(first + window) * get_num_groups(1) + part] = peak;
    }
}

#endif
