#include "worker/instance.h"

#include "libraries/call.h"
#include "worker/channel.h"
#include "worker/signature.h"

#include <stdlib.h>
#include <string.h>

enum { HOST_GUARD_BYTES = 4096 };

static _Thread_local size_t instance_count; /* that have been set up, and not destroyed */

static const struct backend *backend_of(const struct instance *instance)
{
    return instance->job.device->backend;
}

static struct kernel build_kernel(const struct instance *instance, const struct clvet_step *step)
{
    const struct clvet_plan *plan = &instance->plan;
    const struct backend *backend = backend_of(instance);
    const char *macros = clvet_own_memory(step_macros(plan, step));
    if (is_built_as_it_is(plan->family))
        return backend->build_text(clvet_own_memory(step_text(plan, step)), step->kernel, macros);
    if (!backend->build_text)
        require_portable_step(step);
    if (!backend->runs_on_host && plan->problem.type > CLVET_CF64)
        clvet_fail("the prelude has no elements of type %s: give the family .no_prelude",
                   clvet_type_info(plan->problem.type)->name);
    return backend->build(clvet_own_memory(source_name(plan->problem.workload, step->source)),
                          step->kernel, plan->problem.type, macros);
}

static struct launch build_step(const struct instance *instance, const struct clvet_step *step)
{
    if (step->operation)
        return (struct launch){.step = step};
    const struct clvet_plan *plan = &instance->plan;
    size_t owned = clvet_owned_count();
    struct launch launch = {
        .kernel = build_kernel(instance, step),
        .step = step,
        .group = {step->group[0], step->group[1], step->group[2]},
    };
    clvet_release_owned_after(owned);
    check_signature(plan, &launch);

    if (step_group_size(step) > 0)
        return launch;
    if (step->axes || launch.kernel.required_group[0]) {
        memcpy(launch.group, launch.kernel.required_group, sizeof launch.group);
    } else {
        size_t limit = clvet_min(plan->device.group_extents[0], plan->device.group_size);
        launch.group[0] = clvet_min(DEFAULT_GROUP_SIZE, clvet_min(limit, launch.kernel.group_size));
        launch.group[1] = launch.group[2] = 1;
    }
    return launch;
}

void report_configuration(const struct clvet_plan *plan)
{
    report_fields(setting_to_json(setting_of(plan)));
}

/* A kernel's own limits are known only once it is built. If one is too low for the plan, this
 * lowers `limits` to match and returns false. */
static bool build_plan(struct instance *instance, struct clvet_limits *limits)
{
    const struct clvet_plan *plan = &instance->plan;
    CLVET_EXPECT(plan->step_count > 0, "the plan has no steps");
    instance->launches = clvet_allocate(plan->step_count, sizeof *instance->launches);
    for (size_t i = 0; i < plan->step_count; i++) {
        const struct clvet_step *step = &plan->steps[i];
        instance->launches[i] = build_step(instance, step);
        struct kernel kernel = instance->launches[i].kernel;
        if (step_group_size(step) > kernel.group_size) {
            limits->group_size = kernel.group_size;
            return false;
        }
        if (step->local_bytes > 0 &&
            kernel.local_bytes > instance->job.device->limits.local_bytes) {
            limits->local_bytes = step->local_bytes - 1;
            return false;
        }
    }
    return true;
}

static bool build_what_fits(struct instance *instance, const struct clvet_family *family)
{
    uint64_t start = clvet_now_ns();
    struct clvet_limits limits = instance->job.device->limits;
    while (configure(&instance->plan, &instance->job, family, limits)) {
        report_configuration(&instance->plan);
        if (build_plan(instance, &limits)) {
            instance->build_ns = clvet_now_ns() - start;
            return true;
        }
        free(instance->launches);
        instance->launches = NULL;
        clvet_free_plan(&instance->plan);
    }
    return false;
}

void *staging_memory(size_t bytes)
{
    static _Thread_local void *memory;
    static _Thread_local size_t capacity;
    if (bytes > capacity || bytes == 0) {
        free(memory);
        memory = bytes ? allocate_pages(bytes) : NULL;
        capacity = bytes;
    }
    return memory;
}

struct canary instance_canary(const struct instance *instance, size_t buffer, enum zone zone)
{
    return (struct canary){plan_buffer(&instance->plan, buffer).type,
                           buffer + (zone == BODY && instance->has_other_poison), zone};
}

static void upload_canary(const struct instance *instance, size_t buffer, enum zone zone)
{
    size_t bytes = zone_bytes(&instance->buffers[buffer], zone);
    if (bytes == 0)
        return;
    void *staging = staging_memory(bytes);
    fill_canary(instance_canary(instance, buffer, zone), staging, bytes);
    backend_of(instance)->transfer(&instance->buffers[buffer], zone, TO_DEVICE, staging);
}

void *download_zone(const struct instance *instance, size_t buffer, enum zone zone)
{
    /* Another buffer's pattern first, or a read that does nothing could find the right data. */
    size_t bytes = zone_bytes(&instance->buffers[buffer], zone);
    char *staging = staging_memory(bytes + HOST_GUARD_BYTES), guard[HOST_GUARD_BYTES];
    struct canary other = instance_canary(instance, buffer, zone);
    other.buffer += 2;
    fill_canary(other, staging, bytes + sizeof guard);
    memcpy(guard, staging + bytes, sizeof guard);
    backend_of(instance)->transfer(&instance->buffers[buffer], zone, FROM_DEVICE, staging);
    if (memcmp(guard, staging + bytes, sizeof guard) != 0)
        clvet_fail_fatally(
            "a read of %zu bytes of %s went past the end of the host's memory for it", bytes,
            plan_buffer(&instance->plan, buffer).name);
    return staging;
}

