#include "measure/sampling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const struct effort run_effort = {
    .checks_every_family = true,
    .checks = 6,
    .transfers = 1,
    .sample_ns = 1e6,
    .budget_ns = 1e7,
    .enough = 2,
    .most = 2,
    .uncertainty = 0.05,
};

struct effort bench_effort = {
    .checks = 6,
    .transfers = MOST_TRANSFERS,
    .fewest = 4,
    .uncertainty = 0.01,
};

struct effort ceiling_effort = {
    .checks = 1,
    .sample_ns = 4e6,
    .fewest = 4,
    .uncertainty = 0.01,
};

const struct effort trial_effort = {
    .sample_ns = 3e6,
    .budget_ns = 1e8,
    .fewest = 2,
    .enough = 4,
    .most = 10,
    .uncertainty = 0.02,
};

const struct effort duel_effort = {
    .checks = 1,
    .sample_ns = 5e6,
    .budget_ns = 1e9,
    .fewest = 6,
    .enough = 14,
    .most = 40,
    .uncertainty = 0.01,
};

/* Samples stay short, since one that a neighbour disturbs is lost whole. A stable median needs a
 * fixed share of them, so that a quiet moment does not pass for one. The ceilings serve a whole
 * heat, and should last through its rounds. */
void set_sampling_time(double seconds)
{
    const double longest_sample_seconds = 0.025, fewest_rounds = 100, stable_share = 0.14;
    double rounds = fmin(fmax(seconds / longest_sample_seconds, fewest_rounds), MOST_SAMPLES - 1);
    bench_effort.most = ceiling_effort.most = (size_t)rounds;
    bench_effort.enough = ceiling_effort.enough = (size_t)lround(stable_share * rounds);
    bench_effort.budget_ns = seconds * 1e9;
    bench_effort.sample_ns = bench_effort.budget_ns / rounds;
    ceiling_effort.budget_ns = 3 * bench_effort.budget_ns;
}

static int compare_doubles(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double *sorted_copy(const double *values, size_t count)
{
    double *sorted = memcpy(clvet_allocate(count, sizeof *sorted), values, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_doubles);
    return sorted;
}

static double interpolate(const double *sorted, size_t count, double share)
{
    double position = fmin(fmax(share, 0), 1) * (double)(count - 1);
    size_t below = (size_t)position, above = clvet_min(below + 1, count - 1);
    return sorted[below] + (position - (double)below) * (sorted[above] - sorted[below]);
}

double quantile(const double *values, size_t count, double share)
{
    double *sorted = sorted_copy(values, count), value = interpolate(sorted, count, share);
    free(sorted);
    return value;
}

/* The rank of the true median is binomial, so its 95% interval is ±0.98/√n in quantiles. */
struct estimate estimate_median(const double *values, size_t count)
{
    double *sorted = sorted_copy(values, count), reach = 0.98 / sqrt((double)count);
    struct estimate median = {interpolate(sorted, count, 0.5),
                              interpolate(sorted, count, 0.5 - reach),
                              interpolate(sorted, count, 0.5 + reach)};
    free(sorted);
    return median;
}

/* The host's interval contains the device's, so events can never be longer. They can be shorter by
 * any amount in one sample, if the host was busy, but not in all of them. */
const char *doubt_events(const struct samples *samples)
{
    const double drift = 1.01, least_share = 0.75;
    bool close_once = false, constant = samples->count >= 5;
    for (size_t i = 0; i < samples->count; i++) {
        double event = samples->event_ns[i], host = samples->host_ns[i];
        if (event <= 0)
            return "the device's events give no time, or run backwards";
        if (event > host * drift + fmin(2 * samples->timer_resolution_ns, 0.1 * host))
            return "the device's events are longer than the host clock allows";
        close_once |= event >= least_share * host;
        constant &= event == samples->event_ns[0];
    }
    if (!close_once)
        return "the device's events are far shorter than the host clock";
    if (constant && samples->timer_resolution_ns < 1e-5 * samples->event_ns[0])
        return "the device's events never vary";
    return NULL;
}

static const double *trusted_times(const struct samples *samples)
{
    return doubt_events(samples) ? samples->host_ns : samples->event_ns;
}

bool is_stable(const struct samples *samples, const struct effort *effort)
{
    if (samples->count < effort->enough)
        return false;
    struct estimate median = estimate_median(trusted_times(samples), samples->count);
    return (median.most - median.least) / 2 <= effort->uncertainty * median.value;
}

bool can_sample(const struct samples *samples, const struct effort *effort, double seconds_left)
{
    double spent_ns = 0;
    for (size_t i = 0; i < samples->count; i++)
        spent_ns += samples->host_ns[i];
    /* Keep enough in hand for the last sample and its comparison. */
    if (samples->count >= effort->most || 3 * spent_ns > seconds_left * 1e9)
        return false;
    return samples->count < effort->fewest || spent_ns < effort->budget_ns;
}

static json_t *json_nanoseconds(double batch_ns, size_t batch)
{
    return json_integer(llround(fmax(batch_ns / (double)batch, 1)));
}

void summarise_samples(const struct samples *samples, size_t batch, json_t *time)
{
    const double *times = trusted_times(samples);
    json_t *list = json_array();
    for (size_t i = 0; i < samples->count; i++)
        json_array_append_new(list, json_nanoseconds(times[i], batch));
    double median = quantile(times, samples->count, 0.5);
    double range = quantile(times, samples->count, 0.75) - quantile(times, samples->count, 0.25);
    json_object_update_new(time,
                           json_pack("{so ss so sf}", "median_ns", json_nanoseconds(median, batch),
                                     "clock", times == samples->event_ns ? "event" : "host",
                                     "samples_ns", list, "spread", range / fmax(median, 1)));
}
