/* Every loop has a counter that only the loop changes, and a bound of a few turns. */
#include "programs/generator.h"

struct node *new_loop(struct node *start, struct node *test, struct node *step, struct node *body)
{
    struct node *loop = new_node((struct node){LOOP}, new_block(start, NULL), test);
    add_child(loop, new_block(step, NULL));
    add_child(loop, body);
    return loop;
}

struct node *new_step(const struct generator *g, unsigned variable, enum operation operation,
                      struct node *operand)
{
    return new_assignment(new_place(g, variable, NULL),
                          new_operation(operation, new_place(g, variable, NULL), operand));
}

/* From 0 to 8. A uniform one is often not known to the compiler. */
static struct node *draw_bound(struct generator *g, bool uniform)
{
    if (uniform && chance(g, 30))
        return new_index_constant(g, (int64_t)below(g, 4) + 1);
    struct node *bound = draw_below(g, new_index_constant(g, chance(g, 75) ? 4 : 7), uniform);
    if (chance(g, 50))
        return bound;
    return new_operation(ADD, bound, new_index_constant(g, (int64_t)below(g, 2) + 1));
}

struct clauses {
    struct node *start, *test, *step;
};

static struct clauses draw_clauses(struct generator *g, unsigned counter, bool uniform)
{
    struct node *bound = draw_bound(g, uniform), *first, *test, *step;
    struct node *count = new_place(g, counter, NULL);
    size_t way = below(g, 10);
    if (way <= 1) {
        first = bound;
        test = new_operation(way ? GREATER : UNEQUAL, count, new_index_constant(g, 0));
        step =
            new_step(g, counter, chance(g, 70) ? SUBTRACT : SHIFT_RIGHT, new_index_constant(g, 1));
    } else if (way == 2 && !uniform) { /* the group strides through an array */
        first = draw_query(g, LOCAL_INDEX);
        test = new_operation(LESS, count, new_operation(ADD, draw_query(g, GROUP_SIZE), bound));
        step = new_step(g, counter, ADD, draw_query(g, GROUP_SIZE));
    } else {
        first = way == 3 ? draw_bound(g, uniform) : new_index_constant(g, way == 4);
        test = new_operation(chance(g, 85) ? LESS : AT_MOST, count, bound);
        step = new_step(g, counter, way == 4 ? MULTIPLY : ADD,
                        new_index_constant(g, way == 4 || way == 5 ? 2 : 1));
    }
    return (struct clauses){new_assignment(new_place(g, counter, NULL), first), test, step};
}

/* After its last barrier, the work-items may go separate ways until the next turn. */
static void draw_body(struct generator *g, struct node *body, struct context context)
{
    draw_statements(g, body, context, 1 + below(g, 4));
    if (context.is_converged && context.continuing && chance(g, 25)) {
        context = diverge(context);
        context.continuing = ANYBODY;
        draw_statements(g, body, context, 2);
    }
}

void draw_loop(struct generator *g, struct node *block, struct context context)
{
    enum { FOR, WHILE, DO, ENDLESS };
    static const unsigned forms[] = {[FOR] = 12, [WHILE] = 2, [DO] = 3, [ENDLESS] = 2};
    size_t form = draw_weighted(g, forms, g->has[EXITS] ? ENDLESS + 1 : ENDLESS);
    bool uniform = context.is_converged && chance(g, 65);
    unsigned counter = add_variable(g, (struct variable){"i", PRIVATE, g->index_type});
    struct clauses clauses = draw_clauses(g, counter, uniform);
    if (clauses.start->children[1]->kind != CONSTANT && form == DO) /* it might step past 0 */
        form = FOR;

    context = uniform ? context : diverge(context);
    context.is_repeated = true;
    context.depth++;
    context.breaking = uniform ? ALL_TOGETHER : ANYBODY;
    context.continuing = form == FOR ? context.breaking : NOBODY;
    size_t scope_count = g->scope_count;
    permit(g, (struct permit){counter, READ_ONLY, .is_uniform = uniform});
    struct node *body = new_block(NULL, NULL), *loop;
    draw_body(g, body, context);
    if (form == ENDLESS) {
        struct node *is_over = new_operation(EQUAL, clauses.test, new_constant(scalar_of(INT), 0));
        add_child(body,
                  new_if(is_over, new_block(new_node((struct node){BREAK}, NULL, NULL), NULL)));
        clauses.test = new_constant(scalar_of(INT), 1);
        draw_statements(g, body, context, below(g, 3));
    }
    g->scope_count = scope_count;

    if (form == FOR) {
        loop = new_loop(clauses.start, clauses.test, clauses.step, body);
        loop->which = chance(g, 90) ? PLAIN_LOOP : UNROLLED_LOOP + (unsigned)below(g, 2);
    } else {
        add_child(block, clauses.start);
        add_child(body, clauses.step);
        loop = new_loop(NULL, clauses.test, NULL, body);
        loop->which = form == DO ? DO_LOOP : PLAIN_LOOP;
    }
    add_child(block, loop);
}

/* All work-items meet in the first turns, and some then go on alone. */
void draw_uneven_loop(struct generator *g, struct node *block, struct context context)
{
    unsigned common = declare_variable(g, block, "u", draw_bound(g, true));
    unsigned counter = add_variable(g, (struct variable){"i", PRIVATE, g->index_type});
    struct node *bound = new_operation(ADD, new_place(g, common, NULL), draw_bound(g, false));
    context = (struct context){true, true, .depth = context.depth + 1};

    permit(g, (struct permit){counter, READ_ONLY});
    struct node *body = draw_block(g, diverge(context));
    g->scope[g->scope_count - 1].is_uniform = true;
    struct node *together = draw_block(g, context);
    add_child(together, draw_barrier(g, LOCAL));
    g->scope_count--;

    add_child(body,
              new_if(new_operation(LESS, new_place(g, counter, NULL), new_place(g, common, NULL)),
                     together));
    add_child(block, new_loop(new_assignment(new_place(g, counter, NULL), new_index_constant(g, 0)),
                              new_operation(LESS, new_place(g, counter, NULL), bound),
                              new_step(g, counter, ADD, new_index_constant(g, 1)), body));
}
