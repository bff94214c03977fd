#include "soak/turn.h"

#include "base/clock.h"
#include "base/statistics.h"
#include "soak/outages.h"
#include "upsets/soak_tasks.h"

#include <math.h>

enum { MOST_DESCRIBED = 4, MOST_TIMES = 1024 };

/* Long enough that the device hardly waits for the host. */
#define STEP_SECONDS 0.1

struct interval {
    struct subject *subject;
    double seconds;
    uint64_t launches, warm_up_launches, errors;
    size_t described;
    json_t *awaiting; /* the records of errors whose retry is still to come */
    double launch_ns[MOST_TIMES];
    size_t time_count;
};

_Static_assert(sizeof(struct soak_step) <= sizeof((struct request){0}.argument), "a step fits");

/* `went_away` may be NULL. */
static void record_awaiting(struct soak *soak, struct interval *interval, json_t *went_away)
{
    size_t i;
    json_t *record;
    json_array_foreach(interval->awaiting, i, record) {
        json_object_set(record, "went_away", went_away ? went_away : json_null());
        add_soak_record(soak, interval->subject, json_incref(record));
    }
    json_array_clear(interval->awaiting);
}

static void record_errors(struct soak *soak, struct interval *interval, const json_t *report)
{
    const struct test_case *one = interval->subject->test_case;
    double recorded = interval->subject->tally.errors;
    json_t *first_passed = json_object_get(report, "first_passed"), *description;
    record_awaiting(soak, interval, first_passed ? first_passed : json_false());
    size_t i;
    json_array_foreach(json_object_get(report, "described"), i, description) {
        json_t *record = stamp_record(soak, "error");
        json_object_update_missing(record, description);
        interval->described++;
        if (json_object_get(record, "went_away"))
            add_soak_record(soak, interval->subject, record);
        else
            json_array_append_new(interval->awaiting, record);
        show_trouble(&soak->campaign->progress, one->test->name, one->name, "an error");
    }
    if (interval->subject->tally.errors > recorded)
        sync_journal(soak->campaign->journal);
}

static void keep_details(struct subject *subject, const json_t *report)
{
    static const char *const keys[] = {"family",     "parameters", "libraries",
                                       "held_bytes", "checked_by", "bound_used"};
    for (size_t i = 0; i < CLVET_COUNT(keys); i++)
        json_object_set(subject->details, keys[i], json_object_get(report, keys[i]));
    json_object_set(json_object_get(subject->details, "work"), "bytes",
                    json_object_get(report, "held_bytes"));
}

/* The launches of a warm-up are checked and counted, but its time is not. */
static void count_step(struct soak *soak, struct interval *interval, const json_t *report,
                       double seconds)
{
    struct subject *subject = interval->subject;
    uint64_t launches = (uint64_t)number_of(report, "launches");
    bool is_warm = json_object_get(report, "launch_ns") != NULL;
    interval->launches += launches;
    interval->warm_up_launches += is_warm ? 0 : launches;
    interval->errors += (uint64_t)number_of(report, "errors");
    interval->seconds += is_warm ? seconds : 0;
    soak->campaign->progress.done += (size_t)launches;
    if (number_of(report, "launch_ns") > 0)
        interval->launch_ns[interval->time_count++ % MOST_TIMES] = number_of(report, "launch_ns");
    subject->has_warmed_up |= is_warm;
    if (!subject->has_warmed_up && subject->tally.crashes + subject->tally.hangs == 0)
        discount_set_up(soak, seconds);
    if (!is_warm)
        restart_monitor_means(soak->campaign->monitor, subject->test_case->device_number);
    else if (launches > 0)
        note_recovery(soak, subject);
    keep_details(subject, report);
    record_errors(soak, interval, report);
}

