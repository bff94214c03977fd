/* Commands and kernels move exactly the pixels of a 2-D image that they name. */
#include "mirror.h"

enum { WIDTH = 37, HEIGHT = 11, PIXEL = 4, ROW = WIDTH * PIXEL, BYTES = HEIGHT * ROW };

static const size_t whole[3] = {WIDTH, HEIGHT, 1}, corner[3] = {0};
static const size_t region[3] = {13, 5, 1}, inside[3] = {3, 2}, elsewhere[3] = {24, 6};

static struct mirror create_image(const struct clvet_environment *env, uint64_t stream)
{
    require_images(env);
    struct mirror image = {env, .bytes = BYTES, .expected = clvet_seeded_bytes(env, stream, BYTES)};
    cl_int error;
    image.buffer = clCreateImage(env->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                 &(cl_image_format){CL_RGBA, CL_UNSIGNED_INT8},
                                 &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, WIDTH, HEIGHT},
                                 image.expected, &error);
    CLVET_CL_ERROR(error, "clCreateImage");
    clvet_own_buffer(image.buffer);
    return image;
}

static uint8_t *pixel_at(const struct mirror *image, const size_t *origin)
{
    return image->expected + origin[1] * ROW + origin[0] * PIXEL;
}

static void move_region(uint8_t *to, size_t to_pitch, const uint8_t *from, size_t from_pitch)
{
    for (size_t y = 0; y < region[1]; y++)
        memcpy(to + y * to_pitch, from + y * from_pitch, region[0] * PIXEL);
}

static void expect_pixels(const struct mirror *image, const char *after)
{
    uint8_t found[BYTES];
    CLVET_CL(clEnqueueReadImage(image->env->queue, image->buffer, CL_TRUE, corner, whole, 0, 0,
                                found, 0, NULL, NULL));
    clvet_expect_same_bytes(found, image->expected, BYTES, "the image after %s", after);
}

static void check_write(const struct clvet_environment *env)
{
    enum { PITCH = 17 * PIXEL };
    struct mirror image = create_image(env, 0);
    const uint8_t *host = clvet_seeded_bytes(env, 2, BYTES);
    CLVET_CL(clEnqueueWriteImage(env->queue, image.buffer, CL_TRUE, inside, region, PITCH, 0, host,
                                 0, NULL, NULL));
    move_region(pixel_at(&image, inside), ROW, host, PITCH);
    expect_pixels(&image, "a write to a region");
}

static void check_copy(const struct clvet_environment *env)
{
    struct mirror image = create_image(env, 0), other = create_image(env, 1);
    CLVET_CL(clEnqueueCopyImage(env->queue, other.buffer, image.buffer, inside, elsewhere, region,
                                0, NULL, NULL));
    move_region(pixel_at(&image, elsewhere), ROW, pixel_at(&other, inside), ROW);
    expect_pixels(&image, "a copy of a region");
}

static void check_copy_to_buffer(const struct clvet_environment *env)
{
    struct mirror image = create_image(env, 0), buffer = create_mirror(env, 0, BYTES, 0);
    CLVET_CL(clEnqueueCopyImageToBuffer(env->queue, image.buffer, buffer.buffer, elsewhere, region,
                                        PIXEL, 0, NULL, NULL));
    move_region(buffer.expected + PIXEL, region[0] * PIXEL, pixel_at(&image, elsewhere), ROW);
    expect_mirrored(&buffer, "a copy from an image");
}

static void check_copy_from_buffer(const struct clvet_environment *env)
{
    struct mirror image = create_image(env, 0), buffer = create_mirror(env, 0, BYTES, 0);
    CLVET_CL(clEnqueueCopyBufferToImage(env->queue, buffer.buffer, image.buffer, ROW, inside,
                                        region, 0, NULL, NULL));
    move_region(pixel_at(&image, inside), ROW, buffer.expected + ROW, region[0] * PIXEL);
    expect_pixels(&image, "a copy from a buffer");
}

static const struct rule transfers[] = {{"write", check_write},
                                        {"copy", check_copy},
                                        {"to_buffer", check_copy_to_buffer},
                                        {"from_buffer", check_copy_from_buffer}};

static void test_fill(const struct clvet_environment *env)
{
    struct mirror image = create_image(env, 0);
    const cl_uint colour[PIXEL] = {1, 77, 128, 255};
    uint8_t row[ROW];
    for (size_t i = 0; i < ROW; i++)
        row[i] = (uint8_t)colour[i % PIXEL];
    CLVET_CL(clEnqueueFillImage(env->queue, image.buffer, colour, inside, region, 0, NULL, NULL));
    move_region(pixel_at(&image, inside), ROW, row, 0);
    expect_pixels(&image, "a fill of a region");
}

static void test_map(const struct clvet_environment *env)
{
    struct mirror image = create_image(env, 0);
    for (int round = 0; round < 2; round++) {
        cl_int error;
        size_t pitch = 0;
        uint8_t *mapped =
            clEnqueueMapImage(env->queue, image.buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, inside,
                              region, &pitch, NULL, 0, NULL, NULL, &error);
        CLVET_CL_ERROR(error, "clEnqueueMapImage");
        struct mapping *mapping = own_mapping(env->queue, image.buffer, mapped);
        for (size_t y = 0; y < region[1]; y++) {
            uint8_t *row = pixel_at(&image, inside) + y * ROW;
            clvet_expect_same_bytes(mapped + y * pitch, row, region[0] * PIXEL, "mapped row %zu",
                                    y);
            renew_bytes(row, region[0] * PIXEL);
        }
        move_region(mapped, pitch, pixel_at(&image, inside), ROW);
        end_mapping(mapping);
        expect_pixels(&image, "a map and an unmap");
    }
}

static void release_sampler(void *sampler)
{
    CLVET_CL(clReleaseSampler(sampler));
}

static void test_kernel(const struct clvet_environment *env)
{
    struct mirror images[] = {create_image(env, 0), create_image(env, 1)};
    cl_kernel kernel = clvet_compile_kernel(env, "images.cl", "turn", NULL);
    cl_int error;
    cl_sampler sampler =
        clCreateSampler(env->context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, &error);
    CLVET_CL_ERROR(error, "clCreateSampler");
    clvet_own(sampler, release_sampler);
    CLVET_SET_ARGUMENT(kernel, 2, sampler);
    for (size_t round = 0; round < 3; round++) {
        const struct mirror *from = &images[round % 2], *to = &images[1 - round % 2];
        CLVET_SET_ARGUMENT(kernel, 0, from->buffer);
        CLVET_SET_ARGUMENT(kernel, 1, to->buffer);
        clvet_run_kernel(env, kernel, BYTES / PIXEL, 0);
        for (size_t i = 0; i < BYTES; i++)
            to->expected[i] = from->expected[BYTES - PIXEL - i / PIXEL * PIXEL + i % PIXEL] + 1;
        expect_pixels(to, "a kernel");
    }
}

static const struct clvet_api_test tests[] = {
    {"api/memory/image_transfers", RULES(transfers), .needs.version = CLVET_VERSION(1, 2)},
    {"api/memory/image_fill", test_fill, .needs.version = CLVET_VERSION(1, 2)},
    {"api/memory/image_map", test_map, .needs.version = CLVET_VERSION(1, 2)},
    {"api/memory/image_kernel", test_kernel, .needs.version = CLVET_VERSION(1, 2)},
};

CLVET_REGISTER_API_TESTS(tests);
