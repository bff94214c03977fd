/* When to stop sampling, which clock to believe, and what the samples say. */
#ifndef HARNESS_MEASURE_SAMPLING_H
#define HARNESS_MEASURE_SAMPLING_H

#include "base/text.h"

enum { MOST_SAMPLES = 301 };

struct effort {
    bool checks_every_family;
    size_t checks;      /* launches compared before the timing, while they are cheap */
    size_t transfers;   /* of each buffer, to time them */
    double sample_ns;   /* short kernels are batched to last this long */
    double budget_ns;   /* for all samples of one case */
    size_t fewest;      /* samples taken whatever they cost, besides the last */
    size_t enough;      /* samples before the median may count as stable */
    size_t most;        /* below MOST_SAMPLES, which leaves room for the last */
    double uncertainty; /* of a stable median, as a share of it */
};

enum { MOST_TRANSFERS = 5 };

extern const struct effort run_effort;
extern struct effort bench_effort, ceiling_effort;

/* Completes those two from the most time for one case's samples. Call it before workers start. */
void set_sampling_time(double seconds);

/* For the tuner: only the last sample of a trial is compared; a duel checks before it too. */
extern const struct effort trial_effort, duel_effort;

/* Times of whole batches. An event time of 0 means that there is none. */
struct samples {
    size_t count;
    double host_ns[MOST_SAMPLES], event_ns[MOST_SAMPLES];
    double timer_resolution_ns;
};

/* Interpolates between the sorted values. */
double quantile(const double *values, size_t count, double share);

/* The median, and its 95% interval. */
struct estimate {
    double value, least, most;
};

struct estimate estimate_median(const double *values, size_t count);

/* Returns NULL if the device's events agree with the host clock, else what is wrong with them. */
const char *doubt_events(const struct samples *samples);

bool is_stable(const struct samples *samples, const struct effort *effort);

/* Whether the budget, or the time left before the case's deadline, allows another sample. */
bool can_sample(const struct samples *samples, const struct effort *effort, double seconds_left);

/* Adds median_ns, clock, samples_ns and spread, per run of the plan, to a record's "time". */
void summarise_samples(const struct samples *samples, size_t batch, json_t *time);

#endif
