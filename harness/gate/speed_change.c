#include "gate/speed_change.h"

#include "base/statistics.h"
#include "gate/rounds.h"
#include "records/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const ceiling_names[CEILING_KINDS] = {
    [COPY_SERIES] = "copy", [FMA_SERIES] = "fma", [LAUNCH_SERIES] = "launch"};

/* A ceiling's time is per byte or operation, since two runs may size its job differently. */
struct summary {
    struct estimate medians[SERIES_COUNT]; /* 0 if the samples are too few */
    double undisturbed_fma;                /* by the fastest tenth of the samples */
    enum series limiting;
    size_t round_count;
    struct round rounds[];
};

static const json_t *measurement_of(const json_t *record, enum series series)
{
    return series == CASE_SERIES
               ? json_object_get(record, "time")
               : json_object_get(json_object_get(record, "ceilings"), ceiling_names[series]);
}

static enum series limiting_ceiling(const json_t *record)
{
    double median = number_of(measurement_of(record, CASE_SERIES), "median_ns");
    if (median < 2 * number_of(measurement_of(record, LAUNCH_SERIES), "median_ns"))
        return LAUNCH_SERIES;
    const char *limit = text_of(json_object_get(record, "work"), "limit");
    return strcmp(limit, "compute") == 0 ? FMA_SERIES : COPY_SERIES;
}

static void add_series(struct summary *summary, const json_t *measurement, enum series series)
{
    const json_t *samples = json_object_get(measurement, "samples_ns");
    double work = fmax(number_of(measurement, "bytes") + number_of(measurement, "operations"), 1);
    double *times = clvet_allocate(json_array_size(samples), sizeof *times);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(samples); i++) {
        times[count] = json_number_value(json_array_get(samples, i)) / work;
        count += times[count] > 0;
    }
    if (count >= FEWEST_SAMPLES_TO_COMPARE) {
        summary->medians[series] = estimate_median(times, count);
        if (series == FMA_SERIES)
            summary->undisturbed_fma = quantile(times, count, 0.1);
    }
    summary->round_count = clvet_min(summary->round_count, count);
    for (size_t i = 0; i < summary->round_count; i++)
        summary->rounds[i].log_time[series] = (float)log(times[i]);
    free(times);
}

json_t *summarise_speed(const json_t *record)
{
    struct summary *summary =
        clvet_allocate(1, sizeof *summary + MOST_SAMPLES * sizeof *summary->rounds);
    summary->limiting = limiting_ceiling(record);
    summary->round_count = MOST_SAMPLES;
    for (enum series series = 0; series < SERIES_COUNT; series++)
        add_series(summary, measurement_of(record, series), series);
    json_t *bytes = json_stringn_nocheck(
        (const char *)summary, sizeof *summary + summary->round_count * sizeof *summary->rounds);
    free(summary);
    return bytes;
}

static struct estimate divide(struct estimate a, struct estimate b)
{
    if (a.value == 0 || b.value == 0)
        return (struct estimate){0};
    return (struct estimate){a.value / b.value, a.least / b.most, a.most / b.least};
}

static enum speed_verdict classify(struct estimate ratio, double threshold)
{
    double limit = 1 + threshold;
    if (ratio.value == 0)
        return SPEED_UNCLEAR;
    if (ratio.value > limit && ratio.least > 1)
        return SPEED_SLOWER;
    if (ratio.value < 1 / limit && ratio.most < 1)
        return SPEED_FASTER;
    return ratio.least >= 1 / limit && ratio.most <= limit ? SPEED_SAME : SPEED_UNCLEAR;
}

/* If even the undisturbed ceiling has moved, the device itself has changed. Its rounds would then
 * be alike only where one run was disturbed and the other was not. */
static bool have_like_rounds(const struct summary *old, const struct summary *new)
{
    const double most_change = 1.15;
    return clvet_min(old->round_count, new->round_count) >= FEWEST_SAMPLES_TO_COMPARE &&
           fabs(log(new->undisturbed_fma / old->undisturbed_fma)) <= log(most_change);
}

/* A pair can be found from both sides, so the interval is that of half as many: √2 times as wide.
 */
static struct estimate median_ratio(const double *logarithms, size_t count)
{
    struct estimate median = estimate_median(logarithms, count);
    return (struct estimate){exp(median.value),
                             exp(median.value - M_SQRT2 * (median.value - median.least)),
                             exp(median.value + M_SQRT2 * (median.most - median.value))};
}

/* The case's ratio as it is, and with that of its limiting ceiling divided out. */
struct ratios {
    struct estimate gross, net;
};

static struct ratios ratios_of_like_rounds(const struct summary *old, const struct summary *new)
{
    size_t count;
    struct round *changes = compare_like_rounds((struct rounds){old->rounds, old->round_count},
                                                (struct rounds){new->rounds, new->round_count},
                                                2 * (size_t)FEWEST_SAMPLES_TO_COMPARE, &count);
    double gross[2 * MOST_SAMPLES], net[2 * MOST_SAMPLES];
    for (size_t i = 0; i < count; i++) {
        gross[i] = changes[i].log_time[CASE_SERIES];
        net[i] = gross[i] - changes[i].log_time[old->limiting];
    }
    free(changes);
    return (struct ratios){median_ratio(gross, count), median_ratio(net, count)};
}

struct speed_change judge_speed(const json_t *old_bytes, const json_t *new_bytes, double threshold)
{
    const struct summary *old = (const void *)json_string_value(old_bytes);
    const struct summary *new = (const void *)json_string_value(new_bytes);
    struct estimate time = divide(new->medians[CASE_SERIES], old->medians[CASE_SERIES]);
    struct estimate drift = divide(new->medians[old->limiting], old->medians[old->limiting]);
    struct ratios ratios =
        have_like_rounds(old, new)
            ? ratios_of_like_rounds(old, new)
            : (struct ratios){time, drift.value > 0 ? divide(time, drift) : time};
    enum speed_verdict gross = classify(ratios.gross, threshold);
    enum speed_verdict net = classify(ratios.net, threshold);
    struct speed_change change = {.verdict =
                                      net == gross || net == SPEED_SAME ? net : SPEED_UNCLEAR,
                                  .too_few_samples = time.value == 0,
                                  .slower_by_the_clock = classify(time, threshold) == SPEED_SLOWER,
                                  .time = time.value,
                                  .drift = drift.value,
                                  .net = ratios.net.value};
    for (size_t kind = 0; kind < CEILING_KINDS; kind++)
        change.ceilings[kind] = divide(new->medians[kind], old->medians[kind]).value;
    return change;
}
