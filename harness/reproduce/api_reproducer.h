/* --repro for an API test: the kernel file that it offered, or a C program that makes its calls. */
#ifndef HARNESS_REPRODUCE_API_REPRODUCER_H
#define HARNESS_REPRODUCE_API_REPRODUCER_H

#include "settings/job.h"

/* For each record of an API test, since it uses up the job's transcript. For a failure it sets
 * "reproducer" to the file's path and "reproducer_kind" to what that is, or says why there is none.
 */
void write_api_reproducer(const char *folder, double timeout_seconds, const struct job *job,
                          json_t *record);

#endif
