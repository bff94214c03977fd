/*!
# PoCL 3.1 and 5.0 send the second work-item the way of the first, and 7.1 hangs.

[config]
name: work-items part ways after a barrier in a uniform branch
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 1
global_size: 2 0 0
local_size: 2 0 0

[test]
name: reduced
arg_in: 0 buffer int[8] repeat 1
arg_in: 1 buffer int[2] repeat 1
arg_out: 0 buffer int[8] repeat 1
arg_out: 1 buffer int[2] -5 7
!*/
kernel void k(global int *out1, global int *out2)
{
    int v = -5;
    if ((int)get_group_id(0) < 4) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if ((int)get_local_id(0) && out1[7])
            v = 5 + (int)get_global_size(0);
    }
    out2[(int)get_local_id(0)] = v;
}
