/* An update changes what it names in one launch of a finalized buffer, and nothing else. */
#include "scene.h"

#define MUTABLE_DISPATCH COMMAND_BUFFERS "_mutable_dispatch"

/* Two launches of one kernel, of which updates name the second. */
struct pair {
    struct scene *scene;
    struct launch launches[2];
    cl_properties properties[3];
    struct dispatch_update update;
    struct new_value value;
    bool updates_nothing;
};

static struct pair *record_pair(const struct clvet_environment *env, cl_bitfield fields)
{
    CLVET_REQUIRE(!(fields & ~clvet_query_number(env, DEVICE_MUTABLE_DISPATCH_CAPABILITIES)),
                  "the device cannot update this part of a launch");
    struct pair *pair = clvet_own_memory(clvet_allocate(1, sizeof *pair));
    *pair = (struct pair){create_scene(env, 0, MUTABLE_FLAG),
                          {step_launch(1), {2, BUFFER_A, {1, 2}, {8, 6}, {1, 1}}},
                          {MUTABLE_DISPATCH_UPDATABLE_FIELDS, fields, 0}};
    pair->scene->next.properties = pair->properties;
    pair->scene->next.handle = &pair->update.command;
    for (size_t i = 0; i < CLVET_COUNT(pair->launches); i++)
        CLVET_CL_ERROR(record_launch(pair->scene, &pair->launches[i]), "clCommandNDRangeKernelKHR");
    pair->update.axes = 2;
    return pair;
}

static cl_int send_update(const struct pair *pair)
{
    const struct clvet_environment *env = pair->scene->env;
    any_function *update = extension_function(env, "clUpdateMutableCommandsKHR");
    const cl_uint count = !pair->updates_nothing;
    if (extension_version(env, MUTABLE_DISPATCH) >= UPDATES_BECAME_AN_ARRAY)
        return ((update_function *)update)(pair->scene->buffer, count, count ? &(cl_uint){0} : NULL,
                                           count ? &(const void *){&pair->update} : NULL);
    const struct linked_update linked = {1, NULL, pair->update};
    return ((linked_update_function *)update)(
        pair->scene->buffer, &(struct linked_updates){0, NULL, count, count ? &linked : NULL});
}

static void replay_pair(struct pair *pair, const char *moment)
{
    replay(pair->scene);
    for (size_t i = 0; i < CLVET_COUNT(pair->launches); i++)
        predict_launch(pair->scene, &pair->launches[i]);
    expect_pieces(pair->scene, moment);
}

static void change_offset(struct pair *pair)
{
    pair->launches[1].offset[0] = 5;
    pair->launches[1].offset[1] = 0;
    pair->update.offset = pair->launches[1].offset;
}

static void change_global_size(struct pair *pair)
{
    pair->launches[1].items[0] = 12;
    pair->launches[1].items[1] = 3;
    pair->update.items = pair->launches[1].items;
}

static void change_local_size(struct pair *pair)
{
    pair->launches[1].group[0] = clvet_group_size_for(pair->scene->env, pair->scene->kernel, 2);
    pair->update.group = pair->launches[1].group;
}

static void change_argument(struct pair *pair, struct new_value value)
{
    pair->value = value;
    pair->update.argument_count = 1;
    pair->update.arguments = &pair->value;
}

static void change_value(struct pair *pair)
{
    pair->launches[1].value = 9;
    change_argument(pair, (struct new_value){1, sizeof(cl_uint), &pair->launches[1].value});
}

static void change_buffer(struct pair *pair)
{
    piece_of(pair->scene, pair->launches[1].target = BUFFER_B);
    change_argument(pair, (struct new_value){0, sizeof(cl_mem), &pair->scene->pieces[BUFFER_B]});
}

static void change_pointer(struct pair *pair)
{
    pair->value.value = piece_of(pair->scene, pair->launches[1].target = SHARED_B);
    pair->update.svm_argument_count = 1;
    pair->update.svm_arguments = &pair->value;
}

static void change_exec_info(struct pair *pair)
{
    piece_of(pair->scene, SHARED_A);
    pair->value = (struct new_value){CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(void *),
                                     &pair->scene->pieces[SHARED_A]};
    pair->update.exec_info_count = 1;
    pair->update.exec_infos = &pair->value;
}

static const struct change {
    const char *name;
    void (*make)(struct pair *pair);
    cl_bitfield field;
} changes[] = {
    {"offset", change_offset, OFFSET_FIELD},
    {"global_size", change_global_size, GLOBAL_SIZE_FIELD},
    {"local_size", change_local_size, LOCAL_SIZE_FIELD},
    {"value", change_value, ARGUMENTS_FIELD},
    {"buffer", change_buffer, ARGUMENTS_FIELD},
    {"pointer", change_pointer, ARGUMENTS_FIELD},
    {"exec_info", change_exec_info, EXEC_INFO_FIELD},
};

static void test_change(const struct clvet_environment *env)
{
    const struct change *change = env->row;
    struct pair *pair = record_pair(env, change->field);
    struct scene *scene = pair->scene;
    const struct launch recorded = pair->launches[1];
    finalize(scene);
    replay_pair(pair, "after a replay");
    change->make(pair);
    CLVET_CL_ERROR(send_update(pair), "clUpdateMutableCommandsKHR");
    replay_pair(pair, "after an update and a replay");
    replay_pair(pair, "after an update and two replays");

    CLVET_CL(clEnqueueNDRangeKernel(scene->queue, scene->kernel, 2, recorded.offset, recorded.items,
                                    recorded.group, 0, NULL, NULL));
    CLVET_CL(clFinish(scene->queue));
    predict_launch(scene, &recorded);
    expect_pieces(scene, "after a launch of the kernel itself, which no update may change");
}

