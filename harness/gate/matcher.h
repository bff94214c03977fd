/* One regular expression, run by PCRE2 within a bounded number of steps. */
#ifndef HARNESS_GATE_MATCHER_H
#define HARNESS_GATE_MATCHER_H

#include "gate/expression.h"

/* Quits with the place of `lines` if PCRE2 refuses the expression. */
struct matcher *compile_matcher(const struct expression *expression, const struct lines *lines);
void free_matcher(struct matcher *matcher);

/* file:line */
const char *place_of_matcher(const struct matcher *matcher);

/* Whether it matches any part of the name. Quits if that cannot be told quickly. */
bool finds_match(struct matcher *matcher, const char *name);

#endif
