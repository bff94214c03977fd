/*!
# PoCL 3.1 and 5.0 subtract twice from the first cell.

[config]
name: a group of 1x1x3 before a loop with a barrier
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 3
global_size: 1 1 3
local_size: 1 1 3

[test]
name: reduced
arg_in: 0 int 4
arg_in: 1 buffer int[3] repeat 1
arg_out: 1 buffer int[3] repeat -2
!*/
kernel void k(int n, global int *out)
{
    int gid = get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
    out[gid] -= 3;
    for (int i = 0; i < n; i = 4)
        barrier(CLK_LOCAL_MEM_FENCE);
}
