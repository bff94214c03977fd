#include "worker/tasks.h"

#include "base/statistics.h"
#include "worker/channel.h"
#include "worker/dataset.h"
#include "worker/open_device.h"
#include "worker/reference_kernels.h"
#include "worker/verify.h"

#include <math.h>
#include <stdlib.h>

/* A fault that shows only sometimes gets several chances, while they are cheap. */
enum { CHECK_BUDGET_NS = 10000000 };
enum { MOST_LAUNCHES_IN_A_BATCH = 2000 };

static _Thread_local struct instance **held;
static _Thread_local size_t held_count;

static struct instance *hold_new_instance(const struct job *job)
{
    held = clvet_grow(held, held_count, sizeof(struct instance *));
    held[held_count] = clvet_allocate(1, sizeof **held);
    held[held_count]->job = *job;
    return held[held_count++];
}

static void let_go(size_t index)
{
    struct instance *instance = held[index];
    held[index] = held[--held_count];
    if (held_count == 0) {
        free(held);
        held = NULL;
    }
    destroy_instance(instance);
}

static void abandon_case(const void *job)
{
    finish_device();
    for (size_t i = held_count; i-- > 0;)
        if (held[i]->job.id == ((const struct job *)job)->id)
            let_go(i);
    clvet_release_owned();
}

void reference_task(const void *argument)
{
    const struct job *job = argument;
    struct clvet_data *data = job->data;
    clvet_phase("generating the inputs");
    data->problem.workload->generate(data);
    if (!job->is_probe)
        load_inputs(&job->settings->files, data);
    round_inputs(data);
    if (!job->is_probe)
        dump_inputs(&job->settings->files, data);
    clear_outputs(data);
    if (data->problem.workload->reference_family)
        run_reference_kernels(job);
    clvet_phase("computing the reference");
    compute_reference(data);
}

static double check_instance(struct instance *instance)
{
    double bound_used = 0;
    uint64_t start = 0; /* of the second launch, since the first may include compiling */
    size_t most = instance->job.effort.checks;
    for (size_t i = 0; i < most && (i == 0 || clvet_now_ns() - start < CHECK_BUDGET_NS); i++) {
        poison_instance(instance);
        run_instance(instance, 1);
        start = i == 0 ? clvet_now_ns() : start;
        bound_used = fmax(bound_used, verify_instance(instance, i ? "in a repeated launch, " : ""));
    }
    return bound_used;
}

/* One disturbed run must not leave a batch so short that the host's clock takes over. */
static double time_batch(const struct instance *instance, size_t batch, double wanted_ns)
{
    const double surely_long_ns = 2e8;
    double took_ns = (double)run_instance(instance, batch).host_ns;
    if (took_ns >= wanted_ns && took_ns < surely_long_ns && instance->job.effort.fewest > 0)
        took_ns = fmin(took_ns, (double)run_instance(instance, batch).host_ns);
    return fmax(took_ns, 1);
}

/* Doubles as the warm-up. */
static size_t choose_batch(const struct instance *instance)
{
    size_t most = is_repeatable(instance)
                      ? clvet_max(MOST_LAUNCHES_IN_A_BATCH / instance->plan.step_count, 1)
                      : 1;
    double wanted_ns = instance->job.effort.sample_ns;
    size_t batch = 1;
    while (wanted_ns > 0) {
        double took_ns = time_batch(instance, batch, wanted_ns);
        if (took_ns >= wanted_ns || batch == most)
            return batch;
        batch = (size_t)fmin(ceil(1.2 * (double)batch * wanted_ns / took_ns), (double)most);
    }
    return batch;
}

