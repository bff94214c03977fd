/* Each work-item has two vectors and a field. BATCH has a CALL for each overload. */
#define CALL(place, result_type, type, ...)                                                        \
    {                                                                                              \
        const type x = *(__global const type *)in, y = *(__global const type *)(in + SLOT_BYTES);  \
        const uint bits = 8 * sizeof x / vec_step(x), offset = field.x % (bits + 1),               \
                   count = field.y % (bits - offset + 1);                                          \
        *(__global result_type *)(out + place * get_global_size(0) * SLOT_BYTES) = __VA_ARGS__;    \
    }

__kernel void call(__global const uchar *in, __global const uint2 *fields, __global uchar *out)
{
    const uint2 field = fields[get_global_id(0)];
    in += get_global_id(0) * 2 * SLOT_BYTES;
    out += get_global_id(0) * SLOT_BYTES;
    BATCH
}
