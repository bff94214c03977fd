#include "records/soak_tally.h"

#include "base/poisson.h"

#include <math.h>
#include <stdlib.h>

bool is_soak_record(const json_t *record)
{
    return is_kind(record, "interval") || is_kind(record, "error") || is_kind(record, "outage");
}

/* A file may hold any number. */
static double amount_of(const json_t *record, const char *key)
{
    return fmin(fmax(number_of(record, key), 0), 1e15);
}

static json_t *json_count(double count)
{
    return json_integer((json_int_t)fmin(fmax(count, 0), 1e18));
}

static void add_throttling(json_t *readings, const json_t *reasons, double from_seconds)
{
    size_t i;
    const json_t *reason;
    json_array_foreach(reasons, i, reason) {
        json_t *since = member_or_new(readings, "throttled_at_seconds", json_object);
        if (json_is_string(reason) && !json_object_get(since, json_string_value(reason)))
            json_object_set_new(since, json_string_value(reason), json_real(from_seconds));
    }
    if (reasons)
        member_or_new(readings, "throttled_at_seconds", json_object);
}

static void add_readings(json_t *readings, const json_t *interval, double from_seconds)
{
    json_t *celsius = json_object_get(interval, "celsius");
    const json_t *highest = json_object_get(readings, "highest_celsius");
    if (json_is_number(celsius) &&
        (!highest || json_number_value(celsius) > json_number_value(highest)))
        json_object_set(readings, "highest_celsius", celsius);
    for (const char *const *key = (const char *[]){"ecc_corrected", "ecc_uncorrected", NULL}; *key;
         key++)
        if (json_object_get(interval, *key))
            json_object_set_new(readings, *key,
                                json_count(number_of(readings, *key) + amount_of(interval, *key)));
    add_throttling(readings, json_object_get(interval, "throttling"), from_seconds);
}

/* The errors that have records were counted by those, which a power cut may leave without their
 * interval. */
static void add_interval(struct soak_tally *tally, const json_t *interval)
{
    double seconds = amount_of(interval, "seconds"), watts = amount_of(interval, "watts");
    double from_seconds = fmax(amount_of(interval, "at_seconds") - seconds, 0);
    double launch_ns = amount_of(interval, "launch_ns");
    tally->seconds += seconds;
    tally->launches += amount_of(interval, "launches");
    tally->errors += fmax(amount_of(interval, "errors") - amount_of(interval, "described"), 0);
    if (launch_ns >= 1)
        add_speed(&tally->speeds, from_seconds, launch_ns);
    if (watts > 0 && launch_ns >= 1) {
        tally->joules += watts * seconds;
        tally->metered_seconds += seconds;
        tally->metered_launches +=
            amount_of(interval, "launches") - amount_of(interval, "warm_up_launches");
    }
    json_object_update(tally->details, json_object_get(interval, "case"));
    add_readings(tally->readings, interval, from_seconds);
}

void add_to_tally(struct soak_tally *tally, const json_t *record)
{
    if (!tally->details) {
        tally->details = json_object();
        tally->readings = json_object();
    }
    if (is_kind(record, "interval"))
        add_interval(tally, record);
    else if (is_kind(record, "error"))
        tally->errors++;
    else if (has_status(record, CLVET_TIMEOUT))
        tally->hangs++;
    else
        tally->crashes++;
}

void free_tally(struct soak_tally *tally)
{
    json_decref(tally->details);
    json_decref(tally->readings);
}

static void add_energy(json_t *summary, const struct soak_tally *tally)
{
    json_t *energy = json_copy(json_object_get(summary, "energy"));
    if (tally->metered_launches > 0 && tally->joules > 0) {
        energy = json_is_object(energy) ? energy : json_object();
        json_object_update_new(energy, json_pack("{sf sf}", "joules_per_launch",
                                                 tally->joules / tally->metered_launches, "watts",
                                                 tally->joules / tally->metered_seconds));
        add_work_per_joule(energy, json_object_get(summary, "work"));
    }
    json_object_set_new(summary, "energy", energy);
}

json_t *summarise_tally(const struct soak_tally *tally)
{
    json_t *soak = json_pack("{sf}", "seconds", tally->seconds);
    if (tally->seconds > 0) {
        struct estimate rate = estimate_rate(tally->errors, tally->seconds / 3600);
        json_object_update_new(soak, json_pack("{sf s[ff]}", "errors_per_hour", rate.value,
                                               "errors_per_hour_95", rate.least, rate.most));
    }
    describe_speeds(&tally->speeds, soak);
    json_object_update(soak, tally->readings);
    json_t *summary =
        json_pack("{so so so so so}", "launches", json_count(tally->launches), "errors",
                  json_count(tally->errors), "crashes", json_count(tally->crashes), "hangs",
                  json_count(tally->hangs), "soak", soak);
    json_object_update_missing(summary, tally->details);
    add_energy(summary, tally);
    return summary;
}

