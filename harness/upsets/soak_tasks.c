#include "upsets/soak_tasks.h"

#include "upsets/ballot.h"
#include "upsets/holding.h"
#include "worker/channel.h"
#include "worker/open_device.h"
#include "worker/verify.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_COMPARISONS = 512, MOST_STEPS_IN_A_QUEUE = 2000, MOST_TROUBLES_IN_A_ROW = 3 };

/* The votes, and the first list, in which a driver may compile the checker. */
enum { WARM_UP_STEPS = 4 };

struct soaked {
    struct instance *instance;
    struct checker checker;
    struct audit audit;
    struct ballot ballot;
    struct holding holding;
    enum { BY_REFERENCE, ON_HOST, ON_DEVICE } method;
    struct outputs answer;           /* which the audit owns */
    size_t stored[MAX_PLAN_BUFFERS]; /* for each output, the checker's buffer with its answer */
    size_t start[MAX_PLAN_BUFFERS];  /* the same for what a buffer holds before a launch, or 0 */
    size_t first_output, output_count;
    size_t step_count, batch, trouble_count;
};

static _Thread_local struct soaked **held;
static _Thread_local size_t held_count;

static struct instance *set_up_first_family(const struct job *job)
{
    const struct clvet_family *families[CLVET_MAX_FAMILIES];
    for (size_t count = list_families(job, families), i = 0; i < count; i++) {
        struct instance *instance = clvet_allocate(1, sizeof *instance);
        instance->job = *job;
        if (set_up_instance(instance, families[i]))
            return instance;
        destroy_instance(instance);
    }
    clvet_fail("the built kernels' own limits leave no configuration that fits");
}

static struct soaked *hold(const struct job *job)
{
    for (size_t i = 0; i < held_count; i++)
        if (held[i]->instance->job.id == job->id)
            return held[i];
    CLVET_REQUIRE(!job->problem.workload->expects_wrong_outputs, "it is expected to be wrong");
    use_device(job->device);
    struct instance *instance = set_up_first_family(job);
    struct soaked *soaked = clvet_allocate(1, sizeof *soaked);
    *soaked = (struct soaked){instance, begin_checker(instance), .batch = 1};
    for (size_t i = plan_buffer_count(&instance->plan); i-- > 0;) {
        soaked->first_output = is_output(instance, i) ? i : soaked->first_output;
        soaked->output_count += is_output(instance, i);
    }
    CLVET_REQUIRE(soaked->output_count > 0, "it has no output to check");
    held = clvet_grow(held, held_count, sizeof(struct soaked *));
    return held[held_count++] = soaked;
}

/* Takes the error of each launch, or NULL, and consumes them. A launch is the retry of the one
 * before. Those that are wrong up to the end may all come from one upset in an input or in the
 * stored answer, and then that is the error. */
static void count_outcomes(struct soaked *soaked, json_t **errors, size_t count,
                           struct error_log *log)
{
    uint64_t before = log->launch;
    size_t last_run = 0;
    for (size_t i = 0; i < count; i++) {
        count_launch(log, !errors[i]);
        last_run = errors[i] ? last_run : i + 1;
    }
    for (size_t i = 0; i < count; i++) {
        if (i == last_run && run_audit(&soaked->audit, &soaked->checker, log)) {
            while (i < count)
                json_decref(errors[i++]);
            clear_ballot(&soaked->ballot);
        } else if (errors[i]) {
            count_error(log, errors[i], before + i + 1,
                        i + 1 == count  ? RETRY_TO_COME
                        : errors[i + 1] ? STAYED
                                        : WENT_AWAY);
        }
    }
}

/* Only the host can compare images. */
static bool fits_the_checker(const struct instance *instance)
{
    for (size_t i = 0; i < plan_buffer_count(&instance->plan); i++)
        if (instance->buffers[i].body_bytes > MOST_CHECKED_BYTES || is_image(&instance->buffers[i]))
            return false;
    return true;
}

