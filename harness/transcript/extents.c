#include "transcript/extents.h"

#include "transcript/literals.h"

#include <clvet/opencl.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_ELEMENTS = 4096, MOST_PROPERTIES = 256, MOST_VALUE_BYTES = 1 << 16 };

/* Pairs up to a name of 0. A partition by counts is a list that ends in 0, and then another 0. */
static size_t count_properties(const struct argument *list)
{
    size_t size = list->element_bytes, count = 0;
    bool by_counts = peek_number(list->value, size) == CL_DEVICE_PARTITION_BY_COUNTS;
    while (count < MOST_PROPERTIES && peek_number(list->value + count * size, size))
        count += by_counts ? 1 : 2;
    return count + 1 + by_counts;
}

size_t element_count(const struct call *call, const struct argument *argument)
{
    const char *name = argument->name;
    if (strstr(name, "origin") || strcmp(name, "region") == 0)
        return 3;
    if (strstr(name, "_work_"))
        return clvet_min((size_t)value_of(call, "work_dim"), MOST_ELEMENTS);
    if (strstr(name, "properties"))
        return argument->is_const ? count_properties(argument) : 1;
    bool is_list = name[strlen(name) - 1] == 's' || strstr(name, "_list") || argument->stars == 2;
    if (!is_list || strncmp(name, "num_", 4) == 0)
        return 1;
    while (argument > call->arguments &&
           (argument->stars || strcmp(argument->type, "cl_uint") != 0))
        argument--; /* a list comes after its length */
    return clvet_min((size_t)argument->value, MOST_ELEMENTS);
}

size_t value_bytes(const struct call *call, const struct argument *argument)
{
    static const char *const sizes[][2] = {
        {"arg_value", "arg_size"},           {"pattern", "pattern_size"},
        {"param_value", "param_value_size"}, {"spec_value", "spec_size"},
        {"input_value", "input_value_size"},
    };
    if (clvet_has_word("fill_color buffer_create_info", argument->name))
        return *argument->name == 'f' ? sizeof(cl_float4) : sizeof(cl_buffer_region);
    for (size_t i = 0; i < CLVET_COUNT(sizes); i++)
        if (strcmp(argument->name, sizes[i][0]) == 0 && find_argument(call, sizes[i][1]))
            return clvet_max(clvet_min((size_t)value_of(call, sizes[i][1]), MOST_VALUE_BYTES), 1);
    return 0;
}

static size_t channel_count(cl_channel_order order)
{
    switch (order) {
    case CL_R:
    case CL_A:
    case CL_INTENSITY:
    case CL_LUMINANCE:
    case CL_DEPTH:
        return 1;
    case CL_RG:
    case CL_RA:
    case CL_Rx:
        return 2;
    case CL_RGB:
    case CL_RGx:
    case CL_sRGB:
        return 3;
    default:
        return 4;
    }
}

static size_t new_pixel_bytes(const struct call *call)
{
    uint64_t format = value_of(call, "image_format");
    if (!format)
        return 0;
    size_t channels = channel_count((cl_channel_order)peek_number(format, sizeof(cl_uint)));
    switch (peek_number(format + offsetof(cl_image_format, image_channel_data_type), 4)) {
    case CL_UNORM_SHORT_565:
    case CL_UNORM_SHORT_555:
        return 2;
    case CL_UNORM_INT_101010:
    case CL_UNORM_INT_101010_2:
        return 4;
    case CL_SNORM_INT8:
    case CL_UNORM_INT8:
    case CL_SIGNED_INT8:
    case CL_UNSIGNED_INT8:
        return channels;
    case CL_SIGNED_INT32:
    case CL_UNSIGNED_INT32:
    case CL_FLOAT:
        return 4 * channels;
    default:
        return 2 * channels;
    }
}

/* A box of rows in host memory. A pitch of 0 means that there is no padding. */
struct box {
    uint64_t origin[3], extent[3], row_pitch, slice_pitch;
};

static uint64_t end_of(struct box box)
{
    uint64_t row = box.row_pitch ? box.row_pitch : box.extent[0];
    uint64_t slice = box.slice_pitch ? box.slice_pitch : row * box.extent[1];
    if (box.extent[1] == 0 || box.extent[2] == 0)
        return 0;
    return (box.origin[2] + box.extent[2] - 1) * slice + (box.origin[1] + box.extent[1] - 1) * row +
           box.origin[0] + box.extent[0];
}

static cl_image_desc describe_new_image(const struct call *call)
{
    cl_image_desc image = {
        .image_width = (size_t)value_of(call, "image_width"),
        .image_height = (size_t)value_of(call, "image_height"),
        .image_depth = (size_t)value_of(call, "image_depth"),
        .image_row_pitch = (size_t)value_of(call, "image_row_pitch"),
        .image_slice_pitch = (size_t)value_of(call, "image_slice_pitch"),
        .image_type =
            is_call_of(call, "clCreateImage3D") ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D,
    };
    if (value_of(call, "image_desc")) {
        void *copy = peek(value_of(call, "image_desc"), sizeof image);
        memcpy(&image, copy, sizeof image);
        free(copy);
    }
    return image;
}

struct image_layout new_layout(const struct call *call)
{
    return (struct image_layout){new_pixel_bytes(call), describe_new_image(call).image_type ==
                                                            CL_MEM_OBJECT_IMAGE1D_ARRAY};
}

static struct box new_image_box(const struct call *call)
{
    cl_image_desc image = describe_new_image(call);
    cl_mem_object_type type = image.image_type;
    bool is_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    bool has_rows = type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
                    type == CL_MEM_OBJECT_IMAGE3D;
    size_t slices = type == CL_MEM_OBJECT_IMAGE3D ? image.image_depth : 1;
    return (struct box){
        .extent = {image.image_width * new_pixel_bytes(call), has_rows ? image.image_height : 1,
                   is_array ? image.image_array_size : slices},
        .row_pitch = image.image_row_pitch,
        .slice_pitch = image.image_slice_pitch,
    };
}

/* The pitch of a mapped image is an answer. */
static uint64_t pitch_of(const struct call *call, const char *names)
{
    const struct argument *pitch = find_argument(call, names);
    return pitch->stars ? peek_number(pitch->value, sizeof(size_t)) : pitch->value;
}

static struct box transferred_box(const struct call *call)
{
    struct box box = {
        .row_pitch = pitch_of(call, "host_row_pitch row_pitch input_row_pitch image_row_pitch"),
        .slice_pitch =
            pitch_of(call, "host_slice_pitch slice_pitch input_slice_pitch image_slice_pitch"),
    };
    for (size_t axis = 0; axis < 3; axis++) {
        size_t size = sizeof(size_t);
        box.origin[axis] = peek_number(value_of(call, "host_origin") + axis * size, size);
        box.extent[axis] = peek_number(value_of(call, "region") + axis * size, size);
    }
    if (!find_argument(call, "image"))
        return box;
    struct image_layout layout = layout_of(value_of(call, "image"));
    box.extent[0] *= layout.pixel_bytes;
    if (layout.is_array_of_rows && box.slice_pitch)
        box.row_pitch = box.slice_pitch;
    return box;
}

uint64_t host_bytes(const struct call *call)
{
    if (find_argument(call, "size cb_args length"))
        return value_of(call, "size cb_args length");
    if (find_argument(call, "image_format"))
        return end_of(new_image_box(call));
    return find_argument(call, "region") ? end_of(transferred_box(call)) : 0;
}
