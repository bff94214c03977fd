#include "worker/verify.h"

#include "worker/channel.h"

#include <clvet/compare.h>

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

static void verify_unchanged(const struct instance *instance, size_t buffer, const char *occasion)
{
    struct buffer_layout layout = plan_buffer(&instance->plan, buffer);
    const struct clvet_type_info *type = clvet_type_info(layout.type);
    atomic_size_t changed = SIZE_MAX;
    struct unchanged job = {type->scalar, instance->contents[buffer],
                            download_zone(instance, buffer, BODY), &changed};
    clvet_parallel_for((size_t)layout.bytes / type->size * type->components, 2, find_change, &job);
    if (changed != SIZE_MAX)
        clvet_fail_fatally("%sthe input %s came back changed, at element %zu", occasion,
                           layout.name, changed / type->components);
}

/* JSON has no NaN or infinity. */
static json_t *json_figure(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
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
    int digits = clvet_type_info(problem->type)->arithmetic == CLVET_F64 ? 17 : 10;
    clvet_fail("%s%zu of %zu values are wrong; the worst is %s%s: expected %.*g, actual %.*g%s, "
               "bound %.3g",
               occasion, result.wrong, result.compared,
               problem->workload->residual ? "the residual at " : "", element, digits,
               result.expected, digits, result.actual, untouched ? " (never written)" : "",
               result.bound);
}

static double verify_output(const struct instance *instance, size_t buffer, const char *occasion)
{
    const void *found = download_zone(instance, buffer, BODY);
    dump_buffer(&instance->job.settings->files, &instance->job.problem, buffer, found);
    struct clvet_comparison result = clvet_compare(instance->job.data, buffer, found);
    if (!result.passed)
        fail_comparison(instance, buffer, found, result, occasion);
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

double verify_instance(const struct instance *instance, const char *occasion)
{
    clvet_phase("downloading and comparing");
    size_t buffer_count = plan_buffer_count(&instance->plan);
    for (size_t buffer = 0; buffer < buffer_count; buffer++) {
        verify_guard(instance, buffer, FRONT_GUARD, occasion);
        verify_guard(instance, buffer, BACK_GUARD, occasion);
        if (instance->contents[buffer])
            verify_unchanged(instance, buffer, occasion);
    }
    double bound_used = -1;
    for (size_t buffer = 0; buffer < buffer_count; buffer++)
        if (plan_buffer(&instance->plan, buffer).role == CLVET_OUTPUT)
            bound_used = fmax(bound_used, verify_output(instance, buffer, occasion));
    CLVET_EXPECT(bound_used >= 0, "there is no output to compare");
    return bound_used;
}