/* For a buffer that the plan overwrites, and for an output that it may leave in part as it was. */
static void store_start(struct soaked *soaked, size_t buffer)
{
    const struct instance *instance = soaked->instance;
    bool may_be_left = instance->job.problem.workload->has_special_values;
    if (!instance->is_restored[buffer] && !(may_be_left && is_output(instance, buffer)))
        return;
    soaked->start[buffer] =
        add_checker_buffer(&soaked->checker, instance->buffers[buffer].body_bytes);
    keep_start(&soaked->audit, &soaked->checker, buffer, soaked->start[buffer]);
}

static void store_answer(struct soaked *soaked, const struct soak_step *step, struct error_log *log)
{
    const struct instance *instance = soaked->instance;
    struct checker *checker = &soaked->checker;
    size_t output = soaked->first_output, bytes = instance->buffers[output].body_bytes;
    bool on_device = !step->compares_on_host && fits_the_checker(instance);
    size_t blocks = on_device && step->held_bytes ? count_blocks(bytes, step->held_bytes) : 0;
    soaked->answer = take_winner(&soaked->ballot, instance, log);
    soaked->method = on_device ? ON_DEVICE : ON_HOST;
    if (on_device)
        build_checker(checker, blocks ? blocks : MOST_COMPARISONS);
    for (size_t i = 0; i < plan_buffer_count(&instance->plan); i++) {
        if (on_device)
            store_start(soaked, i);
        if (!soaked->answer.of[i])
            continue;
        soaked->stored[i] = on_device ? add_checker_buffer(checker, instance->buffers[i].body_bytes)
                                      : ON_THE_HOST_ALONE;
        keep_answer(&soaked->audit, checker, i, soaked->stored[i], soaked->answer.of[i]);
    }
    if (blocks) {
        soaked->holding = begin_holding(checker, output, soaked->stored[output], blocks);
        report_fields(json_pack("{sI}", "held_bytes", (json_int_t)blocks * (json_int_t)bytes));
    }
}

static uint64_t launch_for_the_host(struct soaked *soaked, const struct soak_step *step,
                                    struct error_log *log)
{
    const struct instance *instance = soaked->instance;
    poison_instance(instance);
    uint64_t host_ns = run_instance(instance, 1).host_ns;
    clvet_phase("downloading and comparing");
    if (soaked->step_count == 0) {
        if (instance->job.problem.workload->may_overwrite_inputs) /* the first launch shows which */
            verify_surroundings(soaked->instance, "");
        soaked->audit = begin_audit(instance);
    }
    struct outputs found = download_outputs(instance);
    json_t *error;
    if (soaked->method == BY_REFERENCE) {
        error = cast_vote(&soaked->ballot, instance, found, log->launch + 1);
    } else {
        error = compare_outputs(instance, &found, &soaked->answer);
        free_outputs(&found);
    }
    count_outcomes(soaked, &error, 1, log);
    if (has_winner(&soaked->ballot) && run_audit(&soaked->audit, &soaked->checker, log))
        clear_ballot(&soaked->ballot);
    if (has_winner(&soaked->ballot))
        store_answer(soaked, step, log);
    return host_ns;
}

/* An output is poisoned with the inverse of its answer, so each bit that is not written is wrong.
 */
static void add_checked_launch(struct soaked *soaked)
{
    struct checker *checker = &soaked->checker;
    const struct clvet_plan *plan = &soaked->instance->plan;
    for (size_t i = 0; i < plan_buffer_count(plan); i++) {
        if (soaked->start[i])
            add_fill(checker, soaked->start[i], i, 0);
        else if (soaked->answer.of[i])
            add_fill(checker, soaked->stored[i], i, UINT32_MAX);
        if (plan_buffer(plan, i).role == CLVET_SCRATCH)
            add_poison(checker, i);
    }
    add_plan(checker);
    for (size_t i = 0; i < plan_buffer_count(plan); i++)
        if (soaked->answer.of[i])
            add_comparison(checker, i, soaked->stored[i], i, 0);
}

