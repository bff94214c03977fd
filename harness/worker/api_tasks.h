/* What the supervisor asks workers to do for an API test. Each takes a `const struct job *`. */
#ifndef HARNESS_WORKER_API_TASKS_H
#define HARNESS_WORKER_API_TASKS_H

/* Calls the test's `prepare` for the job's batch. What it owns stays until the batch's last case.
 */
void prepare_task(const void *job);

/* Both report "host_ns". */
void api_case_task(const void *job);

#endif
