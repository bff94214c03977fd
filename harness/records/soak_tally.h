/* What the records of a soak add up to. A running soak, one that is resumed and a reader of one
 * that was cut off all count them here, so they agree. A tally has a fixed size. */
#ifndef HARNESS_RECORDS_SOAK_TALLY_H
#define HARNESS_RECORDS_SOAK_TALLY_H

#include "records/record.h"
#include "records/speed_history.h"

/* Of one case. All zeros is an empty one. */
struct soak_tally {
    double seconds, launches, errors, crashes, hangs;
    double joules, metered_seconds, metered_launches;
    struct speed_history speeds;
    json_t *details;  /* what its intervals say of the case */
    json_t *readings; /* what its sensors have come to */
};

/* Of the kind "interval", "error" or "outage". */
bool is_soak_record(const json_t *record);
void add_to_tally(struct soak_tally *tally, const json_t *record);
void free_tally(struct soak_tally *tally);

/* The members of a case's record: "launches", "errors", "soak" and the others. */
json_t *summarise_tally(const struct soak_tally *tally);

/* Sets "status" and "reason" in each of an array of summaries, by the "limits" of a run record.
 * Those on errors and crashes are for all cases together. */
void judge_soak(json_t *summaries, const json_t *limits);

/* A new array of case records for a soak that did not get to write its own. */
json_t *conclude_cut_soak(const json_t *records, size_t first, size_t end, const json_t *limits);

#endif
