#include "ranges.h"

static bool has_ragged_groups(const struct clvet_environment *env)
{
    return has_opencl_c_2(env) &&
           (!clvet_version_at_least(env, 3, 0) ||
            clvet_query_number(env, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT));
}

struct range fit_geometry(const struct clvet_environment *env, cl_kernel kernel,
                          const struct geometry *geometry)
{
    CLVET_REQUIRE(!geometry->is_ragged || has_ragged_groups(env),
                  "the device has no non-uniform work-groups");
    const size_t *extents =
        clvet_own_memory(clvet_device_info(env->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, NULL));
    size_t room = clvet_group_size_for(env, kernel, SIZE_MAX);
    struct range range = {geometry->axes, .items = {1, 1, 1}, .group = {1, 1, 1}, .count = 1};
    for (size_t axis = 0; axis < geometry->axes && axis < DIMENSIONS; axis++) {
        const size_t group =
            clvet_max(clvet_min(geometry->group[axis], clvet_min(room, extents[axis])), 1);
        range.group[axis] = group;
        range.items[axis] = group * geometry->groups[axis] - (geometry->is_ragged ? group / 2 : 0);
        range.count *= range.items[axis];
        room /= group;
    }
    return range;
}

void run_range(const struct clvet_environment *env, cl_kernel kernel, const struct range *range)
{
    CLVET_CL(clEnqueueNDRangeKernel(env->queue, kernel, range->axes, range->origin, range->items,
                                    range->group, 0, NULL, NULL));
    CLVET_CL(clFinish(env->queue));
}

struct work_item work_item_at(const struct range *range, size_t number)
{
    struct work_item item = {.group_count = 1};
    for (size_t axis = 0; axis < DIMENSIONS; number /= range->items[axis++]) {
        const size_t group = range->group[axis], place = number % range->items[axis];
        item.place[axis] = place;
        item.group_id[axis] = place / group;
        item.local_id[axis] = place % group;
        item.local_size[axis] = clvet_min(group, range->items[axis] - place / group * group);
        item.rank += item.local_id[axis] * item.group_count;
        item.group_count *= item.local_size[axis];
    }
    return item;
}

size_t number_of_mate(const struct range *range, const struct work_item *item, size_t rank)
{
    size_t number = 0;
    for (size_t axis = 0, step = 1; axis < DIMENSIONS; step *= range->items[axis++]) {
        number += step * (item->place[axis] - item->local_id[axis] + rank % item->local_size[axis]);
        rank /= item->local_size[axis];
    }
    return number;
}
