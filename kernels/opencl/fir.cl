/* Summing in blocks keeps the rounding error of a long sum near that of a short one. */
#define SUM_BLOCK 1024u

/* The first tap that meets the signal at output n or later. */
INLINE uint first_tap(uint n, uint s)
{
    return n < s ? 0 : n - s + 1;
}

/* An index before the start has wrapped, so it is past the end too. */
INLINE scalar or_zero(const __global element *values, uint count, uint index)
{
    return index < count ? values[index] : 0;
}

#if defined(GROUP)

#define TILE (GROUP * ITEM)
#define STEP 16u

INLINE scalar4 four_or_zero(const __global element *x, uint s, uint index)
{
    if (index < s / 4 * 4)
        return LOAD_ALIGNED(4, x + index);
    return MAKE4(or_zero(x, s, index), or_zero(x, s, index + 1), or_zero(x, s, index + 2), 0);
}

/* Copies TILE + extra samples from x[start] on. Away from the ends, the loads need no test and can
 * be in flight together. */
INLINE void stage_samples(__local scalar *window, const __global element *x, uint s, uint start,
                          uint extra)
{
    uint i = 4 * get_local_id(0);
    if (start < s && start + TILE <= s) {
        UNROLL
        for (uint v = 0; v < ITEM / 4; v++, i += 4 * GROUP)
            ALIGNED(__local, 4, window + i) = LOAD_ALIGNED(4, x + start + i);
    }
    for (; i < TILE + extra; i += 4 * GROUP)
        ALIGNED(__local, 4, window + i) = four_or_zero(x, s, start + i);
}

INLINE void read_fours(scalar *to, const __local scalar *from, uint count)
{
    UNROLL
    for (uint i = 0; i < count; i += 4) {
        const scalar4 four = ALIGNED(const __local, 4, from + i);
        to[i] = four.x, to[i + 1] = four.y, to[i + 2] = four.z, to[i + 3] = four.w;
    }
}

/* Adds `count` taps to ITEM neighbouring outputs, of which the first lines up with window[count].
 * A step makes ITEM × STEP products from ITEM + 2 × STEP reads. */
INLINE void add_taps(scalar *sums, const __local scalar *window, const __local scalar *taps,
                     uint count)
{
    scalar parts[ITEM] = {0};
    for (uint first = 0; first < count; first += STEP) {
        scalar samples[STEP + ITEM], factors[STEP];
        read_fours(samples, window + count - first - STEP, STEP + ITEM);
        read_fours(factors, taps + first, STEP);
        UNROLL
        for (uint t = 0; t < STEP; t++) {
            UNROLL
            for (uint i = 0; i < ITEM; i++)
                parts[i] = ADD(1, parts[i], MULTIPLY(1, factors[t], samples[STEP + i - t]));
        }
    }
    UNROLL
    for (uint i = 0; i < ITEM; i++)
        sums[i] = ADD(1, sums[i], parts[i]);
}

INLINE void store_tile(__global element *y, const __local scalar *tile, uint left)
{
    if (left < TILE) {
        for (uint i = get_local_id(0); i < left; i += GROUP)
            y[i] = tile[i];
        return;
    }
    UNROLL
    for (uint v = 0; v < ITEM / 4; v++) {
        const uint i = 4 * (v * GROUP + (uint)get_local_id(0));
        STORE_ALIGNED(4, y + i, ALIGNED(const __local, 4, tile + i));
    }
}

/* For GPUs. A work-group makes TILE outputs, from up to TAPS taps at a time and the samples under
 * them in local memory. Where ITEM / 4 is odd, neighbouring work-items read different banks. The
 * outputs leave through local memory too, so that neighbours store to neighbouring addresses. */
