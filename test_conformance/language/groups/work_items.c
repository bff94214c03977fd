/* The work-item functions on axes past the range's, and in non-uniform work-groups. Uniform ranges
 * of OpenCL 1 are left to api/execution/work_items. */
#include "ranges.h"

enum answer {
    WORK_DIM,
    GLOBAL_LINEAR_ID,
    LOCAL_LINEAR_ID,
    ENQUEUED_LOCAL_SIZE, /* from here on, they take an axis */
    GLOBAL_SIZE,
    GLOBAL_ID,
    GLOBAL_OFFSET,
    LOCAL_SIZE,
    LOCAL_ID,
    NUM_GROUPS,
    GROUP_ID,
    ANSWERS
};

static const char *const names[ANSWERS] = {
    "get_work_dim",    "get_global_linear_id", "get_local_linear_id", "get_enqueued_local_size",
    "get_global_size", "get_global_id",        "get_global_offset",   "get_local_size",
    "get_local_id",    "get_num_groups",       "get_group_id"};

static const struct question {
    struct geometry geometry;
    cl_uint axes[DIMENSIONS];
    bool is_variable; /* the axes are arguments of the kernel */
} questions[] = {
    {{"past_the_axes", 3, {4, 3, 2}, {2, 2, 2}}, {3, 4, CL_UINT_MAX}},
    {{"past_the_axes-variable", 3, {4, 3, 2}, {2, 2, 2}}, {3, 4, CL_UINT_MAX}, true},
    {{"1d", 1, {24}, {3}}, {0, 1, 2}},
    {{"2d", 2, {6, 4}, {3, 2}}, {0, 1, 2}},
    {{"3d", 3, {4, 3, 2}, {2, 2, 2}}, {0, 1, 2}},
    {{"1d-non_uniform", 1, {24}, {3}, true}, {0, 1, 2}},
    {{"1d-non_uniform-alone", 1, {24}, {1}, true}, {0, 1, 2}},
    {{"2d-non_uniform", 2, {6, 4}, {3, 2}, true}, {0, 1, 2}},
    {{"3d-non_uniform", 3, {4, 3, 2}, {2, 3, 2}, true}, {0, 1, 2}},
    {{"3d-non_uniform-variable", 3, {4, 3, 2}, {2, 3, 2}, true}, {2, 0, 1}, true},
};

static enum answer answer_of(const void *argument)
{
    return (enum answer)((const char *const *)argument - names);
}

static bool is_from_2_0(enum answer answer)
{
    return answer >= GLOBAL_LINEAR_ID && answer <= ENQUEUED_LOCAL_SIZE;
}

static size_t needed_answer(enum answer answer, const struct range *range, size_t number,
                            cl_uint axis)
{
    const struct work_item item = work_item_at(range, number);
    if (answer < ENQUEUED_LOCAL_SIZE)
        return answer == WORK_DIM ? range->axes : answer == GLOBAL_LINEAR_ID ? number : item.rank;
    if (axis >= DIMENSIONS)
        return answer == ENQUEUED_LOCAL_SIZE || answer == GLOBAL_SIZE || answer == LOCAL_SIZE ||
               answer == NUM_GROUPS;
    const size_t answers[ANSWERS] = {[ENQUEUED_LOCAL_SIZE] = range->group[axis],
                                     [GLOBAL_SIZE] = range->items[axis],
                                     [GLOBAL_ID] = range->origin[axis] + item.place[axis],
                                     [GLOBAL_OFFSET] = range->origin[axis],
                                     [LOCAL_SIZE] = item.local_size[axis],
                                     [LOCAL_ID] = item.local_id[axis],
                                     [NUM_GROUPS] =
                                         clvet_divide_up(range->items[axis], range->group[axis]),
                                     [GROUP_ID] = item.group_id[axis]};
    return answers[answer];
}

static const char *call_for(enum answer answer, const struct question *question, size_t turn)
{
    return answer < ENQUEUED_LOCAL_SIZE ? OWNED_TEXT("%s()", names[answer])
           : question->is_variable      ? OWNED_TEXT("%s(axes.s%zu)", names[answer], turn)
                                   : OWNED_TEXT("%s(%uU)", names[answer], question->axes[turn]);
}

