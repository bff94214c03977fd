/* Sampler objects: what they say about themselves, and the calls that must be refused. */
#include "sampling.h"

enum { UNKNOWN = 0x7FF0 };

static cl_sampler create_with(const struct clvet_environment *env,
                              const cl_sampler_properties *properties, cl_int *error)
{
    CLVET_REQUIRE(clvet_version_at_least(env, 2, 0), "needs OpenCL 2.0");
    return NEWER(clCreateSamplerWithProperties)(env->context, properties, error);
}

static cl_sampler own_one_with(const struct clvet_environment *env,
                               const cl_sampler_properties *properties)
{
    cl_int error;
    cl_sampler sampler = create_with(env, properties, &error);
    CLVET_CL_ERROR(error, "clCreateSamplerWithProperties");
    return own_sampler(sampler);
}

static void expect_answer(cl_sampler sampler, cl_sampler_info query, const char *name,
                          const void *needed, size_t needed_bytes)
{
    cl_sampler_properties found[8];
    size_t bytes = SIZE_MAX;
    CLVET_CL(clGetSamplerInfo(sampler, query, sizeof found, found, &bytes));
    CLVET_EXPECT(bytes == needed_bytes, "%s has %zu bytes, and must have %zu", name, bytes,
                 needed_bytes);
    clvet_expect_same_bytes(found, needed, bytes, "%s", name);
}

