/* For CPUs. A work-item writes RUN neighbouring elements of y, as a copy and then zeros for each
 * row that they touch. Those loops need no masked stores, which are slow on AMD's processors. */
#include "pad.cl"

__kernel void pad_runs(const __global element *restrict x, __global element *restrict y, uint h,
                       uint w, uint h2, uint w2)
{
    const uint first = get_global_id(0) * RUN, past = min(first + RUN, h2 * w2);
    size_t at = first;
    for (uint row = first / w2; at < past; row++) {
        const uint start = row * w2, end = min(start + w2, past);
        const uint kept = row < h ? min(start + w, end) : start;
        for (const __global element *from = x + (size_t)row * w; at < kept; at++)
            y[at] = from[at - start];
        for (; at < end; at++)
            y[at] = ZERO;
    }
}
