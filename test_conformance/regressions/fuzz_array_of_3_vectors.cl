/*!
# NVIDIA's driver 580 stores a wrong third lane.

[config]
name: an element of a constant array of int3, unoptimised
clc_version_min: 12
build_options: -cl-std=CL1.2 -cl-opt-disable
kernel_name: k
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0

[test]
name: reduced
arg_in: 0 buffer int[15] repeat 1
arg_out: 0 buffer int[15] 1 1 1 1 1 1 1 1 1 1 1 1 0 0 0
!*/
kernel void k(global int *out)
{
    int3 p[8] = {(int3)(0), (int3)(2), (int3)(1), (int3)(0), (int3)(0), (int3)(1), (int3)(0), (int3)(1)};
    vstore3(p[4], 4, out);
}
