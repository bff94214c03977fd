/* What must not change during a soak: inputs, guard zones and stored answers. The host has a copy
 * of each, and a hash that says whether it is the copy that has changed. */
#ifndef HARNESS_UPSETS_AUDIT_H
#define HARNESS_UPSETS_AUDIT_H

#include "upsets/checker.h"

struct audit {
    struct kept *items;
    size_t count;
    uint64_t next_ns;
};

/* Takes the instance's inputs and guard zones as they were uploaded. */
struct audit begin_audit(const struct instance *instance);
void free_audit(struct audit *audit);

#define ON_THE_HOST_ALONE SIZE_MAX

/* Takes over `contents`, the answer for `output`, and uploads it to one of the checker's buffers.
 */
void keep_answer(struct audit *audit, const struct checker *checker, size_t output, size_t buffer,
                 void *contents);

/* The same for what one of the instance's buffers holds before a launch. */
void keep_start(struct audit *audit, const struct checker *checker, size_t like, size_t buffer);

/* Each upset is counted as one error, and mended. Returns whether one of them would make launches
 * seem wrong. */
bool run_audit(struct audit *audit, const struct checker *checker, struct error_log *log);

/* Audits are spaced so that they take a small share of the time. */
bool is_audit_due(const struct audit *audit);

/* A word at a time, for large blocks. Any one wrong word changes it. */
uint64_t hash_block(const void *block, size_t bytes);

#endif
