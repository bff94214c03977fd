/* Gives a campaign the sensors that its options ask for. */
#ifndef HARNESS_CLI_SENSING_H
#define HARNESS_CLI_SENSING_H

#include "cli/begin.h"

/* Quits if a limit or an aim depends on a sensor that is missing. */
void begin_sensing(struct campaign_parts *parts, const struct options *options);
void end_sensing(struct campaign_parts *parts);

#endif