struct encoding {
    enum clvet_type scalar;
    const double *values;
    char *elements;
};

static void encode_range(const void *context, size_t begin, size_t end)
{
    const struct encoding *job = context;
    clvet_encode(job->scalar, job->values + begin,
                 job->elements + begin * clvet_type_info(job->scalar)->size, end - begin);
}

void *stage_contents(const struct instance *instance, size_t buffer)
{
    size_t bytes = instance->buffers[buffer].body_bytes;
    struct buffer_layout layout = plan_buffer(&instance->plan, buffer);
    if (layout.role == CLVET_IN_OUT)
        return memcpy(staging_memory(bytes), instance->job.data->initial[buffer], bytes);
    struct encoding job = {clvet_type_info(layout.type)->scalar, instance->contents[buffer],
                           staging_memory(bytes)};
    if (job.values)
        clvet_parallel_for(bytes / clvet_type_info(job.scalar)->size, 1, encode_range, &job);
    return job.elements;
}

static void create_buffer(struct instance *instance, size_t index)
{
    struct buffer_layout layout = plan_buffer(&instance->plan, index);
    struct buffer *buffer = &instance->buffers[index];
    *buffer =
        (struct buffer){instance->job.memory, layout.image.type ? 0 : guard_bytes(&instance->job),
                        (size_t)layout.bytes, .image = layout.image};
    backend_of(instance)->allocate(buffer);
    instance->allocated_count++;
    upload_canary(instance, index, FRONT_GUARD);
    upload_canary(instance, index, BACK_GUARD);
}

static void upload_contents(const struct instance *instance, size_t index)
{
    backend_of(instance)->transfer(&instance->buffers[index], BODY, TO_DEVICE,
                                   stage_contents(instance, index));
}

static void fill_buffer(struct instance *instance, size_t index)
{
    struct buffer_layout layout = plan_buffer(&instance->plan, index);
    if (layout.role == CLVET_INPUT)
        instance->contents[index] = instance->job.data->values[index];
    if (layout.role == CLVET_TABLE)
        instance->contents[index] = fill_table(&instance->plan, index);
    instance->is_restored[index] = layout.role == CLVET_IN_OUT;
    if (instance->contents[index] || instance->is_restored[index]) {
        upload_canary(instance, index, BODY); /* recycled memory may hold these very inputs */
        upload_contents(instance, index);
    }
}

static void prepare_libraries(struct instance *instance)
{
    const struct job *job = &instance->job;
    uint64_t start = clvet_now_ns();
    json_t *versions = open_libraries(backend_of(instance), &instance->plan);
    if (json_object_size(versions) > 0)
        report_fields(json_pack("{sO}", "libraries", versions));
    json_decref(versions);
    struct call common = {.backend = backend_of(instance),
                          .type = job->problem.type,
                          .threads = job->threads,
                          .planning_seconds = job->settings->planning_seconds};
    prepare_calls(common, &instance->plan, instance->buffers, instance->launches);
    instance->build_ns += clvet_now_ns() - start;
}

bool set_up_instance(struct instance *instance, const struct clvet_family *family)
{
    clvet_phase("building the kernels");
    if (instance_count++ == 0 && backend_of(instance)->trim_kernels)
        backend_of(instance)->trim_kernels();
    if (!build_what_fits(instance, family))
        return false;
    clvet_phase("uploading");
    for (size_t i = 0; i < plan_buffer_count(&instance->plan); i++)
        create_buffer(instance, i);
    prepare_libraries(instance);
    clvet_phase("uploading");
    for (size_t i = 0; i < plan_buffer_count(&instance->plan); i++)
        fill_buffer(instance, i);
    return true;
}

void destroy_instance(struct instance *instance)
{
    clvet_phase("releasing the buffers");
    release_calls(instance->launches, instance->launches ? instance->plan.step_count : 0);
    for (size_t i = 0; i < instance->allocated_count; i++) {
        backend_of(instance)->release(&instance->buffers[i]);
        if (plan_buffer(&instance->plan, i).role == CLVET_TABLE)
            free((double *)instance->contents[i]);
    }
    free(instance->launches);
    clvet_free_plan(&instance->plan);
    free(instance);
    instance_count--;
}

static void soil_memory(const struct instance *instance)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < instance->plan.step_count; i++)
        bytes +=
            instance->launches[i].kernel.local_bytes + step_local_bytes(instance->launches[i].step);
    if (backend_of(instance)->soil_memory)
        backend_of(instance)->soil_memory(instance->job.device, bytes,
                                          instance->has_other_poison ? 0 : JUNK);
}

void poison_instance(const struct instance *instance)
{
    clvet_phase("poisoning the outputs");
    for (size_t i = 0; i < plan_buffer_count(&instance->plan); i++)
        if (!instance->contents[i] && !instance->is_restored[i])
            upload_canary(instance, i, BODY);
    if (is_built_as_it_is(instance->plan.family))
        soil_memory(instance);
}

bool is_repeatable(const struct instance *instance)
{
    return !memchr(instance->is_restored, true, sizeof instance->is_restored);
}

struct sample run_instance(const struct instance *instance, size_t repeats)
{
    struct launch_list list = {instance->launches, instance->plan.step_count, instance->buffers,
                               instance->job.threads};
    clvet_phase("running the kernels");
    for (size_t i = 0; i < instance->allocated_count; i++)
        if (instance->is_restored[i])
            upload_contents(instance, i);
    uint64_t start = clvet_now_ns();
    int64_t event_ns = backend_of(instance)->run(&list, repeats);
    return (struct sample){clvet_now_ns() - start, event_ns};
}
