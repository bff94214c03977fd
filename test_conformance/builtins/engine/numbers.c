#include "numbers.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const struct type scalar_types[TYPE_ID_COUNT] = {
    {I8, "i8", "char", 8, true},
    {U8, "u8", "uchar", 8, false},
    {I16, "i16", "short", 16, true},
    {U16, "u16", "ushort", 16, false},
    {I32, "i32", "int", 32, true},
    {U32, "u32", "uint", 32, false},
    {I64, "i64", "long", 64, true},
    {U64, "u64", "ulong", 64, false},
    {F16, "f16", "half", 16, true, CLVET_F16, 11, 15},
    {F32, "f32", "float", 32, true, CLVET_F32, 24, 127},
    {F64, "f64", "double", 64, true, CLVET_F64, 53, 1023},
    {STORED_HALF, "f16", "half", 16, true, CLVET_F16, 11, 15},
};

union encoding {
    uint16_t bits16;
    uint32_t bits32;
    uint64_t bits64;
    float as_float;
    double as_double;
};

static double decode_float(const struct type *type, uint64_t bits)
{
    if (type->bits == 32)
        return (union encoding){.bits32 = (uint32_t)bits}.as_float;
    if (type->bits == 64)
        return (union encoding){.bits64 = bits}.as_double;
    double value;
    clvet_decode(CLVET_F16, &(uint16_t){(uint16_t)bits}, &value, 1);
    return value;
}

struct number decode_number(const struct type *type, uint64_t bits)
{
    bits &= all_bits(type);
    if (is_float(type))
        return (struct number){bits, decode_float(type, bits)};
    if (!type->is_signed)
        return (struct number){bits, (real)bits};
    bits = (bits ^ top_bit(type)) - top_bit(type);
    return (struct number){bits, (real)(int64_t)bits};
}

uint64_t encode_real(const struct type *type, real value)
{
    union encoding encoding = {0};
    double rounded = (double)round_to_type(type, value, TO_NEAREST);
    clvet_encode(type->format, &rounded, &encoding, 1);
    return type->bits == 16   ? encoding.bits16
           : type->bits == 32 ? encoding.bits32
                              : encoding.bits64;
}

/* Much faster than ldexpl. The exponent is from −1074 to 1023. */
static double power_of_two(int exponent)
{
    uint64_t bits =
        exponent >= -1022 ? (uint64_t)(exponent + 1023) << 52 : (uint64_t)1 << (exponent + 1074);
    return (union encoding){.bits64 = bits}.as_double;
}

real least_normal(const struct type *type)
{
    return power_of_two(1 - type->top_exponent);
}

real largest_finite(const struct type *type)
{
    return (2 - power_of_two(1 - type->digits)) * power_of_two(type->top_exponent);
}

bool is_subnormal(const struct type *type, real value)
{
    return is_float(type) && value != 0 && fabsl(value) < least_normal(type);
}

real ulp_at(const struct type *type, real value)
{
    real magnitude = fabsl(value);
    int exponent = magnitude < least_normal(type)     ? 1 - type->top_exponent
                   : magnitude > largest_finite(type) ? type->top_exponent
                                                      : ilogb((double)magnitude);
    if (exponent > 1 - type->top_exponent && magnitude < power_of_two(exponent))
        exponent--; /* the cast rounded up to a power of two */
    return power_of_two(exponent + 1 - type->digits);
}

real round_to_whole(real value, enum rounding rounding)
{
    return rounding == TO_ZERO    ? truncl(value)
           : rounding == UPWARD   ? ceill(value)
           : rounding == DOWNWARD ? floorl(value)
                                  : rintl(value);
}

real round_to_type(const struct type *type, real value, enum rounding rounding)
{
    if (!isfinite(value))
        return value;
    real ulp = ulp_at(type, value), rounded = round_to_whole(value / ulp, rounding) * ulp;
    if (fabsl(rounded) <= largest_finite(type))
        return rounded;
    bool stays_finite = rounding == TO_ZERO || rounding == (value < 0 ? UPWARD : DOWNWARD);
    return copysignl(stays_finite ? largest_finite(type) : INFINITY, value);
}

const char *width_suffix(unsigned width)
{
    static const char *const suffixes[] = {"", "", "2", "3", "4", [8] = "8", [16] = "16"};
    return suffixes[width];
}

static void append_integer(char **text, const struct type *type, uint64_t bits)
{
    static const char *const suffixes[TYPE_ID_COUNT] = {"", "", "", "", "", "u", "L", "UL"};
    if (type->is_signed && type->bits >= 32 && bits == -top_bit(type))
        clvet_append(text, type->id == I32 ? "INT_MIN" : "LONG_MIN");
    else if (type->is_signed)
        clvet_append(text, "%" PRId64 "%s", (int64_t)bits, suffixes[type->id]);
    else
        clvet_append(text, "%" PRIu64 "%s", bits, suffixes[type->id]);
}

static void append_float(char **text, const struct type *type, struct number number, bool exact)
{
    double value = (double)number.value;
    if (isnan(value) && exact) {
        clvet_append(text, "as_%s((%s)0x%" PRIx64 ")", type->c_name,
                     scalar_types[U8 + 2 * clvet_log2(type->bits / 8)].c_name, number.bits);
    } else if (!isfinite(value)) {
        clvet_append(text, "%s", isnan(value) ? "NAN" : value < 0 ? "-INFINITY" : "INFINITY");
    } else {
        char digits[40];
        int precision = type->bits == 64 ? DBL_DECIMAL_DIG : FLT_DECIMAL_DIG;
        snprintf(digits, sizeof digits, exact ? "%.*a" : "%.*g", exact ? -1 : precision, value);
        clvet_append(text, "%s%s%s", digits, strpbrk(digits, ".ep") ? "" : ".0",
                     type->bits == 64 ? "" : "f");
    }
}

void append_literal(char **text, const struct type *type, const uint64_t *bits, unsigned width,
                    bool exact)
{
    bool lacks_suffix =
        type->bits < 32 || (type->id == F64 && !isfinite(decode_number(type, *bits).value));
    if (width > 1 || lacks_suffix)
        clvet_append(text, "(%s%s)%s", type->c_name, width_suffix(width), width > 1 ? "(" : "");
    for (unsigned lane = 0; lane < width; lane++) {
        struct number number = decode_number(type, bits[lane]);
        if (is_float(type))
            append_float(text, type, number, exact);
        else
            append_integer(text, type, number.bits);
        clvet_append(text, "%s", lane + 1 < width ? ", " : width > 1 ? ")" : "");
    }
}
