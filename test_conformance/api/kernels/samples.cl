#include "execution.cl"

__kernel void add_eight(__global uint *out, uint number)
{
    *out = number + 8;
}

__kernel void tell_null(__global uint *out, __global uint *first, __constant uint *second)
{
    *out = 10 + (first == 0) + 2 * (second == 0);
}

/* Fills three local arrays, and counts the words that kept their value. */
__kernel void count_kept(__global uint *out, __local uchar *small, __local uint4 *wide, uint count)
{
    volatile __local uint own[5];
    for (uint i = 0; i < 5; i++)
        own[i] = i;
    for (uint i = 0; i < count; i++)
        small[i] = 100 + i;
    for (uint i = 0; i < 3; i++)
        wide[i] = 200 + i;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint kept = 0;
    for (uint i = 0; i < 5; i++)
        kept += own[i] == i;
    for (uint i = 0; i < count; i++)
        kept += small[i] == 100 + i;
    for (uint i = 0; i < 3; i++)
        kept += all(wide[i] == 200 + i);
    *out = kept + 1000 * ((uintptr_t)wide % sizeof(uint4));
}

__kernel void through_both(__global uint *first, __global uint *second)
{
    first[0] = 5;
    second[0] += 2;
    first[0] *= 3;
}

__kernel __attribute__((reqd_work_group_size(1, 1, 1))) void tell_sizes(__global uint *out)
{
    if (get_global_id(0) == 0)
        *out = 100 * get_work_dim() + 10 * get_global_size(0) + get_local_size(0);
}

#ifdef WITH_IMAGE
__kernel void read_pixel(__global uint *out, __read_only image2d_t image, sampler_t sampler)
{
    *out = read_imageui(image, sampler, (int2)(5, 0)).y;
}
#endif
