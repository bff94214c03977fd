#include "extensions.h"

any_function *extension_function(const struct clvet_environment *env, const char *name)
{
    CLVET_REQUIRE(clvet_version_at_least(env, 1, 2), "an extension's functions need OpenCL 1.2");
    union {
        void *address;
        any_function *function;
    } found = {clGetExtensionFunctionAddressForPlatform(platform_of(env), name)};
    CLVET_EXPECT(found.address,
                 "clGetExtensionFunctionAddressForPlatform gives NULL for %s, whose extension is "
                 "advertised",
                 name);
    return found.function;
}

cl_version extension_version(const struct clvet_environment *env, const char *extension)
{
    if (!clvet_version_at_least(env, 3, 0) && !clvet_advertises(env, "cl_khr_extended_versioning"))
        return 0;
    size_t count;
    const cl_name_version *list = clvet_query_list(env, CL_DEVICE_EXTENSIONS_WITH_VERSION, &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(list[i].name, extension) == 0)
            return list[i].version;
    return 0;
}

void require_on_platform(const struct clvet_environment *env, const char *extension)
{
    size_t bytes;
    const char *listed = fetch_reply(ASK(clGetPlatformInfo, platform_of(env)),
                                     NAMED(CL_PLATFORM_EXTENSIONS), &bytes);
    CLVET_REQUIRE(!clvet_is_extension_hidden(extension) &&
                      (clvet_has_word(listed, extension) || clvet_advertises(env, extension)),
                  "the device lacks %s", extension);
}

uint64_t read_lane(const void *lanes, unsigned bits, size_t index)
{
    return bits == 8    ? ((const uint8_t *)lanes)[index]
           : bits == 16 ? ((const uint16_t *)lanes)[index]
           : bits == 32 ? ((const uint32_t *)lanes)[index]
                        : ((const uint64_t *)lanes)[index];
}

void write_lane(void *lanes, unsigned bits, size_t index, uint64_t value)
{
    if (bits == 8)
        ((uint8_t *)lanes)[index] = (uint8_t)value;
    else if (bits == 16)
        ((uint16_t *)lanes)[index] = (uint16_t)value;
    else if (bits == 32)
        ((uint32_t *)lanes)[index] = (uint32_t)value;
    else
        ((uint64_t *)lanes)[index] = value;
}

static const char *code_name(cl_int code)
{
    static const char *const from_1138[] = {
        "CL_INVALID_COMMAND_BUFFER_KHR", "CL_INVALID_SYNC_POINT_WAIT_LIST_KHR",
        "CL_INCOMPATIBLE_COMMAND_QUEUE_KHR", "CL_INVALID_MUTABLE_COMMAND_KHR",
        "CL_INVALID_SEMAPHORE_KHR"};
    const size_t index = (size_t)(-1138 - (int64_t)code);
    return index < CLVET_COUNT(from_1138) ? from_1138[index] : clvet_error_name(code);
}

void expect_code(cl_int found, cl_int wanted, const char *what)
{
    if (found == wanted)
        return;
    if (found == CL_SUCCESS) /* a call that should have been refused may have written anywhere */
        clvet_allow_unwinding(false);
    clvet_fail("%s gives %s (%d), and must give %s", what, code_name(found), found,
               code_name(wanted));
}

struct asker ask_extension(const struct clvet_environment *env, const char *name, void *object)
{
    return (struct asker){name, extension_function(env, name), object};
}

static cl_int put_question(struct asker asker, cl_uint query, size_t room, void *answer,
                           size_t *bytes)
{
    typedef cl_int CL_API_CALL info_function(void *, cl_uint, size_t, void *, size_t *);
    return ((info_function *)asker.function)(asker.object, query, room, answer, bytes);
}

cl_int try_query(struct asker asker, cl_uint query, size_t room)
{
    return put_question(asker, query, room,
                        clvet_own_memory(clvet_allocate(room + sizeof(cl_ulong), 1)), NULL);
}

void *fetch_reply(struct asker asker, cl_uint query, const char *query_name, size_t *bytes)
{
    const char *what = OWNED_TEXT("%s for %s", asker.name, query_name);
    *bytes = 0;
    expect_code(put_question(asker, query, 0, NULL, bytes), CL_SUCCESS, what);
    void *answer = clvet_own_memory(clvet_allocate(*bytes + 1, 1));
    if (*bytes > 0)
        expect_code(put_question(asker, query, *bytes, answer, NULL), CL_SUCCESS, what);
    return answer;
}

void expect_reply(struct asker asker, cl_uint query, const char *query_name, const void *wanted,
                  size_t bytes)
{
    size_t found_bytes;
    void *found = fetch_reply(asker, query, query_name, &found_bytes);
    CLVET_EXPECT(found_bytes == bytes, "%s answers %s with %zu bytes, and must answer with %zu",
                 asker.name, query_name, found_bytes, bytes);
    clvet_expect_same_bytes(found, wanted, bytes, "%s for %s", asker.name, query_name);
}

void expect_word(struct asker asker, cl_uint query, const char *query_name, cl_uint wanted)
{
    expect_reply(asker, query, query_name, &wanted, sizeof wanted);
}
