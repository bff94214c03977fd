/* The commands that run cases. */
#include "cli/commands.h"

#include "cli/begin.h"
#include "report/summary.h"
#include "report/tuning_table.h"
#include "run/run.h"
#include "stress/stress.h"
#include "tune/tune.h"

#include <stdlib.h>

/* Consumes the records. */
static enum exit_status conclude_run(struct campaign_parts *parts, const struct options *options,
                                     json_t *records)
{
    end_campaign(parts);
    enum exit_status status = present_run(&options->report, &parts->expectations,
                                          outcome_of(parts, records), options->command != RUN);
    json_decref(records);
    free_campaign(parts);
    return status;
}

enum exit_status run_command(struct options *options)
{
    struct campaign_parts parts;
    begin_campaign(&parts, options);
    return conclude_run(&parts, options, run_schedule(&parts.campaign));
}

enum exit_status stress_command(struct options *options)
{
    struct campaign_parts parts;
    begin_campaign(&parts, options);
    json_t *records = stress_schedule(&parts.campaign);
    end_campaign(&parts);
    struct gate gate = judge_run(&parts.expectations, outcome_of(&parts, records));
    print_summary(&gate, false);
    free(gate.cases);
    json_decref(records);
    free_campaign(&parts);
    return gate.status;
}

enum exit_status soak_command(struct options *options)
{
    struct campaign_parts parts;
    begin_campaign(&parts, options);
    return conclude_run(&parts, options, soak_schedule(&parts.campaign, &options->soak));
}

enum exit_status tune_command(struct options *options)
{
    struct campaign_parts parts;
    begin_campaign(&parts, options);
    json_t *troubles = json_array(), *outcomes = tune_schedule(&parts.campaign, troubles);
    end_campaign(&parts);
    enum exit_status status = ALL_SKIPPED;
    if (json_array_size(outcomes) == 0)
        warn("none of the selected tests has parameters to tune on this device");
    else
        status = present_tuning(outcomes, troubles, parts.journal.incidents,
                                parts.databases.items[OWN_DATABASE].name);
    json_decref(outcomes);
    json_decref(troubles);
    free_campaign(&parts);
    return status;
}
