/* For GPUs, and rows too long for registers but short enough to stay in the cache. A work-group
 * reads its row twice, a chunk at a time: for the peak and the sum, and then for the quotients. */
#include "softmax.cl"

__kernel GROUP_SIZE(GROUP, 1) void softmax_reread(const __global scalar *restrict x,
                                                  __global scalar *restrict y, uint rows,
                                                  uint columns)
{
    SHARED scalar area[2 * GROUP];
    x += get_group_id(0) * columns;
    y += get_group_id(0) * columns;

    /* A work-item's sum is of e^(x − its peak so far). Until it has met a finite x, that is zero.
     */
    lanes values[VECTORS];
    scalar own_peak = LOWEST, own_sum = 0;
    uint left = 0;
    for (; left < columns; left += CHUNK) {
        load_share(values, x + left, columns - left, GROUP);
        const scalar higher = fmax(own_peak, peak_of_lanes(largest(values, VECTORS)));
        const scalar base = higher == LOWEST ? 0 : higher;
        own_sum =
            own_sum * exp(own_peak - base) + sum_of_lanes(exponentiate(values, VECTORS, base));
        own_peak = higher;
    }
    const scalar peak = across_team(area, own_peak, GROUP, false);
    const scalar sum = across_team(area, own_sum * exp(own_peak - peak), GROUP, true);

    /* Backwards, since the end of the row is the likeliest to be in the cache. */
    while (left > 0) {
        left -= CHUNK;
        load_share(values, x + left, columns - left, GROUP);
        exponentiate(values, VECTORS, peak);
        store_share(y + left, values, sum, columns - left, GROUP);
    }
}
