#include "report/digest.h"

#include "report/collection.h"
#include "report/results.h"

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
    copy_members(row, record, (const char *[]){"name", "device", "memory", "threads", NULL});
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

static const struct field run_fields[] = {{"name", "case"},
                                          {"device", "device"},
                                          {"memory"},
                                          {"threads", NULL, AS_NUMBER},
                                          {"status"},
                                          {"judgement", "result"},
                                          {"build_ns", NULL, AS_DURATION},
                                          {"upload_ns", "upload", AS_DURATION},
                                          {"kernel_ns", "kernel", AS_DURATION},
                                          {"download_ns", "download", AS_DURATION},
                                          {"clock"},
                                          {"spread", NULL, AS_NUMBER},
                                          {"gflops", "GFLOP/s", AS_NUMBER},
                                          {"gb_per_s", "GB/s", AS_NUMBER},
                                          {"roofline_share", NULL, AS_NUMBER},
                                          {"bound_used", NULL, AS_NUMBER},
                                          {"device_name"},
                                          {"driver"},
                                          {"reason"},
                                          {NULL}};

static const char *const judgement_names[JUDGEMENT_COUNT] = {[FAILED] = "failed",
                                                             [UNEXPECTED_PASS] = "unexpected pass",
                                                             [EXPECTED_FAILURE] =
                                                                 "expected failure",
                                                             [KNOWN_FLAKE] = "known flake",
                                                             [PASSED] = "passed",
                                                             [SKIPPED] = "skipped"};

static const char *const by_weight[] = {
    "failed", "unexpected pass", "expected failure", "known flake", "passed", "skipped", NULL};

static const struct digest_layout run_layout = {"clvet",  run_fields,  "judgement",
                                                "status", "kernel_ns", by_weight};

static void add_measurements(json_t *row, const json_t *record)
{
    const json_t *time = json_object_get(record, "time"), *work = json_object_get(record, "work");
    copy_members(row, time,
                 (const char *[]){"build_ns", "upload_ns", "download_ns", "clock", "spread", NULL});
    copy_member(row, "kernel_ns", time, "median_ns");
    double median = number_of(time, "median_ns");
    if (work && median > 0) {
        json_object_set_new(row, "gflops", json_real(number_of(work, "operations") / median));
        json_object_set_new(row, "gb_per_s", json_real(number_of(work, "bytes") / median));
    }
}

struct digest digest_gate(const struct gate *gate, json_t *devices, json_t *warnings)
{
    struct digest digest = start_digest(&run_layout, devices, warnings);
    digest.status = gate->status;
    size_t i;
    const json_t *record;
    json_array_foreach(gate->records, i, record) {
        enum judgement judgement = gate->judgements[i];
        json_t *row = start_row(&digest, record, judgement_names[judgement], is_red(judgement));
        copy_members(
            row, record,
            (const char *[]){"status", "reason", "replay", "roofline_share", "bound_used", NULL});
        if (judgement == UNEXPECTED_PASS)
            json_object_set_new(row, "reason", json_string("the baseline expects it to fail"));
        copy_member(row, "device_name", device_of(devices, record), "name");
        copy_member(row, "driver", device_of(devices, record), "driver");
        add_measurements(row, record);
    }
    json_array_foreach(incident_records(), i, record) {
        add_problem(&digest, record);
    }
    return digest;
}

bool fails_gate(const json_t *row)
{
    return json_is_true(json_object_get(row, "fails_gate"));
}

const char *verdict_of(const struct digest *digest, const json_t *row)
{
    return text_of(row, digest->layout->verdict_key);
}

char *describe_place(const json_t *row)
{
    char *place = clvet_format("%s", text_of(row, "device"));
    const char *memory = text_of(row, "memory");
    double threads = number_of(row, "threads");
    if (*memory && strcmp(memory, "copy") != 0)
        clvet_append(&place, ", %s memory", memory);
    if (threads > 0)
        clvet_append(&place, ", %g %s", threads, threads == 1 ? "thread" : "threads");
    return place;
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

/* By its form, since a saved file may name tests that this program lacks. */
char *name_without_shape(const char *name)
{
    size_t slashes = 0;
    for (const char *at = name; *at; at++)
        slashes += *at == '/';
    const char *last = strrchr(name, '/');
    bool has_shape = slashes == 3 && last[1 + strspn(last + 1, "0123456789x")] == '\0';
    return clvet_format("%.*s", (int)(has_shape ? (size_t)(last - name) : strlen(name)), name);
}
