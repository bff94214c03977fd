#include "report/soak_table.h"

#include "base/poisson.h"
#include "base/terminal.h"
#include "report/energy_table.h"

#include <stdlib.h>

bool is_soaked(const json_t *record)
{
    return json_is_object(json_object_get(record, "soak")) && !has_status(record, CLVET_SKIP);
}

static struct quantity format_time(double seconds)
{
    return seconds < 120    ? format_figure(seconds, " s")
           : seconds < 7200 ? format_figure(seconds / 60, " min")
                            : format_figure(seconds / 3600, " h");
}

struct counts {
    double seconds, launches, errors, crashes, hangs;
};

static void add_counts(struct table *table, struct counts counts)
{
    add_cell(table, PLAIN, "%s", format_time(counts.seconds).text);
    add_cell(table, PLAIN, "%.0f", counts.launches);
    add_cell(table, counts.errors > 0 ? RED : PLAIN, "%.0f", counts.errors);
    struct estimate rate = estimate_rate(counts.errors, counts.seconds / 3600);
    if (!(counts.seconds > 0))
        add_cell(table, PLAIN, "-");
    else if (counts.errors > 0)
        add_cell(table, PLAIN, "%s (%s to %s)", format_figure(rate.value, "").text,
                 format_figure(rate.least, "").text, format_figure(rate.most, "").text);
    else
        add_cell(table, PLAIN, "under %s", format_figure(rate.most, "").text);
    add_cell(table, counts.crashes > 0 ? RED : PLAIN, "%.0f", counts.crashes);
    add_cell(table, counts.hangs > 0 ? RED : PLAIN, "%.0f", counts.hangs);
}

static void print_counts(const json_t *records)
{
    static const struct column columns[] = {{"case", false},   {"device", false},
                                            {"time", true},    {"launches", true},
                                            {"errors", true},  {"errors per hour (95%)", true},
                                            {"crashes", true}, {"hangs", true}};
    struct table table = {.columns = columns, .column_count = CLVET_COUNT(columns)};
    struct counts all = {0};
    size_t i;
    const json_t *record;
    json_array_foreach(records, i, record) {
        struct counts own = {number_of(json_object_get(record, "soak"), "seconds"),
                             number_of(record, "launches"), number_of(record, "errors"),
                             number_of(record, "crashes"), number_of(record, "hangs")};
        add_case_and_place(&table, records, record);
        add_counts(&table, own);
        all = (struct counts){all.seconds + own.seconds, all.launches + own.launches,
                              all.errors + own.errors, all.crashes + own.crashes,
                              all.hangs + own.hangs};
    }
    if (json_array_size(records) > 1) {
        add_cell(&table, BOLD, "all");
        add_cell(&table, PLAIN, "%s", "");
        add_counts(&table, all);
    }
    print_table(&table);
}

static void add_speed(struct table *table, const json_t *record, double launch_ns)
{
    struct work_done work = work_of(record);
    add_cell(table, PLAIN, "%s G%s/s", format_figure(work.amount / launch_ns, "").text, work.unit);
}

static void add_throttling(struct table *table, const json_t *soak)
{
    char *text = NULL;
    const char *reason;
    json_t *since, *reasons = json_object_get(soak, "throttled_at_seconds");
    json_object_foreach(reasons, reason, since) {
        json_t *safe = json_text(reason);
        clvet_append(&text, "%s%s at %s", text ? ", " : "", json_string_value(safe),
                     format_time(json_number_value(since)).text);
        json_decref(safe);
    }
    if (json_object_get(soak, "slowed_at_seconds"))
        clvet_append(&text, "%sslower from %s", text ? ", " : "",
                     format_time(number_of(soak, "slowed_at_seconds")).text);
    add_cell(table, text ? YELLOW : PLAIN, "%s", text ? text : reasons ? "none" : "none seen");
    free(text);
}

static void add_condition(struct table *table, const json_t *record, const json_t *soak)
{
    add_speed(table, record, number_of(soak, "start_ns"));
    add_speed(table, record, number_of(soak, "settled_ns"));
    add_cell(table, PLAIN, "%+.1f%%", 0 - 100 * number_of(soak, "slowdown"));
    add_cell(table, PLAIN, "%s",
             json_object_get(soak, "highest_celsius")
                 ? format_figure(number_of(soak, "highest_celsius"), " C").text
                 : "missing");
    if (json_object_get(soak, "ecc_corrected"))
        add_cell(table, PLAIN, "%.0f, %.0f", number_of(soak, "ecc_corrected"),
                 number_of(soak, "ecc_uncorrected"));
    else
        add_cell(table, PLAIN, "missing");
    add_throttling(table, soak);
}

static void print_conditions(const json_t *records)
{
    static const struct column columns[] = {
        {"case", false},  {"device", false}, {"at the start", true},   {"settled", true},
        {"change", true}, {"hottest", true}, {"ECC fixed, not", true}, {"throttling", false}};
    struct table table = {.columns = columns, .column_count = CLVET_COUNT(columns)};
    size_t i;
    const json_t *record;
    json_array_foreach(records, i, record) {
        const json_t *soak = json_object_get(record, "soak");
        if (number_of(soak, "start_ns") > 0 && number_of(soak, "settled_ns") > 0) {
            add_case_and_place(&table, records, record);
            add_condition(&table, record, soak);
        }
    }
    if (table.cell_count > 0) {
        putchar('\n');
        print_table(&table);
    }
}

static void print_remarks(const json_t *record)
{
    if (number_of(record, "held_bytes") > 0)
        printf("%s held %s on %s.\n", text_of(record, "name"),
               format_bytes(number_of(record, "held_bytes")).text, text_of(record, "device"));
    if (has_text(record, "checked_by", "reference"))
        printf("%s gave no steady answer, so only errors beyond its bounds were counted.\n",
               text_of(record, "name"));
}

void print_soak_table(const json_t *records)
{
    json_t *soaked = json_array(), *record;
    size_t i;
    json_array_foreach(records, i, record) {
        if (is_soaked(record))
            json_array_append(soaked, record);
    }
    if (json_array_size(soaked) > 0) {
        if (json_array_size(soaked) < json_array_size(records))
            putchar('\n');
        print_counts(soaked);
        print_conditions(soaked);
        json_array_foreach(soaked, i, record) {
            print_remarks(record);
        }
    }
    json_decref(soaked);
}
