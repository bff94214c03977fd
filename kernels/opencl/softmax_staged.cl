/* For rows so short that a work-item has one or more to itself. A work-group copies a run
 * of whole rows to local memory and back, so that global memory is still read and written in order.
 */
#include "layers.cl"

/* A gap after every 32 elements spreads the starts of the rows over the banks. */
#define PLACE(index) ((index) + (index) / 32)

INLINE void normalise(__local scalar *run, uint first, uint columns)
{
    scalar peak = LOWEST, sum = 0;
    for (uint i = 0; i < columns; i++)
        peak = fmax(peak, run[PLACE(first + i)]);
    for (uint i = 0; i < columns; i++) {
        const scalar term = exp(run[PLACE(first + i)] - peak);
        run[PLACE(first + i)] = term;
        sum += term;
    }
    const scalar scale = 1 / sum;
    for (uint i = 0; i < columns; i++)
        run[PLACE(first + i)] *= scale;
}

/* `length` is that of a run: whole rows, and at most GROUP·EACH elements. */
__kernel GROUP_SIZE(GROUP, 1) void softmax_staged(const __global scalar *restrict x,
                                                  __global scalar *restrict y, uint total,
                                                  uint columns, uint length)
{
    SHARED scalar run[PLACE(GROUP * EACH)];
#ifdef COLUMNS
    columns = COLUMNS;
#endif
    const uint id = get_local_id(0), start = get_group_id(0) * length;
    const uint count = min(length, total - start);
    x += start + id;
    y += start + id;
    scalar values[EACH];
    UNROLL
    for (uint i = 0; i < EACH; i++)
        values[i] = id + i * GROUP < count ? x[i * GROUP] : 0;
    UNROLL
    for (uint i = 0; i < EACH; i++)
        run[PLACE(id + i * GROUP)] = values[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint first = id * columns; first < count; first += GROUP * columns)
        normalise(run, first, columns);
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (uint i = 0; i < EACH; i++)
        if (id + i * GROUP < count)
            y[i * GROUP] = run[PLACE(id + i * GROUP)];
}
