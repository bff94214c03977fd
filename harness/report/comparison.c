#include "report/comparison.h"

#include "base/options.h"
#include "measure/sampling.h"
#include "report/expectations.h"
#include "report/results.h"
#include "report/speed_change.h"

#include <stdlib.h>
#include <string.h>

enum change {
    NEW_FAILURE,
    MISSING,
    NOW_SKIPPED,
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

static const char *const change_names[CHANGE_COUNT + 1] = {
    "new failure",   "missing",          "now skipped", "slower", "faster", "fixed",
    "still failing", "expected failure", "unclear",     "new",    "same",   "skipped"};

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
    struct digest digest;
    json_t *drifts; /* by device id, then by ceiling: the ratio beside each case */
    size_t briefly_timed;
};

json_t *condense_for_comparison(const json_t *record)
{
    json_t *condensed = json_pack("{so}", "speed", summarise_speed(record));
    copy_members(condensed, record,
                 (const char *[]){"kind", "name", "device", "memory", "threads", "ran_on", "status",
                                  "reason", "replay", NULL});
    copy_member(condensed, "median_ns", json_object_get(record, "time"), "median_ns");
    return condensed;
}

static bool is_excused(const json_t *failure)
{
    const struct baseline_entry *entry = find_baseline_entry(text_of(failure, "name"));
    return is_known_flake(text_of(failure, "name")) ||
           (entry && has_status(failure, entry->status));
}

static bool is_skipped_on_purpose(const json_t *record)
{
    char *rule = find_skip_rule(text_of(record, "name"));
    bool listed = rule != NULL;
    free(rule);
    return listed;
}

/* SAME if both passed. Either record may be NULL. */
static enum change change_of_status(const json_t *old, const json_t *new)
{
    bool passed_before = old && has_status(old, CLVET_PASS), failed_before = old && has_failed(old);
    if (!new)
        return MISSING;
    if (has_failed(new))
        return failed_before ? STILL_FAILING : is_excused(new) ? FAILED_AS_EXPECTED : NEW_FAILURE;
    if (has_status(new, CLVET_SKIP))
        return passed_before && !is_skipped_on_purpose(new) ? NOW_SKIPPED : NOT_RUN;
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
    struct speed_change speed = judge_speed(json_object_get(old, "speed"),
                                            json_object_get(new, "speed"), options.threshold);
    bool counts_drift = options.fail_on_drift && speed.slower_by_the_clock;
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
                                         is_net ? " net of drift" : "", 100 * options.threshold));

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

static bool is_api_test(const json_t *record)
{
    char *test = name_without_shape(text_of(record, "name"));
    bool has_no_shape = strcmp(test, text_of(record, "name")) == 0;
    free(test);
    return has_no_shape;
}

static void add_pair(struct comparison *comparison, const json_t *old, const json_t *new)
{
    enum change change = change_of_status(old, new);
    if (old && new)
        warn_of_other_device(comparison, old, new);
    if (change == SAME && !is_api_test(new))
        add_timed_row(comparison, old, new);
    else
        add_row(comparison, old, new, change);
}

static char *key_without_device(const json_t *record)
{
    return clvet_format("%s %s %g", text_of(record, "name"), text_of(record, "memory"),
                        number_of(record, "threads"));
}

/* The cases by that key, with null for one that ran on several devices. */
static json_t *index_without_device(json_t *cases)
{
    json_t *index = json_object(), *record;
    const char *identity;
    json_object_foreach(cases, identity, record) {
        char *key = key_without_device(record);
        json_object_set(index, key, json_object_get(index, key) ? json_null() : record);
        free(key);
    }
    return index;
}

/* A case that each run has on one device only is paired whatever their ids: those change when a
 * driver is installed, and a pool of devices deals cases out anew in each run. */
static void pair_cases(struct comparison *comparison)
{
    json_t *old_index = index_without_device(comparison->old->cases);
    json_t *new_index = index_without_device(comparison->new->cases);
    json_t *unpaired = json_copy(comparison->new->cases), *record;
    const char *identity;
    json_object_foreach(comparison->old->cases, identity, record) {
        char *key = key_without_device(record);
        const json_t *partner = json_object_get(unpaired, identity);
        if (!partner && json_is_object(json_object_get(old_index, key)) &&
            json_is_object(json_object_get(new_index, key)))
            partner = json_object_get(new_index, key);
        add_pair(comparison, record, partner);
        free(key);
        key = identity_key(partner);
        json_object_del(unpaired, key);
        free(key);
    }
    json_object_foreach(unpaired, identity, record) {
        add_pair(comparison, NULL, record);
    }
    json_decref(unpaired);
    json_decref(new_index);
    json_decref(old_index);
}

static double median_of(const json_t *numbers)
{
    double *values = clvet_allocate(json_array_size(numbers), sizeof *values);
    for (size_t i = 0; i < json_array_size(numbers); i++)
        values[i] = json_number_value(json_array_get(numbers, i));
    double median = json_array_size(numbers) ? quantile(values, json_array_size(numbers), 0.5) : 1;
    free(values);
    return median;
}

static void report_drift(struct digest *digest, const char *device, const char *ceiling,
                         double ratio)
{
    double limit = 1 + options.threshold;
    if (ratio <= limit && ratio >= 1 / limit)
        return;
    json_array_append_new(
        json_object_get(digest->extras, "drift"),
        json_pack("{ss ss sf}", "device", device, "ceiling", ceiling, "ratio", ratio));
    json_t *text = json_sprintf("drift on %s: the time of the %s ceiling changed by %+.1f%%",
                                device, ceiling, 100 * (ratio - 1));
    if (options.fail_on_drift && ratio > limit)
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
            report_drift(&comparison->digest, device, ceiling, median_of(ratios));
        }
    }
}

/* One that the old run had too is no change, like a case that is still failing. But a shard that
 * either run lacks means cases that nobody compared. */
static void report_incidents(struct comparison *comparison)
{
    json_t *known = json_object(), *incident;
    size_t i;
    json_array_foreach(comparison->old->incidents, i, incident) {
        const char *source = text_of(incident, "source");
        if (strcmp(source, SHARDS_SOURCE) == 0)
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

static const json_t *settings_of(const struct collection *collection)
{
    return json_object_get(json_object_get(json_array_get(collection->parts, 0), "run"),
                           "settings");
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

struct digest compare_results(const struct collection *old, const struct collection *new)
{
    struct comparison comparison = {old, new, start_digest(&layout, new->devices, NULL),
                                    json_object()};
    struct digest *digest = &comparison.digest;
    json_array_extend(digest->warnings, old->warnings);
    json_array_extend(digest->warnings, new->warnings);
    json_object_update_new(digest->extras,
                           json_pack("{sf s[]}", "threshold", options.threshold, "drift"));
    if (settings_of(old) && settings_of(new) && !json_equal(settings_of(old), settings_of(new)))
        add_warning(digest->warnings, "the runs differ in their command, or in one of --require, "
                                      "--without, --family, --set and --input");
    pair_cases(&comparison);
    report_drifts(&comparison);
    report_incidents(&comparison);
    if (comparison.briefly_timed > 0)
        add_warning(digest->warnings,
                    "%zu of the cases have under %d samples, too few to judge their speed; "
                    "'clvet bench' takes enough",
                    comparison.briefly_timed, FEWEST_SAMPLES_TO_COMPARE);
    digest->status = status_of(digest);
    json_decref(comparison.drifts);
    return *digest;
}
