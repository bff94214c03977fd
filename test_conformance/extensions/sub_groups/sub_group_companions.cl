#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#ifdef PIPES
/* Says whose a packet is: its work-item counted from 1, and its lane. */
#define LABEL (uint2)((uint)get_global_id(0) + 1, get_sub_group_local_id())

/* Either pair leaves the label of each packet at the packet's place in the pipe. `keys` gets the
 * sub-group of each work-item. */
#define KEY (uint)(get_group_id(0) * get_local_size(0) + get_sub_group_id())

__kernel void write_together(__write_only pipe uint2 packets, __global uint2 *labels,
                             __global uint *keys)
{
    const uint2 label = LABEL;
    const reserve_id_t places = sub_group_reserve_write_pipe(packets, get_sub_group_size());
    if (is_valid_reserve_id(places)) {
        write_pipe(packets, places, get_sub_group_local_id(), &label);
        sub_group_commit_write_pipe(packets, places);
    }
    keys[get_global_id(0)] = KEY;
}

__kernel void read_alone(__read_only pipe uint2 packets, __global uint2 *labels, uint count)
{
    uint2 label;
    for (uint i = 0; i < count && read_pipe(packets, &label) == 0; i++)
        labels[i] = label;
}

__kernel void write_alone(__write_only pipe uint2 packets, __global uint2 *labels, uint count)
{
    for (uint2 place = 0; place.x < count; place.x++)
        write_pipe(packets, &place);
}

__kernel void read_together(__read_only pipe uint2 packets, __global uint2 *labels,
                            __global uint *keys)
{
    uint2 place;
    const reserve_id_t places = sub_group_reserve_read_pipe(packets, get_sub_group_size());
    if (is_valid_reserve_id(places)) {
        if (read_pipe(packets, places, get_sub_group_local_id(), &place) == 0)
            labels[place.x % get_global_size(0)] = LABEL;
        sub_group_commit_read_pipe(packets, places);
    }
    keys[get_global_id(0)] = KEY;
}

#elif defined BLOCKS
__kernel void ask_about_block(__global uint *out, uint group)
{
    const ndrange_t range = ndrange_1D(3 * group, group);
    void (^block)(void) = ^{
      out[2] = get_max_sub_group_size();
    };
    out[0] = get_kernel_sub_group_count_for_ndrange(range, block);
    out[1] = get_kernel_max_sub_group_size_for_ndrange(range, block);
}

#else
__kernel void count_sub_groups(__global uint4 *out)
{
    out[get_global_id(0)] =
        (uint4)(get_enqueued_num_sub_groups(), get_num_sub_groups(), get_max_sub_group_size(), 0);
}
#endif
