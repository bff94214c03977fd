/* A variable at program scope belongs to its program: all its kernels share it, for good. */
#include "language.h"

enum { SMALL = 64, LEAST_LIMIT = 64 << 10 };

static cl_program build_variables(const struct clvet_environment *env, size_t largest)
{
    require_feature(env, "__opencl_c_program_scope_global_variables");
    clvet_require_compiler(env);
    return clvet_create_program(env, clvet_own_memory(clvet_load_source("variable_lifetime.cl")),
                                OWNED_TEXT("-DLARGEST=%zu", largest));
}

static void add(const struct clvet_environment *env, cl_program program, cl_uint amount)
{
    cl_kernel kernel = clvet_take_kernel(program, "add");
    CLVET_SET_ARGUMENT(kernel, 0, amount);
    clvet_run_kernel(env, kernel, 1, 1);
}

static void expect_state(const struct clvet_environment *env, cl_program program, cl_uint total,
                         cl_uint last_amount, const char *when)
{
    cl_kernel kernel = clvet_take_kernel(program, "report");
    cl_mem out = clvet_bind_new_buffer(env, kernel, 0, 2 * sizeof(cl_uint), NULL);
    clvet_run_kernel(env, kernel, 1, 1);
    const cl_uint *found = fetch_buffer(env, out, 2 * sizeof(cl_uint));
    CLVET_EXPECT(found[0] == total && found[1] == 3 * last_amount,
                 "%s, variable_lifetime.cl reports %u and %u, and must report %u and %u", when,
                 found[0], found[1], total, 3 * last_amount);
}

static void check_between_kernels(const struct clvet_environment *env)
{
    cl_program program = build_variables(env, SMALL);
    expect_state(env, program, 100, 0, "at first");
    add(env, program, 5);
    expect_state(env, program, 1105, 5, "after a launch of another kernel");
    add(env, program, 7);
    expect_state(env, program, 3112, 7, "after two launches");
}

static void check_between_programs(const struct clvet_environment *env)
{
    cl_program first = build_variables(env, SMALL);
    add(env, first, 5);
    cl_program second = build_variables(env, SMALL);
    expect_state(env, second, 100, 0, "in a second program from the same source");
    add(env, second, 7);
    expect_state(env, first, 1105, 5, "after a launch from a second program");
}

/* Up to a size that compilers handle quickly. */
static size_t largest_variable(const struct clvet_environment *env)
{
    require_feature(env, "__opencl_c_program_scope_global_variables");
    return (size_t)fmin((double)clvet_query_number(env, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE),
                        16 * LEAST_LIMIT);
}

static void check_largest(const struct clvet_environment *env)
{
    cl_program program = build_variables(env, largest_variable(env));
    add(env, program, 5);
    expect_state(env, program, 1105, 5, "with a variable of the largest size");
}

static void check_total_size(const struct clvet_environment *env)
{
    const size_t largest = largest_variable(env);
    size_t total = 0;
    CLVET_CL(clGetProgramBuildInfo(build_variables(env, largest), env->device,
                                   CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, sizeof total,
                                   &total, NULL));
    CLVET_EXPECT(
        total >= largest,
        "CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE is %zu, and one variable has %zu bytes", total,
        largest);
}

static const struct rule rules[] = {{"between_kernels", check_between_kernels},
                                    {"between_programs", check_between_programs},
                                    {"largest", check_largest},
                                    {"total_size", check_total_size}};

static const struct clvet_api_test tests[] = {
    {"api/language/variable_lifetime", check_rule, DEFAULT_CASES(rules),
     .needs.version = CLVET_VERSION(2, 0)},
};

CLVET_REGISTER_API_TESTS(tests);
