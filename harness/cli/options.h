/* What the user asked for, sorted by the part of the runner that each setting is for. */
#ifndef HARNESS_CLI_OPTIONS_H
#define HARNESS_CLI_OPTIONS_H

#include "gate/comparison.h"
#include "report/exports.h"
#include "schedule/shard.h"
#include "soak/soak.h"

enum command { DEVICES, LIST, RUN, BENCH, TUNE, STRESS, FUZZ, SOAK, COMPARE, REPORT };

enum { MOST_JOBS = 128 };

/* Ends with NULL. */
extern const char *const command_names[];

struct options {
    struct words command_line; /* with the words of CLVET_ARGS after the first */
    enum command command;
    struct words patterns, files; /* a command has one or the other */

    struct words kernel_files, kernel_file_inputs; /* as given, and all that those read */
    struct words devices;
    const char *reference_device;
    struct words hidden;   /* extensions */
    struct words features; /* of generated programs */
    struct shard shard;
    bool seed_given;
    const char *tuning, *results, *label;
    bool resume, labels;

    struct selection selection;
    struct job_settings job;
    struct campaign_settings campaign;
    struct soak_settings soak;
    struct expectation_settings expectations;
    struct comparison_settings comparison;
    struct report_settings report;
};

static inline bool reads_result_files(const struct options *options)
{
    return options->command == COMPARE || options->command == REPORT;
}

#endif
