#include "gate/comparison.h"

#include "base/statistics.h"
#include "gate/accuracy_change.h"
#include "gate/gate.h"
#include "gate/pairing.h"
#include "gate/speed_change.h"
#include "records/completeness.h"

#include <stdlib.h>
#include <string.h>

enum change {
    NEW_FAILURE,
    OTHER_FAILURE,
    MISSING,
    NOW_SKIPPED,
    LESS_ACCURATE,
    SLOWER,
    FASTER,
    FIXED,
    STILL_FAILING,
    FAILED_AS_EXPECTED,
    UNCLEAR,
    ADDED,
    SAME,
    NOT_RUN,
    CHANGE_COUNT
};

static const char *const change_names[CHANGE_COUNT + 1] = {"new failure",   "fails differently",
                                                           "missing",       "now skipped",
                                                           "less accurate", "slower",
                                                           "faster",        "fixed",
                                                           "still failing", "expected failure",
                                                           "unclear",       "new",
                                                           "same",          "skipped"};

static const struct field fields[] = {{"name", "case"},
                                      {"device", "device"},
                                      {"memory"},
                                      {"threads", NULL, AS_NUMBER},
                                      {"change", "change"},
                                      {"fails_gate"},
                                      {"old_status"},
                                      {"new_status"},
                                      {"old_ns", "old", AS_DURATION},
                                      {"new_ns", "new", AS_DURATION},
                                      {"time_ratio", "time", AS_CHANGE},
                                      {"drift", "drift", AS_CHANGE},
                                      {"ratio", "net", AS_CHANGE},
                                      {"reason"},
                                      {NULL}};

static const struct digest_layout layout = {"clvet compare", fields,   "change",
                                            "new_status",    "new_ns", change_names};

struct comparison {
    const struct collection *old, *new;
    const struct expectations *expectations;
    struct comparison_settings settings;
    struct digest digest;
    json_t *drifts; /* by device id, then by ceiling: the ratio beside each case */
    size_t briefly_timed, contended;
};

json_t *condense_for_comparison(const json_t *record)
{
    json_t *condensed = json_pack("{so}", "speed", summarise_speed(record));
    copy_members(condensed, record,
                 (const char *[]){"kind", "name", "test", "device", "memory", "threads", "ran_on",
                                  "status", "reason", "replay", NULL});
    copy_member(condensed, "median_ns", json_object_get(record, "time"), "median_ns");
    copy_member(condensed, "contended", json_object_get(record, "time"), "contended");
    copy_accuracy(condensed, record);
    return condensed;
}

/* A test that was judged as a whole stopped at its first crash or hang, so the cases that it has
 * now may fail in any way. */
static bool fails_alike(const json_t *old, const json_t *new)
{
    bool was_whole = !has_text(old, "name", text_of(new, "name"));
    return has_text(old, "status", text_of(new, "status")) ||
           (was_whole && !has_status(old, CLVET_FAIL));
}

/* SAME if both passed. */
static enum change change_of_status(const struct comparison *comparison, struct pair pair)
{
    const json_t *old = pair.old, *new = pair.new;
    bool passed_before = old && has_status(old, CLVET_PASS), failed_before = old && has_failed(old);
    if (!new)
        return MISSING;
    if (has_failed(new)) {
        if (failed_before && fails_alike(old, new))
            return STILL_FAILING;
        const json_t *device = device_of(comparison->new->devices, new);
        if (!is_red(judge_failure(comparison->expectations, new, device).judgement))
            return FAILED_AS_EXPECTED;
        return failed_before ? OTHER_FAILURE : NEW_FAILURE;
    }
    if (has_status(new, CLVET_SKIP))
        return passed_before && !is_listed(&comparison->expectations->skips, new) ? NOW_SKIPPED
                                                                                  : NOT_RUN;
    return passed_before ? SAME : failed_before ? FIXED : ADDED;
}

