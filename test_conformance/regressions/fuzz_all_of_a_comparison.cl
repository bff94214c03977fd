/*!
# Oclgrind 21.10 finds it false when it optimises.

[config]
name: all() of a comparison of vectors
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0

[test]
name: reduced
arg_in: 0 buffer int[1] 1
arg_out: 0 buffer int[1] 4
!*/
kernel void k(global int *out)
{
    if (all(((int2)(get_local_id(0))) < ((int2)(1))))
        out[0] = 4;
}
