#include "kernel_files/images.h"

/* OpenCL numbers each of these lists in this order, from its first. */
static const char *const channel_orders[] = {
    "R",         "A",         "RG",    "RA",   "RGB",  "RGBA",  "BGRA",          "ARGB",
    "INTENSITY", "LUMINANCE", "Rx",    "RGx",  "RGBx", "DEPTH", "DEPTH_STENCIL", "sRGB",
    "sRGBx",     "sRGBA",     "sBGRA", "ABGR", NULL};
static const char *const channel_types[] = {"SNORM_INT8",
                                            "SNORM_INT16",
                                            "UNORM_INT8",
                                            "UNORM_INT16",
                                            "UNORM_SHORT_565",
                                            "UNORM_SHORT_555",
                                            "UNORM_INT_101010",
                                            "SIGNED_INT8",
                                            "SIGNED_INT16",
                                            "SIGNED_INT32",
                                            "UNSIGNED_INT8",
                                            "UNSIGNED_INT16",
                                            "UNSIGNED_INT32",
                                            "HALF_FLOAT",
                                            "FLOAT",
                                            NULL};
static const char *const addressing_modes[] = {"NONE",   "CLAMP_TO_EDGE",   "CLAMP",
                                               "REPEAT", "MIRRORED_REPEAT", NULL};
static const char *const filter_modes[] = {"NEAREST", "LINEAR", NULL};
_Static_assert(CL_R + CLVET_COUNT(channel_orders) - 2 == CL_ABGR, "the orders");
_Static_assert(CL_SNORM_INT8 + CLVET_COUNT(channel_types) - 2 == CL_FLOAT, "the types");

enum { WIDTH, HEIGHT, DEPTH, ARRAY_SIZE, KIND, ORDER, CHANNEL_TYPE };
static const char *const properties[] = {"image_width",
                                         "image_height",
                                         "image_depth",
                                         "image_array_size",
                                         "image_type",
                                         "image_channel_order",
                                         "image_channel_data_type",
                                         NULL};

static const char *const kinds[] = {"1d", "2d", "3d", "1d_array", "2d_array", NULL};
static const struct {
    size_t rank;
    int axes[3];
} kind_axes[] = {{1, {WIDTH}},
                 {2, {HEIGHT, WIDTH}},
                 {3, {DEPTH, HEIGHT, WIDTH}},
                 {2, {ARRAY_SIZE, WIDTH}},
                 {3, {ARRAY_SIZE, HEIGHT, WIDTH}}};

static bool is_at_tolerance(struct reader *reader)
{
    has_more(reader);
    const char *before = reader->at;
    bool is_there = take_word(reader, "tolerance");
    reader->at = before;
    return is_there;
}

struct clvet_image read_image_properties(struct reader *reader, struct contents *contents)
{
    struct clvet_image image = {0};
    const char *lengths[KIND] = {NULL};
    size_t kind = 1;
    while (has_more(reader) && !is_at_tolerance(reader)) {
        size_t property = read_choice(reader, "an image's property", properties);
        const char *name = properties[property];
        if (property < KIND)
            lengths[property] = read_expression(reader).text;
        else if (property == KIND)
            kind = read_choice(reader, name, kinds);
        else if (property == ORDER)
            image.channel_order = CL_R + (unsigned)read_choice(reader, name, channel_orders);
        else
            image.channel_type = CL_SNORM_INT8 + (unsigned)read_choice(reader, name, channel_types);
    }
    if (!image.channel_order || !image.channel_type)
        refuse(reader, "the image needs %s",
               properties[image.channel_order ? CHANNEL_TYPE : ORDER]);
    contents->rank = kind_axes[kind].rank;
    for (size_t axis = 0; axis < contents->rank; axis++)
        if (!(contents->axes[axis] = lengths[kind_axes[kind].axes[axis]]))
            refuse(reader, "a %s image needs %s", kinds[kind],
                   properties[kind_axes[kind].axes[axis]]);
    image.is_array = kind_axes[kind].axes[0] == ARRAY_SIZE;
    return image;
}

struct clvet_sampling read_sampler(struct reader *reader)
{
    static const char *const names[] = {"normalized_coords", "addressing_mode", "filter_mode",
                                        NULL};
    struct clvet_sampling sampling = {false, CL_ADDRESS_NONE, CL_FILTER_NEAREST};
    while (has_more(reader)) {
        size_t property = read_choice(reader, "a sampler's property", names);
        if (property == 0)
            sampling.normalized = read_truth(reader);
        else if (property == 1)
            sampling.addressing =
                (uint16_t)(CL_ADDRESS_NONE + read_choice(reader, names[1], addressing_modes));
        else
            sampling.filter =
                (uint16_t)(CL_FILTER_NEAREST + read_choice(reader, names[2], filter_modes));
    }
    return sampling;
}
