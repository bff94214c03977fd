#include "optional_types.cl"

/* Each form is a product and a sum, which a compiler would like to fuse. The same text under
 * FP_CONTRACT ON comes first, so that a setting which sticks shows. */
#define FORMS(to)                                                                                  \
    to[0] = a * b + c, to[1] = a * b - d, to[2] = c + a * b, to[3] = d - a * b,                    \
    to[4] = -(a * b + c), to[5] = -(a * b - d), to[6] = -(c + a * b), to[7] = -(d - a * b)

#pragma OPENCL FP_CONTRACT ON
void free_to_fuse(__global T *out, T a, T b, T c, T d)
{
    FORMS(out);
}

#pragma OPENCL FP_CONTRACT OFF
__kernel void combine(__global const T *in, __global T *out)
{
    const size_t id = get_global_id(0);
    const T a = in[4 * id], b = in[4 * id + 1], c = in[4 * id + 2], d = in[4 * id + 3];
    free_to_fuse(out + 16 * id + 8, a, b, c, d);
    FORMS((out + 16 * id));
}
