/* Strings agree with their versioned lists, and both hold what the device's version requires. */
#include "conditions.h"

struct twin_lists {
    cl_device_info text, versioned;
    const char *separators;
    bool has_version_in_name; /* as in SPIR-V_1.2 */
};

/* Both of these give the names with spaces between them. */
static char *names_in_text(const struct clvet_environment *env)
{
    const struct twin_lists *twins = env->argument;
    char *text = clvet_query_text(env, twins->text);
    for (char *at = text; (at = strpbrk(at, twins->separators)); at++)
        *at = ' ';
    return text;
}

static char *names_in_list(const struct clvet_environment *env)
{
    const struct twin_lists *twins = env->argument;
    size_t count;
    const cl_name_version *list = clvet_query_list(env, twins->versioned, &count);
    char *names = clvet_format("%s", "");
    for (const cl_name_version *item = list; item < list + count; item++) {
        clvet_append(&names, " %s", item->name);
        if (twins->has_version_in_name)
            clvet_append(&names, "_%u.%u", CL_VERSION_MAJOR(item->version),
                         CL_VERSION_MINOR(item->version));
    }
    return clvet_own_memory(names);
}

static void check_all_in(char *names, cl_device_info query, const char *others,
                         cl_device_info other_query)
{
    for (char *name = names, *rest = NULL; (name = strtok_r(name, " ", &rest)); name = NULL)
        CLVET_CHECK(clvet_has_word(others, name), "%s has '%s', and %s must have it too",
                    query_name(query), name, query_name(other_query));
}

static void check_text_is_whole(const struct clvet_environment *env)
{
    const struct twin_lists *twins = env->argument;
    check_all_in(names_in_list(env), twins->versioned, names_in_text(env), twins->text);
}

static void check_list_is_whole(const struct clvet_environment *env)
{
    const struct twin_lists *twins = env->argument;
    check_all_in(names_in_text(env), twins->text, names_in_list(env), twins->versioned);
}

static void check_no_repeats(const struct clvet_environment *env)
{
    const struct twin_lists *twins = env->argument;
    for (char *name = names_in_list(env), *rest = NULL; (name = strtok_r(name, " ", &rest));
         name = NULL)
        CLVET_CHECK(!rest || !clvet_has_word(rest, name),
                    "%s has '%s' again, and must have it once", query_name(twins->versioned), name);
}

static const struct rule of_twins[] = {
    {"in_text", check_text_is_whole}, {"in_list", check_list_is_whole}, {"once", check_no_repeats}};

static const struct required_extension {
    const char *name;
    enum condition condition; /* besides the full profile */
} required_extensions[] = {
    {"cl_khr_byte_addressable_store"},        {"cl_khr_global_int32_base_atomics"},
    {"cl_khr_global_int32_extended_atomics"}, {"cl_khr_local_int32_base_atomics"},
    {"cl_khr_local_int32_extended_atomics"},  {"cl_khr_3d_image_writes", IMAGES_IN_2},
    {"cl_khr_depth_images", IMAGES_IN_2},     {"cl_khr_image2d_from_buffer", IMAGES_IN_2},
};

static void test_required_extension(const struct clvet_environment *env)
{
    const struct required_extension *extension = env->row;
    require_applicable(condition_holds(env, FULL_PROFILE) &&
                       condition_holds(env, extension->condition));
    CLVET_EXPECT(clvet_advertises(env, extension->name),
                 "CL_DEVICE_EXTENSIONS lacks %s, and must have it in the full profile%s",
                 extension->name, condition_words(extension->condition));
}

static const char *version_text(cl_version version)
{
    return OWNED_TEXT("%u.%u", CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version));
}

static void check_form(const struct clvet_environment *env, cl_device_info query,
                       const char *prefix)
{
    const char *text = clvet_query_text(env, query);
    cl_version version = clvet_parse_version(text, prefix);
    const char *start = OWNED_TEXT("%s%s ", prefix, version_text(version));
    CLVET_EXPECT(version && strncmp(text, start, strlen(start)) == 0,
                 "%s is '%s', and must begin with '%s<major>.<minor>' and a space",
                 query_name(query), text, prefix);
}

static void check_version_form(const struct clvet_environment *env)
{
    check_form(env, CL_DEVICE_VERSION, "OpenCL ");
}

