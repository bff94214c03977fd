/* The compiler takes each version that the device advertises, and defines what it advertises. */
#include "programs.h"

/* What a macro may be besides a number. */
enum { UNDEFINED = 1 << 20, ANY_DEFINITION };

struct macro {
    const char *name, *spelling;
    cl_uint detail;      /* the query or the bit that decides it */
    cl_version standard; /* of OpenCL C; 0 for the newest */
};

static void require_advertised(bool advertised)
{
    CLVET_REQUIRE(advertised, "the device does not advertise what the macro stands for");
}

static const char *standard_option(const struct clvet_environment *env, cl_version version)
{
    version = version ? version : clvet_newest_c_version(&env->device, 1);
    if (version < CLVET_VERSION(1, 1))
        return "";
    return OWNED_TEXT("-cl-std=CL%u.%u", CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version));
}

/* A macro that is defined as nothing reads as 0. */
static const cl_uint *read_macros(const struct clvet_environment *env, const char *const *spellings,
                                  size_t count, cl_version standard)
{
    char *source = clvet_format("__kernel void store_value(__global uint *out)\n{\n");
    for (size_t i = 0; i < count; i++)
        clvet_append(&source, "#ifdef %s\nout[%zu] = %s + 0;\n#else\nout[%zu] = %d;\n#endif\n",
                     spellings[i], i, spellings[i], i, UNDEFINED);
    clvet_append(&source, "}\n");
    cl_program program = program_from_text(env, clvet_own_memory(source));
    build_with_options(env, program, standard_option(env, standard));
    return stored_values(env, program, count);
}

static void *read_batch(const struct clvet_environment *env)
{
    const struct macro *first = env->cases[0].row;
    clvet_require_compiler(env);
    require_advertised(!first->standard || clvet_supports_c_version(env->device, first->standard));
    const char **spellings = clvet_own_memory(clvet_allocate(env->case_count, sizeof *spellings));
    for (size_t i = 0; i < env->case_count; i++)
        spellings[i] = ((const struct macro *)env->cases[i].row)->spelling;
    return (void *)read_macros(env, spellings, env->case_count, first->standard);
}

static const char *describe(cl_uint value)
{
    return value == UNDEFINED        ? "undefined"
           : value == ANY_DEFINITION ? "defined"
                                     : OWNED_TEXT("%u", value);
}

static void check_macro(const struct clvet_environment *env, const struct macro *macro,
                        cl_uint found, cl_uint needed)
{
    CLVET_CHECK(needed == ANY_DEFINITION ? found != UNDEFINED : found == needed,
                "with options '%s', %s is %s, and must be %s",
                standard_option(env, macro->standard), macro->spelling, describe(found),
                describe(needed));
}

static void need(const struct clvet_environment *env, cl_uint value)
{
    check_macro(env, env->row, ((const cl_uint *)env->prepared)[env->case_index], value);
}

/* No option names 1.0, and __OPENCL_C_VERSION__ came with 1.2. */
static const struct macro versions[] = {
    {"1.1/constant", "CL_VERSION_1_1", .standard = CLVET_VERSION(1, 1)},
    {"1.2/constant", "CL_VERSION_1_2", .standard = CLVET_VERSION(1, 2)},
    {"1.2/selected", "__OPENCL_C_VERSION__", .standard = CLVET_VERSION(1, 2)},
    {"2.0/constant", "CL_VERSION_2_0", .standard = CLVET_VERSION(2, 0)},
    {"2.0/selected", "__OPENCL_C_VERSION__", .standard = CLVET_VERSION(2, 0)},
    {"3.0/constant", "CL_VERSION_3_0", .standard = CLVET_VERSION(3, 0)},
    {"3.0/selected", "__OPENCL_C_VERSION__", .standard = CLVET_VERSION(3, 0)},
    {"3.1/constant", "CL_VERSION_3_1", .standard = CLVET_VERSION(3, 1)},
    {"3.1/selected", "__OPENCL_C_VERSION__", .standard = CLVET_VERSION(3, 1)},
};

static void list_versions(struct clvet_case_list *list, const void *argument)
{
    (void)argument;
    for (const struct macro *macro = versions; macro < versions + CLVET_COUNT(versions); macro++)
        clvet_add_case(list, macro, "%s", macro->name)->batch = macro->standard;
}

static void test_version(const struct clvet_environment *env)
{
    const struct macro *macro = env->row;
    need(env, 100 * CL_VERSION_MAJOR(macro->standard) + 10 * CL_VERSION_MINOR(macro->standard));
}

static const struct macro of_device[] = {
    {"endian_little", "__ENDIAN_LITTLE__", CL_DEVICE_ENDIAN_LITTLE},
    {"image_support", "__IMAGE_SUPPORT__", CL_DEVICE_IMAGE_SUPPORT},
};

static void test_device_macro(const struct clvet_environment *env)
{
    const struct macro *macro = env->row;
    need(env, clvet_query_number(env, macro->detail) ? 1 : UNDEFINED);
}

#define EXTENSION(macro) .name = #macro, #macro

