/* Functions that give a lane the value of another, and those that say where a lane is. */
#include "collective.h"

/* The result is undefined if that lane is absent or inactive. */
static struct wanted want_from(const struct sub_group *group, uint32_t source, unsigned component)
{
    return source < group->size && group->members[source].is_active
               ? want_bits(group->members[source].x[component])
               : want_anything();
}

static unsigned first_active(const struct sub_group *group)
{
    unsigned lane = 0;
    while (!group->members[lane].is_active)
        lane++;
    return lane;
}

static unsigned rotated(const struct sub_group *group, unsigned lane)
{
    const unsigned span = group->form->cluster ? group->form->cluster : group->max_size;
    return lane / span * span + (lane + group->members[lane].y) % span;
}

#define SOURCE(name, source)                                                                       \
    static struct wanted name(const struct sub_group *group, unsigned lane, unsigned component)    \
    {                                                                                              \
        (void)lane;                                                                                \
        return want_from(group, source, component);                                                \
    }

SOURCE(want_indexed, group->members[lane].y)
SOURCE(want_first, first_active(group))
SOURCE(want_flipped, lane ^ group->members[lane].y)
SOURCE(want_lower, lane - group->members[lane].y)
SOURCE(want_higher, lane + group->members[lane].y)
SOURCE(want_rotated, rotated(group, lane))

#define FACT(name, value)                                                                          \
    static struct wanted name(const struct sub_group *group, unsigned lane, unsigned component)    \
    {                                                                                              \
        (void)group, (void)lane, (void)component;                                                  \
        return want_bits(value);                                                                   \
    }

FACT(want_size, group->size)
FACT(want_max_size, group->max_size)
FACT(want_count, group->count)
FACT(want_id, group->id)
FACT(want_lane, lane)
FACT(want_elected, lane == first_active(group))

void draw_own_indices(struct sub_group *group)
{
    for (unsigned lane = 0; lane < group->size; lane++)
        group->members[lane].y = (uint32_t)(random_for(group, 'y', lane) % group->size);
}

static void draw_common_index(struct sub_group *group)
{
    for (unsigned lane = 0; lane < group->size; lane++)
        group->members[lane].y = (uint32_t)(random_for(group, 'y', 0) % group->size);
}

#define BALLOT "cl_khr_subgroup_ballot"
#define SHUFFLE "cl_khr_subgroup_shuffle"
#define RELATIVE "cl_khr_subgroup_shuffle_relative"
#define ROTATE "cl_khr_subgroup_rotate"

#define BARRIER(name, ...)                                                                         \
    "sub_group_barrier", NULL, "u:u", want_indexed, draw_own_indices,                              \
        .variant = (name), .expression = "PASS_ON(" #__VA_ARGS__ ")"

static const struct collective exchanges[] = {
    {"get_sub_group_size", NULL, "u:", want_size},
    {"get_max_sub_group_size", NULL, "u:", want_max_size},
    {"get_num_sub_groups", NULL, "u:", want_count},
    {"get_enqueued_num_sub_groups", NULL, "u:", want_count},
    {"get_sub_group_id", NULL, "u:", want_id},
    {"get_sub_group_local_id", NULL, "u:", want_lane},
    {BARRIER("local", local_cells, CLK_LOCAL_MEM_FENCE)},
    {BARRIER("global", global_cells, CLK_GLOBAL_MEM_FENCE)},
    {BARRIER("scoped", global_cells, CLK_GLOBAL_MEM_FENCE, memory_scope_work_group)},
    {"sub_group_elect", "cl_khr_subgroup_non_uniform_vote", "p:", want_elected},
    {"sub_group_broadcast", NULL, "T:Ty", want_indexed, draw_common_index, .takes_vectors = true},
    {"sub_group_non_uniform_broadcast", BALLOT, "T:Ty", want_indexed, draw_common_index,
     .takes_vectors = true},
    {"sub_group_broadcast_first", BALLOT, "T:T", want_first},
    {"sub_group_shuffle", SHUFFLE, "T:Ty", want_indexed, draw_own_indices},
    {"sub_group_shuffle_xor", SHUFFLE, "T:Ty", want_flipped, draw_own_indices},
    {"sub_group_shuffle_up", RELATIVE, "T:Ty", want_lower, draw_own_indices},
    {"sub_group_shuffle_down", RELATIVE, "T:Ty", want_higher, draw_own_indices},
    {"sub_group_rotate", ROTATE, "T:Ty", want_rotated, draw_common_index},
    {"sub_group_clustered_rotate", ROTATE, "T:Tyc", want_rotated, draw_common_index},
};

REGISTER_COLLECTIVES(exchanges);
