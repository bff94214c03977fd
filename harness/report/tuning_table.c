#include "report/tuning_table.h"

#include "base/energy_units.h"
#include "base/terminal.h"
#include "report/failures.h"

#include <stdlib.h>

static struct quantity describe_cost(const json_t *outcome, const char *time, const char *energy)
{
    return number_of(outcome, energy) > 0 ? format_energy(number_of(outcome, energy))
           : number_of(outcome, time) > 0 ? format_duration(number_of(outcome, time))
                                          : (struct quantity){""};
}

static void add_row(struct table *table, const json_t *outcome)
{
    bool stored = has_status(outcome, CLVET_PASS);
    const char *verdict = json_is_true(json_object_get(outcome, "changed")) ? "improved" : "kept";
    add_cell(table, PLAIN, "%s", text_of(outcome, "name"));
    add_cell(table, PLAIN, "%s", text_of(outcome, "device"));
    add_cell(table,
             stored                ? GREEN
             : has_failed(outcome) ? RED
                                   : YELLOW,
             "%s", stored ? verdict : text_of(outcome, "status"));
    add_cell(table, PLAIN, "%g/%g", number_of(outcome, "tried"), number_of(outcome, "candidates"));
    add_cell(table, PLAIN, "%s", describe_cost(outcome, "present_ns", "present_joules").text);
    add_cell(table, PLAIN, "%s", describe_cost(outcome, "winner_ns", "winner_joules").text);

    char *text = clvet_format("%s", text_of(outcome, stored ? "family" : "reason"));
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(outcome, "parameters"), name, value) {
        clvet_append(&text, " %s=%g", name, json_number_value(value));
    }
    add_cell(table, PLAIN, "%s", text);
    free(text);
}

/* A wrong answer or an error is a defect, and fails the run. A crash or a hang costs its trial. */
enum exit_status present_tuning(const json_t *outcomes, const json_t *troubles,
                                const json_t *incidents, const char *database)
{
    static const struct column columns[] = {
        {"case", false},  {"device", false}, {"outcome", false}, {"tried", true},
        {"before", true}, {"after", true},   {"setting", false}};
    struct table table = {.columns = columns, .column_count = CLVET_COUNT(columns)};
    size_t stored = 0, failed = json_array_size(incidents), defects = 0, i;
    const json_t *record;
    json_array_foreach(outcomes, i, record) {
        add_row(&table, record);
        stored += has_status(record, CLVET_PASS);
        failed += has_failed(record);
    }
    putchar('\n');
    print_table(&table);
    putchar('\n');
    json_array_foreach(troubles, i, record) {
        defects += has_status(record, CLVET_FAIL);
        print_failure(record, has_status(record, CLVET_FAIL) ? "defect" : text_of(record, "status"),
                      NULL);
    }
    printf("%zu of %zu cases stored in %s; %zu defects, %zu trials lost\n", stored,
           json_array_size(outcomes), database, defects, json_array_size(troubles) - defects);
    return failed + defects > 0 ? GATE_FAILED : stored > 0 ? GATE_PASSED : ALL_SKIPPED;
}
