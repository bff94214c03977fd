/* Every launch runs each of its work-items once, and touches nothing else. A benchmark cannot show
 * this for all its launches, since each overwrites the one before. */
#include "hold.h"

/* A test that grows stops after slow rounds in a row, which only a simulator needs. One alone may
 * be a stall, or PoCL compiling the kernel again for a larger range. */
enum { SLOW_ROUND_NS = 500000000, MOST_SLOW_ROUNDS = 2 };
enum { LONGEST_CHAIN = 8192, SPARE_WORDS = 64 };

static size_t count_slow_round(size_t in_a_row, uint64_t start)
{
    return clvet_now_ns() - start < SLOW_ROUND_NS ? 0 : in_a_row + 1;
}

/* So that compiling does not count as a slow round. */
static void warm_up(const struct tally *tally, size_t group)
{
    enqueue_step(tally, (struct step){.items = group, .group = group});
    expect_tally(tally, "one work-group");
}

static void enqueue_chain(const struct tally *tally, size_t length, cl_event *events)
{
    for (size_t i = 0; i < length; i++)
        enqueue_step(tally, (struct step){1, .group = 1, .event = events ? &events[i] : NULL});
}

static void release_complete(const cl_event *events, size_t count, const char *command)
{
    for (size_t i = 0; i < count; i++) {
        expect_complete(events[i], command);
        CLVET_CL(clReleaseEvent(events[i]));
    }
}

/* A flush leaves nothing to submit, but clFinish must still wait. There are several holds, since a
 * stall of the host can hide the fault in one. */
static void check_finish_after_flush(const struct clvet_environment *env)
{
    enum { HOLDS = 5 };
    require_applicable(clvet_version_at_least(env, 1, 1));
    struct tally tally = warm_tally(env, env->prepared, 1);
    for (size_t i = 0; i < HOLDS; i++) {
        struct hold *hold = hold_launch(&tally, NULL, NULL);
        CLVET_CL(clFlush(env->queue));
        CLVET_CL(clFinish(env->queue));
        expect_held(hold, "clFinish after clFlush");
    }
}

/* Many rounds, since a driver that marks events late mostly does so in a race. */
static void check_events_after_finish(const struct clvet_environment *env)
{
    enum { ROUNDS = 100, LENGTH = 32 };
    struct tally tally = warm_tally(env, env->prepared, 1);
    for (size_t round = 0; round < ROUNDS; round++) {
        cl_event events[LENGTH];
        enqueue_chain(&tally, LENGTH, events);
        CLVET_CL(clFinish(env->queue));
        release_complete(events, LENGTH, "a launch before clFinish");
    }
    expect_tally(&tally, "%d rounds of launches", ROUNDS);
}

static const struct rule of_finish[] = {{"after_flush", check_finish_after_flush},
                                        {"events", check_events_after_finish}};

static void test_long_chain(const struct clvet_environment *env)
{
    struct tally tally = create_tally(env, step_kernel(env), 4);
    cl_event *events = clvet_own_memory(clvet_allocate(LONGEST_CHAIN, sizeof(cl_event)));
    warm_up(&tally, 1);
    size_t length = 1;
    for (size_t slow = 0; length < LONGEST_CHAIN && slow < MOST_SLOW_ROUNDS;) {
        uint64_t start = clvet_now_ns();
        length *= 2;
        enqueue_chain(&tally, length, NULL);
        enqueue_chain(&tally, length, events);
        CLVET_CL(clWaitForEvents((cl_uint)length, events));
        release_complete(events, length, "a launch that was waited for");
        expect_tally(&tally, "%zu equal launches in a row", 2 * length);
        slow = count_slow_round(slow, start);
    }
    clvet_note("the longest chain had %zu launches", 2 * length);
}

static void test_range_sizes(const struct clvet_environment *env)
{
    enum { MOST_ITEMS = 1100, SIZES_IN_A_ROUND = 50 };
    struct tally tally = create_tally(env, step_kernel(env), MOST_ITEMS + SPARE_WORDS);
    warm_up(&tally, 1);
    size_t items = 0;
    for (size_t slow = 0; items < MOST_ITEMS && slow < MOST_SLOW_ROUNDS;) {
        uint64_t start = clvet_now_ns();
        for (size_t i = 0; i < SIZES_IN_A_ROUND; i++)
            enqueue_step(&tally, (struct step){(cl_uint)i, ++items, 1});
        expect_tally(&tally, "ranges of %zu to %zu work-items", items - SIZES_IN_A_ROUND + 1,
                     items);
        slow = count_slow_round(slow, start);
    }
    clvet_note("every range of up to %zu work-items ran", items);
}

