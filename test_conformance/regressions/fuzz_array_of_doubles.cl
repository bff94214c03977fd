/*!
# On NVIDIA's driver 580 the launch ends in an error.

[config]
name: an array of doubles beside a constant argument, unoptimised
clc_version_min: 12
build_options: -cl-std=CL1.2 -cl-opt-disable
require_device_extensions: cl_khr_fp64
kernel_name: k
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0

[test]
name: reduced
arg_in: 0 buffer int[4] repeat 1
arg_out: 0 buffer int[4] repeat 1
!*/
kernel void k(constant int *table)
{
    double p[2] = {1.0, 2.0};
    if (table[3]) {}
}
