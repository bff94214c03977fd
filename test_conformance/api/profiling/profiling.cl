/* A fixed amount of work for each work-item. The first one changes the sink, so that the order of
 * launches shows. The generator never reaches zero from another state, so no other stores, but a
 * compiler cannot know that. */
__kernel void spin(__global uint *sink, uint steps)
{
    uint state = (uint)get_global_id(0) + 1;
    for (uint step = 0; step < steps; step++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
    }
    if (state == 0 || get_global_id(0) == 0)
        *sink = 5 * *sink + state;
}
