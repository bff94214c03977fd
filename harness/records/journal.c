#include "records/journal.h"

#include "records/claim.h"
#include "records/result_file.h"
#include "records/resuming.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct journal begin_journal(void)
{
    return (struct journal){.devices = json_object(),
                            .cases = json_object(),
                            .incidents = json_array(),
                            .resumed = json_array()};
}

static _Noreturn void quit_writing(const struct journal *journal)
{
    quit(GATE_FAILED, "cannot write %s: %s", journal->path, strerror(errno));
}

/* Unbuffered, so that a record is safe from whatever ends this process. */
static void write_record(const struct journal *journal, const json_t *record)
{
    if (!journal->path)
        return;
    char *line = record_as_line(record);
    for (size_t written = 0, length = strlen(line); written < length;) {
        ssize_t count = write(journal->descriptor, line + written, length - written);
        if (count < 0)
            quit_writing(journal);
        written += (size_t)count;
    }
    free(line);
}

/* Returns false for a kind of record that is not kept. */
static bool remember(struct journal *journal, json_t *record)
{
    if (is_kind(record, "case")) {
        char *key = identity_key(record);
        json_object_set(journal->cases, key, record);
        free(key);
    } else if (is_kind(record, "device")) {
        json_object_set(journal->devices, text_of(record, "id"), record);
    } else if (is_kind(record, "incident")) {
        json_array_append(journal->incidents, record);
    } else if (is_kind(record, "run") || is_kind(record, "plan")) {
        journal->run = journal->run ? journal->run : json_incref(record);
        json_decref(journal->plan);
        journal->plan = json_incref(record);
    } else {
        return false;
    }
    return true;
}

void add_record(struct journal *journal, json_t *record)
{
    write_record(journal, record);
    remember(journal, record);
    json_decref(record);
}

/* The name of a new file is safe only once its folder is. */
static void sync_folder_of(const char *path)
{
    char *resolved = realpath(path, NULL);
    int folder = resolved ? open(dirname(resolved), O_RDONLY | O_CLOEXEC) : -1;
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    free(resolved);
}

/* A pipe or a terminal has no disk. */
void sync_journal(struct journal *journal)
{
    if (journal->path && fdatasync(journal->descriptor) != 0 && errno != EINVAL && errno != EROFS)
        quit_writing(journal);
    if (journal->path && !journal->is_name_synced)
        sync_folder_of(journal->path);
    journal->is_name_synced = true;
}

json_t *find_record_like(const struct journal *journal, const json_t *identity)
{
    char *key = identity_key(identity);
    json_t *record = json_object_get(journal->cases, key);
    free(key);
    return record;
}

void record_incident(struct journal *journal, const char *source, enum clvet_status status,
                     const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *reason = clvet_vformat(format, arguments);
    va_end(arguments);
    json_t *record = make_incident(source, status, reason);
    free(reason);
    for (size_t i = 0; i < json_array_size(journal->incidents); i++) {
        if (json_equal(json_array_get(journal->incidents, i), record)) { /* as from each job */
            json_decref(record);
            return;
        }
    }
    warn("%s: %s: %s", source, clvet_status_name(status), text_of(record, "reason"));
    add_record(journal, record);
}

/* Returns whether the file held any records. */
static bool resume(struct journal *journal, const struct journal_start *start)
{
    struct result_file earlier = read_result_file(start->path, NULL);
    size_t i;
    json_t *record;
    json_array_foreach(earlier.records, i, record) {
        if (!remember(journal, record))
            json_array_append(journal->resumed, record);
    }
    json_decref(earlier.records);
    if (!journal->run)
        return false;
    check_same_run(start->path, journal->run, start->run);
    json_array_foreach(start->devices, i, record) {
        check_same_device(start->path, json_object_get(journal->devices, text_of(record, "id")),
                          record);
    }
    if (ftruncate(journal->descriptor, earlier.whole_bytes) != 0 ||
        (!earlier.ends_with_newline && write(journal->descriptor, "\n", 1) != 1))
        quit_writing(journal);
    return true;
}

void open_journal(struct journal *journal, struct journal_start start)
{
    size_t unwritten_incidents = json_array_size(journal->incidents), i;
    journal->path = start.path;
    if (start.path)
        journal->descriptor = claim_result_file(start.path);
    if (!start.resumes || !resume(journal, &start)) {
        if (start.path)
            journal->descriptor = start_afresh(start.path, journal->descriptor);
        if (!json_is_integer(json_object_get(start.run, "seed")))
            json_object_set_new(start.run, "seed", json_integer((json_int_t)start.default_seed));
        add_record(journal, json_incref(start.run));
    }
    json_t *device;
    json_array_foreach(start.devices, i, device) {
        if (!json_object_get(journal->devices, text_of(device, "id")))
            add_record(journal, json_incref(device));
    }
    for (i = 0; i < unwritten_incidents; i++)
        write_record(journal, json_array_get(journal->incidents, i));
    json_decref(start.devices);
    json_decref(start.run);
}

void close_journal(struct journal *journal)
{
    if (journal->path && close(journal->descriptor) != 0)
        quit_writing(journal);
    journal->path = NULL;
}

void free_journal(struct journal *journal)
{
    json_decref(journal->run);
    json_decref(journal->plan);
    json_decref(journal->devices);
    json_decref(journal->cases);
    json_decref(journal->incidents);
    json_decref(journal->resumed);
}
