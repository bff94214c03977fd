/* Commands wait for what they must, and so does the host. */
#include "../common/commands.h"
#include "../memory/mapping.h"
#include "hold.h"

#include <poll.h>

enum { WORDS = 256, BYTES = WORDS * sizeof(cl_uint), CALLBACK_WAIT_MS = 20000 };

/* The hold comes last in the list, behind an event that has ended. */
static void test_wait_list(const struct clvet_environment *env)
{
    const struct command *command = env->row;
    struct ready_command *ready = ready_command(env, command, env->prepared);
    cl_event ended = user_event(env);
    CLVET_CL(clSetUserEventStatus(ended, CL_COMPLETE));
    struct hold *hold = begin_hold(env);
    cl_event event =
        submit_command(ready, (struct enqueuing){env->queue, 2, (cl_event[]){ended, hold->event}});
    CLVET_CL(clWaitForEvents(1, &event));
    expect_held(hold, OWNED_TEXT("the wait for %s", command->type_name));
    expect_complete(event, command->type_name);
    finish_command(ready);
}

static void check_finish(const struct clvet_environment *env)
{
    struct tally tally = warm_tally(env, env->prepared, WORDS);
    struct hold *hold = hold_launch(&tally, NULL, NULL);
    CLVET_CL(clFinish(env->queue));
    expect_held(hold, "clFinish");
}

static void check_blocking_read(const struct clvet_environment *env)
{
    struct tally tally = warm_tally(env, env->prepared, WORDS);
    struct hold *hold = hold_launch(&tally, NULL, NULL);
    clvet_read_buffer(env, tally.buffer, BYTES, tally.actual);
    expect_held(hold, "a blocking read");
    clvet_expect_same_bytes(tally.actual, tally.expected, BYTES, "a blocking read behind a launch");
}

static void check_blocking_map(const struct clvet_environment *env)
{
    struct tally tally = warm_tally(env, env->prepared, WORDS);
    struct hold *hold = hold_launch(&tally, NULL, NULL);
    cl_int error;
    void *mapped = clEnqueueMapBuffer(env->queue, tally.buffer, CL_TRUE, CL_MAP_READ, 0, BYTES, 0,
                                      NULL, NULL, &error);
    CLVET_CL_ERROR(error, "clEnqueueMapBuffer");
    own_mapping(env->queue, tally.buffer, mapped);
    expect_held(hold, "a blocking map");
    clvet_expect_same_bytes(mapped, tally.expected, BYTES, "a blocking map behind a launch");
}

/* A blocking write may return early, but only with a copy of its own. */
static void check_blocking_write(const struct clvet_environment *env)
{
    struct tally tally = warm_tally(env, env->prepared, WORDS);
    cl_uint *words = clvet_seeded_bytes(env, 0, BYTES);
    hold_launch(&tally, NULL, NULL);
    memcpy(tally.expected, words, BYTES);
    CLVET_CL(
        clEnqueueWriteBuffer(env->queue, tally.buffer, CL_TRUE, 0, BYTES, words, 0, NULL, NULL));
    memset(words, 0, BYTES);
    expect_tally(&tally, "a blocking write whose source was then cleared");
}

static const struct rule blocking_calls[] = {{"finish", check_finish},
                                             {"read", check_blocking_read},
                                             {"map", check_blocking_map},
                                             {"write", check_blocking_write}};

static void test_two_queues(const struct clvet_environment *env)
{
    struct tally tally = warm_tally(env, step_kernel(env), WORDS);
    cl_command_queue other = queue_with(env, 0);
    cl_event first;
    struct hold *hold = hold_launch(&tally, other, &first);
    CLVET_CL(clFlush(other));
    enqueue_step(&tally, (struct step){2, .group = 1, .after = first});
    CLVET_CL(clFinish(env->queue));
    expect_held(hold, "a launch that follows one in another queue");
    expect_tally(&tally, "launches in two queues");
}

/* A queue that runs in order passes too, so a device that has no other kind is not skipped. */
static void test_queue_barrier(const struct clvet_environment *env)
{
    struct tally tally = warm_tally(env, step_kernel(env), WORDS);
    cl_command_queue queue = queue_with(env, loosest_order(env));
    struct hold *hold = hold_launch(&tally, queue, NULL);
    CLVET_CL(clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL));
    cl_event last;
    enqueue_step(&tally, (struct step){2, .group = 1, .queue = queue, .event = &last});
    clvet_own_event(last);
    CLVET_CL(clWaitForEvents(1, &last));
    expect_held(hold, "a launch behind a barrier");
    expect_tally(&tally, "launches on both sides of a barrier");
}

/* Static, since a faulty driver may call at any time, even after the case has ended. */
static struct {
    atomic_int count;
    cl_int status;
    uint64_t first_ns;
} calls;

static void CL_CALLBACK count_call(cl_event event, cl_int status, void *argument)
{
    (void)event, (void)argument;
    if (calls.count == 0) {
        calls.status = status;
        calls.first_ns = clvet_now_ns();
    }
    calls.count++;
}

/* Returns the hold that the launch was behind. */
static void *await_callback(const struct clvet_environment *env)
{
    struct tally tally = warm_tally(env, step_kernel(env), WORDS);
    cl_event event;
    calls.count = 0;
    struct hold *hold = hold_launch(&tally, NULL, &event);
    CLVET_CL(clSetEventCallback(event, CL_COMPLETE, count_call, NULL));
    CLVET_CL(clFinish(env->queue));
    for (int waited = 0; (calls.count == 0 || !hold->over) && waited < CALLBACK_WAIT_MS; waited++)
        poll(NULL, 0, 1);
    return hold;
}

static void check_one_call(const struct clvet_environment *env)
{
    (void)env;
    if (calls.count != 1)
        clvet_fail_fatally("a callback was called %d times, and must be called once", calls.count);
}

static void require_call(void)
{
    CLVET_REQUIRE(calls.count > 0, "the callback was never called");
}

static void check_call_time(const struct clvet_environment *env)
{
    const struct hold *hold = env->prepared;
    require_call();
    CLVET_EXPECT(hold->over && calls.first_ns >= hold->over_ns,
                 "a callback for CL_COMPLETE came before its launch could start");
}

static void check_call_status(const struct clvet_environment *env)
{
    (void)env;
    require_call();
    CLVET_EXPECT(calls.status == CL_COMPLETE,
                 "a callback got the status %d for a good launch, and must get CL_COMPLETE",
                 calls.status);
}

static const struct rule of_callback[] = {
    {"once", check_one_call}, {"after_launch", check_call_time}, {"status", check_call_status}};

static const struct clvet_api_test tests[] = {
    {"api/execution/wait_lists", test_wait_list, .list_cases = list_commands,
     .prepare = step_kernel, .needs.version = CLVET_VERSION(1, 2)},
    {"api/execution/blocking_calls", RULES(blocking_calls), .prepare = step_kernel,
     .needs.version = CLVET_VERSION(1, 1)},
    {"api/execution/two_queues", test_two_queues, .needs.version = CLVET_VERSION(1, 1)},
    {"api/execution/queue_barrier", test_queue_barrier, .needs.version = CLVET_VERSION(1, 2)},
    {"api/execution/callback", RULES(of_callback), .prepare = await_callback,
     .needs.version = CLVET_VERSION(1, 1)},
};

CLVET_REGISTER_API_TESTS(tests);
