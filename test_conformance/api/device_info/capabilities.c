/* Bit-fields hold the bits that are mandated, and enumerations hold a value that exists. */
#include "queries.h"

enum {
    IEEE_SINGLE = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN,
    IEEE_DOUBLE = IEEE_SINGLE | CL_FP_FMA | CL_FP_DENORM,
    DIRECTED_ROUNDING = CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF,
    BASIC_ATOMICS = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP,
};

static void check_bits(const struct clvet_environment *env, cl_device_info query, uint64_t needed,
                       const char *names)
{
    if (!has_query(env, query))
        return;
    uint64_t bits = clvet_query_number(env, query);
    CLVET_CHECK((bits & needed) == needed,
                "%s is 0x%" PRIX64 ", and must include 0x%" PRIX64 " (%s)", query_name(query), bits,
                needed, names);
}

static void check_between(const struct clvet_environment *env, cl_device_info query, uint64_t least,
                          uint64_t most, const char *rule)
{
    if (!has_query(env, query))
        return;
    uint64_t value = clvet_query_number(env, query);
    CLVET_CHECK(value >= least && value <= most, "%s is %" PRIu64 ", and must be %s",
                query_name(query), value, rule);
}

/* A type that the device lacks has a vector width of 0, and any other has a width. */
static void check_widths(const struct clvet_environment *env, cl_device_info preferred,
                         cl_device_info native, bool supported)
{
    const char *rule = supported ? "at least 1 for a type that the device has"
                                 : "0 for a type whose extension the device lacks";
    check_between(env, preferred, supported, supported ? CL_UINT_MAX : 0, rule);
    check_between(env, native, supported, supported ? CL_UINT_MAX : 0, rule);
}

#define WIDTHS(type) CL_DEVICE_PREFERRED_VECTOR_WIDTH_##type, CL_DEVICE_NATIVE_VECTOR_WIDTH_##type

