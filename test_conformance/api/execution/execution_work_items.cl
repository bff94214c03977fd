/* With -DONLY, every answer but that one is left out. */
#ifdef ONLY
#define ASK(answer, call)                                                                          \
    if (answer == ONLY)                                                                            \
    answers[answer] = call
#else
#define ASK(answer, call) answers[answer] = call
#endif

#define ANSWER(axis)                                                                               \
    ASK(0, get_work_dim());                                                                        \
    ASK(1, get_global_size(axis));                                                                 \
    ASK(2, get_local_size(axis));                                                                  \
    ASK(3, get_num_groups(axis));                                                                  \
    ASK(4, get_global_offset(axis));                                                               \
    ASK(5, get_group_id(axis));                                                                    \
    ASK(6, get_local_id(axis));                                                                    \
    ASK(7, get_global_id(axis));                                                                   \
    answers += 8

/* Not from get_global_id, so that a wrong offset stays in the buffer. */
#define PLACE(axis) (get_group_id(axis) * get_local_size(axis) + get_local_id(axis))

/* Writes what the work-item functions say on each axis, at the work-item's place in the range. */
__kernel void describe(__global uint *answers)
{
    answers += ((PLACE(2) * get_global_size(1) + PLACE(1)) * get_global_size(0) + PLACE(0)) * 3 * 8;
#ifdef VARIABLE_AXIS
    for (uint axis = 0; axis < 3; axis++) {
        ANSWER(axis);
    }
#else
    ANSWER(0);
    ANSWER(1);
    ANSWER(2);
#endif
}
