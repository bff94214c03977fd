#include "report/speed_change.h"

#include "measure/sampling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COPY, FMA, LAUNCH };
const char *const ceiling_names[CEILING_KINDS] = {"copy", "fma", "launch"};

/* A summary is an array: an estimate for each ceiling and for the case, then the limiting one. */
enum { CASE = CEILING_KINDS, NUMBERS_EACH = 3, LIMITING_AT = (CASE + 1) * NUMBERS_EACH };

/* Sample i of a case and of its ceilings are from round i, in which the case came first. */
struct series {
    double *times;
    size_t count;
};

static struct series read_series(const json_t *measurement)
{
    const json_t *samples = json_object_get(measurement, "samples_ns");
    struct series series = {clvet_allocate(json_array_size(samples), sizeof *series.times)};
    for (size_t i = 0; i < json_array_size(samples); i++) {
        series.times[series.count] = json_number_value(json_array_get(samples, i));
        series.count += series.times[series.count] > 0;
    }
    return series;
}

/* For each round, the worst time of the copy and FMA ceilings, just before and after the case,
 * over that of their fastest tenth. */
static double *measure_unrest(const struct series *all, size_t rounds)
{
    double copy = quantile(all[COPY].times, all[COPY].count, 0.1);
    double fma = quantile(all[FMA].times, all[FMA].count, 0.1);
    double *unrest = clvet_allocate(rounds, sizeof *unrest), before = 0;
    for (size_t i = 0; i < rounds; i++) {
        double after = fmax(all[COPY].times[i] / copy, all[FMA].times[i] / fma);
        unrest[i] = fmax(before, after);
        before = after;
    }
    return unrest;
}

/* If too few rounds are calm, the calmest stand in for them. */
static void keep_calm_rounds(struct series *all)
{
    const double calm = 1.15, fewest = FEWEST_SAMPLES_TO_COMPARE;
    size_t rounds = clvet_min(all[CASE].count, clvet_min(all[COPY].count, all[FMA].count));
    if (rounds < FEWEST_SAMPLES_TO_COMPARE)
        return;
    double *unrest = measure_unrest(all, rounds);
    double most = fmax(calm, quantile(unrest, rounds, (fewest - 0.5) / (double)(rounds - 1)));
    for (struct series *series = all; series <= all + CASE; series++) {
        size_t kept = 0;
        for (size_t i = 0; i < clvet_min(rounds, series->count); i++)
            if (unrest[i] <= most)
                series->times[kept++] = series->times[i];
        series->count = kept;
    }
    free(unrest);
}

static const json_t *ceiling_of(const json_t *record, size_t kind)
{
    return json_object_get(json_object_get(record, "ceilings"), ceiling_names[kind]);
}

static size_t limiting_ceiling(const json_t *record)
{
    double median = number_of(json_object_get(record, "time"), "median_ns");
    if (median < 2 * number_of(ceiling_of(record, LAUNCH), "median_ns"))
        return LAUNCH;
    return strcmp(text_of(json_object_get(record, "work"), "limit"), "compute") == 0 ? FMA : COPY;
}

/* A ceiling's time is per byte or operation, since two runs may size its job differently. */
json_t *summarise_speed(const json_t *record)
{
    struct series all[CASE + 1];
    double work[CASE + 1];
    for (size_t s = 0; s <= CASE; s++) {
        const json_t *measurement =
            s == CASE ? json_object_get(record, "time") : ceiling_of(record, s);
        all[s] = read_series(measurement);
        work[s] = fmax(number_of(measurement, "bytes") + number_of(measurement, "operations"), 1);
    }
    keep_calm_rounds(all);
    json_t *summary = json_array();
    for (size_t s = 0; s <= CASE; s++) {
        struct estimate median = {0};
        if (all[s].count >= FEWEST_SAMPLES_TO_COMPARE)
            median = estimate_median(all[s].times, all[s].count);
        json_array_append_new(summary, json_real(median.value / work[s]));
        json_array_append_new(summary, json_real(median.least / work[s]));
        json_array_append_new(summary, json_real(median.most / work[s]));
        free(all[s].times);
    }
    json_array_append_new(summary, json_integer((json_int_t)limiting_ceiling(record)));
    return summary;
}

static struct estimate estimate_in(const json_t *summary, size_t series)
{
    size_t at = series * NUMBERS_EACH;
    return (struct estimate){json_number_value(json_array_get(summary, at)),
                             json_number_value(json_array_get(summary, at + 1)),
                             json_number_value(json_array_get(summary, at + 2))};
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

struct speed_change judge_speed(const json_t *old, const json_t *new, double threshold)
{
    struct estimate ratios[CASE + 1];
    for (size_t s = 0; s <= CASE; s++)
        ratios[s] = divide(estimate_in(new, s), estimate_in(old, s));
    struct estimate drift = ratios[json_integer_value(json_array_get(old, LIMITING_AT))];
    struct speed_change change = {.verdict = classify(ratios[CASE], threshold),
                                  .too_few_samples = ratios[CASE].value == 0,
                                  .old_ns = estimate_in(old, CASE).value,
                                  .time = ratios[CASE].value,
                                  .drift = drift.value};
    change.slower_by_the_clock = change.verdict == SPEED_SLOWER;
    for (size_t kind = 0; kind < CEILING_KINDS; kind++)
        change.ceilings[kind] = ratios[kind].value;
    if (drift.value == 0)
        return change;
    enum speed_verdict own = classify(divide(ratios[CASE], drift), threshold);
    change.verdict = own == change.verdict || own == SPEED_SAME ? own : SPEED_UNCLEAR;
    return change;
}