static void check_numeric_version(const struct clvet_environment *env)
{
    require_query(env, CL_DEVICE_NUMERIC_VERSION);
    const char *numeric =
        version_text((cl_version)clvet_query_number(env, CL_DEVICE_NUMERIC_VERSION));
    const char *named = version_text(clvet_device_version(env->device));
    CLVET_EXPECT(strcmp(numeric, named) == 0,
                 "CL_DEVICE_NUMERIC_VERSION is %s, and must be the %s of CL_DEVICE_VERSION",
                 numeric, named);
}

static const struct rule of_version[] = {{"form", check_version_form},
                                         {"numeric", check_numeric_version}};

struct c_version_rule {
    const char *name;
    void (*check)(const struct clvet_environment *env);
    cl_version version; /* that must be listed; 0 for the one that the string names */
};

static cl_version named_c_version(const struct clvet_environment *env)
{
    return clvet_parse_version(clvet_query_text(env, CL_DEVICE_OPENCL_C_VERSION), "OpenCL C ");
}

static void check_c_version_form(const struct clvet_environment *env)
{
    check_form(env, CL_DEVICE_OPENCL_C_VERSION, "OpenCL C ");
}

static void check_least_c_version(const struct clvet_environment *env)
{
    cl_version least = is_opencl_2(env)                    ? CLVET_VERSION(2, 0)
                       : clvet_version_at_least(env, 1, 2) ? CLVET_VERSION(1, 2)
                                                           : CLVET_VERSION(1, 1);
    CLVET_EXPECT(named_c_version(env) >= least,
                 "CL_DEVICE_OPENCL_C_VERSION is %s, and must be at least %s",
                 version_text(named_c_version(env)), version_text(least));
}

static void check_listed(const struct clvet_environment *env)
{
    const struct c_version_rule *rule = env->row;
    require_query(env, CL_DEVICE_OPENCL_C_ALL_VERSIONS);
    cl_version version = rule->version ? rule->version : named_c_version(env);
    CLVET_EXPECT(clvet_supports_c_version(env->device, version),
                 "CL_DEVICE_OPENCL_C_ALL_VERSIONS lacks %s, and must have it %s",
                 version_text(version),
                 rule->version ? "from OpenCL 3.0" : "as CL_DEVICE_OPENCL_C_VERSION names it");
}

static void check_language_names(const struct clvet_environment *env)
{
    require_query(env, CL_DEVICE_OPENCL_C_ALL_VERSIONS);
    size_t count;
    const cl_name_version *list = clvet_query_list(env, CL_DEVICE_OPENCL_C_ALL_VERSIONS, &count);
    for (size_t i = 0; i < count; i++)
        CLVET_EXPECT(strcmp(list[i].name, "OpenCL C") == 0,
                     "CL_DEVICE_OPENCL_C_ALL_VERSIONS has the name '%s', and must have 'OpenCL C'",
                     list[i].name);
}

static const struct c_version_rule of_c_versions[] = {
    {"form", check_c_version_form},
    {"minimum", check_least_c_version},
    {"lists_1.0", check_listed, CLVET_VERSION(1, 0)},
    {"lists_1.1", check_listed, CLVET_VERSION(1, 1)},
    {"lists_1.2", check_listed, CLVET_VERSION(1, 2)},
    {"lists_3.0", check_listed, CLVET_VERSION(3, 0)},
    {"lists_named", check_listed},
    {"language_name", check_language_names},
};

static void test_c_versions(const struct clvet_environment *env)
{
    const struct c_version_rule *rule = env->row;
    clvet_require_compiler(env);
    rule->check(env);
}

#define TWINS(...)                                                                                 \
    RULES(of_twins), .argument = &(const struct twin_lists){__VA_ARGS__},                          \
                     .needs.version = CLVET_VERSION(3, 0)

static const struct clvet_api_test tests[] = {
    {"api/device_info/extension_lists",
     TWINS(CL_DEVICE_EXTENSIONS, CL_DEVICE_EXTENSIONS_WITH_VERSION, " ")},
    {"api/device_info/il_lists",
     TWINS(CL_DEVICE_IL_VERSION, CL_DEVICE_ILS_WITH_VERSION, " ", true)},
    {"api/device_info/built_in_kernel_lists",
     TWINS(CL_DEVICE_BUILT_IN_KERNELS, CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, ";")},
    {"api/device_info/required_extensions", test_required_extension,
     .cases = CLVET_CASES(required_extensions), .needs.version = CLVET_VERSION(1, 1)},
    {"api/device_info/version", RULES(of_version)},
    {"api/device_info/c_versions", test_c_versions, .cases = CLVET_CASES(of_c_versions),
     .needs.version = CLVET_VERSION(1, 1)},
};

CLVET_REGISTER_API_TESTS(tests);
