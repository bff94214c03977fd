/*!
# PoCL 5.0 crashes, or fails an assertion in addContextSaveRestore.

[config]
name: a value is set in a branch with a barrier
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 1
global_size: 3 0 0
local_size: 3 0 0

[test]
name: reduced
arg_in: 0 int 3
arg_in: 1 buffer int[3] repeat 1
arg_in: 2 buffer int[2] repeat 1
arg_in: 3 buffer int[3] repeat 1
arg_out: 1 buffer int[3] repeat 1
arg_out: 2 buffer int[2] repeat 1
arg_out: 3 buffer int[3] repeat 2
!*/
kernel void k(int n, global int *out1, global int *counters, global int *out2)
{
    int gid = get_local_id(0);
    int p = 2;
    if (n == 4) {
        counters[1] = 1;
        p = out1[gid];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out2[gid] = p;
}
