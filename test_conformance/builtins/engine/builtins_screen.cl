/* The device's side of a sweep. It uses integer operators alone, and calls no numeric built-in. The
 * host defines BLOCK and RUN, and R0 and R1 as the unsigned types of the results' sizes. */

/* As in screen.h. */
struct prediction {
    ulong mask, least, most, base, step;
    long weight, cubic[4], low, high, slack;
};

/* A layout is a buffer's first byte, and the width, stride and offset of struct shape. */
uint element_of(uint4 layout, uint input)
{
    return layout.s3 + input / layout.s1 * layout.s2 + input % layout.s1;
}

ulong result_at(global const uchar *results, uint4 layout, uint result, uint element)
{
    results += layout.s0;
    return result == 0 ? ((global const R0 *)results)[element]
                       : ((global const R1 *)results)[element];
}

kernel void count_up(global uchar *operands, uint4 layout, uint first)
{
    uint input = get_global_id(0);
    ((global uint *)(operands + layout.s0))[element_of(layout, input)] = first + input;
}

/* Each work-item looks at RUN inputs, and sets a bit for each suspect. Besides what may break the
 * limit, that is what may beat `record`, the largest error so far. `sign` is −1 for a
 * vector's truth values, since the predictions are a scalar's. */
kernel void screen(global const uchar *results, uint4 layout, uint result,
                   global const struct prediction *predictions, uint first_block, long record,
                   uint starts, global uint *suspects, long sign)
{
    uint input = get_global_id(0) * RUN, found = 0;
    struct prediction p = predictions[first_block + input / BLOCK];
    long high = p.high < record + p.slack ? p.high : record + p.slack;
    long low = p.low > -record - p.slack ? p.low : -record - p.slack;
    uint unused = 64 - 8 * (result == 0 ? sizeof(R0) : sizeof(R1));
    uint element = element_of(layout, input), lane = input % layout.s1;
    for (uint k = 0; k < RUN; k++) {
        long t = input % BLOCK + k;
        ulong bits = result_at(results, layout, result, element) * sign & p.mask;
        long past = (long)((bits - p.base - p.step * t) << unused) >> unused;
        past = past > INT_MAX ? INT_MAX : past < INT_MIN ? INT_MIN : past;
        long curve = (p.cubic[3] * t / BLOCK + p.cubic[2]) * t / BLOCK + p.cubic[1];
        long error = past * p.weight - (curve * t / BLOCK + p.cubic[0]);
        found |= (uint)(bits < p.least || bits > p.most || error < low || error > high) << k;
        bool ends_call = ++lane == layout.s1;
        element += ends_call ? layout.s2 - layout.s1 + 1 : 1;
        lane = ends_call ? 0 : lane;
    }
    suspects[get_global_id(0)] = starts ? found : found | suspects[get_global_id(0)];
}

kernel void gather(global const uchar *results, uint4 layout, uint result,
                   global const uint *inputs, uint place, uint places, global ulong *gathered)
{
    size_t i = get_global_id(0);
    gathered[i * places + place] =
        result_at(results, layout, result, element_of(layout, inputs[i]));
}
