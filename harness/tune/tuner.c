#include "tune/tuner.h"

#include "base/clock.h"
#include "base/energy_units.h"
#include "base/statistics.h"
#include "reproduce/reproducer.h"
#include "schedule/shapes.h"
#include "settings/configuration.h"
#include "settings/lookup.h"
#include "settings/space.h"
#include "supervisor/case_record.h"
#include "tune/search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A candidate this much slower than the best is dropped after one sample. */
#define SLOW_FACTOR 1.5

/* A proposal must be this much better, and by time the middle halves of the samples apart. */
#define CLEARLY_BETTER 0.97

struct tuner {
    struct campaign *campaign;
    struct slot *slot;
    struct test_case *cases; /* the target, then its awkward shapes */
    size_t case_count;
    struct search search;
    json_t *troubles;
    double end_seconds;
    double slowest_seconds; /* the longest that a trial took and passed */
};

static struct test_case *list_cases(const struct test_case *target, size_t *count)
{
    struct words shapes = {0};
    list_check_shapes(target->test->workload, target->job.settings->tier, &shapes);
    struct test_case *cases = clvet_allocate(shapes.count + 1, sizeof *cases);
    *count = shapes.count + 1;
    for (size_t i = 0; i < *count; i++) {
        cases[i] = *target;
        cases[i].job.effort = i == 0 ? trial_effort : run_effort;
        if (i > 0)
            set_shape_or_quit(&cases[i].job.problem, shapes.items[i - 1]);
        cases[i].name = benchmark_case_name(target->test, &cases[i].job.problem);
    }
    free_words(&shapes);
    return cases;
}

static void free_cases(struct test_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(cases[i].name);
    free(cases);
}

uint64_t tuning_dataset_bytes(const struct test_case *target)
{
    size_t count;
    struct test_case *cases = list_cases(target, &count);
    uint64_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += dataset_bytes(&cases[i].job.problem);
    free_cases(cases, count);
    return bytes;
}

/* What the search makes small: a launch's nanoseconds, or with --energy its joules. */
static double cost_of(const struct tuner *tuner, const json_t *record)
{
    double cost = tuner->campaign->energy
                      ? number_of(json_object_get(record, "energy"), "joules_per_launch")
                      : number_of(json_object_get(record, "time"), "median_ns");
    return has_status(record, CLVET_PASS) && cost > 0 ? cost : INFINITY;
}

/* `stage` is "search", "recheck" or "duel". Returns the trial's cost. */
static double keep_trial(struct tuner *tuner, const struct test_case *one, json_t *record,
                         const char *stage)
{
    json_object_set_new(record, "stage", json_string(stage));
    json_object_set_new(record, "target", json_string(tuner->cases[0].name));
    if (has_failed(record))
        json_array_append(tuner->troubles, record);
    write_reproducer(tuner->campaign->settings->repro, timeout_of(tuner->campaign), &one->job,
                     record);
    double cost = cost_of(tuner, record);
    add_record(tuner->campaign->journal, record);
    return cost;
}

/* A failure at any stage rules a setting out; a time counts only if the search measured it. */
static void resume_search(struct tuner *tuner)
{
    const struct job *job = &tuner->cases[0].job;
    size_t i;
    const json_t *record;
    json_array_foreach(tuner->campaign->journal->resumed, i, record) {
        struct setting setting;
        if (is_kind(record, "trial") &&
            strcmp(text_of(record, "target"), tuner->cases[0].name) == 0 &&
            is_same_place(record, job) &&
            (has_failed(record) || strcmp(text_of(record, "stage"), "search") == 0) &&
            setting_from_json(&setting, job->variant, job->device, record))
            observe_setting(&tuner->search, setting, cost_of(tuner, record));
    }
}

/* Returns false if `stop_seconds` of the budget came first, which says nothing about the setting.
 */
