/*!
# Intel's CPU runtime 2026.2 gives 38 for 140.

[config]
name: each turn of a loop reads what the turn before may have written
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
arg_out: 1 buffer int[1] 140
!*/
kernel void k(int n, global int *out)
{
    int p[2] = {1, 1};
    for (int i1 = 2; 1; i1 = 4) {
        if ((i1 <= 3) == 0)
            break;
        for (int i2 = 0; 1; i2++) {
            if ((i2 < (n & 4095) % 7 + 2) == 0)
                break;
            p[i2 & 1] = p[1] + (31 + i2);
        }
    }
    out[0] = p[0];
}
