/* An event's callbacks come once each, with their own arguments, and an error ends what waits. */
#include "../common/commands.h"
#include "../common/specimens.h"
#include "../execution/tally.h"

#include <poll.h>

enum { MOST_CALLBACKS = 32, AN_ERROR = CL_OUT_OF_RESOURCES };

/* Static, since a faulty driver may call at any time, even after the case has ended. */
static struct call {
    atomic_int count;
    cl_event event;
    cl_int status;
    cl_event completes; /* a user event that the callback sets */
} calls[MOST_CALLBACKS];

static void CL_CALLBACK note_call(cl_event event, cl_int status, void *argument)
{
    struct call *call = argument;
    call->event = event;
    call->status = status;
    if (call->completes)
        clSetUserEventStatus(call->completes, CL_COMPLETE);
    call->count++;
}

static void watch(cl_event event, cl_int status, size_t slot, cl_event completes)
{
    calls[slot] = (struct call){.status = CL_QUEUED, .completes = completes};
    CLVET_CL(clSetEventCallback(event, status, note_call, &calls[slot]));
}

/* With a negative `status`, any error will do. */
static void expect_call(size_t slot, cl_event event, cl_int status)
{
    const struct call *call = &calls[slot];
    await_count(&call->count, 1);
    if (call->count != 1)
        clvet_fail_fatally("a callback was called %d times, and must be called once", call->count);
    CLVET_EXPECT(call->event == event, "a callback got another event than its own");
    CLVET_EXPECT(status < 0 ? call->status < 0 : call->status == status,
                 "a callback got the status %d, and must get %s", call->status,
                 status < 0 ? "an error" : OWNED_TEXT("the %d that it was set for", status));
}

static cl_event read_after(const struct trial *t, cl_mem buffer, cl_event after)
{
    cl_event event;
    CLVET_CL(clEnqueueReadBuffer(t->queue, buffer, CL_FALSE, 0, 4, t->host, 1, &after, &event));
    return clvet_own_event(event);
}

static void check_before_start(const struct trial *t, cl_int status, size_t count)
{
    cl_mem buffer = a_buffer(t);
    cl_event gate = close_gate(t->env), event = read_after(t, buffer, gate);
    for (size_t slot = 0; slot < count; slot++)
        watch(event, status, slot, NULL);
    poll(NULL, 0, 2);
    CLVET_CHECK(status == CL_SUBMITTED || calls[0].count == 0,
                "a callback for the status %d came while its command waited", status);
    open_gate(gate, CL_COMPLETE);
    CLVET_CL(clFinish(t->queue));
    for (size_t slot = 0; slot < count; slot++)
        expect_call(slot, event, status);
}

static void check_released(const struct trial *t)
{
    cl_mem buffer = a_buffer(t);
    cl_event gate = close_gate(t->env);
    const size_t scope = clvet_owned_count();
    cl_event event = read_after(t, buffer, gate);
    watch(event, CL_COMPLETE, 0, NULL);
    clvet_release_owned_after(scope);
    open_gate(gate, CL_COMPLETE);
    CLVET_CL(clFinish(t->queue));
    expect_call(0, event, CL_COMPLETE);
}

/* The callback of one command lets the next one run. */
static void check_chain(const struct trial *t)
{
    cl_mem buffer = a_buffer(t);
    cl_event link = user_event(t->env), gate = close_gate(t->env);
    watch(read_after(t, buffer, gate), CL_COMPLETE, 0, link);
    CLVET_CL(clSetUserEventStatus(gate, CL_COMPLETE));
    CLVET_CL(clFlush(t->queue));
    cl_event second = read_after(t, buffer, link);
    CLVET_CL(clFlush(t->queue));
    CLVET_EXPECT(await_end(second) == CL_COMPLETE,
                 "a command does not complete after a callback has set its user event");
    CLVET_CL(clFinish(t->queue));
    await_count(&calls[0].count, 1);
    clvet_allow_unwinding(true);
}

static void of_callbacks(struct trial *t)
{
    static const char *const stages[] = {
        [CL_COMPLETE] = "complete", [CL_RUNNING] = "running", [CL_SUBMITTED] = "submitted"};
    for (cl_int status = CL_COMPLETE; status <= CL_SUBMITTED; status++) {
        t->since = CLVET_VERSION(1, status == CL_COMPLETE ? 1 : 2);
        if (is_turn(t, "%s/set_early", stages[status]))
            check_before_start(t, status, 1);
        if (is_turn(t, "%s/set_late", stages[status])) {
            cl_event event = an_event(t);
            watch(event, status, 0, NULL);
            expect_call(0, event, status);
        }
    }
    t->since = CLVET_VERSION(1, 1);
    if (is_turn(t, "many"))
        check_before_start(t, CL_COMPLETE, MOST_CALLBACKS);
    if (is_turn(t, "released_event"))
        check_released(t);
    if (is_turn(t, "sets_user_event"))
        check_chain(t);
    if (is_turn(t, "user_event")) {
        cl_event event = user_event(t->env);
        watch(event, CL_COMPLETE, 0, NULL);
        CLVET_CL(clSetUserEventStatus(event, CL_COMPLETE));
        expect_call(0, event, CL_COMPLETE);
    }
}

static void release_doomed_queue(void *queue)
{
    clReleaseCommandQueue(queue);
}

/* After a command has been terminated its context may be of no more use. So its queue is one of the
 * case's own, which is never finished, and the next case gets a new process. */