static enum clvet_status take_step(struct soak *soak, struct interval *interval, json_t *report)
{
    const struct subject *subject = interval->subject;
    const struct test_case *one = subject->test_case;
    struct soak_step step = {one->job,
                             (uint64_t)subject->tally.launches + interval->launches,
                             MOST_DESCRIBED - clvet_min(interval->described, MOST_DESCRIBED),
                             fmin(STEP_SECONDS, soak->turn_seconds / 4),
                             subject->held_bytes,
                             subject->compares_on_host};
    show_progress(&soak->campaign->progress, one->name);
    json_object_clear(report);
    double start = seconds_used();
    enum clvet_status status =
        run_task(&soak->slot->devices[one->device_number], soak_step_task, &step, sizeof step,
                 &(double){timeout_of(soak->campaign)}, report);
    if (status == CLVET_PASS)
        count_step(soak, interval, report, seconds_used() - start);
    else if (has_flag(report, "builds_checker") && !subject->has_warmed_up)
        discount_set_up(soak, seconds_used() - start);
    return status;
}

/* Consumes the readings. */
static void record_interval(struct soak *soak, json_t *readings)
{
    struct interval *interval = soak->open_interval;
    struct subject *subject = interval->subject;
    soak->open_interval = NULL;
    record_awaiting(soak, interval, NULL);
    json_decref(interval->awaiting);
    json_t *record = stamp_record(soak, "interval");
    json_object_update_new(record, json_pack("{sf sI sI sI}", "seconds", interval->seconds,
                                             "launches", (json_int_t)interval->launches, "errors",
                                             (json_int_t)interval->errors, "described",
                                             (json_int_t)interval->described));
    if (interval->warm_up_launches > 0)
        json_object_set_new(record, "warm_up_launches",
                            json_integer((json_int_t)interval->warm_up_launches));
    if (interval->time_count > 0)
        json_object_set_new(
            record, "launch_ns",
            json_integer(llround(
                quantile(interval->launch_ns, clvet_min(interval->time_count, MOST_TIMES), 0.5))));
    json_object_del(readings, "updates");
    json_object_del(readings, "metered_seconds");
    json_object_update_new(record, readings);
    if (!json_equal(subject->details, subject->tally.details))
        json_object_set_new(record, "case", json_deep_copy(subject->details));
    if (interval->launches + interval->errors > 0)
        add_soak_record(soak, subject, record);
    else
        json_decref(record);
    sync_journal(soak->campaign->journal);
}

static bool goes_on(const struct soak *soak, const struct interval *interval)
{
    return json_array_size(interval->awaiting) > 0 ||
           (interval->seconds < soak->turn_seconds &&
            (soak_seconds_left(soak) > 0 ||
             interval->seconds + interval->subject->tally.seconds == 0));
}

/* A case that cannot even be set up fails, or is skipped, as it would in `run`. */
static void handle_failure(struct soak *soak, struct subject *subject, enum clvet_status status,
                           const json_t *report)
{
    const char *reason = text_of(report, "reason");
    bool has_begun = subject->tally.seconds > 0;
    if (!has_begun && has_flag(report, "builds_checker") && !subject->held_bytes) {
        warn("the host compares %s, since the checker cannot be built: %s",
             subject->test_case->name, reason);
        subject->compares_on_host = true;
    } else if (!has_begun && (status == CLVET_FAIL || status == CLVET_SKIP)) {
        end_subject(
            subject, status,
            clvet_format("%s%s", reason,
                         subject->held_bytes ? " (--hold sets how much memory it takes)" : ""));
    } else {
        suffer_outage(soak, subject, status == CLVET_TIMEOUT ? status : CLVET_CRASH, reason);
    }
}

void take_turn(struct soak *soak, struct subject *subject)
{
    struct interval interval = {subject, .awaiting = json_array()};
    size_t device = subject->test_case->device_number;
    if (soak->campaign->scheduler.devices->count > 1) /* it has been waiting for the others */
        restart_monitor_means(soak->campaign->monitor, device);
    soak->open_interval = &interval;
    json_t *report = json_object();
    enum clvet_status status;
    do
        status = take_step(soak, &interval, report);
    while (status == CLVET_PASS && goes_on(soak, &interval));
    bool is_empty = interval.launches + interval.errors == 0; /* its readings go to the next */
    record_interval(soak, is_empty ? json_object() : read_monitor(soak->campaign->monitor, device));

    if (status != CLVET_PASS)
        handle_failure(soak, subject, status, report);
    json_decref(report);
}

void cut_turn_short(struct soak *soak)
{
    if (soak->open_interval)
        record_interval(soak, json_object());
}
