/* What can be told of a regular expression's matches without running it.
 *
 * An outline is the letters of a match, with a gap wherever anything may stand. The outlines of
 * ^fft/(opt|lib)/.*x8 are "<start>fft/opt/<gap>x8" and "<start>fft/lib/<gap>x8". A name that the
 * expression matches, put between <start> and <end>, has all the pieces of one of them. */
#ifndef HARNESS_GATE_OUTLINE_H
#define HARNESS_GATE_OUTLINE_H

#include "gate/expression.h"

#define OUTLINE_START "\1"
#define OUTLINE_END "\2"
#define OUTLINE_GAP "\3"

struct words list_outlines(const struct expression *expression);

/* Adds what stands between the gaps. */
void list_pieces(const char *outline, struct words *pieces);

/* Whether the name of a benchmark's case could have these pieces, with any shape of `rank`
 * dimensions. `stem` is "<start>workload/variant/type/". */
bool may_fit_benchmark(const struct words *pieces, bool may_ignore_case, const char *stem,
                       size_t rank);

#endif
