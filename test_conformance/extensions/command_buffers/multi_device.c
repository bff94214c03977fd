/* A buffer over several queues, and its copy for other queues. All of them are of one device. */
#include "scene.h"

#define MULTI_DEVICE COMMAND_BUFFERS "_multi_device"

enum { STEPS = 6 };

static bool platform_can(const struct clvet_environment *env, cl_bitfield capability)
{
    cl_bitfield capabilities = 0;
    CLVET_CL(clGetPlatformInfo(platform_of(env), PLATFORM_COMMAND_BUFFER_CAPABILITIES,
                               sizeof capabilities, &capabilities, NULL));
    return capabilities & capability;
}

static void check_sync_devices(const struct clvet_environment *env)
{
    size_t bytes;
    clvet_own_memory(clvet_device_info(env->device, DEVICE_COMMAND_BUFFER_SYNC_DEVICES, &bytes));
    expect_word(ASK(clGetDeviceInfo, env->device), NAMED(DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES),
                (cl_uint)(bytes / sizeof(cl_device_id)));
}

static void check_named_queue(const struct clvet_environment *env)
{
    struct scene *scene = create_scene(env, 0, 0);
    scene->next.queue = scene->queue;
    record_steps(scene, 1, STEPS);
    finalize(scene);
    replay(scene);
    predict_steps(scene, 1, STEPS);
    expect_pieces(scene, "after commands that name their queue");
}

static struct scene *create_two_queue_scene(const struct clvet_environment *env,
                                            cl_command_queue *queues)
{
    CLVET_REQUIRE(clvet_query_number(env, DEVICE_COMMAND_BUFFER_CAPABILITIES) &
                      CAN_USE_SEVERAL_QUEUES,
                  "the device has no command buffers over several of its queues");
    struct scene *scene = create_scene(env, 0, 0);
    queues[0] = scene->queue;
    queues[1] = create_queue_for_buffers(env, env->context, 0);
    CLVET_CL(try_to_create(env, 2, queues, NULL, &scene->buffer));
    scene->next.buffer = scene->buffer;
    return scene;
}

static void check_two_queues(const struct clvet_environment *env)
{
    cl_command_queue queues[2];
    struct scene *scene = create_two_queue_scene(env, queues);
    cl_uint points[STEPS];
    for (cl_uint i = 0; i < STEPS; i++) {
        scene->next = (struct recording){
            scene->buffer, queues[i % 2], NULL, i > 0, i > 0 ? &points[i - 1] : NULL, &points[i]};
        record_steps(scene, i + 1, i + 1);
    }
    finalize(scene);
    cl_event event;
    CLVET_CL(find_enqueue(env)(0, NULL, scene->buffer, 0, NULL, &event));
    clvet_own_event(event);
    CLVET_CL(clWaitForEvents(1, &event));
    predict_steps(scene, 1, STEPS);
    expect_pieces(scene, "after launches that take turns on two queues");
}

static void check_unnamed_queue(const struct clvet_environment *env)
{
    cl_command_queue queues[2];
    expect_code(record_barrier(create_two_queue_scene(env, queues)), CL_INVALID_COMMAND_QUEUE,
                "a command that names neither of its buffer's two queues");
}

/* The scene goes over to the copy and its queue. */
static cl_int remap(struct scene *scene, cl_bool automatic, cl_uint queue_count)
{
    const struct clvet_environment *env = scene->env;
    scene->queue = create_queue_for_buffers(env, env->context, 0);
    cl_int error;
    scene->buffer = ((remap_function *)extension_function(env, "clRemapCommandBufferKHR"))(
        scene->buffer, automatic, queue_count, &scene->queue, 0, NULL, NULL, &error);
    if (error == CL_SUCCESS)
        own_command_buffer(env, scene->buffer);
    return error;
}

static void check_remapping(const struct clvet_environment *env, cl_bool automatic)
{
    struct scene *scene = create_scene(env, 0, 0);
    record_steps(scene, 1, STEPS);
    finalize(scene);
    const bool is_offered =
        platform_can(env, CAN_REMAP) && (!automatic || platform_can(env, CAN_REMAP_AUTOMATICALLY));
    expect_code(remap(scene, automatic, 1), is_offered ? CL_SUCCESS : CL_INVALID_OPERATION,
                is_offered ? "a remapping that the platform offers" : "a remapping that it lacks");
    if (!is_offered)
        return;
    expect_reply(ask_extension(env, "clGetCommandBufferInfoKHR", scene->buffer),
                 NAMED(COMMAND_BUFFER_QUEUES), &scene->queue, sizeof(cl_command_queue));
    replay(scene);
    predict_steps(scene, 1, STEPS);
    expect_pieces(scene, "after a replay of a remapped copy");
}

static void check_explicit_remapping(const struct clvet_environment *env)
{
    check_remapping(env, CL_FALSE);
}

static void check_automatic_remapping(const struct clvet_environment *env)
{
    check_remapping(env, CL_TRUE);
}

static void check_remapping_to_nothing(const struct clvet_environment *env)
{
    require_applicable(platform_can(env, CAN_REMAP));
    expect_code(remap(create_scene(env, 0, 0), CL_FALSE, 0), CL_INVALID_VALUE,
                "a remapping to no queue");
}

static const struct rule rules[] = {
    {"sync_devices", check_sync_devices},
    {"named_queue", check_named_queue},
    {"two_queues", check_two_queues},
    {"unnamed_queue", check_unnamed_queue},
    {"remap", check_explicit_remapping},
    {"remap_automatically", check_automatic_remapping},
    {"remap_to_no_queue", check_remapping_to_nothing},
};

static const struct clvet_api_test tests[] = {
    {"extensions/" MULTI_DEVICE "/queues", RULES(rules), .prepare = build_trace_kernel,
     .needs.extensions = {MULTI_DEVICE}},
};

CLVET_REGISTER_API_TESTS(tests);
