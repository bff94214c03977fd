/*!
# PoCL 7.1 gives the cell's new value.

[config]
name: a value is loaded before a barrier and its cell changed after it
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0

[test]
name: reduced
arg_in: 0 buffer int[1] 1
arg_in: 1 buffer int[1] 1
arg_out: 0 buffer int[1] 0
arg_out: 1 buffer int[1] 1
!*/
kernel void k(global int *out1, global int *out2)
{
    int v = out1[(int)get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out1[0] = 0;
    out2[0] = v;
}
