/* What the supervisor asks workers to do for a benchmark. Each takes a `const struct job *`. */
#ifndef HARNESS_WORKER_TASKS_H
#define HARNESS_WORKER_TASKS_H

/* Fills `job->data`. It loads a driver only for reference kernels. */
void reference_task(const void *job);

/* Checks the kernel families, and keeps the one to time, warmed up. Reports "families", and
 * in "time" all that needs no samples. */
void check_task(const void *job);

/* Reports "host_ns" and "event_ns" of one batch. */
void sample_task(const void *job);

/* The same between poisoning and comparing; adds "bound_used", and lets go of the case. */
void last_sample_task(const void *job);

#endif
