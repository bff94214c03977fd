/* Progress goes to stderr: one line that changes on a terminal, else a line now and then. It counts
 * cases if there is a total, and else the seconds of a budget. */
#ifndef HARNESS_SUPERVISOR_PROGRESS_H
#define HARNESS_SUPERVISOR_PROGRESS_H

#include "base/text.h"

struct progress {
    size_t done, total;
    double budget_seconds, uncounted_seconds;
    const char *counted; /* what is done within a budget; NULL means "tried" */

    double next_line_seconds;
    struct words troubled_tests;
};

void show_progress(struct progress *progress, const char *running);

/* Gives a line that stays to the first trouble of each of the first few tests. */
void show_trouble(struct progress *progress, const char *test, const char *name,
                  const char *trouble);

/* Clears the changing line, so that something else can be printed. */
void end_progress(struct progress *progress);

#endif
