/* A wait on a binary semaphore ends only after a signal, and takes that signal away. A signal is
 * always enqueued before its wait, since either call may block until it is safe. */
#include "../api/execution/hold.h"
#include "extensions.h"

#define SEMAPHORES "cl_khr_semaphore"

enum { WORDS = 64 };

static const cl_semaphore_properties_khr binary[] = {CL_SEMAPHORE_TYPE_KHR,
                                                     CL_SEMAPHORE_TYPE_BINARY_KHR, 0};

struct owned_semaphore {
    cl_semaphore_khr semaphore;
    clReleaseSemaphoreKHR_fn release;
};

static void release_semaphore(void *object)
{
    const struct owned_semaphore *owned = object;
    CLVET_CL_ERROR(owned->release(owned->semaphore), "clReleaseSemaphoreKHR");
}

static cl_semaphore_khr own_semaphore(const struct clvet_environment *env,
                                      cl_semaphore_khr semaphore)
{
    struct owned_semaphore *owned = clvet_own_memory(clvet_allocate(1, sizeof *owned));
    *owned = (struct owned_semaphore){semaphore, EXTENSION_FUNCTION(env, clReleaseSemaphoreKHR)};
    clvet_own(owned, release_semaphore);
    return semaphore;
}

static cl_int try_to_create(const struct clvet_environment *env, cl_context context,
                            const cl_semaphore_properties_khr *properties, cl_semaphore_khr *made)
{
    cl_int error = CL_SUCCESS;
    *made =
        EXTENSION_FUNCTION(env, clCreateSemaphoreWithPropertiesKHR)(context, properties, &error);
    if (error == CL_SUCCESS)
        own_semaphore(env, *made);
    return error;
}

static cl_semaphore_khr create_semaphore(const struct clvet_environment *env)
{
    cl_semaphore_khr semaphore;
    expect_code(try_to_create(env, env->context, binary, &semaphore), CL_SUCCESS,
                "clCreateSemaphoreWithPropertiesKHR for a binary semaphore");
    return semaphore;
}

#define SIGNAL "clEnqueueSignalSemaphoresKHR"
#define WAIT "clEnqueueWaitSemaphoresKHR"

/* The two have one type. */
static clEnqueueWaitSemaphoresKHR_fn command(const struct clvet_environment *env, const char *name)
{
    return (clEnqueueWaitSemaphoresKHR_fn)extension_function(env, name);
}

struct use {
    const char *function;
    cl_command_queue queue;
    cl_uint count;
    const cl_semaphore_khr *semaphores;
    cl_event after; /* may be NULL */
};

static cl_event submit(const struct clvet_environment *env, struct use use)
{
    cl_event event;
    CLVET_CL_ERROR(command(env, use.function)(use.queue, use.count, use.semaphores, NULL,
                                              use.after != NULL, use.after ? &use.after : NULL,
                                              &event),
                   use.function);
    CLVET_CL(clFlush(use.queue));
    return clvet_own_event(event);
}

/* A launch is held back on one queue, and one on the other queue must come after it. */
static void hand_over(const struct clvet_environment *env, cl_uint count, int rounds)
{
    const cl_semaphore_khr semaphores[] = {create_semaphore(env), create_semaphore(env)};
    cl_command_queue other = queue_with(env, 0);
    const struct tally tally = warm_tally(env, env->prepared, WORDS);
    for (int round = 0; round < rounds; round++) {
        if (count > 1)
            submit(env, (struct use){SIGNAL, env->queue, 1, semaphores});
        const struct hold *hold = hold_launch(&tally, NULL, NULL);
        submit(env, (struct use){SIGNAL, env->queue, 1, &semaphores[count - 1]});
        submit(env, (struct use){WAIT, other, count, semaphores});
        enqueue_step(&tally, (struct step){2, .group = 1, .queue = other});
        CLVET_CL(clFinish(other));
        expect_held(hold, "a wait for a semaphore that is signalled later");
        expect_tally(&tally, "launches on two queues with a semaphore between them");
    }
}

static void check_between_queues(const struct clvet_environment *env)
{
    hand_over(env, 1, 1);
}

static void check_reuse(const struct clvet_environment *env)
{
    hand_over(env, 1, 3);
}

static void check_wait_for_two(const struct clvet_environment *env)
{
    hand_over(env, 2, 1);
}

