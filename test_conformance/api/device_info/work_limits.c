/* Work-groups can be as large as the device says, as far as the kernel's own limit allows. */
#include "usage.h"

enum { AXES = 3, GROUPS = 2 };

struct work_limits {
    cl_kernel kernel;
    size_t items, extents[AXES];
};

static void *marking_kernel(const struct clvet_environment *env)
{
    return clvet_compile_kernel(env, "limits.cl", "mark_places", NULL);
}

static struct work_limits find_limits(const struct clvet_environment *env, cl_kernel kernel)
{
    struct work_limits limits = {kernel};
    CLVET_CL(clGetKernelWorkGroupInfo(limits.kernel, env->device, CL_KERNEL_WORK_GROUP_SIZE,
                                      sizeof limits.items, &limits.items, NULL));
    size_t of_device = limit_within(env, CL_DEVICE_MAX_WORK_GROUP_SIZE,
                                    clvet_memory_cap(env) / (GROUPS * sizeof(cl_uint)));
    CLVET_EXPECT(limits.items >= 1, "CL_KERNEL_WORK_GROUP_SIZE is 0, and must be at least 1");
    if (limits.items < of_device)
        clvet_note("the kernel allows %zu of the device's %zu work-items", limits.items, of_device);
    limits.items = clvet_min(limits.items, of_device);

    size_t bytes;
    const size_t *extents =
        clvet_own_memory(clvet_device_info(env->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, &bytes));
    for (size_t axis = 0; axis < AXES; axis++) {
        limits.extents[axis] = axis < bytes / sizeof *extents ? extents[axis] : 0;
        CLVET_EXPECT(limits.extents[axis] >= 1,
                     "CL_DEVICE_MAX_WORK_ITEM_SIZES[%zu] is 0 or missing, and must be at least 1",
                     axis);
    }
    return limits;
}

static void run_groups(const struct clvet_environment *env, const struct work_limits *limits,
                       const size_t group[AXES])
{
    const char *use = clvet_own_memory(clvet_format(
        "work-groups of %zux%zux%zu, within a CL_DEVICE_MAX_WORK_ITEM_SIZES of %zux%zux%zu and a "
        "CL_DEVICE_MAX_WORK_GROUP_SIZE and CL_KERNEL_WORK_GROUP_SIZE that allow %zu",
        group[0], group[1], group[2], limits->extents[0], limits->extents[1], limits->extents[2],
        limits->items));
    clvet_phase("using %s", use);
    const size_t size = group[0] * group[1] * group[2], bytes = GROUPS * size * sizeof(cl_uint);
    const size_t range[AXES] = {GROUPS * group[0], group[1], group[2]};
    cl_uint *marks = clvet_own_memory(clvet_allocate(bytes, 1));
    cl_mem buffer = clvet_bind_new_buffer(env, limits->kernel, 0, bytes, marks);
    WITHIN_LIMIT(use, clEnqueueNDRangeKernel(env->queue, limits->kernel, AXES, NULL, range, group,
                                             0, NULL, NULL));
    WITHIN_LIMIT(use, clFinish(env->queue));
    clvet_read_buffer(env, buffer, bytes, marks);
    for (size_t i = 0; i < GROUPS * size; i++)
        CLVET_EXPECT(marks[i] == size + i % size,
                     "with %s, work-item %zu of group %zu leaves the mark %u, and must leave %zu",
                     use, i % size, i / size, marks[i], size + i % size);
}

static void test_work_group_size(const struct clvet_environment *env)
{
    struct work_limits limits = find_limits(env, marking_kernel(env));
    size_t best[AXES] = {1, 1, 1}, most = 1;
    for (size_t z = 1; z <= limits.extents[2] && z <= limits.items && most < limits.items; z++)
        for (size_t y = 1; y <= limits.extents[1] && y * z <= limits.items; y++) {
            size_t x = clvet_min(limits.extents[0], limits.items / (y * z));
            if (x * y * z > most) {
                most = x * y * z;
                memcpy(best, (size_t[AXES]){x, y, z}, sizeof best);
            }
        }
    run_groups(env, &limits, best);
}

static const struct axis {
    const char *name;
} axes[AXES] = {{"x"}, {"y"}, {"z"}};

static void test_work_item_size(const struct clvet_environment *env)
{
    struct work_limits limits = find_limits(env, env->prepared);
    size_t group[AXES] = {1, 1, 1}, axis = (size_t)((const struct axis *)env->row - axes);
    group[axis] = clvet_min(limits.extents[axis], limits.items);
    run_groups(env, &limits, group);
}

static void test_kernel_limit(const struct clvet_environment *env)
{
    size_t of_kernel = 0;
    CLVET_CL(clGetKernelWorkGroupInfo(marking_kernel(env), env->device, CL_KERNEL_WORK_GROUP_SIZE,
                                      sizeof of_kernel, &of_kernel, NULL));
    uint64_t of_device = clvet_query_number(env, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    CLVET_EXPECT(of_kernel >= 1 && of_kernel <= of_device,
                 "CL_KERNEL_WORK_GROUP_SIZE is %zu, and must be 1 to the "
                 "CL_DEVICE_MAX_WORK_GROUP_SIZE of %" PRIu64,
                 of_kernel, of_device);
}

static const struct clvet_api_test tests[] = {
    {"api/device_info/work_group_size", test_work_group_size},
    {"api/device_info/work_item_sizes", test_work_item_size, .cases = CLVET_CASES(axes),
     .prepare = marking_kernel},
    {"api/device_info/kernel_work_group_size", test_kernel_limit},
};

CLVET_REGISTER_API_TESTS(tests);
