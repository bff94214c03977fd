/* The build options give ODD, and FAULT where the kernel should be wrong. */
#ifndef FAULT
#define FAULT 0
#endif

typedef struct {
    int factor;
    uchar shift;
} settings;

kernel void mix_types(global const char *bytes, global const half *halves, global ulong *totals,
                      global float *reals, float scale, short3 offsets, settings more,
                      local uchar *stage, global int *nothing, long big)
{
    size_t i = get_global_id(0);
    stage[get_local_id(0)] = bytes[i] + offsets.z;
    barrier(CLK_LOCAL_MEM_FENCE);
    totals[i] += stage[get_local_id(0)] * more.factor + (big << more.shift) + ODD + FAULT;
    reals[i] = scale * vload_half(i, halves) + (nothing != 0);
}

kernel void shift_image(read_only image3d_t from, global ushort *to, sampler_t wrapping)
{
    int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
    int4 size = get_image_dim(from);
    float4 place = (convert_float4(at) + (float4)(1.5f, 0.5f, 0.5f, 0)) / convert_float4(size);
    vstore4(convert_ushort4(read_imageui(from, wrapping, place)),
            (at.z * size.y + at.y) * size.x + at.x, to);
}

#define TEN(X, p) X(p##0) X(p##1) X(p##2) X(p##3) X(p##4) X(p##5) X(p##6) X(p##7) X(p##8) X(p##9)
#define FORTY(X) TEN(X, a) TEN(X, b) TEN(X, c) TEN(X, d)
#define PARAMETER(name) , uchar name
#define TERM(name) sum = 3 * sum + name;

kernel void fold(global uint *out FORTY(PARAMETER))
{
    uint sum = ODD;
    FORTY(TERM)
    *out = sum;
}
