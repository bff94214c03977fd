/* The commands of a buffer keep their order, and the buffer takes its turn among other commands. */
#include "../../api/execution/hold.h"
#include "scene.h"

enum { STEPS = 8 };

static struct scene *finalized_steps(const struct clvet_environment *env,
                                     cl_command_queue_properties queue_properties,
                                     cl_bitfield flags)
{
    struct scene *scene = create_scene(env, queue_properties, flags);
    record_steps(scene, 1, STEPS);
    finalize(scene);
    return scene;
}

/* Also goes before a hold, since the first launch may compile for longer than that lasts. */
static void replay_and_check(struct scene *scene)
{
    replay(scene);
    predict_steps(scene, 1, STEPS);
    expect_pieces(scene, "after a replay of launches");
}

/* `queue` and `after` may be NULL. */
static cl_event enqueue_steps(struct scene *scene, cl_command_queue queue, cl_event after)
{
    cl_event event;
    CLVET_CL_ERROR(find_enqueue(scene->env)(queue != NULL, queue ? &queue : NULL, scene->buffer,
                                            after != NULL, after ? &after : NULL, &event),
                   "clEnqueueCommandBufferKHR");
    predict_steps(scene, 1, STEPS);
    return clvet_own_event(event);
}

static void check_in_order(const struct clvet_environment *env)
{
    struct scene *scene = finalized_steps(env, 0, 0);
    for (int round = 0; round < 3; round++)
        replay_and_check(scene);
}

static void check_arguments(const struct clvet_environment *env)
{
    struct scene *scene = create_scene(env, 0, 0);
    struct launch launch = step_launch(0);
    refill_pieces(scene); /* so that a launch on the wrong buffer at least finds it on the device */
    for (launch.value = 1; launch.value <= STEPS; launch.value++) {
        launch.target = launch.value % 2 ? BUFFER_A : BUFFER_B;
        CLVET_CL_ERROR(record_launch(scene, &launch), "clCommandNDRangeKernelKHR");
        predict_launch(scene, &launch);
    }
    finalize(scene);
    CLVET_SET_ARGUMENT(scene->kernel, 1, launch.value);
    replay(scene);
    expect_pieces(scene, "after launches that must keep the arguments they were recorded with");
}

static void check_sync_points(const struct clvet_environment *env)
{
    struct scene *scene = create_scene(env, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0);
    cl_uint points[STEPS];
    for (cl_uint i = 0; i < STEPS; i++) {
        scene->next = (struct recording){scene->buffer, .wait_count = i, .waits = i ? points : NULL,
                                         .sync_point = &points[i]};
        record_steps(scene, i + 1, i + 1);
    }
    finalize(scene);
    replay_and_check(scene);
}

static void check_barriers(const struct clvet_environment *env)
{
    struct scene *scene = create_scene(env, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0);
    for (cl_uint step = 1; step <= STEPS; step++) {
        record_steps(scene, step, step);
        CLVET_CL_ERROR(record_barrier(scene), "clCommandBarrierWithWaitListKHR");
    }
    finalize(scene);
    replay_and_check(scene);
}

static void check_empty(const struct clvet_environment *env)
{
    struct scene *scene = create_scene(env, 0, 0);
    finalize(scene);
    cl_event event = enqueue_steps(scene, NULL, NULL);
    CLVET_CL(clWaitForEvents(1, &event));
    expect_complete(event, "an empty command buffer");
}

static void check_wait_list(const struct clvet_environment *env)
{
    struct scene *scene = finalized_steps(env, 0, 0);
    replay_and_check(scene);
    const struct hold *hold = begin_hold(env);
    cl_event event = enqueue_steps(scene, NULL, hold->event);
    CLVET_CL(clWaitForEvents(1, &event));
    expect_held(hold, "a command buffer");
    expect_pieces(scene, "when the command buffer's event had ended");
}

static void check_neighbours(const struct clvet_environment *env)
{
    struct scene *scene = finalized_steps(env, 0, 0);
    const struct launch before = step_launch(STEPS + 1), after = step_launch(STEPS + 2);
    replay_and_check(scene);
    enqueue_launch(scene, &before, begin_hold(env)->event);
    enqueue_steps(scene, NULL, NULL);
    enqueue_launch(scene, &after, NULL);
    CLVET_CL(clFinish(scene->queue));
    expect_pieces(scene, "after a command buffer between two launches");
}

