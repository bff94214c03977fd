#include "stress/stress.h"

#include "reproduce/reproducer.h"
#include "settings/space.h"
#include "stress/attempt.h"
#include "stress/draw.h"
#include "supervisor/case_record.h"
#include "supervisor/jobs.h"

#include <math.h>
#include <stdlib.h>

/* A setting costs a build, and a shape next to nothing. */
enum { SHAPES_PER_SETTING = 8 };

/* A test on a device. The schedule's cases of it say which memory modes and thread counts can run,
 * and, if the user gave any, which shapes. */
struct subject {
    const struct test_case **cases;
    size_t case_count;
    struct shape_limits limits;
    bool retired; /* one failure of a test is reported */
};

struct stress {
    struct campaign *campaign;
    struct slots slots;
    struct subject *subjects;
    size_t subject_count, active_count;
    json_t *outcomes;

    /* The most that one case takes. */
    uint64_t dataset_bytes;
    struct footprint footprint;
};

static void add_to_subject(struct stress *stress, const struct test_case *one)
{
    struct subject *subject = stress->subjects, *end = subject + stress->subject_count;
    while (subject < end && (subject->cases[0]->test != one->test ||
                             subject->cases[0]->job.device != one->job.device))
        subject++;
    if (subject == end) {
        *subject = (struct subject){
            .limits = find_shape_limits(one->job.problem, one->job.settings->tier)};
        stress->active_count = ++stress->subject_count;
    }
    subject->cases = clvet_grow(subject->cases, subject->case_count, sizeof(struct test_case *));
    subject->cases[subject->case_count++] = one;
}

static void make_room_for(struct stress *stress, const struct test_case *one, uint64_t bytes)
{
    struct footprint *most = &stress->footprint;
    stress->dataset_bytes = bytes > stress->dataset_bytes ? bytes : stress->dataset_bytes;
    most->device_bytes = fmax(most->device_bytes, HEADROOM * one->footprint.device_bytes);
    most->host_bytes = fmax(most->host_bytes, HEADROOM * one->footprint.host_bytes + (double)bytes);
}

static void gather_subjects(struct stress *stress)
{
    const struct schedule *schedule = &stress->campaign->schedule;
    stress->subjects = clvet_allocate(schedule->count, sizeof *stress->subjects);
    for (const struct test_case *one = schedule->cases; one < schedule->cases + schedule->count;
         one++) {
        if (one->obstacle && one->obstacle_status == CLVET_FAIL &&
            !find_case_record(stress->campaign, one))
            add_record(stress->campaign->journal, make_obstacle_record(stress->campaign, one));
        if (one->obstacle || !one->job.variant)
            continue;
        add_to_subject(stress, one);
        make_room_for(stress, one, dataset_bytes(&one->job.problem));
    }
    for (size_t i = 0; i < stress->subject_count; i++)
        make_room_for(stress, stress->subjects[i].cases[0],
                      stress->subjects[i].limits.dataset_bytes);
}

static void retire(struct stress *stress, struct subject *subject)
{
    stress->active_count -= !subject->retired;
    subject->retired = true;
}

/* Consumes the failure. */
static void report_failure(struct slot *slot, struct test_case *one, json_t *failure)
{
    struct campaign *campaign = slot->campaign;
    show_trouble(&campaign->progress, one->test->name, one->name, "failed; shrinking it");
    json_t *found_at = json_string(one->name);
    json_t *record = shrink_case(slot, one, failure);
    json_object_set_new(record, "kind", json_string("case"));
    json_object_set_new(record, "found_at", found_at);
    write_reproducer(campaign->settings->repro, timeout_of(campaign), &one->job, record);
    add_record(campaign->journal, record);
}

/* Only this much of a trial that passed is needed again, and a long run has many. */
static void count_pass(struct stress *stress, const json_t *trial)
{
    json_array_append_new(stress->outcomes, json_pack("{ss ss ss ss}", "kind", "trial", "name",
                                                      text_of(trial, "name"), "device",
                                                      text_of(trial, "device"), "status", "pass"));
}

