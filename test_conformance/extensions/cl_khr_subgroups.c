/* Sub-groups divide a work-group, and their collective functions cover exactly their members. Which
 * work-items belong together is the device's choice, so the test takes that from the kernel. */
#include "../api/rules.h"

enum { GROUPS = 3, LARGEST_GROUP = 128, ODD_GROUP = 37, RARE = 16 };

enum result {
    LANE,
    SIZE,
    COUNT,
    SUM,
    LEAST,
    MOST,
    INCLUSIVE,
    EXCLUSIVE,
    FLOAT_SUM,
    LAST,
    ANY,
    ALL,
    NEXT,
    RESULTS
};

static const struct function {
    const char *name, *text;
} functions[RESULTS] = {
    [LANE] = {"ids", "get_sub_group_local_id()"},
    [SIZE] = {"size", "get_sub_group_size()"},
    [COUNT] = {"count", "get_num_sub_groups()"},
    [SUM] = {"reduce_add", "sub_group_reduce_add(value)"},
    [LEAST] = {"reduce_min", "sub_group_reduce_min(value)"},
    [MOST] = {"reduce_max", "sub_group_reduce_max(value)"},
    [INCLUSIVE] = {"scan_inclusive_add", "sub_group_scan_inclusive_add(value)"},
    [EXCLUSIVE] = {"scan_exclusive_add", "sub_group_scan_exclusive_add(value)"},
    [FLOAT_SUM] = {"reduce_add_float", "sub_group_reduce_add((float)value)"},
    [LAST] = {"broadcast", "sub_group_broadcast(value, size - 1)"},
    [ANY] = {"any", "sub_group_any(value % RARE == 0) != 0"},
    [ALL] = {"all", "sub_group_all(value % RARE != 0) != 0"},
    [NEXT] = {"barrier", "PASS_ON(value)"},
};

struct item {
    cl_uint sub_group, lane, max_size;
    cl_int results[RESULTS]; /* by the case's place in the batch */
};

struct launch {
    size_t group;
    cl_int values[GROUPS * LARGEST_GROUP];
    struct item items[GROUPS * LARGEST_GROUP];
};

/* Values are small enough for their sums to be exact in float. */
static void run_groups(const struct clvet_environment *env, cl_kernel kernel, size_t most,
                       struct launch *launch)
{
    launch->group = clvet_group_size_for(env, kernel, most);
    const size_t count = GROUPS * launch->group, bytes = count * sizeof(struct item);
    for (size_t i = 0; i < count; i++)
        launch->values[i] = (cl_int)(clvet_random_bits(env->seed + most, i) % 19999) - 9999;
    const void *poison = clvet_seeded_bytes(env, 0, bytes);
    clvet_bind_new_buffer(env, kernel, 0, count * sizeof(cl_int), launch->values);
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 1, bytes, poison);
    clvet_bind_new_buffer(env, kernel, 2, count * sizeof(cl_int), poison);
    clvet_run_kernel(env, kernel, count, launch->group);
    clvet_read_buffer(env, buffer, bytes, launch->items);
}

static char *store_result(const struct clvet_environment *env, size_t place)
{
    const struct function *function = env->cases[place].row;
    return clvet_format("out[%zu] = %s;", place, function->text);
}

static const size_t group_sizes[] = {LARGEST_GROUP, ODD_GROUP};

static void *collect(const struct clvet_environment *env)
{
    const char *options =
        OWNED_TEXT("-DWORDS_PER_ITEM=%zu -DRARE=%d", sizeof(struct item) / sizeof(cl_int), RARE);
    cl_kernel kernel = compile_batch(env, "cl_khr_subgroups.cl", "collect", options, store_result);
    struct launch *launches =
        clvet_own_memory(clvet_allocate(CLVET_COUNT(group_sizes), sizeof *launches));
    for (size_t i = 0; i < CLVET_COUNT(group_sizes); i++)
        run_groups(env, kernel, group_sizes[i], &launches[i]);
    return launches;
}

