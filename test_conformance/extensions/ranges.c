/* What the host is told about a launch beforehand is what the kernel then finds: the work-group of
 * cl_khr_suggested_local_work_size, and the sub-groups of cl_khr_subgroups. */
#include "extensions.h"

enum { MAX_SUB_GROUP_SIZE = 3, SUB_GROUP_COUNT, REPORTED };

struct report {
    cl_uint sizes[REPORTED];
};

static void *build_reports(const struct clvet_environment *env)
{
    clvet_require_compiler(env);
    return clvet_create_program(env, clvet_own_memory(clvet_load_source("range_reports.cl")),
                                clvet_advertises(env, "cl_khr_subgroups") ? "-DSUB_GROUPS" : NULL);
}

struct reporter {
    cl_kernel kernel;
    cl_mem buffer;
};

static struct reporter take_reporter(const struct clvet_environment *env, const char *name)
{
    cl_kernel kernel = clvet_take_kernel(env->prepared, name);
    return (struct reporter){kernel, clvet_bind_new_buffer(env, kernel, 0, sizeof(struct report),
                                                           &(struct report){{0}})};
}

static const struct range {
    const char *name;
    cl_uint axes;
    size_t items[3], offset[3];
} ranges[] = {
    {"1d", 1, {4096}},       {"1d_prime", 1, {10007}},
    {"1d_one_item", 1, {1}}, {"1d_offset", 1, {360}, {13}},
    {"2d", 2, {96, 50}},     {"2d_offset", 2, {21, 64}, {3, 5}},
    {"3d", 3, {12, 7, 16}},  {"3d_offset", 3, {8, 8, 8}, {1, 2, 3}},
};

static struct report launch(const struct clvet_environment *env, struct reporter reporter,
                            const struct range *range, const size_t *group)
{
    struct report report;
    CLVET_CL(clEnqueueNDRangeKernel(env->queue, reporter.kernel, range->axes,
                                    *range->offset ? range->offset : NULL, range->items, group, 0,
                                    NULL, NULL));
    clvet_read_buffer(env, reporter.buffer, sizeof report, &report);
    return report;
}

#define SUGGEST EXTENSION_FUNCTION(env, clGetKernelSuggestedLocalWorkSizeKHR)

static void test_suggestion(const struct clvet_environment *env)
{
    const struct range *range = env->row;
    const struct reporter reporter = take_reporter(env, "report");
    size_t suggested[3] = {0};
    expect_code(SUGGEST(env->queue, reporter.kernel, range->axes,
                        *range->offset ? range->offset : NULL, range->items, suggested),
                CL_SUCCESS, "clGetKernelSuggestedLocalWorkSizeKHR");
    const struct report report = launch(env, reporter, range, NULL);
    for (cl_uint axis = 0; axis < range->axes; axis++)
        CLVET_CHECK(
            suggested[axis] == report.sizes[axis],
            "the suggested size on axis %u is %zu, and must be the %u that a launch is given", axis,
            suggested[axis], report.sizes[axis]);
}

#define KERNEL take_reporter(env, "report").kernel
#define SIZES ((size_t[]){8, 1, 1, 1})

static void of_wrong_suggestions(struct trial *t)
{
    const struct clvet_environment *env = t->env;
    GIVES(t, "no_queue", CL_INVALID_COMMAND_QUEUE, SUGGEST(NULL, KERNEL, 1, SIZES, SIZES, SIZES));
    GIVES(t, "no_kernel", CL_INVALID_KERNEL, SUGGEST(t->queue, NULL, 1, SIZES, SIZES, SIZES));
    GIVES(t, "no_arguments", CL_INVALID_KERNEL_ARGS,
          SUGGEST(t->queue, clvet_take_kernel(env->prepared, "report"), 1, SIZES, SIZES, SIZES));
    GIVES(t, "no_dimension", CL_INVALID_WORK_DIMENSION,
          SUGGEST(t->queue, KERNEL, 0, SIZES, SIZES, SIZES));
    GIVES(t, "no_range", CL_INVALID_GLOBAL_WORK_SIZE,
          SUGGEST(t->queue, KERNEL, 1, SIZES, NULL, SIZES));
}

/* The headers deprecate the name of its own type. */
#define ASK_SUB_GROUPS                                                                             \
    ((__typeof__(&clGetKernelSubGroupInfo))extension_function(env, "clGetKernelSubGroupInfoKHR"))

static void compare_sub_groups(const struct clvet_environment *env, const char *kernel_name,
                               cl_uint query, const char *query_name, size_t reported)
{
    const struct reporter reporter = take_reporter(env, kernel_name);
    static const size_t most[] = {1, 37, 64};
    for (size_t i = 0; i < CLVET_COUNT(most); i++) {
        const struct range range = {NULL, 1, {clvet_group_size_for(env, reporter.kernel, most[i])}};
        size_t answer = 0;
        expect_code(ASK_SUB_GROUPS(reporter.kernel, env->device, query, sizeof(size_t), range.items,
                                   sizeof answer, &answer, NULL),
                    CL_SUCCESS, "clGetKernelSubGroupInfoKHR");
        const cl_uint found = launch(env, reporter, &range, range.items).sizes[reported];
        CLVET_CHECK(answer == found, "%s is %zu for a work-group of %zu, and the kernel finds %u",
                    query_name, answer, *range.items, found);
    }
}

#define ASK_COUNT(kernel, bytes, group, room)                                                      \
    ASK_SUB_GROUPS(kernel, env->device, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR, bytes, group,   \
                   room, SIZES, NULL)

static void of_sub_groups(struct trial *t)
{
    const struct clvet_environment *env = t->env;
    if (is_turn(t, "max_size"))
        compare_sub_groups(env, "report", NAMED(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE_KHR),
                           MAX_SUB_GROUP_SIZE);
    if (is_turn(t, "count"))
        compare_sub_groups(env, "report", NAMED(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR),
                           SUB_GROUP_COUNT);
    if (is_turn(t, "count_after_loop"))
        compare_sub_groups(env, "report_after_loop",
                           NAMED(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR), SUB_GROUP_COUNT);
    GIVES(t, "errors/no_kernel", CL_INVALID_KERNEL,
          ASK_COUNT(NULL, sizeof(size_t), SIZES, sizeof(size_t)));
    GIVES(t, "errors/no_group", CL_INVALID_VALUE,
          ASK_COUNT(KERNEL, sizeof(size_t), NULL, sizeof(size_t)));
    GIVES(t, "errors/too_little_room", CL_INVALID_VALUE,
          ASK_COUNT(KERNEL, sizeof(size_t), SIZES, 1));
}

#define SUGGESTIONS "cl_khr_suggested_local_work_size"

static const struct clvet_api_test tests[] = {
    {"extensions/" SUGGESTIONS "/ranges", test_suggestion, .cases = CLVET_CASES(ranges),
     .prepare = build_reports, .needs.extensions = {SUGGESTIONS}},
    {"extensions/" SUGGESTIONS "/errors", WALKS(of_wrong_suggestions), .prepare = build_reports,
     .needs.extensions = {SUGGESTIONS}},
    {"extensions/cl_khr_subgroups/queries", WALKS(of_sub_groups), .prepare = build_reports,
     .needs.extensions = {"cl_khr_subgroups"}},
};

CLVET_REGISTER_API_TESTS(tests);
