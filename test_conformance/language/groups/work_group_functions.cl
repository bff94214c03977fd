/* Each CALL of BATCH applies a work-group function to the operands of one type, and replaces them
 * by its results. They lie in the row of that type, 8 bytes apart. */
#include "optional_types.cl"

#define CALL(row, type, call)                                                                      \
    {                                                                                              \
        global type *slot = (global type *)(slots + row * count + number);                         \
        const type x = *slot;                                                                      \
        *slot = call;                                                                              \
    }

/* The work-item to broadcast from, which differs from group to group. */
#define SOURCE(axis) ((get_group_id(axis) * 5 + 3) % get_local_size(axis))
#define SOURCE_1D SOURCE(0)
#define SOURCE_2D SOURCE(0), SOURCE(1)
#define SOURCE_3D SOURCE(0), SOURCE(1), SOURCE(2)

/* The operand of the work-item at the opposite corner of the group, by way of memory. */
#define RANK                                                                                       \
    ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0))
#define MATES (get_local_size(0) * get_local_size(1) * get_local_size(2))
#define MIRRORED(axis) (get_global_id(axis) + get_local_size(axis) - 1 - 2 * get_local_id(axis))
#define NUMBER(id) ((id(2) * get_global_size(1) + id(1)) * get_global_size(0) + id(0))
#define THROUGH_LOCAL(wait) (wait, stage[RANK] = x, wait, stage[MATES - 1 - RANK])
#define THROUGH_GLOBAL(wait) (wait, spare[number] = x, wait, spare[NUMBER(MIRRORED)])

kernel void apply(global uint2 *slots, global uint *spare, local uint *stage)
{
    const size_t count = get_global_size(0) * get_global_size(1) * get_global_size(2);
    const size_t number = NUMBER(get_global_id);
    BATCH
}
