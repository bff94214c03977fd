#include "soak/outages.h"

#include "base/clock.h"
#include "soak/shifts.h"
#include "supervisor/children.h"
#include "supervisor/jobs.h"

#include <math.h>

#define FIRST_PAUSE_SECONDS 0.25
#define LONGEST_PAUSE_SECONDS 30.0
enum { LEAST_ATTEMPTS = 3 };

static void add_loss(struct losses *losses, const struct subject *subject)
{
    if (losses->count++ == 0)
        *losses = (struct losses){1, seconds_used(), subject};
    losses->of_several_cases |= subject != losses->first;
}

static double seconds_dead(const struct losses *losses)
{
    return seconds_used() - losses->since_seconds;
}

static bool stays_dead(const struct soak *soak, const struct losses *losses)
{
    return losses->count >= LEAST_ATTEMPTS &&
           (seconds_dead(losses) >= soak->settings->recovery_seconds ||
            soak_seconds_left(soak) <= 0);
}

static bool shares_device(const struct subject *a, const struct subject *b)
{
    return a->test_case->device_number == b->test_case->device_number;
}

static bool is_last_on_its_device(const struct soak *soak, const struct subject *subject)
{
    for (const struct subject *other = soak->subjects; other < soak->subjects + soak->subject_count;
         other++)
        if (other != subject && !other->ending && shares_device(other, subject))
            return false;
    return true;
}

static char *explain_death(const char *what, const struct losses *losses, const char *reason)
{
    return clvet_format("%s stayed dead through %zu attempts in %.0f s (see --recovery); the last "
                        "ended with: %s",
                        what, losses->count, seconds_dead(losses), reason);
}

static void pause_for(double seconds)
{
    for (double end = seconds_used() + seconds; seconds_used() < end; exit_if_interrupted())
        wait_for(-1, 20);
}

/* A case that fails alone while the device has others to try says nothing about the device. */
void suffer_outage(struct soak *soak, struct subject *subject, enum clvet_status status,
                   const char *reason)
{
    const struct test_case *one = subject->test_case;
    struct losses *device = &soak->device_losses[one->device_number];
    add_loss(device, subject);
    add_loss(&subject->losses, subject);
    json_t *record = stamp_record(soak, "outage");
    json_object_update_new(record, json_pack("{sI ss ss}", "after_launch",
                                             (json_int_t)subject->tally.launches, "status",
                                             clvet_status_name(status), "reason", reason));
    add_soak_record(soak, subject, record);
    sync_journal(soak->campaign->journal);
    show_trouble(&soak->campaign->progress, one->test->name, one->name, reason);

    if (stays_dead(soak, device) &&
        (device->of_several_cases || is_last_on_its_device(soak, subject))) {
        for (size_t i = 0; i < soak->subject_count; i++)
            if (shares_device(&soak->subjects[i], subject))
                end_subject(&soak->subjects[i], status,
                            explain_death("the device", device, reason));
    } else if (stays_dead(soak, &subject->losses)) {
        end_subject(subject, status, explain_death("the case", &subject->losses, reason));
    } else {
        double longest = fmin(LONGEST_PAUSE_SECONDS, soak->settings->recovery_seconds / 2);
        double pause = fmin(FIRST_PAUSE_SECONDS * exp2((double)device->count - 1), longest);
        pause_for(fmin(pause, soak_seconds_left(soak)));
    }
    refresh_references(soak);
}

void note_recovery(struct soak *soak, struct subject *subject)
{
    subject->losses.count = soak->device_losses[subject->test_case->device_number].count = 0;
}

bool is_down(const struct subject *subject)
{
    return subject->losses.count >= LEAST_ATTEMPTS - 1;
}
