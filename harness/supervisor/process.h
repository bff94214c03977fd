/* Workers run everything that touches a driver, so that a broken driver costs one case.
 *
 * A worker is a fork of the supervisor, which never loads a driver itself. It waits for a task,
 * which is a function and a copy of its argument, and reports on a socket of its own. Pointers in
 * the argument may lead to anything that existed before the worker started. With --no-fork a thread
 * stands in for the process. */
#ifndef HARNESS_SUPERVISOR_PROCESS_H
#define HARNESS_SUPERVISOR_PROCESS_H

#include "worker/channel.h"
#include "worker/dataset.h"

#include <clvet/verdict.h>

#include <pthread.h>
#include <sys/types.h>

struct process_settings {
    double timeout_seconds; /* of one case */
    bool no_fork;
};

/* The first task starts it. Only the first two members need be set. */
struct worker {
    bool is_thread;
    const struct arena *read_only; /* for the worker; may be NULL */

    bool running, is_paused;
    unsigned generation; /* counts starts: state left in one generation is gone in the next */
    pid_t process;
    int socket;
    char *unread; /* the start of a message */

    pthread_t thread;
    int thread_socket;
};

/* Runs a task and takes the time from `*seconds_left`. What the task reports is merged into
 * `record`. Any status but a pass also sets "reason" there, and may have ended the worker. */
enum clvet_status run_task(struct worker *worker, worker_task *task, const void *argument,
                           size_t argument_bytes, double *seconds_left, json_t *record);

/* Has a running worker exit as a program does, so that drivers unload. Reports as run_task does. */
enum clvet_status retire_worker(struct worker *worker, double seconds, json_t *record);

/* Stops all threads of a worker's process until its next task. */
void pause_worker(struct worker *worker);

/* Ends a worker, if it runs, without ceremony. */
void kill_worker(struct worker *worker);

/* Whether it is still the worker that was running in that generation. */
bool is_same_worker(const struct worker *worker, unsigned generation);

/* Runs one task in a worker of its own. Returns what it reported, with its "status". */
json_t *ask_new_worker(const struct process_settings *settings, worker_task *task,
                       const void *argument, size_t argument_bytes);

#endif
