#include "cli/commands.h"

#include "base/terminal.h"
#include "supervisor/device_choice.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void print_overview(const struct device_list *devices)
{
    static const struct column columns[] = {{"id", false},    {"type", false}, {"units", true},
                                            {"memory", true}, {"name", false}, {"platform", false},
                                            {"driver", false}};
    struct table table = {.columns = columns, .column_count = CLVET_COUNT(columns)};
    for (size_t i = 0; i < devices->count; i++) {
        const struct device *device = devices->items[i];
        add_cell(&table, PLAIN, "%s", device->id);
        add_cell(&table, PLAIN, "%s", device->type);
        add_cell(&table, PLAIN, "%zu", device->limits.compute_units);
        add_cell(&table, PLAIN, "%s", format_bytes((double)device->memory_bytes).text);
        add_cell(&table, PLAIN, "%s", device->name);
        add_cell(&table, PLAIN, "%s", device->platform);
        add_cell(&table, PLAIN, "%s", device->driver);
    }
    print_table(&table);
}

static void print_value(const json_t *value)
{
    size_t i;
    const json_t *item;
    json_array_foreach(value, i, item) {
        print_value(item);
    }
    if (json_is_array(value))
        return;
    putchar(' ');
    if (json_is_string(value))
        fputs(json_string_value(value), stdout);
    else
        json_dumpf(value, stdout, JSON_ENCODE_ANY);
}

static void print_sensors(json_t *sensors)
{
    static const struct unit {
        const char *measure, *symbol;
    } units[] = {{"energy", " J"},
                 {"power", " W"},
                 {"temperature", " C"},
                 {"clock", " MHz"},
                 {"memory_clock", " MHz"}};
    const char *measure;
    json_t *sensor;
    json_object_foreach(sensors, measure, sensor) {
        printf("  sensor: %-22s", measure);
        const json_t *reading = json_object_get(sensor, "reading");
        if (!*text_of(sensor, "source")) {
            printf(" missing: %s\n", text_of(sensor, "missing"));
            continue;
        }
        if (json_is_number(reading))
            printf(" %.10g", round(json_number_value(reading) * 1e3) / 1e3);
        else if (json_array_size(reading) > 0)
            print_value(reading);
        else
            fputs(reading ? " none" : " no answer", stdout);
        for (const struct unit *unit = units; reading && unit < units + CLVET_COUNT(units); unit++)
            fputs(strcmp(unit->measure, measure) == 0 ? unit->symbol : "", stdout);
        printf(" (%s), from %s\n", text_of(sensor, "covers"), text_of(sensor, "source"));
    }
}

static void print_properties(json_t *properties)
{
    const char *key;
    json_t *value;
    json_object_foreach(properties, key, value) {
        if (strcmp(key, "sensors") == 0) {
            print_sensors(value);
        } else if (json_is_object(value)) {
            print_properties(value);
        } else if (strcmp(key, "kind") != 0 && strcmp(key, "id") != 0) {
            printf("  %-30s", key);
            print_value(value);
            putchar('\n');
        }
    }
}

static void print_details(const struct device_list *devices, const char *meter, bool as_json)
{
    json_t *records = json_array(), *record;
    struct monitor monitor = open_monitor(devices, meter);
    for (size_t i = 0; i < devices->count; i++) {
        json_array_append_new(records, record = device_to_json(devices->items[i]));
        json_object_set(record, "sensors", json_array_get(monitor.sensors, i));
    }
    close_monitor(&monitor);
    if (as_json) {
        json_dumpf(records, stdout, JSON_INDENT(2));
        putchar('\n');
    } else {
        size_t i;
        json_array_foreach(records, i, record) {
            print_coloured(BOLD, text_of(record, "id"));
            putchar('\n');
            print_properties(record);
        }
    }
    json_decref(records);
}

enum exit_status devices_command(struct options *options)
{
    struct journal journal = begin_journal();
    struct discovery discovery = {&options->campaign.processes, &journal};
    struct device_list devices = options->devices.count > 0
                                     ? choose_devices(&discovery, &options->devices)
                                     : list_all_devices(&discovery);
    if (options->report.json || options->report.verbose)
        print_details(&devices, options->campaign.meter, options->report.json);
    else
        print_overview(&devices);
    bool driver_broke = json_array_size(journal.incidents) > 0;
    if (!driver_broke && options->devices.count == 0 &&
        discover_devices(&discovery, backends[0])->count == 0)
        warn("%s", backends[0]->when_absent);
    free(devices.items);
    free_discovery(&discovery);
    free_journal(&journal);
    return driver_broke ? GATE_FAILED : devices.count > 0 ? GATE_PASSED : WRONG_CALL;
}
