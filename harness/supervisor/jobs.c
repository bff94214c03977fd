#include "supervisor/jobs.h"

#include "base/text.h"

#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* A worker goes on with its thread's stack, and compilers need what a main thread has. */
enum { STACK_BYTES = 8 << 20 };

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t count_changed = PTHREAD_COND_INITIALIZER;
static size_t unstarted_count;
static size_t running_count; /* 0 outside run_jobs, where nobody holds the turn */

struct job_thread {
    pthread_t thread;
    size_t number;
    void (*job)(size_t number, void *context);
    void *context;
};

static void wait_for_the_others(size_t *count)
{
    --*count;
    pthread_cond_broadcast(&count_changed);
    while (*count > 0)
        pthread_cond_wait(&count_changed, &turn);
}

/* A thread that is starting or ending may hold a lock of the runtime's, which a child forked just
 * then would wait on for ever. So all start before any job does, and end after the last. */
static void *run_job(void *argument)
{
    const struct job_thread *own = argument;
    pthread_mutex_lock(&turn);
    wait_for_the_others(&unstarted_count);
    own->job(own->number, own->context);
    wait_for_the_others(&running_count);
    pthread_mutex_unlock(&turn);
    return NULL;
}

void run_jobs(size_t count, void (*job)(size_t number, void *context), void *context)
{
    struct job_thread *threads = clvet_allocate(count, sizeof *threads);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    running_count = unstarted_count = count;
    for (size_t i = 0; i < count; i++) {
        threads[i] = (struct job_thread){.number = i, .job = job, .context = context};
        int error = i ? pthread_create(&threads[i].thread, &attributes, run_job, &threads[i]) : 0;
        if (error != 0)
            quit(GATE_FAILED, "cannot start job %zu of %zu: %s", i + 1, count, strerror(error));
    }
    run_job(&threads[0]);
    for (size_t i = 1; i < count; i++)
        pthread_join(threads[i].thread, NULL);
    pthread_attr_destroy(&attributes);
    free(threads);
}

struct wait wait_for(int descriptor, int most_milliseconds)
{
    size_t sharers = running_count;
    if (sharers > 0)
        pthread_mutex_unlock(&turn);
    uint64_t start = clvet_now_ns();
    int ready = poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, most_milliseconds);
    double seconds = (double)(clvet_now_ns() - start) * 1e-9;
    if (sharers > 0)
        pthread_mutex_lock(&turn);
    /* A far longer wait means that we were suspended, which is not the driver's fault. */
    seconds = fmin(seconds, 1 + 1e-3 * most_milliseconds);
    return (struct wait){ready > 0, seconds / (double)clvet_max(sharers, 1)};
}
