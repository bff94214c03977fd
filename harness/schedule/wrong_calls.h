/* Quits if an option does not suit the selected tests. */
#ifndef HARNESS_SCHEDULE_WRONG_CALLS_H
#define HARNESS_SCHEDULE_WRONG_CALLS_H

#include "schedule/schedule.h"

/* The part that needs no device, so that a typing error is answered at once. */
void check_selection(const struct scheduler *scheduler);

void check_schedule(const struct scheduler *scheduler, const struct schedule *schedule);

#endif
