/* Whether a case's time has changed between two runs, and whether the machine's has. */
#ifndef HARNESS_GATE_SPEED_CHANGE_H
#define HARNESS_GATE_SPEED_CHANGE_H

#include "base/text.h"

enum { FEWEST_SAMPLES_TO_COMPARE = 5, CEILING_KINDS = 3 };

extern const char *const ceiling_names[CEILING_KINDS];

/* A ratio is a new time over an old one, or 0 if that is unknown. */
struct speed_change {
    enum speed_verdict { SPEED_UNCLEAR, SPEED_SAME, SPEED_FASTER, SPEED_SLOWER } verdict;
    bool too_few_samples;
    bool slower_by_the_clock; /* whatever the cause */
    double time;              /* the case's ratio, as measured */
    double drift;             /* the ratio of the ceiling that limits the case */
    double net;               /* the case's ratio with the machine's part taken out */
    double ceilings[CEILING_KINDS];
};

/* Packs the samples of a case's record into a string of bytes, which is not text. */
json_t *summarise_speed(const json_t *record);

/* For two such summaries of a passed case. `threshold` is a share, such as 0.15. */
struct speed_change judge_speed(const json_t *old_bytes, const json_t *new_bytes, double threshold);

#endif
