#include "supervisor/held_case.h"

#include "supervisor/rates.h"
#include "worker/tasks.h"

struct held_case hold_case(const struct test_case *test_case, const struct turn_rules *rules)
{
    return (struct held_case){test_case, rules, &rules->slot->devices[test_case->device_number]};
}

size_t batch_of(const struct held_case *held)
{
    return (size_t)number_of(json_object_get(held->report, "time"), "batch");
}

static const struct effort *effort_of(const struct held_case *held)
{
    return &held->test_case->job.effort;
}

bool is_settled(const struct held_case *held)
{
    return is_stable(&held->samples, effort_of(held));
}

static void conclude(struct held_case *held, enum clvet_status status)
{
    json_t *record =
        make_case_record(held->rules->slot->campaign, held->test_case, status, held->report);
    for (size_t i = 0; i < MOST_CEILINGS && status == CLVET_PASS; i++) {
        const struct held_case *ceiling = held->ceilings[i];
        if (ceiling && !ceiling->finished && ceiling->samples.count > 0)
            add_ceiling(record, &ceiling->test_case->job, &ceiling->samples, batch_of(ceiling));
    }
    add_roofline_share(record);
    add_work_per_joule(json_object_get(record, "energy"), json_object_get(record, "work"));
    held->rules->conclude(held->test_case, record, held->rules->context);
    json_decref(held->report);
    held->finished = true;
}

/* After a launch the threads of OpenMP, and of some CPU drivers, spin for milliseconds in wait for
 * the next. That can halve the speed of another device's sample. */
static void pause_other_cpu_workers(const struct held_case *held)
{
    const struct slot *slot = held->rules->slot;
    const struct device_list *devices = slot->campaign->scheduler.devices;
    for (size_t i = 0; i < devices->count; i++)
        if (&slot->devices[i] != held->worker && devices->items[i]->limits.is_cpu)
            pause_worker(&slot->devices[i]);
}

static bool perform(struct held_case *held, worker_task *task)
{
    const struct job *job = &held->test_case->job;
    if (!job->is_probe || task == check_task)
        show_progress(&held->rules->slot->campaign->progress, held->test_case->name);
    pause_other_cpu_workers(held);
    enum clvet_status status =
        run_task(held->worker, task, job, sizeof *job, &held->seconds_left, held->report);
    if (status != CLVET_PASS)
        conclude(held, status);
    return status == CLVET_PASS;
}

void rewind_case(struct held_case *held)
{
    held->seconds_left = deadline_for(held->test_case, held->rules->deadline_seconds);
    held->samples.count = 0;
    held->samples.repeated_ns = 0;
    held->samples.timer_resolution_ns = (double)held->test_case->job.device->timer_resolution_ns;
}

static void start_over(struct held_case *held)
{
    json_decref(held->report);
    held->report = json_object();
    rewind_case(held);
}

bool check_case(struct held_case *held)
{
    if (is_same_worker(held->worker, held->generation))
        return true;
    start_over(held);
    if (!perform(held, check_task))
        return false;
    held->generation = held->worker->generation;
    return true;
}

static bool take_sample(struct held_case *held, worker_task *task, size_t batches)
{
    double host_ns = 0, event_ns = 0;
    for (size_t i = 0; i < batches; i++) {
        if (!perform(held, task))
            return false;
        host_ns += number_of(held->report, "host_ns");
        event_ns += number_of(held->report, "event_ns");
    }
    struct samples *samples = &held->samples;
    samples->host_ns[samples->count] = host_ns / (double)batches;
    samples->event_ns[samples->count++] = event_ns / (double)batches;
    samples->repeated_ns += host_ns - host_ns / (double)batches;
    json_object_del(held->report, "host_ns");
    json_object_del(held->report, "event_ns");
    return true;
}

bool sample_case(struct held_case *held)
{
    return take_sample(held, sample_task, count_batches(&held->samples, effort_of(held)));
}

static double run_batch(void *context)
{
    struct held_case *held = context;
    return perform(held, sample_task) ? (double)batch_of(held) : -1;
}

/* The time that the sensor needs is not the driver's, so the deadline starts anew. The last sample
 * follows, and is compared. An effort that is for checking needs no energy. */
static bool add_energy(struct held_case *held)
{
    const struct energy_meter *meter = held->rules->slot->campaign->energy;
    if (!meter || held->test_case->job.is_probe || effort_of(held)->checks_every_family)
        return true;
    held->seconds_left = held->rules->deadline_seconds + LONGEST_ENERGY_SECONDS;
    json_t *energy = measure_energy(meter, held->test_case->device_number, run_batch, held);
    if (energy)
        json_object_set_new(held->report, "energy", energy);
    return energy != NULL;
}

bool finish_case(struct held_case *held)
{
    const char *stopped = explain_stop(&held->samples, effort_of(held), held->seconds_left);
    if (!add_energy(held) || !take_sample(held, last_sample_task, 1))
        return false;
    json_t *time = json_object_get(held->report, "time");
    summarise_samples(&held->samples, batch_of(held), time);
    json_object_set_new(time, "stopped", json_string(stopped));
    if (held->rules->slot->is_contended)
        json_object_set_new(time, "contended", json_true());
    const char *doubt = doubt_events(&held->samples);
    if (doubt && !held->test_case->job.device->backend->runs_on_host)
        json_object_set_new(time, "clock_reason", json_string(doubt));
    conclude(held, CLVET_PASS);
    return true;
}
