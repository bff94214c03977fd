#include "fuzz/finding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A failure that depends on timing gets this many chances to show again. */
enum { CHANCES = 3 };

static bool is_same_failure(const struct outcome *a, const struct outcome *b)
{
    return a->is_judged && a->symptom == b->symptom && a->is_built == b->is_built &&
           strcmp(a->cause, b->cause) == 0;
}

/* An earlier program may have damaged the worker, so only a failure in a new one counts. */
static struct outcome try_afresh(const struct finding *finding, double seconds)
{
    bool hangs = finding->outcome.symptom == HANG;
    struct outcome outcome = {0};
    for (int i = 0; i < (hangs ? 1 : CHANCES) && !outcome.symptom; i++) {
        kill_worker(worker_of(finding->hunter));
        outcome = try_specimen(finding->hunter, finding->reduction.specimen, seconds, !hangs);
    }
    return outcome;
}

/* Some drivers compile at the first launch, so only more time tells a slow build from a hang. */
static bool confirm(struct finding *finding)
{
    bool was_late = finding->outcome.symptom == HANG;
    double patience = !was_late ? 1 : finding->outcome.is_built ? 2 : 4;
    struct outcome again = try_afresh(finding, patience * timeout_of(campaign_of(finding->hunter)));
    if (again.is_judged && again.symptom && (was_late || again.symptom != HANG)) {
        finding->outcome = again;
        return true;
    }
    if (!was_late)
        set_aside(finding, "unrepeatable", "a program failed once, but not in a fresh process");
    else if (again.is_judged)
        set_aside(finding, "slow-build",
                  "a program missed its deadline, and passed with more time");
    else
        set_aside(finding, "slow-build",
                  "a program missed its deadline, and then the budget ended");
    return false;
}

/* Each step that still hangs costs a whole deadline, so that is short. */
static double deadline_of_step(const struct finding *finding)
{
    double timeout = timeout_of(campaign_of(finding->hunter));
    double brief = 1 + 5 * finding->hunter->ground->usual_seconds;
    return fmin(timeout,
                finding->outcome.symptom == HANG ? brief : brief + 3 * finding->outcome.seconds);
}

static double seconds_for_last_check(const struct finding *finding)
{
    return finding->outcome.symptom == HANG ? timeout_of(campaign_of(finding->hunter)) + 1
                                            : finding->outcome.seconds;
}

static enum ruling try_step(const struct specimen *candidate, void *context)
{
    struct finding *finding = context;
    struct campaign *campaign = campaign_of(finding->hunter);
    if (is_recorded(finding) || is_forgiven(finding) ||
        seconds_left_in_budget(campaign) < seconds_for_last_check(finding))
        return STOP_REDUCING;
    save_draft(finding);
    char *doing = clvet_format("reducing program %zu: %zu lines", finding->program_number,
                               count_lines(finding->reduction.specimen->source));
    show_progress(&campaign->progress, doing);
    free(doing);

    finding->try_count++;
    struct outcome outcome =
        try_specimen(finding->hunter, candidate, deadline_of_step(finding), false);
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
    if (finding->try_count == 0)
        return true;
    struct outcome again = try_afresh(finding, timeout_of(campaign_of(finding->hunter)));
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
    else if (!holds)
        record_unfinished(finding, "its reduction did not fail in a fresh process");
    else if (is_finished || is_forgiven(finding))
        record_finding(finding, is_finished ? NULL : "it is listed already");
    else
        record_unfinished(finding, "the budget ended");
    finding->hunter->finding = NULL;
    free_program(confirmed);
}

void pursue_failure(struct finding finding)
{
    finding.first_lines = count_lines(finding.reduction.specimen->source);
    if (finding.outcome.symptom == NO_SYMPTOM)
        set_aside(&finding, "slow-build", "a program passed, but took most of its deadline");
    else if (is_recorded(&finding))
        finding.hunter->ground->duplicate_count++;
    else if (confirm(&finding))
        reduce_and_record(&finding);
    if (finding.draft)
        remove(finding.draft);
    free(finding.draft);
    free_program(finding.reduction.program);
    free_specimen(finding.reduction.specimen);
}
