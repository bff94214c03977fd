#include "report/energy_table.h"

#include "base/energy_units.h"
#include "report/roofline.h"

#include <stdlib.h>
#include <string.h>

struct work_done work_of(const json_t *record)
{
    const json_t *work = json_object_get(record, "work");
    if (!is_compute_bound(record))
        return (struct work_done){number_of(work, "bytes"), "B"};
    return (struct work_done){number_of(work, "operations"),
                              strstr(text_of(record, "name"), "/i32/") ? "OP" : "FLOP"};
}

static bool has_one_place(const json_t *records)
{
    const json_t *first = json_array_get(records, 0), *record;
    size_t i;
    json_array_foreach(records, i, record) {
        if (!has_text(record, "device", text_of(first, "device")) ||
            !has_text(record, "memory", text_of(first, "memory")) ||
            number_of(record, "threads") != number_of(first, "threads"))
            return false;
    }
    return true;
}

void add_case_and_place(struct table *table, const json_t *records, const json_t *record)
{
    char *place = describe_place(record);
    add_cell(table, PLAIN, "%s", text_of(record, "name"));
    add_cell(table, PLAIN, "%s", has_one_place(records) ? "" : place);
    free(place);
}

static void add_amount(struct table *table, double value, double scale, const char *unit)
{
    add_cell(table, PLAIN, "%s", value > 0 ? format_figure(value * scale, unit).text : "");
}

static void add_row(struct table *table, const json_t *record, const json_t *energy)
{
    add_amount(table, number_of(energy, "watts"), 1, " W");
    add_amount(table, number_of(energy, "idle_watts"), 1, " W");
    add_cell(table, PLAIN, "%s", format_energy(number_of(energy, "joules_per_launch")).text);
    add_amount(table, number_of(energy, "operations_per_joule"), 1e-9,
               strstr(text_of(record, "name"), "/i32/") ? " GOP/J" : " GFLOP/J");
    add_amount(table, number_of(energy, "bytes_per_joule"), 1e-9, " GB/J");
    add_cell(table, PLAIN, "%s", text_of(energy, "covers"));
}

void print_energy(const json_t *records)
{
    static const struct column columns[] = {
        {"energy of", false}, {"device", false},    {"power", true}, {"idle", true},
        {"per launch", true}, {"operations", true}, {"bytes", true}, {"covers", false}};
    struct table table = {.columns = columns, .column_count = CLVET_COUNT(columns)};
    json_t *absences = json_object(), *record;
    size_t i;
    json_array_foreach(records, i, record) {
        const json_t *energy = json_object_get(record, "energy");
        if (number_of(energy, "joules_per_launch") > 0) {
            add_case_and_place(&table, records, record);
            add_row(&table, record, energy);
        } else if (energy) {
            json_object_set_new(absences, text_of(record, "device"),
                                json_string(*text_of(energy, "missing") ? text_of(energy, "missing")
                                                                        : "no reading came"));
        }
    }
    if (table.cell_count > 0) {
        putchar('\n');
        print_table(&table);
    }
    const char *device;
    json_object_foreach(absences, device, record) {
        printf("The power of %s is missing: %s. --meter can stand in.\n", device,
               json_string_value(record));
    }
    json_decref(absences);
}
