#include "image.h"

const size_t image_corner[AXES] = {0};

const struct kind kinds[KINDS] = {
    {"1d", LINE, CL_MEM_OBJECT_IMAGE1D, "image1d", 1, .extent = {293, 1, 1}},
    {"1d_buffer",
     LINE_BUFFER,
     CL_MEM_OBJECT_IMAGE1D_BUFFER,
     "image1d_buffer",
     1,
     .is_on_buffer = true,
     {293, 1, 1}},
    {"1d_array", LINE_ARRAY, CL_MEM_OBJECT_IMAGE1D_ARRAY, "image1d_array", 1, .is_array = true,
     .extent = {53, 6, 1}},
    {"2d", PLANE, CL_MEM_OBJECT_IMAGE2D, "image2d", 2, .extent = {23, 13, 1}},
    {"2d_buffer",
     PLANE_BUFFER,
     CL_MEM_OBJECT_IMAGE2D,
     "image2d",
     2,
     .is_on_buffer = true,
     {23, 13, 1}},
    {"2d_array", PLANE_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY, "image2d_array", 2, .is_array = true,
     .extent = {9, 7, 5}},
    {"3d", VOLUME, CL_MEM_OBJECT_IMAGE3D, "image3d", 3, .extent = {9, 7, 5}},
};

bool is_valid_subject(struct subject subject)
{
    return !is_depth(subject.format) || subject.kind->id == PLANE ||
           subject.kind->id == PLANE_ARRAY;
}

const char *c_name_of(struct subject subject)
{
    return OWNED_TEXT("%s%s_t", subject.kind->c_name, is_depth(subject.format) ? "_depth" : "");
}

struct subject usual_subject(enum kind_id kind)
{
    return (struct subject){&kinds[kind], find_format(CL_RGBA, CL_UNSIGNED_INT8)};
}

struct clvet_requirements needs_of_subject(struct subject subject)
{
    return (struct clvet_requirements){
        .version = CLVET_VERSION(1, 2),
        .extensions = {subject.kind->id == PLANE_BUFFER ? "cl_khr_image2d_from_buffer"
                       : is_depth(subject.format)       ? "cl_khr_depth_images"
                                                        : NULL}};
}

const cl_image_format *listed_formats(const struct clvet_environment *env, const struct kind *kind,
                                      cl_mem_flags use, cl_uint *count)
{
    require_images(env);
    CLVET_CL(clGetSupportedImageFormats(env->context, use, kind->type, 0, NULL, count));
    cl_image_format *formats = owned_zeros(*count + 1, sizeof *formats);
    if (*count > 0)
        CLVET_CL(clGetSupportedImageFormats(env->context, use, kind->type, *count, formats, NULL));
    return formats;
}

bool is_listed(const struct clvet_environment *env, struct subject subject, cl_mem_flags use)
{
    cl_uint count;
    const cl_image_format *formats = listed_formats(env, subject.kind, use, &count);
    for (cl_uint i = 0; i < count; i++)
        if (formats[i].image_channel_order == subject.format.order->id &&
            formats[i].image_channel_data_type == subject.format.type->id)
            return true;
    return false;
}

void require_listed(const struct clvet_environment *env, struct subject subject, cl_mem_flags use)
{
    CLVET_REQUIRE(is_listed(env, subject, use), "the device does not list the image format");
}

bool next_listed(const struct clvet_environment *env, struct subject *subject, cl_mem_flags use)
{
    while (next_format(&subject->format))
        if (is_valid_subject(*subject) && is_listed(env, *subject, use))
            return true;
    return false;
}

cl_image_format format_for_driver(struct format format)
{
    return (cl_image_format){format.order->id, format.type->id};
}

cl_image_desc describe_image(const struct kind *kind, const size_t *extent)
{
    return (cl_image_desc){kind->type, extent[0], kind->axes > 1 ? extent[1] : 0,
                           kind->axes > 2 ? extent[2] : 0, kind->is_array ? extent[kind->axes] : 0};
}

static cl_mem create_described(const struct image *image, cl_mem_flags flags,
                               const cl_image_desc *description, void *host)
{
    cl_int error;
    const cl_image_format format = format_for_driver(image->format);
    cl_mem object = clCreateImage(image->env->context, flags, &format, description, host, &error);
    CLVET_EXPECT(error == CL_SUCCESS, "clCreateImage gave %s for a %s image of the listed %s-%s",
                 clvet_error_name(error), image->kind->name, image->format.order->name,
                 image->format.type->name);
    return clvet_own_buffer(object);
}

