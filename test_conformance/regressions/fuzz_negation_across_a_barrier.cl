/*!
# Intel's CPU runtime 2026.2 gives junk.

[config]
name: a negated float lives across a barrier
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0

[test]
name: reduced
arg_in: 0 buffer float[1] 1
arg_out: 0 buffer float[1] 0
!*/
kernel void k(global float *out)
{
    float v = -((float)(int)get_local_id(0));
    barrier(CLK_LOCAL_MEM_FENCE);
    out[0] = v;
}
