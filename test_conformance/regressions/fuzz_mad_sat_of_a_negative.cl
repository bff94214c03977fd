/*!
# Intel's CPU runtime 2026.2 saturates -3 + 3 to INT_MIN.

[config]
name: mad_sat with one negative lane
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0

[test]
name: reduced
arg_in: 0 buffer int4[1] 1 2 3 4
arg_out: 0 buffer int4[1] 3 6 0 5
!*/
kernel void k(global int4 *out)
{
    out[0] = mad_sat((int4)(1), (int4)(2, 4, -3, 1), out[0]);
}
