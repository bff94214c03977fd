/* Peaks and sums over the lanes of a vector, and over a team of work-items. */
#include "layers.cl"

#ifndef GROUP
#define GROUP 1
#endif
#define FAN 16u

INLINE scalar combine(scalar a, scalar b, bool is_sum)
{
    return is_sum ? a + b : fmax(a, b);
}

INLINE scalar peak_of_lanes(lanes value)
{
    scalar peak = LOWEST;
    UNROLL
    for (uint i = 0; i < WIDTH; i++)
        peak = fmax(peak, lane_of(&value, i));
    return peak;
}

/* Gives every member the sum or the maximum over its team, whose size is a power of two. `area` has
 * 2·GROUP places. */
INLINE scalar across_team(__local scalar *area, scalar value, uint team, bool is_sum)
{
    const uint id = get_local_id(0), member = id & (team - 1), fan = min(team, FAN);
    area[id] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (member < fan) {
        for (uint i = fan; i < team; i += fan)
            value = combine(value, area[id + i], is_sum);
        area[GROUP + id] = value;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    value = area[GROUP + id - member];
    for (uint i = 1; i < fan; i++)
        value = combine(value, area[GROUP + id - member + i], is_sum);
    return value;
}
