/* The records of saved result files, sorted by kind, with each case once. */
#ifndef HARNESS_RECORDS_COLLECTION_H
#define HARNESS_RECORDS_COLLECTION_H

#include "records/record.h"
#include "records/result_file.h"

struct collection {
    json_t *runs;    /* the first record of each */
    json_t *parts;   /* see records/completeness.h */
    json_t *devices; /* by id */
    json_t *cases;   /* by identity, in the order in which they came */
    json_t *incidents, *others;
    json_t *warnings;
};

/* Of two runs' records of one case, a failure is kept, else a pass, else the later. Quits if a file
 * is not a result file, or if two different devices would have to share a record. */
struct collection collect_results(char *const *paths, size_t count, case_condenser *condense);
void free_collection(struct collection *collection);

/* A new array of the records that have a verdict of their own: the cases, the trials that `stress`
 * passed, and what `tune` came to. */
json_t *list_outcomes(const struct collection *collection);

/* Prints a warning and adds it to an array, unless that has it already. */
void add_warning(json_t *warnings, const char *format, ...) CLVET_PRINTF(2, 3);

/* Warns if two runs had other seeds or settings. */
void warn_of_other_settings(json_t *warnings, const json_t *run, const json_t *other_run);

/* Writes it all as the result file of one run. */
void write_collection(const char *path, const struct collection *collection);

#endif