static void move_to_doomed_queue(struct trial *t)
{
    struct clvet_environment *env = clvet_own_memory(clvet_allocate(1, sizeof *env));
    *env = *t->env;
    env->context = t->context;
    t->queue = env->queue = clCreateCommandQueue(t->context, t->device, 0, &t->error);
    CLVET_CL_ERROR(t->error, "clCreateCommandQueue");
    clvet_own(t->queue, release_doomed_queue);
    t->env = env;
}

static void expect_terminated(const struct trial *t, cl_event event, const char *what)
{
    clFlush(t->queue);
    cl_int status = await_end(event);
    CLVET_EXPECT(status < 0,
                 "%s has the status %d after the user event that it waits for has failed, and must "
                 "have an error",
                 what, status);
}

static struct ready_command *ready_in_doom(struct trial *t, const struct command *command)
{
    move_to_doomed_queue(t);
    return ready_command(t->env, command,
                         command->operands == OF_KERNEL ? step_kernel(t->env) : NULL);
}

static void check_terminated(struct trial *t, const struct command *command)
{
    struct ready_command *ready = ready_in_doom(t, command);
    cl_event gate = close_gate(t->env);
    cl_event event = submit_command(ready, (struct enqueuing){t->queue, 1, &gate});
    open_gate(gate, AN_ERROR);
    expect_terminated(t, event, command->type_name);
}

static void expect_wait_error(cl_int error, const char *call)
{
    CLVET_EXPECT(error == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                 "%s gives %s for an event that has failed, and must give "
                 "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
                 call, clvet_error_name(error));
}

static void check_blocked(struct trial *t, const struct command *command)
{
    struct ready_command *ready = ready_in_doom(t, command);
    cl_event gate = close_gate(t->env);
    open_gate(gate, AN_ERROR);
    expect_wait_error(enqueue_command(ready, (struct enqueuing){t->queue, 1, &gate, NULL, CL_TRUE}),
                      command->function);
}

enum sequel { DEPENDENT, WAIT, COMMAND_CALLBACK, USER_CALLBACK, NO_EFFECT };

static void check_sequel(struct trial *t, enum sequel sequel)
{
    move_to_doomed_queue(t);
    cl_mem buffer = a_buffer(t);
    memset(t->host, 0, 4);
    cl_event gate = close_gate(t->env), first = read_after(t, buffer, gate),
             second = read_after(t, buffer, first);
    cl_event watched = sequel == USER_CALLBACK ? gate : first;
    watch(watched, CL_COMPLETE, 0, NULL);
    open_gate(gate, AN_ERROR);
    clFlush(t->queue);
    if (sequel == DEPENDENT)
        expect_terminated(t, second, "a command behind another");
    else if (sequel == WAIT)
        expect_wait_error(clWaitForEvents(1, &first), "clWaitForEvents");
    else if (sequel != NO_EFFECT)
        expect_call(0, watched, AN_ERROR);
    await_end(second);
    if (sequel == NO_EFFECT)
        clvet_expect_same_bytes(t->host, &(cl_uint){0}, 4, "the memory of a terminated read");
}

/* An application recovers by releasing the context and going on in another. */
static void check_recovery(const struct trial *t)
{
    const size_t scope = clvet_owned_count();
    struct trial doomed = *t;
    doomed.context = context_for(&t->device, 1);
    move_to_doomed_queue(&doomed);
    cl_mem buffer = a_buffer(&doomed);
    cl_event gate = close_gate(doomed.env), read = read_after(&doomed, buffer, gate);
    open_gate(gate, AN_ERROR);
    clFlush(doomed.queue);
    await_end(read);
    clvet_release_owned_after(scope);
    struct tally tally = create_tally(t->env, step_kernel(t->env), 16);
    enqueue_step(&tally, (struct step){.group = 1});
    expect_tally(&tally, "a launch after another context's command was terminated");
}

/* A new process takes long on some devices, so these stand for all the commands. */
static bool is_typical(const struct command *command)
{
    return clvet_has_word("kernel read write copy map marker", command->name);
}

static void of_failures(struct trial *t)
{
    static const char *const sequels[] = {"dependent", "wait", "callback/command",
                                          "callback/user_event", "no_effect"};
    for (const struct command *row = all_commands; row < all_commands + command_count; row++) {
        t->since = row->since;
        t->tier = is_typical(row) ? CLVET_SMOKE_TIER : CLVET_FULL_TIER;
        if (is_turn(t, "terminates/%s", row->name))
            check_terminated(t, row);
        t->tier = is_typical(row) ? CLVET_DEFAULT_TIER : CLVET_FULL_TIER;
        if (row->can_block && is_turn(t, "blocking/%s", row->name))
            check_blocked(t, row);
    }
    t->since = 0;
    for (enum sequel sequel = DEPENDENT; sequel <= NO_EFFECT; sequel++) {
        t->tier = sequel == USER_CALLBACK ? CLVET_DEFAULT_TIER : CLVET_SMOKE_TIER;
        if (is_turn(t, "%s", sequels[sequel]))
            check_sequel(t, sequel);
    }
    t->tier = CLVET_DEFAULT_TIER;
    if (is_turn(t, "recovery"))
        check_recovery(t);
}

static const struct clvet_api_test tests[] = {
    {"api/events/callbacks", WALKS(of_callbacks)},
    {"api/events/failure", WALKS(of_failures), .needs.version = CLVET_VERSION(1, 1)},
};

CLVET_REGISTER_API_TESTS(tests);
