#include "schedule/footprint.h"

#include "kernel_files/launch.h"
#include "settings/configuration.h"
#include "settings/layout.h"
#include "worker/dataset.h"

#include <clvet/checks.h>

#include <math.h>
#include <stdlib.h>

/* What a driver and its compiler take in a worker, and its context on a card. */
#define WORKER_HOST_BYTES (768.0 * (1 << 20))
#define WORKER_DEVICE_BYTES (512.0 * (1 << 20))

static double largest_buffer_bytes(const struct clvet_problem *problem)
{
    double most = 0;
    for (size_t i = 0; i < clvet_buffer_count(problem->workload); i++)
        most = fmax(most, (double)clvet_buffer_bytes(problem, i));
    return most;
}

double shared_host_bytes(const struct clvet_problem *problem)
{
    return (double)dataset_bytes(problem) + largest_buffer_bytes(problem); /* staging */
}

struct footprint case_footprint(const struct job *job)
{
    const struct clvet_family *families[CLVET_MAX_FAMILIES];
    size_t family_count = list_families(job, families);
    double timed = 0, other = 0; /* `run` holds the timed family while it checks each other one */
    for (size_t f = 0; f < family_count && (timed == 0 || job->effort.checks_every_family); f++) {
        struct clvet_plan plan;
        if (!configure(&plan, job, families[f], job->device->limits))
            continue;
        double bytes = 1; /* a plan with no buffers fits too */
        for (size_t i = 0; i < plan_buffer_count(&plan); i++)
            bytes += (double)(plan_buffer(&plan, i).bytes + 2 * guard_bytes(job));
        clvet_free_plan(&plan);
        if (timed > 0)
            other = fmax(other, bytes);
        else
            timed = bytes;
    }
    bool on_host = job->device->shares_host_memory || job->memory != MEMORY_COPY;
    return (struct footprint){timed + other, on_host ? timed + other : 0};
}

/* Two on the device, and on the host what they must hold and what they are found to. */
struct footprint large_buffers_footprint(const struct device *device)
{
    const double two = 2.0 * CLVET_LARGEST_MEMORY_CAP;
    return (struct footprint){two, device->shares_host_memory ? 2 * two : two};
}

static char *explain_shortage(const char *what, double needed, double present)
{
    return clvet_format("it needs %s of %s memory, and %s of the %s there can be used",
                        format_bytes(needed).text, what, format_bytes(present * USABLE_MEMORY).text,
                        format_bytes(present).text);
}

/* A kernel file can tell what is wrong with the setting that --set asks for. */
static char *explain_lack_of_settings(const struct job *job)
{
    const struct words *assignments = &job->settings->assignments;
    struct clvet_plan plan = {job->problem, job->device->limits, job->variant->families[0]};
    for (size_t i = 0; i < clvet_parameter_count(plan.family); i++) {
        const char *pinned = find_assignment(assignments, plan.family->parameters[i].name);
        plan.parameter[i] = pinned ? strtoul(pinned, NULL, 10) : plan.family->parameters[i].preset;
    }
    char *flaw = plan.family->text ? check_launch(&plan).text : NULL;
    return flaw ? flaw
                : clvet_format("no configuration of its kernels fits the device's limits%s",
                               assignments->count ? " and --set" : "");
}

char *explain_misfit(const struct job *job)
{
    const struct device *device = job->device;
    double host = (double)host_memory_bytes(), shared = shared_host_bytes(&job->problem);
    if (shared > host * USABLE_MEMORY)
        return explain_shortage("host", shared, host);
    double buffer = largest_buffer_bytes(&job->problem) + 3 * (double)guard_bytes(job);
    if (buffer > (double)device->limits.buffer_bytes)
        return clvet_format("it needs a buffer of %s with its guard zones, and the device's memory "
                            "allows %s",
                            format_bytes(buffer).text,
                            format_bytes((double)device->limits.buffer_bytes).text);

    struct footprint own = case_footprint(job);
    if (own.device_bytes == 0)
        return explain_lack_of_settings(job);
    if (own.device_bytes > (double)device->memory_bytes * USABLE_MEMORY)
        return explain_shortage("device", own.device_bytes, (double)device->memory_bytes);
    if (shared + own.host_bytes > host * USABLE_MEMORY)
        return explain_shortage("host", shared + own.host_bytes, host);
    return NULL;
}

size_t count_jobs_that_fit(const struct device_list *devices, size_t wanted, struct footprint each)
{
    double host_bytes = each.host_bytes + WORKER_HOST_BYTES * (double)devices->count;
    double count = fmin((double)wanted, (double)host_memory_bytes() * USABLE_MEMORY / host_bytes);
    for (size_t i = 0; i < devices->count; i++) {
        const struct device *device = devices->items[i];
        double bytes = each.device_bytes + (device->shares_host_memory ? 1 : WORKER_DEVICE_BYTES);
        count = fmin(count, (double)device->memory_bytes * USABLE_MEMORY / bytes);
    }
    return clvet_max((size_t)count, 1);
}
