/* When to stop sampling, which clock to believe, and what the samples say. */
#ifndef HARNESS_SUPERVISOR_SAMPLING_H
#define HARNESS_SUPERVISOR_SAMPLING_H

#include "records/record.h"
#include "settings/effort.h"

/* Times of whole batches. An event time of 0 means that there is none. */
struct samples {
    size_t count;
    double host_ns[MOST_SAMPLES], event_ns[MOST_SAMPLES];
    double timer_resolution_ns;
    double repeated_ns; /* spent besides, on samples that are the mean of several batches */
};

/* Returns NULL if the device's events agree with the host clock, else what is wrong with them. */
const char *doubt_events(const struct samples *samples);

bool is_stable(const struct samples *samples, const struct effort *effort);

/* Whether the budget, or the time left before the case's deadline, allows another sample. */
bool can_sample(const struct samples *samples, const struct effort *effort, double seconds_left);

/* For when no more are taken: "stable", "budget", "timeout" or "most samples". */
const char *explain_stop(const struct samples *samples, const struct effort *effort,
                         double seconds_left);

/* How many batches the next sample is the mean of. A queue holds only so many launches, so a long
 * sample of a very short kernel takes several. */
size_t count_batches(const struct samples *samples, const struct effort *effort);

/* Adds median_ns, clock, samples_ns and spread, per run of the plan, to a record's "time". */
void summarise_samples(const struct samples *samples, size_t batch, json_t *time);

#endif
