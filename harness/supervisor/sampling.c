#include "supervisor/sampling.h"

#include "base/statistics.h"

#include <math.h>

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

static double spent_ns(const struct samples *samples)
{
    double total = samples->repeated_ns;
    for (size_t i = 0; i < samples->count; i++)
        total += samples->host_ns[i];
    return total;
}

/* Keep enough in hand for the last sample and its comparison. */
static bool is_near_deadline(const struct samples *samples, double seconds_left)
{
    return 3 * spent_ns(samples) > seconds_left * 1e9;
}

bool can_sample(const struct samples *samples, const struct effort *effort, double seconds_left)
{
    if (samples->count >= effort->most || is_near_deadline(samples, seconds_left))
        return false;
    return samples->count < effort->fewest || spent_ns(samples) < effort->budget_ns;
}

const char *explain_stop(const struct samples *samples, const struct effort *effort,
                         double seconds_left)
{
    const double nearly = 0.95; /* the samples' lengths are rounded */
    return is_stable(samples, effort)                        ? "stable"
           : spent_ns(samples) >= nearly * effort->budget_ns ? "budget"
           : is_near_deadline(samples, seconds_left)         ? "timeout"
                                                             : "most samples";
}

/* Only an effort whose samples are meant to fill its budget makes up for short ones. */
size_t count_batches(const struct samples *samples, const struct effort *effort)
{
    if (samples->count == 0 || effort->sample_ns * (double)(effort->most + 1) < effort->budget_ns)
        return 1;
    double wanted_ns =
        (effort->budget_ns - spent_ns(samples)) / (double)(effort->most - samples->count);
    return (size_t)fmax(round(wanted_ns / quantile(samples->host_ns, samples->count, 0.5)), 1);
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
