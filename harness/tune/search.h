/* Chooses which setting to try next. Mostly that is an untried one nearest to the best so far, and
 * of those the one whose tried neighbours did best; every fifth is drawn at random, to leave a
 * local optimum or find another family. It depends only on the seed and the times that it is told.
 */
#ifndef HARNESS_TUNE_SEARCH_H
#define HARNESS_TUNE_SEARCH_H

#include "settings/setting.h"

struct search {
    uint64_t seed;
    struct setting *untried; /* the caller's array, which the search reorders */
    size_t untried_count;
    struct observation *tried;
    size_t tried_count;
};

/* Returns false when all have been tried. */
bool propose_setting(const struct search *search, struct setting *setting);

/* An infinite time marks a setting that did not work. Telling of one again replaces its time. */
void observe_setting(struct search *search, struct setting setting, double time_ns);

/* Returns the least time, and its setting; infinity if none has worked. */
double best_setting(const struct search *search, struct setting *setting);

void free_search(struct search *search);

#endif
