#include "worker/verify.h"

#include "worker/channel.h"
#include "worker/signature.h"

#include <clvet/compare.h>

#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 1024 };

static void verify_guard(const struct instance *instance, size_t buffer, enum zone zone,
                         const char *occasion)
{
    struct buffer_layout layout = plan_buffer(&instance->plan, buffer);
    size_t size = clvet_type_info(clvet_type_info(layout.type)->scalar)->size;
    size_t count = zone_bytes(&instance->buffers[buffer], zone) / size;
    if (count == 0)
        return;
    const void *found = download_zone(instance, buffer, zone);
    struct canary canary = instance_canary(instance, buffer, zone);
    for (size_t distance = 0; distance < count; distance++)
        if (!is_canary(canary, found, zone == BACK_GUARD ? distance : count - 1 - distance))
            clvet_fail_fatally("%sthe guard zone %s %s was overwritten, %zu bytes from the buffer",
                               occasion, zone == BACK_GUARD ? "after" : "before", layout.name,
                               distance * size);
}

struct unchanged {
    enum clvet_type scalar;
    const double *values;
    const char *found;
    atomic_size_t *changed; /* the index of a value that differs */
};

static void find_change(const void *context, size_t begin, size_t end)
{
    const struct unchanged *job = context;
    size_t size = clvet_type_info(job->scalar)->size;
    _Alignas(double) char uploaded[BLOCK * sizeof(double)];
    for (size_t first = begin; first < end; first += BLOCK) {
        size_t count = clvet_min(BLOCK, end - first);
        const char *found = job->found + first * size;
        clvet_encode(job->scalar, job->values + first, uploaded, count);
        if (memcmp(uploaded, found, count * size) == 0)
            continue;
        size_t byte = 0;
        while (uploaded[byte] == found[byte])
            byte++;
        *job->changed = first + byte / size;
        return;
    }
}

static void verify_unchanged(struct instance *instance, size_t buffer, const char *occasion)
{
    struct buffer_layout layout = plan_buffer(&instance->plan, buffer);
    const struct clvet_type_info *type = clvet_type_info(layout.type);
    atomic_size_t changed = SIZE_MAX;
    struct unchanged job = {type->scalar, instance->contents[buffer],
                            download_zone(instance, buffer, BODY), &changed};
    clvet_parallel_for((size_t)layout.bytes / type->size * type->components, 2, find_change, &job);
    if (changed != SIZE_MAX && instance->job.problem.workload->may_overwrite_inputs)
        instance->is_restored[buffer] = true;
    else if (changed != SIZE_MAX)
        clvet_fail_fatally("%sthe input %s came back changed, at element %zu", occasion,
                           layout.name, changed / type->components);
}

