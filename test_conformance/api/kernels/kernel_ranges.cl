#define ID(axis) (get_global_id(axis) - get_global_offset(axis))
#define AGREES(axis) (ID(axis) == get_group_id(axis) * get_local_size(axis) + get_local_id(axis))

/* Each work-item adds to its own word, if its ids agree with each other. The first one also tells
 * the size of its group. */
__kernel void mark_place(__global uint *marks, __global uint *group)
{
    const size_t place = (ID(2) * get_global_size(1) + ID(1)) * get_global_size(0) + ID(0);
    marks[place] += AGREES(0) && AGREES(1) && AGREES(2) ? 1 + (uint)place : 0x80000000;
    if (place == 0)
        vstore3((uint3)(get_local_size(0), get_local_size(1), get_local_size(2)), 0, group);
}

/* The last work-item of every 2^24 adds to a word. */
__kernel void mark_sparsely(__global uint *marks)
{
    if ((get_global_id(0) & 0xFFFFFF) == 0xFFFFFF)
        marks[get_global_id(0) >> 24] += 1;
}

#ifdef SUB_GROUPS
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
__kernel void tell_sub_groups(__global uint *out)
{
    if (get_local_id(0) + get_local_id(1) + get_local_id(2) == 0) {
        out[0] = get_max_sub_group_size();
        out[1] = get_num_sub_groups();
    }
}
#endif
