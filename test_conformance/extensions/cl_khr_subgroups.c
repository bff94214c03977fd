/* Sub-groups divide a work-group, and their collective functions cover exactly their members. Which
 * work-items belong together is the device's choice, so the test takes that from the kernel. */
#include "../api/rules.h"

enum { GROUPS = 3, LARGEST_GROUP = 128, ODD_GROUP = 37, RARE = 16 };

enum result { SUM, LEAST, MOST, INCLUSIVE, EXCLUSIVE, FLOAT_SUM, LAST, ANY, ALL, NEXT, RESULTS };
static const char *const names[RESULTS] = {"sub_group_reduce_add",
                                           "sub_group_reduce_min",
                                           "sub_group_reduce_max",
                                           "sub_group_scan_inclusive_add",
                                           "sub_group_scan_exclusive_add",
                                           "sub_group_reduce_add on float",
                                           "sub_group_broadcast",
                                           "sub_group_any",
                                           "sub_group_all",
                                           "a value passed across sub_group_barrier"};

struct item {
    cl_uint sub_group, lane, size, max_size, sub_groups;
    cl_int results[RESULTS];
};

/* Returns the values in the order of sub-groups and lanes. Only the last sub-group may be short. */
static cl_int *arrange_values(const struct item *items, const cl_int *values, size_t group)
{
    const size_t full = items->max_size;
    CLVET_EXPECT(full >= 1, "get_max_sub_group_size is 0, and must be at least 1");
    cl_int *arranged = clvet_own_memory(clvet_allocate(group, sizeof *arranged));
    bool taken[LARGEST_GROUP] = {0};
    for (size_t i = 0; i < group; i++) {
        const struct item *item = &items[i];
        uint64_t start = (uint64_t)item->sub_group * full, place = start + item->lane;
        CLVET_EXPECT(
            item->lane < full && place < group && !taken[place],
            "work-item %zu of %zu is lane %u of sub-group %u, and must have a place of its "
            "own in sub-groups of %zu",
            i, group, item->lane, item->sub_group, full);
        size_t size = clvet_min(full, group - (size_t)start), count = clvet_divide_up(group, full);
        CLVET_EXPECT(item->size == size && item->max_size == full && item->sub_groups == count,
                     "work-item %zu of %zu finds a size of %u, a maximum of %u and %u sub-groups, "
                     "and must find %zu, %zu and %zu",
                     i, group, item->size, item->max_size, item->sub_groups, size, full, count);
        taken[place] = true;
        arranged[place] = values[i];
    }
    return arranged;
}

static void expect_results(const struct item *item, const cl_int *members)
{
    cl_int needed[RESULTS] = {[LEAST] = members[0], [MOST] = members[0]};
    for (size_t lane = 0; lane < item->size; lane++) {
        cl_int value = members[lane];
        needed[SUM] += value;
        needed[LEAST] = value < needed[LEAST] ? value : needed[LEAST];
        needed[MOST] = value > needed[MOST] ? value : needed[MOST];
        needed[INCLUSIVE] += lane <= item->lane ? value : 0;
        needed[EXCLUSIVE] += lane < item->lane ? value : 0;
        needed[ANY] |= value % RARE == 0;
    }
    needed[FLOAT_SUM] = needed[SUM];
    needed[LAST] = members[item->size - 1];
    needed[ALL] = !needed[ANY];
    needed[NEXT] = members[item->lane + 1 < item->size ? item->lane + 1 : 0];
    for (size_t i = 0; i < RESULTS; i++)
        CLVET_EXPECT(item->results[i] == needed[i],
                     "%s is %d in lane %u of a sub-group of %u, and must be %d", names[i],
                     item->results[i], item->lane, item->size, needed[i]);
}

/* Values are small enough for their sums to be exact in float. */
static void check_group_size(const struct clvet_environment *env, cl_kernel kernel, size_t group)
{
    const size_t count = GROUPS * group;
    cl_int *values = clvet_seeded_bytes(env, group, count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] %= 10000;
    struct item *items = clvet_seeded_bytes(env, 0, count * sizeof *items);
    clvet_bind_new_buffer(env, kernel, 0, count * sizeof *values, values);
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 1, count * sizeof *items, items);
    clvet_bind_new_buffer(env, kernel, 2, count * sizeof *values, items);
    clvet_run_kernel(env, kernel, count, group);
    clvet_read_buffer(env, buffer, count * sizeof *items, items);

    for (size_t first = 0; first < count; first += group) {
        const cl_int *arranged = arrange_values(items + first, values + first, group);
        for (const struct item *item = items + first; item < items + first + group; item++)
            expect_results(item, arranged + (size_t)item->sub_group * item->max_size);
    }
}

static void test_collectives(const struct clvet_environment *env)
{
    const char *options = clvet_own_memory(
        clvet_format("-DWORDS_PER_ITEM=%zu -DRARE=%d", sizeof(struct item) / sizeof(cl_int), RARE));
    cl_kernel kernel = clvet_compile_kernel(env, "cl_khr_subgroups.cl", "collect", options);
    check_group_size(env, kernel, clvet_group_size_for(env, kernel, LARGEST_GROUP));
    check_group_size(env, kernel, clvet_group_size_for(env, kernel, ODD_GROUP));
}

/* A device whose sub-groups do not progress independently has the feature, not the extension. */
static const struct clvet_api_test tests[] = {
    {"extensions/cl_khr_subgroups/collectives", test_collectives,
     .needs.extensions = {"cl_khr_subgroups"}},
    {"api/compiler/sub_groups", test_collectives, .needs.features = {"__opencl_c_subgroups"}},
};

CLVET_REGISTER_API_TESTS(tests);
