/*!
# rusticl 22.3 crashes in the build.

[config]
name: an array of two chars that is never read
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0

[test]
name: reduced
arg_in: 0 buffer char[1] 1
arg_out: 0 buffer char[1] 0
!*/
kernel void k(global char *out)
{
    char p[2] = {0, 2};
    out[0] = 0;
}
