#include "report/comparison_table.h"

#include "base/terminal.h"
#include "report/failures.h"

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

void print_comparison(const struct digest *digest)
{
    print_rows(digest);
    putchar('\n');
    size_t i;
    const json_t *item;
    json_array_foreach(digest->rows, i, item) {
        if (fails_gate(item))
            print_failure(item, verdict_of(digest, item), NULL);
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
