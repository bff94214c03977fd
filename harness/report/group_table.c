#include "report/group_table.h"

#include "base/terminal.h"
#include "report/case_groups.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 24 };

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

struct row {
    char *title;
    const char *device;
    size_t counts[JUDGEMENT_COUNT], case_count;
    size_t clean_groups; /* that it stands for; 0 if it is one group's own */
};

static struct row count_group(const struct gate *gate, const json_t *group)
{
    const json_t *first = record_at(gate, group, 0);
    struct row row = {clvet_format("%.*s", (int)group_length(first), text_of(first, "name")),
                      text_of(first, "device"), .case_count = json_array_size(group)};
    for (size_t i = 0; i < row.case_count; i++)
        row.counts[judged_at(gate, group, i).judgement]++;
    return row;
}

/* A row with no failure of any kind gets the title of its whole folder. */
static void widen_if_clean(struct row *row, const json_t *first)
{
    if (row->counts[PASSED] + row->counts[SKIPPED] < row->case_count ||
        !(is_benchmark(first) || strchr(row->title, '/')))
        return;
    char *own = row->title;
    row->title = strchr(own, '/') ? clvet_format("%.*s/*", (int)strcspn(own, "/"), own)
                                  : clvet_format("workloads");
    row->clean_groups = 1;
    free(own);
}

/* Returns false if no row has its title and device. */
static bool join_namesake(struct row *rows, size_t count, const struct row *added)
{
    for (struct row *row = rows; row < rows + count; row++) {
        if (strcmp(row->title, added->title) != 0 || strcmp(row->device, added->device) != 0)
            continue;
        for (size_t i = 0; i < JUDGEMENT_COUNT; i++)
            row->counts[i] += added->counts[i];
        row->clean_groups++;
        return true;
    }
    return false;
}

static void add_count(struct table *table, enum colour colour, size_t count)
{
    add_cell(table, colour, "%.0zu", count); /* nothing for 0 */
}

static void add_row(struct table *table, const struct row *row, bool names_device)
{
    const size_t *counts = row->counts;
    if (row->clean_groups > 0)
        add_cell(table, PLAIN, "%s (%zu clean)", row->title, row->clean_groups);
    else
        add_cell(table, PLAIN, "%s", row->title);
    add_cell(table, PLAIN, "%s", names_device ? row->device : "");
    add_count(table, GREEN, counts[PASSED]);
    add_count(table, RED, counts[FAILED] + counts[UNEXPECTED_PASS]);
    add_count(table, YELLOW, counts[EXPECTED_FAILURE] + counts[KNOWN_FLAKE]);
    add_count(table, YELLOW, counts[KNOWN_DEFECT]);
    add_count(table, PLAIN, counts[SKIPPED]);
}

void print_group_table(const struct gate *gate)
{
    static const struct column columns[] = {{"group", false}, {"device", false},  {"passed", true},
                                            {"failed", true}, {"expected", true}, {"known", true},
                                            {"skipped", true}};
    json_t *groups = group_cases(gate, name_row), *group;
    struct row *rows = clvet_allocate(json_object_size(groups), sizeof *rows);
    size_t count = 0;
    const char *key;
    json_object_foreach(groups, key, group) {
        struct row row = count_group(gate, group);
        if (json_object_size(groups) > MOST_ROWS)
            widen_if_clean(&row, record_at(gate, group, 0));
        if (join_namesake(rows, count, &row))
            free(row.title);
        else
            rows[count++] = row;
    }
    struct table table = {.columns = columns, .column_count = CLVET_COUNT(columns)};
    for (size_t i = 0; i < count; i++) {
        add_row(&table, &rows[i], json_object_size(gate->run.devices) > 1);
        free(rows[i].title);
    }
    print_table(&table);
    free(rows);
    json_decref(groups);
}
