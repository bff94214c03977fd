/* Images and samplers that are wrong. */
#include "fault.h"

static cl_sampler CL_API_CALL never_mirror(cl_context context, cl_bool normalised,
                                           cl_addressing_mode addressing, cl_filter_mode filter,
                                           cl_int *error)
{
    return driver->clCreateSampler(
        context, normalised,
        addressing == CL_ADDRESS_MIRRORED_REPEAT ? CL_ADDRESS_REPEAT : addressing, filter, error);
}

static cl_sampler CL_API_CALL never_filter(cl_context context, cl_bool normalised,
                                           cl_addressing_mode addressing, cl_filter_mode filter,
                                           cl_int *error)
{
    (void)filter;
    return driver->clCreateSampler(context, normalised, addressing, CL_FILTER_NEAREST, error);
}

static cl_mem CL_API_CALL take_bgra_for_rgba(cl_context context, cl_mem_flags flags,
                                             const cl_image_format *format,
                                             const cl_image_desc *description, void *host,
                                             cl_int *error)
{
    cl_image_format taken = *format;
    if (taken.image_channel_order == CL_BGRA)
        taken.image_channel_order = CL_RGBA;
    return driver->clCreateImage(context, flags, &taken, description, host, error);
}

static cl_int CL_API_CALL ignore_slice_pitch(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                             const size_t *origin, const size_t *region,
                                             size_t row_pitch, size_t slice_pitch, const void *host,
                                             cl_uint wait_count, const cl_event *waits,
                                             cl_event *event)
{
    (void)slice_pitch;
    return driver->clEnqueueWriteImage(queue, image, blocking, origin, region, row_pitch, 0, host,
                                       wait_count, waits, event);
}

static cl_int CL_API_CALL copy_first_layer(cl_command_queue queue, cl_mem from, cl_mem to,
                                           const size_t *from_origin, const size_t *to_origin,
                                           const size_t *region, cl_uint wait_count,
                                           const cl_event *waits, cl_event *event)
{
    return driver->clEnqueueCopyImage(queue, from, to, from_origin, to_origin,
                                      (size_t[]){region[0], region[1], 1}, wait_count, waits,
                                      event);
}

static cl_int CL_API_CALL fill_from_left_edge(cl_command_queue queue, cl_mem image,
                                              const void *colour, const size_t *origin,
                                              const size_t *region, cl_uint wait_count,
                                              const cl_event *waits, cl_event *event)
{
    return driver->clEnqueueFillImage(queue, image, colour, (size_t[]){0, origin[1], origin[2]},
                                      (size_t[]){origin[0] + region[0], region[1], region[2]},
                                      wait_count, waits, event);
}

static cl_int CL_API_CALL hide_layers(cl_mem image, cl_image_info query, size_t room, void *out,
                                      size_t *bytes_out)
{
    return driver->clGetImageInfo(image, query == CL_IMAGE_ARRAY_SIZE ? CL_IMAGE_DEPTH : query,
                                  room, out, bytes_out);
}

static cl_int CL_API_CALL list_one_format(cl_context context, cl_mem_flags flags,
                                          cl_mem_object_type type, cl_uint room,
                                          cl_image_format *formats, cl_uint *count)
{
    cl_int error = driver->clGetSupportedImageFormats(context, flags, type, room, formats, count);
    if (count)
        *count = 1;
    return error;
}

static cl_int CL_API_CALL swallow_read_errors(cl_command_queue queue, cl_mem image,
                                              cl_bool blocking, const size_t *origin,
                                              const size_t *region, size_t row_pitch,
                                              size_t slice_pitch, void *host, cl_uint wait_count,
                                              const cl_event *waits, cl_event *event)
{
    driver->clEnqueueReadImage(queue, image, blocking, origin, region, row_pitch, slice_pitch, host,
                               wait_count, waits, event);
    return CL_SUCCESS;
}

/* For a write-only 2-D image. */
#define WRITE_AS(function, type, colour)                                                           \
    "static void faulty(write_only image2d_t image, int2 place, " type " colour)\n"                \
    "{ " #function "(image, place, " colour "); }\n" REDEFINE(function, " faulty")

static const struct fault faults[] = {
    {"sampler_never_mirrors", REPLACES(.clCreateSampler = never_mirror)},
    {"sampler_never_filters", REPLACES(.clCreateSampler = never_filter)},
    {"bgra_is_rgba", REPLACES(.clCreateImage = take_bgra_for_rgba)},
    {"image_write_ignores_slice_pitch", REPLACES(.clEnqueueWriteImage = ignore_slice_pitch)},
    {"image_copy_of_one_layer", REPLACES(.clEnqueueCopyImage = copy_first_layer)},
    {"image_fill_too_wide", REPLACES(.clEnqueueFillImage = fill_from_left_edge)},
    {"image_without_layers", REPLACES(.clGetImageInfo = hide_layers)},
    {"one_image_format", REPLACES(.clGetSupportedImageFormats = list_one_format)},
    {"image_read_without_errors", REPLACES(.clEnqueueReadImage = swallow_read_errors)},
    {"write_image_truncates",
     .prelude = WRITE_AS(write_imagef, "float4", "trunc(colour * 255) / 255")},
    {"write_image_wraps", .prelude = WRITE_AS(write_imageui, "uint4", "colour & 255")},
    {"image_height_is_width", .prelude = REDEFINE(get_image_height, " get_image_width")},
};
REGISTER_FAULTS(faults);
