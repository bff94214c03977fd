#include "supervisor/turns.h"

#include "base/statistics.h"

#include <stdlib.h>

/* The cases that the turns are for, and after them their ceilings, each once. */
struct rotation {
    struct held_case **members;
    size_t case_count, count;
};

static void add_member(struct rotation *rotation, struct held_case *member)
{
    for (size_t i = 0; i < rotation->count; i++)
        if (rotation->members[i] == member)
            return;
    rewind_case(member);
    rotation->members = clvet_grow(rotation->members, rotation->count, sizeof(struct held_case *));
    rotation->members[rotation->count++] = member;
}

static bool any_unfinished(const struct rotation *rotation)
{
    for (size_t i = 0; i < rotation->case_count; i++)
        if (!rotation->members[i]->finished)
            return true;
    return false;
}

/* A failure may end the worker, and with it the other cases that it held. They are not charged:
 * they start over. Returns false if a check failed, since that may have undone earlier ones. */
static bool check_all(const struct rotation *rotation)
{
    for (size_t i = 0; i < rotation->count; i++)
        if (!rotation->members[i]->finished && !check_case(rotation->members[i]))
            return false;
    return true;
}

static bool may_sample(const struct held_case *held)
{
    if (held->finished)
        return false;
    const struct samples *samples = &held->samples;
    double give_up_ns = held->rules->give_up_ns * (double)batch_of(held);
    if (give_up_ns > 0 && samples->count > 0 &&
        quantile(samples->host_ns, samples->count, 0) > give_up_ns)
        return false;
    return can_sample(samples, &held->test_case->job.effort, held->seconds_left);
}

static bool wants_samples(const struct rotation *rotation)
{
    for (size_t i = 0; i < rotation->case_count; i++)
        if (may_sample(rotation->members[i]) && !is_settled(rotation->members[i]))
            return true;
    return false;
}

static bool sample_from(const struct rotation *rotation, size_t first)
{
    for (size_t i = first; i < rotation->count; i++)
        if (may_sample(rotation->members[i]) && !sample_case(rotation->members[i]))
            return false;
    return true;
}

/* A case that is stable goes on while another is not, so that all span the same time. */
static void sample_all(const struct rotation *rotation)
{
    while (wants_samples(rotation))
        if (!sample_from(rotation, 0))
            return;
    if (!sample_from(rotation, rotation->case_count)) /* the ceilings' part in the last round */
        return;
    for (size_t i = 0; i < rotation->case_count; i++)
        if (!rotation->members[i]->finished && !finish_case(rotation->members[i]))
            return;
}

void take_turns(struct held_case *cases, size_t count)
{
    struct rotation rotation = {.case_count = count};
    for (size_t i = 0; i < count; i++)
        add_member(&rotation, &cases[i]);
    for (size_t i = 0; i < count; i++)
        for (size_t kind = 0; kind < MOST_CEILINGS; kind++)
            if (cases[i].ceilings[kind])
                add_member(&rotation, cases[i].ceilings[kind]);
    /* Each failure finishes a member, so this ends. */
    while (any_unfinished(&rotation))
        if (check_all(&rotation))
            sample_all(&rotation);
    free(rotation.members);
}
