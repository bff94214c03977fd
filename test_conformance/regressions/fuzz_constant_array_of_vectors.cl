/*!
# rusticl 22.3 stores zeros.

[config]
name: the last element of an array of int4
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0

[test]
name: reduced
arg_in: 0 buffer int4[73] repeat 1 1 1 1
arg_out: 0 buffer int4[73] repeat 1 1 1 1
!*/
kernel void k(global int4 *out)
{
    int4 p[4] = {(int4)(0), (int4)(0), (int4)(0), (int4)(1)};
    out[72] = p[3];
}
