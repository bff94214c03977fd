#include "supervisor/api_cases.h"

#include "supervisor/sampling.h"
#include "worker/api_tasks.h"

struct api_run {
    struct slot *slot;
    const struct bundle *bundle;
    record_taker *conclude;
    void *context;

    /* The first trouble in preparing several cases together, until one alone has any. */
    json_t *unexplained;
    enum clvet_status unexplained_status;
    bool is_explained;
    double preparing_seconds; /* of those that went well */
};

/* Some of the bundle's cases, side by side. */
struct batch {
    size_t first, count;
};

static struct worker *worker_of(const struct api_run *run)
{
    return &run->slot->devices[run->bundle->cases[0]->device_number];
}

static enum clvet_status perform(const struct api_run *run, worker_task *task, struct batch batch,
                                 size_t index, json_t *report)
{
    struct campaign *campaign = run->slot->campaign;
    const struct test_case *one = run->bundle->cases[index];
    struct job job = one->job;
    if (run->bundle->rows) {
        job.batch = run->bundle->rows + batch.first;
        job.batch_size = batch.count;
        job.batch_index = index - batch.first;
    }
    show_progress(&campaign->progress, one->name);
    double seconds = deadline_for(one, timeout_of(campaign));
    return run_task(worker_of(run), task, &job, sizeof job, &seconds, report);
}

/* Trouble that no case has alone must not be lost, so the last case is charged with it. But a batch
 * that missed its deadline may just have been too much work for one. */
static bool must_take_the_blame(const struct api_run *run, size_t index)
{
    bool was_slow = run->unexplained_status == CLVET_TIMEOUT &&
                    run->preparing_seconds > timeout_of(run->slot->campaign) / 2;
    return index + 1 == run->bundle->count && run->unexplained && !run->is_explained && !was_slow;
}

static void add_time(const struct api_run *run, json_t *report)
{
    struct samples samples = {.count = 1, .host_ns = {number_of(report, "host_ns")}};
    json_object_del(report, "host_ns");
    json_t *time = member_or_new(report, "time", json_object);
    summarise_samples(&samples, 1, time);
    if (run->slot->is_contended)
        json_object_set_new(time, "contended", json_true());
}

static void conclude(const struct api_run *run, size_t index, enum clvet_status status,
                     json_t *report)
{
    if (must_take_the_blame(run, index)) {
        status = run->unexplained_status;
        json_object_set_new(
            report, "reason",
            json_sprintf(
                "in the work that its batch of %zu cases shares, though not for any one of "
                "them alone: %s",
                run->bundle->count, text_of(run->unexplained, "reason")));
    }
    add_time(run, report);
    const struct test_case *one = run->bundle->cases[index];
    run->conclude(one, make_case_record(run->slot->campaign, one, status, report), run->context);
}

static void run_batch(struct api_run *run, struct batch batch);

/* Each split of a batch that hangs would cost a whole deadline, so that one is taken apart at once.
 */
static void split(struct api_run *run, struct batch rest, enum clvet_status status, json_t *report)
{
    if (!run->unexplained) {
        run->unexplained = json_incref(report);
        run->unexplained_status = status;
    }
    size_t size = status == CLVET_TIMEOUT ? 1 : clvet_divide_up(rest.count, 2);
    for (size_t done = 0; done < rest.count; done += size)
        run_batch(run, (struct batch){rest.first + done, clvet_min(size, rest.count - done)});
}

/* Returns false if the cases from `next` on have got their verdicts in another way. */
static bool prepare(struct api_run *run, struct batch batch, size_t next, json_t *report)
{
    enum clvet_status status = perform(run, prepare_task, batch, next, report);
    struct batch rest = {next, batch.first + batch.count - next};
    if (status == CLVET_PASS) {
        run->preparing_seconds += number_of(report, "host_ns") * 1e-9;
        json_object_set_new(report, "time",
                            json_pack("{sO*}", "build_ns", json_object_get(report, "host_ns")));
    } else if (status != CLVET_SKIP && batch.count > 1) {
        split(run, rest, status, report);
    } else {
        run->is_explained |= status != CLVET_SKIP;
        for (size_t i = 0; i < rest.count; i++)
            conclude(run, rest.first + i, status, report);
    }
    return status == CLVET_PASS;
}

/* A defect that can crash a process may also just corrupt it, and the next case would pay. */
static void run_case(const struct api_run *run, struct batch batch, size_t index, json_t *report)
{
    enum clvet_status status = perform(run, api_case_task, batch, index, report);
    if (has_flag(report, "spoilt") || run->bundle->cases[index]->is_known_crash)
        kill_worker(worker_of(run));
    json_object_del(report, "spoilt");
    conclude(run, index, status, report);
}

static void run_batch(struct api_run *run, struct batch batch)
{
    bool needs_preparing = run->bundle->cases[0]->job.api_test->prepare != NULL, goes_on = true;
    unsigned prepared_in = 0;
    for (size_t i = batch.first; i < batch.first + batch.count && goes_on; i++) {
        json_t *report = json_object();
        if (needs_preparing && !is_same_worker(worker_of(run), prepared_in))
            goes_on = prepare(run, batch, i, report);
        prepared_in = worker_of(run)->generation;
        if (goes_on)
            run_case(run, batch, i, report);
        json_decref(report);
    }
}

void run_api_cases(struct slot *slot, const struct bundle *bundle, record_taker *take_record,
                   void *context)
{
    struct api_run run = {slot, bundle, take_record, context};
    run_batch(&run, (struct batch){0, bundle->count});
    json_decref(run.unexplained);
}
