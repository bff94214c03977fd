#include "report/formats.h"

#include <string.h>

/* A spreadsheet computes a cell that starts with one of =+-@, and an apostrophe prevents that. One
 * that expects semicolons starts a cell after each of those and after each line break. */
static void put_text(FILE *file, const char *text)
{
    const char *quote = strpbrk(text, ",;\"\n") ? "\"" : "";
    fputs(quote, file);
    for (const char *at = text; *at; at++) {
        bool starts_cell = at == text || strchr(";\n", at[-1]);
        if (starts_cell && strspn(at + strspn(at, " \""), "=+-@") > 0)
            putc('\'', file);
        if (*at == '"')
            putc('"', file);
        putc(*at, file);
    }
    fputs(quote, file);
}

static void put_field(FILE *file, const json_t *row, const struct field *field)
{
    const json_t *value = json_object_get(row, field->key);
    if (field->form == AS_TEXT)
        put_text(file, json_is_boolean(value) ? (json_is_true(value) ? "true" : "false")
                                              : text_of(row, field->key));
    else if (json_is_number(value) && field->form == AS_DURATION)
        fprintf(file, "%.6f", json_number_value(value) / 1e6);
    else if (json_is_number(value))
        fprintf(file, "%.6g", json_number_value(value));
}

static void put_row(FILE *file, const struct field *fields, const json_t *row)
{
    for (const struct field *field = fields; field->key; field++) {
        put_field(file, row, field);
        putc(field[1].key ? ',' : '\n', file);
    }
}

void write_csv(FILE *file, const struct digest *digest)
{
    for (const struct field *field = digest->layout->fields; field->key; field++) {
        if (field->form == AS_DURATION)
            fprintf(file, "%.*s_ms", (int)(strlen(field->key) - strlen("_ns")), field->key);
        else
            fputs(field->key, file);
        putc(field[1].key ? ',' : '\n', file);
    }
    size_t i;
    const json_t *item;
    json_array_foreach(digest->rows, i, item) {
        put_row(file, digest->layout->fields, item);
    }
    json_array_foreach(digest->problems, i, item) {
        json_t *row = json_pack("{ss ss ss sb ss}", "name", "outside_the_cases",
                                digest->layout->status_key, "fail", digest->layout->verdict_key,
                                "failed", "fails_gate", true, "reason", json_string_value(item));
        put_row(file, digest->layout->fields, row);
        json_decref(row);
    }
}
