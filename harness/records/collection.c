#include "records/collection.h"

#include "base/folders.h"
#include "records/claim.h"
#include "records/completeness.h"
#include "records/resuming.h"
#include "records/soak_tally.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

void warn_of_other_settings(json_t *warnings, const json_t *run, const json_t *other_run)
{
    const json_t *seed = json_object_get(run, "seed"), *other = json_object_get(other_run, "seed");
    if (seed && other && !json_equal(seed, other))
        add_warning(warnings, "the runs have different seeds, %lld and %lld, and so other inputs",
                    (long long)json_integer_value(seed), (long long)json_integer_value(other));
    if (find_other_setting(run, other_run))
        add_warning(warnings, "the runs differ in their %s", find_other_setting(run, other_run));
    const json_t *inputs = json_object_get(run, "input_hashes");
    other = json_object_get(other_run, "input_hashes");
    if (inputs && other && !json_equal(inputs, other))
        add_warning(warnings, "the runs differ in what their --input files held");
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
                            json_pack("{ss ss ss}", "name", text_of(record, "name"), "driver",
                                      text_of(record, "driver"), "platform",
                                      text_of(record, "platform")));
    }
}

/* The shards of one run may come from any hosts, so only a label tells their machines apart. */
static bool is_other_machine(const json_t *known, const json_t *device, const json_t *run)
{
    bool has_label = *text_of(known, "label") || *text_of(device, "label");
    return *machine_of(known) && *machine_of(device) &&
           strcmp(machine_of(known), machine_of(device)) != 0 &&
           (has_label || !json_object_get(run, "shard"));
}

/* A device whose id another machine's has taken becomes "<id>@<machine>", in all of its run's
 * records. `new_ids` collects those. */
static void tell_machines_apart(const struct collection *collection, json_t *record,
                                const json_t *run, json_t *new_ids)
{
    const char *key = is_kind(record, "device") ? "id" : "device", *id = text_of(record, key);
    if (is_kind(record, "device") &&
        is_other_machine(json_object_get(collection->devices, id), record, run))
        json_object_set_new(new_ids, id, json_sprintf("%s@%s", id, machine_of(record)));
    json_object_set(record, key, json_object_get(new_ids, id));
}

static void add_by_identity(json_t *cases, json_t *record)
{
    char *key = identity_key(record);
    json_object_set(cases, key, record);
    free(key);
}

static void add_cut_soak(json_t *cases, const json_t *records, size_t first, size_t end)
{
    const json_t *limits = json_object_get(json_array_get(records, first), "limits");
    json_t *concluded = conclude_cut_soak(records, first, end, limits);
    for (size_t i = 0; i < json_array_size(concluded); i++)
        add_by_identity(cases, json_array_get(concluded, i));
    json_decref(concluded);
}

static int weight(const json_t *record)
{
    return has_failed(record) ? 2 : has_status(record, CLVET_PASS);
}

/* Returns whether the case was there already. */
static bool add_case_record(struct collection *collection, const char *key, json_t *record,
                            const char *path)
{
    const json_t *earlier = json_object_get(collection->cases, key);
    if (earlier && differ_in(device_of(collection->devices, earlier),
                             device_of(collection->devices, record), "name"))
        quit(WRONG_CALL,
             "%s: an earlier file has %s too, from another device called %s. Report the two "
             "devices apart, or use 'clvet compare'.",
             path, text_of(record, "name"), text_of(record, "device"));
    if (!earlier || weight(record) >= weight(earlier))
        json_object_set(collection->cases, key, record);
    return earlier != NULL;
}

/* A resumed run may have recorded a test as a whole that now has cases. */
static void drop_superseded_tests(json_t *cases)
{
    json_t *superseded = json_object(), *record;
    const char *key;
    json_object_foreach(cases, key, record) {
        char *whole_key = whole_test_key(record);
        if (whole_key)
            json_object_set_new(superseded, whole_key, json_true());
        free(whole_key);
    }
    json_object_foreach(superseded, key, record) {
        json_object_del(cases, key);
    }
    json_decref(superseded);
}

/* Takes the run that starts at `first`, and returns where the next one does. Within a run, a later
 * record of a case takes the place of an earlier, as --resume meant it to. */
