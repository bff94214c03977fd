/* Event timestamps tell the time. A busy host can only stretch what is measured, so each rule is
 * either one that stretching cannot break, or one that the best of several launches must meet.
 *
 * The specification sets no limit on a timer's resolution or accuracy. Those here are clvet's own:
 * what it takes to time a kernel. */
#include "timestamps.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { STEPS = 256, ROUNDS = 5, BATCHES = 20, PAUSES = 3, MOST_ITEMS = 1 << 30 };

static const double COARSEST_NS = 1e6;

/* How far the rates of the two clocks may differ. */
static const double DRIFT = 0.02;

static double resolution_ns(const struct clvet_environment *env)
{
    return fmin((double)clvet_query_number(env, CL_DEVICE_PROFILING_TIMER_RESOLUTION), COARSEST_NS);
}

/* What a span of the device's clock may differ by from the same span of the host's: the drift, a
 * tick at each end, and 0.1 ms for a driver that maps one time base onto another. */
static double slack_ns(const struct clvet_environment *env, double span_ns)
{
    return DRIFT * span_ns + 2 * resolution_ns(env) + 1e5;
}

static void test_resolution(const struct clvet_environment *env)
{
    uint64_t resolution = clvet_query_number(env, CL_DEVICE_PROFILING_TIMER_RESOLUTION);
    CLVET_EXPECT(resolution >= 1 && (double)resolution <= COARSEST_NS,
                 "CL_DEVICE_PROFILING_TIMER_RESOLUTION is %" PRIu64
                 " ns, and clvet's own limits are 1 and %.0f",
                 resolution, COARSEST_NS);
    clvet_note("the timer's resolution is %" PRIu64 " ns", resolution);
}

static void expect_in_order(const struct timed_command *first, enum stamp earlier,
                            const struct timed_command *second, enum stamp later)
{
    CLVET_EXPECT(second->stamps[later] >= first->stamps[earlier],
                 "%s of %s is %" PRIu64 ", and must not precede %s of %s, which is %" PRIu64,
                 stamp_names[later], second->name, (uint64_t)second->stamps[later],
                 stamp_names[earlier], first->name, (uint64_t)first->stamps[earlier]);
}

static struct timed_batch *time_batches(const struct clvet_environment *env, size_t count,
                                        long pause_ns)
{
    cl_kernel kernel = spinning_kernel(env, STEPS);
    struct timed_batch *batches = clvet_own_memory(clvet_allocate(count, sizeof *batches));
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            nanosleep(&(struct timespec){.tv_nsec = pause_ns}, NULL);
        batches[i] = time_batch(env, kernel);
    }
    return batches;
}

static void *time_without_pauses(const struct clvet_environment *env)
{
    return time_batches(env, BATCHES, 0);
}

static void *time_with_pauses(const struct clvet_environment *env)
{
    return time_batches(env, PAUSES + 1, 60000000);
}

/* The case's command in one of the batches. */
static const struct timed_command *command_in(const struct clvet_environment *env, size_t batch)
{
    const struct timed_batch *batches = env->prepared;
    return &batches[batch].commands[(const struct command_kind *)env->row - batch_kinds];
}

static void test_order(const struct clvet_environment *env)
{
    for (size_t batch = 0; batch < BATCHES; batch++)
        for (enum stamp stamp = QUEUED; stamp < END; stamp++)
            expect_in_order(command_in(env, batch), stamp, command_in(env, batch), stamp + 1);
}

static void list_followers(struct clvet_case_list *list, const void *argument)
{
    (void)argument;
    for (size_t i = 1; i < BATCH_COMMANDS; i++)
        clvet_add_case(list, &batch_kinds[i], "%s", batch_kinds[i].name);
}

static void test_in_order_queue(const struct clvet_environment *env)
{
    for (size_t batch = 0; batch < BATCHES; batch++)
        expect_in_order(command_in(env, batch) - 1, END, command_in(env, batch), START);
}

