/* A build gives the program that was asked for, or an error. */
#include "../programs/linking.h"

static cl_program value_program(const struct clvet_environment *env)
{
    return program_from_text(env, clvet_own_memory(clvet_load_source("compiler_value.cl")));
}

static void expect_value(const struct clvet_environment *env, cl_program program, cl_uint value,
                         const char *what)
{
    cl_uint stored = *stored_values(env, program, 1);
    CLVET_EXPECT(stored == value, "%s stored %u, and must store %u", what, stored, value);
}

/* The options differ only in the order of two digits, after a long common part. That defeats a
 * cache whose key is their length, their sum or their beginning. */
static void build_for_value(const struct clvet_environment *env, cl_program program, cl_uint value)
{
    const char *options = clvet_own_memory(clvet_format("-DPADDING=%0300d -DVALUE=%u", 0, value));
    build_with_options(env, program, options);
}

static const cl_uint values[] = {12, 21, 12};

static void test_changed_define(const struct clvet_environment *env)
{
    for (size_t i = 0; i < CLVET_COUNT(values); i++) {
        cl_program program = value_program(env);
        build_for_value(env, program, values[i]);
        expect_value(env, program, values[i], "the same source, built with another -DVALUE,");
    }
}

static void test_rebuild(const struct clvet_environment *env)
{
    cl_program program = value_program(env);
    for (size_t i = 0; i < CLVET_COUNT(values); i++) {
        build_for_value(env, program, values[i]);
        expect_value(env, program, values[i], "one program, built again with another -DVALUE,");
    }
}

static void test_changed_source(const struct clvet_environment *env)
{
    const char *kernel = clvet_own_memory(clvet_load_source("compiler_value.cl"));
    for (size_t i = 0; i < CLVET_COUNT(values); i++) {
        const char *source = clvet_own_memory(
            clvet_format("/* %02000d */\n#define VALUE %u\n%s", 0, values[i], kernel));
        cl_program program = program_from_text(env, source);
        build_with_options(env, program, "");
        expect_value(env, program, values[i], "a source with two digits exchanged");
    }
}

static cl_program through_binary(const struct clvet_environment *env, cl_program program)
{
    cl_program loaded = reloaded(env, program);
    build_with_options(env, loaded, "");
    return loaded;
}

/* Both programs are built before either is loaded, so that a driver cannot pass by handing back
 * the last one that it built. */
static void test_binary(const struct clvet_environment *env)
{
    cl_program programs[2];
    for (size_t i = 0; i < CLVET_COUNT(programs); i++)
        build_for_value(env, programs[i] = value_program(env), values[i]);
    for (size_t i = 0; i < CLVET_COUNT(programs); i++)
        expect_value(env, through_binary(env, programs[i]), values[i],
                     "a program loaded from its binary");
}

struct failed_build {
    cl_program program;
    cl_int error;
};

/* Without a definition of VALUE the source uses an undeclared name. */
static void *fail_a_build(const struct clvet_environment *env)
{
    struct failed_build *build = clvet_own_memory(clvet_allocate(1, sizeof *build));
    build->program = value_program(env);
    build->error = clBuildProgram(build->program, 1, &env->device, "", NULL, NULL);
    return build;
}

static void check_error_code(const struct clvet_environment *env)
{
    const struct failed_build *build = env->prepared;
    CLVET_EXPECT(build->error == CL_BUILD_PROGRAM_FAILURE,
                 "clBuildProgram gave %s for an undeclared name, and must give "
                 "CL_BUILD_PROGRAM_FAILURE",
                 clvet_error_name(build->error));
}

static void check_status(const struct clvet_environment *env)
{
    const struct failed_build *build = env->prepared;
    cl_build_status status = CL_BUILD_NONE;
    CLVET_CL(clGetProgramBuildInfo(build->program, env->device, CL_PROGRAM_BUILD_STATUS,
                                   sizeof status, &status, NULL));
    CLVET_EXPECT(status == CL_BUILD_ERROR,
                 "CL_PROGRAM_BUILD_STATUS is %d after a failed build, and must be %d", status,
                 CL_BUILD_ERROR);
}

static void check_next_build(const struct clvet_environment *env)
{
    cl_program next = value_program(env);
    build_for_value(env, next, values[0]);
    expect_value(env, next, values[0], "a program built after a failed one");
}

static const struct rule after_failure[] = {
    {"code", check_error_code}, {"status", check_status}, {"next_build", check_next_build}};

/* The log is a string. What it says, if anything, is the driver's choice. */
static void test_build_log(const struct clvet_environment *env)
{
    const struct failed_build *build = fail_a_build(env);
    size_t bytes;
    const char *log = build_log_of(env, build->program, &bytes);
    CLVET_EXPECT(
        strlen(log) < bytes,
        "CL_PROGRAM_BUILD_LOG has no zero in its %zu bytes, and a string must end with one", bytes);
    if (!log[strspn(log, " \t\r\n")])
        clvet_note("the log of a failed build is empty");
}

static const struct clvet_api_test tests[] = {
    {"api/compiler/changed_define", test_changed_define},
    {"api/compiler/changed_source", test_changed_source},
    {"api/compiler/rebuild", test_rebuild},
    {"api/compiler/binary", test_binary},
    {"api/compiler/build_error", RULES(after_failure), .prepare = fail_a_build},
    {"api/compiler/build_log", test_build_log, .withdrawn_rule = "a log that is not empty"},
};

CLVET_REGISTER_API_TESTS(tests);
