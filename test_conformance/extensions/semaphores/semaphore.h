/* Semaphores that the case owns. A signal is always enqueued before its wait, since either call may
 * block until it is safe. */
#ifndef SEMAPHORES_SEMAPHORE_H
#define SEMAPHORES_SEMAPHORE_H

#include "../../api/execution/hold.h"
#include "../extensions.h"

extern const cl_semaphore_properties_khr binary_semaphore[3];

cl_semaphore_khr own_semaphore(const struct clvet_environment *env, cl_semaphore_khr semaphore);

/* Returns the error. */
cl_int try_semaphore(const struct clvet_environment *env, cl_context context,
                     const cl_semaphore_properties_khr *properties, cl_semaphore_khr *made);
cl_semaphore_khr create_semaphore(const struct clvet_environment *env);

#define SIGNAL "clEnqueueSignalSemaphoresKHR"
#define WAIT "clEnqueueWaitSemaphoresKHR"

/* The two have one type. */
clEnqueueWaitSemaphoresKHR_fn semaphore_command(const struct clvet_environment *env,
                                                const char *name);

struct use {
    const char *function;
    cl_command_queue queue;
    cl_uint count;
    const cl_semaphore_khr *semaphores;
    cl_event after; /* may be NULL */
};

cl_event submit_use(const struct clvet_environment *env, struct use use);

/* A launch is held back on one queue before the last of the signals, and one on another queue must
 * come after it by waiting. `prepare` must be step_kernel. */
void hand_over(const struct clvet_environment *env, cl_uint count,
               const cl_semaphore_khr *signalled, const cl_semaphore_khr *awaited);

/* For an answer that is an array of cl_uint. */
bool lists_word(struct asker asker, cl_uint query, const char *query_name, cl_uint word);

#endif
