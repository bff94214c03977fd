/* The steps by which a program is made smaller. A step may leave it invalid; the reducer sees to
 * that.
 */
#ifndef HARNESS_PROGRAMS_EDITS_H
#define HARNESS_PROGRAMS_EDITS_H

#include "programs/tree.h"

struct site {
    struct program *program;
    const struct ground_rules *rules;
    struct node *function, *parent;
    size_t position;
};

static inline struct node *node_at(struct site site)
{
    return site.parent->children[site.position];
}

/* An edit has some variants, of which the boldest is 0. It changes nothing unless it says EDITED.
 */
enum effect { EDITED, UNCHANGED, NO_MORE_VARIANTS };
typedef enum effect edit(struct site site, size_t variant);

/* Frees the node that is there. */
void replace_node(struct site site, struct node *replacement);

edit remove_statement, remove_straight_work, unwrap_statement, inline_variable, simplify_expression;

/* These concern the whole program, and act at the kernel's body alone. */
edit shrink_launch, simplify_options, simplify_types, simplify_variables;

#endif
