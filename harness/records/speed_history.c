#include "records/speed_history.h"

#include "base/statistics.h"

#include <math.h>

#define LEAST_SLOWDOWN 0.05
enum { FEWEST_FOR_A_TREND = 6 };

static void halve(struct speed_history *history)
{
    for (size_t i = 0; i < MOST_STRETCHES / 2; i++) {
        history->launch_ns[i] = (history->launch_ns[2 * i] + history->launch_ns[2 * i + 1]) / 2;
        history->from_seconds[i] = history->from_seconds[2 * i];
    }
    history->merges++;
}

void add_speed(struct speed_history *history, double from_seconds, double launch_ns)
{
    size_t number = history->interval_count++;
    if (number < STARTING_INTERVALS)
        history->first_ns[number] = launch_ns;
    if (number >> history->merges == MOST_STRETCHES)
        halve(history);
    size_t stretch = number >> history->merges, earlier = number - (stretch << history->merges);
    double *mean = &history->launch_ns[stretch];
    *mean = earlier ? *mean + (launch_ns - *mean) / (double)(earlier + 1) : launch_ns;
    if (!earlier)
        history->from_seconds[stretch] = from_seconds;
}

/* The stretch from which on the slow ones most outnumber the others, so that neither an early dip
 * nor a late recovery moves it. */
static size_t find_onset(const double *launch_ns, size_t count, double slow_ns)
{
    size_t onset = count - 1;
    long lead = 0, best = 0;
    for (size_t i = count; i-- > 0;) {
        lead += launch_ns[i] >= slow_ns ? 1 : -1;
        onset = lead > best ? i : onset;
        best = lead > best ? lead : best;
    }
    return onset;
}

void describe_speeds(const struct speed_history *history, json_t *summary)
{
    if (history->interval_count == 0)
        return;
    size_t count = ((history->interval_count - 1) >> history->merges) + 1;
    size_t quarter = clvet_max(count / 4, 1);
    double start = quantile(history->first_ns, clvet_min(quarter, STARTING_INTERVALS), 0.5);
    double settled = quantile(history->launch_ns + count - quarter, quarter, 0.5);
    json_object_update_new(summary, json_pack("{sf sf sf}", "start_ns", round(start), "settled_ns",
                                              round(settled), "slowdown", 1 - start / settled));
    double slow_ns = start / (1 - LEAST_SLOWDOWN);
    if (settled >= slow_ns && count >= FEWEST_FOR_A_TREND)
        json_object_set_new(
            summary, "slowed_at_seconds",
            json_real(history->from_seconds[find_onset(history->launch_ns, count, slow_ns)]));
}
