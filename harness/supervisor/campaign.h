/* What a command that runs cases works with. The command line makes it, and hands it down. */
#ifndef HARNESS_SUPERVISOR_CAMPAIGN_H
#define HARNESS_SUPERVISOR_CAMPAIGN_H

#include "records/journal.h"
#include "schedule/schedule.h"
#include "supervisor/energy.h"
#include "supervisor/progress.h"

struct campaign_settings {
    struct process_settings processes;
    size_t jobs; /* as many as wanted; memory may allow fewer */
    double budget_seconds;
    double sampling_seconds; /* 0 leaves it to the campaign */
    bool no_ceilings;
    const char *repro; /* a folder, or NULL */
    bool measures_energy;
    const char *meter; /* a command, or NULL */
};

struct campaign {
    const struct campaign_settings *settings;
    struct scheduler scheduler;
    struct schedule schedule;
    struct journal *journal;
    struct progress progress;
    struct monitor *monitor;           /* NULL unless the command reads sensors */
    const struct energy_meter *energy; /* NULL without --energy */
    char *replay_start, *replay_end;   /* of the command that replays a case */
};

static inline double timeout_of(const struct campaign *campaign)
{
    return campaign->settings->processes.timeout_seconds;
}

/* Negative once it is spent. */
double seconds_left_in_budget(const struct campaign *campaign);

/* The usual deadline, or a short one for a known hang. */
double deadline_for(const struct test_case *one, double usual_seconds);

#endif
