/* Reductions and scans. Their order is the device's choice, so the values keep every partial result
 * exact, and a signed one within its type. */
#include "collective.h"

static uint64_t encode_whole(const struct type *type, int64_t value)
{
    return is_float(type) ? encode_real(type, (real)value) : (uint64_t)value & all_bits(type);
}

static uint64_t identity(enum operation operation, const struct type *type)
{
    const uint64_t least = is_float(type)    ? top_bit(type) | exponent_bits(type)
                           : type->is_signed ? top_bit(type)
                                             : 0;
    switch (operation) {
    case MUL:
    case LOGICAL_AND:
        return encode_whole(type, 1);
    case MIN:
        return is_float(type) ? exponent_bits(type) : ~least;
    case MAX:
        return least;
    case AND:
        return all_bits(type);
    default:
        return 0;
    }
}

static bool is_less(const struct type *type, struct number a, struct number b)
{
    return is_float(type)    ? a.value < b.value
           : type->is_signed ? (int64_t)a.bits < (int64_t)b.bits
                             : a.bits < b.bits;
}

static uint64_t combine(enum operation operation, const struct type *type, struct number a,
                        struct number b)
{
    if (is_float(type) && (operation == ADD || operation == MUL))
        return encode_real(type, operation == ADD ? a.value + b.value : a.value * b.value);
    const uint64_t results[] = {
        [ADD] = a.bits + b.bits,
        [MUL] = a.bits * b.bits,
        [MIN] = is_less(type, a, b) ? a.bits : b.bits,
        [MAX] = is_less(type, a, b) ? b.bits : a.bits,
        [AND] = a.bits & b.bits,
        [OR] = a.bits | b.bits,
        [XOR] = a.bits ^ b.bits,
        [LOGICAL_AND] = a.bits && b.bits,
        [LOGICAL_OR] = a.bits || b.bits,
        [LOGICAL_XOR] = !a.bits != !b.bits,
    };
    return results[operation];
}

static struct wanted want_total(const struct sub_group *group, unsigned lane, unsigned component)
{
    const struct type *type = group->form->type;
    const enum operation operation = group->form->function->operation;
    uint64_t total = identity(operation, type);
    for (unsigned other = 0; other < group->size; other++)
        if (group->members[other].is_active && reaches(group, lane, other))
            total = combine(operation, type, decode_number(type, total),
                            decode_number(type, group->members[other].x[component]));
    return want_bits(total);
}

static uint64_t draw_term(const struct sub_group *group, uint64_t random)
{
    const struct type *type = group->form->type;
    const uint64_t room = is_float(type) ? (uint64_t)1 << type->digits : top_bit(type) - 1;
    const int64_t magnitude = (int64_t)((random >> 1) % (room / group->size) + 1);
    return encode_whole(type, random & 1 ? magnitude : -magnitude);
}

/* At most four factors are 2 or 3, since 3^4 fits a char. */
static uint64_t draw_factor(const struct sub_group *group, unsigned lane, uint64_t random)
{
    const size_t spacing = clvet_divide_up(group->size, 4);
    const bool is_large = lane % spacing == group->key % spacing;
    const int64_t magnitude = is_large ? 2 + (int64_t)(random >> 1 & 1) : 1;
    return encode_whole(group->form->type, random & 1 ? magnitude : -magnitude);
}

/* One bit in about `size`, so that the last lane still has something to change. */
static uint64_t draw_sparse_bits(const struct sub_group *group, uint64_t random)
{
    for (unsigned i = 0; i < clvet_log2(group->size); i++)
        random &= clvet_random_bits(random, i);
    return random;
}

static void draw_operands(struct sub_group *group)
{
    const enum operation operation = group->form->function->operation;
    const bool wraps = !group->form->type->is_signed;
    for (unsigned lane = 0; lane < group->size; lane++) {
        uint64_t *x = group->members[lane].x;
        const uint64_t random = random_for(group, 'o', lane);
        if (operation == ADD && !wraps)
            *x = draw_term(group, random);
        else if (operation == MUL)
            *x = wraps ? *x | 1 : draw_factor(group, lane, random);
        else if (operation == AND || operation == OR)
            *x = draw_sparse_bits(group, random) ^ (operation == AND ? UINT64_MAX : 0);
    }
}

/* clang-format off */
#define OF_VALUES(stem, name, extension, reach, cluster, operation, types)                         \
    {stem name, extension, "T:T" cluster, want_total, draw_operands, operation, reach, types}

#define OF_PREDICATES(stem, name, extension, reach, cluster, operation)                            \
    {stem name, extension, "p:p" cluster, want_total, draw_predicates, operation, reach}
/* clang-format on */

#define BASIC(stem, ...)                                                                           \
    OF_VALUES(stem, "add", __VA_ARGS__, ADD, ALL_TYPES),                                           \
        OF_VALUES(stem, "min", __VA_ARGS__, MIN, ALL_TYPES),                                       \
        OF_VALUES(stem, "max", __VA_ARGS__, MAX, ALL_TYPES)

#define EXTENDED(stem, ...)                                                                        \
    BASIC(stem, __VA_ARGS__), OF_VALUES(stem, "mul", __VA_ARGS__, MUL, ALL_TYPES),                 \
        OF_VALUES(stem, "and", __VA_ARGS__, AND, INTEGERS),                                        \
        OF_VALUES(stem, "or", __VA_ARGS__, OR, INTEGERS),                                          \
        OF_VALUES(stem, "xor", __VA_ARGS__, XOR, INTEGERS),                                        \
        OF_PREDICATES(stem, "logical_and", __VA_ARGS__, LOGICAL_AND),                              \
        OF_PREDICATES(stem, "logical_or", __VA_ARGS__, LOGICAL_OR),                                \
        OF_PREDICATES(stem, "logical_xor", __VA_ARGS__, LOGICAL_XOR)

#define ARITHMETIC "cl_khr_subgroup_non_uniform_arithmetic"
#define VOTE "cl_khr_subgroup_non_uniform_vote"

static const struct collective totals[] = {
    BASIC("sub_group_reduce_", NULL, ALL_LANES, ""),
    BASIC("sub_group_scan_inclusive_", NULL, UP_TO, ""),
    BASIC("sub_group_scan_exclusive_", NULL, BELOW, ""),
    EXTENDED("sub_group_non_uniform_reduce_", ARITHMETIC, ALL_LANES, ""),
    EXTENDED("sub_group_non_uniform_scan_inclusive_", ARITHMETIC, UP_TO, ""),
    EXTENDED("sub_group_non_uniform_scan_exclusive_", ARITHMETIC, BELOW, ""),
    EXTENDED("sub_group_clustered_reduce_", "cl_khr_subgroup_clustered_reduce", SAME_CLUSTER, "c"),
    OF_PREDICATES("sub_group_", "all", NULL, ALL_LANES, "", LOGICAL_AND),
    OF_PREDICATES("sub_group_", "any", NULL, ALL_LANES, "", LOGICAL_OR),
    OF_PREDICATES("sub_group_non_uniform_", "all", VOTE, ALL_LANES, "", LOGICAL_AND),
    OF_PREDICATES("sub_group_non_uniform_", "any", VOTE, ALL_LANES, "", LOGICAL_OR),
};

REGISTER_COLLECTIVES(totals);
