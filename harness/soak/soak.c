#include "soak/soak.h"

#include "base/clock.h"
#include "report/soak_table.h"
#include "soak/outages.h"
#include "soak/shifts.h"
#include "soak/turn.h"
#include "supervisor/case_record.h"
#include "supervisor/children.h"
#include "upsets/host_kernels.h"

#include <math.h>
#include <stdlib.h>

/* A turn is what a power cut can lose. A short soak still gets enough of them to show a trend. */
#define SHORT_TURN_SECONDS 0.1
#define LONGEST_TURN_SECONDS 3.0
#define TURNS_FOR_A_CASE 16.0

/* A change of shift costs a set-up of all its cases. */
#define LONGEST_SHIFT_SECONDS 600.0
#define OVERTIME_SECONDS 2.0

json_t *describe_limits(const struct soak_settings *settings)
{
    return json_pack("{sI sI so* so*}", "errors", (json_int_t)settings->most_errors, "crashes",
                     (json_int_t)settings->most_crashes, "slowdown",
                     json_real(settings->most_slowdown), "celsius",
                     json_real(settings->most_celsius));
}

static struct subject *find_subject(const struct soak *soak, const json_t *record)
{
    for (struct subject *one = soak->subjects; one < soak->subjects + soak->subject_count; one++)
        if (has_text(record, "name", one->test_case->name) &&
            is_same_place(record, &one->test_case->job))
            return one;
    return NULL;
}

/* Their errors still count. */
static void conclude_unselected(const struct soak *soak, const json_t *records)
{
    json_t *limits = describe_limits(soak->settings);
    json_t *cases = conclude_cut_soak(records, 0, json_array_size(records), limits);
    for (size_t i = 0; i < json_array_size(cases); i++)
        add_record(soak->campaign->journal, json_incref(json_array_get(cases, i)));
    json_decref(cases);
    json_decref(limits);
}

/* Returns the soak's time at the last of the records, which are then let go. */
static double resume_soak(struct soak *soak)
{
    double seconds = 0;
    size_t i;
    json_t *unselected = json_array(), *record;
    json_array_foreach(soak->campaign->journal->resumed, i, record) {
        if (!is_soak_record(record))
            continue;
        seconds = fmax(seconds, number_of(record, "at_seconds"));
        struct subject *subject = find_subject(soak, record);
        if (subject)
            add_to_tally(&subject->tally, record);
        else
            json_array_append(unselected, record);
    }
    conclude_unselected(soak, unselected);
    json_decref(unselected);
    json_array_clear(soak->campaign->journal->resumed);
    for (i = 0; i < soak->subject_count; i++)
        soak->campaign->progress.done += (size_t)fmin(soak->subjects[i].tally.launches, 4e9);
    if (seconds > 0)
        fprintf(stderr, "Resuming: %.0f of %g s have been soaked.\n", seconds,
                soak->campaign->settings->budget_seconds);
    return seconds;
}

static void name_power_sensors(struct soak *soak)
{
    const struct monitor *monitor = soak->campaign->monitor;
    for (struct subject *one = soak->subjects; one < soak->subjects + soak->subject_count; one++) {
        size_t device = one->test_case->device_number;
        const json_t *sensor = find_sensor(monitor, device, "energy");
        json_object_set_new(one->details, "energy",
                            sensor ? json_pack("{ss ss}", "covers", text_of(sensor, "covers"),
                                               "source", text_of(sensor, "source"))
                                   : json_pack("{ss}", "missing",
                                               explain_missing_sensor(monitor, device, "energy")));
    }
}

static double choose_turn_seconds(double budget_seconds, size_t case_count)
{
    double share = budget_seconds / fmax((double)case_count, 1);
    return fmin(fmax(share / TURNS_FOR_A_CASE, fmin(SHORT_TURN_SECONDS, share / 2)),
                LONGEST_TURN_SECONDS);
}

