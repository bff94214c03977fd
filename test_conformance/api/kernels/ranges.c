/* Ranges of any shape run each work-item once, and what a kernel foretells of a range holds. */
#include "../common/refusals.h"

enum { SPARE_WORDS = 64 };

struct range {
    cl_uint axes;
    size_t items[3], group[3], origin[3]; /* a group of 0 is the driver's choice */
};

/* As OpenCL C 1, whose groups are uniform. */
static void *marking_kernel(const struct clvet_environment *env)
{
    return clvet_compile_kernel(env, "kernel_ranges.cl", "mark_place", "-cl-std=CL1.1");
}

/* Returns the size of the first work-group. */
static const cl_uint *run_range(const struct trial *t, struct range range)
{
    cl_kernel kernel = t->env->prepared;
    const size_t count = range.items[0] * range.items[1] * range.items[2];
    const size_t bytes = (count + SPARE_WORDS) * sizeof(cl_uint);
    cl_uint *words = clvet_own_memory(clvet_allocate(bytes, 1));
    cl_mem marks = clvet_bind_new_buffer(t->env, kernel, 0, bytes, words),
           group = clvet_bind_new_buffer(t->env, kernel, 1, sizeof(cl_uint[3]), words);
    const char *shape =
        OWNED_TEXT("%zux%zux%zu work-items in groups of %zux%zux%zu", range.items[0],
                   range.items[1], range.items[2], range.group[0], range.group[1], range.group[2]);
    CLVET_CL_ERROR(clEnqueueNDRangeKernel(t->queue, kernel, range.axes, range.origin, range.items,
                                          range.group[0] ? range.group : NULL, NO_EVENTS),
                   OWNED_TEXT("a launch of %s", shape));
    clvet_read_buffer(t->env, marks, bytes, words);
    for (size_t i = 0; i < count + SPARE_WORDS; i++)
        CLVET_EXPECT(words[i] == (i < count ? i + 1 : 0),
                     "after %s, word %zu is 0x%X, and must be 0x%zX", shape, i, words[i],
                     i < count ? i + 1 : 0);
    clvet_read_buffer(t->env, group, sizeof(cl_uint[3]), words);
    return words;
}

/* The group is made smaller until the device allows it. */
static void fit_group(const struct trial *t, size_t *group)
{
    const size_t *extents =
        clvet_own_memory(clvet_device_info(t->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, NULL));
    size_t room = clvet_group_size_for(t->env, t->env->prepared, SIZE_MAX);
    for (size_t axis = 0; axis < 3; axis++) {
        group[axis] = clvet_min(group[axis], clvet_min(extents[axis], room));
        room /= group[axis];
    }
}

/* Some drivers compile a kernel again for each size of group, so few sizes are drawn. */
static void check_drawn_ranges(const struct trial *t, cl_uint axes, bool is_chosen)
{
    static const size_t most_groups[] = {500, 25, 7};
    const size_t sizes = t->env->tier >= CLVET_FULL_TIER ? 40 : 2, rounds = is_chosen ? 1 : 10;
    for (size_t draw = 0; draw < sizes * rounds; draw++) {
        const size_t scope = clvet_owned_count();
        const uint64_t of_group = clvet_random_bits(t->env->seed, axes + 4 * (draw / rounds)),
                       of_range = clvet_random_bits(of_group, draw);
        struct range range = {axes};
        for (size_t axis = 0; axis < 3; axis++)
            range.group[axis] =
                axis < axes ? 1 + (of_group >> 16 * axis) % (64 >> 3 * axes / 2) : 1;
        fit_group(t, range.group);
        for (size_t axis = 0; axis < 3; axis++) {
            const size_t groups =
                axis < axes ? 1 + (of_range >> 16 * axis) % most_groups[axes - 1] : 1;
            range.items[axis] = range.group[axis] * groups;
            range.group[axis] *= !is_chosen;
        }
        run_range(t, range);
        clvet_release_owned_after(scope);
    }
}

static void require_wide_sizes(const struct trial *t)
{
    require_applicable(sizeof(size_t) > 4 &&
                       clvet_query_number(t->env, CL_DEVICE_ADDRESS_BITS) > 32);
}

static void check_huge_range(const struct trial *t)
{
    enum { MARKS = 257 };
    require_wide_sizes(t);
    cl_kernel kernel = clvet_compile_kernel(t->env, "kernel_ranges.cl", "mark_sparsely", NULL);
    cl_uint marks[MARKS + 1] = {0};
    cl_mem buffer = clvet_bind_new_buffer(t->env, kernel, 0, sizeof marks, marks);
    clvet_run_kernel(t->env, kernel, (size_t)((uint64_t)MARKS << 24), 0);
    clvet_read_buffer(t->env, buffer, sizeof marks, marks);
    for (size_t i = 0; i <= MARKS; i++)
        CLVET_EXPECT(marks[i] == (i < MARKS), "work-item %zu * 2^24 - 1 of %d * 2^24 ran %u times",
                     i + 1, MARKS, marks[i]);
}

