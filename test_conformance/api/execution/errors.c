/* A call that breaks a rule gets the specification's error, and the queue works afterwards. */
#include "tally.h"

enum { WORDS = 16, BYTES = WORDS * sizeof(cl_uint) };

static void check_error(const char *call, cl_int error, cl_int needed)
{
    CLVET_CHECK(error == needed, "%s gives %s, and must give %s", call, clvet_error_name(error),
                clvet_error_name(needed));
}

static void test_invalid_calls(const struct clvet_environment *env)
{
    cl_kernel kernel = step_kernel(env);
    struct tally tally = create_tally(env, kernel, WORDS);
    cl_uint words[WORDS] = {0};
    cl_command_queue queue = env->queue;
    check_error("a read past a buffer's end",
                clEnqueueReadBuffer(queue, tally.buffer, CL_TRUE, 1, BYTES, words, 0, NULL, NULL),
                CL_INVALID_VALUE);
    check_error("a write past a buffer's end",
                clEnqueueWriteBuffer(queue, tally.buffer, CL_TRUE, 1, BYTES, words, 0, NULL, NULL),
                CL_INVALID_VALUE);
    check_error("a copy onto its own source",
                clEnqueueCopyBuffer(queue, tally.buffer, tally.buffer, 0, 4, 8, 0, NULL, NULL),
                CL_MEM_COPY_OVERLAP);
    check_error("a launch whose arguments were never set",
                clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL),
                CL_INVALID_KERNEL_ARGS);
    check_error("an argument that the kernel does not have",
                clSetKernelArg(kernel, 2, sizeof(cl_uint), words), CL_INVALID_ARG_INDEX);
    check_error("an argument of 16 bytes for a uint",
                clSetKernelArg(kernel, 1, sizeof(cl_uint4), words), CL_INVALID_ARG_SIZE);
    enqueue_step(&tally, (struct step){.group = 1});
    expect_tally(&tally, "calls that were refused, and a launch");
}

static const struct clvet_api_test tests[] = {{"api/execution/invalid_calls", test_invalid_calls}};

CLVET_REGISTER_API_TESTS(tests);
