/* Tests with cases. FAULTY_RULES says what goes wrong where, as in "b:fail d:crash_in_prepare".
 * Each call of a test's function adds a line to the file "calls". */
#include <clvet/api_test.h>

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const struct rule {
    int number;
    const char *name;
} rules[] = {{0, "a"}, {1, "b"}, {2, "c"}, {3, "d"}, {4, "e"}, {5, "f/4"}};

static bool has_fault(const char *rule, const char *fault)
{
    const char *faults = getenv("FAULTY_RULES");
    return faults && clvet_has_word(faults, clvet_own_memory(clvet_format("%s:%s", rule, fault)));
}

static void log_call(const char *what, const char *rule)
{
    int file = open("calls", O_WRONLY | O_CREAT | O_APPEND, 0666);
    dprintf(file, "%ld %s %s\n", (long)getpid(), what, rule);
    close(file);
}

static void log_release(void *rule)
{
    log_call("release", rule);
}

static void *check_on_thread(void *unused)
{
    clvet_fail_later("a check on another thread");
    return unused;
}

static void fail_in_range(const void *unused, size_t begin, size_t end)
{
    (void)unused;
    CLVET_EXPECT(begin > 0, "the range up to %zu is wrong", end);
}

static void block_the_queue(const struct clvet_environment *env)
{
    cl_event never = clCreateUserEvent(env->context, NULL);
    CLVET_CL(clEnqueueMarkerWithWaitList(env->queue, 1, &never, NULL));
    clvet_fail("the queue is blocked");
}

static void misbehave(const struct clvet_environment *env, const char *rule, const char *when)
{
    static const char *const kinds[] = {"fail", "skip", "crash", "hang", "error", "block"};
    size_t kind = 0;
    while (kind < CLVET_COUNT(kinds) &&
           !has_fault(rule, clvet_own_memory(clvet_format("%s%s", kinds[kind], when))))
        kind++;
    CLVET_EXPECT(kind != 0, "%s is wrong", rule);
    CLVET_REQUIRE(kind != 1, "%s does not apply", rule);
    if (kind == 2)
        abort();
    if (kind == 3)
        poll(NULL, 0, -1);
    if (kind == 4)
        CLVET_CL(clFinish(NULL));
    if (kind == 5)
        block_the_queue(env);
}

static void *prepare(const struct clvet_environment *env)
{
    char *names = NULL;
    for (size_t i = 0; i < env->case_count; i++)
        clvet_append(&names, "%c", *env->cases[i].name);
    log_call("prepare", clvet_own_memory(names));
    clvet_own(names, log_release);
    for (size_t i = 0; i < env->case_count; i++)
        misbehave(env, env->cases[i].name, "_in_prepare");
    if (env->case_count > 3)
        misbehave(env, "many", "_in_prepare");
    return names;
}

static void run_rule(const struct clvet_environment *env)
{
    const struct rule *rule = env->row;
    const char *batch = env->prepared;
    CLVET_EXPECT(rule == &rules[rule->number] && (!batch || batch[env->case_index] == *rule->name),
                 "the case was given another's data");
    log_call("run", rule->name);
    clvet_own((void *)rule->name, log_release);
    CLVET_CHECK(!has_fault(rule->name, "check"), "a check of %s", rule->name);
    if (has_fault(rule->name, "thread")) {
        pthread_t thread;
        pthread_create(&thread, NULL, check_on_thread, NULL);
        pthread_join(thread, NULL);
    }
    if (has_fault(rule->name, "parallel"))
        clvet_parallel_for(64, 1 << 20, fail_in_range, NULL);
    if (has_fault(rule->name, "spoil"))
        clvet_allow_unwinding(false);
    misbehave(env, rule->name, "");
}

static void list_choosy(struct clvet_case_list *list, const void *unused)
{
    (void)unused;
    clvet_add_case(list, &rules[0], "a");
    clvet_add_case(list, &rules[1], "b")->tier = CLVET_DEFAULT_TIER;
    clvet_add_case(list, &rules[2], "c")->needs.extensions[0] = "cl_khr_fp6";
    clvet_add_case(list, &rules[3], "d")->batch = 1;
    clvet_add_case(list, &rules[4], "e")->tier = CLVET_FULL_TIER;
}

/* Neighbours in time show in the log: each case takes a moment. */
static void take_a_moment(const struct clvet_environment *env)
{
    const char *name = env->cases[env->case_index].name;
    log_call("begin", name);
    poll(NULL, 0, 150);
    log_call("end", name);
}

static void list_moments(struct clvet_case_list *list, const void *prefix)
{
    for (int i = 0; i < 6; i++)
        clvet_add_case(list, NULL, "%s%d", (const char *)prefix, i)->needs.idle_device = i == 2;
}

static void log_exit(void)
{
    log_call("exit", "worker");
}

/* A worker that is killed leaves no line. */
static void watch_worker(const struct clvet_environment *env)
{
    (void)env;
    atexit(log_exit);
}

static void pass_or_skip(const struct clvet_environment *env)
{
    CLVET_REQUIRE(env->row, "every other case is skipped");
}

static void list_trivial(struct clvet_case_list *list, const void *unused)
{
    (void)unused;
    for (int i = 0; i < 10000; i++)
        clvet_add_case(list, i % 2 ? rules : NULL, "%d", i);
}

static const struct clvet_api_test tests[] = {
    {"api/rules/plain", run_rule, .cases = CLVET_CASES(rules)},
    {"api/rules/shared", run_rule, .cases = CLVET_CASES(rules), .prepare = prepare},
    {"api/rules/choosy", run_rule, .list_cases = list_choosy, .prepare = prepare,
     .grows_with_tier = true, .withdrawn_rule = "the moon"},
    {"api/rules/watch", watch_worker},
    {"api/jobs/moments", take_a_moment, "moment", .list_cases = list_moments},
    {"api/large/moments", take_a_moment, "moment", .list_cases = list_moments,
     .needs.large_buffers = true},
    {"api/order/early", take_a_moment, "early", .list_cases = list_moments},
    {"api/order/middle", take_a_moment, "middle", .list_cases = list_moments},
    {"api/order/slow", take_a_moment, "slow", .list_cases = list_moments, .builds_slowly = true},
    {"api/many/trivial", pass_or_skip, .list_cases = list_trivial},
};

CLVET_REGISTER_API_TESTS(tests);
