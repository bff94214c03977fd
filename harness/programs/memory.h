/* The evaluator's memory, which notices a read of what was never written, and a data race. */
#ifndef HARNESS_PROGRAMS_MEMORY_H
#define HARNESS_PROGRAMS_MEMORY_H

#include "programs/tree.h"

/* Who touches a cell, and when. A period ends at a barrier that fences the cell's memory. */
struct access {
    enum { NO_ACCESS, READING, WRITING, UPDATING } kind;
    uint16_t group, item;
    uint16_t combination; /* of an atomic update */
    uint32_t period;
};

/* One variable. A private one has the cells of all work-items, one after the other. */
struct store {
    int64_t *lanes;
    struct cell *cells;
    size_t capacity;
    size_t used; /* one more than the highest cell that was touched */
    bool is_written;
};

/* What lane `index` of a buffer holds before the launch. */
int64_t initial_lane(const struct program *program, unsigned variable, size_t index);

/* Points `*lanes` at a cell. Returns what makes the access undefined, or NULL. */
const char *touch_cell(const struct program *program, unsigned variable, struct store *store,
                       size_t index, struct access access, int64_t **lanes);

/* Makes every cell one that was never written. */
void forget_contents(struct store *store);
void free_store(struct store *store);

#endif