static void check_signal_of_two(const struct clvet_environment *env)
{
    const cl_semaphore_khr semaphores[] = {create_semaphore(env), create_semaphore(env)};
    submit(env, (struct use){SIGNAL, env->queue, 2, semaphores});
    for (size_t i = 0; i < CLVET_COUNT(semaphores); i++) {
        cl_event event = submit(env, (struct use){WAIT, env->queue, 1, &semaphores[i]});
        CLVET_CL(clWaitForEvents(1, &event));
        expect_complete(event, "a wait for one of two signalled semaphores");
    }
}

static void check_wait_lists(const struct clvet_environment *env)
{
    cl_semaphore_khr semaphore = create_semaphore(env);
    const char *const functions[] = {SIGNAL, WAIT};
    for (size_t i = 0; i < CLVET_COUNT(functions); i++) {
        const struct hold *hold = begin_hold(env);
        cl_event event =
            submit(env, (struct use){functions[i], env->queue, 1, &semaphore, hold->event});
        CLVET_CL(clWaitForEvents(1, &event));
        expect_held(hold, functions[i]);
    }
}

static void check_event_types(const struct clvet_environment *env)
{
    cl_semaphore_khr semaphore = create_semaphore(env);
    cl_event signal = submit(env, (struct use){SIGNAL, env->queue, 1, &semaphore});
    cl_event wait = submit(env, (struct use){WAIT, env->queue, 1, &semaphore});
    CLVET_CL(clFinish(env->queue));
    expect_word(ASK(clGetEventInfo, signal), NAMED(CL_EVENT_COMMAND_TYPE),
                CL_COMMAND_SEMAPHORE_SIGNAL_KHR);
    expect_word(ASK(clGetEventInfo, wait), NAMED(CL_EVENT_COMMAND_TYPE),
                CL_COMMAND_SEMAPHORE_WAIT_KHR);
}

static const struct rule orders[] = {
    {"between_queues", check_between_queues}, {"reuse", check_reuse},
    {"wait_for_two", check_wait_for_two},     {"signal_of_two", check_signal_of_two},
    {"wait_lists", check_wait_lists},         {"event_types", check_event_types},
};

static struct asker about(const struct clvet_environment *env, cl_semaphore_khr semaphore)
{
    return ask_extension(env, "clGetSemaphoreInfoKHR", semaphore);
}

static void expect_binary_listed(struct asker asker, cl_uint query, const char *query_name)
{
    size_t bytes;
    const cl_semaphore_type_khr *types = fetch_reply(asker, query, query_name, &bytes);
    bool is_listed = false;
    for (size_t i = 0; i < bytes / sizeof *types; i++)
        is_listed |= types[i] == CL_SEMAPHORE_TYPE_BINARY_KHR;
    CLVET_EXPECT(is_listed, "%s must list CL_SEMAPHORE_TYPE_BINARY_KHR", query_name);
}

static void check_device_types(const struct clvet_environment *env)
{
    expect_binary_listed(ASK(clGetDeviceInfo, env->device), NAMED(CL_DEVICE_SEMAPHORE_TYPES_KHR));
}

static void check_type(const struct clvet_environment *env)
{
    expect_word(about(env, create_semaphore(env)), NAMED(CL_SEMAPHORE_TYPE_KHR),
                CL_SEMAPHORE_TYPE_BINARY_KHR);
}

static void check_context(const struct clvet_environment *env)
{
    expect_reply(about(env, create_semaphore(env)), NAMED(CL_SEMAPHORE_CONTEXT_KHR), &env->context,
                 sizeof(cl_context));
}

static void check_properties(const struct clvet_environment *env)
{
    expect_reply(about(env, create_semaphore(env)), NAMED(CL_SEMAPHORE_PROPERTIES_KHR), binary,
                 sizeof binary);
}

static void check_payload(const struct clvet_environment *env)
{
    expect_reply(about(env, create_semaphore(env)), NAMED(CL_SEMAPHORE_PAYLOAD_KHR),
                 &(cl_semaphore_payload_khr){0}, sizeof(cl_semaphore_payload_khr));
}