static void of_ranges(struct trial *t)
{
    for (cl_uint axis = 0; axis < 3; axis++) {
        struct range range = {3, {1, 1, 1}, {1, 1, 1}};
        t->tier = CLVET_SMOKE_TIER;
        /* Hardware may count groups in 16 bits. */
        if (is_turn(t, "many_groups/%c", "xyz"[axis])) {
            range.items[axis] = 65537;
            run_range(t, range);
        }
        t->tier = CLVET_DEFAULT_TIER;
        if (is_turn(t, "offset_past_32_bits/%c", "xyz"[axis])) {
            require_wide_sizes(t);
            range.items[axis] = 6;
            range.origin[axis] = CL_UINT_MAX - 2;
            run_range(t, range);
        }
        if (is_turn(t, "drawn/%ud", axis + 1))
            check_drawn_ranges(t, axis + 1, false);
        if (is_turn(t, "chosen_by_driver/%ud", axis + 1))
            check_drawn_ranges(t, axis + 1, true);
    }
    t->tier = CLVET_FULL_TIER;
    if (is_turn(t, "past_32_bits"))
        check_huge_range(t);
}

typedef cl_int(CL_API_CALL *suggester)(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                                       const size_t *origin, const size_t *items, size_t *group);

/* A loader from before OpenCL 3.1 reaches the same function only by its extension's name. */
static suggester find_suggester(const struct trial *t)
{
    union {
        void *object;
        suggester function;
    } found = {.function = (suggester)clvet_entry_point("clGetKernelSuggestedLocalWorkSize")};
    if (!found.function)
        found.object = clGetExtensionFunctionAddressForPlatform(
            platform_of(t->env), "clGetKernelSuggestedLocalWorkSizeKHR");
    CLVET_REQUIRE(found.function,
                  "the OpenCL library is too old to have clGetKernelSuggestedLocalWorkSize");
    return found.function;
}

static void check_suggestion(const struct trial *t, struct range range)
{
    suggester suggest = find_suggester(t);
    const cl_uint *chosen = run_range(t, range);
    size_t group[3] = {1, 1, 1};
    CLVET_CL(suggest(t->queue, t->env->prepared, range.axes, range.origin, range.items, group));
    for (size_t axis = 0; axis < 3; axis++)
        CLVET_EXPECT(group[axis] == chosen[axis],
                     "the suggested size along axis %zu is %zu, and the driver chose %u", axis,
                     group[axis], chosen[axis]);
}

static void of_suggestions(struct trial *t)
{
    static const struct range ranges[] = {{1, {6000, 1, 1}}, {2, {48, 35, 1}}, {3, {10, 12, 14}}};
    t->since = CLVET_VERSION(3, 1);
    for (size_t i = 0; i < CLVET_COUNT(ranges); i++)
        if (is_turn(t, "suggested_group/%ud", ranges[i].axes))
            check_suggestion(t, ranges[i]);
}

static void *sub_group_kernel(const struct clvet_environment *env)
{
    CLVET_REQUIRE(clvet_query_number(env, CL_DEVICE_MAX_NUM_SUB_GROUPS),
                  "the device has no sub-groups");
    return clvet_compile_kernel(env, "kernel_ranges.cl", "tell_sub_groups", "-D SUB_GROUPS");
}

static size_t sub_group_number(const struct trial *t, cl_uint query, cl_uint axes,
                               const size_t *input)
{
    size_t number = SIZE_MAX, bytes = 0;
    CLVET_CL(NEWER(clGetKernelSubGroupInfo)(t->env->prepared, t->device, query,
                                            axes * sizeof *input, input, sizeof number, &number,
                                            &bytes));
    CLVET_EXPECT(bytes == sizeof number, "the answer has a size of %zu bytes, and must have %zu",
                 bytes, sizeof number);
    return number;
}

/* Runs one work-group, and returns its largest sub-group's size and the number of its sub-groups.
 */
static const cl_uint *observe(const struct trial *t, cl_uint axes, const size_t *group)
{
    cl_mem out = clvet_bind_new_buffer(t->env, t->env->prepared, 0, sizeof(cl_uint[2]), t->host);
    CLVET_CL(
        clEnqueueNDRangeKernel(t->queue, t->env->prepared, axes, NULL, group, group, NO_EVENTS));
    clvet_read_buffer(t->env, out, sizeof(cl_uint[2]), t->host);
    return (const cl_uint *)(void *)t->host;
}

