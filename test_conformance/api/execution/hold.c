#include "hold.h"

#include <poll.h>

enum { HOLD_MS = 40 };

static void *end_hold_later(void *argument)
{
    struct hold *hold = argument;
    poll(NULL, 0, HOLD_MS);
    hold->over = true;
    clSetUserEventStatus(hold->event, CL_COMPLETE);
    return NULL;
}

struct hold *begin_hold(const struct clvet_environment *env)
{
    struct hold *hold = clvet_own_memory(clvet_allocate(1, sizeof *hold));
    cl_int error;
    hold->event = clCreateUserEvent(env->context, &error);
    CLVET_CL_ERROR(error, "clCreateUserEvent");
    clvet_own_event(hold->event);
    CLVET_EXPECT(pthread_create(&hold->thread, NULL, end_hold_later, hold) == 0,
                 "cannot start a thread");
    return hold;
}

void expect_held(struct hold *hold, const char *what)
{
    bool waited = hold->over;
    pthread_join(hold->thread, NULL);
    CLVET_EXPECT(waited, "%s ended before a user event that it must wait for", what);
}

struct tally warm_tally(const struct clvet_environment *env, size_t count)
{
    struct tally tally = create_tally(env, step_kernel(env), count);
    enqueue_step(&tally, (struct step){.group = 1});
    expect_tally(&tally, "a launch");
    return tally;
}

struct hold *hold_launch(const struct tally *tally, cl_command_queue queue, cl_event *event)
{
    struct hold *hold = begin_hold(tally->env);
    enqueue_step(tally, (struct step){1, 0, 1, queue, hold->event, event});
    if (event)
        clvet_own_event(*event);
    return hold;
}