static size_t collect_run(struct collection *collection, const json_t *records, size_t first,
                          const char *path, size_t *repeated)
{
    json_t *run = json_array_get(records, first), *plan = run, *record;
    json_t *strangers = json_object(), *new_ids = json_object(), *cases = json_object();
    size_t next = first + 1;
    for (; (record = json_array_get(records, next)) && !is_kind(record, "run"); next++) {
        tell_machines_apart(collection, record, run, new_ids);
        json_t *stranger = json_object_get(strangers, text_of(record, "device"));
        if (stranger && !json_object_get(record, "ran_on"))
            json_object_set(record, "ran_on", stranger);
        if (is_kind(record, "device")) {
            add_device_record(collection, record, strangers, path);
        } else if (is_kind(record, "plan")) {
            plan = record;
        } else if (is_kind(record, "case")) {
            add_by_identity(cases, record);
        } else if (!is_kind(record, "incident")) {
            json_array_append(collection->others, record);
        } else if (!is_derived_from_parts(record, run)) {
            json_array_append(collection->incidents, record);
        }
    }
    if (has_flag(plan, "searching"))
        add_cut_soak(cases, records, first, next);
    json_array_append(collection->runs, run);
    add_parts(collection->parts, path, run, plan, json_object_size(cases));
    drop_superseded_tests(cases);
    const char *key;
    json_object_foreach(cases, key, record) {
        *repeated += add_case_record(collection, key, record, path);
    }
    json_decref(cases);
    json_decref(new_ids);
    json_decref(strangers);
    return next;
}

/* A file holds several runs if it was joined with cat. */
static void collect_file(struct collection *collection, const char *path, case_condenser *condense)
{
    json_t *records = read_result_file(path, condense).records;
    if (json_array_size(records) == 0)
        quit(WRONG_CALL, "%s holds no records, so it is not a clvet result file", path);
    size_t repeated = 0;
    for (size_t next = 0; next < json_array_size(records);)
        next = collect_run(collection, records, next, path, &repeated);
    if (repeated > 0)
        add_warning(collection->warnings,
                    "%s repeats %zu of the cases; each counts once, and as failed if it ever did",
                    path, repeated);
    json_decref(records);
}

struct collection collect_results(char *const *paths, size_t count, case_condenser *condense)
{
    struct collection collection = {json_array(), json_array(), json_object(), json_object(),
                                    json_array(), json_array(), json_array()};
    for (size_t i = 0; i < count; i++)
        collect_file(&collection, paths[i], condense);
    for (size_t i = 1; i < json_array_size(collection.runs); i++)
        warn_of_other_settings(collection.warnings, json_array_get(collection.runs, 0),
                               json_array_get(collection.runs, i));
    return collection;
}

/* A trial that fails `stress` becomes a case once it is shrunk. The tuner's trials have a stage,
 * and only a wrong one counts against it. */
static bool is_outcome(const json_t *record)
{
    if (is_kind(record, "trial"))
        return has_status(record, *text_of(record, "stage") ? CLVET_FAIL : CLVET_PASS);
    return is_kind(record, "tuning");
}

json_t *list_outcomes(const struct collection *collection)
{
    json_t *outcomes = json_array(), *record;
    size_t i;
    json_array_foreach(collection->others, i, record) {
        if (is_outcome(record))
            json_array_append(outcomes, record);
    }
    const char *key;
    json_object_foreach(collection->cases, key, record) {
        json_array_append(outcomes, record);
    }
    return outcomes;
}

void free_collection(struct collection *collection)
{
    json_decref(collection->runs);
    json_decref(collection->parts);
    json_decref(collection->devices);
    json_decref(collection->cases);
    json_decref(collection->incidents);
    json_decref(collection->others);
    json_decref(collection->warnings);
}

static void write_line(FILE *file, const json_t *record)
{
    char *line = record_as_line(record);
    fputs(line, file);
    free(line);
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

/* The first run speaks for all, and the whole is no longer a shard. While something is missing,
 * the parts are kept, so that a later merge can supply it. */
static json_t *merge_run_records(const struct collection *collection)
{
    json_t *run = json_copy(json_array_get(collection->runs, 0));
    for (const char *const *key =
             (const char *[]){"shard", "selection", "searching", "parts", NULL};
         *key; key++)
        json_object_del(run, *key);
    json_object_set_new(run, "planned_cases",
                        json_integer((json_int_t)json_object_size(collection->cases)));
    json_object_set_new(run, "partial_tests", list_partial_tests(collection->parts));
    json_t *gaps = find_gaps(collection->parts, false);
    if (json_array_size(gaps) > 0)
        json_object_set(run, "parts", collection->parts);
    json_decref(gaps);
    return run;
}

void write_collection(const char *path, const struct collection *collection)
{
    int claim = start_afresh(path, claim_result_file(path));
    struct draft draft = begin_draft(path);
    json_t *run = merge_run_records(collection);
    write_line(draft.file, run);
    json_decref(run);
    write_lines(draft.file, collection->devices);
    write_lines(draft.file, collection->others);
    write_lines(draft.file, collection->cases);
    write_lines(draft.file, collection->incidents);
    commit_draft(draft);
    close(claim);
}
