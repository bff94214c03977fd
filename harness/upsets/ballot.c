#include "upsets/ballot.h"

#include "upsets/host_kernels.h"

#include <clvet/compare.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_VOTES = 3, VOTES_PER_DISSENTER = 3 };

bool is_output(const struct instance *instance, size_t buffer)
{
    return clvet_is_compared(plan_buffer(&instance->plan, buffer).role);
}

struct outputs download_outputs(const struct instance *instance)
{
    struct outputs outputs = {0};
    for (size_t i = 0; i < plan_buffer_count(&instance->plan); i++) {
        size_t bytes = instance->buffers[i].body_bytes;
        if (is_output(instance, i))
            outputs.of[i] = memcpy(allocate_pages(bytes), download_zone(instance, i, BODY), bytes);
    }
    return outputs;
}

void free_outputs(struct outputs *outputs)
{
    for (size_t i = 0; i < MAX_PLAN_BUFFERS; i++)
        free(outputs->of[i]);
    *outputs = (struct outputs){0};
}

json_t *compare_outputs(const struct instance *instance, const struct outputs *found,
                        const struct outputs *answer)
{
    json_t *error = NULL;
    for (size_t i = 0; i < plan_buffer_count(&instance->plan); i++) {
        if (!found->of[i])
            continue;
        struct finding finding =
            compare_on_host(found->of[i], answer->of[i], instance->buffers[i].body_bytes,
                            element_bytes_of(instance, i));
        error = join_descriptions(error, describe_finding(&finding, "output", instance, i));
    }
    return error;
}

/* The bits are those in which the worst element differs from the reference's, rounded. */
static json_t *describe_refusal(const struct instance *instance, size_t buffer, const char *found,
                                struct clvet_comparison result)
{
    const struct clvet_type_info *type = clvet_type_info(plan_buffer(&instance->plan, buffer).type);
    size_t element = result.worst / type->components;
    _Alignas(CHUNK_BYTES) char expected[CHUNK_BYTES], actual[CHUNK_BYTES];
    memcpy(actual, found + element * type->size, type->size);
    clvet_encode(type->scalar, instance->job.data->values[buffer] + element * type->components,
                 expected, type->components);
    struct finding finding = compare_on_host(actual, expected, type->size, type->size);
    finding.count = 1;
    finding.last = finding.examples->index = (unsigned)element;
    finding.not_first = ~finding.last;
    json_t *error = describe_finding(&finding, "output", instance, buffer);
    json_object_del(error, "first");
    json_object_del(error, "last");
    json_object_update_new(error, json_pack("{sI sb}", "wrong_elements", (json_int_t)result.wrong,
                                            "by_reference", true));
    return error;
}

static json_t *ask_reference(struct ballot *ballot, const struct instance *instance,
                             const struct outputs *found)
{
    json_t *error = NULL;
    for (size_t i = 0; i < plan_buffer_count(&instance->plan); i++) {
        if (!found->of[i])
            continue;
        struct clvet_comparison result = clvet_compare(instance->job.data, i, found->of[i]);
        if (result.passed)
            ballot->bound_used = fmax(ballot->bound_used, result.bound_used);
        else
            error = join_descriptions(error, describe_refusal(instance, i, found->of[i], result));
    }
    return error;
}

static struct candidate *find_equal(struct ballot *ballot, const struct instance *instance,
                                    const struct outputs *found)
{
    for (struct candidate *one = ballot->candidates;
         one < ballot->candidates + ballot->candidate_count; one++) {
        bool same = true;
        for (size_t i = 0; same && i < plan_buffer_count(&instance->plan); i++)
            same = !found->of[i] ||
                   memcmp(found->of[i], one->outputs.of[i], instance->buffers[i].body_bytes) == 0;
        if (same)
            return one;
    }
    return NULL;
}

static size_t find_leader(const struct ballot *ballot)
{
    size_t leader = 0;
    for (size_t i = 1; i < ballot->candidate_count; i++)
        leader = ballot->candidates[i].votes > ballot->candidates[leader].votes ? i : leader;
    return leader;
}

static size_t count_dissenters(const struct ballot *ballot)
{
    return ballot->votes - ballot->candidates[find_leader(ballot)].votes;
}

json_t *cast_vote(struct ballot *ballot, const struct instance *instance, struct outputs found,
                  uint64_t launch)
{
    struct candidate *chosen = find_equal(ballot, instance, &found);
    json_t *error = chosen ? NULL : ask_reference(ballot, instance, &found);
    if (!chosen && !error && !ballot->varies &&
        ballot->candidate_count < CLVET_COUNT(ballot->candidates)) {
        chosen = &ballot->candidates[ballot->candidate_count++];
        *chosen = (struct candidate){found};
    } else {
        free_outputs(&found);
    }
    if (error || ballot->varies)
        return error;
    ballot->votes++;
    if (chosen && chosen->votes++ < MOST_DISSENTERS)
        chosen->launches[chosen->votes - 1] = launch;
    if (count_dissenters(ballot) > MOST_DISSENTERS) {
        clear_ballot(ballot);
        ballot->varies = true;
    }
    return NULL;
}

bool has_winner(const struct ballot *ballot)
{
    size_t dissenters = count_dissenters(ballot);
    return ballot->votes - dissenters >= LEAST_VOTES + VOTES_PER_DISSENTER * dissenters;
}

struct outputs take_winner(struct ballot *ballot, const struct instance *instance,
                           struct error_log *log)
{
    struct candidate *leader = &ballot->candidates[find_leader(ballot)];
    struct outputs answer = leader->outputs;
    for (const struct candidate *one = ballot->candidates;
         one < ballot->candidates + ballot->candidate_count; one++)
        for (size_t vote = 0; one != leader && vote < one->votes; vote++)
            count_error(log, compare_outputs(instance, &one->outputs, &answer), one->launches[vote],
                        WENT_AWAY);
    leader->outputs = (struct outputs){0};
    clear_ballot(ballot);
    return answer;
}

void clear_ballot(struct ballot *ballot)
{
    for (size_t i = 0; i < ballot->candidate_count; i++)
        free_outputs(&ballot->candidates[i].outputs);
    *ballot = (struct ballot){.varies = ballot->varies, .bound_used = ballot->bound_used};
}
