/* Jobs side by side. Each is a thread of the supervisor with workers of its own, and spends nearly
 * all its time waiting for them. Only one thread runs between those waits, so the supervisor's code
 * needs no locks, and can fork. */
#ifndef HARNESS_SUPERVISOR_JOBS_H
#define HARNESS_SUPERVISOR_JOBS_H

#include <stdbool.h>
#include <stddef.h>

/* Calls `job` with each number below `count`, and returns when all have returned. Job 0 runs on the
 * caller's thread. A worker dies with the thread that started it. */
void run_jobs(size_t count, void (*job)(size_t number, void *context), void *context);

/* Lets other jobs run until the descriptor, which may be -1, can be read. */
struct wait {
    bool is_ready;
    double seconds; /* that count against a deadline: jobs share the machine, and so the time */
} wait_for(int descriptor, int most_milliseconds);

#endif
