/* Deals bundles out to jobs. Neighbours that build the same programs go to the same job, so that
 * each is compiled once; a job with nothing left takes from the end of another's share. */
#ifndef HARNESS_RUN_DEALER_H
#define HARNESS_RUN_DEALER_H

#include "schedule/bundles.h"

struct dealer {
    const struct bundle **bundles;
    size_t count, dealt;
    struct share {
        size_t next, end;
    } * shares;
    size_t job_count;
};

struct dealer begin_dealing(size_t job_count);
void add_to_deal(struct dealer *dealer, const struct bundle *bundle);

/* Returns NULL when all have been dealt. */
const struct bundle *deal(struct dealer *dealer, size_t job);
void free_dealer(struct dealer *dealer);

#endif
