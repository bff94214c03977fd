/* The image formats of the specification, and where their components lie. */
#ifndef LANGUAGE_IMAGES_FORMATS_H
#define LANGUAGE_IMAGES_FORMATS_H

#include "../language.h"

enum { COMPONENTS = 4, ALPHA = 3, LARGEST_PIXEL = 16 };

enum encoding { UNORM = 1, SNORM = 2, FLOATING = 4, SIGNED = 8, UNSIGNED = 16 };

struct channel_order {
    const char *name;
    cl_channel_order id;
    const char *c_name;

    /* As they lie in memory: r, g, b and a, i for all four, l for the first three, x for none. */
    const char *channels;
    unsigned types; /* a bit for each that it can have, counted from CL_SNORM_INT8 */
    bool is_srgb;
};

struct channel_type {
    const char *name;
    cl_channel_type id;
    const char *c_name;
    enum encoding encoding;
    unsigned bytes;                   /* of a channel, or of a whole packed pixel */
    unsigned packed_bits[COMPONENTS]; /* from the highest used bits down */
};

struct format {
    const struct channel_order *order;
    const struct channel_type *type;
};

/* Steps to the next valid format. It starts from, and ends with, a zeroed one. */
bool next_format(struct format *format);
struct format find_format(cl_channel_order order, cl_channel_type type);

static inline bool is_depth(struct format format)
{
    return format.order->id == CL_DEPTH;
}

/* A device may leave out the channel that CL_Rx and its kin ignore. */
size_t pixel_bytes_of(struct format format, bool with_ignored_channel);

/* Where a component lies in a pixel. One that is not stored has no bits. */
struct field {
    size_t word;
    unsigned shift, bits;
};

struct field field_of(struct format format, size_t component);

/* Intensity and luminance store red alone. */
bool is_stored(struct format format, size_t component);

/* Sets bits in a field that is clear. */
void add_field(struct format format, struct field field, uint64_t bits, uint8_t *pixel);

bool is_signed(struct format format);
double largest_code(struct format format, struct field field);

/* For a floating-point format. */
const struct type *float_type(struct format format);

static inline uint64_t ones(unsigned bits)
{
    return ((uint64_t)1 << bits) - 1;
}

/* The bits of a pixel that hold a component. The others are undefined. */
void mark_used_bits(struct format format, uint8_t *mask);

#endif
