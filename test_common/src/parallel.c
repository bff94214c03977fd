#include <clvet/verdict.h>

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Starting a thread costs about as much as this many operations. */
enum { LEAST_COST_PER_RANGE = 1 << 17, RANGES_PER_THREAD = 8 };

struct loop {
    void (*body)(const void *context, size_t begin, size_t end);
    const void *context;
    size_t count, range;
    atomic_size_t next;
};

size_t clvet_processor_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

static void *take_ranges(void *shared)
{
    struct loop *loop = shared;
    size_t begin;
    while ((begin = atomic_fetch_add(&loop->next, loop->range)) < loop->count)
        loop->body(loop->context, begin, clvet_min(begin + loop->range, loop->count));
    return NULL;
}

void clvet_parallel_for(size_t count, size_t cost,
                        void (*body)(const void *context, size_t begin, size_t end),
                        const void *context)
{
    size_t processors = clvet_max(clvet_processor_count(), 1);
    size_t range = clvet_max(clvet_divide_up(count, processors * RANGES_PER_THREAD),
                             clvet_divide_up(LEAST_COST_PER_RANGE, clvet_max(cost, 1)));
    struct loop loop = {.body = body, .context = context, .count = count, .range = range};

    /* The caller works too, so a thread that cannot be started only costs time. */
    size_t wanted = clvet_min(processors, clvet_divide_up(count, range));
    pthread_t *helpers = clvet_allocate(wanted, sizeof *helpers);
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&helpers[started], NULL, take_ranges, &loop) == 0)
        started++;
    bool could_unwind = clvet_allow_unwinding(false); /* the helpers use this frame */
    take_ranges(&loop);
    clvet_allow_unwinding(could_unwind);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
    free(helpers);
}
