#include "report/case_table.h"

#include "base/terminal.h"
#include "report/roofline.h"
#include "report/soak_table.h"
#include "report/transfers.h"

#include <stdlib.h>
#include <string.h>

/* A column with the same value in every row is left empty. */
static const char *const identity_keys[] = {"device", "memory", "threads"};

static const struct column columns[] = {
    {"case", false},   {"device", false},  {"memory", false},  {"threads", true},
    {"status", false}, {"bound", true},    {"build", true},    {"upload", true},
    {"kernel", true},  {"download", true}, {"total", true},    {"spread", true},
    {"rate", true},    {"roofline", true}, {"vs naive", true}, {"vs lib", true},
};

struct layout {
    bool shows[CLVET_COUNT(identity_keys)];
    bool shows_total;
    json_t *by_identity;
    const char *clock_reason; /* these collect the marks used */
    bool marked_cached, marked_contended;
};

static bool varies(const json_t *records, const char *key)
{
    const json_t *first = NULL, *record;
    size_t i;
    json_array_foreach(records, i, record) {
        const json_t *value = json_object_get(record, key);
        first = first ? first : value;
        if (value && !json_equal(value, first))
            return true;
    }
    return false;
}

static void add_empty_cells(struct table *table, size_t count)
{
    while (count-- > 0)
        add_cell(table, PLAIN, "%s", "");
}

/* Leaves out a figure too small to show. */
static void add_figure(struct table *table, const char *mark, double value, const char *unit)
{
    bool shows = value >= 0.0005;
    add_cell(table, PLAIN, "%s%s", shows ? mark : "", shows ? format_figure(value, unit).text : "");
}

static void add_identity(struct table *table, const struct layout *layout, const json_t *record)
{
    add_cell(table, PLAIN, "%s", text_of(record, "name"));
    for (size_t i = 0; i < CLVET_COUNT(identity_keys); i++) {
        const char *key = identity_keys[i];
        if (layout->shows[i] && number_of(record, key) > 0)
            add_cell(table, PLAIN, "%g", number_of(record, key));
        else
            add_cell(table, PLAIN, "%s", layout->shows[i] ? text_of(record, key) : "");
    }
}

static void add_status(struct table *table, const json_t *record, enum judgement judgement)
{
    static const char *const remarks[JUDGEMENT_COUNT] = {[EXPECTED_FAILURE] = " (expected)",
                                                         [KNOWN_DEFECT] = " (known)",
                                                         [KNOWN_FLAKE] = " (flaky)",
                                                         [UNEXPECTED_PASS] = " (unexpected)"};
    add_cell(table,
             is_red(judgement)     ? RED
             : judgement == PASSED ? GREEN
                                   : YELLOW,
             "%s%s", text_of(record, "status"), remarks[judgement] ? remarks[judgement] : "");

    double share = number_of(record, "bound_used");
    if (!json_is_number(json_object_get(record, "bound_used")))
        add_empty_cells(table, 1);
    else if (share >= 100)
        add_cell(table, PLAIN, "%.0e%%", 100 * share);
    else
        add_cell(table, PLAIN, "%s", format_figure(share < 5e-6 ? 0 : 100 * share, "%").text);
}

/* The median of the same case in another variant, or 0. */
static double peer_median_ns(const struct layout *layout, json_t *record, const char *peer_variant)
{
    const char *name = text_of(record, "name"), *variant = strchr(name, '/');
    const char *rest = variant ? strchr(variant + 1, '/') : NULL;
    if (!rest)
        return 0;
    json_t *identity = json_copy(record);
    json_object_set_new(identity, "name",
                        json_sprintf("%.*s/%s%s", (int)(variant - name), name, peer_variant, rest));
    char *key = identity_key(identity);
    const json_t *peer = json_object_get(layout->by_identity, key);
    free(key);
    json_decref(identity);
    return peer == record ? 0 : number_of(json_object_get(peer, "time"), "median_ns");
}

