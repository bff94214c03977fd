#include "report/group_table.h"

#include "base/terminal.h"
#include "report/case_groups.h"

#include <string.h>

/* A workload, "extensions", or the first two parts of another test's name. */
static size_t group_length(const json_t *record)
{
    const char *name = text_of(record, "name");
    size_t length = strcspn(name, "/");
    if (is_benchmark(record) || !name[length] || has_flag(record, "only_built") ||
        strncmp(name, "extensions/", length + 1) == 0)
        return length;
    return length + 1 + strcspn(name + length + 1, "/");
}

static char *name_row(const json_t *record, struct judged_case judged)
{
    (void)judged;
    return clvet_format("%.*s %s", (int)group_length(record), text_of(record, "name"),
                        text_of(record, "device"));
}

static void add_count(struct table *table, enum colour colour, size_t count)
{
    add_cell(table, colour, "%.0zu", count); /* nothing for 0 */
}

void print_group_table(const struct gate *gate)
{
    static const struct column columns[] = {{"group", false}, {"device", false},  {"passed", true},
                                            {"failed", true}, {"expected", true}, {"known", true},
                                            {"skipped", true}};
    struct table table = {.columns = columns, .column_count = CLVET_COUNT(columns)};
    json_t *groups = group_cases(gate, name_row), *group;
    const char *key;
    json_object_foreach(groups, key, group) {
        size_t counts[JUDGEMENT_COUNT] = {0};
        for (size_t i = 0; i < json_array_size(group); i++)
            counts[judged_at(gate, group, i).judgement]++;
        const json_t *first = record_at(gate, group, 0);
        add_cell(&table, PLAIN, "%.*s", (int)group_length(first), text_of(first, "name"));
        add_cell(&table, PLAIN, "%s",
                 json_object_size(gate->run.devices) > 1 ? text_of(first, "device") : "");
        add_count(&table, GREEN, counts[PASSED]);
        add_count(&table, RED, counts[FAILED] + counts[UNEXPECTED_PASS]);
        add_count(&table, YELLOW, counts[EXPECTED_FAILURE] + counts[KNOWN_FLAKE]);
        add_count(&table, YELLOW, counts[KNOWN_DEFECT]);
        add_count(&table, PLAIN, counts[SKIPPED]);
    }
    print_table(&table);
    json_decref(groups);
}