cl_mem create_object(const struct image *image, cl_mem_flags flags, struct layout layout,
                     void *host)
{
    cl_image_desc description = describe_image(image->kind, image->extent);
    description.image_row_pitch = layout.row_pitch;
    description.image_slice_pitch = layout.slice_pitch;
    description.buffer = image->buffer;
    return create_described(image, flags, &description, host);
}

static size_t ask_pixel_bytes(const struct image *image)
{
    const size_t most = pixel_bytes_of(image->format, true);
    size_t bytes = pixel_bytes_of(image->format, false);
    if (bytes == most)
        return bytes;
    const cl_image_desc description = describe_image(&kinds[PLANE], kinds[PLANE].extent);
    CLVET_CL(clGetImageInfo(create_described(image, CL_MEM_READ_ONLY, &description, NULL),
                            CL_IMAGE_ELEMENT_SIZE, sizeof bytes, &bytes, NULL));
    CLVET_EXPECT(bytes >= pixel_bytes_of(image->format, false) && bytes <= LARGEST_PIXEL,
                 "CL_IMAGE_ELEMENT_SIZE is %zu, and the format has %zu bytes", bytes, most);
    return bytes;
}

struct image plan_image(const struct clvet_environment *env, struct subject subject,
                        const size_t *extent, uint64_t stream, bool wild)
{
    struct image image = {env, subject.kind, subject.format, .count = 1};
    for (size_t axis = 0; axis < AXES; axis++) {
        size_t usual = subject.kind->extent[axis];
        image.extent[axis] = extent && usual > 1 ? extent[axis] : usual;
        image.count *= image.extent[axis];
    }
    image.pixel_bytes = ask_pixel_bytes(&image);
    image.pixels = owned_zeros(image.count, image.pixel_bytes);
    const uint64_t key = clvet_random_bits(env->seed, stream);
    for (size_t i = 0; i < image.count; i++)
        draw_pixel(image.format, key, i, wild, image.pixels + i * image.pixel_bytes);
    return image;
}

void realise_image(struct image *image, cl_mem_flags flags)
{
    struct layout layout = lay_out(image, image->extent, TIGHT);
    if (!image->kind->is_on_buffer) {
        image->object = create_object(image, flags | CL_MEM_COPY_HOST_PTR, layout, image->pixels);
        return;
    }
    if (image->kind->id == PLANE_BUFFER) {
        size_t pixels = (size_t)clvet_query_number(image->env, CL_DEVICE_IMAGE_PITCH_ALIGNMENT);
        image->buffer_pitch =
            clvet_round_up(image->extent[0] + 1, clvet_max(pixels, 1)) * image->pixel_bytes;
        layout = layout_with_pitches(image, image->extent, image->buffer_pitch, 0);
    }
    uint8_t *host = owned_zeros(layout.bytes, 1);
    copy_from_pixels(image, image_corner, image->extent, host, layout);
    image->buffer = clvet_create_buffer(image->env, layout.bytes, host);
    image->object = create_object(image, flags, layout, NULL);
}

struct image create_image(const struct clvet_environment *env, struct subject subject,
                          cl_mem_flags flags, uint64_t stream)
{
    struct image image = plan_image(env, subject, NULL, stream, false);
    realise_image(&image, flags);
    return image;
}

/* The layers of an array of lines are a slice pitch apart. */
struct layout layout_with_pitches(const struct image *image, const size_t *region, size_t row_pitch,
                                  size_t slice_pitch)
{
    const bool has_lines = image->kind->id == LINE_ARRAY;
    size_t row = row_pitch ? row_pitch : region[0] * image->pixel_bytes;
    if (has_lines && slice_pitch)
        row = slice_pitch;
    size_t slice = slice_pitch && !has_lines ? slice_pitch : row * region[1];
    return (struct layout){
        row_pitch, slice_pitch, {image->pixel_bytes, row, slice}, slice * region[2]};
}

