/* A 2 × 2 box blur by one linear read, against four reads of the nearest pixel. */
/*!
[test]
name: blur
shape: H=37 W=53
bench_shape: H=2048 W=2048
kernel_name: blur
global_size: W H
reference_kernel: plain
reference_args: 0 1
arg_in:  0 image uchar4 random image_width W image_height H \
           image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_out: 1 image uchar4 reference image_width W image_height H \
           image_channel_order RGBA image_channel_data_type UNORM_INT8 tolerance 1
arg_in:  2 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode LINEAR
!*/
kernel void blur(read_only image2d_t from, write_only image2d_t to, sampler_t linear)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(to, at, read_imagef(from, linear, convert_float2(at) + 1));
}

constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void plain(read_only image2d_t from, write_only image2d_t to)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = 0;
    for (int i = 0; i < 4; i++)
        sum += read_imagef(from, nearest, at + (int2)(i % 2, i / 2));
    write_imagef(to, at, sum / 4);
}
