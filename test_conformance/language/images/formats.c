#include "formats.h"

#define ID(name) CL_##name, "CLK_" #name
#define ONLY(type) (1U << ((type)-CL_SNORM_INT8))

enum {
    BYTES =
        ONLY(CL_SNORM_INT8) | ONLY(CL_UNORM_INT8) | ONLY(CL_SIGNED_INT8) | ONLY(CL_UNSIGNED_INT8),
    REALS = ONLY(CL_SNORM_INT8) | ONLY(CL_UNORM_INT8) | ONLY(CL_SNORM_INT16) |
            ONLY(CL_UNORM_INT16) | ONLY(CL_HALF_FLOAT) | ONLY(CL_FLOAT),
    PLAIN = BYTES | REALS | ONLY(CL_SIGNED_INT16) | ONLY(CL_UNSIGNED_INT16) |
            ONLY(CL_SIGNED_INT32) | ONLY(CL_UNSIGNED_INT32),
    PACKED = ONLY(CL_UNORM_SHORT_565) | ONLY(CL_UNORM_SHORT_555) | ONLY(CL_UNORM_INT_101010),
};

static const struct channel_order orders[] = {
    {"rgba", ID(RGBA), "rgba", PLAIN | ONLY(CL_UNORM_INT_101010_2)},
    {"r", ID(R), "r", PLAIN},
    {"a", ID(A), "a", PLAIN},
    {"rg", ID(RG), "rg", PLAIN},
    {"ra", ID(RA), "ra", PLAIN},
    {"rgb", ID(RGB), "rgb", PACKED},
    {"bgra", ID(BGRA), "bgra", BYTES},
    {"argb", ID(ARGB), "argb", BYTES},
    {"abgr", ID(ABGR), "abgr", BYTES},
    {"intensity", ID(INTENSITY), "i", REALS},
    {"luminance", ID(LUMINANCE), "l", REALS},
    {"rx", ID(Rx), "rx", PLAIN},
    {"rgx", ID(RGx), "rgx", PLAIN},
    {"rgbx", ID(RGBx), "rgbx", PACKED},
    {"depth", ID(DEPTH), "r", ONLY(CL_UNORM_INT16) | ONLY(CL_FLOAT)},
    {"srgb", ID(sRGB), "rgb", ONLY(CL_UNORM_INT8), true},
    {"srgbx", ID(sRGBx), "rgbx", ONLY(CL_UNORM_INT8), true},
    {"srgba", ID(sRGBA), "rgba", ONLY(CL_UNORM_INT8), true},
    {"sbgra", ID(sBGRA), "bgra", ONLY(CL_UNORM_INT8), true},
};

static const struct channel_type types[] = {
    {"unorm8", ID(UNORM_INT8), UNORM, 1},
    {"unorm16", ID(UNORM_INT16), UNORM, 2},
    {"snorm8", ID(SNORM_INT8), SNORM, 1},
    {"snorm16", ID(SNORM_INT16), SNORM, 2},
    {"unorm565", ID(UNORM_SHORT_565), UNORM, 2, {5, 6, 5}},
    {"unorm555", ID(UNORM_SHORT_555), UNORM, 2, {5, 5, 5}},
    {"unorm101010", ID(UNORM_INT_101010), UNORM, 4, {10, 10, 10}},
    {"unorm101010_2", ID(UNORM_INT_101010_2), UNORM, 4, {10, 10, 10, 2}},
    {"f16", ID(HALF_FLOAT), FLOATING, 2},
    {"f32", ID(FLOAT), FLOATING, 4},
    {"i8", ID(SIGNED_INT8), SIGNED, 1},
    {"i16", ID(SIGNED_INT16), SIGNED, 2},
    {"i32", ID(SIGNED_INT32), SIGNED, 4},
    {"u8", ID(UNSIGNED_INT8), UNSIGNED, 1},
    {"u16", ID(UNSIGNED_INT16), UNSIGNED, 2},
    {"u32", ID(UNSIGNED_INT32), UNSIGNED, 4},
};

bool next_format(struct format *format)
{
    size_t place = !format->order ? 0
                                  : (size_t)(format->order - orders) * CLVET_COUNT(types) +
                                        (size_t)(format->type - types) + 1;
    for (; place < CLVET_COUNT(orders) * CLVET_COUNT(types); place++) {
        *format = (struct format){&orders[place / CLVET_COUNT(types)],
                                  &types[place % CLVET_COUNT(types)]};
        if (format->order->types & ONLY(format->type->id))
            return true;
    }
    *format = (struct format){0};
    return false;
}

struct format find_format(cl_channel_order order, cl_channel_type type)
{
    struct format format = {0};
    while (next_format(&format) && (format.order->id != order || format.type->id != type))
        continue;
    return format;
}

size_t pixel_bytes_of(struct format format, bool with_ignored_channel)
{
    size_t channels = strcspn(format.order->channels, with_ignored_channel ? "" : "x");
    return format.type->bytes * (format.type->packed_bits[0] ? 1 : channels);
}

struct field field_of(struct format format, size_t component)
{
    const struct channel_type *type = format.type;
    struct field field = {.bits = type->packed_bits[component]};
    if (type->packed_bits[0]) {
        for (size_t lower = component + 1; lower < COMPONENTS; lower++)
            field.shift += type->packed_bits[lower];
        return field;
    }
    field.word = strcspn(format.order->channels, (const char[]){"rgba"[component], 0});
    if (strpbrk(format.order->channels, component == ALPHA ? "i" : "il"))
        field.word = 0;
    field.bits = format.order->channels[field.word] ? 8 * type->bytes : 0;
    return field;
}

bool is_stored(struct format format, size_t component)
{
    return field_of(format, component).bits &&
           !(component && strpbrk(format.order->channels, "il"));
}

void add_field(struct format format, struct field field, uint64_t bits, uint8_t *pixel)
{
    uint64_t word = load_bits(pixel, format.type->bytes, field.word);
    store_bits(pixel, format.type->bytes, field.word,
               word | (bits & ones(field.bits)) << field.shift);
}

void mark_used_bits(struct format format, uint8_t *mask)
{
    for (size_t component = 0; component < COMPONENTS; component++)
        if (is_stored(format, component))
            add_field(format, field_of(format, component), UINT64_MAX, mask);
}

bool is_signed(struct format format)
{
    return format.type->encoding & (SNORM | SIGNED);
}

const struct type *float_type(struct format format)
{
    return &scalar_types[format.type->bytes == 2 ? F16 : F32];
}

double largest_code(struct format format, struct field field)
{
    return (double)ones(field.bits - is_signed(format));
}