static double total_of(const json_t *summaries, const char *key)
{
    double total = 0;
    for (size_t i = 0; i < json_array_size(summaries); i++)
        total += number_of(json_array_get(summaries, i), key);
    return total;
}

static void add_breach(json_t *summary, enum clvet_status status, char *text)
{
    bool is_first = has_status(summary, CLVET_PASS);
    if (is_first)
        json_object_set_new(summary, "status", json_string(clvet_status_name(status)));
    json_object_set_new(
        summary, "reason",
        json_sprintf("%s%s%s", text_of(summary, "reason"), is_first ? "" : "; ", text));
    free(text);
}

static bool exceeds(const json_t *soak, const char *key, const json_t *limits, const char *limit)
{
    return json_object_get(soak, key) && json_object_get(limits, limit) &&
           number_of(soak, key) > number_of(limits, limit);
}

static void judge_case(json_t *summary, const json_t *limits, double errors, double outages)
{
    const json_t *soak = json_object_get(summary, "soak");
    double crashes = number_of(summary, "crashes"), hangs = number_of(summary, "hangs");
    json_object_update_new(summary, json_pack("{ss ss}", "status", "pass", "reason", ""));
    if (number_of(summary, "errors") > 0 && errors > number_of(limits, "errors"))
        add_breach(summary, CLVET_FAIL,
                   clvet_format("errors: %.0f in %.0f launches (--max-errors allows %.0f in all)",
                                number_of(summary, "errors"), number_of(summary, "launches"),
                                number_of(limits, "errors")));
    if (crashes + hangs > 0 && outages > number_of(limits, "crashes"))
        add_breach(summary, crashes > 0 ? CLVET_CRASH : CLVET_TIMEOUT,
                   clvet_format("crashes: %.0f, hangs: %.0f (--max-crashes allows %.0f in all)",
                                crashes, hangs, number_of(limits, "crashes")));
    if (exceeds(soak, "slowdown", limits, "slowdown"))
        add_breach(summary, CLVET_FAIL,
                   clvet_format("it lost %.1f%% of its speed (--max-slowdown allows %g%%)",
                                100 * number_of(soak, "slowdown"),
                                100 * number_of(limits, "slowdown")));
    if (exceeds(soak, "highest_celsius", limits, "celsius"))
        add_breach(summary, CLVET_FAIL,
                   clvet_format("it reached %g C (--max-temperature allows %g)",
                                number_of(soak, "highest_celsius"), number_of(limits, "celsius")));
}

void judge_soak(json_t *summaries, const json_t *limits)
{
    double errors = total_of(summaries, "errors");
    double outages = total_of(summaries, "crashes") + total_of(summaries, "hangs");
    for (size_t i = 0; i < json_array_size(summaries); i++)
        judge_case(json_array_get(summaries, i), limits, errors, outages);
}

static json_t *identify(const json_t *record)
{
    return json_pack(
        "{ss ss ss sO* sO* sO*}", "kind", "case", "name", text_of(record, "name"), "device",
        text_of(record, "device"), "memory", json_object_get(record, "memory"), "threads",
        json_object_get(record, "threads"), "ran_on", json_object_get(record, "ran_on"));
}

json_t *conclude_cut_soak(const json_t *records, size_t first, size_t end, const json_t *limits)
{
    json_t *by_case = json_object(), *cases = json_array(), *own;
    for (size_t i = first; i < end; i++) {
        json_t *record = json_array_get(records, i);
        if (!is_soak_record(record) || !*text_of(record, "name") || !*text_of(record, "device"))
            continue;
        char *key = identity_key(record);
        json_array_append(member_or_new(by_case, key, json_array), record);
        free(key);
    }
    const char *key;
    json_object_foreach(by_case, key, own) {
        struct soak_tally tally = {0};
        for (size_t i = 0; i < json_array_size(own); i++)
            add_to_tally(&tally, json_array_get(own, i));
        json_t *record = identify(json_array_get(own, 0)), *summary = summarise_tally(&tally);
        json_object_update_missing(record, summary);
        json_array_append_new(cases, record);
        json_decref(summary);
        free_tally(&tally);
    }
    json_decref(by_case);
    judge_soak(cases, limits);
    return cases;
}
