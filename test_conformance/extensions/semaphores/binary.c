/* A wait on a binary semaphore ends only after a signal, and takes that signal away. */
#include "semaphore.h"

#define SEMAPHORES "cl_khr_semaphore"

static void check_between_queues(const struct clvet_environment *env)
{
    cl_semaphore_khr semaphore = create_semaphore(env);
    hand_over(env, 1, &semaphore, &semaphore);
}

static void check_reuse(const struct clvet_environment *env)
{
    cl_semaphore_khr semaphore = create_semaphore(env);
    for (int round = 0; round < 3; round++)
        hand_over(env, 1, &semaphore, &semaphore);
}

static void check_wait_for_two(const struct clvet_environment *env)
{
    const cl_semaphore_khr semaphores[] = {create_semaphore(env), create_semaphore(env)};
    hand_over(env, 2, semaphores, semaphores);
}

static void check_signal_of_two(const struct clvet_environment *env)
{
    const cl_semaphore_khr semaphores[] = {create_semaphore(env), create_semaphore(env)};
    submit_use(env, (struct use){SIGNAL, env->queue, 2, semaphores});
    for (size_t i = 0; i < CLVET_COUNT(semaphores); i++) {
        cl_event event = submit_use(env, (struct use){WAIT, env->queue, 1, &semaphores[i]});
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
            submit_use(env, (struct use){functions[i], env->queue, 1, &semaphore, hold->event});
        CLVET_CL(clWaitForEvents(1, &event));
        expect_held(hold, functions[i]);
    }
}

static void check_event_types(const struct clvet_environment *env)
{
    cl_semaphore_khr semaphore = create_semaphore(env);
    cl_event signal = submit_use(env, (struct use){SIGNAL, env->queue, 1, &semaphore});
    cl_event wait = submit_use(env, (struct use){WAIT, env->queue, 1, &semaphore});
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

static void check_device_types(const struct clvet_environment *env)
{
    CLVET_EXPECT(lists_word(ASK(clGetDeviceInfo, env->device), NAMED(CL_DEVICE_SEMAPHORE_TYPES_KHR),
                            CL_SEMAPHORE_TYPE_BINARY_KHR),
                 "CL_DEVICE_SEMAPHORE_TYPES_KHR must list CL_SEMAPHORE_TYPE_BINARY_KHR");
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
    expect_reply(about(env, create_semaphore(env)), NAMED(CL_SEMAPHORE_PROPERTIES_KHR),
                 binary_semaphore, sizeof binary_semaphore);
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
    GIVES(t, "create/no_context", CL_INVALID_CONTEXT,
          try_semaphore(env, NULL, binary_semaphore, NOWHERE));
    GIVES(t, "create/no_properties", CL_INVALID_VALUE,
          try_semaphore(env, t->context, NULL, NOWHERE));
    GIVES(t, "create/no_type", CL_INVALID_VALUE,
          try_semaphore(env, t->context, PROPERTIES(0), NOWHERE));
    GIVES(t, "create/unknown_type", CL_INVALID_PROPERTY,
          try_semaphore(env, t->context, PROPERTIES(binary_semaphore[0], 77, 0), NOWHERE));
    GIVES(t, "create/repeated_property", CL_INVALID_PROPERTY,
          try_semaphore(env, t->context,
                        PROPERTIES(binary_semaphore[0], 1, binary_semaphore[0], 1, 0), NOWHERE));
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
          semaphore_command(env, function)(NULL, 1, ONE, NULL, NO_EVENTS));                        \
    GIVES(t, name "/no_count", CL_INVALID_VALUE,                                                   \
          semaphore_command(env, function)(t->queue, 0, ONE, NULL, NO_EVENTS));                    \
    GIVES(t, name "/no_semaphore", CL_INVALID_SEMAPHORE_KHR,                                       \
          semaphore_command(env, function)(t->queue, 1, NOWHERE, NULL, NO_EVENTS));                \
    GIVES(t, name "/count_without_events", CL_INVALID_EVENT_WAIT_LIST,                             \
          semaphore_command(env, function)(t->queue, 1, ONE, NULL, 1, NULL, NULL))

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
