/* An image can reach each maximum size. Its other sizes stay small, since the maxima need not be
 * reachable together. Pixels are four bytes, in a format that every profile has. */
#include "usage.h"

enum axis { X, Y, Z_OR_LAYER };

struct image_limit {
    cl_device_info query;
    enum axis axis;
    cl_mem_object_type type;
    const char *kernel_name;
    size_t extents[3];
};

static cl_mem create_image(const struct clvet_environment *env, cl_mem_object_type type,
                           const size_t *extents, void *pixels, const char *use)
{
    cl_image_desc shape = {type, extents[X], extents[Y]};
    *(type == CL_MEM_OBJECT_IMAGE3D ? &shape.image_depth : &shape.image_array_size) =
        extents[Z_OR_LAYER];
    if (type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        shape.buffer = clvet_create_buffer(env, extents[X] * sizeof(cl_uint), pixels);
    cl_int error;
    cl_mem image =
        clCreateImage(env->context, CL_MEM_READ_ONLY | (shape.buffer ? 0 : CL_MEM_COPY_HOST_PTR),
                      &(cl_image_format){CL_RGBA, CL_UNSIGNED_INT8}, &shape,
                      shape.buffer ? NULL : pixels, &error);
    expect_accepted(use, error, "clCreateImage");
    return clvet_own_buffer(image);
}

struct large_image {
    cl_mem image;
    size_t extents[3], count;
    cl_uint *pixels;
    const char *use;
};

static bool has_3d_images(const struct clvet_environment *env)
{
    return !clvet_is_embedded_profile(env) || clvet_query_number(env, CL_DEVICE_IMAGE3D_MAX_DEPTH);
}

static void *create_large_image(const struct clvet_environment *env)
{
    const struct image_limit *limit = env->argument;
    require_images(env);
    require_applicable(limit->type != CL_MEM_OBJECT_IMAGE3D || has_3d_images(env));
    struct large_image *large = clvet_own_memory(clvet_allocate(1, sizeof *large));
    size_t *extents = memcpy(large->extents, limit->extents, sizeof large->extents);
    size_t across = extents[0] * extents[1] * extents[2];
    extents[limit->axis] =
        limit_within(env, limit->query, clvet_memory_cap(env) / sizeof(cl_uint) / across);
    large->count = across * extents[limit->axis];
    large->use = describe_use(env, limit->query, extents[limit->axis], "pixels");
    large->pixels = clvet_seeded_bytes(env, 0, large->count * sizeof(cl_uint));
    large->image = create_image(env, limit->type, extents, large->pixels, large->use);
    return large;
}

static void check_kernel_reads(const struct clvet_environment *env)
{
    const struct image_limit *limit = env->argument;
    const struct large_image *large = env->prepared;
    cl_kernel kernel = clvet_compile_kernel(env, "image_limits.cl", limit->kernel_name,
                                            has_3d_images(env) ? NULL : "-DNO_3D_IMAGES");
    const cl_int width = (cl_int)large->extents[X], height = (cl_int)large->extents[Y];
    CLVET_SET_ARGUMENT(kernel, 1, large->image);
    CLVET_SET_ARGUMENT(kernel, 2, width);
    CLVET_SET_ARGUMENT(kernel, 3, height);
    expect_gathered(env, kernel, large->pixels, large->count, large->use);
}

static void check_host_reads(const struct clvet_environment *env)
{
    const struct image_limit *limit = env->argument;
    const struct large_image *large = env->prepared;
    const size_t layered_row[] = {large->extents[X], large->extents[Z_OR_LAYER], 1};
    const size_t *region =
        limit->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? layered_row : large->extents;
    size_t bytes = large->count * sizeof(cl_uint);
    void *found = clvet_own_memory(clvet_allocate(bytes, 1));
    WITHIN_LIMIT(large->use, clEnqueueReadImage(env->queue, large->image, CL_TRUE, (size_t[3]){0},
                                                region, 0, 0, found, 0, NULL, NULL));
    clvet_expect_same_bytes(found, large->pixels, bytes, "an image read back with %s", large->use);
}

static const struct rule readers[] = {{"kernel", check_kernel_reads}, {"host", check_host_reads}};

/* Only an image over a buffer can be large. */
#define IMAGE_TEST(name, query, axis, type, kernel, ...)                                           \
    {                                                                                              \
        "api/device_info/" name, RULES(readers),                                                   \
            .prepare = create_large_image,                                                         \
            .argument =                                                                            \
                &(const struct image_limit){                                                       \
                    CL_DEVICE_##query, axis, CL_MEM_OBJECT_##type, kernel, {__VA_ARGS__}},         \
            .needs = {.version = CLVET_VERSION(1, 2),                                              \
                      .large_buffers = CL_MEM_OBJECT_##type == CL_MEM_OBJECT_IMAGE1D_BUFFER},      \
    }

static const struct clvet_api_test tests[] = {
    IMAGE_TEST("image1d_width", IMAGE2D_MAX_WIDTH, X, IMAGE1D, "gather_1d", 1, 1, 1),
    IMAGE_TEST("image1d_buffer_width", IMAGE_MAX_BUFFER_SIZE, X, IMAGE1D_BUFFER, "gather_1d_buffer",
               1, 1, 1),
    IMAGE_TEST("image1d_array_size", IMAGE_MAX_ARRAY_SIZE, Z_OR_LAYER, IMAGE1D_ARRAY,
               "gather_1d_array", 3, 1, 1),
    IMAGE_TEST("image2d_width", IMAGE2D_MAX_WIDTH, X, IMAGE2D, "gather_2d", 1, 2, 1),
    IMAGE_TEST("image2d_height", IMAGE2D_MAX_HEIGHT, Y, IMAGE2D, "gather_2d", 3, 1, 1),
    IMAGE_TEST("image2d_array_size", IMAGE_MAX_ARRAY_SIZE, Z_OR_LAYER, IMAGE2D_ARRAY,
               "gather_2d_array", 3, 2, 1),
    IMAGE_TEST("image3d_width", IMAGE3D_MAX_WIDTH, X, IMAGE3D, "gather_3d", 1, 2, 2),
    IMAGE_TEST("image3d_height", IMAGE3D_MAX_HEIGHT, Y, IMAGE3D, "gather_3d", 3, 1, 2),
    IMAGE_TEST("image3d_depth", IMAGE3D_MAX_DEPTH, Z_OR_LAYER, IMAGE3D, "gather_3d", 3, 2, 1),
};

CLVET_REGISTER_API_TESTS(tests);
