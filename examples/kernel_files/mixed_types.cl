/* y = W·x, where W is bytes with a half for a scale in each block of 32. A work-group sums a row. */
/*!
[test]
name: quantised
shape: ROWS=7 COLUMNS=32
shape: ROWS=301 COLUMNS=1056
bench_shape: ROWS=4096 COLUMNS=4096
parameter: GROUP 32 1 8 64 128 256
constraint: COLUMNS % 32 == 0
operations: 2 * ROWS * COLUMNS
global_size: ROWS * GROUP
local_size: GROUP
reference_kernel: plain
reference_global_size: ROWS
reference_args: 0 1 2 3 4
arg_in:  0 buffer char[ROWS][COLUMNS] random -127 127
arg_in:  1 buffer half[ROWS][COLUMNS / 32] random 0.001 0.01
arg_in:  2 buffer float[COLUMNS] random
arg_out: 3 buffer float[ROWS] reference tolerance 1e-3
arg_in:  4 uint COLUMNS
arg_in:  5 local float[GROUP]
!*/
kernel void multiply(global const char *w, global const half *scales, global const float *x,
                     global float *y, uint columns, local float *sums)
{
    uint row = get_group_id(0), me = get_local_id(0), quads = columns / 4;
    float sum = 0;
    for (uint i = me; i < quads; i += GROUP) {
        uint quad = row * quads + i;
        sum += vload_half(quad / 8, scales) * dot(convert_float4(vload4(quad, w)), vload4(i, x));
    }
    sums[me] = sum;
    for (uint step = GROUP / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < step)
            sums[me] += sums[me + step];
    }
    if (me == 0)
        y[row] = sums[0];
}

kernel void plain(global const char *w, global const half *scales, global const float *x,
                  global float *y, uint columns)
{
    uint row = get_global_id(0);
    float sum = 0;
    for (uint i = 0; i < columns; i++)
        sum += vload_half((row * columns + i) / 32, scales) * w[row * columns + i] * x[i];
    y[row] = sum;
}
