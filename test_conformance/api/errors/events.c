/* Wrong calls about events, and the wrong queues and wait lists that every command must refuse. */
#include "../common/commands.h"
#include "../common/refusals.h"
#include "../common/specimens.h"

static const struct wrong_wait {
    const char *name, *words;
    cl_int code;
} waits[] = {
    {"null_queue", "no queue", CL_INVALID_COMMAND_QUEUE},
    {"null_wait_list", "a count of 1 and no wait list", CL_INVALID_EVENT_WAIT_LIST},
    {"empty_wait_list", "a wait list and a count of 0", CL_INVALID_EVENT_WAIT_LIST},
    {"null_event", "NULL as its second event", CL_INVALID_EVENT_WAIT_LIST},
    {"foreign_event", "an event of another context", CL_INVALID_CONTEXT},
};

static void try_command(struct trial *t, const struct command *command, size_t wrong)
{
    struct ready_command *ready = ready_command(
        t->env, command, command->operands == OF_KERNEL ? a_kernel(t, "take_step") : NULL);
    cl_event own[] = {an_event(t), NULL},
             other = waits[wrong].code == CL_INVALID_CONTEXT ? an_event(foreign(t)) : NULL;
    const struct enqueuing ways[CLVET_COUNT(waits)] = {
        {NULL}, {t->queue, 1, NULL}, {t->queue, 0, own}, {t->queue, 2, own}, {t->queue, 1, &other}};
    const struct refusal refusal = {OWNED_TEXT("%s with %s", command->function, waits[wrong].words),
                                    waits[wrong].code, waits[wrong].code};
    clvet_phase("calling %s", refusal.call);
    judge_code(t, &refusal, enqueue_command(ready, ways[wrong]));
    if (end_map(ready) != CL_SUCCESS)
        clvet_note("the unmap was refused, and yet has ended the mapping");
    CLVET_CL(clFinish(t->queue));
}

static void of_commands(struct trial *t)
{
    for (const struct command *row = all_commands; row < all_commands + command_count; row++) {
        t->since = row->since;
        /* In most drivers a task is a launch by another name. */
        t->tier = row->type == CL_COMMAND_TASK ? CLVET_DEFAULT_TIER : CLVET_SMOKE_TIER;
        for (size_t i = 0; i < CLVET_COUNT(waits); i++)
            if (is_turn(t, "%s/%s", row->function, waits[i].name))
                try_command(t, row, i);
    }
}

static cl_event completed_user_event(const struct trial *t)
{
    cl_event event = user_event(t->env);
    CLVET_CL(clSetUserEventStatus(event, CL_COMPLETE));
    return event;
}

static void CL_CALLBACK ignore_event(cl_event event, cl_int status, void *data)
{
    (void)event, (void)status, (void)data;
}

static void of_events(struct trial *t)
{
    REFUSES(t, "null_event", CL_INVALID_EVENT, clRetainEvent(NULL));
    REFUSES(t, "null_event", CL_INVALID_EVENT, clReleaseEvent(NULL));
    REFUSES(t, "no_events", CL_INVALID_VALUE, clWaitForEvents(0, &(cl_event){an_event(t)}));
    REFUSES(t, "null_list", CL_INVALID_VALUE, clWaitForEvents(1, NULL));
    REFUSES(t, "null_event", CL_INVALID_EVENT, clWaitForEvents(2, (cl_event[]){an_event(t), NULL}));
    REFUSES(t, "two_contexts", CL_INVALID_CONTEXT,
            clWaitForEvents(2, (cl_event[]){an_event(t), an_event(foreign(t))}));
    REFUSES(t, "null_queue", CL_INVALID_COMMAND_QUEUE, clEnqueueMarker(NULL, &(cl_event){NULL}));
    REFUSES(t, "null_event", CL_INVALID_VALUE, clEnqueueMarker(t->queue, NULL));
    REFUSES(t, "null_queue", CL_INVALID_COMMAND_QUEUE, clEnqueueBarrier(NULL));
    REFUSES(t, "null_queue", CL_INVALID_COMMAND_QUEUE,
            clEnqueueWaitForEvents(NULL, 1, &(cl_event){an_event(t)}));
    REFUSES(t, "no_events", CL_INVALID_VALUE, clEnqueueWaitForEvents(t->queue, 0, NULL));
    REFUSES(t, "null_event", CL_INVALID_EVENT,
            clEnqueueWaitForEvents(t->queue, 1, &(cl_event){NULL}));
    REFUSES(t, "foreign_event", CL_INVALID_CONTEXT,
            clEnqueueWaitForEvents(t->queue, 1, &(cl_event){an_event(foreign(t))}));
    t->since = CLVET_VERSION(1, 1);
    REFUSES(t, "null_context", CL_INVALID_CONTEXT, clCreateUserEvent(NULL, &t->error));
    REFUSES(t, "null_event", CL_INVALID_EVENT, clSetUserEventStatus(NULL, CL_COMPLETE));
    REFUSES_EITHER(t, "event_of_command", CL_INVALID_EVENT, CL_INVALID_OPERATION,
                   clSetUserEventStatus(an_event(t), CL_COMPLETE));
    REFUSES(t, "running", CL_INVALID_VALUE, clSetUserEventStatus(user_event(t->env), CL_RUNNING));
    REFUSES(t, "twice", CL_INVALID_OPERATION,
            clSetUserEventStatus(completed_user_event(t), CL_COMPLETE));
    REFUSES(t, "null_event", CL_INVALID_EVENT,
            clSetEventCallback(NULL, CL_COMPLETE, ignore_event, NULL));
    REFUSES(t, "null_callback", CL_INVALID_VALUE,
            clSetEventCallback(an_event(t), CL_COMPLETE, NULL, NULL));
    REFUSES(t, "queued", CL_INVALID_VALUE,
            clSetEventCallback(an_event(t), CL_QUEUED, ignore_event, NULL));
}

static cl_int ask_end(cl_event event)
{
    return clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof(cl_ulong),
                                   &(cl_ulong){0}, NULL);
}

static cl_int ask_end_of_pending(const struct trial *t)
{
    cl_mem buffer = a_buffer(t);
    cl_event gate = close_gate(t->env), event;
    CLVET_CL(clEnqueueReadBuffer(t->queue, buffer, CL_FALSE, 0, 4, t->host, 1, &gate, &event));
    cl_int error = ask_end(clvet_own_event(event));
    open_gate(gate, CL_COMPLETE);
    CLVET_CL(clFinish(t->queue));
    return error;
}

static void of_timestamps(struct trial *t)
{
    static const struct refusal refusal = {"clGetEventProfilingInfo of the end",
                                           CL_PROFILING_INFO_NOT_AVAILABLE,
                                           CL_PROFILING_INFO_NOT_AVAILABLE};
    if (is_turn(t, "clGetEventProfilingInfo/queue_without_profiling")) {
        t->queue = queue_with(t->env, 0);
        judge_code(t, &refusal, ask_end(an_event(t)));
    }
    t->since = CLVET_VERSION(1, 1);
    if (is_turn(t, "clGetEventProfilingInfo/user_event"))
        judge_code(t, &refusal, ask_end(completed_user_event(t)));
    if (is_turn(t, "clGetEventProfilingInfo/pending_command"))
        judge_code(t, &refusal, ask_end_of_pending(t));
}

static const struct clvet_api_test tests[] = {
    {"api/errors/commands", WALKS(of_commands), .prepare = prepare_specimens},
    {"api/errors/events", WALKS(of_events, of_timestamps)},
};

CLVET_REGISTER_API_TESTS(tests);
