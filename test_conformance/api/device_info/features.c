/* The OpenCL C features that a device lists are those that its other queries report. */
#include "queries.h"

struct feature {
    const char *name; /* the feature's, less its prefix, where a query reports it */
    void (*check)(const struct clvet_environment *env);
    cl_device_info query;
    uint64_t bits;
    const char *dependent, *prerequisite;
};

static const char *full_name(const char *name)
{
    return OWNED_TEXT("__opencl_c_%s", name);
}

static void check_listed(const struct clvet_environment *env, const char *name, bool needed,
                         const char *evidence)
{
    CLVET_EXPECT(clvet_has_c_feature(env->device, full_name(name)) == needed,
                 "CL_DEVICE_OPENCL_C_FEATURES %s %s, and must %s it, since %s",
                 needed ? "lacks" : "has", full_name(name), needed ? "have" : "not have", evidence);
}

static void check_reported(const struct clvet_environment *env)
{
    const struct feature *feature = env->row;
    uint64_t value = query_if_known(env, feature->query);
    check_listed(env, feature->name, value & feature->bits,
                 OWNED_TEXT("%s is 0x%" PRIX64, query_name(feature->query), value));
}

/* The feature stands for "atomic operations and fences", so the specification leaves it open on a
 * device that reports only the first. */
static void check_with_fences(const struct clvet_environment *env)
{
    const struct feature *feature = env->row;
    if (clvet_query_number(env, feature->query) & feature->bits &
        ~clvet_query_number(env, CL_DEVICE_ATOMIC_FENCE_CAPABILITIES))
        clvet_note("the device reports this for atomic operations but not for fences, and %s %s",
                   clvet_has_c_feature(env->device, full_name(feature->name)) ? "lists"
                                                                              : "does not list",
                   full_name(feature->name));
    else
        check_reported(env);
}

static void check_int64(const struct clvet_environment *env)
{
    check_listed(env, "int64", clvet_supports_int64(env),
                 "it goes with the full profile or cles_khr_int64");
}

static void check_3d_image_writes(const struct clvet_environment *env)
{
    check_listed(env, "3d_image_writes", clvet_advertises(env, "cl_khr_3d_image_writes"),
                 "it goes with cl_khr_3d_image_writes");
}

static void check_prerequisite(const struct clvet_environment *env)
{
    const struct feature *feature = env->row;
    require_applicable(clvet_has_c_feature(env->device, full_name(feature->dependent)));
    check_listed(env, feature->prerequisite, true,
                 OWNED_TEXT("it has %s", full_name(feature->dependent)));
}

static void check_forward_progress(const struct clvet_environment *env)
{
    bool progress = clvet_query_number(env, CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS);
    CLVET_EXPECT(progress || !clvet_advertises(env, "cl_khr_subgroups"),
                 "CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS is 0, and must be 1 with "
                 "cl_khr_subgroups");
    CLVET_EXPECT(!progress || clvet_query_number(env, CL_DEVICE_MAX_NUM_SUB_GROUPS),
                 "CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS is 1, and must be 0 without "
                 "sub-groups");
}

#define BY_BIT(query, bit) check_reported, CL_DEVICE_##query, bit
#define ATOMIC(bit) check_with_fences, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, CL_DEVICE_ATOMIC_##bit
#define BY_QUERY(query) BY_BIT(query, UINT64_MAX)
#define NEEDS(feature, other)                                                                      \
    feature "_needs_" other, check_prerequisite, .dependent = (feature), (other)

static const struct feature features[] = {
    {"images", BY_QUERY(IMAGE_SUPPORT)},
    {"read_write_images", BY_QUERY(MAX_READ_WRITE_IMAGE_ARGS)},
    {"fp64", BY_QUERY(DOUBLE_FP_CONFIG)},
    {"pipes", BY_QUERY(PIPE_SUPPORT)},
    {"device_enqueue", BY_QUERY(DEVICE_ENQUEUE_CAPABILITIES)},
    {"generic_address_space", BY_QUERY(GENERIC_ADDRESS_SPACE_SUPPORT)},
    {"program_scope_global_variables", BY_QUERY(MAX_GLOBAL_VARIABLE_SIZE)},
    {"subgroups", BY_QUERY(MAX_NUM_SUB_GROUPS)},
    {"work_group_collective_functions", BY_QUERY(WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT)},
    {"atomic_order_acq_rel", ATOMIC(ORDER_ACQ_REL)},
    {"atomic_order_seq_cst", ATOMIC(ORDER_SEQ_CST)},
    {"atomic_scope_device", ATOMIC(SCOPE_DEVICE)},
    {"atomic_scope_all_devices", ATOMIC(SCOPE_ALL_DEVICES)},
    {"integer_dot_product_input_4x8bit",
     BY_BIT(INTEGER_DOT_PRODUCT_CAPABILITIES_KHR, CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR)},
    {"integer_dot_product_input_4x8bit_packed",
     BY_BIT(INTEGER_DOT_PRODUCT_CAPABILITIES_KHR,
            CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR)},
    {"kernel_clock_scope_device", BY_BIT(KERNEL_CLOCK_CAPABILITIES_KHR, 1)},
    {"kernel_clock_scope_work_group", BY_BIT(KERNEL_CLOCK_CAPABILITIES_KHR, 2)},
    {"kernel_clock_scope_sub_group", BY_BIT(KERNEL_CLOCK_CAPABILITIES_KHR, 4)},
    {"int64", check_int64},
    {"3d_image_writes", check_3d_image_writes},
    {NEEDS("3d_image_writes", "images")},
    {NEEDS("read_write_images", "images")},
    {NEEDS("pipes", "generic_address_space")},
    {NEEDS("device_enqueue", "generic_address_space")},
    {NEEDS("device_enqueue", "program_scope_global_variables")},
    {"forward_progress", check_forward_progress},
};

static void test_feature(const struct clvet_environment *env)
{
    const struct feature *feature = env->row;
    clvet_require_compiler(env);
    feature->check(env);
}

static const struct clvet_api_test tests[] = {
    {"api/device_info/features", test_feature, .cases = CLVET_CASES(features),
     .needs.version = CLVET_VERSION(3, 0)},
};

CLVET_REGISTER_API_TESTS(tests);
