/* The compiler takes each version that the device advertises, and defines what it clvet_advertises.
 */
#include "programs.h"

/* The extensions that change OpenCL C. The others need not define a macro. */
static const char language_extensions[] =
    "cl_khr_3d_image_writes cl_khr_async_work_group_copy_fence cl_khr_byte_addressable_store "
    "cl_khr_depth_images cl_khr_extended_async_copies cl_khr_extended_bit_ops cl_khr_fp16 "
    "cl_khr_fp64 cl_khr_gl_msaa_sharing cl_khr_global_int32_base_atomics "
    "cl_khr_global_int32_extended_atomics cl_khr_int64_base_atomics "
    "cl_khr_int64_extended_atomics cl_khr_integer_dot_product cl_khr_kernel_clock "
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics cl_khr_mipmap_image "
    "cl_khr_mipmap_image_writes cl_khr_srgb_image_writes cl_khr_subgroup_ballot "
    "cl_khr_subgroup_clustered_reduce cl_khr_subgroup_extended_types "
    "cl_khr_subgroup_non_uniform_arithmetic cl_khr_subgroup_non_uniform_vote "
    "cl_khr_subgroup_rotate cl_khr_subgroup_shuffle cl_khr_subgroup_shuffle_relative "
    "cl_khr_subgroups cl_khr_work_group_uniform_arithmetic cl_ext_float_atomics";

enum { UNDEFINED = 0, MOST_MACROS = 512 };

struct macros {
    size_t count;
    struct macro {
        const char *name;
        cl_uint needed;
    } items[MOST_MACROS];
};

static void need(struct macros *macros, const char *name, cl_uint value)
{
    CLVET_EXPECT(macros->count < MOST_MACROS, "the device lists over %d names", MOST_MACROS);
    macros->items[macros->count++] = (struct macro){name, value};
}

static const char *describe(cl_uint value)
{
    return value == UNDEFINED ? "undefined" : clvet_own_memory(clvet_format("%u", value));
}

/* Where 1 or no definition is needed, any definition counts as 1. */
static void check_macros(const struct clvet_environment *env, const struct macros *macros,
                         const char *options)
{
    char *source = clvet_format("__kernel void store_value(__global uint *out)\n{\n");
    for (size_t i = 0; i < macros->count; i++) {
        const struct macro *macro = &macros->items[i];
        clvet_append(&source, "#ifdef %s\nout[%zu] = %s;\n#else\nout[%zu] = %d;\n#endif\n",
                     macro->name, i, macro->needed > 1 ? macro->name : "1", i, UNDEFINED);
    }
    clvet_append(&source, "}\n");
    cl_program program = program_from_text(env, clvet_own_memory(source));
    build_with_options(env, program, options);
    const cl_uint *values = stored_values(env, program, clvet_max(macros->count, 1));
    for (size_t i = 0; i < macros->count; i++)
        CLVET_CHECK(values[i] == macros->items[i].needed,
                    "with options '%s', %s is %s, and must be %s", options, macros->items[i].name,
                    describe(values[i]), describe(macros->items[i].needed));
}

static const char *standard_option(cl_version version)
{
    if (version < CLVET_VERSION(1, 1))
        return "";
    return clvet_own_memory(
        clvet_format("-cl-std=CL%u.%u", CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version)));
}

static void expect_macros(const struct clvet_environment *env, const struct macros *macros)
{
    clvet_require_compiler(env);
    CLVET_REQUIRE(macros->count > 0, "the device gives this test no macro to look for");
    check_macros(env, macros, standard_option(clvet_newest_c_version(&env->device, 1)));
}

static cl_uint macro_value(cl_version version)
{
    return 100 * CL_VERSION_MAJOR(version) + 10 * CL_VERSION_MINOR(version);
}

/* No option names 1.0, and __OPENCL_C_VERSION__ came with 1.2. */
static void test_versions(const struct clvet_environment *env)
{
    clvet_require_compiler(env);
    cl_version newest = clvet_newest_c_version(&env->device, 1);
    CLVET_EXPECT(newest >= CLVET_VERSION(1, 1), "the device advertises no OpenCL C from 1.1 on");
    for (unsigned tenths = 11; tenths * 10 <= macro_value(newest); tenths++) {
        cl_version version = CLVET_VERSION(tenths / 10, tenths % 10);
        if (!clvet_supports_c_version(env->device, version))
            continue;
        struct macros macros = {0};
        need(&macros, clvet_own_memory(clvet_format("CL_VERSION_%u_%u", tenths / 10, tenths % 10)),
             macro_value(version));
        if (version >= CLVET_VERSION(1, 2))
            need(&macros, "__OPENCL_C_VERSION__", macro_value(version));
        check_macros(env, &macros, standard_option(version));
    }
}

static void test_device_macros(const struct clvet_environment *env)
{
    struct macros macros = {0};
    need(&macros, "__ENDIAN_LITTLE__", clvet_query_number(env, CL_DEVICE_ENDIAN_LITTLE) != 0);
    if (clvet_query_number(env, CL_DEVICE_IMAGE_SUPPORT))
        need(&macros, "__IMAGE_SUPPORT__", 1);
    expect_macros(env, &macros);
}

static void test_extension_macros(const struct clvet_environment *env)
{
    struct macros macros = {0};
    char *rest = NULL, *names = clvet_query_text(env, CL_DEVICE_EXTENSIONS);
    for (char *name = names; (name = strtok_r(name, " ", &rest)); name = NULL)
        if (clvet_has_word(language_extensions, name))
            need(&macros, name, 1);
    expect_macros(env, &macros);
}

static void test_feature_macros(const struct clvet_environment *env)
{
    struct macros macros = {0};
    size_t count;
    const cl_name_version *features = clvet_query_list(env, CL_DEVICE_OPENCL_C_FEATURES, &count);
    for (size_t i = 0; i < count; i++)
        need(&macros, features[i].name, 1);
    expect_macros(env, &macros);
}

static void test_kernel_clock_macros(const struct clvet_environment *env)
{
    struct macros macros = {0};
    uint64_t scopes = clvet_query_number(env, CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR);
    need(&macros, "__opencl_c_kernel_clock_scope_device", (scopes & 1) != 0);
    need(&macros, "__opencl_c_kernel_clock_scope_work_group", (scopes & 2) != 0);
    need(&macros, "__opencl_c_kernel_clock_scope_sub_group", (scopes & 4) != 0);
    expect_macros(env, &macros);
}

static const struct clvet_api_test tests[] = {
    {"api/compiler/versions", test_versions, .needs.version = CLVET_VERSION(1, 1)},
    {"api/compiler/device_macros", test_device_macros},
    {"api/compiler/extension_macros", test_extension_macros},
    {"api/compiler/feature_macros", test_feature_macros, .needs.version = CLVET_VERSION(3, 0)},
    {"api/compiler/kernel_clock_macros", test_kernel_clock_macros,
     .needs = {.version = CLVET_VERSION(3, 0), .extensions = {"cl_khr_kernel_clock"}}},
};

CLVET_REGISTER_API_TESTS(tests);
