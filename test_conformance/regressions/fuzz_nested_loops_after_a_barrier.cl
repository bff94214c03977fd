/*!
# PoCL 5.0 and 7.1 give both work-items the same number of turns.

[config]
name: a uniform loop in a loop whose bound depends on the work-item
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 1
global_size: 2 0 0
local_size: 2 0 0

[test]
name: reduced
arg_in: 0 int 5
arg_in: 1 buffer int[2] repeat 1
arg_out: 1 buffer int[2] 5 7
!*/
kernel void k(int n, global int *out)
{
    int gid = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i1 = 0; i1 < ((int)get_local_id(0) & 3) + 2; i1++) {
        for (int i2 = 0; i2 < (n & 3); i2 = 1)
            out[gid] = 2 + out[gid];
    }
}
