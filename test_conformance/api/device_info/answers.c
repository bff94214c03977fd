/* Each query answers in the form that the specification gives it, and refuses a wrong call. */
#include "../common/answers.h"
#include "queries.h"

enum { GUARD_BYTES = 64, LONGEST_ANSWER = 1 << 24 };

static struct question question_for(const struct clvet_environment *env, const struct query *query)
{
    return (struct question){{DEVICE_INFO, env->device}, query->id, query->name};
}

/* The bytes after the end of a name mean nothing. */
static bool is_same_answer(const struct query *query, const void *first, const void *second,
                           size_t size)
{
    if (query->kind == TEXT)
        return strncmp(first, second, size) == 0;
    if (query->kind == ARRAY && query->size == sizeof(cl_name_version)) {
        const cl_name_version *a = first, *b = second;
        for (size_t i = 0; i < size / sizeof *a; i++)
            if (a[i].version != b[i].version || strncmp(a[i].name, b[i].name, sizeof a->name) != 0)
                return false;
        return true;
    }
    return query->kind == UNSTEADY || memcmp(first, second, size) == 0;
}

static void check_value(const struct clvet_environment *env, const struct query *query, size_t size)
{
    const void *exact = guarded_answer(question_for(env, query), size, size, 0xA5);
    const void *roomy = guarded_answer(question_for(env, query), size, size + GUARD_BYTES, 0x5A);
    CLVET_CHECK(is_same_answer(query, exact, roomy, size),
                "%s gives two different answers, and must fill all %zu bytes with the same",
                query->name, size);
    CLVET_CHECK(query->kind != TEXT || memchr(exact, 0, size),
                "%s has no zero in its %zu bytes, and a string must end with one", query->name,
                size);
    const cl_bool *flags = exact;
    for (size_t i = 0; query->kind == BOOLEAN && i < size / sizeof *flags; i++)
        CLVET_CHECK(flags[i] <= CL_TRUE, "%s is %u, and must be CL_FALSE (0) or CL_TRUE (1)",
                    query->name, flags[i]);
}

static void test_answer(const struct clvet_environment *env)
{
    const struct query *query = env->row;
    require_query(env, query->id);
    size_t size = SIZE_MAX;
    cl_int error = clGetDeviceInfo(env->device, query->id, 0, NULL, &size);
    CLVET_EXPECT(error == CL_SUCCESS, "%s gives %s, and must answer on a device with this %s",
                 query->name, clvet_error_name(error),
                 query->extension ? "version and these extensions" : "version");
    CLVET_EXPECT(size <= LONGEST_ANSWER,
                 "%s has a size of %zu bytes, and the test reads at most %d", query->name, size,
                 LONGEST_ANSWER);
    bool repeats = query->kind == TEXT || query->kind == ARRAY;
    CLVET_EXPECT(repeats ? size % query->size == 0 : size == query->size,
                 "%s has a size of %zu bytes, and must have %s%zu", query->name, size,
                 repeats ? "a multiple of " : "", query->size);
    CLVET_EXPECT(size > 0 || query->kind == ARRAY,
                 "%s has a size of 0 bytes, and even an empty string must have 1", query->name);
    if (size > 0)
        check_value(env, query, size);
}

static void test_short_buffer(const struct clvet_environment *env)
{
    const struct query *query = env->row;
    require_query(env, query->id);
    size_t size = 0;
    cl_int error = clGetDeviceInfo(env->device, query->id, 0, NULL, &size);
    CLVET_REQUIRE(error == CL_SUCCESS && size > 0 && size <= LONGEST_ANSWER,
                  "the query has no answer to cut short");
    expect_short_buffer_refused(question_for(env, query), size);
}

static void list_queries(struct clvet_case_list *list, const void *argument)
{
    (void)argument;
    for (const struct query *query = queries; query < queries + query_count; query++)
        add_query_case(list, query, query->id);
}

static void test_unknown_query(const struct clvet_environment *env)
{
    cl_ulong answer;
    cl_int error = clGetDeviceInfo(env->device, CL_KERNEL_NUM_ARGS, sizeof answer, &answer, NULL);
    CLVET_EXPECT(error == CL_INVALID_VALUE,
                 "clGetDeviceInfo gives %s for a query of kernels, and must give CL_INVALID_VALUE",
                 clvet_error_name(error));
}

static const struct clvet_api_test tests[] = {
    {"api/device_info/answers", test_answer, .list_cases = list_queries},
    {"api/device_info/short_buffer", test_short_buffer, .list_cases = list_queries},
    {"api/device_info/unknown_query", test_unknown_query},
};

CLVET_REGISTER_API_TESTS(tests);
