/*!
# PoCL 7.1's compiler aborts: "Could not find a dominating alternative variable".

[config]
name: private arrays of pointers in two cases of a switch
clc_version_min: 30
require_c_features: __opencl_c_generic_address_space
kernel_name: k
dimensions: 1
global_size: 8 0 0
local_size: 8 0 0

[test]
name: reduced
arg_in: 0 uint 0
arg_in: 1 buffer uint[16] repeat 1
arg_out: 1 buffer uint[16] repeat 3 1
!*/
kernel void k(uint which, global uint *outs)
{
    local uint stages[8];
    global uint *out = outs + 2 * get_global_id(0);
    local uint *stage = stages + get_local_id(0);
    switch (which) {
    case 0: {
        uint own = 3, *all[] = {out, &own, stage};
        *out = *all[out[1]];
    } break;
    case 1: {
        uint own = 4, *all[] = {&own, out, stage};
        for (uint i = 0; i < 3; i++)
            *out += *all[(out[1] + i) % 3];
    } break;
    }
}
