/* Bit-fields hold the bits that are mandated, and enumerations hold a value that exists. */
#include "conditions.h"

struct demand {
    const char *name;
    enum condition condition;
    void (*check)(const struct clvet_environment *env);
    cl_device_info query;
    const char *words;      /* for what is needed */
    uint64_t least, most;   /* of a range; the first is also the bit that is needed */
    uint64_t implied_by;    /* that bit is needed only beside this one, */
    uint64_t excused_by;    /* or only without this one */
    bool is_zero_otherwise; /* where the condition does not hold */
};

static void test_demand(const struct clvet_environment *env)
{
    const struct demand *demand = env->row;
    require_query(env, demand->query);
    if (condition_holds(env, demand->condition)) {
        demand->check(env);
        return;
    }
    require_applicable(demand->is_zero_otherwise);
    uint64_t value = clvet_query_number(env, demand->query);
    CLVET_EXPECT(value == 0, "%s is %" PRIu64 ", and must be 0 except%s", query_name(demand->query),
                 value, condition_words(demand->condition));
}

static void check_bit(const struct clvet_environment *env)
{
    const struct demand *demand = env->row;
    uint64_t bits = clvet_query_number(env, demand->query);
    require_applicable((bits & demand->implied_by) == demand->implied_by &&
                       !(bits & demand->excused_by));
    const char *why = demand->implied_by ? OWNED_TEXT(" beside 0x%" PRIX64, demand->implied_by)
                      : demand->excused_by
                          ? OWNED_TEXT(" for want of 0x%" PRIX64, demand->excused_by)
                          : condition_words(demand->condition);
    CLVET_EXPECT(bits & demand->least, "%s is 0x%" PRIX64 ", and must include %s (0x%" PRIX64 ")%s",
                 query_name(demand->query), bits, demand->words, demand->least, why);
}

static void check_between(const struct clvet_environment *env, uint64_t least, uint64_t most)
{
    const struct demand *demand = env->row;
    uint64_t value = clvet_query_number(env, demand->query);
    CLVET_EXPECT(value >= least && value <= most, "%s is %" PRIu64 ", and must be %s%s",
                 query_name(demand->query), value, demand->words,
                 condition_words(demand->condition));
}

static void check_range(const struct clvet_environment *env)
{
    const struct demand *demand = env->row;
    check_between(env, demand->least, demand->most);
}

static void check_sub_devices(const struct clvet_environment *env)
{
    check_between(env, 0, clvet_query_number(env, CL_DEVICE_MAX_COMPUTE_UNITS));
}

static void check_address_bits(const struct clvet_environment *env)
{
    uint64_t bits = clvet_query_number(env, CL_DEVICE_ADDRESS_BITS);
    CLVET_EXPECT(bits == 32 || bits == 64,
                 "CL_DEVICE_ADDRESS_BITS is %" PRIu64 ", and must be 32 or 64", bits);
}

static void check_profile(const struct clvet_environment *env)
{
    const char *profile = clvet_query_text(env, CL_DEVICE_PROFILE);
    CLVET_EXPECT(clvet_is_embedded_profile(env) || strcmp(profile, "FULL_PROFILE") == 0,
                 "CL_DEVICE_PROFILE is '%s', and must be FULL_PROFILE or EMBEDDED_PROFILE",
                 profile);
}

static void check_int64(const struct clvet_environment *env)
{
    CLVET_EXPECT(clvet_supports_int64(env),
                 "CL_DEVICE_EXTENSIONS has cl_khr_fp64, and in the embedded profile must then have "
                 "cles_khr_int64");
}

#define BIT(query, bit) check_bit, CL_DEVICE_##query, #bit, bit
#define RANGE(query, least, most, words) check_range, CL_DEVICE_##query, words, least, most
#define EXACTLY(query, value) RANGE(query, value, value, #value)
#define POSITIVE(query) RANGE(query, 1, UINT64_MAX, "at least 1")

