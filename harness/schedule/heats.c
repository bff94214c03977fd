#include "schedule/heats.h"

#include "measure/dataset.h"
#include "report/case_record.h"

#include <stdlib.h>
#include <string.h>

/* Limits on joining problems. A failure makes the rest of its heat start over, and so does an
 * interruption. */
enum { MOST_CASES = 12 };
#define MOST_MEMORY 0.125

bool is_pending(const struct test_case *one)
{
    return !one->obstacle && !find_case_record(one);
}

static void add_problem(struct heat *heat, const struct schedule *schedule, size_t *next)
{
    size_t group = schedule->cases[*next].group;
    for (; *next < schedule->count && schedule->cases[*next].group == group; ++*next) {
        if (!is_pending(&schedule->cases[*next]))
            continue;
        heat->cases = clvet_grow(heat->cases, heat->count, sizeof(struct test_case *));
        heat->cases[heat->count++] = &schedule->cases[*next];
    }
}

size_t first_alike(struct heat heat, size_t index)
{
    const struct test_case *own = heat.cases[index];
    struct clvet_arithmetic wanted = device_arithmetic(own->job.device, own->job.problem.type);
    for (size_t i = 0;; i++) {
        const struct job *job = &heat.cases[i]->job;
        struct clvet_arithmetic other = device_arithmetic(job->device, job->problem.type);
        if (heat.cases[i]->group == own->group && memcmp(&wanted, &other, sizeof wanted) == 0)
            return i;
    }
}

static bool is_light(struct heat heat)
{
    double host_share = 0, device_share = 0;
    for (size_t i = 0; i < heat.count; i++) {
        const struct test_case *one = heat.cases[i];
        if (one->job.api_test)
            return false;
        double shared_bytes = first_alike(heat, i) == i ? shared_host_bytes(&one->job.problem) : 0;
        host_share += (shared_bytes + one->footprint.host_bytes) / (double)host_memory_bytes();
        device_share += one->footprint.device_bytes / (double)one->job.device->memory_bytes;
    }
    return heat.count <= MOST_CASES && host_share <= MOST_MEMORY && device_share <= MOST_MEMORY;
}

struct heat take_heat(const struct schedule *schedule, size_t *next)
{
    struct heat heat = {0};
    add_problem(&heat, schedule, next);
    while (options.command == BENCH && *next < schedule->count) {
        size_t count_before = heat.count, after = *next;
        add_problem(&heat, schedule, &after);
        if (!is_light(heat)) {
            heat.count = count_before;
            break;
        }
        *next = after;
    }
    return heat;
}

uint64_t largest_datasets(const struct schedule *schedule)
{
    uint64_t most = 0;
    for (size_t next = 0; next < schedule->count;) {
        struct heat heat = take_heat(schedule, &next);
        uint64_t bytes = 0;
        for (size_t i = 0; i < heat.count && !heat.cases[i]->job.api_test; i++)
            if (first_alike(heat, i) == i)
                bytes += dataset_bytes(&heat.cases[i]->job.problem);
        most = bytes > most ? bytes : most;
        free(heat.cases);
    }
    return most;
}

size_t count_that_fit(struct test_case *const *cases, size_t count)
{
    double host_bytes = shared_host_bytes(&cases[0]->job.problem), device_bytes = 0;
    double usable_host_bytes = (double)host_memory_bytes() * USABLE_MEMORY;
    for (size_t i = 0; i < count; i++) {
        const struct device *device = cases[i]->job.device;
        if (i > 0 && device != cases[i - 1]->job.device)
            device_bytes = 0;
        host_bytes += cases[i]->footprint.host_bytes;
        device_bytes += cases[i]->footprint.device_bytes;
        if (host_bytes > usable_host_bytes ||
            device_bytes > (double)device->memory_bytes * USABLE_MEMORY)
            return clvet_max(i, 1);
    }
    return count;
}
