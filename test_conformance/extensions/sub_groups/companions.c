/* Where sub-groups meet other optional features: pipes, blocks, and ranges with a remainder. */
#include "../extensions.h"

enum { GROUPS = 4, ODD_GROUP = 37, MOST_ITEMS = GROUPS * ODD_GROUP };

static cl_program build_companions(const struct clvet_environment *env, const char *options)
{
    clvet_require_compiler(env);
    return clvet_create_program(env, clvet_own_memory(clvet_load_source("sub_group_companions.cl")),
                                options);
}

static cl_mem create_pipe(const struct clvet_environment *env, cl_uint packets)
{
    cl_int error;
    cl_mem pipe = NEWER(clCreatePipe)(env->context, 0, sizeof(cl_uint2), packets, NULL, &error);
    CLVET_CL_ERROR(error, "clCreatePipe");
    return clvet_own_buffer(pipe);
}

/* A sub-group's packets lie side by side, in the order of its lanes. */
static void judge_labels(const cl_uint2 *labels, const cl_uint *keys, cl_uint count)
{
    bool is_seen[MOST_ITEMS] = {0};
    for (cl_uint place = 0; place < count; place++) {
        const cl_uint item = labels[place].s[0] - 1, lane = labels[place].s[1];
        CLVET_EXPECT(item < count && !is_seen[item],
                     "packet %u of %u belongs to no work-item, or to one that has another", place,
                     count);
        is_seen[item] = true;
        CLVET_EXPECT(lane == 0 || (place > 0 && labels[place - 1].s[1] == lane - 1 &&
                                   keys[labels[place - 1].s[0] - 1] == keys[item]),
                     "packet %u belongs to lane %u, and must follow that of the lane before it",
                     place, lane);
    }
}

static void test_pipe(const struct clvet_environment *env)
{
    const bool writes = strcmp(env->argument, "write") == 0;
    cl_program program = build_companions(env, "-DPIPES");
    cl_kernel together = clvet_take_kernel(program, writes ? "write_together" : "read_together"),
              alone = clvet_take_kernel(program, writes ? "read_alone" : "write_alone");
    const size_t group = clvet_group_size_for(env, together, ODD_GROUP);
    const cl_uint count = GROUPS * (cl_uint)group;
    cl_uint2 labels[MOST_ITEMS] = {0};
    cl_uint keys[MOST_ITEMS] = {0};
    cl_mem pipe = create_pipe(env, count),
           label_buffer = clvet_bind_new_buffer(env, together, 1, sizeof labels, labels),
           key_buffer = clvet_bind_new_buffer(env, together, 2, sizeof keys, keys);
    CLVET_SET_ARGUMENT(together, 0, pipe);
    CLVET_SET_ARGUMENT(alone, 0, pipe);
    CLVET_SET_ARGUMENT(alone, 1, label_buffer);
    CLVET_SET_ARGUMENT(alone, 2, count);
    if (!writes)
        clvet_run_kernel(env, alone, 1, 1);
    clvet_run_kernel(env, together, count, group);
    if (writes)
        clvet_run_kernel(env, alone, 1, 1);
    clvet_read_buffer(env, label_buffer, sizeof labels, labels);
    clvet_read_buffer(env, key_buffer, sizeof keys, keys);
    judge_labels(labels, keys, count);
}

static void test_block(const struct clvet_environment *env)
{
    cl_kernel kernel = clvet_take_kernel(build_companions(env, "-DBLOCKS"), "ask_about_block");
    const cl_uint group = (cl_uint)clvet_group_size_for(env, kernel, ODD_GROUP);
    cl_uint answers[3] = {0};
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 0, sizeof answers, answers);
    CLVET_SET_ARGUMENT(kernel, 1, group);
    clvet_run_kernel(env, kernel, 1, 1);
    clvet_read_buffer(env, buffer, sizeof answers, answers);
    CLVET_EXPECT(answers[1] > 0 && answers[0] == clvet_divide_up(group, answers[1]),
                 "a block is said to have %u sub-groups of at most %u, which must just hold a "
                 "work-group of %u",
                 answers[0], answers[1], group);
}

static void test_remainder(const struct clvet_environment *env)
{
    CLVET_REQUIRE(clvet_query_number(env, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT),
                  "the device has no non-uniform work-groups");
    cl_kernel kernel = clvet_take_kernel(build_companions(env, NULL), "count_sub_groups");
    const size_t group = clvet_group_size_for(env, kernel, 2 * ODD_GROUP), rest = 1 + group / 8;
    cl_uint4 counts[MOST_ITEMS] = {0};
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 0, sizeof counts, counts);
    clvet_run_kernel(env, kernel, group + rest, group);
    clvet_read_buffer(env, buffer, sizeof counts, counts);
    const cl_uint *whole = counts[0].s, *last = counts[group].s;
    CLVET_CHECK(last[0] == whole[1],
                "get_enqueued_num_sub_groups is %u in the remainder, and must be the %u of a whole "
                "work-group",
                last[0], whole[1]);
    CLVET_CHECK(last[2] > 0 && last[1] == clvet_divide_up(rest, last[2]),
                "get_num_sub_groups is %u in a remainder of %zu, whose sub-groups hold at most %u",
                last[1], rest, last[2]);
}

/* One driver's compiler never returns from this, which would cost each run a deadline. */
static void list_late_case(struct clvet_case_list *list, const void *unused)
{
    clvet_add_case(list, unused, "1d")->tier = CLVET_FULL_TIER;
}

#define WITH(...) .needs.features = {"__opencl_c_subgroups", __VA_ARGS__}

/* The first three also stand for the commit, and for the maximum size, that go with them. */
static const struct clvet_api_test tests[] = {
    {"builtins/sub_group/sub_group_reserve_write_pipe", test_pipe, "write",
     WITH("__opencl_c_pipes")},
    {"builtins/sub_group/sub_group_reserve_read_pipe", test_pipe, "read", WITH("__opencl_c_pipes")},
    {"builtins/sub_group/get_kernel_sub_group_count_for_ndrange", test_block,
     .list_cases = list_late_case, WITH("__opencl_c_device_enqueue")},
    {"api/execution/sub_groups_of_a_remainder", test_remainder, WITH(NULL)},
};

CLVET_REGISTER_API_TESTS(tests);
