/*!
# rusticl 22.3 finds 0 >= 3 true.

[config]
name: a loop counter is compared as a long
clc_version_min: 12
build_options: -cl-std=CL1.2
kernel_name: k
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0

[test]
name: reduced
arg_in: 0 buffer int[1] 1
arg_out: 0 buffer int[1] 1
!*/
kernel void k(global int *out)
{
    for (int i = 0; i < 1; i = 1) {
        if ((long)i >= 3L)
            out[0] = 0;
    }
}
