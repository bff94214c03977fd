/* Ballots, which have a bit for each lane, and the vote on equality. */
#include "collective.h"

enum { BALLOT_BITS = 32 * BALLOT_WORDS };

static bool has_bit(const struct member *member, unsigned index)
{
    return member->x[index / 32] >> index % 32 & 1;
}

/* Bits from the maximum size on never count. */
static bool counts(const struct sub_group *group, unsigned lane, unsigned index)
{
    return index < group->max_size && reaches(group, lane, index);
}

static struct wanted want_ballot(const struct sub_group *group, unsigned lane, unsigned word)
{
    (void)lane;
    uint64_t bits = 0;
    for (unsigned other = 32 * word; other < clvet_min(32 * word + 32, group->size); other++)
        bits |= (uint64_t)(group->members[other].is_active && group->members[other].x[0])
                << other % 32;
    return want_bits(bits);
}

static struct wanted want_mask(const struct sub_group *group, unsigned lane, unsigned word)
{
    uint64_t bits = 0;
    for (unsigned bit = 0; bit < 32; bit++)
        bits |= (uint64_t)counts(group, lane, 32 * word + bit) << bit;
    return want_bits(bits);
}

static struct wanted want_count(const struct sub_group *group, unsigned lane, unsigned component)
{
    (void)component;
    unsigned count = 0;
    for (unsigned index = 0; index < BALLOT_BITS; index++)
        count += counts(group, lane, index) && has_bit(&group->members[lane], index);
    return want_bits(count);
}

static struct wanted want_indexed_bit(const struct sub_group *group, unsigned lane,
                                      unsigned component)
{
    (void)component;
    return want_bits(has_bit(&group->members[lane], group->members[lane].y));
}

static struct wanted want_end(const struct sub_group *group, unsigned lane, unsigned component)
{
    (void)component;
    const bool wants_last = group->form->function->operation == MAX;
    struct wanted wanted = want_anything();
    for (unsigned index = 0; index < BALLOT_BITS && (wanted.open || wants_last); index++)
        if (counts(group, lane, index) && has_bit(&group->members[lane], index))
            wanted = want_bits(index);
    return wanted;
}

static void draw_common_ballot(struct sub_group *group)
{
    for (unsigned lane = 1; lane < group->size; lane++)
        memcpy(group->members[lane].x, group->members[0].x, sizeof group->members[0].x);
}

static struct wanted want_equality(const struct sub_group *group, unsigned lane, unsigned component)
{
    const struct type *type = group->form->type;
    const struct number own = decode_number(type, group->members[lane].x[component]);
    bool all_equal = true;
    for (unsigned other = 0; other < group->size; other++) {
        const struct number number = decode_number(type, group->members[other].x[component]);
        if (group->members[other].is_active)
            all_equal &= is_float(type) ? number.value == own.value : number.bits == own.bits;
    }
    return want_bits(all_equal);
}

/* The lanes with a true predicate differ in the highest or the lowest bit. Zeros that differ in the
 * highest are equal. */
static void draw_nearly_equal(struct sub_group *group)
{
    const struct type *type = group->form->type;
    const uint64_t common = group->key & 6 ? group->members[0].x[0] : 0;
    const uint64_t difference = group->key & 1 && common ? 1 : top_bit(type);
    draw_predicates(group);
    for (unsigned lane = 0; lane < group->size; lane++)
        group->members[lane].x[0] = common ^ (group->members[lane].x[0] ? difference : 0);
}

#define BALLOT "cl_khr_subgroup_ballot"

static const struct collective ballots[] = {
    {"sub_group_non_uniform_all_equal", "cl_khr_subgroup_non_uniform_vote", "p:T", want_equality,
     draw_nearly_equal},
    {"sub_group_ballot", BALLOT, "b:p", want_ballot, draw_predicates},
    {"sub_group_inverse_ballot", BALLOT, "p:b", want_count, draw_common_ballot, .reach = SAME_LANE},
    {"sub_group_ballot_bit_extract", BALLOT, "p:by", want_indexed_bit, draw_own_indices},
    {"sub_group_ballot_bit_count", BALLOT, "u:b", want_count},
    {"sub_group_ballot_inclusive_scan", BALLOT, "u:b", want_count, .reach = UP_TO},
    {"sub_group_ballot_exclusive_scan", BALLOT, "u:b", want_count, .reach = BELOW},
    {"sub_group_ballot_find_lsb", BALLOT, "u:b", want_end, .operation = MIN},
    {"sub_group_ballot_find_msb", BALLOT, "u:b", want_end, .operation = MAX},
    {"get_sub_group_eq_mask", BALLOT, "b:", want_mask, .reach = SAME_LANE},
    {"get_sub_group_ge_mask", BALLOT, "b:", want_mask, .reach = FROM},
    {"get_sub_group_gt_mask", BALLOT, "b:", want_mask, .reach = ABOVE},
    {"get_sub_group_le_mask", BALLOT, "b:", want_mask, .reach = UP_TO},
    {"get_sub_group_lt_mask", BALLOT, "b:", want_mask, .reach = BELOW},
};

REGISTER_COLLECTIVES(ballots);
