#include "reproduce/api_reproducer.h"

#include "base/folders.h"
#include "records/record.h"
#include "reproduce/reproducer.h"
#include "transcript/transcript.h"

#include <clvet/registry.h>

#include <stdlib.h>
#include <string.h>

/* Each completes "but". */
static const char *const gap_reasons[GAP_COUNT] = {
    [CLOCK_GAP] = "it only shows the clocks",
    [RACE_GAP] = "it only shows the states of unfinished commands",
    [CALLBACK_GAP] = "its callbacks do nothing",
    [THREAD_GAP] = "it makes all threads' calls on one, where a call may wait for ever",
    [EXTENSION_GAP] = "it leaves out the calls of extensions' functions",
    [STRANGER_GAP] = "it passes NULL for addresses that no call gave",
    [FILE_GAP] = "it lacks the headers that a build reads from folders",
    [DATA_GAP] = "it leaves out blocks of data above 4 MiB",
    [LENGTH_GAP] = "it has the first 20,000 calls or 24 MiB only",
};

/* The case's name with dots for slashes. It comes again for each further device. */
static char *choose_path(const char *folder, const json_t *record, const char *ending)
{
    static struct words taken;
    char *name = clvet_format("%.200s", text_of(record, "name"));
    for (char *slash = name; (slash = strchr(slash, '/'));)
        *slash = '.';
    char *path = clvet_format("%s/%s.%s", folder, name, ending);
    for (int copy = 2; contains_word(&taken, path); copy++) {
        free(path);
        path = clvet_format("%s/%s-%d.%s", folder, name, copy, ending);
    }
    add_word(&taken, path);
    free(name);
    return path;
}

/* Why the answers would not tell whether the failure is there, for free(); "" if they would. */
static char *list_limits(const struct transcript *transcript, const json_t *record)
{
    char *limits = clvet_format("%s", transcript->state == PASSED && has_failed(record)
                                          ? "the failure came in work that is not this case's alone"
                                          : "");
    for (enum gap gap = 0; gap < GAP_COUNT; gap++)
        if (transcript->gaps & 1U << gap)
            clvet_append(&limits, "%s%s", *limits ? ", and " : "", gap_reasons[gap]);
    return limits;
}

/* A worker that crashed may have spoilt the transcript, so its lengths are not trusted. */
static void write_part(FILE *file, const struct transcript *transcript, enum part part)
{
    fwrite(transcript->parts[part], 1, clvet_min(transcript->lengths[part], MOST_TEXT_BYTES), file);
}

static char *write_program(FILE *file, double timeout_seconds, const struct job *job,
                           const json_t *record)
{
    const struct transcript *transcript = job->transcript;
    bool is_cut = transcript->gaps & 1U << LENGTH_GAP;
    bool ends_in_a_call = *transcript->unfinished && !is_cut && !has_status(record, CLVET_FAIL);
    char *limits = list_limits(transcript, record);
    write_program_head(file, timeout_seconds, job, record);
    fprintf(file, "#define ENDS_IN_A_CALL %d\n#define LIMITS \"%s\"\n\n", ends_in_a_call, limits);
    fputs(clvet_find_source("calls.c.in")->text, file);
    write_part(file, transcript, STATEMENTS);
    if (ends_in_a_call)
        fprintf(file, "    /* This never came back. */\n%.*s", (int)sizeof transcript->unfinished,
                transcript->unfinished);
    else if (has_status(record, CLVET_CRASH))
        fputs("    pause_ms(1000); /* The crash came between calls. */\n", file);
    fputs("    conclude();\n}\n", file);
    write_part(file, transcript, ARRAYS);
    char *kind =
        clvet_format(*limits ? "a C program that makes the case's calls, but %s"
                             : "a C program that makes the case's calls%s and shows the failure",
                     limits);
    free(limits);
    return kind;
}

void write_api_reproducer(const char *folder, double timeout_seconds, const struct job *job,
                          json_t *record)
{
    struct transcript *transcript = job->transcript;
    if (!transcript || transcript->state == NOT_BEGUN) {
        if (folder && has_failed(record))
            warn("no reproducer for %s: the test made no OpenCL call", text_of(record, "name"));
        return;
    }
    if (wants_reproducer(job, record)) {
        bool is_kernel_file = *transcript->kernel_file && transcript->state != PASSED;
        char *path = choose_path(folder, record, is_kernel_file ? "cl" : "c"), *kind;
        struct draft draft = begin_draft(path);
        if (is_kernel_file) {
            fprintf(draft.file, "%.*s", MOST_BLOCK_BYTES, transcript->kernel_file);
            kind = clvet_format("a kernel file, for --file");
        } else {
            kind = write_program(draft.file, timeout_seconds, job, record);
        }
        commit_draft(draft);
        json_object_set_new(record, "reproducer", json_text(path));
        json_object_set_new(record, "reproducer_kind", json_string(kind));
        free(path);
        free(kind);
    }
    transcript->state = NOT_BEGUN;
}
