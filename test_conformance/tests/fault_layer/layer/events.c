/* Waiting, and what events say about their commands. */
#include "layer/layer.h"

typedef void(CL_CALLBACK *event_callback)(cl_event event, cl_int status, void *argument);

static cl_int CL_API_CALL flush(cl_command_queue queue)
{
    struct call call = {FLUSH, .queue = queue};
    if (begin_call(&call))
        call.error = driver->clFlush(queue);
    return end_call(&call);
}

static cl_int CL_API_CALL finish(cl_command_queue queue)
{
    struct call call = {FINISH, .queue = queue};
    if (begin_call(&call))
        call.error = driver->clFinish(queue);
    return end_call(&call);
}

static cl_int CL_API_CALL wait_for_events(cl_uint count, const cl_event *events)
{
    struct call call = {WAIT};
    if (begin_call(&call))
        call.error = driver->clWaitForEvents(count, events);
    return end_call(&call);
}

static cl_int CL_API_CALL enqueue_barrier(cl_command_queue queue, cl_uint wait_count,
                                          const cl_event *waits, cl_event *event)
{
    struct call call = {BARRIER, .queue = queue};
    if (begin_call(&call))
        call.error = driver->clEnqueueBarrierWithWaitList(queue, wait_count, waits, event);
    return event ? end_command(&call, wait_count, waits, event) : end_call(&call);
}

static cl_int CL_API_CALL get_event_info(cl_event event, cl_event_info query, size_t room,
                                         void *out, size_t *bytes_out)
{
    if (query != CL_EVENT_COMMAND_EXECUTION_STATUS)
        return driver->clGetEventInfo(event, query, room, out, bytes_out);
    struct call call = {STATUS};
    driver->clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof call.command, &call.command, NULL);
    if (begin_call(&call))
        call.error = driver->clGetEventInfo(event, query, sizeof call.status, &call.status, NULL);
    if (end_call(&call) != CL_SUCCESS)
        return call.error;
    return give_answer(&call.status, sizeof call.status, room, out, bytes_out);
}

/* One that is dropped is called at once. */
static cl_int CL_API_CALL set_callback(cl_event event, cl_int status, event_callback callback,
                                       void *argument)
{
    struct call call = {SET_CALLBACK};
    if (begin_call(&call))
        call.error = driver->clSetEventCallback(event, status, callback, argument);
    if (call.dropped)
        callback(event, status, argument);
    return end_call(&call);
}

void intercept_events(cl_icd_dispatch *table)
{
    table->clFlush = flush;
    table->clFinish = finish;
    table->clWaitForEvents = wait_for_events;
    table->clEnqueueBarrierWithWaitList = enqueue_barrier;
    table->clGetEventInfo = get_event_info;
    table->clSetEventCallback = set_callback;
}
