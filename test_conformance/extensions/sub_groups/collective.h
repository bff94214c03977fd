/* A function over the lanes of a sub-group, as a row of a table. */
#ifndef SUB_GROUPS_COLLECTIVE_H
#define SUB_GROUPS_COLLECTIVE_H

#include "../../builtins/engine/function.h"
#include "../extensions.h"

enum { LARGEST_SUB_GROUP = 64, BALLOT_WORDS = 4 };

/* What one work-item brings to a call. */
struct member {
    bool is_active;
    uint64_t x[MOST_LANES]; /* the first argument, by component */
    uint32_t y;             /* an index, a mask or a distance */
};

struct sub_group {
    const struct form *form;
    unsigned id, count; /* in its work-group */
    unsigned size, max_size;
    uint64_t key; /* of its random bits */
    struct member members[LARGEST_SUB_GROUP];
};

enum operation {
    NO_OPERATION,
    ADD,
    MUL,
    MIN,
    MAX,
    AND,
    OR,
    XOR,
    LOGICAL_AND,
    LOGICAL_OR,
    LOGICAL_XOR
};

/* The lanes that a result covers, as seen from the calling one. */
enum reach { ALL_LANES, SAME_LANE, UP_TO, BELOW, FROM, ABOVE, SAME_CLUSTER };

typedef struct wanted lane_reference(const struct sub_group *group, unsigned lane,
                                     unsigned component);

struct collective {
    const char *name;
    const char *extension; /* NULL for the functions that all sub-groups have */

    /* result:arguments, in these letters.
     *
     *     T  the case's type    p  a predicate: an int that counts as zero or not
     *     u  a uint             b  a ballot: a uint4 with a bit for each lane
     *     y  the member's y     c  a constant size of cluster */
    const char *signature;

    lane_reference *result;

    /* Changes the members, which start with random values. */
    void (*draw)(struct sub_group *group);

    enum operation operation;
    enum reach reach;
    unsigned types; /* that T stands for; 0 for all */
    bool takes_vectors;

    const char *expression, *variant; /* as in a `struct function` */
};

/* One case. */
struct form {
    const struct collective *function;
    const struct type *type; /* of the first argument */
    unsigned width, cluster;
    bool diverges; /* only some lanes make the call */
};

static inline bool reaches(const struct sub_group *group, unsigned lane, unsigned other)
{
    const unsigned cluster = group->form->cluster;
    switch (group->form->function->reach) {
    case SAME_LANE:
        return other == lane;
    case UP_TO:
        return other <= lane;
    case BELOW:
        return other < lane;
    case FROM:
        return other >= lane;
    case ABOVE:
        return other > lane;
    case SAME_CLUSTER:
        return other / cluster == lane / cluster;
    default:
        return true;
    }
}

/* Bits that depend on the sub-group, on `purpose` and on `index`. */
static inline uint64_t random_for(const struct sub_group *group, unsigned purpose, unsigned index)
{
    return clvet_random_bits(clvet_random_bits(group->key, purpose), index);
}

/* Any bits for an integer, and any normal number otherwise. */
uint64_t random_value(const struct type *type, uint64_t random);

/* None, all, one, all but one, or half of them hold. */
void draw_predicates(struct sub_group *group);

/* Each member's y is some lane of the sub-group. */
void draw_own_indices(struct sub_group *group);

void *prepare_collective(const struct clvet_environment *env);
void run_collective(const struct clvet_environment *env);

/* Makes a test of each name in a table, which must last. */
void register_collectives(const struct collective *rows, size_t count);

#define REGISTER_COLLECTIVES(rows)                                                                 \
    __attribute__((constructor)) static void register_##rows(void)                                 \
    {                                                                                              \
        register_collectives(rows, CLVET_COUNT(rows));                                             \
    }                                                                                              \
    _Static_assert(CLVET_COUNT(rows) > 0, "an array of rows")

#endif