struct layout lay_out(const struct image *image, const size_t *region, enum padding padding)
{
    size_t row = padding == TIGHT ? 0 : (region[0] + 3) * image->pixel_bytes;
    size_t rows = (image->kind->axes > 1 ? region[1] : 1) + 2;
    return layout_with_pitches(image, region, row, padding == PADDED_SLICES ? rows * row : 0);
}

struct box inner_box(const struct kind *kind)
{
    struct box box;
    for (size_t axis = 0; axis < AXES; axis++) {
        box.origin[axis] = kind->extent[axis] > 1 ? 1 + (axis == 0) : 0;
        box.region[axis] = clvet_max(kind->extent[axis] * 2 / 5, 1);
    }
    return box;
}

struct box far_box(const struct kind *kind)
{
    struct box box = inner_box(kind);
    for (size_t axis = 0; axis < AXES; axis++)
        box.origin[axis] = kind->extent[axis] - box.region[axis];
    return box;
}

uint8_t *pixel_at(const struct image *image, const size_t *place)
{
    size_t index = (place[2] * image->extent[1] + place[1]) * image->extent[0] + place[0];
    return image->pixels + index * image->pixel_bytes;
}

void place_of(const struct image *image, size_t index, size_t *place)
{
    for (size_t axis = 0; axis < AXES; index /= image->extent[axis++])
        place[axis] = index % image->extent[axis];
}

/* A row of a region, in the image and in the host's memory. */
struct row {
    size_t place[AXES], offset;
};

static struct row row_of(const size_t *origin, const size_t *region, struct layout layout,
                         size_t index)
{
    size_t y = index % region[1], z = index / region[1];
    return (struct row){{origin[0], origin[1] + y, origin[2] + z},
                        y * layout.steps[1] + z * layout.steps[2]};
}

void copy_from_pixels(const struct image *image, const size_t *origin, const size_t *region,
                      uint8_t *host, struct layout layout)
{
    for (size_t i = 0; i < region[1] * region[2]; i++) {
        struct row row = row_of(origin, region, layout, i);
        memcpy(host + row.offset, pixel_at(image, row.place), region[0] * image->pixel_bytes);
    }
}

void copy_to_pixels(const struct image *image, const size_t *origin, const size_t *region,
                    const uint8_t *host, struct layout layout)
{
    for (size_t i = 0; i < region[1] * region[2]; i++) {
        struct row row = row_of(origin, region, layout, i);
        memcpy(pixel_at(image, row.place), host + row.offset, region[0] * image->pixel_bytes);
    }
}

const char *describe_place(const struct image *image, const size_t *place)
{
    return OWNED_TEXT("pixel (%zu, %zu, %zu) of the %s image of %s-%s", place[0], place[1],
                      place[2], image->kind->name, image->format.order->name,
                      image->format.type->name);
}

void expect_region(const struct image *image, const size_t *origin, const size_t *region,
                   const uint8_t *host, struct layout layout, const char *what)
{
    uint8_t mask[LARGEST_PIXEL] = {0};
    mark_used_bits(image->format, mask);
    for (size_t i = 0; i < region[1] * region[2]; i++) {
        struct row row = row_of(origin, region, layout, i);
        for (size_t x = 0; x < region[0]; x++, row.place[0]++) {
            const uint8_t *found = host + row.offset + x * image->pixel_bytes;
            const uint8_t *needed = pixel_at(image, row.place);
            for (size_t byte = 0; byte < image->pixel_bytes; byte++)
                CLVET_EXPECT(!((found[byte] ^ needed[byte]) & mask[byte]),
                             "%s: %s is %s, and must be %s", what, describe_place(image, row.place),
                             describe_colour(decode_pixel(image->format, found)),
                             describe_colour(decode_pixel(image->format, needed)));
        }
    }
}

uint8_t *fetch_pixels(const struct image *image)
{
    uint8_t *found = owned_zeros(image->count, image->pixel_bytes);
    CLVET_CL(clEnqueueReadImage(image->env->queue, image->object, CL_TRUE, image_corner,
                                image->extent, 0, 0, found, 0, NULL, NULL));
    return found;
}

void expect_pixels(const struct image *image, const char *after)
{
    expect_region(image, image_corner, image->extent, fetch_pixels(image),
                  lay_out(image, image->extent, TIGHT), OWNED_TEXT("after %s", after));
}