static void check_other_queue(const struct clvet_environment *env)
{
    struct scene *scene = finalized_steps(env, 0, 0);
    cl_command_queue other = create_queue_for_buffers(env, env->context, 0);
    replay_and_check(scene);
    cl_event event = enqueue_steps(scene, other, begin_hold(env)->event);
    CLVET_CL(clFinish(other));
    expect_complete(event, "a command buffer whose other queue has finished");
    expect_pieces(scene, "after a replay on another queue");
    expect_reply(ASK(clGetEventInfo, event), NAMED(CL_EVENT_COMMAND_QUEUE), &other,
                 sizeof(cl_command_queue));
}

static void check_event_type(const struct clvet_environment *env)
{
    cl_event event = enqueue_steps(finalized_steps(env, 0, 0), NULL, NULL);
    expect_reply(ASK(clGetEventInfo, event), NAMED(CL_EVENT_COMMAND_TYPE),
                 &(cl_command_type){COMMAND_COMMAND_BUFFER}, sizeof(cl_command_type));
}

static void check_timestamps(const struct clvet_environment *env)
{
    cl_event event = enqueue_steps(finalized_steps(env, CL_QUEUE_PROFILING_ENABLE, 0), NULL, NULL);
    CLVET_CL(clWaitForEvents(1, &event));
    cl_ulong times[4];
    for (cl_uint i = 0; i < CLVET_COUNT(times); i++)
        CLVET_CL(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED + i, sizeof *times,
                                         &times[i], NULL));
    CLVET_EXPECT(times[0] <= times[1] && times[1] <= times[2] && times[2] <= times[3],
                 "a command buffer was queued at %" PRIu64 ", submitted at %" PRIu64
                 ", started at %" PRIu64 " and ended at %" PRIu64 ", which must be in order",
                 times[0], times[1], times[2], times[3]);
}

/* Older versions count this as simultaneous use. */
static void check_back_to_back(const struct clvet_environment *env)
{
    const bool needs_flag = extension_version(env, COMMAND_BUFFERS) < PENDING_STATE_REMOVED;
    CLVET_REQUIRE(!needs_flag ||
                      clvet_query_number(env, DEVICE_COMMAND_BUFFER_CAPABILITIES) & CAN_SHARE_USE,
                  "the device has no simultaneous use of command buffers");
    struct scene *scene = finalized_steps(env, 0, needs_flag ? SIMULTANEOUS_USE_FLAG : 0);
    replay_and_check(scene);
    enqueue_steps(scene, NULL, begin_hold(env)->event);
    enqueue_steps(scene, NULL, NULL);
    CLVET_CL(clFinish(scene->queue));
    expect_pieces(scene, "after two replays with no wait between them");
}

static void check_pending(const struct clvet_environment *env)
{
    require_applicable(extension_version(env, COMMAND_BUFFERS) < PENDING_STATE_REMOVED);
    struct scene *scene = finalized_steps(env, 0, 0);
    const struct hold *hold = begin_hold(env);
    enqueue_steps(scene, NULL, hold->event);
    cl_int error = find_enqueue(env)(0, NULL, scene->buffer, 0, NULL, NULL);
    if (!hold->over)
        expect_code(error, CL_INVALID_OPERATION, "enqueuing a command buffer that is pending");
}

/* The scene's own buffer stays empty, and this one is not owned. */
static void check_early_release(const struct clvet_environment *env)
{
    struct scene *scene = create_scene(env, 0, 0);
    cl_int error;
    scene->next.buffer = scene->buffer =
        ((create_function *)extension_function(env, "clCreateCommandBufferKHR"))(1, &scene->queue,
                                                                                 NULL, &error);
    CLVET_CL_ERROR(error, "clCreateCommandBufferKHR");
    record_steps(scene, 1, STEPS);
    finalize(scene);
    enqueue_steps(scene, NULL, begin_hold(env)->event);
    CLVET_CL(call_on_buffer(env, "clReleaseCommandBufferKHR", scene->buffer));
    CLVET_CL(clFinish(scene->queue));
    expect_pieces(scene, "after a command buffer that was released before it ran");
}

static const struct rule rules[] = {
    {"in_order", check_in_order},
    {"arguments", check_arguments},
    {"sync_points", check_sync_points},
    {"barriers", check_barriers},
    {"empty", check_empty},
    {"wait_list", check_wait_list},
    {"between_commands", check_neighbours},
    {"other_queue", check_other_queue},
    {"event_type", check_event_type},
    {"timestamps", check_timestamps},
    {"back_to_back", check_back_to_back},
    {"pending", check_pending},
    {"early_release", check_early_release},
};

static const struct clvet_api_test tests[] = {
    {"extensions/" COMMAND_BUFFERS "/replay", RULES(rules), .prepare = build_trace_kernel,
     .needs.extensions = {COMMAND_BUFFERS}},
};

CLVET_REGISTER_API_TESTS(tests);
