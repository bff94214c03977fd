#include "records/record.h"

#include <stdlib.h>
#include <string.h>

bool is_kind(const json_t *record, const char *kind)
{
    return has_text(record, "kind", kind);
}

bool has_status(const json_t *record, enum clvet_status status)
{
    return has_text(record, "status", clvet_status_name(status));
}

bool has_failed(const json_t *record)
{
    return !has_status(record, CLVET_PASS) && !has_status(record, CLVET_SKIP);
}

char *identity_key(const json_t *record)
{
    return clvet_format("%s %s %s %g", text_of(record, "name"), text_of(record, "device"),
                        text_of(record, "memory"), number_of(record, "threads"));
}

char *whole_test_key(const json_t *record)
{
    if (!*text_of(record, "test"))
        return NULL;
    json_t *whole =
        json_pack("{ss ss}", "name", text_of(record, "test"), "device", text_of(record, "device"));
    char *key = identity_key(whole);
    json_decref(whole);
    return key;
}

/* Its name is workload/variant/type/shape, or it is a test of a kernel file. */
bool is_benchmark(const json_t *record)
{
    const char *name = text_of(record, "name"), *last = strrchr(name, '/');
    size_t slashes = 0;
    for (const char *at = name; *at; at++)
        slashes += *at == '/';
    if (*text_of(record, "test"))
        return *text_of(record, "memory");
    return slashes == 3 && last[1 + strspn(last + 1, "0123456789x")] == '\0';
}

char *test_of(const json_t *record)
{
    const char *name = text_of(record, "name"), *test = text_of(record, "test");
    if (!*test && is_benchmark(record))
        return clvet_format("%.*s", (int)(strrchr(name, '/') - name), name);
    return clvet_format("%s", *test ? test : name);
}

char *describe_mode(const json_t *record)
{
    char *mode = clvet_format("%s", "");
    const char *memory = text_of(record, "memory");
    double threads = number_of(record, "threads");
    if (*memory && strcmp(memory, "copy") != 0)
        clvet_append(&mode, ", %s memory", memory);
    if (threads > 0)
        clvet_append(&mode, ", %g %s", threads, threads == 1 ? "thread" : "threads");
    return mode;
}

char *describe_place(const json_t *record)
{
    char *mode = describe_mode(record);
    char *place = clvet_format("%s%s", text_of(record, "device"), mode);
    free(mode);
    return place;
}

const json_t *device_of(const json_t *devices, const json_t *record)
{
    const json_t *own = json_object_get(record, "ran_on");
    return own ? own : json_object_get(devices, text_of(record, "device"));
}

const char *machine_of(const json_t *device)
{
    return text_of(device, *text_of(device, "label") ? "label" : "host");
}

void add_work_per_joule(json_t *energy, const json_t *work)
{
    double joules = number_of(energy, "joules_per_launch");
    if (joules > 0 && number_of(work, "operations") > 0)
        json_object_set_new(energy, "operations_per_joule",
                            json_real(number_of(work, "operations") / joules));
    if (joules > 0)
        json_object_set_new(energy, "bytes_per_joule",
                            json_real(number_of(work, "bytes") / joules));
}

json_t *make_incident(const char *source, enum clvet_status status, const char *reason)
{
    return json_pack("{ss ss ss so}", "kind", "incident", "source", source, "status",
                     clvet_status_name(status), "reason", json_text(reason));
}

char *record_as_line(const json_t *record)
{
    char *line = json_dumps(record, JSON_REAL_PRECISION(17));
    clvet_append(&line, "\n");
    return line;
}
