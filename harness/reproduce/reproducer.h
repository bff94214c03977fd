/* --repro: a stand-alone C program that shows a failure, to attach to a driver's bug report. */
#ifndef HARNESS_REPRODUCE_REPRODUCER_H
#define HARNESS_REPRODUCE_REPRODUCER_H

#include "settings/job.h"

#include <stdio.h>

/* For the case or trial that `record` describes, while its data is still there. Sets "reproducer"
 * in the record to the file's path. Does nothing without a folder or a case that wants one, and
 * warns if it cannot write one. */
void write_reproducer(const char *folder, double timeout_seconds, const struct job *job,
                      json_t *record);

/* A failure, or with --repro-all any case that ran. */
bool wants_reproducer(const struct job *job, const json_t *record);

/* The constants that name the case, its failure and its device. */
void write_program_head(FILE *file, double timeout_seconds, const struct job *job,
                        const json_t *record);

#endif