static void add_rate(struct table *table, struct layout *layout, const json_t *record,
                     double median_ns)
{
    const json_t *work = json_object_get(record, "work");
    if (is_compute_bound(record)) {
        bool is_whole = strstr(text_of(record, "name"), "/i32/") || has_text(record, "type", "i32");
        const char *unit = is_whole ? " GOP/s" : " GFLOP/s";
        add_figure(table, "", number_of(work, "operations") / median_ns, unit);
        return;
    }
    bool cached = !json_is_true(json_object_get(work, "exceeds_cache"));
    layout->marked_cached |= cached;
    add_figure(table, cached ? "~" : "", number_of(work, "bytes") / median_ns, " GB/s");
}

/* The middle half of a few samples, or one wider than its median, says only that one was late. */
static bool has_quartiles(const json_t *time)
{
    return json_array_size(json_object_get(time, "samples_ns")) >= 5 &&
           number_of(time, "spread") < 1;
}

static void add_times(struct table *table, struct layout *layout, json_t *record)
{
    const json_t *time = json_object_get(record, "time");
    double upload = number_of(time, "upload_ns"), median = number_of(time, "median_ns");
    double download = number_of(time, "download_ns");
    bool fell_back = *text_of(time, "clock_reason");
    bool contended = has_flag(time, "contended");
    layout->marked_contended |= contended;
    if (fell_back)
        layout->clock_reason = text_of(time, "clock_reason");
    add_cell(table, PLAIN, "%s", format_duration(number_of(time, "build_ns")).text);
    add_cell(table, PLAIN, "%s", format_duration(upload).text);
    add_cell(table, PLAIN, "%s%s%s", contended ? "^" : "", fell_back ? "*" : "",
             format_duration(median).text);
    add_cell(table, PLAIN, "%s", format_duration(download).text);
    add_cell(table, PLAIN, "%s",
             layout->shows_total ? format_duration(upload + median + download).text : "");
    if (has_quartiles(time))
        add_cell(table, PLAIN, "%.1f%%", 100 * number_of(time, "spread"));
    else
        add_empty_cells(table, 1);
    add_rate(table, layout, record, median);
    add_figure(table, "", 100 * number_of(record, "roofline_share"), "%");
    add_figure(table, "", peer_median_ns(layout, record, "naive") / median, "x");
    add_figure(table, "", peer_median_ns(layout, record, "lib") / median, "x");
}

static struct layout plan_layout(const json_t *records)
{
    struct layout layout = {.by_identity = json_object()};
    size_t i;
    for (i = 0; i < CLVET_COUNT(identity_keys); i++)
        layout.shows[i] = varies(records, identity_keys[i]);
    json_t *record;
    json_array_foreach(records, i, record) {
        layout.shows_total |= *text_of(record, "memory") && !has_text(record, "memory", "copy");
        char *key = identity_key(record);
        json_object_set(layout.by_identity, key, record);
        free(key);
    }
    return layout;
}

void print_case_table(const struct gate *gate, bool for_timing)
{
    struct layout layout = plan_layout(gate->run.records);
    struct table table = {.columns = columns, .column_count = CLVET_COUNT(columns)};
    size_t i;
    json_t *record;
    json_array_foreach(gate->run.records, i, record) {
        if (is_soaked(record) || (for_timing && !is_benchmark(record) && !has_failed(record)))
            continue;
        add_identity(&table, &layout, record);
        add_status(&table, record, gate->cases[i].judgement);
        if (json_object_get(record, "work") && json_object_get(record, "time"))
            add_times(&table, &layout, record);
        add_empty_cells(&table,
                        clvet_round_up(table.cell_count, CLVET_COUNT(columns)) - table.cell_count);
    }
    if (table.cell_count > 0)
        print_table(&table);
    json_decref(layout.by_identity);
    if (layout.marked_contended)
        puts("^ timed beside other jobs");
    if (layout.clock_reason)
        printf("* timed by the host clock: %s\n", layout.clock_reason);
    if (layout.marked_cached)
        puts("~ the buffers are too small to leave the caches, so this is not memory bandwidth");
    print_ceilings(gate->run.records);
    print_transfers(gate->run.records);
}
