/* What the commands that judge cases do first and last. */
#ifndef HARNESS_CLI_BEGIN_H
#define HARNESS_CLI_BEGIN_H

#include "cli/options.h"
#include "supervisor/discovery.h"

/* Reads the user's lists, and warns of each entry of a baseline that names nothing in the catalog.
 */
struct expectations read_expectations(const struct options *options, const struct catalog *catalog);

/* A campaign, and all that it points to. */
struct campaign_parts {
    struct campaign campaign;
    struct catalog catalog;
    struct expectations expectations;
    struct databases databases;
    struct journal journal;
    struct discovery discovery;
    struct device_list devices;
    struct monitor monitor;
    struct energy_meter energy;
};

/* Chooses and prints the devices, makes the schedule and opens the result file. All that can be
 * refused is refused before that file is touched. A resumed run's seed goes into the options. */
void begin_campaign(struct campaign_parts *parts, struct options *options);

/* Notes in the result file that the campaign has ended, and closes it. */
void end_campaign(struct campaign_parts *parts);
void free_campaign(struct campaign_parts *parts);

/* For the gate. It takes no references. */
struct run_outcome outcome_of(const struct campaign_parts *parts, json_t *records);

#endif