static json_t *add_row(struct comparison *comparison, const json_t *old, const json_t *new,
                       enum change change)
{
    json_t *row =
        start_row(&comparison->digest, new ? new : old, change_names[change], change <= SLOWER);
    copy_member(row, "old_status", old, "status");
    copy_member(row, "new_status", new, "status");
    copy_member(row, "old_ns", old, "median_ns");
    copy_member(row, "new_ns", new, "median_ns");
    copy_member(row, "reason", new, "reason");
    copy_member(row, "replay", new, "replay");
    if (change == MISSING)
        json_object_set_new(row, "reason", json_string("the new run has no record of it"));
    return row;
}

static void set_ratio(json_t *row, const char *key, double ratio)
{
    if (ratio > 0)
        json_object_set_new(row, key, json_real(ratio));
}

static void add_timed_row(struct comparison *comparison, const json_t *old, const json_t *new)
{
    static const enum change changes[] = {[SPEED_UNCLEAR] = UNCLEAR,
                                          [SPEED_SAME] = SAME,
                                          [SPEED_FASTER] = FASTER,
                                          [SPEED_SLOWER] = SLOWER};
    if (has_flag(old, "contended") || has_flag(new, "contended")) {
        comparison->contended++;
        add_row(comparison, old, new, UNCLEAR);
        return;
    }
    double threshold = comparison->settings.threshold;
    struct speed_change speed =
        judge_speed(json_object_get(old, "speed"), json_object_get(new, "speed"), threshold);
    bool counts_drift = comparison->settings.fail_on_drift && speed.slower_by_the_clock;
    enum change change = counts_drift ? SLOWER : changes[speed.verdict];
    json_t *row = add_row(comparison, old, new, change);
    set_ratio(row, "time_ratio", speed.time);
    set_ratio(row, "drift", speed.drift);
    set_ratio(row, "ratio", speed.net);
    comparison->briefly_timed += speed.too_few_samples;
    bool is_net = speed.drift > 0 && !counts_drift;
    if (change == SLOWER)
        json_object_set_new(row, "reason",
                            json_sprintf("%s became %s: %+.1f%%%s, and the threshold is %g%%",
                                         format_duration(number_of(row, "old_ns")).text,
                                         format_duration(number_of(row, "new_ns")).text,
                                         100 * ((is_net ? speed.net : speed.time) - 1),
                                         is_net ? " net of drift" : "", 100 * threshold));

    json_t *drifts = member_or_new(comparison->drifts, text_of(new, "device"), json_object);
    for (size_t kind = 0; kind < CEILING_KINDS; kind++)
        if (speed.ceilings[kind] > 0)
            json_array_append_new(member_or_new(drifts, ceiling_names[kind], json_array),
                                  json_real(speed.ceilings[kind]));
}

static void warn_of_other_device(struct comparison *comparison, const json_t *old,
                                 const json_t *new)
{
    static const char *const keys[] = {"name", "driver"}, *const nouns[] = {"device", "driver"};
    const json_t *before = device_of(comparison->old->devices, old);
    const json_t *after = device_of(comparison->new->devices, new);
    for (size_t i = 0; i < CLVET_COUNT(keys); i++)
        if (strcmp(text_of(before, keys[i]), text_of(after, keys[i])) != 0)
            add_warning(comparison->digest.warnings, "the %s differs on %s: it was %s, and is %s",
                        nouns[i], text_of(new, "device"), text_of(before, keys[i]),
                        text_of(after, keys[i]));
}

static void add_pair(struct comparison *comparison, struct pair pair)
{
    enum change change = change_of_status(comparison, pair);
    if (pair.old && pair.new)
        warn_of_other_device(comparison, pair.old, pair.new);
    json_t *loss = change == SAME ? describe_lost_accuracy(pair.old, pair.new) : NULL;
    if (loss)
        json_object_set_new(add_row(comparison, pair.old, pair.new, LESS_ACCURATE), "reason", loss);
    else if (change == SAME && is_benchmark(pair.new))
        add_timed_row(comparison, pair.old, pair.new);
    else
        add_row(comparison, pair.old, pair.new, change);
}