static bool try_setting(struct tuner *tuner, struct setting setting, double stop_seconds)
{
    /* Far longer than any trial so far is as good as a hang, and must not eat the budget. */
    double patience = tuner->slowest_seconds > 0 ? 5 + 5 * tuner->slowest_seconds : INFINITY;
    double start = seconds_used(), deadline = fmin(timeout_of(tuner->campaign), patience);
    struct setting best;
    struct trial_limits limits = {
        fmin(deadline, stop_seconds - start),
        tuner->campaign->energy ? 0 : SLOW_FACTOR * best_setting(&tuner->search, &best)};
    json_t *record = run_trial(tuner->slot, &tuner->cases[0], setting, limits);
    if (has_status(record, CLVET_TIMEOUT) && limits.deadline_seconds < deadline) {
        json_decref(record);
        return false;
    }
    if (has_status(record, CLVET_PASS))
        tuner->slowest_seconds = fmax(tuner->slowest_seconds, seconds_used() - start);
    observe_setting(&tuner->search, setting, keep_trial(tuner, &tuner->cases[0], record, "search"));
    return true;
}

/* A shape that the setting does not fit is left out: look-up would pass the entry over there too.
 */
static bool recheck(struct tuner *tuner, struct setting setting)
{
    for (const struct test_case *one = tuner->cases + 1; one < tuner->cases + tuner->case_count;
         one++) {
        if (!setting_fits(&one->job, setting))
            continue;
        json_t *record = run_trial(tuner->slot, one, setting,
                                   (struct trial_limits){timeout_of(tuner->campaign)});
        bool failed = has_failed(record);
        keep_trial(tuner, one, record, "recheck");
        if (failed) {
            observe_setting(&tuner->search, setting, INFINITY);
            return false;
        }
    }
    return true;
}

static double sample_quantile(const json_t *record, double share)
{
    return quantile_of_json(json_object_get(json_object_get(record, "time"), "samples_ns"), share);
}

struct costed_setting {
    struct setting setting;
    double cost; /* infinite if it has not passed */
};

/* Times both again, in turn. */
static bool is_clearly_better(struct tuner *tuner, struct costed_setting *present,
                              struct costed_setting *proposal)
{
    struct test_case target = tuner->cases[0];
    target.job.effort = side_by_side_effort;
    json_t *records[2];
    run_trials(tuner->slot, &target, (struct setting[]){present->setting, proposal->setting}, 2,
               (struct trial_limits){timeout_of(tuner->campaign)}, records);
    bool apart = tuner->campaign->energy || !has_status(records[0], CLVET_PASS) ||
                 (has_status(records[1], CLVET_PASS) &&
                  sample_quantile(records[1], 0.75) < sample_quantile(records[0], 0.25));
    present->cost = keep_trial(tuner, &target, records[0], "duel");
    proposal->cost = keep_trial(tuner, &target, records[1], "duel");
    return apart && proposal->cost < CLEARLY_BETTER * present->cost;
}

/* The best setting that also passes at the awkward shapes, if it is not the present one. */
static struct costed_setting find_proposal(struct tuner *tuner, struct costed_setting present)
{
    struct costed_setting best;
    for (bool first = true; isfinite(best.cost = best_setting(&tuner->search, &best.setting));
         first = false) {
        if (same_setting(best.setting, present.setting) ||
            (!first && seconds_used() > tuner->end_seconds))
            break;
        if (recheck(tuner, best.setting))
            return best;
    }
    return (struct costed_setting){.cost = INFINITY};
}

/* The present setting goes through all that the best one will, which also shows how much time to
 * keep back for that. If a kernel's own limit rules it out, the search finds what fits. */
static struct costed_setting measure_present(struct tuner *tuner, double *closing_seconds)
{
    struct costed_setting present = {.cost = INFINITY};
    double start = seconds_used();
    if (find_present_setting(&tuner->cases[0].job, &present.setting) &&
        try_setting(tuner, present.setting,
                    fmax(tuner->campaign->settings->budget_seconds, start + 1))) {
        double trial_seconds = seconds_used() - start;
        struct setting only;
        if (isfinite(best_setting(&tuner->search, &only)) && recheck(tuner, present.setting))
            present.cost = best_setting(&tuner->search, &only);
        *closing_seconds =
            seconds_used() - start + 2 * (trial_seconds + side_by_side_effort.budget_ns * 1e-9);
    }
    return present;
}

