/*!
# Oclgrind 21.10 takes the wrong case when it optimises.

[config]
name: a switch on the low two bits
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0

[test]
name: reduced
arg_in: 0 int 5
arg_in: 1 buffer int[1] 1
arg_out: 1 buffer int[1] 5
!*/
kernel void k(int n, global int *out)
{
    int v = 5;
    switch (n & 3) {
    case 0:
        v = 0;
    case 1:
        break;
    default:
        v = 0;
    }
    out[0] = v;
}
