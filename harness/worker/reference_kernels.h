#ifndef HARNESS_WORKER_REFERENCE_KERNELS_H
#define HARNESS_WORKER_REFERENCE_KERNELS_H

#include "settings/job.h"

/* Runs the workload's reference family, on the job's device or on --reference-device. Puts its
 * outputs in `job->data`, with a bound of 0 for each value that it wrote. */
void run_reference_kernels(const struct job *job);

#endif