static void add_cost(const struct tuner *tuner, json_t *record, const char *whose, double cost)
{
    bool in_joules = tuner->campaign->energy != NULL;
    char *key = clvet_format("%s_%s", whose, in_joules ? "joules" : "ns");
    if (isfinite(cost))
        json_object_set_new(record, key,
                            in_joules ? json_real(cost) : json_integer((json_int_t)cost));
    free(key);
}

static json_t *describe_outcome(const struct tuner *tuner, struct costed_setting present,
                                struct costed_setting best)
{
    json_t *report = json_object();
    bool found = isfinite(best.cost), troubled = json_array_size(tuner->troubles) > 0;
    if (!found)
        json_object_set_new(report, "reason",
                            json_string(troubled
                                            ? "no setting passed"
                                            : "the budget ended before a setting was measured"));
    struct test_case target = tuner->cases[0];
    target.tuning = NULL;
    json_t *record = make_case_record(tuner->campaign, &target,
                                      found      ? CLVET_PASS
                                      : troubled ? CLVET_FAIL
                                                 : CLVET_SKIP,
                                      report);
    json_decref(report);
    json_object_del(record, "replay");
    size_t candidates = tuner->search.tried_count + tuner->search.untried_count;
    json_object_update_new(record,
                           json_pack("{sI sI}", "tried", (json_int_t)tuner->search.tried_count,
                                     "candidates", (json_int_t)candidates));
    add_cost(tuner, record, "present", present.cost);
    add_cost(tuner, record, "winner", best.cost);
    if (found) {
        json_object_update_new(record, setting_to_json(best.setting));
        json_object_set_new(record, "changed",
                            json_boolean(!same_setting(best.setting, present.setting)));
    }
    return record;
}

static void store(const struct tuner *tuner, struct costed_setting best)
{
    const struct test_case *target = &tuner->cases[0];
    char *origin =
        tuner->campaign->energy
            ? clvet_format("clvet tune --energy %s: %s", target->name,
                           format_energy(best.cost).text)
            : clvet_format("clvet tune %s: %s", target->name, format_duration(best.cost).text);
    store_entry(tuner->campaign->scheduler.databases,
                make_entry(&target->job, best.setting, origin));
    free(origin);
}

static json_t *search_and_store(struct tuner *tuner)
{
    double closing_seconds = 0;
    struct costed_setting present = measure_present(tuner, &closing_seconds);
    resume_search(tuner);
    double stop_seconds = tuner->end_seconds - closing_seconds;
    struct setting next;
    while (seconds_used() < stop_seconds && propose_setting(&tuner->search, &next) &&
           try_setting(tuner, next, stop_seconds)) {
    }

    struct costed_setting best = present, proposal = find_proposal(tuner, present);
    if (isfinite(proposal.cost))
        best = isinf(present.cost) || is_clearly_better(tuner, &present, &proposal) ? proposal
                                                                                    : present;
    if (isfinite(best.cost))
        store(tuner, best);
    return describe_outcome(tuner, present, best);
}

json_t *tune_case(struct slot *slot, const struct test_case *target, double end_seconds,
                  json_t *troubles)
{
    struct tuner tuner = {slot->campaign, slot, .search = {.seed = target->job.settings->seed},
                          .troubles = json_array(), .end_seconds = end_seconds};
    tuner.cases = list_cases(target, &tuner.case_count);
    tuner.search.untried = list_candidates(&target->job, &tuner.search.untried_count);
    clear_datasets(&slot->datasets);
    show_progress(&slot->campaign->progress, target->name);
    json_t *report = json_object();
    enum clvet_status status = CLVET_PASS;
    for (size_t i = 0; i < tuner.case_count && status == CLVET_PASS; i++)
        status = prepare_data(slot, &tuner.cases[i].job, report);

    json_t *record = status == CLVET_PASS
                         ? search_and_store(&tuner)
                         : make_case_record(slot->campaign, target, status, report);
    json_object_set_new(record, "kind", json_string("tuning"));
    json_array_extend(troubles, tuner.troubles);
    json_decref(tuner.troubles);
    json_decref(report);
    free_search(&tuner.search);
    free_cases(tuner.cases, tuner.case_count);
    return record;
}
