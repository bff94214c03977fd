#include "measure/tasks.h"

#include "data/files.h"
#include "libraries/call.h"
#include "measure/dataset.h"
#include "measure/sampling.h"
#include "measure/verify.h"
#include "supervisor/channel.h"

#include <math.h>
#include <stdlib.h>

/* A fault that shows only sometimes gets several chances, while they are cheap. */
enum { CHECK_BUDGET_NS = 10000000 };
enum { MOST_LAUNCHES_IN_A_BATCH = 2000 };

static _Thread_local const struct device *open_device;
static _Thread_local struct instance **held;
static _Thread_local size_t held_count;

static void use_device(const struct device *device)
{
    if (open_device)
        return;
    clvet_phase("opening the device");
    if (!options.no_fork)
        protect_datasets();
    device->backend->open(device);
    open_device = device;
}

void close_device_task(const void *unused)
{
    (void)unused;
    clvet_phase("closing the device");
    close_libraries();
    open_device->backend->close();
    staging_memory(0);
    free(held);
}

void reference_task(const void *argument)
{
    const struct job *job = argument;
    struct clvet_data *data = job->data;
    clvet_phase("generating the inputs");
    data->problem.workload->generate(data);
    if (!job->is_probe)
        load_inputs(data);
    round_inputs(data);
    if (!job->is_probe)
        dump_inputs(data);
    clvet_phase("computing the reference");
    compute_reference(data);
}

void api_test_task(const void *argument)
{
    const struct job *job = argument;
    use_device(job->device);
    struct clvet_environment env = job->device->backend->environment();
    env.seed = options.seed;
    env.argument = job->api_test->argument;
    clvet_phase("running the test");
    uint64_t start = clvet_now_ns();
    job->api_test->run(&env);
    clvet_end_checks();
    report_fields(json_pack("{sI}", "host_ns", (json_int_t)(clvet_now_ns() - start)));
    clvet_phase("releasing the test's objects");
    clvet_release_owned();
}

static double check_instance(const struct instance *instance)
{
    double bound_used = 0;
    uint64_t start = 0; /* of the second launch, since the first may include compiling */
    size_t most = instance->job.effort->checks;
    for (size_t i = 0; i < most && (i == 0 || clvet_now_ns() - start < CHECK_BUDGET_NS); i++) {
        poison_instance(instance);
        run_instance(instance, 1);
        start = i == 0 ? clvet_now_ns() : start;
        bound_used = fmax(bound_used, verify_instance(instance, i ? "in a repeated launch, " : ""));
    }
    return bound_used;
}

/* Doubles as the warm-up. */
static size_t choose_batch(const struct instance *instance)
{
    size_t most = clvet_max(MOST_LAUNCHES_IN_A_BATCH / instance->plan.step_count, 1);
    double wanted_ns = instance->job.effort->sample_ns;
    size_t batch = 1;
    for (;;) {
        double took_ns = fmax((double)run_instance(instance, batch).host_ns, 1);
        if (took_ns >= wanted_ns || batch == most)
            return batch;
        batch = (size_t)fmin(ceil(1.2 * (double)batch * wanted_ns / took_ns), (double)most);
    }
}

/* Medians of repeated transfers of the buffers in one role. */
static struct transfer time_transfers(const struct instance *instance, enum clvet_role role)
{
    size_t repeats = instance->job.effort->transfers;
    struct transfer total = {0};
    for (size_t buffer = 0; buffer < plan_buffer_count(&instance->plan); buffer++) {
        if (plan_buffer(&instance->plan, buffer).role != role || repeats == 0)
            continue;
        void *staging = stage_contents(instance, buffer);
        double api_ns[MOST_TRANSFERS], host_copy_ns[MOST_TRANSFERS];
        for (size_t i = 0; i < repeats; i++) {
            struct transfer one = instance->job.device->backend->transfer(
                &instance->buffers[buffer], BODY, role == CLVET_INPUT ? TO_DEVICE : FROM_DEVICE,
                staging);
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
    struct transfer upload = time_transfers(instance, CLVET_INPUT);
    struct transfer download = time_transfers(instance, CLVET_OUTPUT);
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
    const struct clvet_family *families[CLVET_MAX_FAMILIES];
    size_t family_count = list_families(job, families);

    struct instance *timed = NULL;
    json_t *checked = json_array();
    double bound_used = 0;
    for (size_t i = 0; i < family_count && (!timed || job->effort->checks_every_family); i++) {
        struct instance *instance = create_instance(job, families[i]);
        if (!instance) {
            clvet_note("no configuration of the %s family fits the device", families[i]->name);
            continue;
        }
        bound_used = fmax(bound_used, check_instance(instance));
        json_array_append_new(checked, json_string(families[i]->name));
        if (timed)
            destroy_instance(instance);
        else
            timed = instance;
    }
    if (!timed && job->insists)
        clvet_skip("the setting is beyond the built kernels' own limits");
    if (!timed) /* the schedule saw one fit the limits that the device reports */
        clvet_fail("the built kernels' own limits leave no configuration that fits");

    report_configuration(&timed->plan);
    timed->bound_used = bound_used;
    json_t *time = measure_overheads(timed);
    timed->batch = choose_batch(timed);
    json_object_set_new(time, "batch", json_integer((json_int_t)timed->batch));
    report_fields(json_pack("{so so}", "families", checked, "time", time));
    held = clvet_grow(held, held_count, sizeof(struct instance *));
    held[held_count++] = timed;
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
    struct sample sample = run_instance(instance, instance->batch);
    report_fields(json_pack("{sI sI}", "host_ns", (json_int_t)sample.host_ns, "event_ns",
                            (json_int_t)sample.event_ns));
}

void last_sample_task(const void *job)
{
    size_t index = find_held(job);
    struct instance *instance = held[index];
    poison_instance(instance);
    verify_poison(instance);
    sample_task(job);
    double bound_used = verify_instance(instance, "in a timed launch, ");
    report_fields(json_pack("{sf}", "bound_used", fmax(bound_used, instance->bound_used)));
    held[index] = held[--held_count];
    destroy_instance(instance);
}
