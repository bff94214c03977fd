/* The OpenCL back end: opens a device, and launches kernels. Needs only OpenCL 1.2. */
#include "backends/opencl.h"

_Thread_local struct clvet_environment opencl;

static void open_device(const struct device *device)
{
    cl_int error;
    opencl.device = opencl_find_device(device);
    cl_platform_id platform;
    CLVET_CL(clGetDeviceInfo(opencl.device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform,
                             NULL));
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    opencl.context = clCreateContext(properties, 1, &opencl.device, NULL, NULL, &error);
    CLVET_CL_ERROR(error, "clCreateContext");
    opencl.queue =
        clCreateCommandQueue(opencl.context, opencl.device, CL_QUEUE_PROFILING_ENABLE, &error);
    CLVET_CL_ERROR(error, "clCreateCommandQueue");
}

static void close_device(void)
{
    opencl_release_kernels();
    opencl_release_samplers();
    CLVET_CL(clReleaseCommandQueue(opencl.queue));
    CLVET_CL(clReleaseContext(opencl.context));
}

static void finish(void)
{
    CLVET_CL(clFinish(opencl.queue));
}

/* Sets the work-items, and returns the number of dimensions. */
static cl_uint launch_range(const struct clvet_step *step, const size_t *group, size_t *items)
{
    cl_uint axes = 1;
    for (cl_uint axis = 0; axis < 3; axis++) {
        items[axis] = clvet_round_up(step->items[axis], step->axes ? 1 : group[axis]);
        axes = items[axis] > 1 || step->offset[axis] ? axis + 1 : axes;
    }
    return step->axes ? (cl_uint)step->axes : axes;
}

static cl_event enqueue_kernel(const struct launch *launch, const struct buffer *buffers,
                               bool with_event)
{
    const struct clvet_step *step = launch->step;
    cl_kernel kernel =
        buffers->mode == MEMORY_SVM ? launch->kernel.svm_handle : launch->kernel.handle;
    opencl_set_arguments(kernel, launch, buffers);

    size_t items[3];
    cl_uint axes = launch_range(step, launch->group, items);
    bool has_offset = step->offset[0] || step->offset[1] || step->offset[2];
    cl_event event = NULL;
    cl_int error = clEnqueueNDRangeKernel(
        opencl.queue, kernel, axes, has_offset ? step->offset : NULL, items,
        launch->group[0] ? launch->group : NULL, 0, NULL, with_event ? &event : NULL);
    if (error != CL_SUCCESS)
        clvet_fail_fatally("clEnqueueNDRangeKernel gave %s for %s with work-groups of %zux%zux%zu "
                           "and %zux%zux%zu work-items",
                           clvet_error_name(error), step->kernel, launch->group[0],
                           launch->group[1], launch->group[2], items[0], items[1], items[2]);
    return event;
}

static void copy(const struct buffer *from, const struct buffer *to)
{
    if (from->mode == MEMORY_SVM)
        CLVET_CL_ERROR(CLVET_ENTRY_POINT(clEnqueueSVMMemcpy)(
                           opencl.queue, CL_FALSE, to->host + zone_offset(to, BODY),
                           from->host + zone_offset(from, BODY), from->body_bytes, 0, NULL, NULL),
                       "clEnqueueSVMMemcpy");
    else
        CLVET_CL(clEnqueueCopyBuffer(opencl.queue, from->body, to->body, 0, 0, from->body_bytes, 0,
                                     NULL, NULL));
}

static cl_event enqueue_marker(void)
{
    cl_event event;
    CLVET_CL(clEnqueueMarkerWithWaitList(opencl.queue, 0, NULL, &event));
    return event;
}

/* A library gives no event for its first kernel, so markers stand on both sides of its work. */
static cl_event enqueue(const struct launch *launch, const struct buffer *buffers, bool with_event)
{
    if (!launch->call)
        return enqueue_kernel(launch, buffers, with_event);
    launch->enqueue_call(launch->call);
    return with_event ? enqueue_marker() : NULL;
}

/* Releases the event. Returns false if the driver has no timestamps for it, or if it ends before it
 * starts. */
static bool take_timestamp(cl_event event, cl_profiling_info which, cl_ulong *time)
{
    clWaitForEvents(1, &event); /* some drivers mark events late; an error shows in the status */
    cl_int status;
    CLVET_CL(
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    if (status < 0)
        clvet_fail_fatally("a kernel ended with %s (%d)", clvet_error_name(status), status);
    if (status != CL_COMPLETE)
        clvet_fail_fatally("a kernel that was waited for is not complete");
    cl_ulong start = 0, end = 0;
    bool known = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start,
                                         NULL) == CL_SUCCESS &&
                 clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL) ==
                     CL_SUCCESS;
    *time = which == CL_PROFILING_COMMAND_START ? start : end;
    CLVET_CL(clReleaseEvent(event));
    return known && start <= end;
}

static int64_t run(const struct launch_list *list, size_t repeats)
{
    /* Events cost time, so only the first and the last launch get one. */
    size_t total = list->count * repeats;
    bool marked = list->launches[0].call != NULL;
    cl_event first = marked ? enqueue_marker() : enqueue(&list->launches[0], list->buffers, true);
    cl_event last = first;
    for (size_t i = marked ? 0 : 1; i < total; i++)
        last = enqueue(&list->launches[i % list->count], list->buffers, i + 1 == total);
    if (total == 1 && !marked)
        CLVET_CL(clRetainEvent(last));
    finish();

    cl_ulong start = 0, end = 0;
    bool known = take_timestamp(first, CL_PROFILING_COMMAND_START, &start);
    known &= take_timestamp(last, CL_PROFILING_COMMAND_END, &end);
    return known ? (int64_t)(end - start) : 0;
}

static struct clvet_environment environment(void)
{
    return opencl;
}

const struct backend opencl_backend = {
    .name = "opencl",
    .when_absent = "No OpenCL driver offers a device. Install your GPU vendor's driver, or PoCL to "
                   "run on the CPU (Debian, Ubuntu: apt install pocl-opencl-icd).",
    .count_platforms = opencl_count_platforms,
    .count_devices = opencl_count_devices,
    .describe = opencl_describe,
    .open = open_device,
    .close = close_device,
    .finish = finish,
    .allocate = opencl_allocate,
    .release = opencl_release,
    .transfer = opencl_transfer,
    .copy = copy,
    .build = opencl_build,
    .build_text = opencl_build_text,
    .trim_kernels = opencl_trim_kernels,
    .soil_memory = opencl_soil_memory,
    .run = run,
    .environment = environment,
};