/* JSON has no NaN or infinity. */
static json_t *json_figure(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

/* In full, which a double cannot give of a 64-bit integer. The case owns it. */
static const char *spell_value(enum clvet_type type, const double *value)
{
    if (type == CLVET_I64)
        return clvet_own_memory(clvet_format("%" PRId64, (int64_t)clvet_held_integer(type, value)));
    if (type == CLVET_U64)
        return clvet_own_memory(clvet_format("%" PRIu64, clvet_held_integer(type, value)));
    int digits = clvet_type_info(type)->arithmetic == CLVET_F64 ? 17 : 10;
    return clvet_own_memory(clvet_format("%.*g", digits, *value));
}

/* Too few work-items are the usual cause, where a kernel file gives the range. The case owns it. */
static const char *describe_unwritten(const struct clvet_step *step)
{
    char *text = clvet_format(" (never written");
    for (size_t axis = 0; axis < step->axes; axis++)
        clvet_append(&text, "%s%zu", axis ? "x" : " by a range of ", step->items[axis]);
    clvet_append(&text, ")");
    return clvet_own_memory(text);
}

static _Noreturn void fail_comparison(const struct instance *instance, size_t buffer,
                                      const void *found, struct clvet_comparison result,
                                      const char *occasion)
{
    const struct clvet_problem *problem = &instance->job.problem;
    char *element = clvet_own_memory(clvet_value_name(problem, buffer, result.worst));
    report_fields(json_pack("{so s{ss so so so}}", "bound_used", json_figure(result.bound_used),
                            "worst", "element", element, "expected", json_figure(result.expected),
                            "actual", json_figure(result.actual), "bound",
                            json_figure(result.bound)));
    bool untouched = is_canary(instance_canary(instance, buffer, BODY), found, result.worst);
    enum clvet_type type = clvet_buffer_type(problem, buffer);
    const double *expected = &result.expected;
    if (clvet_is_wide_integer(type) && !problem->workload->residual) {
        expected = &instance->job.data->values[buffer][result.worst];
        clvet_decode(type, (const uint64_t *)found + result.worst, &result.actual, 1);
    }
    clvet_fail(
        "%s%zu of %zu values are wrong; the worst is %s%s: expected %s, actual %s%s, "
        "bound %.3g%s",
        occasion, result.wrong, result.compared,
        problem->workload->residual ? "the residual at " : "", element, spell_value(type, expected),
        spell_value(type, &result.actual),
        untouched ? describe_unwritten(instance->plan.steps) : "", result.bound,
        (const char *)clvet_own_memory(hint_at_buffer_types(&instance->plan, instance->launches)));
}

/* Poison is a NaN too. */
static void verify_nans_were_written(const struct instance *instance, size_t buffer,
                                     const void *found, const char *occasion)
{
    const struct clvet_data *data = instance->job.data;
    struct canary canary = instance_canary(instance, buffer, BODY);
    size_t count = clvet_value_count(&data->problem, buffer);
    for (size_t i = 0; i < count && !clvet_type_info(canary.type)->is_integer; i++)
        if (isnan(data->values[buffer][i]) && isfinite(data->bounds[buffer][i]) &&
            is_canary(canary, found, i))
            clvet_fail("%s%s should be NaN, and was never written", occasion,
                       (const char *)clvet_own_memory(clvet_value_name(&data->problem, buffer, i)));
}

static double verify_output(const struct instance *instance, size_t buffer, const char *occasion)
{
    const struct clvet_workload *workload = instance->job.problem.workload;
    const void *found = download_zone(instance, buffer, BODY);
    dump_buffer(&instance->job.settings->files, &instance->job.problem, buffer, found);
    struct clvet_comparison result = clvet_compare(instance->job.data, buffer, found);
    if (workload->expects_wrong_outputs && result.passed)
        clvet_fail("%s%s is right, and was expected to be wrong", occasion,
                   clvet_buffer_at(workload, buffer)->name);
    if (workload->expects_wrong_outputs)
        return 0;
    if (!result.passed)
        fail_comparison(instance, buffer, found, result, occasion);
    if (workload->has_special_values)
        verify_nans_were_written(instance, buffer, found, occasion);
    return result.bound_used;
}

void verify_poison(const struct instance *instance)
{
    for (size_t buffer = 0; buffer < plan_buffer_count(&instance->plan); buffer++) {
        struct buffer_layout layout = plan_buffer(&instance->plan, buffer);
        if (layout.role != CLVET_OUTPUT)
            continue;
        const void *found = download_zone(instance, buffer, BODY);
        struct canary canary = instance_canary(instance, buffer, BODY);
        size_t count = clvet_value_count(&instance->job.problem, buffer);
        /* Writes are lost in whole cache lines at least, so one value in 8 is enough to look at. */
        for (size_t i = 0; i < count; i += 8)
            if (!is_canary(canary, found, i))
                clvet_fail("a write to %s after a launch was lost, at %s", layout.name,
                           clvet_value_name(&instance->job.problem, buffer, i));
    }
}

void verify_surroundings(struct instance *instance, const char *occasion)
{
    clvet_phase("downloading and comparing");
    for (size_t buffer = 0; buffer < plan_buffer_count(&instance->plan); buffer++) {
        verify_guard(instance, buffer, FRONT_GUARD, occasion);
        verify_guard(instance, buffer, BACK_GUARD, occasion);
        if (instance->contents[buffer] && !instance->is_restored[buffer])
            verify_unchanged(instance, buffer, occasion);
    }
}

double verify_instance(struct instance *instance, const char *occasion)
{
    verify_surroundings(instance, occasion);
    double bound_used = -1;
    for (size_t buffer = 0; buffer < plan_buffer_count(&instance->plan); buffer++)
        if (clvet_is_compared(plan_buffer(&instance->plan, buffer).role))
            bound_used = fmax(bound_used, verify_output(instance, buffer, occasion));
    CLVET_REQUIRE(bound_used >= 0 || !instance->plan.family->text,
                  "it ran, but it expects nothing, so nothing was checked");
    CLVET_EXPECT(bound_used >= 0, "there is no output to compare");
    return bound_used;
}