/* The host knows when each command lived, which bounds the time between them from both sides. */
static void expect_host_agrees(const struct clvet_environment *env,
                               const struct timed_command *first,
                               const struct timed_command *second)
{
    double least = ns_between(first->host_after, second->host_before);
    double most = ns_between(first->host_before, second->host_after);
    double slack = slack_ns(env, most);
    for (enum stamp stamp = QUEUED; stamp < STAMP_COUNT; stamp++) {
        double span = ns_between(first->stamps[stamp], second->stamps[stamp]);
        CLVET_EXPECT(span >= least - slack && span <= most + slack,
                     "%s of %s advanced by %.0f ns across a pause, and the host's clock needs "
                     "%.0f to %.0f, give or take clvet's own limit of %.0f",
                     stamp_names[stamp], first->name, span, least, most, slack);
    }
    double life = ns_between(second->stamps[QUEUED], second->stamps[END]);
    CLVET_EXPECT(life <= host_ns(second) + slack,
                 "%s took %.0f ns from QUEUED to END, and the host waited only %.0f", second->name,
                 life, host_ns(second));
}

static void test_host_clock(const struct clvet_environment *env)
{
    for (size_t pause = 0; pause < PAUSES; pause++)
        expect_host_agrees(env, command_in(env, pause), command_in(env, pause + 1));
}

/* What the device said of launches that the host saw to be long, and of a sixteenth as much. */
struct growth {
    size_t items;
    double long_ns, short_ns;
};

/* Whether every long launch took the host 10 ms, and four times the best of the short ones. */
static bool host_sees_growth(const struct clvet_environment *env, cl_kernel kernel,
                             struct growth *growth)
{
    double long_host = INFINITY, short_host = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        struct timed_command large = time_launch(env, kernel, growth->items);
        if (host_ns(&large) < 1e7)
            return false;
        struct timed_command small = time_launch(env, kernel, growth->items / 16);
        long_host = fmin(long_host, host_ns(&large));
        short_host = fmin(short_host, host_ns(&small));
        growth->long_ns = fmax(growth->long_ns, duration_ns(&large));
        growth->short_ns = fmin(growth->short_ns, duration_ns(&small));
    }
    return long_host >= 4 * short_host;
}

static struct growth find_long_work(const struct clvet_environment *env, cl_kernel kernel)
{
    for (size_t items = 16; items <= MOST_ITEMS; items *= 2) {
        struct growth growth = {items, 0, INFINITY};
        if (host_sees_growth(env, kernel, &growth))
            return growth;
    }
    clvet_fail("the host's wait for a kernel does not grow with the work, up to %d work-items",
               MOST_ITEMS);
}

static void test_grows_with_work(const struct clvet_environment *env)
{
    struct growth growth = find_long_work(env, spinning_kernel(env, STEPS));
    CLVET_EXPECT(
        growth.long_ns > 2 * growth.short_ns && growth.long_ns > 0,
        "%zu work-items took %.0f ns from START to END, and clvet's own limit is over twice the "
        "%.0f ns of a sixteenth as many",
        growth.items, growth.long_ns, growth.short_ns);
}

static const double LEAST_SHARE = 0.8;

struct long_launches {
    double best_share;               /* of the host's wait */
    struct timed_command overstated; /* the first that outlasted that wait; else it has no name */
};

/* A kernel cannot outlast the host's wait, and fills most of it once the work dwarfs the delays.
 * So the work grows until it does, or until a wait of half a second leaves no excuse. */