/* A first turn is worth a little overtime. */
static void work_shift(struct soak *soak, const struct shift *shift)
{
    size_t count = shift->bundle.count;
    begin_shift(soak, shift);
    double share =
        soak->campaign->settings->budget_seconds * (double)count / (double)soak->subject_count;
    double end = soak_seconds(soak) + fmin(share, LONGEST_SHIFT_SECONDS);
    for (size_t turn = 0, next = 0; count_active(shift->subjects, count) > 0; turn++) {
        if (turn < count ? soak_seconds_left(soak) < -OVERTIME_SECONDS
                         : soak_seconds_left(soak) <= 0 || soak_seconds(soak) >= end)
            break;
        if (!shift->subjects[next].ending)
            take_turn(soak, &shift->subjects[next]);
        next = next + 1 < count ? next + 1 : 0;
    }
    for (size_t i = 0; i < count && soak_seconds_left(soak) <= 0; i++)
        if (!shift->subjects[i].ending && is_down(&shift->subjects[i]))
            take_turn(soak, &shift->subjects[i]);
}

static enum clvet_status status_of(const json_t *summary)
{
    enum clvet_status status = CLVET_PASS;
    while (status < CLVET_TIMEOUT && !has_status(summary, status))
        status++;
    return status;
}

static json_t *make_soak_record(const struct soak *soak, struct subject *subject, json_t *summary)
{
    enum clvet_status status = status_of(summary);
    if (status == CLVET_PASS && subject->tally.launches == 0)
        end_subject(subject, CLVET_SKIP, clvet_format("the budget ended before its turn"));
    if (subject->ending) {
        json_object_set_new(summary, "reason",
                            json_sprintf("%s%s%s", subject->ending, status ? "; " : "",
                                         text_of(summary, "reason")));
        status = subject->ending_status;
    }
    json_t *record = make_case_record(soak->campaign, subject->test_case, status, summary);
    json_object_set(record, "reason", json_object_get(summary, "reason"));
    json_object_del(summary, "status");
    json_object_update(record, summary);
    return record;
}

static json_t *make_soak_records(const struct soak *soak)
{
    json_t *records = json_array(), *limits = describe_limits(soak->settings);
    for (size_t i = 0; i < soak->subject_count; i++)
        json_array_append_new(records, summarise_tally(&soak->subjects[i].tally));
    judge_soak(records, limits);
    json_decref(limits);
    for (size_t i = 0; i < soak->subject_count; i++)
        json_array_set_new(records, i,
                           make_soak_record(soak, &soak->subjects[i], json_array_get(records, i)));
    return records;
}

static void summarise_so_far(void *context)
{
    struct soak *soak = context;
    cut_turn_short(soak);
    end_progress(&soak->campaign->progress);
    json_t *records = make_soak_records(soak);
    putchar('\n');
    print_soak_table(records);
    fflush(stdout);
    json_decref(records);
}

static json_t *conclude_soak(struct soak *soak)
{
    struct campaign *campaign = soak->campaign;
    json_t *records = make_soak_records(soak), *record;
    size_t i;
    json_array_foreach(records, i, record) {
        add_record(campaign->journal, json_incref(record));
    }
    for (i = 0; i < campaign->schedule.count; i++)
        if (campaign->schedule.cases[i].obstacle &&
            !find_case_record(campaign, &campaign->schedule.cases[i]))
            add_record(campaign->journal,
                       make_obstacle_record(campaign, &campaign->schedule.cases[i]));
    json_array_clear(records);
    const char *key;
    json_object_foreach(campaign->journal->cases, key, record) {
        json_array_append(records, record);
    }
    return records;
}

json_t *soak_schedule(struct campaign *campaign, const struct soak_settings *settings)
{
    struct soak soak = {campaign, settings};
    register_upset_kernels();
    plan_shifts(&soak);
    name_power_sensors(&soak);
    soak.device_losses = clvet_allocate(campaign->scheduler.devices->count, sizeof(struct losses));
    soak.turn_seconds = choose_turn_seconds(campaign->settings->budget_seconds, soak.subject_count);
    struct slots slots = open_slots(campaign, 1, most_dataset_bytes(&soak), 0);
    soak.slot = slots.items;
    double resumed_seconds = resume_soak(&soak);
    soak.origin_seconds = seconds_used() - resumed_seconds;
    campaign->progress.counted = "launches";
    discount_set_up(&soak, 0);

    save_if_interrupted(summarise_so_far, &soak);
    for (const struct shift *shift; soak_seconds_left(&soak) > 0 && (shift = choose_shift(&soak));)
        work_shift(&soak, shift);
    end_shift(&soak);
    save_if_interrupted(NULL, NULL);

    end_progress(&campaign->progress);
    close_slots(&slots);
    json_t *records = conclude_soak(&soak);
    free(soak.device_losses);
    free_shifts(&soak);
    return records;
}
