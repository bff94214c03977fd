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

static void expect_read_back(const struct clvet_environment *env, cl_mem image,
                             const size_t *region, const void *pixels, const char *use)
{
    size_t bytes = region[0] * region[1] * region[2] * sizeof(cl_uint);
    void *found = clvet_own_memory(clvet_allocate(bytes, 1));
    WITHIN_LIMIT(use, clEnqueueReadImage(env->queue, image, CL_TRUE, (size_t[3]){0}, region, 0, 0,
                                         found, 0, NULL, NULL));
    clvet_expect_same_bytes(found, pixels, bytes, "an image read back with %s", use);
}

static void test_image_size(const struct clvet_environment *env)
{
    const struct image_limit *limit = env->argument;
    CLVET_REQUIRE(clvet_query_number(env, CL_DEVICE_IMAGE_SUPPORT), "the device has no images");
    bool has_3d =
        !clvet_is_embedded_profile(env) || clvet_query_number(env, CL_DEVICE_IMAGE3D_MAX_DEPTH);
    CLVET_REQUIRE(has_3d || limit->type != CL_MEM_OBJECT_IMAGE3D, "the device has no 3-D images");
    cl_kernel kernel = clvet_compile_kernel(env, "image_limits.cl", limit->kernel_name,
                                            has_3d ? NULL : "-DNO_3D_IMAGES");

    size_t extents[3];
    memcpy(extents, limit->extents, sizeof extents);
    size_t across = extents[0] * extents[1] * extents[2];
    extents[limit->axis] =
        limit_within(env, limit->query, clvet_memory_cap(env) / sizeof(cl_uint) / across);
    size_t count = across * extents[limit->axis];
    const char *use = describe_use(env, limit->query, extents[limit->axis], "pixels");
    cl_uint *pixels = clvet_seeded_bytes(env, 0, count * sizeof *pixels);
    cl_mem image = create_image(env, limit->type, extents, pixels, use);

    const cl_int width = (cl_int)extents[X], height = (cl_int)extents[Y];
    CLVET_SET_ARGUMENT(kernel, 1, image);
    CLVET_SET_ARGUMENT(kernel, 2, width);
    CLVET_SET_ARGUMENT(kernel, 3, height);
    expect_gathered(env, kernel, pixels, count, use);
    if (limit->type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        expect_read_back(env, image, (size_t[]){extents[X], extents[Z_OR_LAYER], 1}, pixels, use);
    else if (limit->type != CL_MEM_OBJECT_IMAGE1D_BUFFER)
        expect_read_back(env, image, extents, pixels, use);
}

#define IMAGE_TEST(name, query, axis, type, kernel, ...)                                           \
    {                                                                                              \
        "api/device_info/" name, test_image_size,                                                  \
            &(const struct image_limit){                                                           \
                CL_DEVICE_##query, axis, CL_MEM_OBJECT_##type, kernel, {__VA_ARGS__}},             \
            {.version = CLVET_VERSION(1, 2)},                                                      \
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
