#include "gate/digest.h"

#include <stdlib.h>
#include <string.h>

struct digest start_digest(const struct digest_layout *layout, json_t *devices, json_t *warnings)
{
    return (struct digest){.layout = layout,
                           .rows = json_array(),
                           .problems = json_array(),
                           .warnings = warnings ? json_incref(warnings) : json_array(),
                           .devices = json_incref(devices),
                           .extras = json_object()};
}

void free_digest(struct digest *digest)
{
    json_decref(digest->rows);
    json_decref(digest->problems);
    json_decref(digest->warnings);
    json_decref(digest->devices);
    json_decref(digest->extras);
}

void copy_member(json_t *row, const char *key, const json_t *from, const char *from_key)
{
    json_t *value = json_object_get(from, from_key);
    if (value)
        json_object_set(row, key, value);
}

void copy_members(json_t *row, const json_t *from, const char *const *keys)
{
    for (; *keys; keys++)
        copy_member(row, *keys, from, *keys);
}

json_t *start_row(struct digest *digest, const json_t *record, const char *verdict, bool is_failure)
{
    json_t *row = json_object();
    copy_members(row, record,
                 (const char *[]){"name", "test", "device", "memory", "threads", NULL});
    json_object_set_new(row, digest->layout->verdict_key, json_string(verdict));
    json_object_set_new(row, "fails_gate", json_boolean(is_failure));
    json_array_append_new(digest->rows, row);
    return row;
}

void add_problem(struct digest *digest, const json_t *incident)
{
    json_array_append_new(digest->problems,
                          json_sprintf("%s: %s: %s", text_of(incident, "source"),
                                       text_of(incident, "status"), text_of(incident, "reason")));
}

bool fails_gate(const json_t *row)
{
    return has_flag(row, "fails_gate");
}

const char *verdict_of(const struct digest *digest, const json_t *row)
{
    return text_of(row, digest->layout->verdict_key);
}

char *describe_field(const json_t *row, const struct field *field)
{
    double value = number_of(row, field->key);
    if (strcmp(field->key, "device") == 0)
        return describe_place(row);
    if (field->form == AS_TEXT || value == 0)
        return clvet_format("%s", text_of(row, field->key));
    if (field->form == AS_CHANGE)
        return clvet_format("%+.1f%%", 100 * (value - 1));
    return clvet_format("%s", field->form == AS_DURATION ? format_duration(value).text
                                                         : format_figure(value, "").text);
}

char *describe_counts(const struct digest *digest)
{
    char *line = NULL;
    for (const char *const *verdict = digest->layout->verdicts; *verdict; verdict++) {
        size_t count = 0, i;
        const json_t *row;
        json_array_foreach(digest->rows, i, row) {
            count += strcmp(verdict_of(digest, row), *verdict) == 0;
        }
        if (count > 0)
            clvet_append(&line, "%s%zu %s", line ? ", " : "", count, *verdict);
    }
    if (!line)
        line = clvet_format("no cases");
    if (json_array_size(digest->problems) > 0)
        clvet_append(&line, ", %zu failed outside the cases", json_array_size(digest->problems));
    return line;
}
