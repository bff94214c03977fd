/*!
# PoCL 7.1 aborts: "Could not find a dominating alternative variable."

[config]
name: a barrier in one case of a switch
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0

[test]
name: reduced
arg_in: 0 int 0
arg_in: 1 buffer int[1] 1
arg_out: 1 buffer int[1] 1
!*/
kernel void k(int n, global int *out)
{
    int p = 1;
    switch (n) {
    case 0: {
        barrier(CLK_LOCAL_MEM_FENCE);
        break;
    }
    case 1:
        p = 0;
    default: {}
    }
    out[0] = p;
}
