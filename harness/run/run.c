#include "run/run.h"

#include "ceilings/ceilings.h"
#include "gate/gate.h"
#include "reproduce/api_reproducer.h"
#include "reproduce/reproducer.h"
#include "run/dealer.h"
#include "supervisor/api_cases.h"
#include "supervisor/jobs.h"
#include "supervisor/turns.h"

#include <math.h>
#include <stdlib.h>

/* When a bundle runs, if there are several jobs. */
enum stage { SLOW_BUILDS, QUICK_BUILDS, IN_ORDER, ALONE, STAGE_COUNT };

enum { JOBS_PER_API_JOB = 4 };

struct run {
    struct campaign *campaign;
    struct test_case **pending;
    size_t pending_count;
    struct ceilings ceilings;
    struct slots slots;
    struct dealer dealers[STAGE_COUNT];
};

static void conclude(const struct test_case *one, json_t *record, void *context)
{
    struct campaign *campaign = context;
    const json_t *device = device_of(campaign->journal->devices, record);
    campaign->progress.done++;
    if (has_failed(record) &&
        is_red(judge_failure(campaign->scheduler.expectations, record, device).judgement))
        show_trouble(&campaign->progress, whole_name(one->test), one->name,
                     text_of(record, "status"));
    (one->job.api_test ? write_api_reproducer : write_reproducer)(
        campaign->settings->repro, timeout_of(campaign), &one->job, record);
    add_record(campaign->journal, record);
}

/* Gives its data to each case that shares the reference of case `first`, or fails them all. */
static void share_reference(struct slot *slot, const struct bundle *bundle, size_t first)
{
    show_progress(&slot->campaign->progress, bundle->cases[first]->name);
    json_t *report = json_object();
    enum clvet_status status = prepare_data(slot, &bundle->cases[first]->job, report);
    for (size_t i = first; i < bundle->count; i++) {
        struct test_case *one = bundle->cases[i];
        if (first_alike(bundle, i) != first)
            continue;
        one->job.data = bundle->cases[first]->job.data;
        if (status != CLVET_PASS)
            conclude(one, make_case_record(slot->campaign, one, status, report), slot->campaign);
    }
    json_decref(report);
}

static void run_benchmarks(struct slot *slot, const struct bundle *bundle,
                           const struct ceilings *ceilings)
{
    clear_datasets(&slot->datasets);
    for (size_t i = 0; i < bundle->count; i++)
        if (first_alike(bundle, i) == i)
            share_reference(slot, bundle, i);

    struct turn_rules rules = {slot, timeout_of(slot->campaign), .conclude = conclude,
                               .context = slot->campaign};
    struct held_case *cases = clvet_allocate(bundle->count, sizeof *cases);
    for (size_t i = 0; i < bundle->count; i++) {
        cases[i] = hold_case(bundle->cases[i], &rules);
        cases[i].finished = !bundle->cases[i]->job.data;
        attach_ceilings(ceilings, &cases[i]);
    }
    for (size_t first = 0, count; first < bundle->count; first += count) {
        count = count_that_fit(bundle->cases + first, bundle->count - first);
        take_turns(cases + first, count);
    }
    free(cases);
}

static void work_through(struct run *run, struct dealer *dealer, size_t job)
{
    struct slot *slot = &run->slots.items[job];
    for (const struct bundle *bundle; (bundle = deal(dealer, job));) {
        for (size_t i = 0; i < bundle->count; i++)
            bundle->cases[i]->job.transcript = slot->transcript;
        if (bundle->cases[0]->job.api_test)
            run_api_cases(slot, bundle, conclude, run->campaign);
        else
            run_benchmarks(slot, bundle, &run->ceilings);
    }
}

/* Most jobs begin with what keeps a compiler busy. The others get on with the API's tests, which
 * mostly wait for a GPU's driver to open one context after another. If all jobs came to those at
 * once, the processors would be idle. The two kinds meet at quick builds, and so end together. */
static void run_job(size_t job, void *context)
{
    struct run *run = context;
    for (enum stage stage = SLOW_BUILDS; stage <= IN_ORDER; stage++)
        work_through(run, &run->dealers[job % JOBS_PER_API_JOB ? stage : IN_ORDER - stage], job);
    if (job > 0)
        close_slot(&run->slots.items[job]);
}

/* A record of a resumed run does not stand if it answered another question. */
static bool has_result(const struct campaign *campaign, const struct test_case *one)
{
    const json_t *record = find_case_record(campaign, one);
    if (!record || (was_skipped_by_rule(record) && !one->obstacle))
        return false;
    int tier = find_name(tier_names, text_of(record, "tier"));
    return !has_status(record, CLVET_PASS) || tier < 0 || tier >= (int)one->job.settings->tier;
}

