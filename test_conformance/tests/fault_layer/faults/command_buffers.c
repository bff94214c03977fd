/* Command buffers that lose a part of what they were told. */
#include "extension_functions.h"

#include "../../../extensions/command_buffers/interface.h"

static enqueue_function *enqueue;
static launch_function *launch;
static void (*unused)(void);

static cl_int CL_API_CALL enqueue_at_once(cl_uint queue_count, cl_command_queue *queues,
                                          struct command_buffer *buffer, cl_uint wait_count,
                                          const cl_event *waits, cl_event *event)
{
    (void)wait_count, (void)waits;
    return enqueue(queue_count, queues, buffer, 0, NULL, event);
}

static cl_int CL_API_CALL enqueue_on_own_queue(cl_uint queue_count, cl_command_queue *queues,
                                               struct command_buffer *buffer, cl_uint wait_count,
                                               const cl_event *waits, cl_event *event)
{
    (void)queue_count, (void)queues;
    return enqueue(0, NULL, buffer, wait_count, waits, event);
}

static cl_int CL_API_CALL enqueue_only_once(cl_uint queue_count, cl_command_queue *queues,
                                            struct command_buffer *buffer, cl_uint wait_count,
                                            const cl_event *waits, cl_event *event)
{
    static const struct command_buffer *last;
    const bool is_repeated = buffer == last;
    last = buffer;
    return is_repeated ? CL_SUCCESS
                       : enqueue(queue_count, queues, buffer, wait_count, waits, event);
}

static cl_int CL_API_CALL launch_from_zero(struct command_buffer *buffer, cl_command_queue queue,
                                           const cl_properties *properties, cl_kernel kernel,
                                           cl_uint axes, const size_t *offset, const size_t *items,
                                           const size_t *group, cl_uint wait_count,
                                           const cl_uint *waits, cl_uint *point,
                                           struct mutable_command **handle)
{
    (void)offset;
    return launch(buffer, queue, properties, kernel, axes, NULL, items, group, wait_count, waits,
                  point, handle);
}

/* These stand for functions with any parameters. */
static cl_int CL_API_CALL skip_fill(void)
{
    return CL_SUCCESS;
}

static cl_int CL_API_CALL skip_update(void)
{
    return CL_SUCCESS;
}

DEFINE_SWAP("clEnqueueCommandBufferKHR", enqueue_at_once, enqueue)
DEFINE_SWAP("clEnqueueCommandBufferKHR", enqueue_on_own_queue, enqueue)
DEFINE_SWAP("clEnqueueCommandBufferKHR", enqueue_only_once, enqueue)
DEFINE_SWAP("clCommandNDRangeKernelKHR", launch_from_zero, launch)
DEFINE_SWAP("clCommandFillBufferKHR", skip_fill, unused)
DEFINE_SWAP("clUpdateMutableCommandsKHR", skip_update, unused)

static const struct fault faults[] = {
    {"command_buffer_ignores_events", SWAPS(enqueue_at_once)},
    {"command_buffer_ignores_queue", SWAPS(enqueue_on_own_queue)},
    {"command_buffer_runs_once", SWAPS(enqueue_only_once)},
    {"command_buffer_ignores_offset", SWAPS(launch_from_zero)},
    {"command_buffer_ignores_fill", SWAPS(skip_fill)},
    {"command_buffer_ignores_update", SWAPS(skip_update)},
    {"command_buffer_miscounts_devices",
     .answers = {{NUMBER(DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES, cl_uint, 99)}}},
};
REGISTER_FAULTS(faults);
