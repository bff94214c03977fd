#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
#include "optional_types.cl"

/* A lane gets the x of the lane y, through memory. */
#define PASS_ON(cells, ...)                                                                        \
    (cells[place] = x, sub_group_barrier(__VA_ARGS__), cells[place - lane + y])

#define CALL(number, result_type, type, condition, ...)                                            \
    if (chosen == number) {                                                                        \
        const type x = ((__global const type *)xs)[slot];                                          \
        if (condition)                                                                             \
            ((__global result_type *)results)[slot] = __VA_ARGS__;                                 \
    }

/* Which work-items belong together is the device's choice, so the arrays are in the order of
 * sub-groups and lanes. BATCH has a CALL for each form, of which a launch makes the chosen one. */
__kernel void call(uint chosen, __global const uchar *xs, __global const uint2 *controls,
                   __global uchar *results, __global uint *max_sizes, __global uint *global_cells)
{
    __local uint local_cells[LARGEST_GROUP];
    const uint items = get_local_size(0) * get_local_size(1), lane = get_sub_group_local_id();
    const uint place = (get_sub_group_id() * get_max_sub_group_size() + lane) % items;
    const uint slot = get_group_id(0) * items + place;
    const uint is_active = controls[slot].x, y = controls[slot].y;
    global_cells += slot - place;
    max_sizes[slot] = get_max_sub_group_size();
    BATCH
}
