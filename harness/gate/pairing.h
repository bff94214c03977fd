/* Finds the record in a new run that answers to each of an old one. */
#ifndef HARNESS_GATE_PAIRING_H
#define HARNESS_GATE_PAIRING_H

#include "records/record.h"

/* Either may be NULL. */
struct pair {
    const json_t *old, *new;
};

struct pairs {
    struct pair *items; /* for free() */
    size_t count;
};

/* Both hold records by identity. A test that the old run judged as a whole is paired with the cases
 * that it has now: those that went the same way, or else all of them. */
struct pairs pair_cases(json_t *old_cases, json_t *new_cases);

#endif