/* Medians of repeated transfers of the inputs, or of the outputs. */
static struct transfer time_transfers(const struct instance *instance, enum direction direction)
{
    size_t repeats = instance->job.effort.transfers;
    struct transfer total = {0};
    for (size_t buffer = 0; buffer < plan_buffer_count(&instance->plan); buffer++) {
        enum clvet_role role = plan_buffer(&instance->plan, buffer).role;
        if (!(direction == TO_DEVICE ? clvet_is_generated : clvet_is_compared)(role) ||
            repeats == 0)
            continue;
        void *staging = stage_contents(instance, buffer);
        double api_ns[MOST_TRANSFERS], host_copy_ns[MOST_TRANSFERS];
        for (size_t i = 0; i < repeats; i++) {
            struct transfer one = instance->job.device->backend->transfer(
                &instance->buffers[buffer], BODY, direction, staging);
            api_ns[i] = (double)one.api_ns;
            host_copy_ns[i] = (double)one.host_copy_ns;
        }
        total.api_ns += (uint64_t)quantile(api_ns, repeats, 0.5);
        total.host_copy_ns += (uint64_t)quantile(host_copy_ns, repeats, 0.5);
    }
    return total;
}

static json_t *measure_overheads(const struct instance *instance)
{
    clvet_phase("timing the transfers");
    struct transfer upload = time_transfers(instance, TO_DEVICE);
    struct transfer download = time_transfers(instance, FROM_DEVICE);
    json_t *time = json_pack("{sI sI sI}", "build_ns", (json_int_t)instance->build_ns, "upload_ns",
                             (json_int_t)upload.api_ns, "download_ns", (json_int_t)download.api_ns);
    if (instance->job.memory != MEMORY_COPY)
        json_object_set_new(
            time, "host_copy_ns",
            json_integer((json_int_t)upload.host_copy_ns + (json_int_t)download.host_copy_ns));
    return time;
}

void check_task(const void *argument)
{
    const struct job *job = argument;
    use_device(job->device);
    recover_with(abandon_case);
    const struct clvet_family *families[CLVET_MAX_FAMILIES];
    size_t family_count = list_families(job, families);

    struct instance *timed = NULL;
    json_t *checked = json_array();
    double bound_used = 0;
    for (size_t i = 0; i < family_count && (!timed || job->effort.checks_every_family); i++) {
        struct instance *instance = hold_new_instance(job);
        if (!set_up_instance(instance, families[i])) {
            let_go(held_count - 1);
            clvet_note("no configuration of the %s family fits the device", families[i]->name);
            continue;
        }
        bound_used = fmax(bound_used, check_instance(instance));
        json_array_append_new(checked, json_string(families[i]->name));
        if (timed)
            let_go(held_count - 1);
        else
            timed = instance;
    }
    if (!timed && job->insists)
        clvet_skip("the setting is beyond the built kernels' own limits");
    if (!timed && families[0]->text) /* a kernel file may name one work-group for every device */
        clvet_skip("its work-group is larger than the built kernel's own limit");
    if (!timed) /* the schedule saw one fit the limits that the device reports */
        clvet_fail("the built kernels' own limits leave no configuration that fits");

    report_configuration(&timed->plan);
    timed->bound_used = bound_used;
    json_t *time = measure_overheads(timed);
    timed->batch = choose_batch(timed);
    json_object_set_new(time, "batch", json_integer((json_int_t)timed->batch));
    report_fields(json_pack("{so so}", "families", checked, "time", time));
}

static size_t find_held(const struct job *job)
{
    for (size_t i = 0; i < held_count; i++)
        if (held[i]->job.id == job->id)
            return i;
    clvet_fail("the worker does not hold this case");
}

void sample_task(const void *job)
{
    const struct instance *instance = held[find_held(job)];
    recover_with(abandon_case);
    struct sample sample = run_instance(instance, instance->batch);
    report_fields(json_pack("{sI sI}", "host_ns", (json_int_t)sample.host_ns, "event_ns",
                            (json_int_t)sample.event_ns));
}

void last_sample_task(const void *job)
{
    size_t index = find_held(job);
    struct instance *instance = held[index];
    recover_with(abandon_case);
    instance->has_other_poison = true;
    poison_instance(instance);
    verify_poison(instance);
    sample_task(job);
    double bound_used = verify_instance(instance, "in a timed launch, ");
    report_fields(json_pack("{sf}", "bound_used", fmax(bound_used, instance->bound_used)));
    let_go(index);
}
