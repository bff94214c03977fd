/* cl_khr_icd, by which a loader finds a platform, and the lists of cl_khr_extended_versioning. */
#include "extensions.h"

static struct asker platform_with(const struct clvet_environment *env, const char *extension)
{
    require_on_platform(env, extension);
    return ASK(clGetPlatformInfo, platform_of(env));
}

static void check_suffix(const struct clvet_environment *env)
{
    size_t bytes;
    const char *suffix =
        fetch_reply(platform_with(env, "cl_khr_icd"), NAMED(CL_PLATFORM_ICD_SUFFIX_KHR), &bytes);
    CLVET_EXPECT(bytes == strlen(suffix) + 1,
                 "CL_PLATFORM_ICD_SUFFIX_KHR has %zu bytes, and must be text that ends in its last",
                 bytes);
}

/* A loader calls through the table that an object's first member points to. */
static void check_dispatch(const struct clvet_environment *env)
{
    require_on_platform(env, "cl_khr_icd");
    const struct {
        const char *kind;
        const void *handle;
    } objects[] = {{"platform", platform_of(env)},
                   {"device", env->device},
                   {"context", env->context},
                   {"queue", env->queue},
                   {"buffer", clvet_create_buffer(env, 1, NULL)}};
    for (size_t i = 0; i < CLVET_COUNT(objects); i++)
        CLVET_CHECK(*(const void *const *)objects[i].handle,
                    "a %s does not start with a pointer to a dispatch table", objects[i].kind);
}

static void check_unknown_function(const struct clvet_environment *env)
{
    require_on_platform(env, "cl_khr_icd");
    require_applicable(clvet_version_at_least(env, 1, 2));
    CLVET_EXPECT(!clGetExtensionFunctionAddressForPlatform(platform_of(env), "clNoSuchCallKHR"),
                 "clGetExtensionFunctionAddressForPlatform must give NULL for an unknown name");
}

static const struct rule loading[] = {{"suffix", check_suffix},
                                      {"dispatch_tables", check_dispatch},
                                      {"unknown_function", check_unknown_function}};

#define VERSIONING "cl_khr_extended_versioning"

/* Each new query says in numbers what an old one says in words. */
static const struct pair {
    const char *name;
    cl_uint query;
    const char *query_name;
    cl_uint old_query;
    const char *old_name;
    const char *prefix; /* of the old answer, if that is a version and not a list */
} pairs[] = {
    {"platform_version", NAMED(CL_PLATFORM_NUMERIC_VERSION_KHR), NAMED(CL_PLATFORM_VERSION),
     "OpenCL "},
    {"device_version", NAMED(CL_DEVICE_NUMERIC_VERSION_KHR), NAMED(CL_DEVICE_VERSION), "OpenCL "},
    {"language_version", NAMED(CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR),
     NAMED(CL_DEVICE_OPENCL_C_VERSION), "OpenCL C "},
    {"platform_extensions", NAMED(CL_PLATFORM_EXTENSIONS_WITH_VERSION_KHR),
     NAMED(CL_PLATFORM_EXTENSIONS)},
    {"device_extensions", NAMED(CL_DEVICE_EXTENSIONS_WITH_VERSION_KHR),
     NAMED(CL_DEVICE_EXTENSIONS)},
    {"intermediate_languages", NAMED(CL_DEVICE_ILS_WITH_VERSION_KHR), NAMED(CL_DEVICE_IL_VERSION)},
    {"built_in_kernels", NAMED(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION_KHR),
     NAMED(CL_DEVICE_BUILT_IN_KERNELS)},
};

static void compare_lists(const struct pair *pair, const cl_name_version *list, size_t count,
                          char *words)
{
    for (char *separator = words; (separator = strchr(separator, ';'));)
        *separator = ' ';
    char *names = clvet_format(" ");
    for (const cl_name_version *item = list; item < list + count; item++) {
        clvet_append(&names, " %.*s", (int)sizeof item->name, item->name);
        if (pair->old_query == CL_DEVICE_IL_VERSION)
            clvet_append(&names, "_%u.%u", CL_VERSION_MAJOR(item->version),
                         CL_VERSION_MINOR(item->version));
    }
    const char *const texts[] = {clvet_own_memory(names), words};
    for (size_t i = 0; i < CLVET_COUNT(texts); i++) {
        char *rest = NULL, *copy = clvet_own_memory(clvet_format("%s", texts[i]));
        for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
            CLVET_CHECK(clvet_has_word(texts[!i], word), "%s is in only one of %s and %s", word,
                        pair->query_name, pair->old_name);
    }
}

static void test_pair(const struct clvet_environment *env)
{
    const struct pair *pair = env->row;
    require_applicable(pair->old_query != CL_DEVICE_IL_VERSION ||
                       clvet_version_at_least(env, 2, 1) ||
                       clvet_advertises(env, "cl_khr_il_program"));
    const struct asker platform = platform_with(env, VERSIONING),
                       asker = pair->query < CL_DEVICE_TYPE ? platform
                                                            : ASK(clGetDeviceInfo, env->device);
    size_t bytes;
    char *old = fetch_reply(asker, pair->old_query, pair->old_name, &bytes);
    const void *answer = fetch_reply(asker, pair->query, pair->query_name, &bytes);
    if (!pair->prefix) {
        compare_lists(pair, answer, bytes / sizeof(cl_name_version), old);
        return;
    }
    CLVET_EXPECT(bytes == sizeof(cl_version), "%s has %zu bytes, and must have 4", pair->query_name,
                 bytes);
    const cl_version version = *(const cl_version *)answer;
    CLVET_EXPECT((version & ~(cl_version)CL_VERSION_PATCH_MASK) ==
                     clvet_parse_version(old, pair->prefix),
                 "%s is %u.%u, and must agree with '%s'", pair->query_name,
                 CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version), old);
}

static const struct clvet_api_test tests[] = {
    {"extensions/cl_khr_icd/platform", RULES(loading)},
    {"extensions/" VERSIONING "/queries", test_pair, .cases = CLVET_CASES(pairs)},
};

CLVET_REGISTER_API_TESTS(tests);
