#include "colours.h"

/* The whole number in a field, or its floating-point value. */
static double code_in(struct format format, struct field field, const uint8_t *pixel)
{
    uint64_t bits =
        load_bits(pixel, format.type->bytes, field.word) >> field.shift & ones(field.bits);
    if (format.type->encoding == FLOATING)
        return (double)decode_number(float_type(format), bits).value;
    return (double)bits -
           (is_signed(format) && bits >> (field.bits - 1) ? ldexp(1, (int)field.bits) : 0);
}

static bool is_srgb(struct format format, size_t component)
{
    return format.order->is_srgb && component != ALPHA;
}

static double from_srgb(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double to_srgb(double value)
{
    return value < 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

struct colour decode_pixel(struct format format, const uint8_t *pixel)
{
    struct colour colour = {{0, 0, 0, 1}};
    for (size_t component = 0; component < COMPONENTS; component++) {
        struct field field = field_of(format, component);
        if (!field.bits)
            continue;
        double value = code_in(format, field, pixel);
        if (format.type->encoding & (UNORM | SNORM))
            value = fmax(value / largest_code(format, field), -1);
        colour.of[component] = is_srgb(format, component) ? from_srgb(value) : value;
    }
    return colour;
}

struct colour border_colour(struct format format)
{
    return (struct colour){{0, 0, 0, !strpbrk(format.order->channels, "aix")}};
}

double coarsest_step(struct format format)
{
    double step = 0;
    for (size_t component = 0; component < COMPONENTS; component++)
        if (format.type->encoding & (UNORM | SNORM) && is_stored(format, component))
            step = fmax(step, 1 / largest_code(format, field_of(format, component)));
    return step;
}

static bool is_same_value(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

bool may_read_as(struct format format, const struct type *precision, double ulps, size_t component,
                 double needed, double found)
{
    if (format.type->encoding == FLOATING)
        return is_same_value(needed, found) ||
               (found == 0 && is_subnormal(float_type(format), needed));
    if (format.type->encoding & (SIGNED | UNSIGNED) || needed == 0 || fabs(needed) == 1)
        return found == needed;
    if (is_srgb(format, component))
        return fabs(to_srgb(found) - to_srgb(needed)) * 255 <= 0.5;
    return fabs(found - needed) <= ulps * ulp_at(precision, needed) ||
           (found == 0 && is_subnormal(precision, needed));
}

static bool may_store_float(const struct type *type, double value, double stored)
{
    return is_same_value((double)round_to_type(type, value, TO_NEAREST), stored) ||
           is_same_value((double)round_to_type(type, value, TO_ZERO), stored) ||
           (stored == 0 && is_subnormal(type, value));
}

static bool may_store_component(struct format format, const struct type *precision,
                                size_t component, double value, const uint8_t *pixel)
{
    const struct field field = field_of(format, component);
    const double stored = code_in(format, field, pixel), most = largest_code(format, field);
    if (format.type->encoding == FLOATING)
        return may_store_float(float_type(format), value, stored);
    if (format.type->encoding & (SIGNED | UNSIGNED))
        return stored == fmin(fmax(value, is_signed(format) ? -most - 1 : 0), most);

    /* Both of the lowest signed codes mean −1. The product may be rounded to the colour's type. */
    value = isnan(value) ? 0 : fmin(fmax(value, is_signed(format) ? -1 : 0), 1);
    double scaled = most * (is_srgb(format, component) ? to_srgb(value) : value);
    return fabs(fmax(stored, -most) - scaled) <= 0.6 + most * ulp_at(precision, value);
}

bool may_store_as(struct format format, const struct type *precision, struct colour colour,
                  const uint8_t *pixel)
{
    for (size_t component = 0; component < COMPONENTS; component++)
        if (is_stored(format, component) &&
            !may_store_component(format, precision, component, colour.of[component], pixel))
            return false;
    return true;
}

static const struct type *word_type(struct format format)
{
    enum encoding encoding = format.type->encoding;
    return &scalar_types[encoding == SIGNED ? I32 : encoding == UNSIGNED ? U32 : F32];
}

struct colour unpack_colour(struct format format, const cl_uint4 *words)
{
    struct colour colour;
    for (size_t component = 0; component < COMPONENTS; component++)
        colour.of[component] =
            (double)decode_number(word_type(format), load_bits(words, 4, component)).value;
    return colour;
}

cl_uint4 pack_colour(struct format format, struct colour colour)
{
    const struct type *type = word_type(format);
    cl_uint4 words;
    for (size_t component = 0; component < COMPONENTS; component++)
        words.s[component] = (cl_uint)(is_float(type) ? encode_real(type, colour.of[component])
                                                      : (uint64_t)(int64_t)colour.of[component]);
    return words;
}

const char *describe_colour(struct colour colour)
{
    return OWNED_TEXT("(%.10g, %.10g, %.10g, %.10g)", colour.of[0], colour.of[1], colour.of[2],
                      colour.of[3]);
}
