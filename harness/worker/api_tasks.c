#include "worker/api_tasks.h"

#include "settings/job.h"
#include "transcript/transcript.h"
#include "worker/channel.h"
#include "worker/open_device.h"

static _Thread_local struct batch {
    void *prepared;
    size_t owned_count;
} batch;

static struct clvet_environment environment_for(const struct job *job)
{
    use_device(job->device);
    struct clvet_environment env = job->device->backend->environment();
    env.seed = job->settings->seed;
    env.tier = job->settings->tier;
    env.argument = job->api_test->argument;
    env.cases = job->batch;
    env.case_count = job->batch_size;
    return env;
}

static void report_time_since(uint64_t start)
{
    report_fields(json_pack("{sI}", "host_ns", (json_int_t)(clvet_now_ns() - start)));
}

static void abandon_batch(const void *unused)
{
    (void)unused;
    end_transcript(false);
    finish_device();
    clvet_release_owned();
}

void prepare_task(const void *argument)
{
    const struct job *job = argument;
    struct clvet_environment env = environment_for(job);
    recover_with(abandon_batch);
    begin_transcript(job->transcript, &env, false);
    clvet_phase("preparing the test");
    uint64_t start = clvet_now_ns();
    void *prepared = job->api_test->prepare(&env);
    clvet_end_checks();
    batch = (struct batch){prepared, clvet_owned_count()};
    keep_transcript();
    report_time_since(start);
}

static void release_case(const struct job *job)
{
    if (job->batch_index + 1 >= job->batch_size)
        batch = (struct batch){0};
    clvet_release_owned_after(batch.owned_count);
}

static void abandon_case(const void *job)
{
    end_transcript(false);
    finish_device();
    release_case(job);
}

void api_case_task(const void *argument)
{
    const struct job *job = argument;
    struct clvet_environment env = environment_for(job);
    env.case_index = job->batch_index;
    env.row = job->batch ? job->batch[job->batch_index].row : NULL;
    env.prepared = batch.prepared;
    recover_with(abandon_case);
    begin_transcript(job->transcript, &env, job->api_test->prepare);
    clvet_phase("running the test");
    uint64_t start = clvet_now_ns();
    job->api_test->run(&env);
    clvet_end_checks();
    report_time_since(start);
    clvet_phase("releasing the test's objects");
    release_case(job);
    end_transcript(true);
    if (!clvet_may_unwind())
        report_fields(json_pack("{sb}", "spoilt", true));
}
