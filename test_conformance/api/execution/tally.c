#include "tally.h"

void *step_kernel(const struct clvet_environment *env)
{
    return clvet_compile_kernel(env, "execution.cl", "take_step", NULL);
}

struct tally create_tally(const struct clvet_environment *env, cl_kernel kernel, size_t count)
{
    cl_uint *words = clvet_seeded_bytes(env, count, count * sizeof *words);
    return (struct tally){env,   kernel, clvet_create_buffer(env, count * sizeof *words, words),
                          count, words,  clvet_own_memory(clvet_allocate(count, sizeof *words))};
}

void enqueue_step(const struct tally *tally, struct step step)
{
    size_t items = step.items ? step.items : tally->count;
    CLVET_SET_ARGUMENT(tally->kernel, 0, tally->buffer);
    CLVET_SET_ARGUMENT(tally->kernel, 1, step.number);
    cl_int error =
        clEnqueueNDRangeKernel(step.queue ? step.queue : tally->env->queue, tally->kernel, 1, NULL,
                               &items, step.group ? &step.group : NULL, step.after != NULL,
                               step.after ? &step.after : NULL, step.event);
    if (error != CL_SUCCESS)
        clvet_fail_fatally("clEnqueueNDRangeKernel gave %s for %zu work-items",
                           clvet_error_name(error), items);
    for (size_t id = 0; id < items; id++)
        tally->expected[id] = 5 * tally->expected[id] + (step.number ^ (cl_uint)id);
}

void expect_tally(const struct tally *tally, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = clvet_own_memory(clvet_vformat(format, arguments));
    va_end(arguments);
    size_t bytes = tally->count * sizeof(cl_uint);
    void *actual = memset(tally->actual, 0, bytes);
    clvet_read_buffer(tally->env, tally->buffer, bytes, actual);
    clvet_expect_same_bytes(actual, tally->expected, bytes, "the buffer after %s", cause);
}

void expect_complete(cl_event event, const char *command)
{
    cl_int status = CL_QUEUED;
    CLVET_CL(
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    if (status < 0)
        clvet_fail_fatally("%s ended with %s", command, clvet_error_name(status));
    if (status != CL_COMPLETE)
        clvet_fail_fatally("%s has the status %d, and must be CL_COMPLETE", command, status);
}
