#pragma OPENCL EXTENSION cl_khr_byte_addressable_store : enable

/* Neighbouring work-items store to neighbouring elements, and every third stores nothing. A device
 * that rewrites whole words loses some of the stores, or spoils what is between them. */
#define STORES(name, type)                                                                         \
    __kernel void global_##name(__global const type *in, __global type *out)                       \
    {                                                                                              \
        const size_t id = get_global_id(0);                                                        \
        if (id % 3)                                                                                \
            out[id] = in[id];                                                                      \
    }                                                                                              \
    __kernel void local_##name(__global const type *in, __global type *out)                        \
    {                                                                                              \
        __local type cells[LARGEST_GROUP];                                                         \
        const size_t id = get_global_id(0), first = id - get_local_id(0);                          \
        for (size_t i = 0; id == first && i < get_local_size(0); i++)                              \
            cells[i] = out[first + i];                                                             \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        if (id % 3)                                                                                \
            cells[id - first] = in[id];                                                            \
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);                                       \
        for (size_t i = 0; id == first && i < get_local_size(0); i++)                              \
            out[first + i] = cells[i];                                                             \
    }

STORES(u8, uchar)
STORES(u8x2, uchar2)
STORES(u16, ushort)
