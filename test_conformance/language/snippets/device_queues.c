/* Queues on the device, as the host sees them. */
#include "device_queues.h"

#include "../../api/common/answers.h"

enum {
    ON_DEVICE = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
    DEFAULT = ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT,
    LEAST_PREFERRED_BYTES = 16 << 10,
};

static cl_command_queue try_queue(const struct clvet_environment *env, cl_queue_properties flags,
                                  cl_queue_properties bytes, cl_int *error)
{
    require_feature(env, ENQUEUE);
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, flags, bytes ? CL_QUEUE_SIZE : 0,
                                              bytes, 0};
    return NEWER(clCreateCommandQueueWithProperties)(env->context, env->device, properties, error);
}

/* Unlike a host's queue, it cannot be finished. */
static void release_queue(void *queue)
{
    CLVET_CL(clReleaseCommandQueue(queue));
}

static cl_command_queue create_queue(const struct clvet_environment *env, cl_queue_properties flags,
                                     cl_queue_properties bytes)
{
    cl_int error;
    cl_command_queue queue = try_queue(env, flags, bytes, &error);
    CLVET_CL_ERROR(error, "clCreateCommandQueueWithProperties");
    return clvet_own(queue, release_queue);
}

/* Every device allows that size, and has room in it for the few children here. */
void create_default_queue(const struct clvet_environment *env)
{
    create_queue(env, DEFAULT | CL_QUEUE_PROFILING_ENABLE,
                 clvet_is_embedded_profile(env) ? 64 << 10 : 256 << 10);
}

static void expect_answer(cl_command_queue queue, cl_command_queue_info query, const char *name,
                          uint64_t needed, size_t bytes)
{
    const uint64_t found =
        number_answer((struct question){{QUEUE_INFO, queue}, query, name}, bytes);
    CLVET_EXPECT(found == needed, "%s is 0x%" PRIX64 ", and must be 0x%" PRIX64, name, found,
                 needed);
}

static void expect_default(const struct clvet_environment *env, cl_command_queue queue)
{
    CLVET_REQUIRE(clvet_version_at_least(env, 2, 1), "needs OpenCL 2.1");
    expect_answer(env->queue, NAMED(CL_QUEUE_DEVICE_DEFAULT), (uintptr_t)queue,
                  sizeof(cl_command_queue));
}

static void check_properties(const struct clvet_environment *env)
{
    expect_answer(create_queue(env, DEFAULT, LEAST_PREFERRED_BYTES), NAMED(CL_QUEUE_PROPERTIES),
                  DEFAULT, sizeof(cl_command_queue_properties));
}

static void check_size(const struct clvet_environment *env)
{
    expect_answer(create_queue(env, ON_DEVICE, LEAST_PREFERRED_BYTES), NAMED(CL_QUEUE_SIZE),
                  LEAST_PREFERRED_BYTES, sizeof(cl_uint));
}

static void check_preferred_size(const struct clvet_environment *env)
{
    cl_command_queue queue = create_queue(env, ON_DEVICE, 0);
    expect_answer(queue, NAMED(CL_QUEUE_SIZE),
                  clvet_query_number(env, CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE),
                  sizeof(cl_uint));
}

static void check_default(const struct clvet_environment *env)
{
    expect_default(env, create_queue(env, DEFAULT, LEAST_PREFERRED_BYTES));
}

static void check_second_default(const struct clvet_environment *env)
{
    cl_command_queue first = create_queue(env, DEFAULT, LEAST_PREFERRED_BYTES);
    CLVET_EXPECT(create_queue(env, DEFAULT, LEAST_PREFERRED_BYTES) == first,
                 "a second default queue is a new one, and must be the first again");
}

static cl_int replace_default(const struct clvet_environment *env, cl_command_queue queue)
{
    require_feature(env, ENQUEUE);
    CLVET_REQUIRE(clvet_version_at_least(env, 3, 0)
                      ? clvet_query_number(env, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES) &
                            CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT
                      : clvet_version_at_least(env, 2, 1),
                  "the device cannot replace its default queue");
    return NEWER(clSetDefaultDeviceCommandQueue)(env->context, env->device, queue);
}

static void check_replaced_default(const struct clvet_environment *env)
{
    cl_command_queue first = create_queue(env, DEFAULT, LEAST_PREFERRED_BYTES);
    const bool has_room = clvet_query_number(env, CL_DEVICE_MAX_ON_DEVICE_QUEUES) > 1;
    cl_command_queue second =
        has_room ? create_queue(env, ON_DEVICE, LEAST_PREFERRED_BYTES) : first;
    CLVET_CL(replace_default(env, second));
    expect_default(env, second);
    CLVET_CL(replace_default(env, first));
    expect_default(env, first);
}

static void check_host_queue_as_default(const struct clvet_environment *env)
{
    expect_error(replace_default(env, env->queue), CL_INVALID_COMMAND_QUEUE, CL_SUCCESS);
}

static void expect_refusal(const struct clvet_environment *env, cl_queue_properties flags,
                           cl_queue_properties bytes)
{
    cl_int error;
    try_queue(env, flags, bytes, &error);
    expect_error(error, CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES);
}

static void check_in_order(const struct clvet_environment *env)
{
    expect_refusal(env, CL_QUEUE_ON_DEVICE, 0);
}

static void check_default_on_host(const struct clvet_environment *env)
{
    expect_refusal(env, DEFAULT & ~CL_QUEUE_ON_DEVICE, 0);
}

static void check_too_large(const struct clvet_environment *env)
{
    require_feature(env, ENQUEUE);
    const uint64_t most = clvet_query_number(env, CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE);
    CLVET_REQUIRE(most < CL_UINT_MAX, "the device allows a queue of any size");
    expect_refusal(env, ON_DEVICE, most + 1);
}

static void check_host_command(const struct clvet_environment *env)
{
    expect_error(clEnqueueMarkerWithWaitList(create_queue(env, ON_DEVICE, LEAST_PREFERRED_BYTES), 0,
                                             NULL, NULL),
                 CL_INVALID_COMMAND_QUEUE, CL_SUCCESS);
}

static const struct rule queues[] = {
    {"properties", check_properties},
    {"size", check_size},
    {"preferred_size", check_preferred_size},
    {"default", check_default},
    {"second_default", check_second_default},
    {"replaced_default", check_replaced_default},
    {"host_queue_as_default", check_host_queue_as_default},
    {"in_order", check_in_order},
    {"default_on_host", check_default_on_host},
    {"too_large", check_too_large},
    {"host_command", check_host_command},
};

static const struct clvet_api_test tests[] = {
    {"api/language/device_queues", check_rule, DEFAULT_CASES(queues)},
};

CLVET_REGISTER_API_TESTS(tests);
