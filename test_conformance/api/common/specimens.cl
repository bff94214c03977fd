/* Kernels to be asked about, and to be called wrongly. */
#include "execution.cl"

/* Stores the sum of its group's ids and of `number`, which it takes through local memory. */
__kernel void gather_ids(__global uint *out, __local uint *shared, uint number)
{
    __local uint own[64];
    const uint id = get_local_id(0);
    own[id % 64] = shared[id] = id + number;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = own[0] + shared[get_local_size(0) - 1 - id];
}

__kernel __attribute__((reqd_work_group_size(2, 1, 1))) void in_pairs(__global uint *out)
{
    out[get_global_id(0)] = get_local_size(0);
}
