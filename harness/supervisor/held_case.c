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

bool is_settled(const struct held_case *held)
{
    return is_stable(&held->samples, &held->test_case->job.effort);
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
    held->rules->conclude(held->test_case, record, held->rules->context);
    json_decref(held->report);
    held->finished = true;
}

static bool perform(struct held_case *held, worker_task *task)
{
    const struct job *job = &held->test_case->job;
    if (!job->is_probe || task == check_task)
        show_progress(&held->rules->slot->campaign->progress, held->test_case->name);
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

static bool take_sample(struct held_case *held, worker_task *task)
{
    if (!perform(held, task))
        return false;
    struct samples *samples = &held->samples;
    samples->host_ns[samples->count] = number_of(held->report, "host_ns");
    samples->event_ns[samples->count++] = number_of(held->report, "event_ns");
    json_object_del(held->report, "host_ns");
    json_object_del(held->report, "event_ns");
    return true;
}

bool sample_case(struct held_case *held)
{
    return take_sample(held, sample_task);
}

bool finish_case(struct held_case *held)
{
    bool stable = is_settled(held);
    if (!take_sample(held, last_sample_task))
        return false;
    json_t *time = json_object_get(held->report, "time");
    summarise_samples(&held->samples, batch_of(held), time);
    json_object_set_new(time, "stopped", json_string(stable ? "stable" : "budget"));
    if (held->rules->slot->is_contended)
        json_object_set_new(time, "contended", json_true());
    const char *doubt = doubt_events(&held->samples);
    if (doubt && !held->test_case->job.device->backend->runs_on_host)
        json_object_set_new(time, "clock_reason", json_string(doubt));
    conclude(held, CLVET_PASS);
    return true;
}
