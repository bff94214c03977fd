/* What a command buffer says of itself, and the errors of the calls that record nothing. */
#include "scene.h"

static struct asker about(const struct scene *scene)
{
    return ask_extension(scene->env, "clGetCommandBufferInfoKHR", scene->buffer);
}

static void check_queues(const struct clvet_environment *env)
{
    const struct scene *scene = create_scene(env, 0, 0);
    expect_reply(about(scene), NAMED(COMMAND_BUFFER_QUEUES), &scene->queue,
                 sizeof(cl_command_queue));
}

static void check_queue_count(const struct clvet_environment *env)
{
    expect_word(about(create_scene(env, 0, 0)), NAMED(COMMAND_BUFFER_NUM_QUEUES), 1);
}

static void check_context(const struct clvet_environment *env)
{
    const struct scene *scene = create_scene(env, 0, 0);
    require_applicable(scene->version >= CONTEXT_QUERY_ADDED);
    expect_reply(about(scene), NAMED(COMMAND_BUFFER_CONTEXT), &env->context, sizeof(cl_context));
}

static void check_references(const struct clvet_environment *env)
{
    const struct scene *scene = create_scene(env, 0, 0);
    expect_word(about(scene), NAMED(COMMAND_BUFFER_REFERENCE_COUNT), 1);
    CLVET_CL(call_on_buffer(env, "clRetainCommandBufferKHR", scene->buffer));
    own_command_buffer(env, scene->buffer);
    expect_word(about(scene), NAMED(COMMAND_BUFFER_REFERENCE_COUNT), 2);
}

static void check_state(const struct clvet_environment *env)
{
    struct scene *scene = create_scene(env, 0, 0);
    record_steps(scene, 1, 1);
    expect_word(about(scene), NAMED(COMMAND_BUFFER_STATE), STATE_RECORDING);
    finalize(scene);
    expect_word(about(scene), NAMED(COMMAND_BUFFER_STATE), STATE_EXECUTABLE);
}

static void check_properties(const struct clvet_environment *env)
{
    struct scene *scene = create_scene(env, 0, 0);
    const cl_properties given[] = {COMMAND_BUFFER_FLAGS, 0, 0};
    CLVET_CL(try_to_create(env, 1, &scene->queue, given, &scene->buffer));
    expect_reply(about(scene), NAMED(COMMAND_BUFFER_PROPERTIES_ARRAY), given, sizeof given);
}

static void check_device(const struct clvet_environment *env)
{
    require_applicable(extension_version(env, COMMAND_BUFFERS) >= SUPPORTED_QUEUES_QUERY_ADDED);
    const uint64_t supported =
                       clvet_query_number(env, DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES),
                   needed =
                       clvet_query_number(env, DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES);
    CLVET_EXPECT(!(needed & ~supported),
                 "command buffers require the queue properties 0x%" PRIX64
                 ", which must be among the supported 0x%" PRIX64,
                 needed, supported);
}

static const struct rule queries[] = {
    {"queues", check_queues},
    {"queue_count", check_queue_count},
    {"context", check_context},
    {"reference_count", check_references},
    {"state", check_state},
    {"properties", check_properties},
    {"queue_properties", check_device},
};

#define QUEUE (&(cl_command_queue){create_queue_for_buffers(t->env, t->context, 0)})
#define NULL_QUEUE (&(cl_command_queue){NULL})
#define CREATE(count, queues, ...)                                                                 \
    try_to_create(t->env, count, queues, (const cl_properties[]){__VA_ARGS__},                     \
                  &(struct command_buffer *){NULL})

static void of_creating(struct trial *t)
{
    GIVES(t, "create/no_queue", CL_INVALID_VALUE, CREATE(0, QUEUE, 0));
    GIVES(t, "create/count_without_queues", CL_INVALID_VALUE, CREATE(1, NULL, 0));
    GIVES(t, "create/null_queue", CL_INVALID_COMMAND_QUEUE, CREATE(1, NULL_QUEUE, 0));
    GIVES(t, "create/unknown_property", CL_INVALID_VALUE, CREATE(1, QUEUE, CL_DEVICE_NAME, 0, 0));
    GIVES(t, "create/unknown_flag", CL_INVALID_VALUE,
          CREATE(1, QUEUE, COMMAND_BUFFER_FLAGS, 1 << 30, 0));
    GIVES(t, "create/repeated_property", CL_INVALID_VALUE,
          CREATE(1, QUEUE, COMMAND_BUFFER_FLAGS, 0, COMMAND_BUFFER_FLAGS, 0, 0));
}

static struct command_buffer *buffer_of_one_launch(const struct trial *t, bool is_finalized)
{
    struct scene *scene = create_scene(t->env, 0, 0);
    record_steps(scene, 1, 1);
    if (is_finalized)
        finalize(scene);
    return scene->buffer;
}

#define RECORDING buffer_of_one_launch(t, false)
#define FINALIZED buffer_of_one_launch(t, true)
#define QUERY(buffer, query, room)                                                                 \
    try_query(ask_extension(t->env, "clGetCommandBufferInfoKHR", buffer), query, room)

