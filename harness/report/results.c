#include "report/results.h"

#include "report/result_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static int descriptor = -1;
static json_t *cases_by_identity, *incidents, *resumed;

static _Noreturn void quit_writing(void)
{
    quit(GATE_FAILED, "cannot write %s: %s", options.results, strerror(errno));
}

/* Unbuffered, so that a record is safe from whatever ends this process. */
static void write_record(const json_t *record)
{
    if (descriptor < 0)
        return;
    char *line = json_dumps(record, JSON_REAL_PRECISION(17));
    clvet_append(&line, "\n");
    for (size_t written = 0, length = strlen(line); written < length;) {
        ssize_t count = write(descriptor, line + written, length - written);
        if (count < 0)
            quit_writing();
        written += (size_t)count;
    }
    free(line);
}

char *identity_key(const json_t *record)
{
    return clvet_format("%s %s %s %g", text_of(record, "name"), text_of(record, "device"),
                        text_of(record, "memory"), number_of(record, "threads"));
}

static void remember_case(json_t *record)
{
    if (!cases_by_identity)
        cases_by_identity = json_object();
    char *key = identity_key(record);
    json_object_set(cases_by_identity, key, record);
    free(key);
}

bool is_kind(const json_t *record, const char *kind)
{
    return strcmp(text_of(record, "kind"), kind) == 0;
}

bool has_status(const json_t *record, enum clvet_status status)
{
    return strcmp(text_of(record, "status"), clvet_status_name(status)) == 0;
}

bool has_failed(const json_t *record)
{
    return !has_status(record, CLVET_PASS) && !has_status(record, CLVET_SKIP);
}

json_t *case_records(void)
{
    return cases_by_identity;
}

json_t *resumed_records(void)
{
    return resumed;
}

void add_record(json_t *record)
{
    write_record(record);
    if (is_kind(record, "case"))
        remember_case(record);
    json_decref(record);
}

json_t *find_record_like(const json_t *identity)
{
    char *key = identity_key(identity);
    json_t *record = json_object_get(cases_by_identity, key);
    free(key);
    return record;
}

json_t *incident_records(void)
{
    return incidents ? incidents : (incidents = json_array());
}

void record_incident(const char *source, enum clvet_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *reason = clvet_vformat(format, arguments);
    va_end(arguments);
    json_t *record = json_pack("{ss ss ss so}", "kind", "incident", "source", source, "status",
                               clvet_status_name(status), "reason", json_text(reason));
    free(reason);
    warn("%s: %s: %s", source, clvet_status_name(status), text_of(record, "reason"));
    write_record(record);
    json_array_append_new(incident_records(), record);
}

static json_t *json_words(const struct words *words)
{
    json_t *array = json_array();
    for (size_t i = 0; i < words->count; i++)
        json_array_append_new(array, json_text(words->items[i]));
    return array;
}

/* What changes the meaning of a record without changing its identity. */
static json_t *describe_settings(void)
{
    return json_pack("{ss so so so so so}", "command", command_names[options.command], "--require",
                     json_words(&options.required), "--without", json_words(&options.hidden),
                     "--family", json_text(options.family ? options.family : ""), "--set",
                     json_words(&options.assignments), "--input", json_words(&options.inputs));
}

static void write_run_record(json_t *plan)
{
    char started[32];
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime(&(time_t){time(NULL)}));
    json_t *record = json_pack("{ss si ss sI so ss so}", "kind", "run", "format", RESULT_FORMAT,
                               "version", CLVET_RELEASE, "seed", (json_int_t)options.seed,
                               "command_line", json_words(&options.command_line), "started",
                               started, "settings", describe_settings());
    json_object_update(record, plan);
    write_record(record);
    json_decref(record);
}

static void adopt_run(const json_t *run, const json_t *plan)
{
    const json_t *shard = json_object_get(plan, "shard"), *was = json_object_get(run, "shard");
    if ((shard || was) && !json_equal(shard, was))
        quit(WRONG_CALL, "cannot resume %s: it is another --shard, or one of other cases",
             options.results);

    uint64_t seed = (uint64_t)json_integer_value(json_object_get(run, "seed"));
    if (options.seed_given && seed != options.seed)
        quit(WRONG_CALL, "cannot resume %s: it was run with --seed %llu", options.results,
             (unsigned long long)seed);
    options.seed = seed;

    json_t *settings = describe_settings(), *value;
    const char *name;
    json_object_foreach(settings, name, value) {
        const json_t *earlier = json_object_get(json_object_get(run, "settings"), name);
        if (earlier && !json_equal(earlier, value))
            quit(WRONG_CALL, "cannot resume %s: it was run with another %s, %s", options.results,
                 name, json_dumps(earlier, JSON_ENCODE_ANY));
    }
    json_decref(settings);
}

/* Returns whether the earlier records describe the device. */
static bool check_device(const json_t *earlier, const struct device *device)
{
    size_t i;
    const json_t *record;
    json_array_foreach(earlier, i, record) {
        if (!is_kind(record, "device") || strcmp(text_of(record, "id"), device->id) != 0)
            continue;
        if (strcmp(text_of(record, "name"), device->name) != 0 ||
            strcmp(text_of(record, "driver"), device->driver) != 0)
            quit(WRONG_CALL,
                 "cannot resume %s: %s was %s with driver %s, and is now %s with driver %s",
                 options.results, device->id, text_of(record, "name"), text_of(record, "driver"),
                 device->name, device->driver);
        return true;
    }
    return false;
}

static void adopt_records(const json_t *earlier, const struct device_list *devices,
                          const json_t *plan)
{
    for (size_t i = 0; i < devices->count; i++)
        check_device(earlier, devices->items[i]);
    resumed = json_array();
    size_t i;
    json_t *record;
    json_array_foreach(earlier, i, record) {
        if (i == 0)
            adopt_run(record, plan);
        else if (is_kind(record, "case"))
            remember_case(record);
        else if (is_kind(record, "incident"))
            json_array_append(incident_records(), record);
        else
            json_array_append(resumed, record);
    }
}

void open_results(const struct device_list *devices, json_t *plan)
{
    if (!options.results)
        return;
    struct result_file earlier = {0};
    if (options.resume && access(options.results, F_OK) == 0)
        earlier = read_result_file(options.results, NULL);
    size_t unwritten_incidents = json_array_size(incident_records());
    adopt_records(earlier.records, devices, plan);

    int flags = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | (earlier.whole_bytes ? 0 : O_TRUNC);
    descriptor = open(options.results, flags, 0666);
    if (descriptor < 0)
        quit(errno == ENOSPC ? GATE_FAILED : WRONG_CALL, "cannot write %s: %s", options.results,
             strerror(errno));
    if (earlier.whole_bytes == 0)
        write_run_record(plan);
    else if (ftruncate(descriptor, earlier.whole_bytes) != 0 ||
             (!earlier.ends_with_newline && write(descriptor, "\n", 1) != 1))
        quit_writing();

    for (size_t i = 0; i < devices->count; i++) {
        json_t *record = device_to_json(devices->items[i]);
        if (!check_device(earlier.records, devices->items[i]))
            write_record(record);
        json_decref(record);
    }
    for (size_t i = 0; i < unwritten_incidents; i++)
        write_record(json_array_get(incidents, i));
    json_decref(earlier.records);
}

void close_results(void)
{
    if (descriptor >= 0 && close(descriptor) != 0)
        quit_writing();
}