static void check_foretold(const struct trial *t, cl_uint axes, bool is_count)
{
    size_t group[] = {axes == 1 ? 100 : 6, axes > 1 ? 5 : 1, axes > 2 ? 3 : 1};
    fit_group(t, group);
    size_t foretold = sub_group_number(t,
                                       is_count ? CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE
                                                : CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                                       axes, group);
    cl_uint seen = observe(t, axes, group)[is_count];
    CLVET_EXPECT(foretold == seen,
                 "the host is told %zu for a group of %zux%zux%zu, and the kernel sees %u",
                 foretold, group[0], group[1], group[2], seen);
}

static void check_size_for_count(const struct trial *t, bool is_too_many)
{
    const size_t most = sub_group_number(t, CL_KERNEL_MAX_NUM_SUB_GROUPS, 0, NULL);
    CLVET_EXPECT(most >= 1, "CL_KERNEL_MAX_NUM_SUB_GROUPS is 0 on a device with sub-groups");
    const size_t count = is_too_many
                             ? (size_t)clvet_query_number(t->env, CL_DEVICE_MAX_WORK_GROUP_SIZE) + 1
                             : clvet_min(most, 2);
    size_t group[3] = {7, 7, 7};
    CLVET_CL(NEWER(clGetKernelSubGroupInfo)(t->env->prepared, t->device,
                                            CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, sizeof count,
                                            &count, sizeof group, group, NULL));
    bool is_none = !group[0] && !group[1] && !group[2];
    CLVET_EXPECT(is_none || (!is_too_many && group[0] && group[1] == 1 && group[2] == 1),
                 "the group for %zu sub-groups is %zux%zux%zu, and must be %s", count, group[0],
                 group[1], group[2], is_too_many ? "0x0x0" : "along x alone");
    cl_uint seen = is_none ? 0 : observe(t, 3, group)[1];
    CLVET_EXPECT(is_none || seen == count, "the group for %zu sub-groups has %u", count, seen);
}

static void of_sub_groups(struct trial *t)
{
    enum { SIZE = CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, BYTES = sizeof(size_t) };
    const size_t one = 1;
    for (cl_uint axes = 1; axes <= 3; axes++) {
        if (is_turn(t, "size/%ud", axes))
            check_foretold(t, axes, false);
        if (is_turn(t, "count/%ud", axes))
            check_foretold(t, axes, true);
    }
    if (is_turn(t, "group_for_count"))
        check_size_for_count(t, false);
    if (is_turn(t, "group_for_too_many"))
        check_size_for_count(t, true);
    if (is_turn(t, "no_required_count"))
        CLVET_EXPECT(sub_group_number(t, CL_KERNEL_COMPILE_NUM_SUB_GROUPS, 0, NULL) == 0,
                     "CL_KERNEL_COMPILE_NUM_SUB_GROUPS must be 0 for a kernel that names none");
    cl_kernel kernel = t->env ? t->env->prepared : NULL;
    REFUSES(
        t, "null_kernel", CL_INVALID_KERNEL,
        NEWER(clGetKernelSubGroupInfo)(NULL, t->device, SIZE, BYTES, &one, BYTES, t->host, NULL));
    REFUSES(
        t, "unknown_query", CL_INVALID_VALUE,
        NEWER(clGetKernelSubGroupInfo)(kernel, t->device, 1, BYTES, &one, BYTES, t->host, NULL));
    REFUSES(
        t, "null_input", CL_INVALID_VALUE,
        NEWER(clGetKernelSubGroupInfo)(kernel, t->device, SIZE, BYTES, NULL, BYTES, t->host, NULL));
    REFUSES(t, "short_input", CL_INVALID_VALUE,
            NEWER(clGetKernelSubGroupInfo)(kernel, t->device, SIZE, 1, &one, BYTES, t->host, NULL));
    REFUSES(t, "short_buffer", CL_INVALID_VALUE,
            NEWER(clGetKernelSubGroupInfo)(kernel, t->device, SIZE, BYTES, &one, 1, t->host, NULL));
}

static const struct clvet_api_test tests[] = {
    {"api/kernels/ranges", WALKS(of_ranges, of_suggestions), .prepare = marking_kernel,
     .needs.version = CLVET_VERSION(1, 1), .grows_with_tier = true},
    {"api/kernels/sub_groups", WALKS(of_sub_groups), .prepare = sub_group_kernel,
     .needs.version = CLVET_VERSION(2, 1)},
};

CLVET_REGISTER_API_TESTS(tests);
