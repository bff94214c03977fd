/* read_image: every format without a sampler and with each, and each sampler in the plainest. */
#include "access.h"

enum { ITEMS = 320 };

enum how { WITHOUT_SAMPLER, AT_INTEGERS, AT_FLOATS };

/* The specification sets no limit on a filter. Eight bits for each weight, as GPUs have, give an
 * error of 3/256 of the largest pixel; a neighbour or a weight that is wrong gives far more. */
#define FILTER_LIMIT (1.0 / 32)

static const cl_uint4 *read_at(const struct image *image, cl_kernel kernel, cl_uint how,
                               const void *places)
{
    send_vectors(image->env, PLACES, places, ITEMS);
    CLVET_SET_ARGUMENT(kernel, 3, how);
    return run_access(image, kernel, ITEMS, COLOURS);
}

static void set_sampler(const struct clvet_environment *env, cl_kernel kernel,
                        const struct sampling *sampling)
{
    cl_sampler sampler = create_sampler(env, sampling);
    CLVET_SET_ARGUMENT(kernel, 4, sampler);
}

static void check_conversion(const struct clvet_environment *env)
{
    const struct access *access = env->row;
    struct image image = plan_image(env, access->subject, NULL, 0, true);
    realise_image(&image, CL_MEM_READ_ONLY);
    cl_kernel kernel = kernel_of_access(env);
    const bool has_sampler = image.kind->id != LINE_BUFFER;
    if (has_sampler)
        set_sampler(env, kernel, &samplings[0]);
    for (enum how how = WITHOUT_SAMPLER; how <= (has_sampler ? AT_INTEGERS : WITHOUT_SAMPLER);
         how++) {
        const cl_uint4 *colours = read_at(&image, kernel, how, list_places(&image, ITEMS, 1));
        for (size_t i = 0; i < image.count; i++) {
            size_t place[AXES];
            place_of(&image, i, place);
            expect_read(&image, place, pixel_at(&image, place), &colours[i],
                        how == AT_INTEGERS ? "with a sampler" : "without a sampler");
        }
    }
}

static bool is_near(const struct image *image, struct sample needed, struct colour found)
{
    const double step = coarsest_step(image->format);
    for (size_t i = 0; i < (is_depth(image->format) ? 1 : COMPONENTS); i++)
        if (!(fabs(found.of[i] - needed.colour.of[i]) <=
              FILTER_LIMIT * needed.largest.of[i] + step))
            return false;
    return true;
}

/* Returns what is wrong, or NULL. */
static const char *try_sampling(const struct image *image, cl_kernel kernel, cl_uint how,
                                const struct sampling *sampling)
{
    cl_float4 coordinates[ITEMS];
    cl_int4 whole[ITEMS];
    const uint64_t key = clvet_random_bits(image->env->seed, (uint64_t)(sampling - samplings));
    for (size_t i = 0; i < ITEMS; i++) {
        coordinates[i] = draw_coordinates(image, sampling, clvet_random_bits(key, i));
        for (size_t axis = 0; axis < COMPONENTS; axis++)
            whole[i].s[axis] = (cl_int)coordinates[i].s[axis];
    }
    const cl_uint4 *colours =
        read_at(image, kernel, how, sampling->is_whole ? (void *)whole : (void *)coordinates);
    const double ulps = allowed_ulps(image->env);
    for (size_t i = 0; i < ITEMS; i++) {
        struct sample needed = sample_image(image, sampling, &coordinates[i]);
        struct colour found = unpack_colour(image->format, &colours[i]);
        if (sampling->is_linear ? is_near(image, needed, found)
                                : may_read_colour(image, ulps, needed.colour, found))
            continue;
        const cl_float *at = coordinates[i].s;
        return OWNED_TEXT(
            "the sampler %s gives %s at (%.9g, %.9g, %.9g) of %zu x %zu x %zu pixels, "
            "and must give %s%s",
            sampling->name, describe_colour(found), at[0], at[1], at[2], image->extent[0],
            image->extent[1], image->extent[2], describe_colour(needed.colour),
            sampling->is_linear ? " within clvet's own limit for a filter" : "");
    }
    return NULL;
}

static const char *try_argument(const struct image *image, cl_kernel kernel,
                                const struct sampling *sampling)
{
    set_sampler(image->env, kernel, sampling);
    return try_sampling(image, kernel, sampling->is_whole ? AT_INTEGERS : AT_FLOATS, sampling);
}

static struct subject plainest(const struct accessor *accessor, const struct kind *kind)
{
    return (struct subject){kind, find_format(CL_RGBA, accessor->plainest)};
}

