/* Wrong calls about platforms, devices, contexts and queues. */
#include "../common/refusals.h"
#include "../common/specimens.h"

enum { UNKNOWN = 0x7FFF0, UNKNOWN_BIT = 1 << 20 }; /* in no range that Khronos has given out */

#define PROPERTIES(...) ((const intptr_t[]){__VA_ARGS__, 0})
#define QUEUE_PROPERTIES(...) ((const cl_queue_properties[]){__VA_ARGS__, 0})

static cl_device_type absent_type(const struct trial *t)
{
    cl_device_type type = CL_DEVICE_TYPE_CPU;
    while (type <= CL_DEVICE_TYPE_ACCELERATOR && devices_of_type(t->env, type).count > 0)
        type *= 2;
    return ONLY_IF(type <= CL_DEVICE_TYPE_ACCELERATOR, type);
}

static void of_listing(struct trial *t)
{
    cl_platform_id platform;
    cl_device_id device;
    cl_uint count;
    REFUSES(t, "no_room", CL_INVALID_VALUE, clGetPlatformIDs(0, &platform, &count));
    REFUSES(t, "no_outputs", CL_INVALID_VALUE, clGetPlatformIDs(1, NULL, NULL));
    REFUSES(t, "no_room", CL_INVALID_VALUE,
            clGetDeviceIDs(platform_of(t->env), CL_DEVICE_TYPE_ALL, 0, &device, &count));
    REFUSES(t, "no_outputs", CL_INVALID_VALUE,
            clGetDeviceIDs(platform_of(t->env), CL_DEVICE_TYPE_ALL, 1, NULL, NULL));
    REFUSES(t, "no_type", CL_INVALID_DEVICE_TYPE,
            clGetDeviceIDs(platform_of(t->env), 0, 1, &device, &count));
    REFUSES(t, "unknown_type", CL_INVALID_DEVICE_TYPE,
            clGetDeviceIDs(platform_of(t->env), UNKNOWN_BIT, 1, &device, &count));
    REFUSES(t, "absent_type", CL_DEVICE_NOT_FOUND,
            clGetDeviceIDs(platform_of(t->env), absent_type(t), 1, &device, &count));
    REFUSES(t, "null_device", CL_INVALID_DEVICE,
            clGetDeviceInfo(NULL, CL_DEVICE_VENDOR_ID, 4, t->host, NULL));
    t->since = CLVET_VERSION(1, 2);
    REFUSES(t, "null_device", CL_INVALID_DEVICE, clRetainDevice(NULL));
    REFUSES(t, "null_device", CL_INVALID_DEVICE, clReleaseDevice(NULL));
}

static cl_device_id divisible(const struct trial *t, intptr_t scheme)
{
    require_partition(t->env, scheme);
    return t->device;
}

static intptr_t units(const struct trial *t)
{
    return (intptr_t)clvet_query_number(t->env, CL_DEVICE_MAX_COMPUTE_UNITS);
}

static const intptr_t *too_many_parts(const struct trial *t)
{
    size_t count = (size_t)clvet_query_number(t->env, CL_DEVICE_PARTITION_MAX_SUB_DEVICES) + 1;
    intptr_t *properties = clvet_own_memory(clvet_allocate(count + 3, sizeof *properties));
    properties[0] = CL_DEVICE_PARTITION_BY_COUNTS;
    for (size_t i = 1; i <= count; i++)
        properties[i] = 1;
    return properties;
}

static void of_partitions(struct trial *t)
{
    enum {
        EQUALLY = CL_DEVICE_PARTITION_EQUALLY,
        COUNTS = CL_DEVICE_PARTITION_BY_COUNTS,
        AFFINITY = CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN
    };
    cl_device_id part;
    cl_uint count;
    t->since = CLVET_VERSION(1, 2);
    REFUSES(t, "null_device", CL_INVALID_DEVICE,
            clCreateSubDevices(NULL, PROPERTIES(EQUALLY, 1), 0, NULL, &count));
    REFUSES(t, "unknown_scheme", CL_INVALID_VALUE,
            clCreateSubDevices(t->device, PROPERTIES(UNKNOWN, 1), 0, NULL, &count));
    REFUSES(t, "absent_scheme", CL_INVALID_VALUE,
            clCreateSubDevices(ONLY_IF(!offers_partition(t->env, AFFINITY), t->device),
                               PROPERTIES(AFFINITY, CL_DEVICE_AFFINITY_DOMAIN_NUMA), 0, NULL,
                               &count));
    REFUSES(t, "unknown_domain", CL_INVALID_VALUE,
            clCreateSubDevices(t->device, PROPERTIES(AFFINITY, UNKNOWN_BIT), 0, NULL, &count));
    REFUSES(t, "no_room", CL_INVALID_VALUE,
            clCreateSubDevices(divisible(t, EQUALLY), PROPERTIES(EQUALLY, units(t) / 2), 1, &part,
                               &count));
    REFUSES(t, "too_many_units", CL_INVALID_DEVICE_PARTITION_COUNT,
            clCreateSubDevices(divisible(t, COUNTS), PROPERTIES(COUNTS, units(t), 1, 0), 0, NULL,
                               &count));
    REFUSES(t, "too_many_parts", CL_INVALID_DEVICE_PARTITION_COUNT,
            clCreateSubDevices(divisible(t, COUNTS), too_many_parts(t), 0, NULL, &count));
    REFUSES(t, "negative_units", CL_INVALID_DEVICE_PARTITION_COUNT,
            clCreateSubDevices(divisible(t, COUNTS), PROPERTIES(COUNTS, -1, 0), 0, NULL, &count));
    SHOULD_REFUSE(
        t, "equal_parts_of_nothing", CL_INVALID_VALUE,
        clCreateSubDevices(divisible(t, EQUALLY), PROPERTIES(EQUALLY, 0), 0, NULL, &count));
}

