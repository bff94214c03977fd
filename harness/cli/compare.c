#include "cli/commands.h"

#include "base/options.h"
#include "report/comparison.h"
#include "report/expectations.h"
#include "report/exports.h"
#include "report/formats.h"
#include "report/summary.h"
#include "report/terminal.h"

#include <stdlib.h>
#include <string.h>

static enum colour colour_of(const struct digest *digest, const json_t *row)
{
    const char *change = verdict_of(digest, row);
    if (fails_gate(row))
        return RED;
    if (strcmp(change, "faster") == 0 || strcmp(change, "fixed") == 0)
        return GREEN;
    return strcmp(change, "same") == 0 ? PLAIN : YELLOW;
}

static void print_rows(const struct digest *digest)
{
    const struct digest_layout *layout = digest->layout;
    struct column *columns = NULL;
    struct table table = {0};
    for (const struct field *field = layout->fields; field->key; field++) {
        if (!field->title)
            continue;
        table.columns = columns = clvet_grow(columns, table.column_count, sizeof *columns);
        columns[table.column_count++] = (struct column){field->title, field->form != AS_TEXT};
    }
    size_t i;
    const json_t *row;
    json_array_foreach(digest->rows, i, row) {
        for (const struct field *field = layout->fields; field->key; field++) {
            if (!field->title)
                continue;
            char *text = describe_field(row, field);
            bool is_verdict = strcmp(field->key, layout->verdict_key) == 0;
            add_cell(&table, is_verdict ? colour_of(digest, row) : PLAIN, "%s", text);
            free(text);
        }
    }
    print_table(&table);
    free(columns);
}

static void print_comparison(const struct digest *digest)
{
    print_rows(digest);
    putchar('\n');
    size_t i;
    const json_t *item;
    json_array_foreach(digest->rows, i, item) {
        if (fails_gate(item))
            print_failure(item, verdict_of(digest, item));
    }
    json_array_foreach(digest->problems, i, item) {
        print_coloured(RED, json_string_value(item));
        putchar('\n');
    }
    char *counts = describe_counts(digest);
    print_coloured(digest->status == GATE_FAILED ? RED : GREEN, counts);
    putchar('\n');
    free(counts);
}

enum exit_status compare_command(void)
{
    load_expectations();
    check_exports();
    struct collection old = collect_results(&options.files.items[0], 1, condense_for_comparison);
    struct collection new = collect_results(&options.files.items[1], 1, condense_for_comparison);
    if (json_object_size(old.cases) == 0)
        quit(WRONG_CALL, "%s has no cases, so there is nothing to compare with",
             options.files.items[0]);
    struct digest digest = compare_results(&old, &new);
    if (options.json)
        write_json(stdout, &digest);
    else
        print_comparison(&digest);
    write_exports(&digest);
    free_digest(&digest);
    free_collection(&new);
    free_collection(&old);
    return digest.status;
}
