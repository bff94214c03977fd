/* What the parts of the generator share.
 *
 * A value is uniform if all work-items of a group have the same. Control is converged where all of
 * them arrive or none does, and stays so only through uniform conditions. Barriers go nowhere else.
 *
 * C leaves the order of a call's arguments open, so no call has two that roll the dice. */
#ifndef HARNESS_PROGRAMS_GENERATOR_H
#define HARNESS_PROGRAMS_GENERATOR_H

#include "programs/tree.h"

/* What may be done with a variable at the present point, without a race. */
struct permit {
    unsigned variable;
    enum use { READ_ONLY, READ_WRITE, ATOMIC_UPDATE } use;
    enum extent { NO_INDEX, BELOW_LENGTH, OWN_CELL, GROUP_CELLS, ALL_CELLS } extent;
    size_t length;
    bool is_uniform; /* for an array: at a uniform index */
    enum operation update;
    unsigned width; /* of vload and vstore; 0 for plain access */
};

/* Which work-items may take an early exit. */
enum leave { NOBODY, ALL_TOGETHER, ANYBODY };

struct context {
    bool is_converged;
    bool is_repeated; /* it may be run more than once */
    enum leave breaking, continuing, returning;
    unsigned depth;
};

enum { MOST_PALETTE_TYPES = 6, MOST_STATEMENT_KINDS = 16 };

struct generator {
    struct dice dice;
    const struct ground_rules *rules;
    struct program *program;
    bool has[FEATURE_COUNT];

    /* Each program has a few types, and favours some statements. */
    struct type palette[MOST_PALETTE_TYPES], index_type;
    size_t palette_count;
    unsigned leanings[MOST_STATEMENT_KINDS];

    struct permit scope[2 * MOST_VARIABLES];
    size_t scope_count;
    size_t function;
    unsigned local_index, global_index; /* the function's variables for them */
    bool needs_convergence[MOST_FUNCTIONS];
    int statements_left;

    /* Barriers, once all calls are inlined. Some compilers' time doubles with each. */
    size_t meeting_count, most_meetings, meetings_in[MOST_FUNCTIONS];
    size_t local_bytes, shared_count;
};

static inline size_t below(struct generator *g, size_t count)
{
    return roll(&g->dice, count);
}

static inline bool chance(struct generator *g, unsigned percent)
{
    return below(g, 100) < percent;
}

#define ONE_OF(g, array) ((array)[below(g, CLVET_COUNT(array))])

/* Returns an index with a chance in proportion to its weight. */
size_t draw_weighted(struct generator *g, const unsigned *weights, size_t count);

/* draw_places.c */
unsigned add_variable(struct generator *g, struct variable variable);
void permit(struct generator *g, struct permit permit);
struct type draw_type(struct generator *g);
struct node *new_place(const struct generator *g, unsigned variable, struct node *index);
struct node *new_index_constant(const struct generator *g, int64_t value);
struct node *draw_query(struct generator *g, enum query query);

/* Cell `index` of the part of a local or global array that is the group's. */
struct node *draw_group_cell(struct generator *g, unsigned variable, struct node *index);
struct node *draw_place(struct generator *g, const struct permit *permit, bool uniform);

/* Something to assign to. `*uniform` says whether it must be given a uniform value. */
struct node *draw_target(struct generator *g, struct context context, bool *uniform);

/* Appends the declaration of a private variable, and returns the variable. */
unsigned declare_variable(struct generator *g, struct node *block, const char *stem,
                          struct node *value);

/* draw_expressions.c */
struct node *draw_expression(struct generator *g, struct type type, unsigned depth, bool uniform);
struct node *draw_condition(struct generator *g, bool uniform);
struct node *draw_swizzle(struct generator *g, struct node *vector, unsigned width, bool is_target);

/* Of the index type, from 0 to `limit` − 1. */
struct node *draw_below(struct generator *g, struct node *limit, bool uniform);

/* Combines the two with one of the cheap operators of their type. */
struct node *draw_combination(struct generator *g, struct node *first, struct node *second);
struct node *adapt(struct generator *g, struct node *value, struct type type);

/* The others append statements to a block. */
typedef void statement_drawer(struct generator *g, struct node *block, struct context context);

/* draw_statements.c */
void draw_statements(struct generator *g, struct node *block, struct context context, size_t count);
void draw_leanings(struct generator *g);
struct node *draw_block(struct generator *g, struct context context);
struct node *draw_barrier(struct generator *g, enum space space);
struct node *new_if(struct node *condition, struct node *then);

/* The context within a condition that differs between work-items. */
struct context diverge(struct context context);

/* draw_loops.c */
statement_drawer draw_loop, draw_uneven_loop;
struct node *new_loop(struct node *start, struct node *test, struct node *step, struct node *body);

/* `variable` op= `operand` */
struct node *new_step(const struct generator *g, unsigned variable, enum operation operation,
                      struct node *operand);

/* draw_sharing.c */
statement_drawer draw_sharing;

/* An atomic update of a variable that has this permit. */
struct node *draw_update(struct generator *g, const struct permit *permit, struct context context);
struct permit draw_counters(struct generator *g, unsigned variable, enum extent extent);

#endif
