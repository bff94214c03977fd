#include "report/collection.h"

#include "base/folders.h"
#include "report/results.h"

#include <stdlib.h>
#include <string.h>

void add_warning(json_t *warnings, const char *format, ...)
{
    enum { MOST_WARNINGS = 100 };
    va_list arguments;
    va_start(arguments, format);
    char *message = clvet_vformat(format, arguments);
    va_end(arguments);
    json_t *text = json_text(message);
    free(message);
    bool wanted = json_array_size(warnings) < MOST_WARNINGS;
    for (size_t i = 0; wanted && i < json_array_size(warnings); i++)
        wanted = !json_equal(json_array_get(warnings, i), text);
    if (wanted) {
        warn("%s", json_string_value(text));
        json_array_append(warnings, text);
    }
    json_decref(text);
}

const json_t *device_of(const json_t *devices, const json_t *record)
{
    const json_t *own = json_object_get(record, "ran_on");
    return own ? own : json_object_get(devices, text_of(record, "device"));
}

static bool differ_in(const json_t *a, const json_t *b, const char *key)
{
    return strcmp(text_of(a, key), text_of(b, key)) != 0;
}

/* Machines that share a run may give one id to different devices. `strangers` has those of the
 * present part, whose cases then say what they ran on. */
static void add_device_record(struct collection *collection, json_t *record, json_t *strangers,
                              const char *path)
{
    const char *id = text_of(record, "id");
    const json_t *known = json_object_get(collection->devices, id);
    if (!known) {
        json_object_set(collection->devices, id, record);
    } else if (differ_in(known, record, "name") || differ_in(known, record, "driver")) {
        add_warning(collection->warnings,
                    "%s is %s with driver %s, but in %s it is %s with driver %s", id,
                    text_of(known, "name"), text_of(known, "driver"), path, text_of(record, "name"),
                    text_of(record, "driver"));
        json_object_set_new(strangers, id,
                            json_pack("{ss ss}", "name", text_of(record, "name"), "driver",
                                      text_of(record, "driver")));
    }
}

static int weight(const json_t *record)
{
    return has_failed(record) ? 2 : has_status(record, CLVET_PASS);
}

/* Returns whether the case was there already. */
static bool add_case_record(struct collection *collection, json_t *record, const char *path)
{
    char *key = identity_key(record);
    const json_t *earlier = json_object_get(collection->cases, key);
    if (earlier && differ_in(device_of(collection->devices, earlier),
                             device_of(collection->devices, record), "name"))
        quit(WRONG_CALL,
             "%s: an earlier file has %s too, from another device called %s. Report the two "
             "devices apart, or use 'clvet compare'.",
             path, text_of(record, "name"), text_of(record, "device"));
    if (!earlier || weight(record) >= weight(earlier))
        json_object_set(collection->cases, key, record);
    free(key);
    return earlier != NULL;
}

/* A file holds several runs if it was joined with cat. */
static void collect_file(struct collection *collection, const char *path, case_condenser *condense)
{
    json_t *records = read_result_file(path, condense).records, *record;
    if (json_array_size(records) == 0)
        quit(WRONG_CALL, "%s holds no records, so it is not a clvet result file", path);
    json_t *strangers = json_object(), *case_count = NULL;
    size_t repeated = 0, i;
    json_array_foreach(records, i, record) {
        if (is_kind(record, "run")) {
            case_count = json_integer(0);
            json_array_append_new(collection->parts,
                                  json_pack("{so sO so}", "file", json_text(path), "run", record,
                                            "cases", case_count));
            json_object_clear(strangers);
        } else if (is_kind(record, "device")) {
            add_device_record(collection, record, strangers, path);
        } else if (is_kind(record, "case")) {
            json_t *stranger = json_object_get(strangers, text_of(record, "device"));
            if (stranger && !json_object_get(record, "ran_on"))
                json_object_set(record, "ran_on", stranger);
            repeated += add_case_record(collection, record, path);
            json_integer_set(case_count, json_integer_value(case_count) + 1);
        } else {
            json_array_append(
                is_kind(record, "incident") ? collection->incidents : collection->others, record);
        }
    }
    if (repeated > 0)
        add_warning(collection->warnings,
                    "%s repeats %zu of the cases; each counts once, and as failed if it ever did",
                    path, repeated);
    json_decref(strangers);
    json_decref(records);
}

struct collection collect_results(char *const *paths, size_t count, case_condenser *condense)
{
    struct collection collection = {json_array(), json_object(), json_object(),
                                    json_array(), json_array(),  json_array()};
    for (size_t i = 0; i < count; i++)
        collect_file(&collection, paths[i], condense);
    size_t i;
    const json_t *part;
    json_array_foreach(collection.parts, i, part) {
        double planned = number_of(json_object_get(part, "run"), "planned_cases");
        if (number_of(part, "cases") < planned)
            add_warning(collection.warnings,
                        "%s has %.0f of its %.0f cases: the run did not finish",
                        text_of(part, "file"), number_of(part, "cases"), planned);
    }
    return collection;
}

void free_collection(struct collection *collection)
{
    json_decref(collection->parts);
    json_decref(collection->devices);
    json_decref(collection->cases);
    json_decref(collection->incidents);
    json_decref(collection->others);
    json_decref(collection->warnings);
}

static void write_line(FILE *file, const json_t *record)
{
    json_dumpf(record, file, JSON_REAL_PRECISION(17));
    putc('\n', file);
}

/* From an array or an object. */
static void write_lines(FILE *file, json_t *records)
{
    size_t i;
    const char *key;
    json_t *record;
    json_array_foreach(records, i, record) {
        write_line(file, record);
    }
    json_object_foreach(records, key, record) {
        write_line(file, record);
    }
}

/* The first run speaks for all, and the whole is no longer a shard. */
static json_t *merge_run_records(const struct collection *collection)
{
    json_t *run = json_copy(json_object_get(json_array_get(collection->parts, 0), "run"));
    double planned = (double)json_object_size(collection->cases);
    size_t i;
    const json_t *part;
    json_array_foreach(collection->parts, i, part) {
        double unfinished =
            number_of(json_object_get(part, "run"), "planned_cases") - number_of(part, "cases");
        planned += unfinished > 0 && unfinished < INT32_MAX ? unfinished : 0;
    }
    json_object_del(run, "shard");
    json_object_set_new(run, "planned_cases", json_integer((json_int_t)planned));
    return run;
}

void write_collection(const char *path, const struct collection *collection)
{
    struct draft draft = begin_draft(path);
    json_t *run = merge_run_records(collection);
    write_line(draft.file, run);
    json_decref(run);
    write_lines(draft.file, collection->devices);
    write_lines(draft.file, collection->others);
    write_lines(draft.file, collection->cases);
    write_lines(draft.file, collection->incidents);
    commit_draft(draft);
}
