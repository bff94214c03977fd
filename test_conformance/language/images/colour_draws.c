#include "colours.h"

#include <float.h>

static uint64_t wild_bits(struct format format, unsigned bits, size_t turn, uint64_t random)
{
    const uint64_t top = (uint64_t)1 << (bits - 1), infinity = exponent_bits(float_type(format));
    const uint64_t ends[] = {0,   1,       2 * top - 1, 2 * top - 2,    top - 1,
                             top, top + 1, infinity,    top | infinity, infinity - 1};
    return bits <= 8                                    ? turn * 167
           : turn % 16 < CLVET_COUNT(ends) && turn < 32 ? ends[turn % 16]
                                                        : random;
}

/* Floats have a magnitude from ¼ to 2, so that none drowns its neighbours in a filter. */
static uint64_t tame_bits(struct format format, unsigned bits, uint64_t random)
{
    if (format.type->encoding == FLOATING)
        return encode_real(float_type(format),
                           clvet_uniform(random, 0, 0.25, 2) * (random & 1 ? -1 : 1));
    return random + (format.type->encoding == SNORM && (random & ones(bits)) == ones(bits - 1) + 1);
}

void draw_pixel(struct format format, uint64_t key, size_t index, bool wild, uint8_t *pixel)
{
    for (size_t component = 0; component < COMPONENTS; component++) {
        if (!is_stored(format, component))
            continue;
        struct field field = field_of(format, component);
        uint64_t random = clvet_random_bits(key, COMPONENTS * index + component);
        add_field(format, field,
                  wild ? wild_bits(format, field.bits, index + 3 * component, random)
                       : tame_bits(format, field.bits, random),
                  pixel);
    }
}

static double draw_integer(struct format format, size_t turn, uint64_t random)
{
    const double most = largest_code(format, (struct field){.bits = 8 * format.type->bytes});
    const double ends[] = {0, 1, -1, most, most + 1, -most - 1, -most - 2, 0x1p32, -0x1p32, 0x1p31};
    double least = is_signed(format) ? -most - 1 : 0;
    double value =
        turn < CLVET_COUNT(ends) ? ends[turn] : floor(clvet_uniform(random, 0, least, most) * 1.25);
    return is_signed(format) ? fmin(fmax(value, INT32_MIN), INT32_MAX)
                             : fmin(fmax(value, 0), UINT32_MAX);
}

static double draw_real(struct format format, size_t turn, uint64_t random)
{
    static const double ends[] = {0,     -0.0,  1,     -1,       0.5,       -0.5,    2,
                                  -2,    65504, 65520, 1e10,     -1e10,     0x1p-14, 0x1p-20,
                                  1e-40, 0.003, NAN,   INFINITY, -INFINITY, FLT_MAX};
    if (turn < CLVET_COUNT(ends))
        return isnan(ends[turn]) && format.type->encoding != FLOATING ? 0.25 : ends[turn];
    double value = clvet_uniform(random, 0, is_signed(format) ? -1.1 : -0.1, 1.1);
    return format.type->encoding == FLOATING ? ldexp(value - 0.5, (int)(random % 30) - 12) : value;
}

struct colour draw_colour(struct format format, const struct type *precision, uint64_t key,
                          size_t index)
{
    struct colour colour;
    for (size_t component = 0; component < COMPONENTS; component++) {
        uint64_t random = clvet_random_bits(key, COMPONENTS * index + component);
        size_t turn = index < SPECIAL_COLOURS ? (index + 5 * component) % SPECIAL_COLOURS : index;
        colour.of[component] =
            format.type->encoding & (SIGNED | UNSIGNED)
                ? draw_integer(format, turn, random)
                : (double)round_to_type(precision, draw_real(format, turn, random), TO_NEAREST);
    }
    return colour;
}