static void of_buffers(struct trial *t)
{
    const struct clvet_environment *env = t->env;
    GIVES(t, "retain/no_buffer", INVALID_COMMAND_BUFFER,
          call_on_buffer(env, "clRetainCommandBufferKHR", NULL));
    GIVES(t, "release/no_buffer", INVALID_COMMAND_BUFFER,
          call_on_buffer(env, "clReleaseCommandBufferKHR", NULL));
    GIVES(t, "finalize/no_buffer", INVALID_COMMAND_BUFFER,
          call_on_buffer(env, "clFinalizeCommandBufferKHR", NULL));
    GIVES(t, "finalize/twice", CL_INVALID_OPERATION,
          ONLY_IF(extension_version(env, COMMAND_BUFFERS) >= SECOND_FINALIZE_REFUSED,
                  call_on_buffer(env, "clFinalizeCommandBufferKHR", FINALIZED)));
    GIVES(t, "query/no_buffer", INVALID_COMMAND_BUFFER,
          QUERY(NULL, COMMAND_BUFFER_STATE, sizeof(cl_uint)));
    GIVES(t, "query/too_little_room", CL_INVALID_VALUE,
          QUERY(RECORDING, COMMAND_BUFFER_STATE, sizeof(cl_uint) - 1));
    GIVES(t, "query/unknown", CL_INVALID_VALUE, QUERY(RECORDING, CL_DEVICE_NAME, sizeof(cl_ulong)));
}

#define ENQUEUE find_enqueue(t->env)
#define FOREIGN_QUEUE                                                                              \
    (&(cl_command_queue){create_queue_for_buffers(t->env, foreign_context(t->device), 0)})

static void of_enqueuing(struct trial *t)
{
    GIVES(t, "enqueue/no_buffer", INVALID_COMMAND_BUFFER, ENQUEUE(0, NULL, NULL, NO_EVENTS));
    GIVES(t, "enqueue/not_finalized", CL_INVALID_OPERATION, ENQUEUE(0, NULL, RECORDING, NO_EVENTS));
    GIVES(t, "enqueue/count_without_queues", CL_INVALID_VALUE,
          ENQUEUE(1, NULL, FINALIZED, NO_EVENTS));
    GIVES(t, "enqueue/queues_without_count", CL_INVALID_VALUE,
          ENQUEUE(0, QUEUE, FINALIZED, NO_EVENTS));
    GIVES(t, "enqueue/too_many_queues", CL_INVALID_VALUE,
          ENQUEUE(2, ((cl_command_queue[]){*QUEUE, *QUEUE}), FINALIZED, NO_EVENTS));
    GIVES(t, "enqueue/null_queue", CL_INVALID_COMMAND_QUEUE,
          ENQUEUE(1, NULL_QUEUE, FINALIZED, NO_EVENTS));
    GIVES(t, "enqueue/other_context", CL_INVALID_CONTEXT,
          ENQUEUE(1, FOREIGN_QUEUE, FINALIZED, NO_EVENTS));
    GIVES(t, "enqueue/count_without_events", CL_INVALID_EVENT_WAIT_LIST,
          ENQUEUE(0, NULL, FINALIZED, 1, NULL, NULL));
    GIVES(t, "enqueue/null_event", CL_INVALID_EVENT_WAIT_LIST,
          ENQUEUE(0, NULL, FINALIZED, 1, &(cl_event){NULL}, NULL));
}

static cl_int launch_no_kernel(struct scene *scene)
{
    const struct launch launch = step_launch(1);
    scene->kernel = NULL;
    return record_launch(scene, &launch);
}

static cl_int launch_too_large_a_group(struct scene *scene)
{
    struct launch launch = step_launch(1);
    launch.items[0] = launch.group[0] = clvet_group_size_for(scene->env, scene->kernel, SIZE_MAX);
    launch.items[1] = launch.group[1] =
        ((const size_t *)(void *)clvet_query_text(scene->env, CL_DEVICE_MAX_WORK_ITEM_SIZES))[1];
    require_applicable(launch.group[0] * launch.group[1] >
                       clvet_query_number(scene->env, CL_DEVICE_MAX_WORK_GROUP_SIZE));
    return record_launch(scene, &launch);
}

static void of_launches(struct trial *t)
{
    GIVES(t, "launch/no_kernel", CL_INVALID_KERNEL, launch_no_kernel(create_scene(t->env, 0, 0)));
    GIVES(t, "launch/group_too_large", CL_INVALID_WORK_GROUP_SIZE,
          launch_too_large_a_group(create_scene(t->env, 0, 0)));
}

static const struct clvet_api_test tests[] = {
    {"extensions/" COMMAND_BUFFERS "/queries", RULES(queries), .prepare = build_trace_kernel,
     .needs.extensions = {COMMAND_BUFFERS}},
    {"extensions/" COMMAND_BUFFERS "/errors",
     WALKS(of_creating, of_buffers, of_enqueuing, of_launches), .prepare = build_trace_kernel,
     .needs.extensions = {COMMAND_BUFFERS}},
};

CLVET_REGISTER_API_TESTS(tests);
