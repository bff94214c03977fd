#include "usage.h"

void expect_accepted(const char *use, cl_int error, const char *call)
{
    if (error != CL_SUCCESS)
        clvet_fail_fatally("%.*s gives %s, and must accept %s", (int)strcspn(call, "("), call,
                           clvet_error_name(error), use);
}

const char *describe_use(const struct clvet_environment *env, cl_device_info query, size_t amount,
                         const char *unit)
{
    const char *use =
        clvet_own_memory(clvet_format("%zu %s, within a %s of %" PRIu64, amount, unit,
                                      query_name(query), clvet_query_number(env, query)));
    clvet_phase("using %s", use);
    return use;
}

size_t limit_within(const struct clvet_environment *env, cl_device_info query, size_t cap)
{
    uint64_t limit = clvet_query_number(env, query);
    CLVET_EXPECT(limit > 0, "%s is 0, and must be more to be of use", query_name(query));
    if (limit <= cap)
        return (size_t)limit;
    clvet_note("%s is %" PRIu64 ", of which the test uses %zu", query_name(query), limit, cap);
    return cap;
}

void expect_gathered(const struct clvet_environment *env, cl_kernel kernel, const cl_uint *words,
                     size_t count, const char *use)
{
    enum { PROBES = 256 };
    cl_uint indices[PROBES], found[PROBES];
    for (size_t i = 0; i < PROBES; i++)
        indices[i] = (cl_uint)((uint64_t)i * (count - 1) / (PROBES - 1));
    cl_mem probes = clvet_bind_new_buffer(env, kernel, 0, sizeof indices, indices);
    WITHIN_LIMIT(use, clEnqueueNDRangeKernel(env->queue, kernel, 1, NULL, &(size_t){PROBES}, NULL,
                                             0, NULL, NULL));
    WITHIN_LIMIT(use, clFinish(env->queue));
    clvet_read_buffer(env, probes, sizeof found, found);
    for (size_t i = 0; i < PROBES; i++)
        CLVET_EXPECT(found[i] == words[indices[i]],
                     "with %s, a kernel reads 0x%08X at index %u, and must read 0x%08X", use,
                     found[i], indices[i], words[indices[i]]);
}
