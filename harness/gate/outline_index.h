/* Finds the few outlines, among thousands, whose pieces a name has, at a cost that depends on the
 * name's length and not on their number. Letter case is ignored. */
#ifndef HARNESS_GATE_OUTLINE_INDEX_H
#define HARNESS_GATE_OUTLINE_INDEX_H

#include "base/text.h"

struct outline {
    struct words pieces;
    size_t owner;
};

struct outline_index *index_outlines(const struct outline *outlines, size_t count);
void free_outline_index(struct outline_index *index);

/* Calls `visit` with the owner of each outline that fits the name, in no order. */
void visit_fitting_outlines(struct outline_index *index, const char *name,
                            void (*visit)(size_t owner, void *context), void *context);

#endif
