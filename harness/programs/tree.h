/* A generated program: its tree, its variables and its launch. */
#ifndef HARNESS_PROGRAMS_TREE_H
#define HARNESS_PROGRAMS_TREE_H

#include "programs/operations.h"

/* Each comment names what a node's `which` is, and then its children. */
enum node_kind {
    CONSTANT,   /* has `value` in every lane */
    QUERY,      /* an enum query; `value` is the dimension */
    PLACE,      /* a variable; the index in an array. If wider than its variable, vload or vstore */
    OPERATION,  /* an enum operation; the operands */
    CONVERSION, /* whether it saturates; the operand */
    SWIZZLE,    /* `value` has four bits for each lane; the vector */
    VECTOR,     /* a scalar for each lane, or one for all */

    BLOCK,      /* statements */
    ASSIGNMENT, /* a place or a swizzle of one, and the value */
    FILLING,    /* a private array; a value for each element */
    IF,         /* the condition and two blocks */
    LOOP,       /* an enum loop_form; see enum loop_part */
    SWITCH,     /* the value, then a block for 0, 1, … and one for the default */
    BREAK,
    CONTINUE,
    RETURN,
    BARRIER, /* an enum fence */
    JOINT,   /* a joint operation; the target and the operand */
    CALL,    /* a function; the target and the arguments */

    FUNCTION, /* whether it is `noinline`; the body, then the parameters. It returns the first */
};

/* An index runs through all dimensions, and a size is their product. */
enum query {
    LOCAL_INDEX,
    GROUP_INDEX,
    GLOBAL_INDEX,
    GROUP_SIZE,
    GROUP_SIZE_IN_FIGURES,
    TOTAL_SIZE,
    LOCAL_ID,
    GROUP_ID,
    GLOBAL_ID
};

enum loop_form { PLAIN_LOOP, DO_LOOP, UNROLLED_LOOP, ROLLED_LOOP };
enum loop_part { LOOP_START, LOOP_TEST, LOOP_STEP, LOOP_BODY }; /* all but the test are blocks */
enum fence { LOCAL_FENCE = 1, GLOBAL_FENCE = 2, SUB_GROUP_FENCE = 4 };

struct node {
    enum node_kind kind;
    struct type type; /* of an expression */
    unsigned which;
    int64_t value;
    struct node **children;
    size_t count;

    int64_t seen; /* lane 0 when it was last evaluated */
};

enum space { PRIVATE, LOCAL, GLOBAL, ARGUMENT };
enum qualifier {
    IS_MEMBER = 1, /* of the kernel's one struct */
    IS_VOLATILE = 2,
    IS_RESTRICT = 4,
    IS_PASSED = 8,    /* local memory that the host sizes */
    IS_CONSTANT = 16, /* an input in constant memory */
};

/* What a buffer holds at first, plainest first. */
enum fill { ONES, COUNTING, SMALL_NUMBERS, ANY_NUMBERS };

/* A private scalar or vector belongs to whichever function names it. All else belongs to the
 * kernel, which passes it on to the helpers that need it. */
struct variable {
    const char *stem; /* of its name */
    enum space space;
    struct type type;
    unsigned qualifiers;
    size_t length; /* of a private array; else 0. A shared one is as long as its use needs */
    bool is_input;
    enum fill fill;
    int64_t value; /* of an argument */
};

enum { MOST_VARIABLES = 128, MOST_FUNCTIONS = 4 };

struct launch_range {
    unsigned dimensions;
    size_t local[3], groups[3];
};

struct program {
    struct node *functions[MOST_FUNCTIONS]; /* each calls later ones only; the kernel is first */
    size_t function_count;
    struct variable variables[MOST_VARIABLES];
    unsigned variable_count;
    struct launch_range range;
    unsigned standard;  /* 12 for OpenCL C 1.2 */
    const char *option; /* for the build; may be NULL */
    bool requires_group_size;
    uint64_t data_key;
};

static inline size_t product_of(const size_t sizes[3])
{
    return sizes[0] * sizes[1] * sizes[2];
}

static inline bool is_expression(const struct node *node)
{
    return node->kind < BLOCK;
}

static inline bool is_array(const struct variable *variable)
{
    return variable->length > 0 || variable->space == LOCAL || variable->space == GLOBAL;
}

static inline bool belongs_to_kernel(const struct variable *variable)
{
    return variable->space != PRIVATE || variable->length > 0 || variable->qualifiers & IS_MEMBER;
}

/* The children end at the first NULL, and become the new node's. */
struct node *new_node(struct node node, struct node *first, struct node *second);
void add_child(struct node *parent, struct node *child);

/* Leaves the parent without it. */
struct node *take_child(struct node *parent, size_t index);

struct node *new_block(struct node *first, struct node *second);
struct node *new_constant(struct type type, int64_t value);
struct node *new_operation(enum operation operation, struct node *first, struct node *second);
struct node *new_assignment(struct node *target, struct node *value);

/* Returns the operand itself if it has that element. */
struct node *new_conversion(enum element element, struct node *operand);

struct node *copy_node(const struct node *node);
void free_node(struct node *node);
bool same_node(const struct node *a, const struct node *b);

struct program *copy_program(const struct program *program);
void free_program(struct program *program);

static inline unsigned lane_of(const struct node *swizzle, unsigned position)
{
    return (uint64_t)swizzle->value >> 4 * position & 15;
}

/* A variable of the kernel's counts in the helpers that are called, too. */
size_t count_mentions(const struct program *program, const struct node *node, unsigned variable);

/* Whether it has a barrier or a group's function, or calls a helper that has. */
bool has_meeting(const struct program *program, const struct node *node);

bool is_called(const struct program *program, size_t function);

/* Whether it would compile: types agree, and each `break` and `continue` has something to leave. */
bool is_well_formed(const struct program *program);

#endif