static void stress_one_setting(struct stress *stress, struct slot *slot, struct dice *dice)
{
    struct campaign *campaign = stress->campaign;
    struct subject *subject = &stress->subjects[roll(dice, stress->subject_count)];
    struct setting setting = {0};
    find_present_setting(&subject->cases[0]->job, &setting);
    draw_setting(&setting, &subject->cases[0]->job, dice);
    for (int i = 0;
         i < SHAPES_PER_SETTING && !subject->retired && seconds_left_in_budget(campaign) > 0; i++) {
        struct test_case one = *subject->cases[roll(dice, subject->case_count)];
        if (one.test->is_wanted_whole && campaign->scheduler.selection->shapes.count == 0)
            draw_shape(&one.job.problem, &subject->limits, dice);
        one.name = NULL;
        one.tuning = NULL;
        one.is_known_hang = false;
        one.job.setting = setting;
        one.job.insists = true;
        if (is_excused(campaign, one.test, &one.job))
            continue;
        json_t *record = attempt_case(slot, &one);
        add_record(campaign->journal, json_incref(record));
        if (has_status(record, CLVET_PASS))
            count_pass(stress, record);
        if (has_failed(record) && !subject->retired) { /* another job may have been first */
            retire(stress, subject);
            report_failure(slot, &one, record);
        } else {
            json_decref(record);
        }
        free(one.name);
    }
}

/* A resumed run draws other cases than it did before. */
static void run_job(size_t job, void *context)
{
    struct stress *stress = context;
    const struct campaign *campaign = stress->campaign;
    struct dice dice = {
        clvet_random_bits(campaign->scheduler.job_settings->seed,
                          json_array_size(campaign->journal->resumed) + ((uint64_t)job << 32))};
    while (stress->active_count > 0 && seconds_left_in_budget(campaign) > 0)
        stress_one_setting(stress, &stress->slots.items[job], &dice);
    close_slot(&stress->slots.items[job]);
}

/* A resumed run keeps its passes and its failures. */
static void resume_stress(struct stress *stress)
{
    const struct campaign *campaign = stress->campaign;
    size_t i;
    json_t *record;
    json_array_foreach(campaign->journal->resumed, i, record) {
        if (is_kind(record, "trial") && has_status(record, CLVET_PASS))
            count_pass(stress, record);
    }
    const char *key;
    json_object_foreach(campaign->journal->cases, key, record) {
        const struct test *test = find_test(campaign->scheduler.catalog, text_of(record, "name"));
        for (i = 0; i < stress->subject_count; i++) {
            const struct test_case *one = stress->subjects[i].cases[0];
            if (one->test == test && has_text(record, "device", one->job.device->id))
                retire(stress, &stress->subjects[i]);
        }
    }
}

json_t *stress_schedule(struct campaign *campaign)
{
    struct stress stress = {campaign, .outcomes = json_array()};
    gather_subjects(&stress);
    if (stress.subject_count == 0)
        warn("no selected benchmark can run on this device");
    resume_stress(&stress);
    size_t jobs = count_jobs_that_fit(campaign->scheduler.devices, campaign->settings->jobs,
                                      stress.footprint);
    stress.slots = open_slots(campaign, jobs, stress.dataset_bytes, stress.dataset_bytes);
    run_jobs(jobs, run_job, &stress);
    end_progress(&campaign->progress);
    close_slots(&stress.slots);

    const char *key;
    json_t *failure;
    json_object_foreach(campaign->journal->cases, key, failure) {
        json_array_append(stress.outcomes, failure);
    }
    for (size_t i = 0; i < stress.subject_count; i++)
        free(stress.subjects[i].cases);
    free(stress.subjects);
    return stress.outcomes;
}
