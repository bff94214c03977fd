/* The OpenCL C features that a device lists are those that its other queries report. */
#include "queries.h"

#define ANY UINT64_MAX

static const struct feature {
    const char *name;
    cl_device_info query;
    uint64_t bits;
    bool may_be_unlisted; /* a compiler defines "some or all" of the macros for atomics */
} features[] = {
    {"__opencl_c_images", CL_DEVICE_IMAGE_SUPPORT, ANY},
    {"__opencl_c_read_write_images", CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, ANY},
    {"__opencl_c_fp64", CL_DEVICE_DOUBLE_FP_CONFIG, ANY},
    {"__opencl_c_pipes", CL_DEVICE_PIPE_SUPPORT, ANY},
    {"__opencl_c_device_enqueue", CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, ANY},
    {"__opencl_c_generic_address_space", CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, ANY},
    {"__opencl_c_program_scope_global_variables", CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, ANY},
    {"__opencl_c_subgroups", CL_DEVICE_MAX_NUM_SUB_GROUPS, ANY},
    {"__opencl_c_work_group_collective_functions",
     CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, ANY},
    {"__opencl_c_atomic_order_acq_rel", CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES,
     CL_DEVICE_ATOMIC_ORDER_ACQ_REL, true},
    {"__opencl_c_atomic_order_seq_cst", CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES,
     CL_DEVICE_ATOMIC_ORDER_SEQ_CST, true},
    {"__opencl_c_atomic_scope_device", CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES,
     CL_DEVICE_ATOMIC_SCOPE_DEVICE, true},
    {"__opencl_c_atomic_scope_all_devices", CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES,
     CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES, true},
    {"__opencl_c_integer_dot_product_input_4x8bit", CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR,
     CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR},
    {"__opencl_c_integer_dot_product_input_4x8bit_packed",
     CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR,
     CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR},
    {"__opencl_c_kernel_clock_scope_device", CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR, 1},
    {"__opencl_c_kernel_clock_scope_work_group", CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR, 2},
    {"__opencl_c_kernel_clock_scope_sub_group", CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR, 4},
};

static const char *const prerequisites[][2] = {
    {"__opencl_c_3d_image_writes", "__opencl_c_images"},
    {"__opencl_c_read_write_images", "__opencl_c_images"},
    {"__opencl_c_pipes", "__opencl_c_generic_address_space"},
    {"__opencl_c_device_enqueue", "__opencl_c_generic_address_space"},
};

static void check_listed(const struct clvet_environment *env, const char *feature, bool needed,
                         const char *evidence)
{
    CLVET_CHECK(clvet_has_c_feature(env->device, feature) == needed,
                "CL_DEVICE_OPENCL_C_FEATURES %s %s, and must %s it, since %s",
                needed ? "lacks" : "has", feature, needed ? "have" : "not have", evidence);
}

static void check_against_query(const struct clvet_environment *env, const struct feature *feature)
{
    uint64_t value = query_if_known(env, feature->query);
    bool reported = value & feature->bits;
    if (!reported || !feature->may_be_unlisted)
        check_listed(
            env, feature->name, reported,
            clvet_own_memory(clvet_format("%s is 0x%" PRIX64, query_name(feature->query), value)));
}

static void test_features(const struct clvet_environment *env)
{
    clvet_require_compiler(env);
    for (size_t i = 0; i < CLVET_COUNT(features); i++)
        check_against_query(env, &features[i]);
    check_listed(env, "__opencl_c_int64", clvet_supports_int64(env),
                 "it goes with the full profile or cles_khr_int64");
    check_listed(env, "__opencl_c_3d_image_writes", clvet_advertises(env, "cl_khr_3d_image_writes"),
                 "it goes with cl_khr_3d_image_writes");
    for (size_t i = 0; i < CLVET_COUNT(prerequisites); i++)
        if (clvet_has_c_feature(env->device, prerequisites[i][0]))
            check_listed(env, prerequisites[i][1], true,
                         clvet_own_memory(clvet_format("it has %s", prerequisites[i][0])));

    bool progress = clvet_query_number(env, CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS);
    CLVET_CHECK(progress || !clvet_advertises(env, "cl_khr_subgroups"),
                "CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS is 0, and must be 1 with "
                "cl_khr_subgroups");
    CLVET_CHECK(!progress || clvet_query_number(env, CL_DEVICE_MAX_NUM_SUB_GROUPS),
                "CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS is 1, and must be 0 without "
                "sub-groups");
}

static const struct clvet_api_test tests[] = {
    {"api/device_info/features", test_features, .needs.version = CLVET_VERSION(3, 0)},
};

CLVET_REGISTER_API_TESTS(tests);
