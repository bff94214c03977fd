/* Commands wait for what they must, and so does the host. */
#include "hold.h"

#include <poll.h>

enum { WORDS = 256, BYTES = WORDS * sizeof(cl_uint), CALLBACK_WAIT_MS = 20000 };

static cl_event enqueue_after(const struct tally *tally, cl_command_type type, cl_event after)
{
    cl_command_queue queue = tally->env->queue;
    cl_mem buffer = tally->buffer;
    void *host = tally->expected;
    cl_event event = NULL;
    if (type == CL_COMMAND_NDRANGE_KERNEL)
        enqueue_step(tally, (struct step){1, 0, 1, queue, after, &event});
    else if (type == CL_COMMAND_READ_BUFFER)
        CLVET_CL(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, BYTES, host, 1, &after, &event));
    else if (type == CL_COMMAND_WRITE_BUFFER)
        CLVET_CL(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, BYTES, host, 1, &after, &event));
    else if (type == CL_COMMAND_COPY_BUFFER)
        CLVET_CL(clEnqueueCopyBuffer(queue, buffer, clvet_create_buffer(tally->env, BYTES, NULL), 0,
                                     0, BYTES, 1, &after, &event));
    else if (type == CL_COMMAND_FILL_BUFFER)
        CLVET_CL(clEnqueueFillBuffer(queue, buffer, host, 4, 0, 4, 1, &after, &event));
    else
        CLVET_CL(clEnqueueMarkerWithWaitList(queue, 1, &after, &event));
    return clvet_own_event(event);
}

static void test_wait_lists(const struct clvet_environment *env)
{
    static const struct {
        cl_command_type type;
        const char *name;
    } commands[] = {{NAMED(CL_COMMAND_NDRANGE_KERNEL)}, {NAMED(CL_COMMAND_READ_BUFFER)},
                    {NAMED(CL_COMMAND_WRITE_BUFFER)},   {NAMED(CL_COMMAND_COPY_BUFFER)},
                    {NAMED(CL_COMMAND_FILL_BUFFER)},    {NAMED(CL_COMMAND_MARKER)}};
    struct tally tally = warm_tally(env, WORDS);
    for (size_t i = 0; i < CLVET_COUNT(commands); i++) {
        struct hold *hold = begin_hold(env);
        cl_event event = enqueue_after(&tally, commands[i].type, hold->event);
        CLVET_CL(clWaitForEvents(1, &event));
        expect_held(hold, clvet_own_memory(clvet_format("the wait for %s", commands[i].name)));
        expect_complete(event, commands[i].name);
        expect_tally(&tally, "%s", commands[i].name);
    }
}

static void test_blocking_calls(const struct clvet_environment *env)
{
    struct tally tally = warm_tally(env, WORDS);
    struct hold *hold = hold_launch(&tally, NULL, NULL);
    CLVET_CL(clFinish(env->queue));
    expect_held(hold, "clFinish");

    hold = hold_launch(&tally, NULL, NULL);
    cl_uint *words = clvet_seeded_bytes(env, 0, BYTES);
    clvet_read_buffer(env, tally.buffer, BYTES, words);
    expect_held(hold, "a blocking read");
    clvet_expect_same_bytes(words, tally.expected, BYTES, "a blocking read behind a launch");

    hold = hold_launch(&tally, NULL, NULL);
    cl_int error;
    void *mapped = clEnqueueMapBuffer(env->queue, tally.buffer, CL_TRUE, CL_MAP_READ, 0, BYTES, 0,
                                      NULL, NULL, &error);
    CLVET_CL_ERROR(error, "clEnqueueMapBuffer");
    expect_held(hold, "a blocking map");
    clvet_expect_same_bytes(mapped, tally.expected, BYTES, "a blocking map behind a launch");
    CLVET_CL(clEnqueueUnmapMemObject(env->queue, tally.buffer, mapped, 0, NULL, NULL));

    /* A blocking write may return early, but only with a copy of its own. */
    hold = hold_launch(&tally, NULL, NULL);
    memcpy(tally.expected, words, BYTES);
    CLVET_CL(
        clEnqueueWriteBuffer(env->queue, tally.buffer, CL_TRUE, 0, BYTES, words, 0, NULL, NULL));
    memset(words, 0, BYTES);
    pthread_join(hold->thread, NULL);
    expect_tally(&tally, "a blocking write whose source was then cleared");
}

