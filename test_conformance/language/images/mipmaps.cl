/* One level of an image of TYPE. PLACE picks its coordinates from a vector of four. */
#pragma OPENCL EXTENSION cl_khr_mipmap_image : enable

#ifdef WRITES
#pragma OPENCL EXTENSION cl_khr_mipmap_image_writes : enable
#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif

kernel void use_level(write_only TYPE image, int level, global const int4 *places,
                      global uint4 *colours)
{
    write_imageui(image, places[get_global_id(0)].PLACE, level, colours[get_global_id(0)]);
}
#else
constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

/* The count of levels follows the colours. */
kernel void use_level(read_only TYPE image, int level, global const float4 *places,
                      global uint4 *colours)
{
    colours[get_global_id(0)] =
        read_imageui(image, nearest, places[get_global_id(0)].PLACE, (float)level);
    if (get_global_id(0) == 0)
        colours[get_global_size(0)] = (uint4)(get_image_num_mip_levels(image));
}
#endif
