#include "fuzz/finding.h"

#include "base/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A failure that depends on timing gets this many chances to show again. */
enum { CHANCES = 3 };

/* A crash may come at any time, but a build that is late is no hang of the kernel. */
static bool is_same_failure(const struct outcome *a, const struct outcome *b)
{
    return a->is_judged && a->symptom == b->symptom && strcmp(a->cause, b->cause) == 0 &&
           (a->symptom != HANG || a->stage == b->stage);
}

static bool is_late_build(const struct outcome *outcome)
{
    return outcome->symptom == HANG && outcome->stage != RUNNING;
}

/* A hang that has been seen only under a short deadline. */
static bool is_unproven(const struct finding *finding)
{
    return finding->outcome.symptom == HANG &&
           finding->outcome.seconds < timeout_of(campaign_of(finding->hunter));
}

/* An earlier program may have damaged the worker, so only a failure in a new one counts. */
static struct outcome try_afresh(const struct finding *finding, struct patience patience)
{
    bool hangs = finding->outcome.symptom == HANG;
    struct outcome outcome = {0};
    patience.may_overrun = !hangs;
    for (int i = 0; i < (hangs ? 1 : CHANCES) && !outcome.symptom; i++) {
        kill_worker(worker_of(finding->hunter));
        outcome = try_specimen(finding->hunter, finding->reduction.specimen, patience);
    }
    return outcome;
}

/* Only much more time tells a slow build from one that hangs. A compiler that works at the launch
 * is given none, since PoCL's often takes a time that doubles with each barrier in a branch. */
static bool confirm(struct finding *finding)
{
    bool was_late = finding->outcome.symptom == HANG;
    struct patience patience = usual_patience(finding->hunter);
    patience.seconds = timeout_of(campaign_of(finding->hunter));
    patience.seconds *= was_late && finding->outcome.stage == RUNNING ? 1 : 3;
    struct outcome again = {0};
    if (!was_late || finding->outcome.stage != AWAITING_START)
        again = try_afresh(finding, patience);
    bool is_merely_late = again.symptom == HANG && (!was_late || again.stage == AWAITING_START);
    if (again.is_judged && again.symptom && !is_merely_late) {
        finding->outcome = again;
        return true;
    }
    if (is_late_build(&finding->outcome))
        set_aside(finding, "slow-build", "a program was slow to build");
    else if (again.symptom == HANG)
        set_aside(finding, "unfinished", "a program failed, and there was no time to confirm that");
    else
        set_aside(finding, "unrepeatable", "a program failed once, but not in a fresh process");
    return false;
}

/* Each step that still hangs costs a whole deadline, so that is short. */
static struct patience patience_of_step(const struct finding *finding)
{
    double seconds = 2 + 5 * finding->hunter->ground->usual_seconds;
    if (finding->outcome.symptom != HANG)
        seconds += 3 * finding->outcome.seconds;
    return (struct patience){fmin(seconds, timeout_of(campaign_of(finding->hunter))), 0.25};
}

static double seconds_for_last_check(const struct finding *finding)
{
    bool hangs = finding->outcome.symptom == HANG;
    return 1 + finding->hunter->ground->warm_up_seconds +
           (hangs ? timeout_of(campaign_of(finding->hunter)) : 2 * finding->outcome.seconds);
}

/* Each step of a crash or a hang costs a new worker, so one could take the whole budget. */
static bool is_out_of_time(const struct finding *finding)
{
    const double least_seconds = 30;
    const struct campaign *campaign = campaign_of(finding->hunter);
    double share = fmax(campaign->settings->budget_seconds / 3, least_seconds);
    return seconds_left_in_budget(campaign) < seconds_for_last_check(finding) ||
           (finding->outcome.symptom >= CRASH && seconds_used() - finding->start_seconds > share);
}