static void check_references(const struct clvet_environment *env)
{
    cl_semaphore_khr semaphore = create_semaphore(env);
    expect_word(about(env, semaphore), NAMED(CL_SEMAPHORE_REFERENCE_COUNT_KHR), 1);
    CLVET_CL_ERROR(EXTENSION_FUNCTION(env, clRetainSemaphoreKHR)(semaphore),
                   "clRetainSemaphoreKHR");
    own_semaphore(env, semaphore);
    expect_word(about(env, semaphore), NAMED(CL_SEMAPHORE_REFERENCE_COUNT_KHR), 2);
}

static const struct rule queries[] = {
    {"device_types", check_device_types}, {"type", check_type},
    {"context", check_context},           {"properties", check_properties},
    {"payload", check_payload},           {"reference_count", check_references},
};

#define PROPERTIES(...) ((const cl_semaphore_properties_khr[]){__VA_ARGS__})
#define NOWHERE (&(cl_semaphore_khr){NULL})
#define ONE (&(cl_semaphore_khr){create_semaphore(env)})

static void of_objects(struct trial *t)
{
    const struct clvet_environment *env = t->env;
    GIVES(t, "create/no_context", CL_INVALID_CONTEXT, try_to_create(env, NULL, binary, NOWHERE));
    GIVES(t, "create/no_properties", CL_INVALID_VALUE,
          try_to_create(env, t->context, NULL, NOWHERE));
    GIVES(t, "create/no_type", CL_INVALID_VALUE,
          try_to_create(env, t->context, PROPERTIES(0), NOWHERE));
    GIVES(t, "create/unknown_type", CL_INVALID_PROPERTY,
          try_to_create(env, t->context, PROPERTIES(binary[0], 77, 0), NOWHERE));
    GIVES(t, "create/repeated_property", CL_INVALID_PROPERTY,
          try_to_create(env, t->context, PROPERTIES(binary[0], 1, binary[0], 1, 0), NOWHERE));
    GIVES(t, "retain/no_semaphore", CL_INVALID_SEMAPHORE_KHR,
          EXTENSION_FUNCTION(env, clRetainSemaphoreKHR)(NULL));
    GIVES(t, "release/no_semaphore", CL_INVALID_SEMAPHORE_KHR,
          EXTENSION_FUNCTION(env, clReleaseSemaphoreKHR)(NULL));
    GIVES(t, "query/no_semaphore", CL_INVALID_SEMAPHORE_KHR,
          try_query(about(env, NULL), CL_SEMAPHORE_TYPE_KHR, sizeof(cl_uint)));
    GIVES(t, "query/unknown", CL_INVALID_VALUE,
          try_query(about(env, *ONE), CL_DEVICE_NAME, sizeof(cl_ulong)));
    GIVES(t, "query/too_little_room", CL_INVALID_VALUE,
          try_query(about(env, *ONE), CL_SEMAPHORE_TYPE_KHR, 1));
}

#define OF_COMMAND(name, function)                                                                 \
    GIVES(t, name "/no_queue", CL_INVALID_COMMAND_QUEUE,                                           \
          command(env, function)(NULL, 1, ONE, NULL, NO_EVENTS));                                  \
    GIVES(t, name "/no_count", CL_INVALID_VALUE,                                                   \
          command(env, function)(t->queue, 0, ONE, NULL, NO_EVENTS));                              \
    GIVES(t, name "/no_semaphore", CL_INVALID_SEMAPHORE_KHR,                                       \
          command(env, function)(t->queue, 1, NOWHERE, NULL, NO_EVENTS));                          \
    GIVES(t, name "/count_without_events", CL_INVALID_EVENT_WAIT_LIST,                             \
          command(env, function)(t->queue, 1, ONE, NULL, 1, NULL, NULL))

static void of_commands(struct trial *t)
{
    const struct clvet_environment *env = t->env;
    OF_COMMAND("signal", SIGNAL);
    OF_COMMAND("wait", WAIT);
}

static const struct clvet_api_test tests[] = {
    {"extensions/" SEMAPHORES "/order", RULES(orders), .prepare = step_kernel,
     .needs.extensions = {SEMAPHORES}},
    {"extensions/" SEMAPHORES "/queries", RULES(queries), .needs.extensions = {SEMAPHORES}},
    {"extensions/" SEMAPHORES "/errors", WALKS(of_objects, of_commands),
     .needs.extensions = {SEMAPHORES}},
};

CLVET_REGISTER_API_TESTS(tests);
