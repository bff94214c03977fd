/* Finds the answer that all later launches must equal bit for bit. The reference allows each
 * element a range, and an upset may stay within it, so several launches must agree as well. */
#ifndef HARNESS_UPSETS_BALLOT_H
#define HARNESS_UPSETS_BALLOT_H

#include "upsets/error_log.h"

/* A copy of each of an instance's outputs; NULL for its other buffers. */
struct outputs {
    void *of[MAX_PLAN_BUFFERS];
};

enum { MOST_DISSENTERS = 3 };

struct ballot {
    struct candidate {
        struct outputs outputs;
        size_t votes;
        uint64_t launches[MOST_DISSENTERS]; /* the first that gave it */
    } candidates[MOST_DISSENTERS + 1];
    size_t candidate_count, votes;
    bool varies; /* the kernel is right, but not the same each time, so there is no answer */
    double bound_used;
};

bool is_output(const struct instance *instance, size_t buffer);
struct outputs download_outputs(const struct instance *instance);
void free_outputs(struct outputs *outputs);

/* Describes the error if they differ in any bit, else returns NULL. */
json_t *compare_outputs(const struct instance *instance, const struct outputs *found,
                        const struct outputs *answer);

/* Consumes the outputs of a launch. Describes the error if the reference refuses them. */
json_t *cast_vote(struct ballot *ballot, const struct instance *instance, struct outputs found,
                  uint64_t launch);

bool has_winner(const struct ballot *ballot);

/* Counts the launches that dissented as errors, and clears the ballot. */
struct outputs take_winner(struct ballot *ballot, const struct instance *instance,
                           struct error_log *log);
void clear_ballot(struct ballot *ballot);

#endif
