/* Strings agree with their versioned lists, and both hold what the device's version requires. */
#include "queries.h"

struct twin_lists {
    cl_device_info text, versioned;
    const char *separators;
    bool has_version_in_name; /* as in SPIR-V_1.2 */
};

static void test_twin_lists(const struct clvet_environment *env)
{
    const struct twin_lists *twins = env->argument;
    const char *text_name = query_name(twins->text), *list_name = query_name(twins->versioned);
    char *text = clvet_query_text(env, twins->text), *listed = clvet_format("%s", "");
    for (char *at = text; (at = strpbrk(at, twins->separators)); at++)
        *at = ' ';

    size_t count;
    const cl_name_version *list = clvet_query_list(env, twins->versioned, &count);
    for (const cl_name_version *item = list; item < list + count; item++) {
        char *name = clvet_format("%s", item->name);
        if (twins->has_version_in_name)
            clvet_append(&name, "_%u.%u", CL_VERSION_MAJOR(item->version),
                         CL_VERSION_MINOR(item->version));
        CLVET_CHECK(clvet_has_word(text, name), "%s has '%s', and %s must have it too", list_name,
                    name, text_name);
        CLVET_CHECK(!clvet_has_word(listed, name), "%s has '%s' again, and must have it once",
                    list_name, name);
        clvet_append(&listed, "%s ", (char *)clvet_own_memory(name));
    }
    clvet_own_memory(listed);
    for (char *name = text, *rest = NULL; (name = strtok_r(name, " ", &rest)); name = NULL)
        CLVET_CHECK(clvet_has_word(listed, name), "%s has '%s', and %s must have it too", text_name,
                    name, list_name);
}

static void test_required_extensions(const struct clvet_environment *env)
{
    static const char *const from_1_1[] = {
        "cl_khr_byte_addressable_store", "cl_khr_global_int32_base_atomics",
        "cl_khr_global_int32_extended_atomics", "cl_khr_local_int32_base_atomics",
        "cl_khr_local_int32_extended_atomics"};
    static const char *const for_images_in_2[] = {"cl_khr_3d_image_writes", "cl_khr_depth_images",
                                                  "cl_khr_image2d_from_buffer"};
    CLVET_REQUIRE(!is_custom_device(env) && !clvet_is_embedded_profile(env),
                  "the rule is for the full profile");
    for (size_t i = 0; i < CLVET_COUNT(from_1_1); i++)
        CLVET_CHECK(clvet_advertises(env, from_1_1[i]),
                    "CL_DEVICE_EXTENSIONS lacks %s, and must have it from OpenCL 1.1", from_1_1[i]);
    if (is_opencl_2(env) && clvet_query_number(env, CL_DEVICE_IMAGE_SUPPORT))
        for (size_t i = 0; i < CLVET_COUNT(for_images_in_2); i++)
            CLVET_CHECK(clvet_advertises(env, for_images_in_2[i]),
                        "CL_DEVICE_EXTENSIONS lacks %s, and must have it in OpenCL 2",
                        for_images_in_2[i]);
}

static const char *version_text(cl_version version)
{
    return clvet_own_memory(
        clvet_format("%u.%u", CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version)));
}

static cl_version read_version(const struct clvet_environment *env, cl_device_info query,
                               const char *prefix)
{
    const char *text = clvet_query_text(env, query);
    cl_version version = clvet_parse_version(text, prefix);
    const char *start = clvet_own_memory(clvet_format("%s%s ", prefix, version_text(version)));
    CLVET_CHECK(version && strncmp(text, start, strlen(start)) == 0,
                "%s is '%s', and must begin with '%s<major>.<minor>' and a space",
                query_name(query), text, prefix);
    return version;
}

static void test_version(const struct clvet_environment *env)
{
    cl_version version = read_version(env, CL_DEVICE_VERSION, "OpenCL ");
    if (has_query(env, CL_DEVICE_NUMERIC_VERSION)) {
        const char *numeric =
            version_text((cl_version)clvet_query_number(env, CL_DEVICE_NUMERIC_VERSION));
        CLVET_CHECK(strcmp(numeric, version_text(version)) == 0,
                    "CL_DEVICE_NUMERIC_VERSION is %s, and must be the %s of CL_DEVICE_VERSION",
                    numeric, version_text(version));
    }
}

static void check_listed_c_versions(const struct clvet_environment *env, cl_version named)
{
    const cl_version needed[] = {CLVET_VERSION(1, 0), CLVET_VERSION(1, 1), CLVET_VERSION(1, 2),
                                 CLVET_VERSION(3, 0)};
    for (size_t i = 0; i < CLVET_COUNT(needed); i++)
        CLVET_CHECK(clvet_supports_c_version(env->device, needed[i]),
                    "CL_DEVICE_OPENCL_C_ALL_VERSIONS lacks %s, and must have it from OpenCL 3.0",
                    version_text(needed[i]));
    CLVET_CHECK(clvet_supports_c_version(env->device, named),
                "CL_DEVICE_OPENCL_C_ALL_VERSIONS lacks %s, and must have the version of "
                "CL_DEVICE_OPENCL_C_VERSION",
                version_text(named));
    size_t count;
    const cl_name_version *list = clvet_query_list(env, CL_DEVICE_OPENCL_C_ALL_VERSIONS, &count);
    for (size_t i = 0; i < count; i++)
        CLVET_CHECK(strcmp(list[i].name, "OpenCL C") == 0,
                    "CL_DEVICE_OPENCL_C_ALL_VERSIONS has the name '%s', and must have 'OpenCL C'",
                    list[i].name);
}

static void test_c_versions(const struct clvet_environment *env)
{
    clvet_require_compiler(env);
    cl_version named = read_version(env, CL_DEVICE_OPENCL_C_VERSION, "OpenCL C ");
    cl_version least = is_opencl_2(env)                    ? CLVET_VERSION(2, 0)
                       : clvet_version_at_least(env, 1, 2) ? CLVET_VERSION(1, 2)
                                                           : CLVET_VERSION(1, 1);
    CLVET_CHECK(named >= least, "CL_DEVICE_OPENCL_C_VERSION is %s, and must be at least %s",
                version_text(named), version_text(least));
    if (clvet_version_at_least(env, 3, 0))
        check_listed_c_versions(env, named);
}

#define TWINS_TEST(name, ...)                                                                      \
    {                                                                                              \
        "api/device_info/" name, test_twin_lists, &(const struct twin_lists){__VA_ARGS__},         \
            {.version = CLVET_VERSION(3, 0)},                                                      \
    }

static const struct clvet_api_test tests[] = {
    TWINS_TEST("extension_lists", CL_DEVICE_EXTENSIONS, CL_DEVICE_EXTENSIONS_WITH_VERSION, " "),
    TWINS_TEST("il_lists", CL_DEVICE_IL_VERSION, CL_DEVICE_ILS_WITH_VERSION, " ", true),
    TWINS_TEST("built_in_kernel_lists", CL_DEVICE_BUILT_IN_KERNELS,
               CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, ";"),
    {"api/device_info/required_extensions", test_required_extensions,
     .needs.version = CLVET_VERSION(1, 1)},
    {"api/device_info/version", test_version},
    {"api/device_info/c_versions", test_c_versions, .needs.version = CLVET_VERSION(1, 1)},
};

CLVET_REGISTER_API_TESTS(tests);
