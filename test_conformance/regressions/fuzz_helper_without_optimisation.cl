/*!
# On PoCL 7.1 the launch's event ends with status -1.

[config]
name: a helper and a private array, unoptimised
clc_version_min: 11
build_options: -cl-std=CL1.1 -cl-opt-disable
kernel_name: k
dimensions: 1
global_size: 2 0 0
local_size: 1 0 0

[test]
name: reduced
arg_in: 0 buffer int[2] repeat 1
arg_out: 0 buffer int[2] repeat 1
!*/
int helper2(int a, int b)
{
    int lid = get_local_id(0);
    return a;
}
kernel void k(global int *out)
{
    int r;
    int gid = get_global_id(0);
    int p[4] = {18, 30, 9, 0};
    int v = 1;
    p[1] = 1;
    r = helper2(4, 262144);
    out[gid] = v;
}