static void test_basic_types(const struct clvet_environment *env)
{
    CLVET_REQUIRE(!is_custom_device(env), "a custom device need not have any type");
    check_widths(env, WIDTHS(CHAR), true);
    check_widths(env, WIDTHS(SHORT), true);
    check_widths(env, WIDTHS(INT), true);
    check_widths(env, WIDTHS(FLOAT), true);
    if (clvet_supports_int64(env))
        check_widths(env, WIDTHS(LONG), true);
    if (!clvet_is_embedded_profile(env))
        check_bits(env, CL_DEVICE_SINGLE_FP_CONFIG, IEEE_SINGLE,
                   "round to nearest, infinity and NaN");
    else if (!(clvet_query_number(env, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_ROUND_TO_NEAREST))
        check_bits(env, CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_ROUND_TO_ZERO,
                   "round to zero, for want of round to nearest");
}

static void test_fp64(const struct clvet_environment *env)
{
    bool supported = clvet_advertises(env, "cl_khr_fp64");
    check_widths(env, WIDTHS(DOUBLE), supported);
    if (supported)
        check_bits(env, CL_DEVICE_DOUBLE_FP_CONFIG, IEEE_DOUBLE,
                   "round to nearest, infinity and NaN, denormals and FMA, for cl_khr_fp64");
    else
        check_between(env, CL_DEVICE_DOUBLE_FP_CONFIG, 0, 0, "0 without cl_khr_fp64");
    if (supported && !clvet_version_at_least(env, 2, 0))
        check_bits(env, CL_DEVICE_DOUBLE_FP_CONFIG, DIRECTED_ROUNDING,
                   "round to zero and to infinity, before OpenCL 2.0");
    CLVET_CHECK(!supported || clvet_supports_int64(env),
                "CL_DEVICE_EXTENSIONS has cl_khr_fp64, and in the embedded profile must then have "
                "cles_khr_int64");
}

/* CL_DEVICE_HALF_FP_CONFIG belongs to the extension, so a device without it may refuse. */
static void test_fp16(const struct clvet_environment *env)
{
    check_widths(env, WIDTHS(HALF), clvet_advertises(env, "cl_khr_fp16"));
    if (!(query_if_known(env, CL_DEVICE_HALF_FP_CONFIG) & CL_FP_ROUND_TO_ZERO))
        check_bits(env, CL_DEVICE_HALF_FP_CONFIG, IEEE_SINGLE,
                   "round to nearest, infinity and NaN, for want of round to zero");
}

/* A stronger order or a wider scope implies the ones below it. */
static void check_atomic_ladder(const struct clvet_environment *env, cl_device_info query)
{
    uint64_t bits = query_if_known(env, query);
    if (bits & CL_DEVICE_ATOMIC_ORDER_SEQ_CST)
        check_bits(env, query, CL_DEVICE_ATOMIC_ORDER_ACQ_REL, "acq_rel, below seq_cst");
    if (bits & CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES)
        check_bits(env, query, CL_DEVICE_ATOMIC_SCOPE_DEVICE,
                   "device scope, below that of all devices");
}

static void test_capabilities(const struct clvet_environment *env)
{
    check_bits(env, CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_KERNEL, "kernels");
    check_bits(env, CL_DEVICE_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, "profiling");
    check_bits(env, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, BASIC_ATOMICS,
               "relaxed order and work-group scope");
    check_bits(env, CL_DEVICE_ATOMIC_FENCE_CAPABILITIES,
               BASIC_ATOMICS | CL_DEVICE_ATOMIC_ORDER_ACQ_REL,
               "relaxed and acq_rel order, and work-group scope");
    check_atomic_ladder(env, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES);
    check_atomic_ladder(env, CL_DEVICE_ATOMIC_FENCE_CAPABILITIES);
    check_bits(env, CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR,
               CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR, "packed inputs");

    bool enqueues = query_if_known(env, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES);
    if (!clvet_version_at_least(env, 3, 0) || clvet_query_number(env, CL_DEVICE_SVM_CAPABILITIES))
        check_bits(env, CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER,
                   "coarse-grained buffers");
    if (!clvet_version_at_least(env, 3, 0) || enqueues)
        check_bits(env, CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES,
                   CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE,
                   "out-of-order execution and profiling");
    else
        check_between(env, CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, 0, 0,
                      "0 without device-side enqueue");
    if (enqueues)
        check_bits(env, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, CL_DEVICE_QUEUE_SUPPORTED,
                   "queues on the device");
    if (enqueues || query_if_known(env, CL_DEVICE_PIPE_SUPPORT))
        check_between(env, CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, 1, 1,
                      "1 with pipes or device-side enqueue");
}

static void test_values(const struct clvet_environment *env)
{
    const char *profile = clvet_query_text(env, CL_DEVICE_PROFILE);
    CLVET_CHECK(clvet_is_embedded_profile(env) || strcmp(profile, "FULL_PROFILE") == 0,
                "CL_DEVICE_PROFILE is '%s', and must be FULL_PROFILE or EMBEDDED_PROFILE", profile);
    uint64_t bits = clvet_query_number(env, CL_DEVICE_ADDRESS_BITS);
    CLVET_CHECK(bits == 32 || bits == 64,
                "CL_DEVICE_ADDRESS_BITS is %" PRIu64 ", and must be 32 or 64", bits);
    check_between(env, CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, CL_NONE, CL_READ_WRITE_CACHE,
                  "CL_NONE (0), CL_READ_ONLY_CACHE (1) or CL_READ_WRITE_CACHE (2)");
    check_between(env, CL_DEVICE_LOCAL_MEM_TYPE, !is_custom_device(env), CL_GLOBAL,
                  "CL_LOCAL (1) or CL_GLOBAL (2)");
    check_between(env, CL_DEVICE_AVAILABLE, 1, 1, "1 on a device that runs tests");
    if (!clvet_is_embedded_profile(env))
        check_between(env, CL_DEVICE_COMPILER_AVAILABLE, 1, 1, "1 in the full profile");
    if (clvet_query_number(env, CL_DEVICE_COMPILER_AVAILABLE))
        check_between(env, CL_DEVICE_LINKER_AVAILABLE, 1, 1, "1 beside a compiler");
    check_between(env, CL_DEVICE_PARTITION_MAX_SUB_DEVICES, 0,
                  clvet_query_number(env, CL_DEVICE_MAX_COMPUTE_UNITS),
                  "at most CL_DEVICE_MAX_COMPUTE_UNITS");
    check_between(env, CL_DEVICE_PARENT_DEVICE, 0, 0, "NULL for a root device");
    check_between(env, CL_DEVICE_REFERENCE_COUNT, 1, 1, "1 for a root device");
}

static const struct clvet_api_test tests[] = {
    {"api/device_info/basic_types", test_basic_types},
    {"api/device_info/fp64", test_fp64},
    {"api/device_info/fp16", test_fp16},
    {"api/device_info/capabilities", test_capabilities},
    {"api/device_info/values", test_values},
};

CLVET_REGISTER_API_TESTS(tests);
