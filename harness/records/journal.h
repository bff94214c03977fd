/* The records of this run, and the JSON Lines file that --results keeps them in. */
#ifndef HARNESS_RECORDS_JOURNAL_H
#define HARNESS_RECORDS_JOURNAL_H

#include "records/record.h"

struct journal {
    const char *path; /* NULL until it is opened, and without --results */
    int descriptor;
    bool is_name_synced;
    json_t *run;     /* the first record of the file: this run's, or that of the one it resumes */
    json_t *plan;    /* the last record that says how many cases to expect */
    json_t *devices; /* by id */
    json_t *cases;   /* by identity */
    json_t *incidents;
    json_t *resumed; /* the other records that the file held */
};

/* Records can be added at once. Only incidents reach a file that is opened later. */
struct journal begin_journal(void);

/* Consumes the two records: the run's, and an array of its devices'. `path` may be NULL. With
 * `resumes`, takes over the records in the file, or quits if it is another run's. A run record
 * without a seed takes theirs, or else `default_seed`. */
struct journal_start {
    const char *path;
    bool resumes;
    json_t *run, *devices;
    uint64_t default_seed;
};

void open_journal(struct journal *journal, struct journal_start start);
void close_journal(struct journal *journal);
void free_journal(struct journal *journal);

/* Consumes the record. Quits if it cannot be written. */
void add_record(struct journal *journal, json_t *record);

/* Waits until the records so far would outlast a power cut. */
void sync_journal(struct journal *journal);

/* The record of the case with the same identity, or NULL. */
json_t *find_record_like(const struct journal *journal, const json_t *identity);

/* Prints and records something that fails the gate but belongs to no case. */
void record_incident(struct journal *journal, const char *source, enum clvet_status status,
                     const char *format, ...) CLVET_PRINTF(4, 5);

#endif
