#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

/* Every sub-group has `get_max_sub_group_size()` slots to pass values through. */
#define PASS_ON(value)                                                                             \
    (slots[lane] = (value), sub_group_barrier(CLK_GLOBAL_MEM_FENCE), slots[(lane + 1) % size])

/* Each work-item stores its place, and then a result for each statement of BATCH. */
__kernel void collect(__global const int *values, __global int *out, __global int *slots)
{
    const uint lane = get_sub_group_local_id(), size = get_sub_group_size();
    const int value = values[get_global_id(0)];
    slots += get_group_id(0) * get_local_size(0) + get_sub_group_id() * get_max_sub_group_size();
    out += WORDS_PER_ITEM * get_global_id(0);
    *out++ = get_sub_group_id();
    *out++ = lane;
    *out++ = get_max_sub_group_size();
    BATCH
}