static void *time_long_launches(const struct clvet_environment *env)
{
    cl_kernel kernel = spinning_kernel(env, STEPS);
    struct long_launches *found = clvet_own_memory(clvet_allocate(1, sizeof *found));
    double shortest_wait = 0;
    for (size_t items = find_long_work(env, kernel).items;
         found->best_share < LEAST_SHARE && shortest_wait < 5e8 && items <= MOST_ITEMS;
         items *= 2) {
        shortest_wait = INFINITY;
        for (int round = 0; round < 3; round++) {
            struct timed_command launch = time_launch(env, kernel, items);
            double took = duration_ns(&launch), waited = host_ns(&launch);
            if (took > waited + slack_ns(env, waited) && !found->overstated.name)
                found->overstated = launch;
            found->best_share = fmax(found->best_share, took / waited);
            shortest_wait = fmin(shortest_wait, waited);
        }
    }
    return found;
}

static void check_within_wait(const struct clvet_environment *env)
{
    const struct timed_command *launch = &((const struct long_launches *)env->prepared)->overstated;
    CLVET_EXPECT(!launch->name,
                 "a kernel took %.0f ns from START to END, and the host waited only %.0f",
                 duration_ns(launch), host_ns(launch));
}

static void check_fills_wait(const struct clvet_environment *env)
{
    const struct long_launches *found = env->prepared;
    CLVET_EXPECT(found->best_share >= LEAST_SHARE,
                 "START to END of a long kernel covers at best %.2g of the host's wait, and "
                 "clvet's own limit is %.2g",
                 found->best_share, LEAST_SHARE);
}

static const struct rule of_duration[] = {{"within_wait", check_within_wait},
                                          {"fills_wait", check_fills_wait}};

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_us(double *samples_ns, size_t count)
{
    qsort(samples_ns, count, sizeof *samples_ns, ascending);
    return samples_ns[count / 2] * 1e-3;
}

/* Any latency is legal, but one that is read from a stopped clock is no measurement. */
static void test_launch_latency(const struct clvet_environment *env)
{
    enum { LAUNCHES = 51 };
    cl_kernel kernel = spinning_kernel(env, 0);
    double until_start[LAUNCHES], round_trip[LAUNCHES];
    struct timed_command first = time_launch(env, kernel, 1), last;
    nanosleep(&(struct timespec){.tv_nsec = 2 * (long)COARSEST_NS}, NULL);
    for (size_t i = 0; i < LAUNCHES; i++) {
        last = time_launch(env, kernel, 1);
        expect_in_order(&last, QUEUED, &last, START);
        until_start[i] = ns_between(last.stamps[QUEUED], last.stamps[START]);
        round_trip[i] = host_ns(&last);
    }
    clvet_note("an empty kernel takes the host %.1f us", median_us(round_trip, LAUNCHES));
    CLVET_EXPECT(last.stamps[START] > first.stamps[START],
                 "START is %" PRIu64 " after %d launches, and must exceed the first one's %" PRIu64,
                 (uint64_t)last.stamps[START], LAUNCHES, (uint64_t)first.stamps[START]);
    clvet_note("launch latency, from QUEUED to START, is %.1f us",
               median_us(until_start, LAUNCHES));
}

#define OF_BATCHES(function)                                                                       \
    .prepare = (function), .needs = {.version = CLVET_VERSION(1, 2), .idle_device = true}

static const struct clvet_api_test tests[] = {
    {"api/profiling/resolution", test_resolution},
    {"api/profiling/order", test_order, .cases = CLVET_CASES(batch_kinds),
     OF_BATCHES(time_without_pauses)},
    {"api/profiling/in_order_queue", test_in_order_queue, .list_cases = list_followers,
     OF_BATCHES(time_without_pauses), .withdrawn_rule = "an order between independent commands"},
    {"api/profiling/host_clock", test_host_clock, .cases = CLVET_CASES(batch_kinds),
     OF_BATCHES(time_with_pauses)},
    {"api/profiling/grows_with_work", test_grows_with_work, .needs.idle_device = true},
    {"api/profiling/duration", RULES(of_duration), .prepare = time_long_launches,
     .needs.idle_device = true},
    {"api/profiling/launch_latency", test_launch_latency, .needs.idle_device = true},
};

CLVET_REGISTER_API_TESTS(tests);
