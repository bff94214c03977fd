/*!
# NVIDIA's driver 580 takes -1 >> 4 for 0.

[config]
name: a negated id is shifted right
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 1
global_size: 2 0 0
local_size: 2 0 0

[test]
name: reduced
arg_in: 0 buffer int[2] repeat 1
arg_out: 0 buffer int[2] 1 0
!*/
kernel void k(global int *out)
{
    int gid = get_global_id(0);
    out[gid] = 1 + ((-1 * gid) >> 4);
}
