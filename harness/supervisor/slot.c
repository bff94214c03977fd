#include "supervisor/slot.h"

#include "transcript/transcript.h"
#include "worker/open_device.h"
#include "worker/tasks.h"

#include <math.h>
#include <stdlib.h>

/* Unloading has no work to do, so it does not get a whole case's time. */
#define UNLOAD_SECONDS 20.0

struct slots open_slots(struct campaign *campaign, size_t count, uint64_t first_bytes,
                        uint64_t other_bytes)
{
    struct slots slots = {clvet_allocate(count, sizeof *slots.items), count,
                          clvet_allocate(1, sizeof *slots.memory)};
    *slots.memory =
        map_arena(arena_part_bytes(first_bytes) + (count - 1) * arena_part_bytes(other_bytes));
    size_t device_count = campaign->scheduler.devices->count;
    bool no_fork = campaign->settings->processes.no_fork;
    for (size_t i = 0; i < count; i++) {
        slots.items[i] = (struct slot){campaign,
                                       clvet_allocate(device_count, sizeof(struct worker)),
                                       {.is_thread = no_fork},
                                       take_arena_part(slots.memory, i ? other_bytes : first_bytes),
                                       .is_contended = count > 1};
        slots.items[i].transcript = campaign->settings->repro ? map_transcript() : NULL;
        for (size_t d = 0; d < device_count; d++)
            slots.items[i].devices[d] = (struct worker){no_fork, slots.memory};
    }
    return slots;
}

static void dismiss(struct campaign *campaign, struct worker *worker, const struct device *device)
{
    if (!worker->running)
        return;
    json_t *report = json_object();
    double seconds = fmin(timeout_of(campaign), UNLOAD_SECONDS);
    enum clvet_status status = run_task(worker, close_device_task, "", 0, &seconds, report);
    if (status == CLVET_PASS)
        status = retire_worker(worker, seconds, report);
    if (status != CLVET_PASS)
        record_incident(campaign->journal, device->id, status, "after the last case, %s",
                        text_of(report, "reason"));
    json_decref(report);
}

void close_slot(struct slot *slot)
{
    const struct device_list *devices = slot->campaign->scheduler.devices;
    kill_worker(&slot->reference);
    for (size_t i = 0; i < devices->count; i++)
        dismiss(slot->campaign, &slot->devices[i], devices->items[i]);
    empty_arena(&slot->datasets);
}

void close_slots(struct slots *slots)
{
    for (size_t i = 0; i < slots->count; i++) {
        close_slot(&slots->items[i]);
        free(slots->items[i].devices);
        unmap_transcript(slots->items[i].transcript);
    }
    free(slots->items);
    free(slots->memory);
}

enum clvet_status prepare_data(struct slot *slot, struct job *job, json_t *report)
{
    job->data = add_dataset(&slot->datasets, &job->problem, job->settings->seed,
                            device_arithmetic(job->device, job->problem.type));
    bool needs_driver = job->problem.workload->reference_family != NULL;
    double seconds = needs_driver ? timeout_of(slot->campaign) : INFINITY;
    enum clvet_status status =
        run_task(&slot->reference, reference_task, job, sizeof *job, &seconds, report);
    if (needs_driver)
        kill_worker(&slot->reference);
    if (status != CLVET_PASS)
        job->data = NULL;
    return status;
}
