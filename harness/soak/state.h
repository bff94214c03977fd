/* What the parts of a soak share. */
#ifndef HARNESS_SOAK_STATE_H
#define HARNESS_SOAK_STATE_H

#include "records/soak_tally.h"
#include "schedule/bundles.h"
#include "soak/soak.h"
#include "supervisor/slot.h"

/* Crashes and hangs with no recovery between them. */
struct losses {
    size_t count;
    double since_seconds;
    const struct subject *first;
    bool of_several_cases;
};

struct subject {
    struct test_case *test_case;
    struct soak_tally tally;
    uint64_t held_bytes;
    bool compares_on_host; /* the device has no room for the answer, or cannot build the checker */
    bool has_warmed_up;
    struct losses losses;
    json_t *details; /* of the case, for its intervals */

    char *ending; /* why it is no longer run, or NULL */
    enum clvet_status ending_status;
};

/* Cases that fit in memory together. */
struct shift {
    struct subject *subjects;
    struct bundle bundle; /* their cases */
};

struct soak {
    struct campaign *campaign;
    const struct soak_settings *settings;
    struct subject *subjects;
    size_t subject_count;
    struct shift *shifts;
    size_t shift_count;
    struct losses *device_losses;

    struct slot *slot;
    const struct shift *present;
    uint64_t reference_hash;

    double origin_seconds; /* of the soak's clock, as seconds_used counts */
    double uncounted_seconds;
    double turn_seconds;
    struct interval *open_interval;
};

/* Since the start of the soak, with those of the runs that it resumes. */
double soak_seconds(const struct soak *soak);

/* Takes the first set-up of a case off the clock, up to a limit for all. */
void discount_set_up(struct soak *soak, double seconds);

double soak_seconds_left(const struct soak *soak);

/* Consumes the reason. Does nothing if it has ended already. */
void end_subject(struct subject *subject, enum clvet_status status, char *reason);

/* Adds the case's identity and the time to a record, which it consumes, and counts it. */
void add_soak_record(struct soak *soak, struct subject *subject, json_t *record);

/* A new record with its kind and the present time. */
json_t *stamp_record(const struct soak *soak, const char *kind);

#endif