static void report_drift(struct comparison *comparison, const char *device, const char *ceiling,
                         double ratio)
{
    struct digest *digest = &comparison->digest;
    double limit = 1 + comparison->settings.threshold;
    if (ratio <= limit && ratio >= 1 / limit)
        return;
    json_array_append_new(
        json_object_get(digest->extras, "drift"),
        json_pack("{ss ss sf}", "device", device, "ceiling", ceiling, "ratio", ratio));
    json_t *text = json_sprintf("drift on %s: the time of the %s ceiling changed by %+.1f%%",
                                device, ceiling, 100 * (ratio - 1));
    if (comparison->settings.fail_on_drift && ratio > limit)
        json_array_append(digest->problems, text);
    else
        add_warning(digest->warnings, "%s%s", json_string_value(text),
                    ratio > limit ? "; --fail-on-drift fails the gate on that" : "");
    json_decref(text);
}

static void report_drifts(struct comparison *comparison)
{
    const char *device, *ceiling;
    json_t *ceilings, *ratios;
    json_object_foreach(comparison->drifts, device, ceilings) {
        json_object_foreach(ceilings, ceiling, ratios) {
            report_drift(comparison, device, ceiling, quantile_of_json(ratios, 0.5));
        }
    }
}

/* One that the old run had too is no change, like a case that is still failing. But what
 * either run lacks means cases that nobody compared. */
static void report_incidents(struct comparison *comparison)
{
    json_t *known = json_object(), *incident;
    size_t i;
    json_array_foreach(comparison->old->incidents, i, incident) {
        const char *source = text_of(incident, "source");
        if (is_gap(incident))
            add_problem(&comparison->digest, incident);
        else
            json_object_set(member_or_new(known, source, json_object), text_of(incident, "reason"),
                            incident);
    }
    json_array_foreach(comparison->new->incidents, i, incident) {
        const char *source = text_of(incident, "source"), *reason = text_of(incident, "reason");
        if (json_object_get(json_object_get(known, source), reason))
            add_warning(comparison->digest.warnings, "in both runs: %s: %s", source, reason);
        else
            add_problem(&comparison->digest, incident);
    }
    json_decref(known);
}

static enum exit_status status_of(const struct digest *digest)
{
    bool failed = json_array_size(digest->problems) > 0, ran = false;
    size_t i;
    const json_t *row;
    json_array_foreach(digest->rows, i, row) {
        failed |= fails_gate(row);
        ran |= strcmp(verdict_of(digest, row), change_names[NOT_RUN]) != 0;
    }
    return failed ? GATE_FAILED : ran ? GATE_PASSED : ALL_SKIPPED;
}

struct digest compare_results(const struct collection *old, const struct collection *new,
                              const struct expectations *expectations,
                              struct comparison_settings settings)
{
    struct comparison comparison = {
        old, new, expectations, settings, start_digest(&layout, new->devices, NULL), json_object()};
    struct digest *digest = &comparison.digest;
    json_array_extend(digest->warnings, old->warnings);
    json_array_extend(digest->warnings, new->warnings);
    json_object_update_new(digest->extras,
                           json_pack("{sf s[]}", "threshold", settings.threshold, "drift"));
    warn_of_other_settings(digest->warnings, json_array_get(old->runs, 0),
                           json_array_get(new->runs, 0));
    struct pairs pairs = pair_cases(old->cases, new->cases);
    for (size_t i = 0; i < pairs.count; i++)
        add_pair(&comparison, pairs.items[i]);
    free(pairs.items);
    report_drifts(&comparison);
    report_incidents(&comparison);
    if (comparison.briefly_timed > 0)
        add_warning(digest->warnings,
                    "%zu of the cases have under %d samples, too few to judge their speed; "
                    "'clvet bench' takes enough",
                    comparison.briefly_timed, FEWEST_SAMPLES_TO_COMPARE);
    if (comparison.contended > 0)
        add_warning(digest->warnings,
                    "%zu of the cases were timed beside other jobs, so their speed is not judged",
                    comparison.contended);
    digest->status = status_of(digest);
    json_decref(comparison.drifts);
    return *digest;
}
