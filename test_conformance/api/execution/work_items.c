/* The work-item functions describe the range that was enqueued, in one to three dimensions. */
#include "../rules.h"

enum { ANSWERS = 8, TOGETHER = ANSWERS, AXES = 3 };

/* clang-format off */
#define IN_EACH_RANGE(function, answer) \
    {#function "/1d", #function, answer, 1}, \
    {#function "/2d", #function, answer, 2}, \
    {#function "/3d", #function, answer, 3}
/* clang-format on */

/* By answer, and then by dimensions. */
static const struct question {
    const char *name, *function;
    size_t answer; /* its place among the kernel's */
    cl_uint axes;
} questions[] = {
    IN_EACH_RANGE(get_work_dim, 0),      IN_EACH_RANGE(get_global_size, 1),
    IN_EACH_RANGE(get_local_size, 2),    IN_EACH_RANGE(get_num_groups, 3),
    IN_EACH_RANGE(get_global_offset, 4), IN_EACH_RANGE(get_group_id, 5),
    IN_EACH_RANGE(get_local_id, 6),      IN_EACH_RANGE(get_global_id, 7),
    IN_EACH_RANGE(together, TOGETHER),
};

struct manner {
    const char *options;
    bool has_offset;
};

/* An axis that is not used has one work-item and no offset. */
struct range {
    cl_uint axes;
    size_t origin[3], items[3], group[3];
};

static struct range fit_range(const struct clvet_environment *env, cl_kernel kernel, cl_uint axes)
{
    static const size_t wanted[] = {4, 3, 2}, groups[] = {3, 2, 5}, origin[] = {70001, 5, 258};
    const struct manner *manner = env->argument;
    const size_t *extents =
        clvet_own_memory(clvet_device_info(env->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, NULL));
    struct range range = {axes, {0, 0, 0}, {1, 1, 1}, {1, 1, 1}};
    size_t room = clvet_group_size_for(env, kernel, SIZE_MAX);
    for (cl_uint axis = 0; axis < axes && axis < AXES; axis++) {
        range.origin[axis] = manner->has_offset ? origin[axis] : 0;
        range.group[axis] = clvet_max(clvet_min(wanted[axis], clvet_min(room, extents[axis])), 1);
        range.items[axis] = range.group[axis] * groups[axis];
        room /= range.group[axis];
    }
    return range;
}

struct launch {
    struct range range;
    size_t count;
    cl_uint *answers; /* by work-item, axis and function */
};

static struct launch describe_range(const struct clvet_environment *env, cl_kernel kernel,
                                    cl_uint axes)
{
    const struct manner *manner = env->argument;
    struct range range = fit_range(env, kernel, axes);
    size_t count = range.items[0] * range.items[1] * range.items[2];
    size_t bytes = count * AXES * ANSWERS * sizeof(cl_uint);
    cl_uint *answers = clvet_seeded_bytes(env, axes, bytes);
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 0, bytes, answers);
    CLVET_CL(clEnqueueNDRangeKernel(env->queue, kernel, axes,
                                    manner->has_offset ? range.origin : NULL, range.items,
                                    range.group, 0, NULL, NULL));
    clvet_read_buffer(env, buffer, bytes, answers);
    return (struct launch){range, count, answers};
}

static cl_kernel compile_describer(const struct clvet_environment *env, const char *options)
{
    const struct manner *manner = env->argument;
    return clvet_compile_kernel(env, "execution_work_items.cl", "describe",
                                OWNED_TEXT("%s%s", manner->options, options));
}

/* Launches each kind of range that the batch asks about. */
static void *describe_ranges(const struct clvet_environment *env)
{
    cl_kernel kernel = compile_describer(env, "");
    struct launch *launches = clvet_own_memory(clvet_allocate(AXES, sizeof *launches));
    for (size_t i = 0; i < env->case_count; i++) {
        cl_uint axes = ((const struct question *)env->cases[i].row)->axes;
        if (!launches[axes - 1].answers)
            launches[axes - 1] = describe_range(env, kernel, axes);
    }
    return launches;
}

/* Returns what is wrong, or NULL. */
static const char *judge(const struct launch *launch, size_t answer)
{
    const struct range *range = &launch->range;
    for (size_t place = 0; place < launch->count; place++)
        for (size_t axis = 0, rest = place; axis < AXES; rest /= range->items[axis++]) {
            size_t items = range->items[axis], group = range->group[axis],
                   origin = range->origin[axis];
            size_t id = rest % items;
            const size_t needed[ANSWERS] = {range->axes, items,      group,      items / group,
                                            origin,      id / group, id % group, origin + id};
            cl_uint found = launch->answers[(place * AXES + axis) * ANSWERS + answer];
            if (found != needed[answer])
                return OWNED_TEXT(
                    "%s gives %u on axis %zu for work-item %zu of a %u-D range, and must give %zu",
                    questions[answer * AXES].function, found, axis, place, range->axes,
                    needed[answer]);
        }
    return NULL;
}

/* One miscompiled function can spoil the whole kernel, so a function that is wrong there is judged
 * in a kernel of its own. The case `together` answers for the shared one. */
static void test_function(const struct clvet_environment *env)
{
    const struct question *question = env->row;
    const struct launch *shared = (const struct launch *)env->prepared + (question->axes - 1);
    const char *fault = NULL;
    if (question->answer == TOGETHER) {
        for (size_t answer = 0; answer < ANSWERS && !fault; answer++)
            fault = judge(shared, answer);
    } else if (judge(shared, question->answer)) {
        cl_kernel kernel = compile_describer(env, OWNED_TEXT(" -DONLY=%zu", question->answer));
        struct launch alone = describe_range(env, kernel, question->axes);
        fault = judge(&alone, question->answer);
    }
    CLVET_EXPECT(!fault, "%s", fault);
}

#define IN_MANNER(...)                                                                             \
    test_function, &(const struct manner){__VA_ARGS__}, .cases = CLVET_CASES(questions),           \
                                                        .prepare = describe_ranges,                \
                                                        .needs.version = CLVET_VERSION(1, 1)

static const struct clvet_api_test tests[] = {
    {"api/execution/work_items", IN_MANNER("")},
    {"api/execution/global_offset", IN_MANNER("", .has_offset = true)},
    {"api/execution/variable_axis", IN_MANNER("-DVARIABLE_AXIS")},
};

CLVET_REGISTER_API_TESTS(tests);