static cl_command_queue create_queue(const struct clvet_environment *env,
                                     cl_command_queue_properties properties)
{
    cl_int error;
    cl_command_queue queue = clCreateCommandQueue(env->context, env->device, properties, &error);
    CLVET_CL_ERROR(error, "clCreateCommandQueue");
    return queue;
}

static void test_two_queues(const struct clvet_environment *env)
{
    struct tally tally = warm_tally(env, WORDS);
    cl_command_queue other = create_queue(env, 0);
    cl_event first;
    struct hold *hold = hold_launch(&tally, other, &first);
    CLVET_CL(clFlush(other));
    enqueue_step(&tally, (struct step){2, .group = 1, .after = first});
    CLVET_CL(clFinish(env->queue));
    expect_held(hold, "a launch that follows one in another queue");
    expect_tally(&tally, "launches in two queues");
    CLVET_CL(clReleaseCommandQueue(other));
}

/* A queue that runs in order passes too, so a device that has no other kind is not skipped. */
static void test_queue_barrier(const struct clvet_environment *env)
{
    struct tally tally = warm_tally(env, WORDS);
    cl_command_queue queue = create_queue(env, clvet_query_number(env, CL_DEVICE_QUEUE_PROPERTIES) &
                                                   CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    struct hold *hold = hold_launch(&tally, queue, NULL);
    CLVET_CL(clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL));
    cl_event last;
    enqueue_step(&tally, (struct step){2, .group = 1, .queue = queue, .event = &last});
    clvet_own_event(last);
    CLVET_CL(clWaitForEvents(1, &last));
    expect_held(hold, "a launch behind a barrier");
    expect_tally(&tally, "launches on both sides of a barrier");
    CLVET_CL(clReleaseCommandQueue(queue));
}

struct calls {
    struct hold *hold;
    atomic_int status, count;
    atomic_bool early;
};

static void CL_CALLBACK count_call(cl_event event, cl_int status, void *argument)
{
    (void)event;
    struct calls *calls = argument;
    calls->status = status;
    calls->early = !calls->hold->over;
    calls->count++;
}

static void test_callback(const struct clvet_environment *env)
{
    struct tally tally = warm_tally(env, WORDS);
    struct calls *calls = clvet_own_memory(clvet_allocate(1, sizeof *calls));
    cl_event event;
    calls->hold = hold_launch(&tally, NULL, &event);
    CLVET_CL(clSetEventCallback(event, CL_COMPLETE, count_call, calls));
    CLVET_CL(clFinish(env->queue));
    expect_held(calls->hold, "clFinish");
    for (int waited = 0; calls->count == 0 && waited < CALLBACK_WAIT_MS; waited++)
        poll(NULL, 0, 1);
    CLVET_EXPECT(calls->count == 1, "a callback was called %d times, and must be called once",
                 calls->count);
    CLVET_EXPECT(!calls->early, "a callback for CL_COMPLETE came before its launch could start");
    CLVET_EXPECT(calls->status == CL_COMPLETE, "a callback got the status %d for a good launch",
                 calls->status);
}

static const struct clvet_api_test tests[] = {
    {"api/execution/wait_lists", test_wait_lists, .needs.version = CLVET_VERSION(1, 2)},
    {"api/execution/blocking_calls", test_blocking_calls, .needs.version = CLVET_VERSION(1, 1)},
    {"api/execution/two_queues", test_two_queues, .needs.version = CLVET_VERSION(1, 1)},
    {"api/execution/queue_barrier", test_queue_barrier, .needs.version = CLVET_VERSION(1, 2)},
    {"api/execution/callback", test_callback, .needs.version = CLVET_VERSION(1, 1)},
};

CLVET_REGISTER_API_TESTS(tests);
