/* All that follows a run or a comparison: what is printed, and the files besides the records. */
#ifndef HARNESS_REPORT_EXPORTS_H
#define HARNESS_REPORT_EXPORTS_H

#include "gate/digest.h"
#include "gate/gate.h"

/* A path is NULL if that file is not wanted. */
struct report_settings {
    const char *junit, *csv, *markdown, *cts_results, *new_baseline;
    bool ctest, json, verbose;
};

/* Writes each file but the baseline whole or not at all, and quits if it cannot. */
void write_exports(const struct report_settings *settings, const struct digest *digest);

/* Judges the run, prints a table and the summary, and writes the files. A long run gets a row for
 * each group, unless it `is_timed` and its times are what the user wants. */
enum exit_status present_run(const struct report_settings *settings,
                             const struct expectations *expectations, struct run_outcome run,
                             bool is_timed);

#endif
