/* The records of saved result files, sorted by kind, with each case once. */
#ifndef HARNESS_REPORT_COLLECTION_H
#define HARNESS_REPORT_COLLECTION_H

#include "base/text.h"
#include "report/result_file.h"

/* The source of the incident that says that a shard is missing. */
#define SHARDS_SOURCE "shards"

struct collection {
    json_t *parts;   /* for each run: {"file", "run": its record, "cases": how many followed it} */
    json_t *devices; /* by id */
    json_t *cases;   /* by identity, in the order in which they came */
    json_t *incidents, *others;
    json_t *warnings;
};

/* Of two records of one case, a failure is kept, else a pass, else the later. Quits if a file is
 * not a result file, or if two different devices would have to share a record. */
struct collection collect_results(char *const *paths, size_t count, case_condenser *condense);
void free_collection(struct collection *collection);

/* The record of the device that a case ran on, or NULL. */
const json_t *device_of(const json_t *devices, const json_t *record);

/* Prints a warning and adds it to an array, unless that has it already. */
void add_warning(json_t *warnings, const char *format, ...) CLVET_PRINTF(2, 3);

/* Writes it all as the result file of one run. */
void write_collection(const char *path, const struct collection *collection);

#endif
