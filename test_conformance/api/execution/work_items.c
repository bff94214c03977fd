/* The work-item functions describe the range that was enqueued, in one to three dimensions. */
#include "../rules.h"

static const char *const functions[] = {"get_work_dim",   "get_global_size",   "get_local_size",
                                        "get_num_groups", "get_global_offset", "get_group_id",
                                        "get_local_id",   "get_global_id"};
enum { ANSWERS = CLVET_COUNT(functions) };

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
    for (cl_uint axis = 0; axis < axes; axis++) {
        range.origin[axis] = manner->has_offset ? origin[axis] : 0;
        range.group[axis] = clvet_max(clvet_min(wanted[axis], clvet_min(room, extents[axis])), 1);
        range.items[axis] = range.group[axis] * groups[axis];
        room /= range.group[axis];
    }
    return range;
}

static void check_work_item(const struct range *range, size_t place, const cl_uint *answers)
{
    size_t rest = place;
    for (unsigned axis = 0; axis < 3; axis++) {
        size_t items = range->items[axis], group = range->group[axis], origin = range->origin[axis];
        size_t id = rest % items;
        rest /= items;
        const size_t needed[ANSWERS] = {range->axes, items,      group,      items / group,
                                        origin,      id / group, id % group, origin + id};
        for (size_t i = 0; i < ANSWERS; i++, answers++)
            CLVET_EXPECT(*answers == needed[i],
                         "%s gives %u on axis %u for work-item %zu of a %u-D range, and must give "
                         "%zu",
                         functions[i], *answers, axis, place, range->axes, needed[i]);
    }
}

static void test_work_items(const struct clvet_environment *env)
{
    const struct manner *manner = env->argument;
    cl_kernel kernel =
        clvet_compile_kernel(env, "execution_work_items.cl", "describe", manner->options);
    for (cl_uint axes = 1; axes <= 3; axes++) {
        struct range range = fit_range(env, kernel, axes);
        size_t count = range.items[0] * range.items[1] * range.items[2];
        size_t bytes = count * 3 * ANSWERS * sizeof(cl_uint);
        cl_uint *answers = clvet_seeded_bytes(env, axes, bytes);
        cl_mem buffer = clvet_bind_new_buffer(env, kernel, 0, bytes, answers);
        CLVET_CL(clEnqueueNDRangeKernel(env->queue, kernel, axes,
                                        manner->has_offset ? range.origin : NULL, range.items,
                                        range.group, 0, NULL, NULL));
        clvet_read_buffer(env, buffer, bytes, answers);
        for (size_t place = 0; place < count; place++)
            check_work_item(&range, place, answers + place * 3 * ANSWERS);
    }
}

static const struct clvet_api_test tests[] = {
    {"api/execution/work_items", test_work_items, &(const struct manner){0},
     .needs.version = CLVET_VERSION(1, 1)},
    {"api/execution/global_offset", test_work_items, &(const struct manner){.has_offset = true},
     .needs.version = CLVET_VERSION(1, 1)},
    {"api/execution/variable_axis", test_work_items, &(const struct manner){"-DVARIABLE_AXIS"},
     .needs.version = CLVET_VERSION(1, 1)},
};

CLVET_REGISTER_API_TESTS(tests);
