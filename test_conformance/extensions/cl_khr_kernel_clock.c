/* Each scope that the device reports has a clock whose two forms agree, and that advances. */
#include "../api/rules.h"
#include "kernel_clock_rules.h"

enum { ITEMS = 16, MOST_STEPS = 1 << 28, LONG_WORK_NS = 20000000 };

struct scope {
    const char *name;
    cl_bitfield bit;
};

struct launch {
    struct clock_readings readings[ITEMS];
    uint64_t took_ns;
};

static cl_kernel build_kernel(const struct clvet_environment *env, const struct scope *scope)
{
    clvet_require_compiler(env);
    const char *source = clvet_own_memory(clvet_load_source("cl_khr_kernel_clock.cl"));
    const char *options =
        OWNED_TEXT("-DSCOPE=%s%s", scope->name, clvet_supports_int64(env) ? " -DHAS_INT64" : "");
    cl_program program;
    cl_kernel kernel;
    CLVET_CL(create_single_kernel_helper(env->context, &program, &kernel, 1, &source, "read_clocks",
                                         options));
    clvet_own_program(program);
    return clvet_own_kernel(kernel);
}

/* Doubles the work until a launch is long enough for even a coarse clock to tick. The shorter of
 * two launches counts, since compiling or a busy host can stretch one. */
static uint64_t run_long_work(const struct clvet_environment *env, cl_kernel kernel)
{
    uint64_t took_ns = 0;
    for (cl_uint steps = 256; took_ns < LONG_WORK_NS && steps <= MOST_STEPS; steps *= 2) {
        CLVET_SET_ARGUMENT(kernel, 2, steps);
        took_ns = UINT64_MAX;
        for (int launch = 0; launch < 2; launch++) {
            uint64_t start = clvet_now_ns();
            clvet_run_kernel(env, kernel, ITEMS, 0);
            uint64_t elapsed = clvet_now_ns() - start;
            took_ns = elapsed < took_ns ? elapsed : took_ns;
        }
    }
    return took_ns;
}

static uint64_t join_halves(cl_uint2 halves)
{
    return (uint64_t)halves.s[1] << 32 | halves.s[0];
}

static void *read_clocks(const struct clvet_environment *env)
{
    const struct scope *scope = env->argument;
    cl_bitfield capabilities = 0;
    CLVET_DEVICE_INFO(env->device, CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR, &capabilities);
    CLVET_EXPECT(capabilities & 7,
                 "the device advertises cl_khr_kernel_clock but reports no scope");
    CLVET_REQUIRE(capabilities & scope->bit, "the device has no clock of this scope");

    cl_uint2 halves[ITEMS][4] = {0};
    cl_kernel kernel = build_kernel(env, scope);
    cl_mem buffer = clvet_bind_new_buffer(env, kernel, 0, sizeof halves, halves);
    clvet_bind_new_buffer(env, kernel, 1, ITEMS * sizeof(cl_uint), halves);
    struct launch *launch = clvet_own_memory(clvet_allocate(1, sizeof *launch));
    launch->took_ns = run_long_work(env, kernel);
    clvet_read_buffer(env, buffer, sizeof halves, halves);
    for (size_t i = 0; i < ITEMS; i++)
        launch->readings[i] =
            (struct clock_readings){join_halves(halves[i][0]), join_halves(halves[i][1]),
                                    join_halves(halves[i][2]), join_halves(halves[i][3])};
    return launch;
}

static void expect_sound(const struct launch *launch, const char *(*judge)(struct clock_readings))
{
    for (size_t i = 0; i < ITEMS; i++) {
        const struct clock_readings *item = &launch->readings[i];
        const char *fault = judge(*item);
        CLVET_EXPECT(!fault,
                     "%s: work-item %zu read %" PRIu64 ", hi/lo %" PRIu64 ", %" PRIu64
                     ", and after the work %" PRIu64,
                     fault, i, item->before, item->halves, item->after, item->after_work);
    }
}

static void check_direction(const struct clvet_environment *env)
{
    expect_sound(env->prepared, judge_direction);
}

static void check_halves(const struct clvet_environment *env)
{
    require_int64(env);
    expect_sound(env->prepared, judge_halves);
}

static void check_advance(const struct clvet_environment *env)
{
    const struct launch *launch = env->prepared;
    expect_sound(launch, judge_advance);
    uint64_t range;
    clvet_note("the first work-item counted %" PRIu64 " ticks in a launch of %.1f ms",
               ticks_between(launch->readings[0].after, launch->readings[0].after_work, &range),
               (double)launch->took_ns * 1e-6);
}

static const struct rule rules[] = {
    {"forwards", check_direction}, {"halves", check_halves}, {"advances", check_advance}};

#define SCOPE_TEST(name, bit)                                                                      \
    {                                                                                              \
        "extensions/cl_khr_kernel_clock/" name, RULES(rules),                                      \
            .prepare = read_clocks, .argument = &(const struct scope){name, bit},                  \
            .needs = {.extensions = {"cl_khr_kernel_clock"}, .idle_device = true},                 \
            .withdrawn_rule = "64-bit reads on a device without 64-bit integers",                  \
    }

static const struct clvet_api_test tests[] = {
    SCOPE_TEST("device", 1),
    SCOPE_TEST("work_group", 2),
    SCOPE_TEST("sub_group", 4),
};

CLVET_REGISTER_API_TESTS(tests);