static const struct group {
    const char *name;
    size_t size;
} groups[] = {{"2", 2},     {"3", 3},     {"8", 8},       {"16", 16},
              {"32", 32},   {"64", 64},   {"100", 100},   {"128", 128},
              {"256", 256}, {"512", 512}, {"1024", 1024}, {"chosen_by_driver"}};

static void test_group_size(const struct clvet_environment *env)
{
    enum { GROUPS = 3, PRIME = 1009 };
    const size_t group = ((const struct group *)env->row)->size,
                 items = group ? GROUPS * group : PRIME;
    CLVET_REQUIRE(clvet_group_size_for(env, env->prepared, group) == group,
                  "the kernel's work-groups cannot be this large");
    struct tally tally = create_tally(env, env->prepared, items + SPARE_WORDS);
    enqueue_step(&tally, (struct step){1, items, group});
    expect_tally(&tally, "%zu work-items in work-groups of %s", items,
                 group ? OWNED_TEXT("%zu", group) : "the driver's choice");
}

/* Each range is a little over a power of two, where a counter in the driver would wrap. */
static void test_large_range(const struct clvet_environment *env)
{
    cl_kernel kernel = step_kernel(env);
    size_t group = clvet_group_size_for(env, kernel, 64), items = 0;
    size_t most = clvet_min(clvet_memory_cap(env) / sizeof(cl_uint) - 4 * group, 1 << 24);
    struct tally small = create_tally(env, kernel, group);
    warm_up(&small, group);
    for (size_t power = 256, slow = 0; power <= most && slow < MOST_SLOW_ROUNDS; power *= 4) {
        items = clvet_round_up(power, group) + group;
        struct tally tally = create_tally(env, kernel, items + group);
        uint64_t start = clvet_now_ns();
        enqueue_step(&tally, (struct step){1, items, group});
        CLVET_CL(clFinish(env->queue));
        slow = count_slow_round(slow, start);
        expect_tally(&tally, "a range of %zu work-items", items);
    }
    clvet_note("the largest range had %zu work-items", items);
}

/* A benchmark's guard zones are narrow, since it has thousands of them. */
static void test_wide_guards(const struct clvet_environment *env)
{
    enum { WORDS = 1024, BYSTANDERS = 16 };
    cl_kernel kernel = step_kernel(env);
    size_t guard_bytes = (size_t)1 << clvet_log2(clvet_min(clvet_memory_cap(env) / 4, 8 << 20));
    struct tally bystanders[BYSTANDERS];
    for (size_t i = 0; i < BYSTANDERS; i++)
        bystanders[i] = create_tally(env, kernel, WORDS + i);
    struct tally whole = create_tally(env, kernel, 2 * guard_bytes / sizeof(cl_uint) + WORDS);

    cl_int error;
    cl_mem body =
        clCreateSubBuffer(whole.buffer, 0, CL_BUFFER_CREATE_TYPE_REGION,
                          &(cl_buffer_region){guard_bytes, WORDS * sizeof(cl_uint)}, &error);
    CLVET_CL_ERROR(error, "clCreateSubBuffer");
    struct tally middle = {env, kernel, clvet_own_buffer(body), WORDS,
                           whole.expected + guard_bytes / sizeof(cl_uint)};
    enqueue_step(&middle, (struct step){1, .group = 1});
    enqueue_step(&bystanders[BYSTANDERS / 2], (struct step){2, .group = 1});
    bool could_unwind = clvet_allow_unwinding(false); /* a difference here is a stray write */
    expect_tally(&whole, "a kernel on %zu bytes in its middle", WORDS * sizeof(cl_uint));
    for (size_t i = 0; i < BYSTANDERS; i++)
        expect_tally(&bystanders[i], "kernels on %s", i == BYSTANDERS / 2 ? "it" : "other buffers");
    clvet_allow_unwinding(could_unwind);
}

static const struct clvet_api_test tests[] = {
    {"api/execution/long_chain", test_long_chain},
    {"api/execution/finish", RULES(of_finish), .prepare = step_kernel},
    {"api/execution/range_sizes", test_range_sizes},
    {"api/execution/group_sizes", test_group_size, .cases = CLVET_CASES(groups),
     .prepare = step_kernel},
    {"api/execution/large_range", test_large_range, .needs.idle_device = true},
    {"api/execution/wide_guards", test_wide_guards, .needs.version = CLVET_VERSION(1, 1)},
};

CLVET_REGISTER_API_TESTS(tests);
