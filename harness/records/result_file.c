#include "records/result_file.h"

#include "base/lines.h"
#include "records/record.h"

#include <stdlib.h>
#include <string.h>

static void check_first(const struct lines *lines, const json_t *record)
{
    const json_t *format = json_object_get(record, "format");
    if (!is_kind(record, "run") || !json_is_integer(format))
        quit_at_line(lines, "this is not a clvet result file");
    if (json_integer_value(format) > RESULT_FORMAT)
        quit_at_line(lines, "the file has format %lld, and this clvet reads up to %d",
                     (long long)json_integer_value(format), RESULT_FORMAT);
}

static void check_case(const struct lines *lines, const json_t *record)
{
    bool known = false;
    for (enum clvet_status status = CLVET_PASS; status <= CLVET_TIMEOUT; status++)
        known |= strcmp(text_of(record, "status"), clvet_status_name(status)) == 0;
    if (!known || !*text_of(record, "name") || !*text_of(record, "device"))
        quit_at_line(lines, "a case needs a name, a device and a known status");
}

/* Even the first record can be cut, but nothing else may pass for it and be overwritten. */
static bool was_cut_short(const struct lines *lines, size_t records_before)
{
    static const char start[] = "{\"kind\": \"run\"";
    size_t length = clvet_min(strlen(lines->text), strlen(start));
    return !lines->has_newline && (records_before > 0 || strncmp(lines->text, start, length) == 0);
}

/* A file may come from anywhere, so its text is cleaned as a driver's is. */
static void clean_text(json_t *value)
{
    if (json_is_number(value))
        return;
    const char *text = json_string_value(value), *key;
    while (text && (unsigned char)*text >= ' ' && *text != 0x7F)
        text++;
    if (text && *text) {
        json_t *cleaned = json_text(json_string_value(value));
        json_string_set(value, json_string_value(cleaned));
        json_decref(cleaned);
    }
    size_t i;
    json_t *member;
    json_array_foreach(value, i, member) {
        clean_text(member);
    }
    json_object_foreach(value, key, member) {
        clean_text(member);
    }
}

/* Parsing is most of the work, so batches of lines are parsed on all processors. */
enum { BATCH_LINES = 1024, COST_OF_A_LINE = 100000 };

struct parsed_line {
    struct lines place; /* with a copy of the text */
    json_t *record;
    json_error_t error;
};

struct batch {
    struct parsed_line *lines;
    case_condenser *condense;
};

static void parse_range(const void *context, size_t begin, size_t end)
{
    const struct batch *batch = context;
    for (struct parsed_line *line = batch->lines + begin; line < batch->lines + end; line++) {
        json_t *whole = json_loads(line->place.text, 0, &line->error);
        clean_text(whole);
        line->record =
            batch->condense && is_kind(whole, "case") ? batch->condense(whole) : json_incref(whole);
        json_decref(whole);
    }
}

static void add_line(struct result_file *file, const struct parsed_line *line)
{
    const struct lines *place = &line->place;
    size_t before = json_array_size(file->records);
    if (!line->record && was_cut_short(place, before)) {
        warn("%s:%zu: the last line was cut short, and is left out", place->path, place->number);
        return;
    }
    if (before == 0)
        check_first(place, line->record);
    if (!*text_of(line->record, "kind"))
        quit_at_line(place, "the record is damaged: %s",
                     line->record ? "it has no kind" : line->error.text);
    if (is_kind(line->record, "case"))
        check_case(place, line->record);
    json_array_append_new(file->records, line->record);
    file->whole_bytes = (off_t)place->end_offset;
    file->ends_with_newline = place->has_newline;
}

struct result_file read_result_file(const char *path, case_condenser *condense)
{
    struct result_file file = {.records = json_array()};
    struct batch batch = {clvet_allocate(BATCH_LINES, sizeof *batch.lines), condense};
    struct lines lines = open_lines(path);
    lines.may_end_in_zeros = true;
    /* The first line goes alone, since it decides whether this is a result file at all. */
    for (size_t wanted = 1; wanted > 0;) {
        size_t count = 0;
        for (; count < wanted && next_line(&lines); count++) {
            batch.lines[count].place = lines;
            batch.lines[count].place.text = clvet_format("%s", lines.text);
        }
        clvet_parallel_for(count, COST_OF_A_LINE, parse_range, &batch);
        for (size_t i = 0; i < count; i++) {
            add_line(&file, &batch.lines[i]);
            free(batch.lines[i].place.text);
        }
        wanted = count == wanted ? BATCH_LINES : 0;
    }
    free(batch.lines);
    return file;
}
