/* A call that breaks a rule gets the specification's error, and the queue works afterwards. */
#include "tally.h"

enum { WORDS = 16, BYTES = WORDS * sizeof(cl_uint) };

static cl_int read_past_end(const struct tally *tally)
{
    return clEnqueueReadBuffer(tally->env->queue, tally->buffer, CL_TRUE, 1, BYTES, tally->actual,
                               0, NULL, NULL);
}

static cl_int write_past_end(const struct tally *tally)
{
    return clEnqueueWriteBuffer(tally->env->queue, tally->buffer, CL_TRUE, 1, BYTES, tally->actual,
                                0, NULL, NULL);
}

static cl_int copy_onto_source(const struct tally *tally)
{
    return clEnqueueCopyBuffer(tally->env->queue, tally->buffer, tally->buffer, 0, 4, 8, 0, NULL,
                               NULL);
}

static cl_int launch_without_arguments(const struct tally *tally)
{
    return clEnqueueNDRangeKernel(tally->env->queue, tally->kernel, 1, NULL, &(size_t){1}, NULL, 0,
                                  NULL, NULL);
}

static cl_int set_missing_argument(const struct tally *tally)
{
    return clSetKernelArg(tally->kernel, 2, sizeof(cl_uint), tally->actual);
}

static cl_int set_wide_argument(const struct tally *tally)
{
    return clSetKernelArg(tally->kernel, 1, sizeof(cl_uint4), tally->actual);
}

static const struct invalid_call {
    const char *name, *words;
    cl_int (*make)(const struct tally *tally);
    cl_int error;
} calls[] = {
    {"read_past_end", "a read past a buffer's end", read_past_end, CL_INVALID_VALUE},
    {"write_past_end", "a write past a buffer's end", write_past_end, CL_INVALID_VALUE},
    {"copy_overlap", "a copy onto its own source", copy_onto_source, CL_MEM_COPY_OVERLAP},
    {"unset_arguments", "a launch whose arguments were never set", launch_without_arguments,
     CL_INVALID_KERNEL_ARGS},
    {"argument_index", "an argument that the kernel does not have", set_missing_argument,
     CL_INVALID_ARG_INDEX},
    {"argument_size", "an argument of 16 bytes for a uint", set_wide_argument, CL_INVALID_ARG_SIZE},
};

/* Each case takes a new kernel, whose arguments are not set. */
static void *build_program(const struct clvet_environment *env)
{
    clvet_require_compiler(env);
    return clvet_create_program(env, clvet_own_memory(clvet_load_source("execution.cl")), NULL);
}

/* A call that is accepted may have written anywhere. */
static void test_invalid_call(const struct clvet_environment *env)
{
    const struct invalid_call *call = env->row;
    struct tally tally = create_tally(env, clvet_take_kernel(env->prepared, "take_step"), WORDS);
    cl_int error = call->make(&tally);
    if (error == CL_SUCCESS)
        clvet_allow_unwinding(false);
    CLVET_EXPECT(error == call->error, "%s gives %s, and must give %s", call->words,
                 clvet_error_name(error), clvet_error_name(call->error));
    enqueue_step(&tally, (struct step){.group = 1});
    expect_tally(&tally, "a call that was refused, and a launch");
}

static const struct clvet_api_test tests[] = {
    {"api/execution/invalid_calls", test_invalid_call, .cases = CLVET_CASES(calls),
     .prepare = build_program},
};

CLVET_REGISTER_API_TESTS(tests);