static void list_pending(struct run *run)
{
    struct campaign *campaign = run->campaign;
    const struct schedule *schedule = &campaign->schedule;
    run->pending = clvet_allocate(schedule->count, sizeof(struct test_case *));
    for (struct test_case *one = schedule->cases; one < schedule->cases + schedule->count; one++)
        if (!has_result(campaign, one))
            run->pending[run->pending_count++] = one;
    campaign->progress.total = schedule->count;
    campaign->progress.done = schedule->count - run->pending_count;
    if (campaign->progress.done > 0)
        fprintf(stderr, "Resuming: %zu of %zu cases have results.\n", campaign->progress.done,
                schedule->count);
}

static void record_obstacles(struct run *run)
{
    size_t kept = 0;
    for (size_t i = 0; i < run->pending_count; i++) {
        struct test_case *one = run->pending[i];
        if (one->obstacle)
            conclude(one, make_obstacle_record(run->campaign, one), run->campaign);
        else
            run->pending[kept++] = one;
    }
    run->pending_count = kept;
}

/* On a shared host the speed wanders over seconds, and a short run can afford to outlast that. */
static void plan_timing(struct run *run)
{
    const struct campaign_settings *settings = run->campaign->settings;
    double seconds = settings->sampling_seconds > 0
                         ? settings->sampling_seconds
                         : fmin(fmax(24 / (double)run->campaign->schedule.count, 1), 8);
    run->ceilings.effort = ceiling_effort(seconds);
    for (size_t i = 0; i < run->pending_count; i++) {
        run->pending[i]->job.effort = bench_effort(seconds);
        if (!settings->no_ceilings)
            plan_ceilings(&run->ceilings, run->pending[i]);
    }
}

static enum stage stage_of(const struct bundle *bundle, const struct device_list *devices,
                           size_t jobs)
{
    if (jobs == 1)
        return IN_ORDER;
    if (must_run_alone(bundle, devices, jobs))
        return ALONE;
    const struct clvet_api_test *test = bundle->cases[0]->job.api_test;
    if (!test || test->builds_slowly)
        return SLOW_BUILDS;
    return test->prepare ? QUICK_BUILDS : IN_ORDER;
}

/* The first slot also runs what must run alone, so it needs room for that. */
static void open_jobs(struct run *run, const struct bundles *bundles)
{
    const struct device_list *devices = run->campaign->scheduler.devices;
    size_t jobs = count_jobs_that_fit(
        devices, clvet_min(run->campaign->settings->jobs, bundles->count), (struct footprint){0});
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        run->dealers[stage] = begin_dealing(jobs);
    uint64_t most_bytes = 0, most_together = 0;
    for (const struct bundle *one = bundles->items; one < bundles->items + bundles->count; one++) {
        enum stage stage = stage_of(one, devices, jobs);
        add_to_deal(&run->dealers[stage], one);
        uint64_t bytes = bundle_dataset_bytes(one);
        most_bytes = bytes > most_bytes ? bytes : most_bytes;
        most_together = stage != ALONE && bytes > most_together ? bytes : most_together;
    }
    size_t shared_count = bundles->count - run->dealers[ALONE].count;
    run->slots = open_slots(run->campaign, clvet_max(clvet_min(jobs, shared_count), 1),
                            most_bytes + ceiling_dataset_bytes(&run->ceilings), most_together);
}

json_t *run_schedule(struct campaign *campaign)
{
    struct run run = {campaign};
    bool for_timing = campaign->scheduler.selection->for_timing;
    list_pending(&run);
    record_obstacles(&run);
    if (for_timing)
        plan_timing(&run);
    struct bundles bundles = make_bundles(run.pending, run.pending_count, for_timing);
    open_jobs(&run, &bundles);
    prepare_ceilings(&run.ceilings, &run.slots.items[0]);

    run_jobs(run.slots.count, run_job, &run);
    run.slots.items[0].is_contended = false;
    work_through(&run, &run.dealers[ALONE], 0);

    finish_ceilings(&run.ceilings);
    end_progress(&campaign->progress);
    close_slots(&run.slots);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        free_dealer(&run.dealers[stage]);
    free_bundles(&bundles);
    free(run.pending);

    json_t *records = json_array();
    for (size_t i = 0; i < campaign->schedule.count; i++)
        json_array_append(records, find_case_record(campaign, &campaign->schedule.cases[i]));
    return records;
}
