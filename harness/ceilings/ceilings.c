#include "ceilings/ceilings.h"

#include "ceilings/probes.h"

#include <math.h>
#include <stdlib.h>

/* A short --timeout is meant for small cases, and the copy is never small. */
#define LEAST_DEADLINE_SECONDS 30.0

_Static_assert((int)CEILING_KIND_COUNT <= (int)MOST_CEILINGS, "a case has room for each");

struct ceiling {
    struct test_case test_case;
    struct held_case held;
};

static struct ceiling *find_ceiling(const struct ceilings *ceilings, const struct job *probe)
{
    for (struct ceiling *one = ceilings->items; one < ceilings->items + ceilings->count; one++) {
        const struct job *job = &one->test_case.job;
        if (job->device == probe->device && job->threads == probe->threads &&
            same_problem(&job->problem, &probe->problem))
            return one;
    }
    return NULL;
}

void plan_ceilings(struct ceilings *ceilings, const struct test_case *beside)
{
    if (beside->job.api_test)
        return;
    for (enum ceiling_kind kind = 0; kind < CEILING_KIND_COUNT; kind++) {
        struct job job = probe_job(kind, &beside->job, ceilings->effort);
        if (find_ceiling(ceilings, &job))
            continue;
        job.id = SIZE_MAX - ceilings->count;
        char *name = clvet_format("ceiling/%s/%s", job.problem.workload->name,
                                  clvet_type_info(job.problem.type)->name);
        ceilings->items = clvet_grow(ceilings->items, ceilings->count, sizeof *ceilings->items);
        ceilings->items[ceilings->count++] =
            (struct ceiling){{.name = name, .job = job, .device_number = beside->device_number}};
    }
}

/* The probes are exact on every device, so equal problems share a dataset. */
static const struct job *first_with_problem(const struct ceilings *ceilings, const struct job *job)
{
    const struct ceiling *one = ceilings->items;
    while (!same_problem(&one->test_case.job.problem, &job->problem))
        one++;
    return &one->test_case.job;
}

uint64_t ceiling_dataset_bytes(const struct ceilings *ceilings)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < ceilings->count; i++) {
        const struct job *job = &ceilings->items[i].test_case.job;
        if (first_with_problem(ceilings, job) == job)
            bytes += dataset_bytes(&job->problem);
    }
    return bytes;
}

static void conclude(const struct test_case *test_case, json_t *record, void *journal)
{
    json_object_set_new(record, "kind", json_string("ceiling"));
    json_object_del(record, "replay");
    for (enum clvet_status status = CLVET_PASS; status <= CLVET_TIMEOUT; status++)
        if (has_failed(record) && has_status(record, status))
            record_incident(journal, test_case->job.device->id, status, "%s: %s", test_case->name,
                            text_of(record, "reason"));
    add_record(journal, record);
}

void prepare_ceilings(struct ceilings *ceilings, struct slot *slot)
{
    struct campaign *campaign = slot->campaign;
#ifdef CLVET_HAVE_OPENMP
    register_host_probes();
#endif
    ceilings->rules = (struct turn_rules){slot, fmax(timeout_of(campaign), LEAST_DEADLINE_SECONDS),
                                          .conclude = conclude, .context = campaign->journal};
    for (struct ceiling *one = ceilings->items; one < ceilings->items + ceilings->count; one++) {
        struct job *job = &one->test_case.job;
        json_t *report = json_object();
        job->data = first_with_problem(ceilings, job)->data;
        enum clvet_status status = job->data ? CLVET_PASS : prepare_data(slot, job, report);
        one->held = hold_case(&one->test_case, &ceilings->rules);
        one->held.finished = status != CLVET_PASS;
        if (one->held.finished)
            conclude(&one->test_case, make_case_record(campaign, &one->test_case, status, report),
                     campaign->journal);
        json_decref(report);
    }
    keep_datasets(&slot->datasets);
}

void attach_ceilings(const struct ceilings *ceilings, struct held_case *held)
{
    for (enum ceiling_kind kind = 0; kind < CEILING_KIND_COUNT; kind++) {
        struct job job = probe_job(kind, &held->test_case->job, ceilings->effort);
        struct ceiling *found = find_ceiling(ceilings, &job);
        held->ceilings[kind] = found ? &found->held : NULL;
    }
}

void finish_ceilings(struct ceilings *ceilings)
{
    for (struct ceiling *one = ceilings->items; one < ceilings->items + ceilings->count; one++) {
        struct held_case *held = &one->held;
        if (!held->finished && held->generation > 0 && check_case(held))
            finish_case(held);
        free(one->test_case.name);
    }
    free(ceilings->items);
}
