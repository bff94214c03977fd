/* Whether a run may go on from the records in a file, and how many cases it then owes. */
#ifndef HARNESS_RECORDS_RESUMING_H
#define HARNESS_RECORDS_RESUMING_H

#include "records/record.h"

/* Each quits unless the earlier record agrees with the present one. There may be no earlier
 * record of a device. */
void check_same_run(const char *path, const json_t *earlier, const json_t *present);
void check_same_device(const char *path, const json_t *earlier, const json_t *present);

/* The name of a setting that two run records both have and that differs, or NULL. */
const char *find_other_setting(const json_t *a, const json_t *b);

struct selection_size {
    const json_t *fingerprint;
    size_t selected;  /* cases */
    size_t recorded;  /* cases in the file, selected or not */
    size_t pending;   /* selected cases that are not in the file */
    bool covers_file; /* every case in it is selected */
};

/* Returns a "plan" record to follow `earlier`, or NULL if the selection is the same. */
json_t *revise_plan(const json_t *earlier, struct selection_size size);

/* How many cases a run still lacks, by its last "run" or "plan" record. */
double count_missing_cases(const json_t *plan, size_t recorded);

#endif
