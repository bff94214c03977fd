#include "soak/state.h"

#include "base/clock.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#define MOST_UNCOUNTED_SECONDS 60.0

double soak_seconds(const struct soak *soak)
{
    return seconds_used() - soak->origin_seconds - soak->uncounted_seconds;
}

void discount_set_up(struct soak *soak, double seconds)
{
    soak->uncounted_seconds = fmin(soak->uncounted_seconds + seconds, MOST_UNCOUNTED_SECONDS);
    soak->campaign->progress.uncounted_seconds = soak->origin_seconds + soak->uncounted_seconds;
}

double soak_seconds_left(const struct soak *soak)
{
    return soak->campaign->settings->budget_seconds - soak_seconds(soak);
}

void end_subject(struct subject *subject, enum clvet_status status, char *reason)
{
    if (subject->ending) {
        free(reason);
        return;
    }
    subject->ending = reason;
    subject->ending_status = status;
}

void add_soak_record(struct soak *soak, struct subject *subject, json_t *record)
{
    json_t *whole = identify_case(subject->test_case);
    json_object_update_new(whole, record);
    add_to_tally(&subject->tally, whole);
    add_record(soak->campaign->journal, whole);
}

json_t *stamp_record(const struct soak *soak, const char *kind)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char text[32];
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", gmtime(&now.tv_sec));
    return json_pack("{ss so sf}", "kind", kind, "wall_time",
                     json_sprintf("%s.%03ldZ", text, now.tv_nsec / 1000000), "at_seconds",
                     soak_seconds(soak));
}
