/* How much checking and sampling a case gets. */
#ifndef HARNESS_SETTINGS_EFFORT_H
#define HARNESS_SETTINGS_EFFORT_H

#include <stdbool.h>
#include <stddef.h>

struct effort {
    bool checks_every_family;
    size_t checks;      /* launches compared before the timing, while they are cheap */
    size_t transfers;   /* of each buffer, to time them */
    double sample_ns;   /* short kernels are batched to last this long */
    double budget_ns;   /* for all samples of one case */
    size_t fewest;      /* samples taken whatever they cost, besides the last */
    size_t enough;      /* samples before the median may count as stable */
    size_t most;        /* below MOST_SAMPLES, which leaves room for the last */
    double uncertainty; /* of a stable median, as a share of it */
};

enum { MOST_TRANSFERS = 5 };

extern const struct effort run_effort;

/* For a kernel file in `run`: a folder may have thousands of tiny tests. The second check is
 * the first with junk on the stack, where a driver compiles at the launch. */
extern const struct effort file_effort;

/* From the most time for one case's samples. */
struct effort bench_effort(double seconds);
struct effort ceiling_effort(double seconds);

/* For the tuner: only the last sample of a trial is compared. Where two settings are timed side by
 * side, a launch before the samples is checked too. */
extern const struct effort trial_effort, side_by_side_effort;

#endif
