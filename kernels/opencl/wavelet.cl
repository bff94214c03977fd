/* Pair j of the outputs depends on the window x[2j − 4 … 2j + 4]. */
#define REACH 4
#define WINDOW (2 * REACH + 1)

#ifdef TYPE_i32

/* Both steps take the bits that a shift keeps apart from those that it drops, and add the first
 * without a sign, so nothing overflows unless an output does. A signed shift floors. */
INLINE int detail(const int *w)
{
    const uint whole = 9 * (uint)((w[2] >> 4) + (w[4] >> 4)) - (uint)((w[0] >> 4) + (w[6] >> 4));
    const int sixteenths = 9 * ((w[2] & 15) + (w[4] & 15)) - (w[0] & 15) - (w[6] & 15) + 8;
    return (int)((uint)w[3] - whole - (uint)(sixteenths >> 4));
}

INLINE int high_pass(const int *window)
{
    return detail(window + 2);
}

/* Mirroring makes D[−1] equal D[0] by itself. */
INLINE int low_pass(const int *window)
{
    const int before = detail(window), after = detail(window + 2);
    const int quarters = 2 - (before & 3) - (after & 3);
    return window[REACH] + ((before >> 2) + (after >> 2) - (quarters >> 2));
}

#else

INLINE scalar low_pass(const scalar *w)
{
    return LITERAL(0.037828455507) * (w[0] + w[8]) - LITERAL(0.023849465020) * (w[1] + w[7]) -
           LITERAL(0.110624404418) * (w[2] + w[6]) + LITERAL(0.377402855613) * (w[3] + w[5]) +
           LITERAL(0.852698679009) * w[4];
}

INLINE scalar high_pass(const scalar *w)
{
    return LITERAL(0.040689417609) * (w[3] + w[7]) - LITERAL(0.064538882629) * (w[2] + w[8]) +
           LITERAL(0.418092273222) * (w[4] + w[6]) - LITERAL(0.788485616406) * w[5];
}

#endif

INLINE void transform_mirrored(const __global element *x, __global element *y, uint s, uint j)
{
    scalar window[WINDOW];
    UNROLL
    for (uint i = 0; i < WINDOW; i++) {
        const uint at = 2 * j + i < REACH ? REACH - 2 * j - i : 2 * j + i - REACH;
        window[i] = x[min(at, 2 * (s - 1) - at)];
    }
    y[j] = low_pass(window);
    y[s / 2 + j] = high_pass(window);
}

#if defined(GROUP)

INLINE void store_values(__global element *y, uint first, const scalar *values)
{
    if (PAIRS % 4 == 0 && first % 4 == 0) {
        UNROLL
        for (uint i = 0; i + 3 < PAIRS; i += 4)
            STORE_ALIGNED(4, y + first + i,
                          MAKE4(values[i], values[i + 1], values[i + 2], values[i + 3]));
    } else if (first % 2 == 0) {
        UNROLL
        for (uint i = 0; i < PAIRS; i += 2)
            STORE_ALIGNED(2, y + first + i, MAKE2(values[i], values[i + 1]));
    } else {
        UNROLL
        for (uint i = 0; i < PAIRS; i++)
            y[first + i] = values[i];
    }
}

/* For GPUs. A work-item reads the overlapping windows of PAIRS pairs once, as aligned vectors. */
__kernel GROUP_SIZE(GROUP, 1) void wavelet_vectors(const __global element *restrict x,
                                                   __global element *restrict y, uint s)
{
    const uint first = get_global_id(0) * PAIRS;
    if (first == 0 || 2 * (first + PAIRS) + REACH > s) {
        for (uint j = first; j < min(first + PAIRS, s / 2); j++)
            transform_mirrored(x, y, s, j);
        return;
    }
    scalar windows[2 * PAIRS + 2 * REACH], lows[PAIRS], highs[PAIRS];
    UNROLL
    for (uint i = 0; i < 2 * PAIRS + 2 * REACH; i += 4) {
        const scalar4 four = LOAD_ALIGNED(4, x + (2 * first - REACH) + i);
        windows[i] = four.x, windows[i + 1] = four.y;
        windows[i + 2] = four.z, windows[i + 3] = four.w;
    }
    UNROLL
    for (uint i = 0; i < PAIRS; i++) {
        lows[i] = low_pass(windows + 2 * i);
        highs[i] = high_pass(windows + 2 * i);
    }
    store_values(y, first, lows);
    store_values(y, s / 2 + first, highs);
}

#elif defined(PAIRS)

#include "lanes.cl"

/* WIDTH pairs from j on, whose windows lie inside x. Splitting even from odd samples gives each
 * place of the window a vector, and the compiler joins the lanes' filters again. */
INLINE void transform_lanes(const __global element *x, __global element *y, uint s, size_t j)
{
    union each_lane places[WINDOW + 1], lows, highs;
    UNROLL
    for (uint i = 0; i < WINDOW; i += 2) {
        const __global element *from = x + (2 * j - REACH) + i;
        const lanes both[2] = {LOAD_LANES(from), LOAD_LANES(from + WIDTH)};
        places[i].whole = pick_lanes(both, 0, 2);
        places[i + 1].whole = pick_lanes(both, 1, 2);
    }
    UNROLL
    for (uint lane = 0; lane < WIDTH; lane++) {
        scalar window[WINDOW];
        UNROLL
        for (uint i = 0; i < WINDOW; i++)
            window[i] = places[i].at[lane];
        lows.at[lane] = low_pass(window);
        highs.at[lane] = high_pass(window);
    }
    STORE_LANES(y + j, lows.whole);
    STORE_LANES(y + s / 2 + j, highs.whole);
}

/* For CPUs. A work-item walks along PAIRS pairs. The first starts with a whole vector's worth of
 * mirrored ones, so that its stores stay aligned. */
__kernel void wavelet_runs(const __global element *restrict x, __global element *restrict y, uint s)
{
    const uint first = get_global_id(0) * PAIRS, past = min(first + PAIRS, s / 2);
    const uint inner_past = min(past, s / 2 - REACH / 2);
    size_t j = first;
    for (; j < min(past, (uint)WIDTH); j++)
        transform_mirrored(x, y, s, j);
    for (; j + WIDTH <= inner_past; j += WIDTH) {
        PREFETCH(x + 2 * j + PREFETCH_DISTANCE);
        PREFETCH(x + 2 * j + WIDTH + PREFETCH_DISTANCE);
        transform_lanes(x, y, s, j);
    }
    for (; j < past; j++)
        transform_mirrored(x, y, s, j);
}

#else

__kernel void wavelet_naive(const __global element *x, __global element *y, uint s)
{
    if (get_global_id(0) < s / 2)
        transform_mirrored(x, y, s, get_global_id(0));
}

#endif
