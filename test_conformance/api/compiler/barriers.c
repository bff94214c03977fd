/* A barrier holds every work-item of its group, and publishes what they stored. */
#include "../rules.h"

enum { GROUPS = 3, ROUNDS = 3, LARGEST_GROUP = 256, ODD_GROUP = 13 };

/* What `pass_round` does to the values of one group. */
static void pass_round(cl_uint *values, size_t size, size_t group)
{
    cl_uint slots[LARGEST_GROUP];
    for (size_t turn = 0; turn < ROUNDS + group; turn++)
        for (size_t mirrored = 0; mirrored <= (turn + group) % 2; mirrored++) {
            memcpy(slots, values, size * sizeof *slots);
            for (size_t id = 0; id < size; id++)
                values[id] =
                    31 * slots[id] + slots[mirrored ? size - 1 - id : (id + turn + 1) % size];
        }
}

static void check_group_size(const struct clvet_environment *env, cl_kernel kernel, size_t size,
                             bool global)
{
    const cl_uint rounds = ROUNDS;
    size_t bytes = GROUPS * size * sizeof(cl_uint);
    cl_uint *expected = clvet_seeded_bytes(env, size, bytes), actual[GROUPS * LARGEST_GROUP];
    cl_mem values = clvet_bind_new_buffer(env, kernel, 0, bytes, expected);
    if (global)
        clvet_bind_new_buffer(env, kernel, 1, bytes, NULL);
    else
        CLVET_CL(clSetKernelArg(kernel, 1, size * sizeof(cl_uint), NULL));
    CLVET_SET_ARGUMENT(kernel, 2, rounds);
    clvet_run_kernel(env, kernel, GROUPS * size, size);
    clvet_read_buffer(env, values, bytes, actual);
    for (size_t group = 0; group < GROUPS; group++)
        pass_round(expected + group * size, size, group);
    clvet_expect_same_bytes(actual, expected, bytes,
                            "words passed across barriers in work-groups of %zu", size);
}

static void test_barriers(const struct clvet_environment *env)
{
    const char *options = env->argument;
    cl_kernel kernel = clvet_compile_kernel(env, "compiler_barriers.cl", "pass_round", options);
    /* The slots take at most half of the local memory, which leaves room for the kernel's own. */
    size_t fit =
        (size_t)clvet_min(clvet_query_number(env, CL_DEVICE_LOCAL_MEM_SIZE) / 8, LARGEST_GROUP);
    check_group_size(env, kernel, clvet_group_size_for(env, kernel, ODD_GROUP), options != NULL);
    check_group_size(env, kernel, clvet_group_size_for(env, kernel, clvet_max(fit, 1)),
                     options != NULL);
}

static const struct clvet_api_test tests[] = {
    {"api/compiler/barrier_local", test_barriers},
    {"api/compiler/barrier_global", test_barriers, "-DGLOBAL"},
};

CLVET_REGISTER_API_TESTS(tests);