static const intptr_t *platform_and(const struct trial *t, intptr_t name, intptr_t value)
{
    const intptr_t list[] = {CL_CONTEXT_PLATFORM, (intptr_t)platform_of(t->env), name, value, 0};
    return memcpy(clvet_own_memory(clvet_allocate(1, sizeof list)), list, sizeof list);
}

static const intptr_t *platform_twice(const struct trial *t)
{
    return platform_and(t, CL_CONTEXT_PLATFORM, (intptr_t)platform_of(t->env));
}

static void CL_CALLBACK ignore_context(cl_context context, void *data)
{
    (void)context, (void)data;
}

static void of_contexts(struct trial *t)
{
    const cl_device_type all = CL_DEVICE_TYPE_ALL;
    REFUSES(t, "no_devices", CL_INVALID_VALUE,
            clCreateContext(NULL, 0, &t->device, NULL, NULL, &t->error));
    REFUSES(t, "null_devices", CL_INVALID_VALUE,
            clCreateContext(NULL, 1, NULL, NULL, NULL, &t->error));
    REFUSES(t, "null_device", CL_INVALID_DEVICE,
            clCreateContext(NULL, 2, (cl_device_id[]){t->device, NULL}, NULL, NULL, &t->error));
    REFUSES(t, "data_without_callback", CL_INVALID_VALUE,
            clCreateContext(NULL, 1, &t->device, NULL, t->host, &t->error));
    REFUSES_EITHER(
        t, "null_platform", CL_INVALID_PLATFORM, CL_INVALID_PROPERTY,
        clCreateContext(PROPERTIES(CL_CONTEXT_PLATFORM, 0), 1, &t->device, NULL, NULL, &t->error));
    REFUSES(t, "data_without_callback", CL_INVALID_VALUE,
            clCreateContextFromType(platform_and(t, 0, 0), all, NULL, t->host, &t->error));
    REFUSES(t, "no_type", CL_INVALID_DEVICE_TYPE,
            clCreateContextFromType(platform_and(t, 0, 0), 0, NULL, NULL, &t->error));
    REFUSES(t, "absent_type", CL_DEVICE_NOT_FOUND,
            clCreateContextFromType(platform_and(t, 0, 0), absent_type(t), NULL, NULL, &t->error));
    REFUSES(t, "null_context", CL_INVALID_CONTEXT, clRetainContext(NULL));
    REFUSES(t, "null_context", CL_INVALID_CONTEXT, clReleaseContext(NULL));
    t->since = CLVET_VERSION(1, 2);
    REFUSES(t, "unknown_property", CL_INVALID_PROPERTY,
            clCreateContext(platform_and(t, UNKNOWN, 1), 1, &t->device, NULL, NULL, &t->error));
    REFUSES(t, "repeated_property", CL_INVALID_PROPERTY,
            clCreateContext(platform_twice(t), 1, &t->device, NULL, NULL, &t->error));
    REFUSES(t, "property_value", CL_INVALID_PROPERTY,
            clCreateContext(platform_and(t, CL_CONTEXT_INTEROP_USER_SYNC, -1), 1, &t->device, NULL,
                            NULL, &t->error));
    REFUSES(t, "unknown_property", CL_INVALID_PROPERTY,
            clCreateContextFromType(platform_and(t, UNKNOWN, 1), all, NULL, NULL, &t->error));
    REFUSES(t, "repeated_property", CL_INVALID_PROPERTY,
            clCreateContextFromType(platform_twice(t), all, NULL, NULL, &t->error));
    t->since = CLVET_VERSION(3, 0);
    REFUSES(t, "null_context", CL_INVALID_CONTEXT,
            NEWER(clSetContextDestructorCallback)(NULL, ignore_context, NULL));
    REFUSES(t, "null_callback", CL_INVALID_VALUE,
            NEWER(clSetContextDestructorCallback)(t->context, NULL, NULL));
}

