/* What one job has to itself: a worker for each device, one that computes references, and the
 * memory for those. */
#ifndef HARNESS_SUPERVISOR_SLOT_H
#define HARNESS_SUPERVISOR_SLOT_H

#include "supervisor/campaign.h"

struct slot {
    struct campaign *campaign;
    struct worker *devices;
    struct worker reference;
    struct arena datasets;
    bool is_contended;             /* other jobs are at work, so its times mean little */
    struct transcript *transcript; /* with --repro */
    size_t trial_count;
};

struct slots {
    struct slot *items;
    size_t count;
    struct arena *memory;
};

/* The sizes are the most that the datasets held at one time will take, in the first slot and in
 * each of the others. */
struct slots open_slots(struct campaign *campaign, size_t count, uint64_t first_bytes,
                        uint64_t other_bytes);

/* Lets its drivers unload, and records an incident if one does not do so cleanly. */
void close_slot(struct slot *slot);

/* Closes those that are still open. */
void close_slots(struct slots *slots);

/* Adds a dataset for the job's problem and device, and sets `job->data` if it could be filled. Only
 * reference kernels have a deadline, and the worker that ran them is not used again. */
enum clvet_status prepare_data(struct slot *slot, struct job *job, json_t *report);

#endif
