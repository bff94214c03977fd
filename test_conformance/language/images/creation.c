/* The formats that a device must list, the other ways to create an image, and images that share
 * their pixels. */
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include "image.h"

struct listing {
    const struct kind *kind;
    cl_mem_flags use;
};

static bool is_required(const struct clvet_environment *env, struct subject subject,
                        cl_mem_flags use)
{
    const cl_channel_order order = subject.format.order->id;
    const struct channel_type *type = subject.format.type;
    const bool is_full = !clvet_is_embedded_profile(env);
    if (type->packed_bits[0])
        return false;
    if (use == CL_MEM_KERNEL_READ_AND_WRITE)
        return (order == CL_RGBA || (order == CL_R && is_full)) && type->encoding != SNORM &&
               type->id != CL_UNORM_INT16;
    if (order == CL_BGRA)
        return is_full && type->id == CL_UNORM_INT8;
    if (!is_full || CL_VERSION_MAJOR(clvet_device_version(env->device)) != 2)
        return order == CL_RGBA && type->encoding != SNORM;
    return order == CL_R || order == CL_RG || order == CL_RGBA || order == CL_DEPTH ||
           (order == CL_sRGBA && use == CL_MEM_READ_ONLY && !subject.kind->is_on_buffer);
}

static void test_required_formats(const struct clvet_environment *env)
{
    const struct listing *listing = env->row;
    if (listing->use == CL_MEM_KERNEL_READ_AND_WRITE)
        require_feature(env, "__opencl_c_read_write_images");
    cl_uint count, known = 0;
    listed_formats(env, listing->kind, listing->use, &count);
    for (struct subject subject = {listing->kind}; next_format(&subject.format);) {
        const bool listed = is_listed(env, subject, listing->use);
        known += listed;
        CLVET_CHECK(listed || !is_valid_subject(subject) ||
                        !is_required(env, subject, listing->use),
                    "%s-%s is not listed, and must be", subject.format.order->name,
                    subject.format.type->name);
    }
    if (known < count)
        clvet_note("%u of the %u formats listed are repeated or not the specification's, and "
                   "nothing checks them",
                   count - known, count);
}

static void list_listings(struct clvet_case_list *list, const void *unused)
{
    static const struct {
        const char *name;
        cl_mem_flags flags;
    } uses[] = {{"read_only", CL_MEM_READ_ONLY},
                {"write_only", CL_MEM_WRITE_ONLY},
                {"read_write", CL_MEM_READ_WRITE},
                {"kernel_read_and_write", CL_MEM_KERNEL_READ_AND_WRITE}};
    (void)unused;
    EACH(kind, kinds) {
        for (size_t i = 0; i < CLVET_COUNT(uses) && kind->id != PLANE_BUFFER; i++) {
            const struct listing listing = {kind, uses[i].flags};
            struct clvet_case *added = ADD_CASE(list, listing, "%s/%s", kind->name, uses[i].name);
            added->tier = CLVET_SMOKE_TIER;
            if (kind->id == VOLUME && listing.use != CL_MEM_READ_ONLY)
                added->needs.extensions[0] = "cl_khr_3d_image_writes";
        }
    }
}

enum maker { CREATE_2D, CREATE_3D, WITH_PROPERTIES, WITHOUT_PROPERTIES };

static const struct creation {
    const char *name;
    enum maker maker;
} creations[] = {{"clCreateImage2D", CREATE_2D},
                 {"clCreateImage3D", CREATE_3D},
                 {"clCreateImageWithProperties", WITH_PROPERTIES},
                 {"clCreateImageWithProperties-null", WITHOUT_PROPERTIES}};

static cl_mem create_by(enum maker maker, const struct image *image, struct layout layout,
                        void *host, cl_int *error)
{
    const cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
    const cl_image_format format = format_for_driver(image->format);
    const size_t *extent = image->extent;
    cl_context context = image->env->context;
    if (maker == CREATE_2D)
        return clCreateImage2D(context, flags, &format, extent[0], extent[1], layout.row_pitch,
                               host, error);
    if (maker == CREATE_3D)
        return clCreateImage3D(context, flags, &format, extent[0], extent[1], extent[2],
                               layout.row_pitch, layout.slice_pitch, host, error);
    CLVET_REQUIRE(clvet_version_at_least(image->env, 3, 0), "needs OpenCL 3.0");
    cl_image_desc description = describe_image(image->kind, extent);
    description.image_row_pitch = layout.row_pitch;
    return NEWER(clCreateImageWithProperties)(
        context, maker == WITH_PROPERTIES ? (const cl_mem_properties[]){0} : NULL, flags, &format,
        &description, host, error);
}

