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

static void check_group_size(const struct clvet_environment *env, size_t most)
{
    cl_kernel kernel = env->prepared;
    const bool global = env->argument != NULL;
    const size_t size = clvet_group_size_for(env, kernel, most);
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

static void *compile_barriers(const struct clvet_environment *env)
{
    return clvet_compile_kernel(env, "compiler_barriers.cl", "pass_round", env->argument);
}

static void check_odd_group(const struct clvet_environment *env)
{
    check_group_size(env, ODD_GROUP);
}

/* The slots take at most half of the local memory, which leaves room for the kernel's own. */
static void check_large_group(const struct clvet_environment *env)
{
    size_t fit =
        (size_t)clvet_min(clvet_query_number(env, CL_DEVICE_LOCAL_MEM_SIZE) / 8, LARGEST_GROUP);
    check_group_size(env, clvet_max(fit, 1));
}

static const struct rule groups[] = {{"odd_group", check_odd_group},
                                     {"large_group", check_large_group}};

static const struct clvet_api_test tests[] = {
    {"api/compiler/barrier_local", RULES(groups), .prepare = compile_barriers},
    {"api/compiler/barrier_global", RULES(groups), .prepare = compile_barriers,
     .argument = "-DGLOBAL"},
};

CLVET_REGISTER_API_TESTS(tests);
