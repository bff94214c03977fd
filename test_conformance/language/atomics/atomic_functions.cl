/* Each CALL of BATCH is one overload. `sharers` neighbouring work-items apply it to one cell, each
 * with its own value, which the result then replaces. Cells and values are 8 bytes apart. */
#include "optional_types.cl"

#if defined(cl_khr_int64_base_atomics) && defined(cl_khr_int64_extended_atomics)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#define IN_global(atomic) volatile global atomic *cell = (volatile global atomic *)far
#define IN_local(atomic) volatile local atomic *cell = (volatile local atomic *)near
#define IN_generic(atomic)                                                                         \
    volatile atomic *cell = (volatile atomic *)(is_local ? (void *)near : (void *)far)

#define CALL(place, space, atomic, type, statement)                                                \
    case place: {                                                                                  \
        IN_##space(atomic);                                                                        \
        type value = *(global type *)values, found = value;                                        \
        statement;                                                                                 \
        *(global type *)values = found;                                                            \
    } break;

/* The first guess is a value that no cell holds. Each failure tells what the cell holds, so a guess
 * fails only if another work-item succeeded, or spuriously. */
#define EXCHANGE(attempt)                                                                          \
    found = 0;                                                                                     \
    for (uint left = 1 << 20; !(attempt) && left; left--)

#define WEAKLY memory_order_relaxed, memory_scope_work_group

kernel void apply(uint which, uint sharers, uint is_local, global uint2 *cells,
                  global uint2 *values)
{
    local uint2 stage[GROUP];
    const bool leads = is_local && get_local_id(0) % sharers == 0;
    global uint2 *far = cells + get_global_id(0) / sharers;
    local uint2 *near = stage + get_local_id(0) / sharers;
    values += get_global_id(0);
    if (leads)
        *near = *far;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    switch (which) {
        BATCH
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (leads)
        *far = *near;
}
