/* Events that say the wrong thing, and commands that do not wait for them. */
#include "fault.h"

static void hide_failure(struct call *event)
{
    event->status = event->status < 0 ? CL_COMPLETE : event->status;
}

static bool has_failed;

static cl_int CL_API_CALL remember_failure(cl_event event, cl_int status)
{
    has_failed |= status < 0;
    return driver->clSetUserEventStatus(event, status);
}

static bool follows_a_failure(const struct call *call)
{
    (void)call;
    return has_failed;
}

static cl_int CL_API_CALL give_one_type(cl_event event, cl_event_info query, size_t room, void *out,
                                        size_t *bytes)
{
    cl_int error = driver->clGetEventInfo(event, query, room, out, bytes);
    if (error == CL_SUCCESS && out && query == CL_EVENT_COMMAND_TYPE)
        *(cl_command_type *)out = CL_COMMAND_NDRANGE_KERNEL;
    return error;
}

static cl_int CL_API_CALL call_when_complete(cl_event event, cl_int status,
                                             void(CL_CALLBACK *notify)(cl_event, cl_int, void *),
                                             void *data)
{
    (void)status;
    return driver->clSetEventCallback(event, CL_COMPLETE, notify, data);
}

static cl_int CL_API_CALL mark_nothing(cl_command_queue queue, cl_uint wait_count,
                                       const cl_event *waits, cl_event *event)
{
    (void)wait_count, (void)waits;
    cl_context context = NULL;
    driver->clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    *event = driver->clCreateUserEvent(context, NULL);
    return driver->clSetUserEventStatus(*event, CL_COMPLETE);
}

static cl_int CL_API_CALL copy_at_once(cl_command_queue queue, cl_mem from, cl_mem to,
                                       size_t from_offset, size_t to_offset, size_t bytes,
                                       cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    (void)wait_count, (void)waits;
    return driver->clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, bytes, 0, NULL,
                                       event);
}

static void wrap_groups(struct call *launch)
{
    launch->items[1] %= 65536 * clvet_max(launch->group[1], 1);
}

static const struct fault faults[] = {
    {"failure_as_success", .after[STATUS] = hide_failure},
    {"failure_in_every_context", REPLACES(.clSetUserEventStatus = remember_failure),
     .before[LAUNCH] = drop, .when = follows_a_failure},
    {"one_command_type", REPLACES(.clGetEventInfo = give_one_type)},
    {"one_callback_status", REPLACES(.clSetEventCallback = call_when_complete)},
    {"hasty_marker", REPLACES(.clEnqueueMarkerWithWaitList = mark_nothing)},
    {"copy_without_waiting", REPLACES(.clEnqueueCopyBuffer = copy_at_once)},
    {"unchecked_wait_list", REPLACES(.clEnqueueCopyBuffer = copy_at_once)},
    {"groups_in_16_bits", .before[LAUNCH] = wrap_groups},
};
REGISTER_FAULTS(faults);
