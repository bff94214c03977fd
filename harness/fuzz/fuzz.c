#include "fuzz/fuzz.h"

#include "base/clock.h"
#include "fuzz/finding.h"
#include "programs/generate.h"
#include "supervisor/children.h"
#include "supervisor/jobs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

struct hunt {
    struct campaign *campaign;
    struct slots slots;
    struct hunter *hunters;
    struct ground *grounds;
    size_t ground_count;
};

static json_t *start_tally(const struct ground *ground)
{
    return json_pack("{ss ss ss}", "kind", "case", "name", "fuzz/programs", "device",
                     ground->device->id);
}

static double processor_seconds(int whose)
{
    struct rusage usage;
    getrusage(whose, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

/* For when the workers have ended, since only then does their time count. */
static json_t *describe_tally(const struct hunt *hunt, const struct ground *ground)
{
    double per_minute = 60 * (double)(ground->judged_count * hunt->slots.count) /
                        fmax(ground->hunting_seconds, 1e-3);
    double own = processor_seconds(RUSAGE_SELF), workers = processor_seconds(RUSAGE_CHILDREN);
    json_t *note = json_sprintf(
        "%zu programs tried, at %.0f a minute: %zu passed, and %zu failed as others had",
        ground->judged_count, per_minute, ground->passed_count, ground->duplicate_count);
    bool has_passed = ground->passed_count > 0;
    return json_pack("{ss ss s[o] s{sI sI sI sI sf sf sf}}", "status", has_passed ? "pass" : "skip",
                     "reason", has_passed ? "" : "no program has passed", "notes", note, "programs",
                     "tried", (json_int_t)ground->judged_count, "passed",
                     (json_int_t)ground->passed_count, "duplicates",
                     (json_int_t)ground->duplicate_count, "next", (json_int_t)ground->next_program,
                     "per_minute", per_minute, "own_seconds", own, "worker_seconds", workers);
}

static void record_tallies(const struct hunt *hunt)
{
    for (const struct ground *ground = hunt->grounds; ground < hunt->grounds + hunt->ground_count;
         ground++) {
        json_t *record = start_tally(ground);
        json_object_update_new(record,
                               ground->obstacle ? ground->obstacle : describe_tally(hunt, ground));
        add_record(hunt->campaign->journal, record);
    }
}

static void save_hunt(void *context)
{
    struct hunt *hunt = context;
    for (size_t i = 0; i < hunt->slots.count; i++)
        if (hunt->hunters[i].finding && !is_recorded(hunt->hunters[i].finding))
            record_finding(hunt->hunters[i].finding, "the run was interrupted");
    record_tallies(hunt);
    end_progress(&hunt->campaign->progress);
}

/* A program depends on the seed and its number, and not on which job draws it. */
static void try_next_program(struct hunter *hunter)
{
    struct campaign *campaign = campaign_of(hunter);
    struct ground *ground = hunter->ground;
    double start = seconds_used();
    struct finding finding = {hunter, ground->next_program++, {.rules = &ground->rules}};
    struct reduction *found = &finding.reduction;
    const char *fault;
    found->program =
        generate_program(&ground->rules, clvet_random_bits(campaign->scheduler.job_settings->seed,
                                                           finding.program_number));
    found->specimen = make_specimen(found->program, &ground->rules, &fault);
    show_progress(&campaign->progress, "generated programs");
    if (found->specimen)
        finding.outcome = try_specimen(hunter, found->specimen, usual_patience(hunter));
    ground->hunting_seconds += seconds_used() - start;

    const struct outcome *outcome = &finding.outcome;
    ground->judged_count += outcome->is_judged;
    campaign->progress.done += outcome->is_judged;
    if (outcome->is_judged && !outcome->symptom)
        ground->usual_seconds +=
            (outcome->seconds - ground->usual_seconds) / (double)++ground->passed_count;
    if (outcome->is_judged && outcome->symptom) {
        pursue_failure(finding);
        return;
    }
    free_program(found->program);
    free_specimen(found->specimen);
}

static void run_job(size_t job, void *context)
{
    struct hunt *hunt = context;
    struct hunter *hunter = &hunt->hunters[job];
    size_t usable = 0;
    for (size_t i = 0; i < hunt->ground_count; i++)
        usable += !hunt->grounds[i].obstacle;
    for (size_t turn = job; usable > 0 && seconds_left_in_budget(hunt->campaign) > 0; turn++) {
        hunter->ground = &hunt->grounds[turn % hunt->ground_count];
        if (!hunter->ground->obstacle)
            try_next_program(hunter);
    }
    end_hunter(hunter);
}

/* A resumed run goes on with the next program. */
static void prepare_ground(struct hunt *hunt, size_t number, const enum wish *wishes)
{
    struct ground *ground = hunt->hunters[0].ground = &hunt->grounds[number];
    *ground = (struct ground){hunt->campaign->scheduler.devices->items[number], number};
    memcpy(ground->rules.wishes, wishes, sizeof ground->rules.wishes);
    survey_ground(&hunt->hunters[0]);
    json_t *tally = start_tally(ground);
    double next = number_of(
        json_object_get(find_record_like(hunt->campaign->journal, tally), "programs"), "next");
    ground->next_program = (size_t)fmin(fmax(next, 0), INT32_MAX);
    json_decref(tally);
    for (enum feature i = 0; i < FEATURE_COUNT && !ground->obstacle; i++)
        if (wishes[i] == ALWAYS &&
            !is_offered(&ground->rules, i,
                        ground->rules.standards[ground->rules.standard_count - 1]))
            warn("%s does not offer the feature '%s'", ground->device->id, feature_names[i]);
}

json_t *fuzz_devices(struct campaign *campaign, const enum wish wishes[FEATURE_COUNT])
{
    size_t jobs = campaign->settings->jobs, device_count = campaign->scheduler.devices->count;
    struct hunt hunt = {campaign,
                        open_slots(campaign, jobs, MOST_SPECIMEN_BYTES, MOST_SPECIMEN_BYTES),
                        clvet_allocate(jobs, sizeof *hunt.hunters),
                        clvet_allocate(device_count, sizeof *hunt.grounds), device_count};
    for (size_t i = 0; i < jobs; i++)
        hunt.hunters[i] = (struct hunter){
            &hunt.slots.items[i], .log = campaign->settings->processes.no_fork ? NULL : tmpfile()};
    for (size_t i = 0; i < device_count; i++)
        prepare_ground(&hunt, i, wishes);
    save_if_interrupted(save_hunt, &hunt);
    run_jobs(jobs, run_job, &hunt);
    save_if_interrupted(NULL, NULL);
    end_progress(&campaign->progress);
    record_tallies(&hunt);
    close_slots(&hunt.slots);
    free(hunt.hunters);
    free(hunt.grounds);

    json_t *records = json_array(), *record;
    const char *key;
    json_object_foreach(campaign->journal->cases, key, record) {
        json_array_append(records, record);
    }
    return records;
}