static struct list_result launch_batch(struct soaked *soaked, struct error_log *log)
{
    struct checker *checker = &soaked->checker;
    clvet_phase("running the kernels");
    begin_list(checker, soaked->first_output, soaked->stored[soaked->first_output]);
    size_t count = 0;
    do
        add_checked_launch(soaked);
    while (++count < soaked->batch && checker->launch_count < MOST_STEPS_IN_A_QUEUE &&
           (count + 1) * soaked->output_count <= MOST_COMPARISONS);
    struct list_result result = run_list(checker);
    if (result.trouble)
        return result;

    json_t *errors[MOST_COMPARISONS] = {0};
    const struct finding *finding = result.findings;
    for (size_t launch = 0; launch < count; launch++)
        for (size_t i = 0; i < plan_buffer_count(&soaked->instance->plan); i++)
            if (soaked->answer.of[i])
                errors[launch] = join_descriptions(
                    errors[launch], describe_finding(finding++, "output", soaked->instance, i));
    count_outcomes(soaked, errors, count, log);
    return result;
}

/* The launches of a list that the checker spoilt are not counted. One that keeps failing is of no
 * use, and the host takes over. */
static uint64_t launch_for_the_device(struct soaked *soaked, const struct soak_step *step,
                                      struct error_log *log)
{
    bool holds = soaked->holding.block_count > 0;
    struct list_result result =
        holds ? reread_blocks(&soaked->holding, &soaked->checker, &soaked->audit, log)
              : launch_batch(soaked, log);
    soaked->trouble_count = result.trouble ? soaked->trouble_count + 1 : 0;
    if (result.trouble)
        count_error(log, json_pack("{ss ss}", "place", "checker", "where", result.trouble),
                    log->launch, RETRY_TO_COME);
    if (soaked->trouble_count == MOST_TROUBLES_IN_A_ROW) {
        CLVET_EXPECT(!holds, "the checker keeps failing: %s", result.trouble);
        soaked->method = ON_HOST;
    }
    double fitting = step->seconds * 1e9 * (double)log->launches / fmax((double)result.host_ns, 1);
    soaked->batch = (size_t)fmin(fmax(fitting, 1), 4 * (double)soaked->batch);
    soaked->batch = clvet_min(soaked->batch, MOST_COMPARISONS);
    return result.host_ns;
}

void soak_step_task(const void *argument)
{
    static const char *const methods[] = {"reference", "host", "device"};
    const struct soak_step *step = argument;
    struct soaked *soaked = hold(&step->job);
    struct error_log log = {step->earlier_launches, .described = json_array(), .room = step->room};
    const char *method = methods[soaked->method];
    uint64_t host_ns = soaked->method == ON_DEVICE ? launch_for_the_device(soaked, step, &log)
                                                   : launch_for_the_host(soaked, step, &log);
    /* Blocks may have been written from an answer that was wrong already. */
    if (is_audit_due(&soaked->audit) && run_audit(&soaked->audit, &soaked->checker, &log)) {
        clear_ballot(&soaked->ballot);
        soaked->holding.is_filled = false;
    }
    bool is_warm = ++soaked->step_count > WARM_UP_STEPS;
    report_fields(json_pack(
        "{sI sI so so* ss sf so*}", "launches", (json_int_t)log.launches, "errors",
        (json_int_t)log.errors, "described", log.described, "first_passed", log.first_passed,
        "checked_by", method, "bound_used", soaked->ballot.bound_used, "launch_ns",
        is_warm ? json_real(log.launches ? (double)host_ns / (double)log.launches : 0) : NULL));
}

void end_soak_task(const void *unused)
{
    (void)unused;
    while (held_count > 0) {
        struct soaked *soaked = held[--held_count];
        clear_ballot(&soaked->ballot);
        free_audit(&soaked->audit);
        free_checker(&soaked->checker);
        destroy_instance(soaked->instance);
        free(soaked);
    }
    free(held);
    held = NULL;
}
