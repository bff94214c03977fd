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

#define CREATION(name, queue_count, queues, ...)                                                   \
    static cl_int name(struct scene *scene)                                                        \
    {                                                                                              \
        return try_to_create(scene->env, queue_count, queues,                                      \
                             (const cl_properties[]){__VA_ARGS__}, &scene->buffer);                \
    }

CREATION(create_with_no_queue, 0, &scene->queue, 0)
CREATION(create_with_no_list, 1, NULL, 0)
CREATION(create_with_null_queue, 1, &(cl_command_queue){NULL}, 0)
CREATION(create_with_unknown_property, 1, &scene->queue, CL_DEVICE_NAME, 0, 0)
CREATION(create_with_unknown_flag, 1, &scene->queue, COMMAND_BUFFER_FLAGS, 1 << 30, 0)
CREATION(create_with_flags_twice, 1, &scene->queue, COMMAND_BUFFER_FLAGS, 0, COMMAND_BUFFER_FLAGS,
         0, 0)

#define WITHOUT_BUFFER(name, function)                                                             \
    static cl_int name(struct scene *scene)                                                        \
    {                                                                                              \
        return call_on_buffer(scene->env, function, NULL);                                         \
    }

WITHOUT_BUFFER(retain_nothing, "clRetainCommandBufferKHR")
WITHOUT_BUFFER(release_nothing, "clReleaseCommandBufferKHR")
WITHOUT_BUFFER(finalize_nothing, "clFinalizeCommandBufferKHR")

static cl_int finalize_twice(struct scene *scene)
{
    require_applicable(scene->version >= SECOND_FINALIZE_REFUSED);
    finalize(scene);
    return call_on_buffer(scene->env, "clFinalizeCommandBufferKHR", scene->buffer);
}

static cl_int enqueue_unfinalized(struct scene *scene)
{
    record_steps(scene, 1, 1);
    return find_enqueue(scene->env)(0, NULL, scene->buffer, 0, NULL, NULL);
}

#define ENQUEUING(name, queue_count, queues, buffer, wait_count, waits)                            \
    static cl_int name(struct scene *scene)                                                        \
    {                                                                                              \
        record_steps(scene, 1, 1);                                                                 \
        finalize(scene);                                                                           \
        return find_enqueue(scene->env)(queue_count, queues, buffer, wait_count, waits, NULL);     \
    }

static cl_command_queue foreign_queue(const struct clvet_environment *env)
{
    return create_queue_for_buffers(env, create_other_context(env), 0);
}

ENQUEUING(enqueue_nothing, 0, NULL, NULL, 0, NULL)
ENQUEUING(enqueue_with_no_list, 1, NULL, scene->buffer, 0, NULL)
ENQUEUING(enqueue_with_no_count, 0, &scene->queue, scene->buffer, 0, NULL)
ENQUEUING(enqueue_on_two, 2, ((cl_command_queue[]){scene->queue, scene->queue}), scene->buffer, 0,
          NULL)
ENQUEUING(enqueue_on_null_queue, 1, &(cl_command_queue){NULL}, scene->buffer, 0, NULL)
ENQUEUING(enqueue_abroad, 1, &(cl_command_queue){foreign_queue(scene->env)}, scene->buffer, 0, NULL)
ENQUEUING(enqueue_with_no_events, 0, NULL, scene->buffer, 1, NULL)
ENQUEUING(enqueue_after_null_event, 0, NULL, scene->buffer, 1, &(cl_event){NULL})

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

static cl_int query_nothing(struct scene *scene)
{
    scene->buffer = NULL;
    return try_query(about(scene), COMMAND_BUFFER_STATE, sizeof(cl_uint));
}

static cl_int query_without_room(struct scene *scene)
{
    return try_query(about(scene), COMMAND_BUFFER_STATE, sizeof(cl_uint) - 1);
}

static cl_int query_unknown(struct scene *scene)
{
    return try_query(about(scene), CL_DEVICE_NAME, sizeof(cl_ulong));
}

static const struct mistake {
    const char *name;
    cl_int (*make)(struct scene *scene);
    cl_int error;
} mistakes[] = {
    {"create/no_queue", create_with_no_queue, CL_INVALID_VALUE},
    {"create/count_without_queues", create_with_no_list, CL_INVALID_VALUE},
    {"create/null_queue", create_with_null_queue, CL_INVALID_COMMAND_QUEUE},
    {"create/unknown_property", create_with_unknown_property, CL_INVALID_VALUE},
    {"create/unknown_flag", create_with_unknown_flag, CL_INVALID_VALUE},
    {"create/repeated_property", create_with_flags_twice, CL_INVALID_VALUE},
    {"retain/no_buffer", retain_nothing, INVALID_COMMAND_BUFFER},
    {"release/no_buffer", release_nothing, INVALID_COMMAND_BUFFER},
    {"finalize/no_buffer", finalize_nothing, INVALID_COMMAND_BUFFER},
    {"finalize/twice", finalize_twice, CL_INVALID_OPERATION},
    {"enqueue/no_buffer", enqueue_nothing, INVALID_COMMAND_BUFFER},
    {"enqueue/not_finalized", enqueue_unfinalized, CL_INVALID_OPERATION},
    {"enqueue/count_without_queues", enqueue_with_no_list, CL_INVALID_VALUE},
    {"enqueue/queues_without_count", enqueue_with_no_count, CL_INVALID_VALUE},
    {"enqueue/too_many_queues", enqueue_on_two, CL_INVALID_VALUE},
    {"enqueue/null_queue", enqueue_on_null_queue, CL_INVALID_COMMAND_QUEUE},
    {"enqueue/other_context", enqueue_abroad, CL_INVALID_CONTEXT},
    {"enqueue/count_without_events", enqueue_with_no_events, CL_INVALID_EVENT_WAIT_LIST},
    {"enqueue/null_event", enqueue_after_null_event, CL_INVALID_EVENT_WAIT_LIST},
    {"launch/no_kernel", launch_no_kernel, CL_INVALID_KERNEL},
    {"launch/group_too_large", launch_too_large_a_group, CL_INVALID_WORK_GROUP_SIZE},
    {"query/no_buffer", query_nothing, INVALID_COMMAND_BUFFER},
    {"query/too_little_room", query_without_room, CL_INVALID_VALUE},
    {"query/unknown", query_unknown, CL_INVALID_VALUE},
};

static void test_mistake(const struct clvet_environment *env)
{
    const struct mistake *mistake = env->row;
    expect_code(mistake->make(create_scene(env, 0, 0)), mistake->error, "the call");
}

static const struct clvet_api_test tests[] = {
    {"extensions/" COMMAND_BUFFERS "/queries", RULES(queries), .prepare = build_trace_kernel,
     .needs.extensions = {COMMAND_BUFFERS}},
    {"extensions/" COMMAND_BUFFERS "/errors", test_mistake, .cases = CLVET_CASES(mistakes),
     .prepare = build_trace_kernel, .needs.extensions = {COMMAND_BUFFERS}},
};

CLVET_REGISTER_API_TESTS(tests);
