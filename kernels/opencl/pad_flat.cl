/* For any aspect: y is taken as one long row. A work-item moves EACH elements that lie a work-group
 * apart, and issues all its loads before its first store. */
#include "pad.cl"

__kernel GROUP_SIZE(GROUP, 1) void pad_flat(const __global element *restrict x,
                                            __global element *restrict y, uint h, uint w, uint h2,
                                            uint w2)
{
    const uint first = get_group_id(0) * (GROUP * EACH) + get_local_id(0), kept_rows = min(h, h2);
    element held[EACH];
    UNROLL
    for (uint i = 0; i < EACH; i++) {
        const uint row = (first + i * GROUP) / w2, column = (first + i * GROUP) % w2;
        held[i] = row < kept_rows && column < w ? x[row * w + column] : ZERO;
    }
    UNROLL
    for (uint i = 0; i < EACH; i++)
        if (first + i * GROUP < h2 * w2)
            y[first + i * GROUP] = held[i];
}