static enum ruling try_step(const struct specimen *candidate, void *context)
{
    struct finding *finding = context;
    struct campaign *campaign = campaign_of(finding->hunter);
    if (is_recorded(finding) || is_forgiven(finding) || is_out_of_time(finding))
        return STOP_REDUCING;
    save_draft(finding);
    char *doing = clvet_format("reducing program %zu: %zu lines", finding->program_number,
                               count_lines(finding->reduction.specimen->source));
    show_progress(&campaign->progress, doing);
    free(doing);

    finding->try_count++;
    struct outcome outcome = try_specimen(finding->hunter, candidate, patience_of_step(finding));
    if (!is_same_failure(&outcome, &finding->outcome) ||
        outcome.wrong_launches < finding->outcome.wrong_launches)
        return NO_LONGER_FAILS;
    finding->outcome = outcome;
    if (outcome.symptom == WRONG_VALUES)
        finding->reduction.wrong_buffer = outcome.wrong_buffer;
    return STILL_FAILS;
}

/* Goes back to the confirmed program if the reduced one does not fail by itself. */
static bool check_reduction(struct finding *finding, struct program **confirmed,
                            const struct outcome *confirmed_outcome)
{
    struct reduction *reduction = &finding->reduction;
    if (finding->try_count == 0 && !is_unproven(finding))
        return true;
    double seconds =
        timeout_of(campaign_of(finding->hunter)) * (finding->outcome.symptom == HANG ? 1 : 3);
    struct outcome again = try_afresh(finding, (struct patience){seconds, INFINITY});
    if (is_same_failure(&again, &finding->outcome)) {
        finding->outcome = again;
        return true;
    }
    const char *fault;
    free_program(reduction->program);
    free_specimen(reduction->specimen);
    reduction->program = *confirmed;
    reduction->specimen = make_specimen(*confirmed, reduction->rules, &fault);
    finding->outcome = *confirmed_outcome;
    *confirmed = NULL;
    return false;
}

static void reduce_and_record(struct finding *finding)
{
    struct reduction *reduction = &finding->reduction;
    struct program *confirmed = copy_program(reduction->program);
    struct outcome first = finding->outcome;
    reduction->wrong_buffer = first.symptom == WRONG_VALUES ? first.wrong_buffer : -1;
    reduction->try = try_step;
    reduction->context = finding;
    finding->hunter->finding = finding;
    bool is_finished = reduce(reduction);

    bool holds = is_recorded(finding) || check_reduction(finding, &confirmed, &first);
    if (is_recorded(finding))
        finding->hunter->ground->duplicate_count++;
    else if (!holds && is_unproven(finding))
        set_aside(finding, "unrepeatable",
                  "a program seemed to hang, but was not seen to for a whole deadline");
    else if (!holds)
        record_unfinished(finding, "its reduction did not fail in a fresh process");
    else if (is_finished || is_forgiven(finding))
        record_finding(finding, is_finished ? NULL : "it is listed already");
    else
        record_unfinished(finding, "its time ran out");
    finding->hunter->finding = NULL;
    free_program(confirmed);
}

/* Nor may many crashes and hangs crowd out all else. */
static bool has_had_its_share(const struct finding *finding)
{
    const struct campaign_settings *settings = campaign_of(finding->hunter)->settings;
    return finding->outcome.symptom >= CRASH && !is_late_build(&finding->outcome) &&
           !*finding->outcome.cause && may_be_known(finding) &&
           finding->hunter->ground->fatal_seconds > seconds_used() * (double)settings->jobs / 3;
}

void pursue_failure(struct finding finding)
{
    struct ground *ground = finding.hunter->ground;
    finding.start_seconds = seconds_used();
    finding.first_lines = count_lines(finding.reduction.specimen->source);
    if (is_recorded(&finding))
        ground->duplicate_count++;
    else if (has_had_its_share(&finding))
        record_unfinished(&finding, "its kind has had its share of the time");
    else if (confirm(&finding))
        reduce_and_record(&finding);
    ground->fatal_seconds +=
        finding.outcome.symptom >= CRASH ? seconds_used() - finding.start_seconds : 0;
    if (finding.draft)
        remove(finding.draft);
    free(finding.draft);
    free_program(finding.reduction.program);
    free_specimen(finding.reduction.specimen);
}