#define EXPECT_NUMBER(sampler, query, number)                                                      \
    expect_answer(sampler, query, #query, &(cl_uint){number}, sizeof(cl_uint))

static cl_filter_mode filter_of(const struct sampling *sampling)
{
    return sampling->is_linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST;
}

static void expect_modes(cl_sampler sampler, const struct sampling *sampling)
{
    EXPECT_NUMBER(sampler, CL_SAMPLER_NORMALIZED_COORDS, sampling->is_normalised);
    EXPECT_NUMBER(sampler, CL_SAMPLER_ADDRESSING_MODE, sampling->addressing);
    EXPECT_NUMBER(sampler, CL_SAMPLER_FILTER_MODE, filter_of(sampling));
}

static void check_modes(const struct clvet_environment *env)
{
    EACH(sampling, samplings)
        expect_modes(create_sampler(env, sampling), sampling);
}

static void check_modes_by_properties(const struct clvet_environment *env)
{
    EACH(sampling, samplings) {
        const cl_sampler_properties properties[] = {CL_SAMPLER_FILTER_MODE,
                                                    filter_of(sampling),
                                                    CL_SAMPLER_NORMALIZED_COORDS,
                                                    sampling->is_normalised,
                                                    CL_SAMPLER_ADDRESSING_MODE,
                                                    sampling->addressing,
                                                    0};
        expect_modes(own_one_with(env, properties), sampling);
    }
}

static const struct sampling defaults = {"defaults", CL_ADDRESS_CLAMP, .is_normalised = true};

static void check_defaults(const struct clvet_environment *env)
{
    expect_modes(own_one_with(env, (const cl_sampler_properties[]){0}), &defaults);
}

static void check_null_properties(const struct clvet_environment *env)
{
    expect_modes(own_one_with(env, NULL), &defaults);
}

static void check_context(const struct clvet_environment *env)
{
    expect_answer(create_sampler(env, &defaults), NAMED(CL_SAMPLER_CONTEXT), &env->context,
                  sizeof(cl_context));
}

static void check_reference_count(const struct clvet_environment *env)
{
    cl_sampler sampler = create_sampler(env, &defaults);
    EXPECT_NUMBER(sampler, CL_SAMPLER_REFERENCE_COUNT, 1);
    CLVET_CL(clRetainSampler(sampler));
    EXPECT_NUMBER(sampler, CL_SAMPLER_REFERENCE_COUNT, 2);
    CLVET_CL(clReleaseSampler(sampler));
    EXPECT_NUMBER(sampler, CL_SAMPLER_REFERENCE_COUNT, 1);
}

static void check_properties(const struct clvet_environment *env)
{
    const cl_sampler_properties given[] = {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR,
                                           CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_REPEAT, 0};
    CLVET_REQUIRE(clvet_version_at_least(env, 3, 0), "needs OpenCL 3.0");
    expect_answer(own_one_with(env, given), NAMED(CL_SAMPLER_PROPERTIES), given, sizeof given);
    expect_answer(create_sampler(env, &defaults), NAMED(CL_SAMPLER_PROPERTIES), given, 0);
}

static void check_unknown_query(const struct clvet_environment *env)
{
    expect_error(clGetSamplerInfo(create_sampler(env, &defaults), UNKNOWN, sizeof(cl_ulong),
                                  &(cl_ulong){0}, NULL),
                 CL_INVALID_VALUE, CL_SUCCESS);
}

static void check_short_room(const struct clvet_environment *env)
{
    expect_error(clGetSamplerInfo(create_sampler(env, &defaults), CL_SAMPLER_FILTER_MODE, 1,
                                  &(cl_ulong){0}, NULL),
                 CL_INVALID_VALUE, CL_SUCCESS);
}

static const struct rule answers[] = {
    {"modes", check_modes},           {"modes_by_properties", check_modes_by_properties},
    {"defaults", check_defaults},     {"null_properties", check_null_properties},
    {"context", check_context},       {"reference_count", check_reference_count},
    {"properties", check_properties}, {"unknown_query", check_unknown_query},
    {"short_room", check_short_room},
};

static void test_answer(const struct clvet_environment *env)
{
    require_images(env);
    check_rule(env);
}

/* A row without properties is for clCreateSampler. */
static const struct refusal {
    const char *name;
    cl_sampler_properties properties[5];
    cl_addressing_mode addressing;
    cl_filter_mode filter;
} refusals[] = {
    {"unknown_addressing", {0}, UNKNOWN, CL_FILTER_NEAREST},
    {"unknown_filter", {0}, CL_ADDRESS_CLAMP, UNKNOWN},
    {"unknown_property", {UNKNOWN, 1}},
    {"unknown_addressing_property", {CL_SAMPLER_ADDRESSING_MODE, UNKNOWN}},
    {"unknown_filter_property", {CL_SAMPLER_FILTER_MODE, UNKNOWN}},
    {"repeated_property",
     {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR}},
};

static void test_refusal(const struct clvet_environment *env)
{
    const struct refusal *refusal = env->row;
    require_images(env);
    cl_int error;
    cl_sampler sampler =
        refusal->properties[0]
            ? create_with(env, refusal->properties, &error)
            : clCreateSampler(env->context, CL_TRUE, refusal->addressing, refusal->filter, &error);
    if (error == CL_SUCCESS)
        own_sampler(sampler);
    expect_error(error, CL_INVALID_VALUE,
                 refusal->properties[0] ? CL_INVALID_PROPERTY : CL_SUCCESS);
}

enum parameter { READ_IMAGE, WRITTEN_IMAGE, SAMPLER };

static const struct wrong_argument {
    const char *name;
    cl_int error, also;
    enum parameter parameter;
    cl_mem_flags image_flags; /* without them, the value is a buffer, or else a sampler */
    size_t spare_bytes;
} wrong_arguments[] = {
    {"write_only_image_to_read", CL_INVALID_ARG_VALUE, 0, READ_IMAGE, CL_MEM_WRITE_ONLY},
    {"read_only_image_to_write", CL_INVALID_ARG_VALUE, 0, WRITTEN_IMAGE, CL_MEM_READ_ONLY},
    {"buffer_for_image", CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE, READ_IMAGE},
    {"image_size", CL_INVALID_ARG_SIZE, 0, READ_IMAGE, CL_MEM_READ_ONLY, 1},
    {"sampler_size", CL_INVALID_ARG_SIZE, 0, SAMPLER, .spare_bytes = 1},
};

static void *build_kernel_with_images(const struct clvet_environment *env)
{
    require_images(env);
    return clvet_compile_kernel(env, "images.cl", "turn", NULL);
}

static void test_wrong_argument(const struct clvet_environment *env)
{
    const struct wrong_argument *wrong = env->row;
    void *value[2] = {
        wrong->parameter == SAMPLER ? (void *)create_sampler(env, &defaults)
        : wrong->image_flags
            ? (void *)create_image(env, usual_subject(PLANE), wrong->image_flags, 0).object
            : (void *)clvet_create_buffer(env, LARGEST_PIXEL, NULL)};
    expect_error(
        clSetKernelArg(env->prepared, wrong->parameter, sizeof *value + wrong->spare_bytes, value),
        wrong->error, wrong->also);
}

static const struct clvet_api_test tests[] = {
    {"api/samplers/info", test_answer, .cases = CLVET_CASES(answers)},
    {"api/samplers/create_errors", test_refusal, DEFAULT_CASES(refusals)},
    {"api/images/argument_errors", test_wrong_argument, DEFAULT_CASES(wrong_arguments),
     .prepare = build_kernel_with_images, .needs.version = CLVET_VERSION(1, 2)},
};

CLVET_REGISTER_API_TESTS(tests);