static cl_bitfield absent_order(const struct trial *t)
{
    return ONLY_IF(!loosest_order(t->env), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

static void of_queues(struct trial *t)
{
    struct estranged apart;
    REFUSES(t, "null_context", CL_INVALID_CONTEXT,
            clCreateCommandQueue(NULL, t->device, 0, &t->error));
    REFUSES(t, "null_device", CL_INVALID_DEVICE,
            clCreateCommandQueue(t->context, NULL, 0, &t->error));
    REFUSES(t, "foreign_device", CL_INVALID_DEVICE,
            (apart = estrange(t),
             clCreateCommandQueue(apart.trial->context, apart.stranger, 0, &t->error)));
    REFUSES(t, "unknown_bit", CL_INVALID_VALUE,
            clCreateCommandQueue(t->context, t->device, UNKNOWN_BIT, &t->error));
    REFUSES(t, "absent_order", CL_INVALID_QUEUE_PROPERTIES,
            clCreateCommandQueue(t->context, t->device, absent_order(t), &t->error));
    REFUSES(t, "null_queue", CL_INVALID_COMMAND_QUEUE, clRetainCommandQueue(NULL));
    REFUSES(t, "null_queue", CL_INVALID_COMMAND_QUEUE, clReleaseCommandQueue(NULL));
    REFUSES(t, "null_queue", CL_INVALID_COMMAND_QUEUE, clFlush(NULL));
    REFUSES(t, "null_queue", CL_INVALID_COMMAND_QUEUE, clFinish(NULL));
}

/* A device may lack what a wrong list asks for, too, and may give the code for that. */
#define REFUSES_LIST(t, rule, ...)                                                                 \
    REFUSES_EITHER(t, rule, CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES,                         \
                   NEWER(clCreateCommandQueueWithProperties)(                                      \
                       (t)->context, (t)->device, QUEUE_PROPERTIES(__VA_ARGS__), &(t)->error))

static void of_queue_properties(struct trial *t)
{
    struct estranged apart;
    t->since = CLVET_VERSION(2, 0);
    REFUSES(t, "null_context", CL_INVALID_CONTEXT,
            NEWER(clCreateCommandQueueWithProperties)(NULL, t->device, NULL, &t->error));
    REFUSES(t, "null_device", CL_INVALID_DEVICE,
            NEWER(clCreateCommandQueueWithProperties)(t->context, NULL, NULL, &t->error));
    REFUSES(t, "foreign_device", CL_INVALID_DEVICE,
            (apart = estrange(t), NEWER(clCreateCommandQueueWithProperties)(
                                      apart.trial->context, apart.stranger, NULL, &t->error)));
    REFUSES(t, "unknown_property", CL_INVALID_VALUE,
            NEWER(clCreateCommandQueueWithProperties)(t->context, t->device,
                                                      QUEUE_PROPERTIES(UNKNOWN, 1), &t->error));
    REFUSES(
        t, "unknown_bit", CL_INVALID_VALUE,
        NEWER(clCreateCommandQueueWithProperties)(
            t->context, t->device, QUEUE_PROPERTIES(CL_QUEUE_PROPERTIES, UNKNOWN_BIT), &t->error));
    REFUSES(t, "absent_order", CL_INVALID_QUEUE_PROPERTIES,
            NEWER(clCreateCommandQueueWithProperties)(
                t->context, t->device, QUEUE_PROPERTIES(CL_QUEUE_PROPERTIES, absent_order(t)),
                &t->error));
    REFUSES_LIST(t, "on_device_in_order", CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE);
    REFUSES_LIST(t, "default_on_host", CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE_DEFAULT);
    REFUSES_LIST(t, "size_on_host", CL_QUEUE_SIZE, 1024);
    REFUSES_LIST(t, "size_past_limit", CL_QUEUE_PROPERTIES,
                 CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_QUEUE_SIZE,
                 clvet_query_number(t->env, CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE) + 1);
}

static const struct clvet_api_test tests[] = {
    {"api/errors/devices", WALKS(of_listing, of_partitions)},
    {"api/errors/contexts", WALKS(of_contexts)},
    {"api/errors/queues", WALKS(of_queues, of_queue_properties)},
};

CLVET_REGISTER_API_TESTS(tests);