/* The extensions that change OpenCL C. The others need not define a macro. */
static const struct macro extensions[] = {
    {EXTENSION(cl_khr_3d_image_writes)},
    {EXTENSION(cl_khr_async_work_group_copy_fence)},
    {EXTENSION(cl_khr_byte_addressable_store)},
    {EXTENSION(cl_khr_depth_images)},
    {EXTENSION(cl_khr_extended_async_copies)},
    {EXTENSION(cl_khr_extended_bit_ops)},
    {EXTENSION(cl_khr_fp16)},
    {EXTENSION(cl_khr_fp64)},
    {EXTENSION(cl_khr_gl_msaa_sharing)},
    {EXTENSION(cl_khr_global_int32_base_atomics)},
    {EXTENSION(cl_khr_global_int32_extended_atomics)},
    {EXTENSION(cl_khr_int64_base_atomics)},
    {EXTENSION(cl_khr_int64_extended_atomics)},
    {EXTENSION(cl_khr_integer_dot_product)},
    {EXTENSION(cl_khr_kernel_clock)},
    {EXTENSION(cl_khr_local_int32_base_atomics)},
    {EXTENSION(cl_khr_local_int32_extended_atomics)},
    {EXTENSION(cl_khr_mipmap_image)},
    {EXTENSION(cl_khr_mipmap_image_writes)},
    {EXTENSION(cl_khr_srgb_image_writes)},
    {EXTENSION(cl_khr_subgroup_ballot)},
    {EXTENSION(cl_khr_subgroup_clustered_reduce)},
    {EXTENSION(cl_khr_subgroup_extended_types)},
    {EXTENSION(cl_khr_subgroup_non_uniform_arithmetic)},
    {EXTENSION(cl_khr_subgroup_non_uniform_vote)},
    {EXTENSION(cl_khr_subgroup_rotate)},
    {EXTENSION(cl_khr_subgroup_shuffle)},
    {EXTENSION(cl_khr_subgroup_shuffle_relative)},
    {EXTENSION(cl_khr_subgroups)},
    {EXTENSION(cl_khr_work_group_uniform_arithmetic)},
    {EXTENSION(cl_ext_float_atomics)},
};

static void test_extension_macro(const struct clvet_environment *env)
{
    const struct macro *macro = env->row;
    require_advertised(clvet_advertises(env, macro->spelling));
    need(env, ANY_DEFINITION);
}

#define FEATURE(feature) .name = #feature, "__opencl_c_" #feature

/* The last case takes whatever else the device lists. It reads those macros itself. */
static const struct macro features[] = {
    {FEATURE(3d_image_writes)},
    {FEATURE(atomic_order_acq_rel)},
    {FEATURE(atomic_order_seq_cst)},
    {FEATURE(atomic_scope_all_devices)},
    {FEATURE(atomic_scope_device)},
    {FEATURE(device_enqueue)},
    {FEATURE(fp64)},
    {FEATURE(generic_address_space)},
    {FEATURE(images)},
    {FEATURE(int64)},
    {FEATURE(integer_dot_product_input_4x8bit)},
    {FEATURE(integer_dot_product_input_4x8bit_packed)},
    {FEATURE(pipes)},
    {FEATURE(program_scope_global_variables)},
    {FEATURE(read_write_images)},
    {FEATURE(subgroups)},
    {FEATURE(work_group_collective_functions)},
    {FEATURE(others)},
};

static bool has_own_case(const char *feature)
{
    for (size_t i = 0; i < CLVET_COUNT(features); i++)
        if (strcmp(features[i].spelling, feature) == 0)
            return true;
    return false;
}

static void check_other_features(const struct clvet_environment *env)
{
    size_t listed_count, count = 0;
    const cl_name_version *listed =
        clvet_query_list(env, CL_DEVICE_OPENCL_C_FEATURES, &listed_count);
    const char **others = clvet_own_memory(clvet_allocate(listed_count + 1, sizeof *others));
    for (size_t i = 0; i < listed_count; i++)
        if (!has_own_case(listed[i].name))
            others[count++] = listed[i].name;
    require_advertised(count > 0);
    const cl_uint *values = read_macros(env, others, count, 0);
    for (size_t i = 0; i < count; i++)
        check_macro(env, &(struct macro){.spelling = others[i]}, values[i], 1);
}

static void test_feature_macro(const struct clvet_environment *env)
{
    const struct macro *macro = env->row;
    if (macro == &features[CLVET_COUNT(features) - 1]) {
        check_other_features(env);
        return;
    }
    require_advertised(clvet_has_c_feature(env->device, macro->spelling));
    need(env, 1);
}

static const struct macro clock_scopes[] = {
    {"device", "__opencl_c_kernel_clock_scope_device", 1},
    {"work_group", "__opencl_c_kernel_clock_scope_work_group", 2},
    {"sub_group", "__opencl_c_kernel_clock_scope_sub_group", 4},
};

static void test_clock_macro(const struct clvet_environment *env)
{
    const struct macro *macro = env->row;
    uint64_t scopes = clvet_query_number(env, CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR);
    need(env, scopes & macro->detail ? 1 : UNDEFINED);
}

#define MACROS(rows) .cases = CLVET_CASES(rows), .prepare = read_batch

static const struct clvet_api_test tests[] = {
    {"api/compiler/versions", test_version, .list_cases = list_versions, .prepare = read_batch,
     .needs.version = CLVET_VERSION(1, 1)},
    {"api/compiler/device_macros", test_device_macro, MACROS(of_device)},
    {"api/compiler/extension_macros", test_extension_macro, MACROS(extensions)},
    {"api/compiler/feature_macros", test_feature_macro, MACROS(features),
     .needs.version = CLVET_VERSION(3, 0)},
    {"api/compiler/kernel_clock_macros", test_clock_macro, MACROS(clock_scopes),
     .needs = {.version = CLVET_VERSION(3, 0), .extensions = {"cl_khr_kernel_clock"}}},
};

CLVET_REGISTER_API_TESTS(tests);
