/*!
# In a group of 16, Intel's CPU runtime 2026.2 reads a lane that is not 0.

[config]
name: a helper that is not inlined reads a private array of int3
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 1
global_size: 16 0 0
local_size: 16 0 0

[test]
name: reduced
arg_in: 0 buffer int[16] repeat 1
arg_in: 1 buffer int[16] repeat 1
arg_out: 0 buffer int[16] repeat 1
arg_out: 1 buffer int[16] repeat 1
!*/
__attribute__((noinline)) int3 helper1(int3 a, int b, global int *out1, int3 *p)
{
    if (p[0].s1)
        out1[15] = 12;
    return a;
}
kernel void k(global int *out1, global int *out2)
{
    int3 r;
    int3 p[2] = {(int3)(0), (int3)(1)};
    r = helper1((int3)(15), 15, out1, p);
    out2[(int)get_local_id(0)] = 1;
}
