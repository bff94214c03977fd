/* Counts the launches and errors of one step of a soak, and describes the first few errors. */
#ifndef HARNESS_UPSETS_ERROR_LOG_H
#define HARNESS_UPSETS_ERROR_LOG_H

#include "upsets/finding_layout.h"
#include "worker/instance.h"

struct error_log {
    uint64_t launch; /* the number of the last one, in the whole soak of its case */
    uint64_t launches, errors;
    json_t *first_passed; /* whether the step's first launch was right; NULL before it */
    json_t *described;
    size_t room; /* for descriptions */
};

void count_launch(struct error_log *log, bool passed);

/* A retry that is still to come is the first launch of the next step. */
enum retry { RETRY_TO_COME, WENT_AWAY, STAYED };

/* Consumes the description. */
void count_error(struct error_log *log, json_t *description, uint64_t launch, enum retry retry);

/* The unit in which a buffer's errors are counted. It divides a chunk. */
size_t element_bytes_of(const struct instance *instance, size_t buffer);

/* The members of an error's record that say what was wrong in one of the instance's buffers, or in
 * a copy of it; NULL if nothing was. `place` is as docs/soak.md lists them. */
json_t *describe_finding(const struct finding *finding, const char *place,
                         const struct instance *instance, size_t buffer);

/* One error for a launch with several wrong outputs. Consumes both, and either may be NULL. */
json_t *join_descriptions(json_t *first, json_t *second);

#endif