__kernel GROUP_SIZE(GROUP, 1) void fir_tiled(const __global element *restrict x,
                                             const __global element *restrict h,
                                             __global element *restrict y, uint s, uint k)
{
    SHARED scalar window[TAPS + TILE];
    SHARED scalar taps[TAPS];
    const uint item = get_local_id(0), base = get_group_id(0) * TILE;
    const uint past = (min(k, base + TILE) + STEP - 1) / STEP * STEP;

    scalar sums[ITEM] = {0};
    for (uint first = first_tap(base, s) / STEP * STEP; first < past; first += TAPS) {
        const uint count = min((uint)TAPS, past - first);
        stage_samples(window, x, s, base - first - count, count);
        for (uint t = item; t < count; t += GROUP)
            taps[t] = or_zero(h, k, first + t);
        barrier(CLK_LOCAL_MEM_FENCE);
        add_taps(sums, window + item * ITEM, taps, count);
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    UNROLL
    for (uint i = 0; i < ITEM; i += 4)
        ALIGNED(__local, 4, window + item * ITEM + i) =
            MAKE4(sums[i], sums[i + 1], sums[i + 2], sums[i + 3]);
    barrier(CLK_LOCAL_MEM_FENCE);
    store_tile(y + base, window, s + k - 1 - base);
}

#elif defined(RUN)

#define VECTORS (RUN / WIDTH)
#include "lanes.cl"

INLINE lanes add_product(lanes sum, scalar tap, lanes samples)
{
    return ADD(WIDTH, sum, MULTIPLY(WIDTH, SPLAT(WIDTH, tap), samples));
}

/* A load that straddles two cache lines costs more than its product, so two taps that lie SPAN
 * apart share each. The sums of the second lie SPAN lanes early, and need one more vector before
 * the run. At a whole vector apart they can join those of the first, but 16 taps have no such pairs
 * of 16. */
#define SPAN (WIDTH < 16 ? WIDTH : 1)

INLINE void add_two_taps(lanes *near, lanes *far, const __global element *x,
                         const __global element *h)
{
    UNROLL
    for (uint v = 0; v <= VECTORS; v++) {
        const lanes samples = LOAD_LANES(x - WIDTH + WIDTH * v);
        near[v] = add_product(near[v], h[0], samples);
        far[v] = add_product(far[v], h[SPAN], samples);
    }
}

/* For taps whose loads lie inside the signal. */
INLINE void add_block(lanes *sums, const __global element *x, const __global element *h, uint count)
{
    lanes near[VECTORS + 2] = {0}, apart[VECTORS + 1] = {0};
    lanes *far = SPAN == WIDTH ? near + 1 : apart;
    size_t t = 0;
    for (; t + SPAN < count; t += t % SPAN == SPAN - 1 ? SPAN + 1 : 1)
        add_two_taps(near, far, x - t, h + t);
    for (const size_t past = t - t % SPAN + SPAN; t < past && t < count; t++) {
        UNROLL
        for (uint v = 0; v < VECTORS; v++)
            near[v + 1] = add_product(near[v + 1], h[t], LOAD_LANES(x - t + WIDTH * v));
    }
    UNROLL
    for (uint v = 0; v < VECTORS; v++) {
        if (SPAN < WIDTH)
            near[v + 1] = ADD(WIDTH, near[v + 1], pick_lanes(apart + v, WIDTH - SPAN, 1));
        sums[v] = ADD(WIDTH, sums[v], near[v + 1]);
    }
}

/* For the others, which are about RUN at each end. */
INLINE void add_padded(lanes *sums, const __global element *x, const __global element *h, uint s,
                       uint n, uint first, uint past)
{
#pragma unroll 1
    for (uint v = 0; v < VECTORS && first < past; v++) {
        lanes part = SPLAT(WIDTH, 0);
        for (uint t = first; t < past; t++)
            part = add_product(part, h[t], load_padded(x, n - t + WIDTH * v, s, 0));
        sums[v] = ADD(WIDTH, sums[v], part);
    }
}

INLINE void filter_run(const __global element *x, const __global element *h, __global element *y,
                       uint s, uint k, uint n)
{
    const uint past = min(k, n + RUN), first_inside = min(first_tap(n + RUN - 1, s), past);
    const uint past_inside = max(min(k, n - min(n, (uint)WIDTH)), first_inside);
    lanes sums[VECTORS] = {0};
    add_padded(sums, x, h, s, n, first_tap(n, s), first_inside);
    for (uint first = first_inside; first < past_inside; first += SUM_BLOCK)
        add_block(sums, x + (n - first), h + first, min(SUM_BLOCK, past_inside - first));
    add_padded(sums, x, h, s, n, past_inside, past);

    if (n + RUN > s + k - 1) {
#pragma unroll 1
        for (uint v = 0; v < VECTORS; v++)
            store_clipped(y, n + WIDTH * v, s + k - 1, sums[v]);
        return;
    }
    UNROLL
    for (uint v = 0; v < VECTORS; v++) {
        STORE_LANES(y + n + WIDTH * v, sums[v]);
        if (v * sizeof(lanes) % 64 == 0) {
            PREFETCH(x + n + PREFETCH_DISTANCE + WIDTH * v);
            PREFETCH(y + n + PREFETCH_DISTANCE + WIDTH * v);
        }
    }
}

/* For CPUs. A work-item keeps RUN neighbouring outputs in vector registers while the taps go by,
 * and does that RUNS times. */
__kernel void fir_runs(const __global element *restrict x, const __global element *restrict h,
                       __global element *restrict y, uint s, uint k)
{
    const uint first = get_global_id(0) * (RUN * RUNS);
    for (uint n = first; n < min(first + RUN * RUNS, s + k - 1); n += RUN)
        filter_run(x, h, y, s, k, n);
}

#else

__kernel void fir_naive(const __global element *x, const __global element *h, __global element *y,
                        uint s, uint k)
{
    const uint n = get_global_id(0), past = min(k, n + 1);
    if (n >= s + k - 1)
        return;
    scalar sum = 0;
    for (uint first = first_tap(n, s); first < past; first += SUM_BLOCK) {
        scalar part = 0;
        for (uint t = first; t < min(first + SUM_BLOCK, past); t++)
            part = ADD(1, part, MULTIPLY(1, h[t], x[n - t]));
        sum = ADD(1, sum, part);
    }
    y[n] = sum;
}

#endif
