#include "hold.h"

#include <poll.h>

enum { HOLD_MS = 40 };

static void *end_hold_later(void *argument)
{
    struct hold *hold = argument;
    poll(NULL, 0, HOLD_MS);
    hold->over_ns = clvet_now_ns();
    hold->over = true;
    clSetUserEventStatus(hold->event, CL_COMPLETE);
    return NULL;
}

static void join_thread(void *hold)
{
    pthread_join(((struct hold *)hold)->thread, NULL);
}

struct hold *begin_hold(const struct clvet_environment *env)
{
    struct hold *hold = clvet_own_memory(clvet_allocate(1, sizeof *hold));
    cl_int error;
    hold->event = clCreateUserEvent(env->context, &error);
    CLVET_CL_ERROR(error, "clCreateUserEvent");
    clvet_own_event(hold->event);
    if (pthread_create(&hold->thread, NULL, end_hold_later, hold) != 0)
        clvet_fail_fatally("cannot start a thread");
    return clvet_own(hold, join_thread);
}

void expect_held(const struct hold *hold, const char *what)
{
    if (!hold->over)
        clvet_fail_fatally("%s ended before a user event that it must wait for", what);
}

struct tally warm_tally(const struct clvet_environment *env, cl_kernel kernel, size_t count)
{
    struct tally tally = create_tally(env, kernel, count);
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
