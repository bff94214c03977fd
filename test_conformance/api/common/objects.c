#include "objects.h"

#include <clvet/reproducer.h>

#include <poll.h>

enum { PATIENCE_MS = 5000 };

cl_platform_id platform_of(const struct clvet_environment *env)
{
    cl_platform_id platform;
    CLVET_CL(
        clGetDeviceInfo(env->device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL));
    CLVET_EXPECT(platform, "CL_DEVICE_PLATFORM is NULL, and must be the device's platform");
    return platform;
}

cl_version platform_version(const struct clvet_environment *env)
{
    size_t bytes = 0;
    CLVET_CL(clGetPlatformInfo(platform_of(env), CL_PLATFORM_VERSION, 0, NULL, &bytes));
    char *text = clvet_own_memory(clvet_allocate(bytes + 1, 1));
    CLVET_CL(clGetPlatformInfo(platform_of(env), CL_PLATFORM_VERSION, bytes, text, NULL));
    return clvet_parse_version(text, "OpenCL ");
}

struct devices devices_of_type(const struct clvet_environment *env, cl_device_type type)
{
    struct devices devices = {0};
    cl_int error = clGetDeviceIDs(platform_of(env), type, 0, NULL, &devices.count);
    if (error == CL_DEVICE_NOT_FOUND)
        return (struct devices){0};
    CLVET_CL_ERROR(error, "clGetDeviceIDs");
    devices.items = clvet_own_memory(clvet_allocate(devices.count, sizeof(cl_device_id)));
    CLVET_CL(clGetDeviceIDs(platform_of(env), type, devices.count, devices.items, NULL));
    return devices;
}

bool offers_partition(const struct clvet_environment *env, cl_device_partition_property scheme)
{
    size_t bytes;
    const cl_device_partition_property *schemes =
        clvet_own_memory(clvet_device_info(env->device, CL_DEVICE_PARTITION_PROPERTIES, &bytes));
    for (size_t i = 0; i < bytes / sizeof *schemes; i++)
        if (schemes[i] == scheme)
            return true;
    return false;
}

void require_partition(const struct clvet_environment *env, cl_device_partition_property scheme)
{
    CLVET_REQUIRE(clvet_version_at_least(env, 1, 2) && offers_partition(env, scheme) &&
                      clvet_query_number(env, CL_DEVICE_PARTITION_MAX_SUB_DEVICES) >= 2,
                  "the device cannot be partitioned in this way");
}

struct devices partition(cl_device_id device, const cl_device_partition_property *properties)
{
    struct devices parts = {0};
    CLVET_CL(clCreateSubDevices(device, properties, 0, NULL, &parts.count));
    CLVET_EXPECT(parts.count > 0, "clCreateSubDevices succeeds with 0 sub-devices");
    parts.items = clvet_own_memory(clvet_allocate(parts.count, sizeof(cl_device_id)));
    CLVET_CL(clCreateSubDevices(device, properties, parts.count, parts.items, NULL));
    return parts;
}

struct devices two_devices(const struct clvet_environment *env)
{
    struct devices all = devices_of_type(env, CL_DEVICE_TYPE_ALL);
    if (all.count >= 2) {
        all.items[1] = all.items[all.items[0] == env->device];
        all.items[0] = env->device;
        return (struct devices){2, all.items};
    }
    require_partition(env, CL_DEVICE_PARTITION_EQUALLY);
    const intptr_t half = (intptr_t)clvet_query_number(env, CL_DEVICE_MAX_COMPUTE_UNITS) / 2;
    all = partition(env->device, (const intptr_t[]){CL_DEVICE_PARTITION_EQUALLY, half, 0});
    CLVET_EXPECT(all.count >= 2, "a device that is parted into halves gives one sub-device");
    return (struct devices){2, all.items};
}

cl_context context_for(const cl_device_id *devices, cl_uint count)
{
    cl_int error;
    cl_context context = clCreateContext(NULL, count, devices, NULL, NULL, &error);
    CLVET_CL_ERROR(error, "clCreateContext");
    return clvet_own_context(context);
}

/* A context takes a third of a second on some GPUs, so this one lasts as long as the process. But a
 * reproducer has only the calls of its own case, which must then make one. */
cl_context foreign_context(cl_device_id device)
{
    static cl_device_id kept_for;
    static cl_context kept;
    if (clvet_wants_kernel_file())
        return context_for(&device, 1);
    if (kept_for != device) {
        if (kept)
            CLVET_CL(clReleaseContext(kept));
        kept = context_for(&device, 1);
        CLVET_CL(clRetainContext(kept));
        kept_for = device;
    }
    return kept;
}

cl_command_queue queue_with(const struct clvet_environment *env,
                            cl_command_queue_properties properties)
{
    cl_int error;
    cl_command_queue queue = clCreateCommandQueue(env->context, env->device, properties, &error);
    CLVET_CL_ERROR(error, "clCreateCommandQueue");
    return clvet_own_queue(queue);
}

