/* What the judged lanes of a case add up to: its verdict, its reason and its figures. */
#ifndef BUILTINS_FINDINGS_H
#define BUILTINS_FINDINGS_H

#include "judge.h"

#include <clvet/verdict.h>

/* A source is a way of making the calls: a path of the operands, or in a sweep a width. */
enum { MOST_SOURCES = 6, PLOT_BINS = 48 };

/* One judged lane, with a copy of its call. */
struct sighting {
    const struct overload *overload; /* NULL until there is one */
    uint64_t lanes[MOST_OPERANDS][MOST_LANES];
    unsigned lane, result;
    struct wanted wanted;
    uint64_t found;
    struct score score;
    unsigned source;
};

/* Starts as zeros. */
struct findings {
    uint64_t judged[MOST_SOURCES], wrong[MOST_SOURCES];
    struct sighting worst, broken[RULE_COUNT];
    struct clvet_error_point plot[PLOT_BINS];
    uint64_t screened; /* inputs that the device looked at first */
};

void add_finding(struct findings *findings, unsigned source, const struct call *call,
                 unsigned result, const struct wanted *wanted, uint64_t found, struct score score);

void merge_findings(struct findings *all, const struct findings *part);

/* Records the accuracy, and fails the case if a lane was wrong. `sources` completes "wrong …". */
void conclude(const struct findings *findings, const struct rules *rules,
              const char *const *sources);

#endif
