/* BATCH stores products: plain (DOT), or accumulated with saturation (SUM). A packed word has its
 * first element in the lowest byte. */
#ifdef PACKED
#define DOT(signs, type, a_type, b_type) dot_4x8packed_##signs##_##type(a, b)
#define SUM(signs, type, a_type, b_type) dot_acc_sat_4x8packed_##signs##_##type(a, b, as_##type(c))
#else
#define UNPACK(type, word) as_##type(convert_uchar4((uint4)(word) >> (uint4)(0, 8, 16, 24) & 255u))
#define DOT(signs, type, a_type, b_type) dot(UNPACK(a_type, a), UNPACK(b_type, b))
#define SUM(signs, type, a_type, b_type)                                                           \
    dot_acc_sat(UNPACK(a_type, a), UNPACK(b_type, b), as_##type(c))
#endif

__kernel void dot_products(__global const uint *in, __global uint *out)
{
    const size_t id = get_global_id(0);
    const uint a = in[3 * id], b = in[3 * id + 1], c = in[3 * id + 2];
    out += id;
    BATCH
}
