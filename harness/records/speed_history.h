/* The time of a launch over a soak of any length, in a fixed number of stretches. */
#ifndef HARNESS_RECORDS_SPEED_HISTORY_H
#define HARNESS_RECORDS_SPEED_HISTORY_H

#include "base/text.h"

enum { MOST_STRETCHES = 256, STARTING_INTERVALS = 3 };

/* All zeros is an empty one. */
struct speed_history {
    double first_ns[STARTING_INTERVALS];
    double launch_ns[MOST_STRETCHES], from_seconds[MOST_STRETCHES];
    size_t interval_count;
    unsigned merges; /* a stretch has 2^merges intervals */
};

void add_speed(struct speed_history *history, double from_seconds, double launch_ns);

/* "start_ns" is the median of the first intervals, "settled_ns" that of the last quarter, and
 * "slowdown" the share of the speed that was lost. "slowed_at_seconds" is there if that is 5% or
 * more, over enough intervals. */
void describe_speeds(const struct speed_history *history, json_t *summary);

#endif
