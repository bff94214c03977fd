/* --repro: a stand-alone C program that shows a failure, to attach to a driver's bug report. */
#ifndef HARNESS_REPRODUCE_REPRODUCER_H
#define HARNESS_REPRODUCE_REPRODUCER_H

#include "settings/job.h"

/* For the case or trial that `record` describes, while its data is still there. Sets "reproducer"
 * in the record to the file's path. Does nothing without a folder, or unless the record is the
 * failure of a workload on OpenCL. */
void write_reproducer(const char *folder, double timeout_seconds, const struct job *job,
                      json_t *record);

#endif