/* The launch was recorded with no field that may be updated. */
static void test_forbidden_change(const struct clvet_environment *env)
{
    struct pair *pair = record_pair(env, 0);
    finalize(pair->scene);
    ((const struct change *)env->row)->make(pair);
    expect_code(send_update(pair), CL_INVALID_OPERATION, "an update that the launch did not allow");
}

static void forget_buffer(struct pair *pair)
{
    pair->scene->buffer = NULL;
}

static void take_immutable_buffer(struct pair *pair)
{
    pair->scene = create_scene(pair->scene->env, 0, 0);
    pair->updates_nothing = true;
    finalize(pair->scene);
}

static void forget_command(struct pair *pair)
{
    pair->update.command = NULL;
}

static void change_axes(struct pair *pair)
{
    pair->update.axes = 1;
}

static void count_absent_arguments(struct pair *pair)
{
    pair->update.arguments = NULL;
}

static void name_absent_argument(struct pair *pair)
{
    pair->value.key = 2;
}

static void give_wrong_size(struct pair *pair)
{
    pair->value.bytes = 1;
}

static const struct mistake {
    const char *name;
    void (*make)(struct pair *pair); /* may be NULL */
    cl_int error;
    bool is_recording;
} mistakes[] = {
    {"no_buffer", forget_buffer, INVALID_COMMAND_BUFFER},
    {"no_command", forget_command, INVALID_MUTABLE_COMMAND},
    {"not_finalized", NULL, CL_INVALID_OPERATION, .is_recording = true},
    {"not_mutable", take_immutable_buffer, CL_INVALID_OPERATION},
    {"other_dimensions", change_axes, CL_INVALID_OPERATION},
    {"count_without_arguments", count_absent_arguments, CL_INVALID_VALUE},
    {"argument_index", name_absent_argument, CL_INVALID_ARG_INDEX},
    {"argument_size", give_wrong_size, CL_INVALID_ARG_SIZE},
};

static void test_mistake(const struct clvet_environment *env)
{
    const struct mistake *mistake = env->row;
    struct pair *pair = record_pair(env, ARGUMENTS_FIELD);
    if (!mistake->is_recording)
        finalize(pair->scene);
    change_value(pair);
    if (mistake->make)
        mistake->make(pair);
    expect_code(send_update(pair), mistake->error, "clUpdateMutableCommandsKHR");
}

static const struct query {
    const char *name;
    cl_uint query;
    const char *query_name;
    const struct change *change; /* that the answer must follow */
} queries[] = {
    {"queue", NAMED(MUTABLE_COMMAND_COMMAND_QUEUE)},
    {"buffer", NAMED(MUTABLE_COMMAND_COMMAND_BUFFER)},
    {"type", NAMED(MUTABLE_COMMAND_COMMAND_TYPE)},
    {"properties", NAMED(MUTABLE_COMMAND_PROPERTIES_ARRAY)},
    {"kernel", NAMED(MUTABLE_DISPATCH_KERNEL)},
    {"dimensions", NAMED(MUTABLE_DISPATCH_DIMENSIONS)},
    {"offset", NAMED(MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET), &changes[0]},
    {"global_size", NAMED(MUTABLE_DISPATCH_GLOBAL_WORK_SIZE), &changes[1]},
    {"local_size", NAMED(MUTABLE_DISPATCH_LOCAL_WORK_SIZE), &changes[2]},
};

static void expect_description(const struct pair *pair, const struct query *query)
{
    const struct scene *scene = pair->scene;
    const struct launch *launch = &pair->launches[1];
    const struct new_value answers[CLVET_COUNT(queries)] =
        {
            {0, sizeof(cl_command_queue), &scene->queue},
            {0, sizeof(void *), &scene->buffer},
            {0, sizeof(cl_command_type), &(cl_command_type){CL_COMMAND_NDRANGE_KERNEL}},
            {0, sizeof pair->properties, pair->properties},
            {0, sizeof(cl_kernel), &scene->kernel},
            {0, sizeof(cl_uint), &pair->update.axes},
            {0, sizeof launch->offset, launch->offset},
            {0, sizeof launch->items, launch->items},
            {0, sizeof launch->group, launch->group},
        },
                           *answer = &answers[query - queries];
    expect_reply(ask_extension(scene->env, "clGetMutableCommandInfoKHR", pair->update.command),
                 query->query, query->query_name, answer->value, answer->bytes);
}

static void test_query(const struct clvet_environment *env)
{
    const struct query *query = env->row;
    const cl_bitfield fields = clvet_query_number(env, DEVICE_MUTABLE_DISPATCH_CAPABILITIES);
    struct pair *pair = record_pair(env, fields);
    finalize(pair->scene);
    expect_description(pair, query);
    if (!query->change || !(fields & query->change->field))
        return;
    query->change->make(pair);
    CLVET_CL_ERROR(send_update(pair), "clUpdateMutableCommandsKHR");
    expect_description(pair, query);
}

#define TEST(name, run, rows)                                                                      \
    {                                                                                              \
        "extensions/" MUTABLE_DISPATCH "/" name, run, .cases = CLVET_CASES(rows),                  \
                                                      .prepare = build_trace_kernel,               \
                                                      .needs.extensions = {MUTABLE_DISPATCH},      \
    }

static const struct clvet_api_test tests[] = {
    TEST("updates", test_change, changes),
    TEST("forbidden_updates", test_forbidden_change, changes),
    TEST("errors", test_mistake, mistakes),
    TEST("queries", test_query, queries),
};

CLVET_REGISTER_API_TESTS(tests);
