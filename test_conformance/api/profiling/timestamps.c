#include "timestamps.h"

const char *const stamp_names[] = {"QUEUED", "SUBMIT", "START", "END"};

/* Waits for the event and releases it. */
static struct timed_command read_stamps(const char *name, cl_event event, uint64_t host_before)
{
    CLVET_CL(clWaitForEvents(1, &event));
    struct timed_command command = {name, .host_before = host_before, .host_after = clvet_now_ns()};
    for (cl_uint stamp = 0; stamp < STAMP_COUNT; stamp++)
        CLVET_CL(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED + stamp,
                                         sizeof(cl_ulong), &command.stamps[stamp], NULL));
    CLVET_CL(clReleaseEvent(event));
    return command;
}

/* Every device allows work-groups of one. */
static cl_event launch(const struct clvet_environment *env, cl_kernel kernel, size_t items)
{
    const size_t group = 1;
    cl_event event;
    CLVET_CL(clEnqueueNDRangeKernel(env->queue, kernel, 1, NULL, &items, &group, 0, NULL, &event));
    return event;
}

cl_kernel spinning_kernel(const struct clvet_environment *env, cl_uint steps)
{
    cl_kernel kernel = clvet_compile_kernel(env, "profiling.cl", "spin", NULL);
    clvet_bind_new_buffer(env, kernel, 0, sizeof(cl_uint), NULL);
    CLVET_SET_ARGUMENT(kernel, 1, steps);
    clvet_run_kernel(env, kernel, 1, 1);
    return kernel;
}

struct timed_command time_launch(const struct clvet_environment *env, cl_kernel kernel,
                                 size_t items)
{
    uint64_t before = clvet_now_ns();
    return read_stamps("a kernel", launch(env, kernel, items), before);
}

const struct command_kind batch_kinds[] = {
    {"write", "a write"},  {"kernel", "a kernel"}, {"second_kernel", "a second kernel"},
    {"fill", "a fill"},    {"copy", "a copy"},     {"map", "a map"},
    {"unmap", "an unmap"}, {"read", "a read"},
};

struct timed_batch time_batch(const struct clvet_environment *env, cl_kernel kernel)
{
    enum { BYTES = 16384 };
    void *host = clvet_seeded_bytes(env, 0, BYTES);
    cl_mem from = clvet_bind_new_buffer(env, kernel, 0, BYTES, host),
           to = clvet_create_buffer(env, BYTES, host);
    cl_command_queue queue = env->queue;
    cl_event events[BATCH_COMMANDS];
    const cl_uint pattern = 1;
    cl_int error;

    uint64_t before = clvet_now_ns();
    CLVET_CL(clEnqueueWriteBuffer(queue, from, CL_FALSE, 0, BYTES, host, 0, NULL, &events[0]));
    events[1] = launch(env, kernel, 2);
    events[2] = launch(env, kernel, 1);
    CLVET_CL(clEnqueueFillBuffer(queue, from, &pattern, sizeof pattern, 0, BYTES / 2, 0, NULL,
                                 &events[3]));
    CLVET_CL(clEnqueueCopyBuffer(queue, from, to, 0, 0, BYTES, 0, NULL, &events[4]));
    cl_uint *mapped = clEnqueueMapBuffer(queue, to, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, BYTES,
                                         0, NULL, &events[5], &error);
    CLVET_CL_ERROR(error, "clEnqueueMapBuffer");
    *mapped += 1;
    CLVET_CL(clEnqueueUnmapMemObject(queue, to, mapped, 0, NULL, &events[6]));
    CLVET_CL(clEnqueueReadBuffer(queue, to, CL_FALSE, 0, BYTES, host, 0, NULL, &events[7]));
    CLVET_CL(clFinish(queue));

    struct timed_batch batch;
    for (size_t i = 0; i < BATCH_COMMANDS; i++)
        batch.commands[i] = read_stamps(batch_kinds[i].words, events[i], before);
    return batch;
}
