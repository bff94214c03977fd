/* Each ASK of BATCH stores three answers of a work-item function, in the work-item's row. */
#define ASK(place, first, second, third)                                                           \
    if (which == place) {                                                                          \
        row[0] = first;                                                                            \
        row[1] = second;                                                                           \
        row[2] = third;                                                                            \
    }

#define PLACE(axis) (get_global_id(axis) - origin.s##axis)

kernel void ask(uint which, uint4 axes, uint4 origin, uint4 items, global uint *rows)
{
    global uint *row = rows + 3 * ((PLACE(2) * items.y + PLACE(1)) * items.x + PLACE(0));
    BATCH
}
