#include "stress/attempt.h"

#include "base/clock.h"
#include "schedule/requirements.h"
#include "settings/configuration.h"
#include "settings/space.h"
#include "supervisor/case_record.h"

#include <stdlib.h>
#include <string.h>

/* A failure that is found late may be shrunk for this share of the budget past its end. */
#define GRACE 0.25

bool is_excused(const struct campaign *campaign, const struct test *test, const struct job *job)
{
    char *name = benchmark_case_name(test, &job->problem);
    char *excuse = find_skip_rule(campaign->scheduler.expectations, name, whole_name(test));
    if (!excuse)
        excuse =
            find_unmet_requirement(&campaign->scheduler, &(struct test_case){test, .job = *job},
                                   &(enum clvet_status){CLVET_SKIP});
    if (!excuse)
        excuse = explain_misfit(job);
    bool excused = excuse != NULL;
    free(excuse);
    free(name);
    return excused;
}

static enum clvet_status refresh(struct slot *slot, struct test_case *one, json_t *report)
{
    free(one->name);
    one->name = benchmark_case_name(one->test, &one->job.problem);
    clear_datasets(&slot->datasets);
    return prepare_data(slot, &one->job, report);
}

json_t *attempt_case(struct slot *slot, struct test_case *one)
{
    json_t *report = json_object();
    enum clvet_status status = refresh(slot, one, report);
    json_t *record = status == CLVET_PASS
                         ? run_trial(slot, one, one->job.setting,
                                     (struct trial_limits){timeout_of(slot->campaign)})
                         : make_case_record(slot->campaign, one, status, report);
    json_object_set_new(record, "kind", json_string("trial"));
    json_decref(report);
    return record;
}

struct shrinker {
    struct slot *slot;
    struct test_case *smallest;
    json_t *failure;
    double end_seconds;
    bool has_recurred;
};

/* Adopts the job if it fails in the same way. */
static bool still_fails(struct shrinker *shrinker, struct job job)
{
    struct test_case *one = shrinker->smallest;
    if (seconds_used() > shrinker->end_seconds || !is_candidate(&job, job.setting) ||
        is_excused(shrinker->slot->campaign, one->test, &job))
        return false;
    struct job before = one->job;
    one->job = job;
    json_t *record = attempt_case(shrinker->slot, one);
    bool same = strcmp(text_of(record, "status"), text_of(shrinker->failure, "status")) == 0;
    shrinker->has_recurred |= same;
    json_decref(same ? shrinker->failure : record);
    if (same)
        shrinker->failure = record;
    else
        one->job = before;
    return same;
}

static bool try_length(struct shrinker *shrinker, size_t axis, size_t length)
{
    struct job job = shrinker->smallest->job;
    size_t dim[CLVET_MAX_DIMENSIONS];
    memcpy(dim, job.problem.dim, sizeof dim);
    dim[axis] = length;
    char *refusal = clvet_set_shape(&job.problem, dim);
    /* A shorter hop or window can make an output larger. */
    bool allowed =
        !refusal && dataset_bytes(&job.problem) <= dataset_bytes(&shrinker->smallest->job.problem);
    free(refusal);
    return allowed && still_fails(shrinker, job);
}

/* Tries 1, then takes off ever smaller powers of two, which finds a threshold as bisection does and
 * keeps any remainder that the failure needs. */
static bool shrink_axis(struct shrinker *shrinker, size_t axis)
{
    const size_t *length = &shrinker->smallest->job.problem.dim[axis];
    size_t before = *length;
    if (before == 1 || try_length(shrinker, axis, 1))
        return before > 1;
    for (size_t step = (size_t)1 << clvet_log2(before - 1); step > 0; step /= 2)
        while (step < *length && try_length(shrinker, axis, *length - step)) {
        }
    return *length < before;
}

static void shrink_shape(struct shrinker *shrinker)
{
    for (bool progress = true; progress;) {
        progress = false;
        for (size_t axis = 0; axis < clvet_dimension_count(shrinker->smallest->test->workload);
             axis++)
            progress |= shrink_axis(shrinker, axis);
    }
}

/* Each try costs a build, so all parameters are tried at once before each is tried alone. */
static void move_to_presets(struct shrinker *shrinker)
{
    struct job job = shrinker->smallest->job;
    const struct clvet_family *family = job.setting.family;
    job.setting.family = NULL;
    job.insists = false;
    struct clvet_plan plan;
    if (!configure(&plan, &job, family, job.device->limits))
        return;
    struct setting presets = setting_of(&plan);
    clvet_free_plan(&plan);

    job = shrinker->smallest->job;
    bool differs = !same_setting(job.setting, presets);
    job.setting = presets;
    if (!differs || still_fails(shrinker, job))
        return;
    for (size_t i = 0; i < clvet_parameter_count(family); i++) {
        job = shrinker->smallest->job;
        differs = job.setting.parameter[i] != presets.parameter[i];
        job.setting.parameter[i] = presets.parameter[i];
        if (differs)
            still_fails(shrinker, job);
    }
}

json_t *shrink_case(struct slot *slot, struct test_case *one, json_t *failure)
{
    struct shrinker shrinker = {slot, one, failure,
                                slot->campaign->settings->budget_seconds * (1 + GRACE)};
    struct job copied = one->job;
    copied.memory = MEMORY_COPY;
    if (one->job.memory != MEMORY_COPY)
        still_fails(&shrinker, copied);
    shrink_shape(&shrinker);
    struct setting before = one->job.setting;
    move_to_presets(&shrinker);
    if (!same_setting(before, one->job.setting))
        shrink_shape(&shrinker);

    if (!shrinker.has_recurred && seconds_used() < shrinker.end_seconds &&
        !still_fails(&shrinker, one->job))
        json_object_set_new(
            shrinker.failure, "reason",
            json_sprintf("%s\nIt did not fail again by itself: it may need the cases before it.",
                         text_of(shrinker.failure, "reason")));

    json_t *report = json_object();
    refresh(slot, one, report); /* the last attempt may have been one that passed */
    json_decref(report);
    return shrinker.failure;
}