/* Returns the values in the order of sub-groups and lanes. Only the last sub-group may be short. */
static cl_int *arrange_values(const struct item *items, const cl_int *values, size_t group)
{
    const size_t full = items->max_size;
    CLVET_EXPECT(full >= 1, "get_max_sub_group_size is 0, and must be at least 1");
    cl_int *arranged = clvet_own_memory(clvet_allocate(group, sizeof *arranged));
    bool taken[LARGEST_GROUP] = {0};
    for (size_t i = 0; i < group; i++) {
        const struct item *item = &items[i];
        uint64_t place = (uint64_t)item->sub_group * full + item->lane;
        CLVET_EXPECT(
            item->max_size == full,
            "get_max_sub_group_size is %u in work-item %zu, and must be the first one's %zu",
            item->max_size, i, full);
        CLVET_EXPECT(
            item->lane < full && place < group && !taken[place],
            "work-item %zu of %zu is lane %u of sub-group %u, and must have a place of its "
            "own in sub-groups of %zu",
            i, group, item->lane, item->sub_group, full);
        taken[place] = true;
        arranged[place] = values[i];
    }
    return arranged;
}

static void expect_result(const struct clvet_environment *env, const struct item *item,
                          const cl_int *arranged, size_t group)
{
    const size_t start = (size_t)item->sub_group * item->max_size,
                 size = clvet_min(item->max_size, group - start);
    const cl_int *members = arranged + start;
    cl_int needed[RESULTS] = {
        (cl_int)item->lane, (cl_int)size,
        (cl_int)clvet_divide_up(group, item->max_size), [LEAST] = members[0], [MOST] = members[0]};
    for (size_t lane = 0; lane < size; lane++) {
        cl_int value = members[lane];
        needed[SUM] += value;
        needed[LEAST] = value < needed[LEAST] ? value : needed[LEAST];
        needed[MOST] = value > needed[MOST] ? value : needed[MOST];
        needed[INCLUSIVE] += lane <= item->lane ? value : 0;
        needed[EXCLUSIVE] += lane < item->lane ? value : 0;
        needed[ANY] |= value % RARE == 0;
    }
    needed[FLOAT_SUM] = needed[SUM];
    needed[LAST] = members[size - 1];
    needed[ALL] = !needed[ANY];
    needed[NEXT] = members[item->lane + 1 < size ? item->lane + 1 : 0];
    const struct function *function = env->row;
    const cl_int found = item->results[env->case_index], right = needed[function - functions];
    CLVET_EXPECT(found == right, "%s is %d in lane %u of a sub-group of %zu, and must be %d",
                 function == &functions[NEXT] ? "a value passed across sub_group_barrier"
                                              : function->text,
                 found, item->lane, size, right);
}

static void test_function(const struct clvet_environment *env)
{
    for (size_t i = 0; i < CLVET_COUNT(group_sizes); i++) {
        const struct launch *launch = (const struct launch *)env->prepared + i;
        for (size_t first = 0; first < GROUPS * launch->group; first += launch->group) {
            const cl_int *arranged =
                arrange_values(launch->items + first, launch->values + first, launch->group);
            for (size_t item = first; item < first + launch->group; item++)
                expect_result(env, &launch->items[item], arranged, launch->group);
        }
    }
}

#define FUNCTIONS test_function, .cases = CLVET_CASES(functions), .prepare = collect

/* A device whose sub-groups do not progress independently has the feature, not the extension. */
static const struct clvet_api_test tests[] = {
    {"extensions/cl_khr_subgroups/collectives", FUNCTIONS,
     .needs.extensions = {"cl_khr_subgroups"}},
    {"api/compiler/sub_groups", FUNCTIONS, .needs.features = {"__opencl_c_subgroups"}},
};

CLVET_REGISTER_API_TESTS(tests);
