/* The baselines that are built into the program: files called *-baseline.csv. Each says in two
 * comments, "platform: GLOB" and "driver: GLOB", which devices it is for. */
#ifndef HARNESS_GATE_KNOWN_DEFECTS_H
#define HARNESS_GATE_KNOWN_DEFECTS_H

#include "gate/baseline.h"

struct defect_list {
    char *platform, *driver;
    struct baseline baseline;
};

struct defect_lists {
    struct defect_list *items;
    size_t count;
};

struct defect_lists load_defect_lists(void);
void free_defect_lists(struct defect_lists *lists);

/* The list for a device's record, or NULL. */
const struct baseline *find_defect_list(const struct defect_lists *lists, const json_t *device);

#endif
