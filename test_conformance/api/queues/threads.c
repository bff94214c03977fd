/* Host threads may call OpenCL at the same time, so long as each sets the arguments of a kernel of
 * its own. */
#include "../common/specimens.h"
#include "../execution/hold.h"
#include "../programs/linking.h"

#include <sched.h>

enum { THREADS = 4, ROUNDS = 100, WORDS = 32 };

struct team {
    struct trial trial;
    void (*work)(struct trial *t, const struct team *team, cl_uint index);
    atomic_uint started;
    cl_mem buffer;
    struct hold *hold;
};

/* A failure on this thread cannot unwind to the worker's loop. */
static void *run_member(void *argument)
{
    struct team *team = argument;
    struct trial trial = team->trial;
    clvet_allow_unwinding(false);
    cl_uint index = team->started++;
    while (team->started < THREADS)
        sched_yield();
    team->work(&trial, team, index);
    clvet_release_owned();
    return NULL;
}

static void run_team(struct team *team)
{
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, run_member, team) != 0)
            clvet_fail_fatally("cannot start a thread");
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

/* Every object is new in each round. */
static void take_steps(struct trial *t, const struct team *team, cl_uint index)
{
    (void)team;
    for (cl_uint round = 0; round < ROUNDS; round++) {
        const size_t scope = clvet_owned_count();
        struct tally tally = create_tally(t->env, a_kernel(t, "take_step"), WORDS + index);
        cl_event event;
        enqueue_step(&tally, (struct step){round, .group = 1, .event = &event});
        enqueue_step(&tally, (struct step){index, .group = 1, .after = clvet_own_event(event)});
        expect_tally(&tally, "round %u of one of %d threads", round + 1, THREADS);
        clvet_release_owned_after(scope);
    }
}

static void take_steps_in_own_queue(struct trial *t, const struct team *team, cl_uint index)
{
    t->env = environment_on(t->env, t->context, t->device);
    take_steps(t, team, index);
}

static void build(struct trial *t, const struct team *team, cl_uint index)
{
    (void)team;
    cl_program program = program_from_text(t->env, STORES("VALUE"));
    build_with_options(t->env, program, OWNED_TEXT("-D VALUE=%u", index));
    expect_stored(t->env, program, index);
}

static void build_in_own_context(struct trial *t, const struct team *team, cl_uint index)
{
    t->env = environment_on(t->env, context_for(&t->device, 1), t->device);
    build(t, team, index + THREADS);
}

static void retain_and_release(struct trial *t, const struct team *team, cl_uint index)
{
    (void)t, (void)index;
    for (size_t round = 0; round < 200 * ROUNDS; round++) {
        CLVET_CL(clRetainMemObject(team->buffer));
        if (round % 2)
            CLVET_CL(clReleaseMemObject(team->buffer));
    }
}

static void check_count(const struct trial *t)
{
    enum { KEPT = THREADS * 100 * ROUNDS };
    struct team team = {*t, retain_and_release, .buffer = buffer_with(t->env, 0, 4, NULL)};
    run_team(&team);
    cl_uint count = 0;
    CLVET_CL(clGetMemObjectInfo(team.buffer, CL_MEM_REFERENCE_COUNT, sizeof count, &count, NULL));
    CLVET_EXPECT(count == KEPT + 1, "%d threads leave a reference count of %u, and must leave %d",
                 THREADS, count, KEPT + 1);
    for (size_t i = 0; i < KEPT; i++)
        CLVET_CL(clReleaseMemObject(team.buffer));
}

static void wait_for_hold(struct trial *t, const struct team *team, cl_uint index)
{
    if (index % 2)
        CLVET_CL(clWaitForEvents(1, &team->hold->event));
    else
        CLVET_CL(clFinish(t->queue));
    expect_held(team->hold, "one of several threads' waits");
}

static void check_waits(const struct trial *t)
{
    struct tally tally = warm_tally(t->env, a_kernel(t, "take_step"), WORDS);
    run_team(&(struct team){*t, wait_for_hold, .hold = hold_launch(&tally, NULL, NULL)});
}

static void of_threads(struct trial *t)
{
    if (t->env)
        clvet_require_compiler(t->env);
    if (is_turn(t, "one_queue"))
        run_team(&(struct team){*t, take_steps});
    if (is_turn(t, "own_queues"))
        run_team(&(struct team){*t, take_steps_in_own_queue});
    if (is_turn(t, "reference_count"))
        check_count(t);
    if (is_turn(t, "waits"))
        check_waits(t);
    t->tier = CLVET_DEFAULT_TIER;
    if (is_turn(t, "builds"))
        run_team(&(struct team){*t, build});
    if (is_turn(t, "own_contexts"))
        run_team(&(struct team){*t, build_in_own_context});
}

static const struct clvet_api_test tests[] = {
    {"api/queues/threads", WALKS(of_threads), .prepare = prepare_specimens,
     .needs.version = CLVET_VERSION(1, 1)},
};

CLVET_REGISTER_API_TESTS(tests);
