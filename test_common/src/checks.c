#include <clvet/checks.h>
#include <clvet/inputs.h>

#include <inttypes.h>
#include <string.h>

uint64_t clvet_query_number(const struct clvet_environment *env, cl_device_info query)
{
    size_t bytes;
    const void *value = clvet_own_memory(clvet_device_info(env->device, query, &bytes));
    CLVET_EXPECT(bytes == sizeof(cl_uint) || bytes == sizeof(cl_ulong),
                 "query 0x%04X answers with %zu bytes, and a number needs 4 or 8", query, bytes);
    return bytes == sizeof(cl_uint) ? *(const cl_uint *)value : *(const cl_ulong *)value;
}

char *clvet_query_text(const struct clvet_environment *env, cl_device_info query)
{
    return clvet_own_memory(clvet_device_info(env->device, query, NULL));
}

const cl_name_version *clvet_query_list(const struct clvet_environment *env, cl_device_info query,
                                        size_t *count)
{
    size_t bytes;
    cl_name_version *list = clvet_own_memory(clvet_device_info(env->device, query, &bytes));
    *count = bytes / sizeof *list;
    for (size_t i = 0; i < *count; i++)
        CLVET_EXPECT(memchr(list[i].name, 0, sizeof list[i].name),
                     "name %zu of query 0x%04X does not end with a zero byte", i, query);
    return list;
}

bool clvet_version_at_least(const struct clvet_environment *env, unsigned major, unsigned minor)
{
    return clvet_device_version(env->device) >= CLVET_VERSION(major, minor);
}

bool clvet_is_embedded_profile(const struct clvet_environment *env)
{
    return strcmp(clvet_query_text(env, CL_DEVICE_PROFILE), "EMBEDDED_PROFILE") == 0;
}

bool clvet_supports_int64(const struct clvet_environment *env)
{
    return !clvet_is_embedded_profile(env) || clvet_advertises(env, "cles_khr_int64");
}

size_t clvet_largest_type_bytes(const struct clvet_environment *env)
{
    return clvet_supports_int64(env) ? sizeof(cl_long16) : sizeof(cl_int16);
}

bool clvet_advertises(const struct clvet_environment *env, const char *extension)
{
    return clvet_has_word(clvet_query_text(env, CL_DEVICE_EXTENSIONS), extension);
}

size_t clvet_memory_cap(const struct clvet_environment *env)
{
    const uint64_t caps[] = {clvet_query_number(env, CL_DEVICE_GLOBAL_MEM_SIZE) / 16,
                             clvet_query_number(env, CL_DEVICE_MAX_MEM_ALLOC_SIZE)};
    uint64_t cap = CLVET_LARGEST_MEMORY_CAP;
    for (size_t i = 0; i < CLVET_COUNT(caps); i++)
        cap = caps[i] < cap ? caps[i] : cap;
    CLVET_EXPECT(cap >= 4096, "the device's memory sizes leave a test %" PRIu64 " bytes", cap);
    return (size_t)cap;
}

void clvet_require_compiler(const struct clvet_environment *env)
{
    if (clvet_is_embedded_profile(env) && !clvet_query_number(env, CL_DEVICE_COMPILER_AVAILABLE))
        clvet_skip("the device has no compiler");
}

cl_kernel clvet_compile_kernel(const struct clvet_environment *env, const char *file_name,
                               const char *kernel_name, const char *options)
{
    clvet_require_compiler(env);
    return clvet_create_kernel(env, file_name, kernel_name, options);
}

size_t clvet_group_size_for(const struct clvet_environment *env, cl_kernel kernel, size_t most)
{
    size_t limit = 0;
    CLVET_CL(clGetKernelWorkGroupInfo(kernel, env->device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit,
                                      &limit, NULL));
    size_t bytes;
    const size_t *extents =
        clvet_own_memory(clvet_device_info(env->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, &bytes));
    limit = clvet_min(limit, bytes >= sizeof *extents ? extents[0] : 0);
    limit = clvet_min(limit, (size_t)clvet_query_number(env, CL_DEVICE_MAX_WORK_GROUP_SIZE));
    CLVET_EXPECT(limit >= 1, "the limits on a work-group allow 0 work-items, and must allow 1");
    return clvet_min(limit, most);
}

void *clvet_seeded_bytes(const struct clvet_environment *env, uint64_t stream, size_t bytes)
{
    size_t count = bytes / sizeof(uint64_t) + 1;
    uint64_t *words = clvet_own_memory(clvet_allocate(count, sizeof *words));
    uint64_t key = clvet_random_bits(env->seed, stream);
    for (size_t i = 0; i < count; i++)
        words[i] = clvet_random_bits(key, i);
    return words;
}

cl_mem clvet_bind_new_buffer(const struct clvet_environment *env, cl_kernel kernel, cl_uint index,
                             size_t bytes, const void *contents)
{
    cl_mem buffer = clvet_create_buffer(env, bytes, contents);
    CLVET_SET_ARGUMENT(kernel, index, buffer);
    return buffer;
}

void clvet_expect_same_bytes(const void *actual, const void *expected, size_t bytes,
                             const char *format, ...)
{
    const uint8_t *found = actual, *needed = expected;
    if (memcmp(found, needed, bytes) == 0)
        return;
    size_t at = 0;
    while (at + 1 < bytes && found[at] == needed[at])
        at++;
    va_list arguments;
    va_start(arguments, format);
    const char *what = clvet_vformat(format, arguments);
    va_end(arguments);
    clvet_fail("%s: byte %zu of %zu is 0x%02X, and must be 0x%02X", what, at, bytes, found[at],
               needed[at]);
}
