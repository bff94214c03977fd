/* The same operations on TYPE at each vector width. `in` holds three operands of COUNT elements,
 * and `out` takes COUNT results for each operation at each width. FUSED is a built-in that
 * multiplies and adds. */
#include "wide_vectors.cl"

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)

/* A scalar is the vector whose suffix is empty. PoCL has macros of these names. */
#undef vload
#undef vstore
#define vload(index, from) (from)[index]
#define vstore(value, index, to) (to)[index] = (value)

#define AT_WIDTH(width, n)                                                                         \
    if (id < COUNT / width) {                                                                      \
        const JOIN(TYPE, n) a = vload##n(id, in), b = vload##n(id, in + COUNT),                    \
                            c = vload##n(id, in + 2 * COUNT);                                      \
        const int##n difference = convert_int##n(a) - convert_int##n(b);                           \
        vstore##n(a *b + c, id, out);                                                              \
        vstore##n(FUSED(a, c, b), id, out + COUNT);                                                \
        vstore##n(a < b ? max(a, c) : min(b, c), id, out + 2 * COUNT);                             \
        vstore##n(JOIN(JOIN(convert_, TYPE), n)(difference), id, out + 3 * COUNT);                 \
    }                                                                                              \
    out += 4 * COUNT

__kernel void at_each_width(__global const TYPE *in, __global TYPE *out)
{
    const size_t id = get_global_id(0);
    AT_WIDTH(1, );
    AT_WIDTH(2, 2);
    AT_WIDTH(3, 3);
    AT_WIDTH(4, 4);
    AT_WIDTH(8, 8);
    AT_WIDTH(16, 16);
}
