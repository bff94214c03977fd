#include <clvet/element.h>

#include <clvet/support.h>

#include <CL/cl_half.h>
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

const struct clvet_type_info *clvet_type_info(enum clvet_type type)
{
    static const struct clvet_type_info types[] = {
        [CLVET_F16] = {"f16", 2, 1, CLVET_F16, CLVET_F32, 65504, -65504, "half"},
        [CLVET_F32] = {"f32", 4, 1, CLVET_F32, CLVET_F32, FLT_MAX, -FLT_MAX, "float"},
        [CLVET_F64] = {"f64", 8, 1, CLVET_F64, CLVET_F64, DBL_MAX, -DBL_MAX, "double"},
        [CLVET_CF32] = {"cf32", 8, 2, CLVET_F32, CLVET_F32, FLT_MAX, -FLT_MAX, "float2"},
        [CLVET_CF64] = {"cf64", 16, 2, CLVET_F64, CLVET_F64, DBL_MAX, -DBL_MAX, "double2"},
        [CLVET_I8] = {"i8", 1, 1, CLVET_I8, CLVET_I32, INT8_MAX, INT8_MIN, "char", true},
        [CLVET_U8] = {"u8", 1, 1, CLVET_U8, CLVET_I32, UINT8_MAX, 0, "uchar", true},
        [CLVET_I16] = {"i16", 2, 1, CLVET_I16, CLVET_I32, INT16_MAX, INT16_MIN, "short", true},
        [CLVET_U16] = {"u16", 2, 1, CLVET_U16, CLVET_I32, UINT16_MAX, 0, "ushort", true},
        [CLVET_I32] = {"i32", 4, 1, CLVET_I32, CLVET_I32, INT32_MAX, INT32_MIN, "int", true},
        [CLVET_U32] = {"u32", 4, 1, CLVET_U32, CLVET_I32, UINT32_MAX, 0, "uint", true},
        [CLVET_I64] = {"i64", 8, 1, CLVET_I64, CLVET_I32, 0x1p63 - 1024, -0x1p63, "long", true},
        [CLVET_U64] = {"u64", 8, 1, CLVET_U64, CLVET_I32, 0x1p64 - 2048, 0, "ulong", true},
    };
    return &types[type];
}

void clvet_hold_integer(enum clvet_type type, uint64_t integer, double *value)
{
    const struct clvet_type_info *info = clvet_type_info(type);
    if (clvet_is_wide_integer(type)) {
        memcpy(value, &integer, sizeof integer);
    } else if (info->is_integer) {
        uint64_t above_least = integer - (uint64_t)(int64_t)info->least;
        *value = (double)(above_least & (UINT32_MAX >> (32 - 8 * info->size))) + info->least;
    } else {
        *value = (double)(int64_t)integer;
    }
}

uint64_t clvet_held_integer(enum clvet_type type, const double *value)
{
    uint64_t integer;
    memcpy(&integer, value, sizeof integer);
    return clvet_is_wide_integer(type) ? integer : (uint64_t)llrint(*value);
}

double clvet_held_number(enum clvet_type type, const double *value)
{
    if (!clvet_is_wide_integer(type))
        return *value;
    uint64_t integer = clvet_held_integer(type, value);
    return type == CLVET_I64 ? (double)(int64_t)integer : (double)integer;
}

#define NARROW_INTEGERS(X)                                                                         \
    X(CLVET_I8, int8_t)                                                                            \
    X(CLVET_U8, uint8_t)                                                                           \
    X(CLVET_I16, int16_t) X(CLVET_U16, uint16_t) X(CLVET_I32, int32_t) X(CLVET_U32, uint32_t)

#define ENCODE_INTEGERS(name, integer)                                                             \
    case name:                                                                                     \
        for (size_t i = 0; i < count; i++)                                                         \
            ((integer *)elements)[i] = (integer)llrint(values[i]);                                 \
        break;

#define DECODE_INTEGERS(name, integer)                                                             \
    case name:                                                                                     \
        for (size_t i = 0; i < count; i++)                                                         \
            values[i] = ((const integer *)elements)[i];                                            \
        break;

void clvet_encode(enum clvet_type type, const double *values, void *elements, size_t count)
{
    switch (clvet_type_info(type)->scalar) {
    case CLVET_F16:
        for (size_t i = 0; i < count; i++)
            ((cl_half *)elements)[i] = cl_half_from_double(values[i], CL_HALF_RTE);
        break;
    case CLVET_F32:
        for (size_t i = 0; i < count; i++)
            ((float *)elements)[i] = (float)values[i];
        break;
        NARROW_INTEGERS(ENCODE_INTEGERS)
    default:
        memcpy(elements, values, count * sizeof *values);
    }
}

/* The sign is taken apart, since the Khronos header would shift it into an int's sign bit. */
static double decode_half(cl_half half)
{
    double magnitude = cl_half_to_float(half & 0x7FFF);
    return half & 0x8000 ? -magnitude : magnitude;
}

void clvet_decode(enum clvet_type type, const void *elements, double *values, size_t count)
{
    switch (clvet_type_info(type)->scalar) {
    case CLVET_F16:
        for (size_t i = 0; i < count; i++)
            values[i] = decode_half(((const cl_half *)elements)[i]);
        break;
    case CLVET_F32:
        for (size_t i = 0; i < count; i++)
            values[i] = ((const float *)elements)[i];
        break;
        NARROW_INTEGERS(DECODE_INTEGERS)
    default:
        memcpy(values, elements, count * sizeof *values);
    }
}

void clvet_round_values(enum clvet_type type, double *values, size_t count)
{
    double stored[1024];
    for (size_t first = 0; first < count; first += CLVET_COUNT(stored)) {
        size_t part = clvet_min(CLVET_COUNT(stored), count - first);
        clvet_encode(type, values + first, stored, part);
        clvet_decode(type, stored, values + first, part);
    }
}
