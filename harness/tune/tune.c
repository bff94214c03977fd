#include "tune/tune.h"

#include "base/clock.h"
#include "settings/space.h"
#include "supervisor/case_record.h"
#include "tune/tuner.h"

#include <math.h>
#include <string.h>

/* With many cases and little time, it is better to tune the first ones than to tune none. */
#define LEAST_SECONDS_FOR_A_CASE 8.0

static bool has_choices(const struct test_case *one)
{
    const struct clvet_family *families[CLVET_MAX_FAMILIES];
    size_t count = one->job.variant ? list_tunable_families(&one->job, families) : 0;
    return count > 1 || (count == 1 && clvet_parameter_count(families[0]) > 0);
}

static json_t *find_earlier_outcome(const struct campaign *campaign, const struct test_case *target)
{
    size_t i;
    json_t *record;
    json_array_foreach(campaign->journal->resumed, i, record) {
        if (is_kind(record, "tuning") && strcmp(text_of(record, "name"), target->name) == 0 &&
            is_same_place(record, &target->job) && !has_status(record, CLVET_SKIP))
            return record;
    }
    return NULL;
}

static bool is_pending(const struct campaign *campaign, const struct test_case *one)
{
    return has_choices(one) && !one->obstacle && !find_earlier_outcome(campaign, one);
}

static json_t *tune_or_skip(struct slot *slot, struct test_case *target, size_t pending,
                            json_t *troubles)
{
    struct campaign *campaign = slot->campaign;
    if (!target->obstacle && seconds_left_in_budget(campaign) <= 0)
        target->obstacle = clvet_format("the budget ended before its turn");
    if (target->obstacle) {
        json_t *record = make_obstacle_record(campaign, target);
        json_object_set_new(record, "kind", json_string("tuning"));
        return record;
    }
    double share =
        fmax(seconds_left_in_budget(campaign) / (double)pending, LEAST_SECONDS_FOR_A_CASE);
    return tune_case(slot, target, fmin(seconds_used() + share, campaign->settings->budget_seconds),
                     troubles);
}

json_t *tune_schedule(struct campaign *campaign, json_t *troubles)
{
    size_t i;
    json_t *record;
    json_array_foreach(campaign->journal->resumed, i, record) {
        if (is_kind(record, "trial") && has_failed(record))
            json_array_append(troubles, record);
    }
    const struct schedule *schedule = &campaign->schedule;
    size_t pending = 0;
    uint64_t most_bytes = 0;
    for (const struct test_case *one = schedule->cases; one < schedule->cases + schedule->count;
         one++) {
        uint64_t bytes = is_pending(campaign, one) ? tuning_dataset_bytes(one) : 0;
        most_bytes = bytes > most_bytes ? bytes : most_bytes;
        pending += is_pending(campaign, one);
    }
    struct slots slots = open_slots(campaign, 1, most_bytes, 0);
    json_t *outcomes = json_array();
    for (struct test_case *one = schedule->cases; one < schedule->cases + schedule->count; one++) {
        if (!has_choices(one))
            continue;
        json_t *outcome = find_earlier_outcome(campaign, one);
        if (outcome) {
            json_array_append(outcomes, outcome);
            continue;
        }
        bool was_pending = is_pending(campaign, one);
        outcome = tune_or_skip(slots.items, one, pending, troubles);
        pending -= was_pending;
        json_array_append(outcomes, outcome);
        add_record(campaign->journal, outcome);
    }
    end_progress(&campaign->progress);
    close_slots(&slots);
    return outcomes;
}