static void test_creation(const struct clvet_environment *env)
{
    const struct creation *creation = env->row;
    const bool is_volume = creation->maker == CREATE_3D;
    const struct subject subject = usual_subject(is_volume ? VOLUME : PLANE);
    require_listed(env, subject, CL_MEM_READ_ONLY);
    struct image image = plan_image(env, subject, NULL, 0, false);
    const struct layout layout =
        lay_out(&image, image.extent, is_volume ? PADDED_SLICES : PADDED_ROWS);
    uint8_t *host = owned_zeros(layout.bytes, 1);
    copy_from_pixels(&image, image_corner, image.extent, host, layout);
    cl_int error;
    image.object = create_by(creation->maker, &image, layout, host, &error);
    CLVET_CL_ERROR(error, creation->name);
    clvet_own_buffer(image.object);
    expect_pixels(&image, "its creation");
}

static void write_whole(const struct image *image)
{
    CLVET_CL(clEnqueueWriteImage(image->env->queue, image->object, CL_TRUE, image_corner,
                                 image->extent, 0, 0, image->pixels, 0, NULL, NULL));
}

static void check_sharing_with_buffer(const struct clvet_environment *env, enum kind_id kind)
{
    require_images(env);
    struct image image = create_image(env, usual_subject(kind), CL_MEM_READ_WRITE, 0);
    const struct layout layout = layout_with_pitches(&image, image.extent, image.buffer_pitch, 0);
    uint8_t *host = clvet_seeded_bytes(env, 2, layout.bytes);
    CLVET_CL(clEnqueueWriteBuffer(env->queue, image.buffer, CL_TRUE, 0, layout.bytes, host, 0, NULL,
                                  NULL));
    copy_to_pixels(&image, image_corner, image.extent, host, layout);
    expect_pixels(&image, "a write to its buffer");

    image.pixels = plan_image(env, usual_subject(kind), NULL, 1, false).pixels;
    write_whole(&image);
    copy_from_pixels(&image, image_corner, image.extent, host, layout);
    clvet_expect_same_bytes(fetch_buffer(env, image.buffer, layout.bytes), host, layout.bytes,
                            "the buffer after a write to its image");
}

static void check_line_on_buffer(const struct clvet_environment *env)
{
    check_sharing_with_buffer(env, LINE_BUFFER);
}

static void check_plane_on_buffer(const struct clvet_environment *env)
{
    require_feature(env, "cl_khr_image2d_from_buffer");
    check_sharing_with_buffer(env, PLANE_BUFFER);
}

/* OpenCL 3.0 does not say whether a device that has no 2-D images on buffers must have views. */
static void check_srgb_view(const struct clvet_environment *env)
{
    const struct subject linear = {&kinds[PLANE], find_format(CL_RGBA, CL_UNORM_INT8)};
    const struct subject srgb = {&kinds[PLANE], find_format(CL_sRGBA, CL_UNORM_INT8)};
    require_applicable(clvet_version_at_least(env, 2, 0));
    require_feature(env, "cl_khr_image2d_from_buffer");
    require_listed(env, srgb, CL_MEM_READ_ONLY);
    struct image image = create_image(env, linear, CL_MEM_READ_WRITE, 0);
    struct image view = plan_image(env, srgb, NULL, 1, false);
    view.buffer = image.object;
    view.object = create_object(&view, CL_MEM_READ_ONLY, (struct layout){0}, NULL);
    image.pixels = view.pixels;
    write_whole(&image);
    expect_pixels(&view, "a write to the image that it is a view of");
}

static const struct rule sharing[] = {{"1d_buffer", check_line_on_buffer},
                                      {"2d_buffer", check_plane_on_buffer},
                                      {"srgb_view", check_srgb_view}};

static const struct clvet_api_test tests[] = {
    {"api/images/required_formats", test_required_formats, .list_cases = list_listings,
     .needs.version = CLVET_VERSION(1, 2)},
    {"api/images/create", test_creation, .cases = CLVET_CASES(creations)},
    {"api/images/sharing", RULES(sharing), .needs.version = CLVET_VERSION(1, 2)},
};

CLVET_REGISTER_API_TESTS(tests);
