/* Each scope that the device reports has a clock whose two forms agree, and that advances. */
#include "../api/rules.h"
#include "kernel_clock_rules.h"

enum { ITEMS = 16, MOST_STEPS = 1 << 28, LONG_WORK_NS = 20000000 };

struct scope {
    const char *name;
    cl_bitfield bit;
};

static cl_kernel build_kernel(const struct clvet_environment *env, const struct scope *scope)
{
    const char *source = clvet_own_memory(clvet_load_source("cl_khr_kernel_clock.cl"));
    const char *options = clvet_own_memory(clvet_format("-DSCOPE=%s", scope->name));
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

static void test_scope(const struct clvet_environment *env)
{
    const struct scope *scope = env->argument;
    cl_bitfield capabilities = 0;
    CLVET_DEVICE_INFO(env->device, CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR, &capabilities);
    CLVET_EXPECT(capabilities & 7,
                 "the device advertises cl_khr_kernel_clock but reports no scope");
    CLVET_REQUIRE(capabilities & scope->bit, "the device has no clock of %s scope", scope->name);

    struct clock_readings readings[ITEMS] = {0};
    cl_mem readings_buffer = clvet_create_buffer(env, sizeof readings, readings);
    cl_mem work = clvet_create_buffer(env, ITEMS * sizeof(cl_uint), readings);
    cl_kernel kernel = build_kernel(env, scope);
    CLVET_SET_ARGUMENT(kernel, 0, readings_buffer);
    CLVET_SET_ARGUMENT(kernel, 1, work);
    uint64_t took_ns = run_long_work(env, kernel);
    clvet_read_buffer(env, readings_buffer, sizeof readings, readings);

    for (size_t i = 0; i < ITEMS; i++) {
        const struct clock_readings *item = &readings[i];
        const char *rule = broken_clock_rule(*item);
        CLVET_EXPECT(!rule,
                     "%s: work-item %zu read %" PRIu64 ", hi/lo %" PRIu64 ", %" PRIu64
                     ", and after the work %" PRIu64,
                     rule, i, item->before, item->halves, item->after, item->after_work);
    }
    uint64_t range;
    clvet_note("the first work-item counted %" PRIu64 " ticks in a launch of %.1f ms",
               ticks_between(readings[0].after, readings[0].after_work, &range),
               (double)took_ns * 1e-6);
}

#define SCOPE_TEST(name, bit)                                                                      \
    {                                                                                              \
        "extensions/cl_khr_kernel_clock/" name, test_scope, &(const struct scope){name, bit},      \
            {.extensions = {"cl_khr_kernel_clock"}},                                               \
    }

static const struct clvet_api_test tests[] = {
    SCOPE_TEST("device", 1),
    SCOPE_TEST("work_group", 2),
    SCOPE_TEST("sub_group", 4),
};

CLVET_REGISTER_API_TESTS(tests);