/* A single pixel has no neighbour to blend with. */
static void check_sampler(const struct clvet_environment *env)
{
    static const size_t powers_of_two[AXES] = {16, 4, 8}, smallest[AXES] = {1, 2, 2};
    const size_t *const extents[] = {NULL, powers_of_two, smallest};
    const struct access *access = env->row;
    const struct sampling *sampling = access->sampling;
    cl_kernel kernel = kernel_of_access(env);
    EACH(extent, extents) {
        if (*extent == smallest && sampling->is_linear && sampling->addressing == CL_ADDRESS_NONE)
            continue;
        struct image image = plan_image(env, access->subject, *extent, 0, false);
        realise_image(&image, CL_MEM_READ_ONLY);
        const char *fault = try_argument(&image, kernel, sampling);
        CLVET_EXPECT(!fault, "%s", fault);
    }
}

static void check_literal_sampler(const struct clvet_environment *env)
{
    const struct access *access = env->row;
    struct image image = create_image(env, access->subject, CL_MEM_READ_ONLY, 0);
    const char *fault = try_sampling(&image, kernel_of_access(env),
                                     (cl_uint)(access->sampling - samplings), access->sampling);
    CLVET_EXPECT(!fault, "%s", fault);
}

static bool can_filter(const struct clvet_environment *env, struct format format)
{
    return format.type->encoding & (UNORM | SNORM) ||
           (format.type->encoding == FLOATING && !clvet_is_embedded_profile(env));
}

/* Below the full tier, each format meets the border, and the filter with and without it. */
static bool is_tried_in_each_format(const struct clvet_environment *env,
                                    const struct sampling *sampling)
{
    return (env->tier >= CLVET_FULL_TIER && !sampling->is_between_layers) ||
           (sampling->addressing == CL_ADDRESS_CLAMP && !sampling->is_normalised) ||
           sampling->addressing == CL_ADDRESS_REPEAT;
}

/* A sampler that is wrong in the plainest format too has a case of its own to fail. */
static void check_samplers_in_format(const struct clvet_environment *env)
{
    const struct access *access = env->row;
    struct image image = create_image(env, access->subject, CL_MEM_READ_ONLY, 0);
    cl_kernel kernel = kernel_of_access(env);
    EACH(sampling, samplings) {
        if (!is_tried_in_each_format(env, sampling) ||
            (sampling->is_linear && !can_filter(env, image.format)))
            continue;
        const char *fault = try_argument(&image, kernel, sampling);
        if (fault && !is_depth(image.format)) {
            struct image plain =
                create_image(env, plainest(env->argument, image.kind), CL_MEM_READ_ONLY, 0);
            if (try_argument(&plain, kernel, sampling)) {
                clvet_note("%s is left to its own case, since it is wrong there too",
                           sampling->name);
                continue;
            }
        }
        CLVET_CHECK(!fault, "%s", fault);
    }
}

static void list_samplers(struct clvet_case_list *list, const struct accessor *accessor,
                          const struct kind *kind)
{
    struct access access = {plainest(accessor, kind), .use = CL_MEM_READ_ONLY};
    EACH(sampling, samplings) {
        if ((sampling->is_linear && !(accessor->encodings & UNORM)) ||
            (sampling->is_between_layers && !kind->is_array))
            continue;
        access.sampling = sampling;
        access.form = "READ_ANYHOW";
        access.check = check_sampler;
        add_access(list, accessor, access, sampling->name, "");
        if (kind->id != PLANE ||
            (sampling->is_normalised && sampling->addressing == CL_ADDRESS_NONE))
            continue;
        access.form = sampling->is_normalised ? "READ_NORMALISED" : "READ_UNNORMALISED";
        access.check = check_literal_sampler;
        add_access(list, accessor, access, sampling->name, "-literal");
        access.form = "READ_CHOSEN";
        if (sampling->addressing == CL_ADDRESS_REPEAT && !sampling->is_linear)
            add_access(list, accessor, access, sampling->name, "-chosen");
    }
}

static void list_reads(struct clvet_case_list *list, const void *accessor)
{
    EACH(kind, kinds) {
        const bool has_sampler = kind->id != LINE_BUFFER;
        struct access access = {
            {kind}, has_sampler ? "READ_ANYHOW" : "READ_BARE", CL_MEM_READ_ONLY};
        while (next_subject(accessor, &access.subject)) {
            access.check = check_conversion;
            add_access(list, accessor, access, NULL, "");
            access.check = check_samplers_in_format;
            if (has_sampler)
                add_access(list, accessor, access, NULL, "-sampled")->tier =
                    kind->id == PLANE || kind->id == VOLUME ? CLVET_DEFAULT_TIER : CLVET_FULL_TIER;
        }
        if (has_sampler)
            list_samplers(list, accessor, kind);
    }
}

static const struct clvet_api_test tests[] = {
    {ACCESS_TEST("read_imagef", FLOAT_ACCESS, list_reads), .grows_with_tier = true},
    {ACCESS_TEST("read_imageh", HALF_ACCESS, list_reads), .grows_with_tier = true},
    {ACCESS_TEST("read_imagei", INT_ACCESS, list_reads), .grows_with_tier = true},
    {ACCESS_TEST("read_imageui", UINT_ACCESS, list_reads), .grows_with_tier = true},
};

CLVET_REGISTER_API_TESTS(tests);
