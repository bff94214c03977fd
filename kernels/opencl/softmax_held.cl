/* For GPUs and long rows. A work-group holds VECTORS of its row in each work-item's registers.
 * It reads any rest twice, TURN vectors each at a time, and the second time from the cache.
 *
 * Vectors are aligned wherever the row starts. That leaves a few elements at either end, of which a
 * work-item takes one at most. */
#define WHOLE_VECTORS 1
#include "softmax_shares.cl"

#define ALIGNMENT (GROUP >= 64 ? 32u : WIDTH)
#define STRIDE (GROUP * TURN * WIDTH)

__kernel GROUP_SIZE(GROUP, 1) void softmax_held(const __global scalar *restrict x,
                                                __global scalar *restrict y, uint rows,
                                                uint columns)
{
    SHARED scalar area[2 * GROUP];
    const uint id = get_local_id(0), start = get_group_id(0) * columns;
    const uint head = min(-start % ALIGNMENT, columns), body = (columns - head) / WIDTH * WIDTH;
    const uint edge_at = start + (id < head ? id : id + body);
    const bool has_edge = id < columns - body;
    const uint first = start + head;

    scalar edge = has_edge ? x[edge_at] : LOWEST;
    lanes held[VECTORS], passing[TURN];
    load_share(held, VECTORS, x + first, body, GROUP);

    /* A work-item's sum is of e^(x − its peak so far), and zero until it has met a finite x. */
    scalar own_peak = LOWEST, own_sum = 0;
    uint left = CHUNK;
    for (; left < body; left += STRIDE) {
        load_share(passing, TURN, x + first + left, body - left, GROUP);
        const scalar higher = fmax(own_peak, peak_of_lanes(largest(passing, TURN)));
        const scalar base = higher == LOWEST ? 0 : higher;
        own_sum = own_sum * exp(own_peak - base) + sum_of_lanes(exponentiate(passing, TURN, base));
        own_peak = higher;
    }
    const scalar held_peak = fmax(edge, peak_of_lanes(largest(held, VECTORS)));
    const scalar peak = across_team(area, fmax(own_peak, held_peak), GROUP, false);
    edge = exp(edge - peak);
    own_sum = own_sum * exp(own_peak - peak) + sum_of_lanes(exponentiate(held, VECTORS, peak));
    const scalar sum = across_team(area, own_sum + edge, GROUP, true);
    store_share(y + first, held, VECTORS, sum, body, GROUP);

    /* Backwards, since the end of the row is the likeliest to be in the cache. */
    while (left > CHUNK) {
        left -= STRIDE;
        load_share(passing, TURN, x + first + left, body - left, GROUP);
        exponentiate(passing, TURN, peak);
        store_share(y + first + left, passing, TURN, sum, body - left, GROUP);
    }
    if (has_edge)
        y[edge_at] = edge * (1 / sum);
}
