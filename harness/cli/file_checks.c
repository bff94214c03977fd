#include "cli/file_checks.h"

#include "base/folders.h"
#include "records/claim.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* As after "clvet report --csv *.jsonl". */
static bool holds_records(const char *path)
{
    char start[32] = "";
    FILE *file = fopen(path, "re");
    bool matches = file && fgets(start, sizeof start, file) && strstr(start, "{\"kind\":") &&
                   strstr(start, "\"run\"");
    if (file)
        fclose(file);
    return matches;
}

/* Writes a byte beside the file, as its draft will be. Returns an errno value, or 0. */
static int try_folder_of(const char *path)
{
    char *trial = clvet_format("%s.XXXXXX", path);
    int descriptor = mkstemp(trial);
    int error = descriptor < 0 || write(descriptor, "\n", 1) != 1 ? errno : 0;
    if (descriptor >= 0) {
        close(descriptor);
        remove(trial);
    }
    free(trial);
    return error;
}

static void check_writable(const char *path, bool is_for_records)
{
    struct stat status;
    bool exists = stat(path, &status) == 0, is_regular = exists && S_ISREG(status.st_mode);
    int error = exists && S_ISDIR(status.st_mode)   ? EISDIR
                : exists && access(path, W_OK) != 0 ? errno
                : exists && !is_regular             ? 0
                                                    : try_folder_of(path);
    if (error != 0)
        quit(error == ENOSPC || error == EDQUOT || error == EFBIG ? GATE_FAILED : WRONG_CALL,
             "cannot write %s: %s", path, strerror(error));
    if (is_regular && !is_for_records && holds_records(path))
        quit(WRONG_CALL, "%s is a result file, and is not overwritten with a report", path);
}

struct named_file {
    const char *path; /* may be NULL */
    const char *role;
};

static void refuse_if_same(struct named_file output, const char *input, const char *role)
{
    if (input && is_same_file(output.path, input))
        quit(WRONG_CALL, "%s is both read, as %s, and written, as %s; name another output",
             output.path, role, output.role);
}

static void refuse_if_among(struct named_file output, const struct words *inputs, const char *role)
{
    for (size_t i = 0; i < inputs->count; i++)
        refuse_if_same(output, inputs->items[i], role);
}

/* --resume, `tune` and --write-baseline are meant to update the one file that they also read. */
static void check_against_inputs(const struct options *options, struct named_file output,
                                 const char *database)
{
    const struct words *data = &options->job.files.inputs;
    refuse_if_among(output, &options->files, "a result file");
    if (output.path != options->report.new_baseline)
        refuse_if_among(output, &options->expectations.baselines, "--baseline");
    refuse_if_among(output, &options->kernel_file_inputs, "a part of a kernel file");
    refuse_if_among(output, &options->expectations.skips, "--skips");
    refuse_if_among(output, &options->expectations.flakes, "--flakes");
    if (output.path != database)
        refuse_if_same(output, database, "the tuning database");
    for (size_t i = 0; i < data->count; i++)
        refuse_if_same(output, strchr(data->items[i], '=') + 1, "--input");
}

void check_files(const struct options *options, const char *database)
{
    const struct report_settings *report = &options->report;
    char *backup = options->results && !options->resume && access(options->results, F_OK) == 0
                       ? backup_path(options->results)
                       : NULL;
    const struct named_file outputs[] = {
        {options->results, "--results"},
        {backup, "the backup of --results"},
        {options->command == TUNE ? database : NULL, "the tuning database"},
        {report->new_baseline, "--write-baseline"},
        {report->junit, "--junit"},
        {report->csv, "--csv"},
        {report->markdown, "--markdown"},
        {report->cts_results, "CL_CONFORMANCE_RESULTS_FILENAME"},
    };
    for (size_t i = 0; i < CLVET_COUNT(outputs); i++) {
        const char *path = outputs[i].path;
        if (!path)
            continue;
        check_against_inputs(options, outputs[i], database);
        for (size_t before = 0; before < i; before++)
            if (outputs[before].path && is_same_file(path, outputs[before].path))
                quit(WRONG_CALL, "%s is named for two outputs", path);
        bool is_for_records = path == options->results;
        /* A run opens its result file at once. */
        if (path != backup && (!is_for_records || reads_result_files(options)))
            check_writable(path, is_for_records);
    }
    free(backup);
}
