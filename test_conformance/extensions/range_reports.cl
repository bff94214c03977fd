#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

/* Stores the sizes of the work-group, and then of its sub-groups. */
static void store_sizes(__global uint *out)
{
    for (uint axis = 0; axis < 3; axis++)
        out[axis] = (uint)get_local_size(axis);
#ifdef SUB_GROUPS
    out[3] = get_max_sub_group_size();
    out[4] = get_num_sub_groups();
#endif
}

#define IS_FIRST(axis) (get_global_id(axis) == get_global_offset(axis))

__kernel void report(__global uint *out)
{
    if (IS_FIRST(0) & IS_FIRST(1) & IS_FIRST(2))
        store_sizes(out);
}

__kernel void report_after_loop(__global uint *out)
{
    for (uint axis = 0; axis < 3; axis++)
        if (!IS_FIRST(axis))
            return;
    store_sizes(out);
}
