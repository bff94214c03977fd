#include "schedule/bundles.h"

#include "worker/dataset.h"

#include <stdlib.h>
#include <string.h>

/* Limits on joining problems. A crash makes the rest of its bundle start over, and so does an
 * interruption. */
enum { MOST_CASES = 12 };
#define MOST_MEMORY 0.125

size_t first_alike(const struct bundle *bundle, size_t index)
{
    const struct test_case *own = bundle->cases[index];
    struct clvet_arithmetic wanted = device_arithmetic(own->job.device, own->job.problem.type);
    for (size_t i = 0;; i++) {
        const struct job *job = &bundle->cases[i]->job;
        struct clvet_arithmetic other = device_arithmetic(job->device, job->problem.type);
        if (bundle->cases[i]->group == own->group && memcmp(&wanted, &other, sizeof wanted) == 0)
            return i;
    }
}

static bool starts_a_dataset(const struct bundle *bundle, size_t index)
{
    return bundle->cases[index]->job.variant && first_alike(bundle, index) == index;
}

uint64_t bundle_dataset_bytes(const struct bundle *bundle)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < bundle->count; i++)
        if (starts_a_dataset(bundle, i))
            bytes += dataset_bytes(&bundle->cases[i]->job.problem);
    return bytes;
}

static struct footprint bundle_footprint(const struct bundle *bundle)
{
    struct footprint total = {0};
    for (size_t i = 0; i < bundle->count; i++) {
        const struct test_case *one = bundle->cases[i];
        total.device_bytes += one->footprint.device_bytes;
        total.host_bytes += one->footprint.host_bytes;
        if (starts_a_dataset(bundle, i))
            total.host_bytes += shared_host_bytes(&one->job.problem);
    }
    return total;
}

static bool is_light(const struct bundle *bundle)
{
    double device_share = 0;
    for (size_t i = 0; i < bundle->count; i++) {
        const struct test_case *one = bundle->cases[i];
        if (one->job.api_test)
            return false;
        device_share += one->footprint.device_bytes / (double)one->job.device->memory_bytes;
    }
    return bundle->count <= MOST_CASES && device_share <= MOST_MEMORY &&
           bundle_footprint(bundle).host_bytes <= MOST_MEMORY * (double)host_memory_bytes();
}

bool must_run_alone(const struct bundle *bundle, const struct device_list *devices, size_t jobs)
{
    struct footprint footprint = bundle_footprint(bundle);
    const struct clvet_api_test *test = bundle->cases[0]->job.api_test;
    for (size_t i = 0; test && i < bundle->count; i++) {
        const struct clvet_requirements *own = bundle->rows ? &bundle->rows[i].needs : &test->needs;
        if (test->needs.idle_device || own->idle_device)
            return true;
        if (test->needs.large_buffers || own->large_buffers)
            footprint = large_buffers_footprint(bundle->cases[i]->job.device);
    }
    return count_jobs_that_fit(devices, jobs, footprint) < jobs;
}

static size_t group_size(struct test_case *const *cases, size_t count)
{
    size_t size = 1;
    while (size < count && cases[size]->group == cases[0]->group)
        size++;
    return size;
}

static void add_bundle(struct bundles *bundles, struct test_case *const *cases, size_t count)
{
    struct bundle bundle = {clvet_allocate(count, sizeof(struct test_case *)), count};
    memcpy(bundle.cases, cases, count * sizeof(struct test_case *));
    if (cases[0]->row)
        bundle.rows = clvet_allocate(count, sizeof *bundle.rows);
    for (size_t i = 0; bundle.rows && i < count; i++)
        bundle.rows[i] = *cases[i]->row;
    bundles->items = clvet_grow(bundles->items, bundles->count, sizeof bundle);
    bundles->items[bundles->count++] = bundle;
}

/* A case that is known to crash or hang would only make its batch split. But the last, if it is the
 * only such, may be listed for trouble that needs the whole batch, and the blame must not move. */
static void add_batch(struct bundles *bundles, struct test_case *const *cases, size_t count)
{
    struct test_case **sound = clvet_allocate(count, sizeof(struct test_case *));
    size_t sound_count = 0;
    for (size_t i = 0; i < count; i++) {
        bool may_stand_for_all = i + 1 == count && sound_count == i;
        if (cases[i]->is_known_hang || (cases[i]->is_known_crash && !may_stand_for_all))
            add_bundle(bundles, &cases[i], 1);
        else
            sound[sound_count++] = cases[i];
    }
    if (sound_count > 0)
        add_bundle(bundles, sound, sound_count);
    free(sound);
}

struct bundles make_bundles(struct test_case *const *cases, size_t count, bool joins_problems)
{
    struct bundles bundles = {0};
    for (size_t size; count > 0; cases += size, count -= size) {
        size = group_size(cases, count);
        while (joins_problems && size < count) {
            size_t larger = size + group_size(cases + size, count - size);
            if (!is_light(&(struct bundle){(struct test_case **)cases, larger}))
                break;
            size = larger;
        }
        (cases[0]->job.api_test ? add_batch : add_bundle)(&bundles, cases, size);
    }
    return bundles;
}

void free_bundles(struct bundles *bundles)
{
    for (size_t i = 0; i < bundles->count; i++) {
        free(bundles->items[i].cases);
        free(bundles->items[i].rows);
    }
    free(bundles->items);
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