/* A type that the device has has a vector width, and one whose extension it lacks has none. */
/* clang-format off */
#define WIDTHS(name, type, condition, is_optional) \
    {"preferred_" name, condition, POSITIVE(PREFERRED_VECTOR_WIDTH_##type), \
     .is_zero_otherwise = (is_optional)}, \
    {"native_" name, condition, POSITIVE(NATIVE_VECTOR_WIDTH_##type), \
     .is_zero_otherwise = (is_optional)}
/* clang-format on */

static const struct demand basic_types[] = {
    WIDTHS("char", CHAR, NOT_CUSTOM, false),
    WIDTHS("short", SHORT, NOT_CUSTOM, false),
    WIDTHS("int", INT, NOT_CUSTOM, false),
    WIDTHS("long", LONG, INT64, false),
    WIDTHS("float", FLOAT, NOT_CUSTOM, false),
    {"round_to_nearest", FULL_PROFILE, BIT(SINGLE_FP_CONFIG, CL_FP_ROUND_TO_NEAREST)},
    {"inf_nan", FULL_PROFILE, BIT(SINGLE_FP_CONFIG, CL_FP_INF_NAN)},
    {"round_to_zero", EMBEDDED_PROFILE, BIT(SINGLE_FP_CONFIG, CL_FP_ROUND_TO_ZERO),
     .excused_by = CL_FP_ROUND_TO_NEAREST},
};

static const struct demand fp64[] = {
    WIDTHS("width", DOUBLE, FP64, true),
    {"config", FP64, POSITIVE(DOUBLE_FP_CONFIG), .is_zero_otherwise = true},
    {"round_to_nearest", FP64, BIT(DOUBLE_FP_CONFIG, CL_FP_ROUND_TO_NEAREST)},
    {"inf_nan", FP64, BIT(DOUBLE_FP_CONFIG, CL_FP_INF_NAN)},
    {"denorm", FP64, BIT(DOUBLE_FP_CONFIG, CL_FP_DENORM)},
    {"fma", FP64, BIT(DOUBLE_FP_CONFIG, CL_FP_FMA)},
    {"round_to_zero", FP64_BEFORE_2, BIT(DOUBLE_FP_CONFIG, CL_FP_ROUND_TO_ZERO)},
    {"round_to_inf", FP64_BEFORE_2, BIT(DOUBLE_FP_CONFIG, CL_FP_ROUND_TO_INF)},
    {"int64", FP64, check_int64, CL_DEVICE_EXTENSIONS},
};

/* CL_DEVICE_HALF_FP_CONFIG belongs to the extension, so a device without it may refuse. */
static const struct demand fp16[] = {
    WIDTHS("width", HALF, FP16, true),
    {"round_to_nearest", FP16, BIT(HALF_FP_CONFIG, CL_FP_ROUND_TO_NEAREST),
     .excused_by = CL_FP_ROUND_TO_ZERO},
    {"inf_nan", FP16, BIT(HALF_FP_CONFIG, CL_FP_INF_NAN), .excused_by = CL_FP_ROUND_TO_ZERO},
};

/* A stronger order or a wider scope implies the one below it. */
static const struct demand capabilities[] = {
    {"kernels", ALWAYS, BIT(EXECUTION_CAPABILITIES, CL_EXEC_KERNEL)},
    {"profiling", ALWAYS, BIT(QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE)},
    {"atomic_relaxed", ALWAYS, BIT(ATOMIC_MEMORY_CAPABILITIES, CL_DEVICE_ATOMIC_ORDER_RELAXED)},
    {"atomic_acq_rel", ALWAYS, BIT(ATOMIC_MEMORY_CAPABILITIES, CL_DEVICE_ATOMIC_ORDER_ACQ_REL),
     .implied_by = CL_DEVICE_ATOMIC_ORDER_SEQ_CST},
    {"atomic_work_group", ALWAYS,
     BIT(ATOMIC_MEMORY_CAPABILITIES, CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP)},
    {"atomic_device", ALWAYS, BIT(ATOMIC_MEMORY_CAPABILITIES, CL_DEVICE_ATOMIC_SCOPE_DEVICE),
     .implied_by = CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES},
    {"fence_relaxed", ALWAYS, BIT(ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_ORDER_RELAXED)},
    {"fence_acq_rel", ALWAYS, BIT(ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_ORDER_ACQ_REL)},
    {"fence_work_group", ALWAYS, BIT(ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP)},
    {"fence_device", ALWAYS, BIT(ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_SCOPE_DEVICE),
     .implied_by = CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES},
    {"packed_dot_product", ALWAYS,
     BIT(INTEGER_DOT_PRODUCT_CAPABILITIES_KHR,
         CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR)},
    {"coarse_grain_svm", SHARED_MEMORY, BIT(SVM_CAPABILITIES, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER)},
    {"device_queue", DEVICE_ENQUEUE, BIT(DEVICE_ENQUEUE_CAPABILITIES, CL_DEVICE_QUEUE_SUPPORTED)},
    {"device_queue_properties", DEVICE_ENQUEUE, POSITIVE(QUEUE_ON_DEVICE_PROPERTIES),
     .is_zero_otherwise = true},
    {"device_queue_out_of_order", DEVICE_ENQUEUE,
     BIT(QUEUE_ON_DEVICE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)},
    {"device_queue_profiling", DEVICE_ENQUEUE,
     BIT(QUEUE_ON_DEVICE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE)},
    {"device_queue_generic_space", DEVICE_ENQUEUE, EXACTLY(GENERIC_ADDRESS_SPACE_SUPPORT, 1)},
    {"pipe_generic_space", PIPES, EXACTLY(GENERIC_ADDRESS_SPACE_SUPPORT, 1)},
};

static void check_local_memory_type(const struct clvet_environment *env)
{
    check_between(env, condition_holds(env, NOT_CUSTOM) ? CL_LOCAL : CL_NONE, CL_GLOBAL);
}

static const struct demand values[] = {
    {"profile", ALWAYS, check_profile, CL_DEVICE_PROFILE},
    {"address_bits", ALWAYS, check_address_bits, CL_DEVICE_ADDRESS_BITS},
    {"global_mem_cache_type", ALWAYS,
     RANGE(GLOBAL_MEM_CACHE_TYPE, CL_NONE, CL_READ_WRITE_CACHE,
           "CL_NONE (0), CL_READ_ONLY_CACHE (1) or CL_READ_WRITE_CACHE (2)")},
    {"local_mem_type", ALWAYS, check_local_memory_type, CL_DEVICE_LOCAL_MEM_TYPE,
     "CL_LOCAL (1) or CL_GLOBAL (2)"},
    {"available", ALWAYS, RANGE(AVAILABLE, 1, 1, "1 on a device that runs tests")},
    {"compiler_available", FULL_PROFILE, EXACTLY(COMPILER_AVAILABLE, 1)},
    {"linker_available", COMPILER, EXACTLY(LINKER_AVAILABLE, 1)},
    {"partition_max_sub_devices", ALWAYS, check_sub_devices, CL_DEVICE_PARTITION_MAX_SUB_DEVICES,
     "at most CL_DEVICE_MAX_COMPUTE_UNITS"},
    {"parent_device", ALWAYS, RANGE(PARENT_DEVICE, 0, 0, "NULL for a root device")},
    {"reference_count", ALWAYS, RANGE(REFERENCE_COUNT, 1, 1, "1 for a root device")},
};

static const struct clvet_api_test tests[] = {
    {"api/device_info/basic_types", test_demand, .cases = CLVET_CASES(basic_types)},
    {"api/device_info/fp64", test_demand, .cases = CLVET_CASES(fp64)},
    {"api/device_info/fp16", test_demand, .cases = CLVET_CASES(fp16)},
    {"api/device_info/capabilities", test_demand, .cases = CLVET_CASES(capabilities)},
    {"api/device_info/values", test_demand, .cases = CLVET_CASES(values)},
};

CLVET_REGISTER_API_TESTS(tests);
