/* What a run or a comparison came to, as flat rows that every output format can write. */
#ifndef HARNESS_GATE_DIGEST_H
#define HARNESS_GATE_DIGEST_H

#include "records/record.h"

struct field {
    const char *key;   /* in a row; a time's ends in _ns */
    const char *title; /* in tables for people; NULL leaves it out of them */
    enum { AS_TEXT, AS_NUMBER, AS_DURATION, AS_CHANGE } form;
};

struct digest_layout {
    const char *title;
    const struct field *fields; /* ends with a NULL key */
    const char *verdict_key, *status_key, *time_key;
    const char *const *verdicts; /* the weightiest first; ends with NULL */
};

struct digest {
    const struct digest_layout *layout;
    enum exit_status status;
    json_t *rows;     /* each begins as start_row makes it */
    json_t *problems; /* texts: what fails the gate and belongs to no case */
    json_t *warnings; /* texts */
    json_t *devices;  /* records, by id */
    json_t *extras;   /* more members for --json */
};

/* Takes references to its last two arguments, which may be NULL. */
struct digest start_digest(const struct digest_layout *layout, json_t *devices, json_t *warnings);
void free_digest(struct digest *digest);

/* Adds a row with the identity of a case, its verdict and "fails_gate". */
json_t *start_row(struct digest *digest, const json_t *record, const char *verdict,
                  bool is_failure);
void copy_member(json_t *row, const char *key, const json_t *from, const char *from_key);
void copy_members(json_t *row, const json_t *from, const char *const *keys); /* up to a NULL */
void add_problem(struct digest *digest, const json_t *incident);

bool fails_gate(const json_t *row);
const char *verdict_of(const struct digest *digest, const json_t *row);

/* Both return text for free(). */
char *describe_field(const json_t *row, const struct field *field);
char *describe_counts(const struct digest *digest);

#endif
