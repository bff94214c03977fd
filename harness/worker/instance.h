/* A plan made real on the worker's device: built kernels and filled buffers. */
#ifndef HARNESS_WORKER_INSTANCE_H
#define HARNESS_WORKER_INSTANCE_H

#include "settings/configuration.h"
#include "settings/layout.h"
#include "worker/canary.h"

enum { MAX_PLAN_BUFFERS = CLVET_MAX_LISTED_BUFFERS + CLVET_MAX_EXTRA_BUFFERS };

struct instance {
    struct job job;
    struct clvet_plan plan;
    struct launch *launches;
    struct buffer buffers[MAX_PLAN_BUFFERS];
    size_t allocated_count;                   /* of the buffers */
    const double *contents[MAX_PLAN_BUFFERS]; /* of inputs and tables; NULL for the others */
    bool is_restored[MAX_PLAN_BUFFERS];       /* before each run, since the plan overwrites it */
    bool has_other_poison;                    /* an integer can be right and look like poison */
    uint64_t build_ns;
    double bound_used; /* by the checks before the timing */
    size_t batch;      /* runs of the plan in a timed sample */
};

/* For an allocated instance with only its job set. Returns false if no configuration of the family
 * fits the device. It can be destroyed however far this came. */
bool set_up_instance(struct instance *instance, const struct clvet_family *family);
void destroy_instance(struct instance *instance);

/* Names the family and its parameters in the record, so that a failure is charged to them. */
void report_configuration(const struct clvet_plan *plan);

/* Outputs and scratch. */
void poison_instance(const struct instance *instance);

struct sample {
    uint64_t host_ns;
    int64_t event_ns;
};

/* Whether the plan can run several times on end: it overwrites nothing that it reads. */
bool is_repeatable(const struct instance *instance);

struct sample run_instance(const struct instance *instance, size_t repeats);

/* Host memory for one transfer, valid until the next call. 0 bytes frees it. */
void *staging_memory(size_t bytes);

/* The pattern of one zone of one of the instance's buffers. */
struct canary instance_canary(const struct instance *instance, size_t buffer, enum zone zone);

/* Both return staging memory: with a zone as it is on the device, or with room for a body
 * and what it holds before a run, if that is not poison. */
void *download_zone(const struct instance *instance, size_t buffer, enum zone zone);
void *stage_contents(const struct instance *instance, size_t buffer);

#endif
