/* Each level of a mipmapped image has pixels of its own, for the host and for kernels. */
#include "access.h"

enum { LEVELS = 3 };

/* Each level is planned as an image, and all share one object. */
struct mipmap {
    struct image levels[LEVELS];
};

/* The level follows the other coordinates, and so may be a fourth. */
struct origin {
    size_t of[AXES + 1];
};

static struct origin origin_of(const struct kind *kind, size_t level)
{
    struct origin origin = {{0}};
    origin.of[kind->axes + kind->is_array] = level;
    return origin;
}

static struct image plan_level(const struct clvet_environment *env, size_t level, uint64_t stream)
{
    const struct kind *kind = env->row;
    size_t extent[AXES];
    for (size_t axis = 0; axis < AXES; axis++)
        extent[axis] = kind->extent[axis] >> (axis < kind->axes ? level : 0);
    return plan_image(env, usual_subject(kind->id), extent, stream, false);
}

static struct mipmap create_mipmap(const struct clvet_environment *env)
{
    const struct kind *kind = env->row;
    const cl_image_format format = format_for_driver(usual_subject(kind->id).format);
    cl_image_desc description = describe_image(kind, kind->extent);
    description.num_mip_levels = LEVELS;
    cl_int error;
    cl_mem object =
        clCreateImage(env->context, CL_MEM_READ_WRITE, &format, &description, NULL, &error);
    CLVET_CL_ERROR(error, "clCreateImage");
    clvet_own_buffer(object);
    struct mipmap mipmap;
    for (size_t level = 0; level < LEVELS; level++) {
        struct image *image = &mipmap.levels[level];
        *image = plan_level(env, level, level);
        image->object = object;
        CLVET_CL(clEnqueueWriteImage(env->queue, object, CL_TRUE, origin_of(kind, level).of,
                                     image->extent, 0, 0, image->pixels, 0, NULL, NULL));
    }
    return mipmap;
}

static void expect_levels(const struct mipmap *mipmap)
{
    for (size_t level = 0; level < LEVELS; level++) {
        const struct image *image = &mipmap->levels[level];
        uint8_t *found = owned_zeros(image->count, image->pixel_bytes);
        CLVET_CL(clEnqueueReadImage(image->env->queue, image->object, CL_TRUE,
                                    origin_of(image->kind, level).of, image->extent, 0, 0, found, 0,
                                    NULL, NULL));
        expect_region(image, image_corner, image->extent, found,
                      lay_out(image, image->extent, TIGHT), OWNED_TEXT("at level %zu", level));
    }
}

static void test_transfers(const struct clvet_environment *env)
{
    const struct mipmap mipmap = create_mipmap(env);
    expect_levels(&mipmap);
    cl_uint count = 0;
    CLVET_CL(clGetImageInfo(mipmap.levels[0].object, CL_IMAGE_NUM_MIP_LEVELS, sizeof count, &count,
                            NULL));
    CLVET_EXPECT(count == LEVELS, "CL_IMAGE_NUM_MIP_LEVELS is %u, and must be %d", count, LEVELS);
}

static cl_kernel build_kernel(const struct clvet_environment *env, const char *options)
{
    const struct kind *kind = env->row;
    return clvet_compile_kernel(
        env, "mipmaps.cl", "use_level",
        OWNED_TEXT("-DTYPE=%s_t -DPLACE=%s %s", kind->c_name, coordinates_of(kind), options));
}

static const cl_uint4 *use_level(const struct image *image, cl_kernel kernel, cl_int level,
                                 const void *places, const cl_uint4 *colours)
{
    const size_t bytes = (image->count + 1) * sizeof *colours;
    CLVET_SET_ARGUMENT(kernel, 0, image->object);
    CLVET_SET_ARGUMENT(kernel, 1, level);
    clvet_bind_new_buffer(image->env, kernel, 2, image->count * sizeof(cl_int4), places);
    cl_mem buffer = clvet_bind_new_buffer(image->env, kernel, 3, bytes, colours);
    clvet_run_kernel(image->env, kernel, image->count, 0);
    return fetch_buffer(image->env, buffer, bytes);
}

static void test_reads(const struct clvet_environment *env)
{
    const struct mipmap mipmap = create_mipmap(env);
    cl_kernel kernel = build_kernel(env, "");
    for (cl_int level = 0; level < LEVELS; level++) {
        const struct image *image = &mipmap.levels[level];
        cl_float4 *centres = owned_zeros(image->count, sizeof *centres);
        size_t place[AXES];
        for (size_t i = 0; i < image->count; i++) {
            place_of(image, i, place);
            for (size_t axis = 0; axis < AXES; axis++)
                centres[i].s[axis] = axis < image->kind->axes
                                         ? ((float)place[axis] + 0.5F) / (float)image->extent[axis]
                                         : (float)place[axis];
        }
        const cl_uint4 *colours = use_level(image, kernel, level, centres, NULL);
        for (size_t i = 0; i < image->count; i++) {
            place_of(image, i, place);
            expect_read(image, place, pixel_at(image, place), &colours[i],
                        OWNED_TEXT("at level %d", level));
        }
        CLVET_EXPECT(colours[image->count].s[0] == LEVELS,
                     "get_image_num_mip_levels gives %u, and must give %d",
                     colours[image->count].s[0], LEVELS);
    }
}

static void test_writes(const struct clvet_environment *env)
{
    const struct kind *kind = env->row;
    CLVET_REQUIRE(kind->id != VOLUME || has_feature(env, "cl_khr_3d_image_writes"),
                  "the device lacks cl_khr_3d_image_writes");
    struct mipmap mipmap = create_mipmap(env);
    cl_kernel kernel = build_kernel(env, "-DWRITES");
    for (cl_int level = 0; level < LEVELS; level++) {
        struct image *image = &mipmap.levels[level];
        image->pixels = plan_level(env, (size_t)level, LEVELS + (uint64_t)level).pixels;
        cl_uint4 *colours = owned_zeros(image->count + 1, sizeof *colours);
        for (size_t i = 0; i < image->count; i++)
            colours[i] = pack_colour(
                image->format, decode_pixel(image->format, image->pixels + i * image->pixel_bytes));
        use_level(image, kernel, level, list_places(image, image->count, 1), colours);
        expect_levels(&mipmap);
    }
}

static void list_kinds(struct clvet_case_list *list, const void *unused)
{
    (void)unused;
    EACH(kind, kinds)
        if (!kind->is_on_buffer)
            in_default_tier(clvet_add_case(list, kind, "%s", kind->name));
}

#define MIPMAP_TEST(extension, name, test)                                                         \
    "extensions/" extension "/" name, test, &accessors[UINT_ACCESS],                               \
        .needs.extensions[0] = (extension), .list_cases = list_kinds

static const struct clvet_api_test tests[] = {
    {MIPMAP_TEST("cl_khr_mipmap_image", "transfers", test_transfers)},
    {MIPMAP_TEST("cl_khr_mipmap_image", "reads", test_reads)},
    {MIPMAP_TEST("cl_khr_mipmap_image_writes", "writes", test_writes)},
};

CLVET_REGISTER_API_TESTS(tests);
