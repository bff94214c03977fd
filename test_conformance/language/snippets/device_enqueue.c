/* Blocks, and kernels that enqueue kernels. */
#include "device_queues.h"
#include "snippets.h"

static const struct snippet blocks[] = {{"called", 6}, {"captures_by_value", 12}, {"nested", 5}};

static const struct snippet children[] = {
    {"child", 1},           {"result", 1},     {"captures", 7},        {"waits_for_kernel", 1},
    {"waits_for_group", 2}, {"grandchild", 3}, {"many_children", 140}, {"local_memory", 8},
    {"events", 2},
};

static const struct snippet markers[] = {{"marker", 3}};
static const struct snippet user_events[] = {{"user_event", 1}};
static const struct snippet kept_events[] = {{"retained_event", 1}};
static const struct snippet null_events[] = {{"null_event", 1}};
static const struct snippet profiles[] = {{"profiling", 3}};
static const struct snippet largest_groups[] = {{"largest_group", 1}};
static const struct snippet multiples[] = {{"preferred_multiple", 1}};

/* The sums of the ids of 4, 4 × 2 and 4 × 2 × 3 work-items, from 0 and from (100, 20, 3). */
static const struct snippet ranges[] = {
    {"1d", 6, "SUM_OVER(ndrange_1D(4), IDS)"},
    {"1d-group", 4, "SUM_OVER(ndrange_1D(4, 1), get_local_size(0))"},
    {"1d-offset", 406, "SUM_OVER(ndrange_1D(100, 4, 1), IDS)"},
    {"2d", 16, "SUM_OVER(ndrange_2D(items), IDS)"},
    {"2d-group", 16, "SUM_OVER(ndrange_2D(items, group), get_num_groups(1))"},
    {"2d-offset", 976, "SUM_OVER(ndrange_2D(origin, items, group), IDS)"},
    {"3d", 72, "SUM_OVER(ndrange_3D(items), IDS)"},
    {"3d-group", 72, "SUM_OVER(ndrange_3D(items, group), get_num_groups(2))"},
    {"3d-offset", 3024, "SUM_OVER(ndrange_3D(origin, items, group), IDS)"},
};

#define FUNCTION_TEST(name, rows)                                                                  \
    "builtins/enqueue/" name, SNIPPETS("blocks.cl", ENQUEUE, rows, create_default_queue)

static const struct clvet_api_test tests[] = {
    {"api/language/blocks", SNIPPETS("blocks.cl", ENQUEUE, blocks, NULL)},
    {FUNCTION_TEST("enqueue_kernel", children)},
    {FUNCTION_TEST("enqueue_marker", markers)},
    {FUNCTION_TEST("ndrange", ranges)},
    {FUNCTION_TEST("set_user_event_status", user_events)},
    {FUNCTION_TEST("retain_event", kept_events)},
    {FUNCTION_TEST("is_valid_event", null_events)},
    {FUNCTION_TEST("capture_event_profiling_info", profiles)},
    {FUNCTION_TEST("get_kernel_work_group_size", largest_groups)},
    {FUNCTION_TEST("get_kernel_preferred_work_group_size_multiple", multiples)},
};

CLVET_REGISTER_API_TESTS(tests);
