#include "supervisor/trial.h"

#include "supervisor/turns.h"

#include <stdlib.h>

/* A worker keeps every program that it builds, so it is replaced now and then. */
enum { TRIALS_PER_WORKER = 256 };

static void keep_record(const struct test_case *trial, json_t *record, void *records)
{
    json_object_set_new(record, "kind", json_string("trial"));
    json_object_update_new(record, setting_to_json(trial->job.setting));
    ((json_t **)records)[trial->job.id] = record;
}

void run_trials(struct slot *slot, const struct test_case *base, const struct setting *settings,
                size_t count, struct trial_limits limits, json_t **records)
{
    if (++slot->trial_count % TRIALS_PER_WORKER == 0)
        kill_worker(&slot->devices[base->device_number]);

    struct test_case *trials = clvet_allocate(count, sizeof *trials);
    struct held_case *cases = clvet_allocate(count, sizeof *cases);
    struct turn_rules rules = {slot, limits.deadline_seconds, limits.give_up_ns, keep_record,
                               records};
    for (size_t i = 0; i < count; i++) {
        trials[i] = *base;
        trials[i].tuning = NULL;
        trials[i].job.id = i;
        trials[i].job.setting = settings[i];
        trials[i].job.insists = true;
        cases[i] = hold_case(&trials[i], &rules);
    }
    take_turns(cases, count);
    slot->campaign->progress.done += count;
    free(cases);
    free(trials);
}

json_t *run_trial(struct slot *slot, const struct test_case *base, struct setting setting,
                  struct trial_limits limits)
{
    json_t *record = NULL;
    run_trials(slot, base, &setting, 1, limits, &record);
    return record;
}