cl_command_queue_properties loosest_order(const struct clvet_environment *env)
{
    return clvet_query_number(env, CL_DEVICE_QUEUE_PROPERTIES) &
           CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

struct clvet_environment *environment_on(const struct clvet_environment *env, cl_context context,
                                         cl_device_id device)
{
    struct clvet_environment *copy = clvet_own_memory(clvet_allocate(1, sizeof *copy));
    *copy = *env;
    copy->context = context;
    copy->device = device;
    copy->queue = queue_with(copy, CL_QUEUE_PROFILING_ENABLE);
    return copy;
}

cl_mem buffer_with(const struct clvet_environment *env, cl_mem_flags flags, size_t bytes,
                   void *host)
{
    cl_int error;
    cl_mem buffer = clCreateBuffer(env->context, flags, bytes, host, &error);
    CLVET_CL_ERROR(error, "clCreateBuffer");
    return clvet_own_buffer(buffer);
}

cl_mem part_of(cl_mem buffer, cl_mem_flags flags, size_t origin, size_t bytes)
{
    cl_int error;
    cl_mem part = clCreateSubBuffer(buffer, flags, CL_BUFFER_CREATE_TYPE_REGION,
                                    &(cl_buffer_region){origin, bytes}, &error);
    CLVET_CL_ERROR(error, "clCreateSubBuffer");
    return clvet_own_buffer(part);
}

cl_device_svm_capabilities shared_kinds(const struct clvet_environment *env)
{
    return clvet_version_at_least(env, 2, 0) ? clvet_query_number(env, CL_DEVICE_SVM_CAPABILITIES)
                                             : 0;
}

void require_shared_kind(const struct clvet_environment *env, cl_device_svm_capabilities kind)
{
    CLVET_REQUIRE(shared_kinds(env) & kind, "the device lacks this kind of shared virtual memory");
}

struct allocation {
    cl_context context;
    cl_command_queue queue;
    void *pointer;
};

static void free_allocation(void *object)
{
    const struct allocation *allocation = object;
    CLVET_CL(clFinish(allocation->queue));
    NEWER(clSVMFree)(allocation->context, allocation->pointer);
}

void *shared_memory(const struct clvet_environment *env, cl_svm_mem_flags flags, size_t bytes,
                    cl_uint alignment)
{
    require_shared_kind(env, flags & CL_MEM_SVM_FINE_GRAIN_BUFFER
                                 ? CL_DEVICE_SVM_FINE_GRAIN_BUFFER
                                 : CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    if (flags & CL_MEM_SVM_ATOMICS)
        require_shared_kind(env, CL_DEVICE_SVM_ATOMICS);
    struct allocation *allocation = clvet_own_memory(clvet_allocate(1, sizeof *allocation));
    *allocation = (struct allocation){env->context, env->queue,
                                      NEWER(clSVMAlloc)(env->context, flags, bytes, alignment)};
    CLVET_EXPECT(allocation->pointer,
                 "clSVMAlloc gave NULL for %zu bytes with flags 0x%" PRIX64 " and alignment %u",
                 bytes, (uint64_t)flags, alignment);
    clvet_own(allocation, free_allocation);
    return allocation->pointer;
}

void require_native_kernels(const struct clvet_environment *env)
{
    CLVET_REQUIRE(clvet_query_number(env, CL_DEVICE_EXECUTION_CAPABILITIES) & CL_EXEC_NATIVE_KERNEL,
                  "the device has no native kernels");
}

void require_linker(const struct clvet_environment *env)
{
    CLVET_REQUIRE(!clvet_is_embedded_profile(env) ||
                      clvet_query_number(env, CL_DEVICE_LINKER_AVAILABLE),
                  "the device has no linker");
}

/* A driver may wait for a user event that was never set when its context is released. */
static void settle(void *event)
{
    if (status_of(event) > CL_COMPLETE)
        clSetUserEventStatus(event, CL_COMPLETE);
}

cl_event user_event(const struct clvet_environment *env)
{
    cl_int error;
    cl_event event = clCreateUserEvent(env->context, &error);
    CLVET_CL_ERROR(error, "clCreateUserEvent");
    return clvet_own(clvet_own_event(event), settle);
}

cl_int status_of(cl_event event)
{
    cl_int status = CL_QUEUED;
    CLVET_CL(
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    return status;
}

cl_event close_gate(const struct clvet_environment *env)
{
    clvet_allow_unwinding(false);
    return user_event(env);
}

void open_gate(cl_event gate, cl_int status)
{
    CLVET_CL(clSetUserEventStatus(gate, status));
    clvet_allow_unwinding(status == CL_COMPLETE);
}

int await_count(const atomic_int *count, int least)
{
    for (int waited = 0; *count < least && waited < PATIENCE_MS; waited++)
        poll(NULL, 0, 1);
    return *count;
}

cl_int await_end(cl_event event)
{
    for (int waited = 0; status_of(event) > CL_COMPLETE && waited < PATIENCE_MS; waited++)
        poll(NULL, 0, 1);
    return status_of(event);
}
