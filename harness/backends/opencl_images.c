/* OpenCL images. They have no guard zones, and are copied in every memory mode. */
#include "backends/opencl.h"

#include <stdlib.h>

static void require_format(const struct image *image)
{
    cl_uint count = 0;
    CLVET_CL(
        clGetSupportedImageFormats(opencl.context, image->access, image->type, 0, NULL, &count));
    cl_image_format *formats = clvet_allocate(count, sizeof *formats);
    if (count > 0)
        CLVET_CL(clGetSupportedImageFormats(opencl.context, image->access, image->type, count,
                                            formats, NULL));
    bool is_listed = false;
    for (cl_uint i = 0; i < count; i++)
        is_listed |= formats[i].image_channel_order == image->format.image_channel_order &&
                     formats[i].image_channel_data_type == image->format.image_channel_data_type;
    free(formats);
    CLVET_REQUIRE(is_listed, "the device lacks images of channel order 0x%X and channel type 0x%X",
                  image->format.image_channel_order, image->format.image_channel_data_type);
}

void opencl_allocate_image(struct buffer *buffer)
{
    const struct image *image = &buffer->image;
    require_format(image);
    const size_t *region = image->region;
    cl_image_desc description = {image->type, region[0], region[1], region[2],
                                 .image_array_size =
                                     region[image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2]};
    cl_int error;
    cl_mem memory =
        clCreateImage(opencl.context, image->access, &image->format, &description, NULL, &error);
    CLVET_CL_ERROR(error, "clCreateImage");
    buffer->whole = buffer->body = memory;

    size_t pixel_bytes, given = buffer->body_bytes / (region[0] * region[1] * region[2]);
    CLVET_CL(clGetImageInfo(memory, CL_IMAGE_ELEMENT_SIZE, sizeof pixel_bytes, &pixel_bytes, NULL));
    if (pixel_bytes != given) {
        CLVET_CL(clReleaseMemObject(memory));
        clvet_fail("a pixel of the image's format has %zu bytes, and its data has %zu", pixel_bytes,
                   given);
    }
}

struct transfer opencl_transfer_image(const struct buffer *buffer, enum direction direction,
                                      void *contents)
{
    const size_t origin[3] = {0}, *region = buffer->image.region;
    uint64_t start = clvet_now_ns();
    if (direction == TO_DEVICE) {
        CLVET_CL(clEnqueueWriteImage(opencl.queue, buffer->body, CL_TRUE, origin, region, 0, 0,
                                     contents, 0, NULL, NULL));
        CLVET_CL(clFinish(opencl.queue));
    } else {
        CLVET_CL(clEnqueueReadImage(opencl.queue, buffer->body, CL_TRUE, origin, region, 0, 0,
                                    contents, 0, NULL, NULL));
    }
    return (struct transfer){clvet_now_ns() - start};
}
