/* Objects that accept wrong calls, describe themselves wrongly, or die at the wrong time. */
#include "fault.h"

#include <stdatomic.h>
#include <time.h>

static cl_command_queue CL_API_CALL ignore_properties(cl_context context, cl_device_id device,
                                                      const cl_queue_properties *list,
                                                      cl_int *error)
{
    (void)list;
    return driver->clCreateCommandQueueWithProperties(context, device, NULL, error);
}

static cl_mem CL_API_CALL give_one_code(cl_context context, cl_mem_flags flags, size_t bytes,
                                        void *host, cl_int *error)
{
    cl_mem buffer = driver->clCreateBuffer(context, flags, bytes, host, error);
    if (!buffer && error)
        *error = CL_INVALID_VALUE;
    return buffer;
}

static cl_mem CL_API_CALL ignore_host_access(cl_context context, cl_mem_flags flags, size_t bytes,
                                             void *host, cl_int *error)
{
    flags &=
        ~(cl_mem_flags)(CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS);
    return driver->clCreateBuffer(context, flags, bytes, host, error);
}

/* A table of 256 empty buffers wraps around. */
static cl_mem CL_API_CALL wrap_around(cl_context context, cl_mem_flags flags, size_t bytes,
                                      void *host, cl_int *error)
{
    static cl_mem first;
    static size_t count;
    if (!host && ++count == 257) {
        *error = driver->clRetainMemObject(first);
        return first;
    }
    cl_mem buffer = driver->clCreateBuffer(context, flags, bytes, host, error);
    first = first || host ? first : buffer;
    return buffer;
}

static cl_int CL_API_CALL forget_origin(cl_mem buffer, cl_mem_info query, size_t room, void *out,
                                        size_t *bytes)
{
    cl_int error = driver->clGetMemObjectInfo(buffer, query, room, out, bytes);
    if (error == CL_SUCCESS && out && query == CL_MEM_OFFSET)
        *(size_t *)out = 0;
    return error;
}

static cl_int CL_API_CALL freeze_count(cl_mem buffer, cl_mem_info query, size_t room, void *out,
                                       size_t *bytes)
{
    return driver->clGetMemObjectInfo(
        buffer, query == CL_MEM_REFERENCE_COUNT ? CL_MEM_MAP_COUNT : query, room, out, bytes);
}

static cl_int CL_API_CALL ignore_room(cl_context context, cl_context_info query, size_t room,
                                      void *out, size_t *bytes)
{
    return driver->clGetContextInfo(context, query, room + sizeof(void *), out, bytes);
}

static cl_int CL_API_CALL lose_const(cl_kernel kernel, cl_uint index, cl_kernel_arg_info query,
                                     size_t room, void *out, size_t *bytes)
{
    cl_int error = driver->clGetKernelArgInfo(kernel, index, query, room, out, bytes);
    if (error == CL_SUCCESS && out && query == CL_KERNEL_ARG_TYPE_QUALIFIER)
        *(cl_bitfield *)out &= ~(cl_bitfield)CL_KERNEL_ARG_TYPE_CONST;
    return error;
}

static cl_int CL_API_CALL destruct_at_once(cl_mem buffer, void(CL_CALLBACK *notify)(cl_mem, void *),
                                           void *data)
{
    notify(buffer, data);
    return CL_SUCCESS;
}

/* As a count with no lock would, now and then. */
static cl_int CL_API_CALL lose_some_retains(cl_mem buffer)
{
    static atomic_uint calls;
    return ++calls % 10000 ? driver->clRetainMemObject(buffer) : CL_SUCCESS;
}

static cl_kernel CL_API_CALL share_kernel(cl_kernel kernel, cl_int *error)
{
    *error = driver->clRetainKernel(kernel);
    return kernel;
}

static void *CL_API_CALL misalign(cl_context context, cl_svm_mem_flags flags, size_t bytes,
                                  cl_uint alignment)
{
    return (char *)driver->clSVMAlloc(context, flags, bytes + 64, alignment) + 64;
}

static void CL_API_CALL free_misaligned(cl_context context, void *pointer)
{
    driver->clSVMFree(context, (char *)pointer - 64);
}

static cl_int CL_API_CALL migrate_badly(cl_command_queue queue, cl_uint count,
                                        const cl_mem *buffers, cl_mem_migration_flags flags,
                                        cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    spoil_region(queue, whole_buffer(buffers[count - 1]));
    return driver->clEnqueueMigrateMemObjects(queue, count, buffers, flags, wait_count, waits,
                                              event);
}

/* By the clock that PoCL stamps its events with. */
static cl_int CL_API_CALL read_host_timer(cl_device_id device, cl_ulong *time)
{
    struct timespec now;
    if (!device || !time)
        return device ? CL_INVALID_VALUE : CL_INVALID_DEVICE;
    clock_gettime(CLOCK_MONOTONIC_RAW, &now);
    *time = (cl_ulong)now.tv_sec * 1000000000 + (cl_ulong)now.tv_nsec;
    return CL_SUCCESS;
}

static cl_int CL_API_CALL read_timers(cl_device_id device, cl_ulong *of_device, cl_ulong *of_host)
{
    cl_int error = read_host_timer(device, of_device);
    return error == CL_SUCCESS ? read_host_timer(device, of_host) : error;
}

static cl_int CL_API_CALL read_microseconds(cl_device_id device, cl_ulong *of_device,
                                            cl_ulong *of_host)
{
    cl_int error = read_timers(device, of_device, of_host);
    *of_device /= 1000;
    return error;
}

#define WITH_TIMERS(function)                                                                      \
    .answers = {{NUMBER(CL_PLATFORM_HOST_TIMER_RESOLUTION, cl_ulong, 1)}},                         \
    REPLACES(.clGetHostTimer = read_host_timer, .clGetDeviceAndHostTimer = (function))

static const struct fault faults[] = {
    {"unchecked_queue_properties",
     REPLACES(.clCreateCommandQueueWithProperties = ignore_properties)},
    {"one_error_code", REPLACES(.clCreateBuffer = give_one_code)},
    {"ignored_host_access", REPLACES(.clCreateBuffer = ignore_host_access)},
    {"aliased_buffers", REPLACES(.clCreateBuffer = wrap_around)},
    {"forgotten_origin", REPLACES(.clGetMemObjectInfo = forget_origin)},
    {"frozen_count", REPLACES(.clGetMemObjectInfo = freeze_count)},
    {"ignored_room", REPLACES(.clGetContextInfo = ignore_room)},
    {"lost_const", REPLACES(.clGetKernelArgInfo = lose_const)},
    {"early_destructor", REPLACES(.clSetMemObjectDestructorCallback = destruct_at_once)},
    {"lost_retains", REPLACES(.clRetainMemObject = lose_some_retains)},
    {"shallow_clone", REPLACES(.clCloneKernel = share_kernel)},
    {"misaligned_shared_memory", REPLACES(.clSVMAlloc = misalign, .clSVMFree = free_misaligned)},
    {"lossy_migration", REPLACES(.clEnqueueMigrateMemObjects = migrate_badly)},
    {"orphaned_sub_device", .answers = {{NUMBER(CL_DEVICE_PARENT_DEVICE, cl_device_id, 0)}}},
    {"hidden_shared_memory", .answers = {{NUMBER(CL_DEVICE_SVM_CAPABILITIES, cl_bitfield, 0)}}},
    {"timers", WITH_TIMERS(read_timers)},
    {"timers_in_microseconds", WITH_TIMERS(read_microseconds)},
};
REGISTER_FAULTS(faults);
