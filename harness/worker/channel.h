/* The worker's end of its socket. Requests come as raw bytes. Messages go back as JSON Lines, since
 * the supervisor cannot trust a process that a driver may have damaged.
 *
 * A task sends "fields", "note" and "phase" as it goes. If it does not pass it sends its "verdict".
 * Then comes "ready" if the worker can take another task, or else "leaving". */
#ifndef HARNESS_WORKER_CHANNEL_H
#define HARNESS_WORKER_CHANNEL_H

#include "base/text.h"

typedef void worker_task(const void *argument);

struct request {
    worker_task *task; /* NULL asks the worker to exit */
    _Alignas(max_align_t) char argument[512];
};

/* Serves requests until one asks it to exit. Failures and skips unwind to here. */
void serve_requests(int socket, bool is_thread);

/* For tasks: adds the members of `fields`, which it consumes, to the record of the case. They
 * arrive even if the task then crashes. */
void report_fields(json_t *fields);

/* Lets the worker outlive a failure or skip of the present task. `clean_up` runs first, with the
 * task's argument and while its frames are still there. */
void recover_with(worker_task *clean_up);

#endif
