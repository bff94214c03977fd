/* SCOPE is device, work_group or sub_group. The feature macros of the scopes are not consulted,
 * since a driver may have the built-ins without them. */

#define PASTE_NOW(a, b) a##b
#define PASTE(a, b) PASTE_NOW(a, b)
#define read_clock PASTE(clock_read_, SCOPE)
#define read_clock_hilo PASTE(clock_read_hilo_, SCOPE)

/* A device without 64-bit integers reads the clock only in halves. */
uint2 read_whole_if_possible(void)
{
#ifdef HAS_INT64
    const ulong ticks = read_clock();
    return (uint2)((uint)ticks, (uint)(ticks >> 32));
#else
    return read_clock_hilo();
#endif
}

/* Each work-item stores four readings: whole, in halves, whole, and whole again after the work.
 * Volatile accesses stand between them, so that neither they nor the work can be moved. */
__kernel void read_clocks(volatile __global uint2 *readings, volatile __global uint *work,
                          uint steps)
{
    const size_t id = get_global_id(0);
    readings += 4 * id;
    readings[0] = read_whole_if_possible();
    readings[1] = read_clock_hilo();
    readings[2] = read_whole_if_possible();
    for (uint step = 0; step < steps; step++)
        work[id] = work[id] * 1664525u + 1013904223u;
    readings[3] = read_whole_if_possible();
}
