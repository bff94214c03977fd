#include "settings/effort.h"

#include "records/record.h"

#include <math.h>

const struct effort run_effort = {
    .checks_every_family = true,
    .checks = 6,
    .transfers = 1,
    .sample_ns = 1e6,
    .budget_ns = 1e7,
    .enough = 2,
    .most = 2,
    .uncertainty = 0.05,
};

const struct effort file_effort = {.checks = 2, .transfers = 1, .enough = 1};

const struct effort trial_effort = {
    .sample_ns = 3e6,
    .budget_ns = 1e8,
    .fewest = 2,
    .enough = 4,
    .most = 10,
    .uncertainty = 0.02,
};

const struct effort side_by_side_effort = {
    .checks = 1,
    .sample_ns = 5e6,
    .budget_ns = 1e9,
    .fewest = 6,
    .enough = 14,
    .most = 40,
    .uncertainty = 0.01,
};

/* Samples stay short, since one that a neighbour disturbs is lost whole. A stable median needs a
 * fixed share of them, so that a quiet moment does not pass for one. */
struct effort bench_effort(double seconds)
{
    const double longest_sample_seconds = 0.025, fewest_rounds = 100, stable_share = 0.14;
    double rounds = fmin(fmax(seconds / longest_sample_seconds, fewest_rounds), MOST_SAMPLES - 1);
    return (struct effort){.checks = 6,
                           .transfers = MOST_TRANSFERS,
                           .sample_ns = seconds * 1e9 / rounds,
                           .budget_ns = seconds * 1e9,
                           .fewest = 4,
                           .enough = (size_t)lround(stable_share * rounds),
                           .most = (size_t)rounds,
                           .uncertainty = 0.01};
}

/* The ceilings serve a whole bundle of cases, and should last through its rounds. */
struct effort ceiling_effort(double seconds)
{
    struct effort effort = bench_effort(seconds);
    effort.checks = 1;
    effort.transfers = 0;
    effort.sample_ns = 4e6;
    effort.budget_ns *= 3;
    return effort;
}
