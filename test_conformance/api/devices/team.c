#include "team.h"

#include "../execution/tally.h"

enum { WORDS = 256 };

struct team team_of(const struct trial *t, struct devices devices)
{
    struct team team = {clvet_min(devices.count, MOST_DEVICES)};
    cl_context context = context_for(devices.items, (cl_uint)team.count);
    for (size_t i = 0; i < team.count; i++)
        team.members[i] = environment_on(t->env, context, devices.items[i]);
    return team;
}

void take_turns(struct team team, enum handover handover)
{
    struct tally tally = create_tally(team.members[0], step_kernel(team.members[0]), WORDS);
    cl_event last = NULL;
    for (cl_uint step = 0; step < 3 * team.count; step++) {
        cl_command_queue queue = team.members[step % team.count]->queue;
        cl_event after = handover == BY_FINISH ? NULL : last;
        if (handover == BY_MIGRATION) {
            CLVET_CL(clEnqueueMigrateMemObjects(queue, 1, &tally.buffer, 0, after != NULL,
                                                after ? &after : NULL, NULL));
            after = NULL;
        }
        enqueue_step(&tally, (struct step){step, 0, 1, queue, after, &last});
        clvet_own_event(last);
        CLVET_CL(handover == BY_FINISH ? clFinish(queue) : clFlush(queue));
    }
    CLVET_CL(clWaitForEvents(1, &last));
    expect_tally(&tally, "launches on %zu devices in turn", team.count);
}