static char *write_question(const struct clvet_environment *env, size_t place)
{
    const enum answer answer = answer_of(env->argument);
    const struct question *question = env->cases[place].row;
    return clvet_format("ASK(%zu, %s, %s, %s)", place, call_for(answer, question, 0),
                        call_for(answer, question, 1), call_for(answer, question, 2));
}

static const cl_uint *ask(const struct clvet_environment *env, cl_kernel kernel, cl_uint which,
                          const struct question *question, struct range *range)
{
    static const size_t far_origin[DIMENSIONS] = {70001, 5, 258};
    *range = fit_geometry(env, kernel, &question->geometry);
    cl_uint4 axes = {0}, origin = {0}, items = {0};
    for (size_t axis = 0; axis < DIMENSIONS; axis++) {
        range->origin[axis] = axis < range->axes ? far_origin[axis] : 0;
        axes.s[axis] = question->axes[axis];
        origin.s[axis] = (cl_uint)range->origin[axis];
        items.s[axis] = (cl_uint)range->items[axis];
    }
    const size_t bytes = range->count * DIMENSIONS * sizeof(cl_uint);
    CLVET_SET_ARGUMENT(kernel, 0, which);
    CLVET_SET_ARGUMENT(kernel, 1, axes);
    CLVET_SET_ARGUMENT(kernel, 2, origin);
    CLVET_SET_ARGUMENT(kernel, 3, items);
    cl_mem rows = clvet_bind_new_buffer(env, kernel, 4, bytes, clvet_seeded_bytes(env, 0, bytes));
    run_range(env, kernel, range);
    return fetch_buffer(env, rows, bytes);
}

static void *build_questions(const struct clvet_environment *env)
{
    if (is_from_2_0(answer_of(env->argument)))
        require_opencl_c_2(env);
    cl_kernel kernel =
        clvet_take_kernel(build_batch(env, "work_item_functions.cl", "", write_question), "ask");
    ask(env, kernel, (cl_uint)env->case_count, &questions[0], &(struct range){0});
    return kernel;
}

static void test_question(const struct clvet_environment *env)
{
    const enum answer answer = answer_of(env->argument);
    const struct question *question = env->row;
    struct range range;
    const cl_uint *found = ask(env, env->prepared, (cl_uint)env->case_index, question, &range);
    for (size_t i = 0; i < range.count * DIMENSIONS; i++) {
        const cl_uint axis = question->axes[i % DIMENSIONS];
        const size_t needed = needed_answer(answer, &range, i / DIMENSIONS, axis);
        CLVET_EXPECT(found[i] == needed,
                     "%s(%s) gives %u for work-item %zu of %zu x %zu x %zu in groups of %zu x %zu "
                     "x %zu, and must give %zu",
                     names[answer], answer < ENQUEUED_LOCAL_SIZE ? "" : OWNED_TEXT("%u", axis),
                     found[i], i / DIMENSIONS, range.items[0], range.items[1], range.items[2],
                     range.group[0], range.group[1], range.group[2], needed);
    }
}

static void list_questions(struct clvet_case_list *list, const void *argument)
{
    const enum answer answer = answer_of(argument);
    EACH(question, questions) {
        const bool is_past = question->axes[0] >= DIMENSIONS;
        if ((is_past || question->is_variable) && answer < ENQUEUED_LOCAL_SIZE)
            continue;
        if (is_past || question->geometry.is_ragged || is_from_2_0(answer))
            clvet_add_case(list, question, "%s", question->geometry.name)->tier =
                answer == GLOBAL_SIZE ? CLVET_SMOKE_TIER : CLVET_DEFAULT_TIER;
    }
}

__attribute__((constructor)) static void register_work_item_functions(void)
{
    static struct clvet_api_test tests[ANSWERS];
    for (size_t i = 0; i < ANSWERS; i++)
        tests[i] = (struct clvet_api_test){clvet_format("builtins/work_item/%s", names[i]),
                                           test_question,
                                           &names[i],
                                           .needs.version = CLVET_VERSION(1, 1),
                                           .list_cases = list_questions,
                                           .prepare = build_questions};
    clvet_register_api_tests(tests, ANSWERS);
}
