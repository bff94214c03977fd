/*!
# PoCL 5.0 aborts, since it leaves __pocl_work_group_alloca undefined.

[config]
name: two scans of a sub-group
clc_version_min: 30
build_options: -cl-std=CL3.0
require_device_extensions: cl_khr_subgroups
kernel_name: k
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0

[test]
name: reduced
arg_out: 0 buffer uint[1] 2
!*/
kernel void k(global uint *out)
{
    out[0] = sub_group_scan_inclusive_add(2u) - sub_group_scan_exclusive_add(2u);
}
