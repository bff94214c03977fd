/* y = a·x + y, in place, with a work-group size and a number of elements per work-item to tune. */
/*!
[test]
name: saxpy
shape: N=1
shape: N=100003
bench_shape: N=16000000
parameter: GROUP 64 1 16 128 256
parameter: EACH 1 2 4 8
global_size: round_up(divide_up(N, EACH), GROUP)
local_size: GROUP
reference_kernel: plain
reference_global_size: N
arg_in:  0 buffer float[N] random
arg_in:  1 buffer float[N] random
arg_out: 1 buffer float[N] reference tolerance 5e-7 # one may fuse the product, and the other not
arg_in:  2 float 2.5
arg_in:  3 uint N
!*/
kernel void saxpy(global const float *x, global float *y, float a, uint n)
{
    uint first = get_group_id(0) * GROUP * EACH + get_local_id(0);
    for (uint k = 0; k < EACH; k++) {
        uint i = first + k * GROUP;
        if (i < n)
            y[i] = a * x[i] + y[i];
    }
}

kernel void plain(global const float *x, global float *y, float a, uint n)
{
    y[get_global_id(0)] += a * x[get_global_id(0)];
}
