/* cl_khr_create_command_queue, and the hints that a queue may be given. A hint has no effect that
 * could be checked, so the queue must only be made, work, and remember it. */
#include "../api/execution/tally.h"
#include "extensions.h"

enum { WORDS = 64 };

#define CREATE "cl_khr_create_command_queue"
#define PRIORITY "cl_khr_priority_hints"
#define THROTTLE "cl_khr_throttle_hints"

static const struct request {
    const char *name;
    cl_queue_properties properties[5];
    cl_int error;
} plain_requests[] = {
    {"no_properties"},
    {"profiling", {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE}},
    {"unknown_property", {CL_DEVICE_NAME, 1}, CL_INVALID_VALUE},
    {"unknown_flag", {CL_QUEUE_PROPERTIES, 1 << 30}, CL_INVALID_VALUE},
};

#define HINTS(HINT)                                                                                \
    {"high", {CL_QUEUE_##HINT##_KHR, CL_QUEUE_##HINT##_HIGH_KHR}},                                 \
        {"medium", {CL_QUEUE_##HINT##_KHR, CL_QUEUE_##HINT##_MED_KHR}},                            \
        {"low", {CL_QUEUE_##HINT##_KHR, CL_QUEUE_##HINT##_LOW_KHR}},                               \
        {"with_profiling",                                                                         \
         {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, CL_QUEUE_##HINT##_KHR,                   \
          CL_QUEUE_##HINT##_LOW_KHR}},                                                             \
        {"unknown_level", {CL_QUEUE_##HINT##_KHR, 1 << 30}, CL_INVALID_VALUE},

static const struct request priorities[] = {HINTS(PRIORITY)}, throttles[] = {HINTS(THROTTLE)};

static void *build_if_offered(const struct clvet_environment *env)
{
    require_on_platform(env, env->argument);
    return step_kernel(env);
}

static clCreateCommandQueueWithPropertiesKHR_fn queue_maker(const struct clvet_environment *env)
{
    const clCreateCommandQueueWithPropertiesKHR_fn core =
        CLVET_ENTRY_POINT(clCreateCommandQueueWithProperties);
    if (strcmp(env->argument, CREATE) != 0 && clvet_version_at_least(env, 2, 0) && core)
        return core;
    require_on_platform(env, CREATE);
    return EXTENSION_FUNCTION(env, clCreateCommandQueueWithPropertiesKHR);
}

static void test_request(const struct clvet_environment *env)
{
    const struct request *request = env->row;
    const cl_queue_properties *properties = request->properties;
    cl_int error = CL_SUCCESS;
    cl_command_queue queue =
        queue_maker(env)(env->context, env->device, *properties ? properties : NULL, &error);
    if (queue)
        clvet_own_queue(queue);
    /* Editions of the specification differ on which of these two a bad property gets. */
    expect_code(error == CL_INVALID_PROPERTY && request->error ? CL_INVALID_VALUE : error,
                request->error, "creating the queue");
    if (error != CL_SUCCESS)
        return;

    const cl_command_queue_properties flags =
        *properties == CL_QUEUE_PROPERTIES ? properties[1] : 0;
    expect_reply(ASK(clGetCommandQueueInfo, queue), NAMED(CL_QUEUE_PROPERTIES), &flags,
                 sizeof flags);
    if (*properties && clvet_version_at_least(env, 3, 0))
        expect_reply(ASK(clGetCommandQueueInfo, queue), NAMED(CL_QUEUE_PROPERTIES_ARRAY),
                     properties, (properties[2] ? 5 : 3) * sizeof *properties);
    const struct tally tally = create_tally(env, env->prepared, WORDS);
    for (cl_uint number = 1; number <= 2; number++)
        enqueue_step(&tally, (struct step){number, .queue = queue});
    CLVET_CL(clFinish(queue));
    expect_tally(&tally, "two launches on the queue");
}

#define REQUESTS(extension, rows)                                                                  \
    "extensions/" extension "/queues", test_request, extension, .cases = CLVET_CASES(rows),        \
                                                                .prepare = build_if_offered

static const struct clvet_api_test tests[] = {
    {REQUESTS(CREATE, plain_requests)},
    {REQUESTS(PRIORITY, priorities)},
    {REQUESTS(THROTTLE, throttles)},
};

CLVET_REGISTER_API_TESTS(tests);
