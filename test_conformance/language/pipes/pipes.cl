/* Each PIPE of BATCH defines a writer and a reader for one type of packet. Every work-item tries to
 * move RUN packets in the way that WRITE or READ names, and reports how many it moved. */
typedef struct {
    uchar tag;
    uint words[5];
} record;

#define OWN (packets + RUN * get_global_id(0))

#define PLAIN(way)                                                                                 \
    for (uint i = 0; i < RUN; i++)                                                                 \
    moved += way##_pipe(channel, OWN + moved) == 0

/* The last packet goes first. */
#define RESERVE(way, prefix, count, first)                                                         \
    const reserve_id_t reservation = prefix##reserve_##way##_pipe(channel, count);                 \
    if (is_valid_reserve_id(reservation)) {                                                        \
        for (uint i = RUN; i-- > 0;)                                                               \
            moved += way##_pipe(channel, reservation, first + i, OWN + i) == 0;                    \
        prefix##commit_##way##_pipe(channel, reservation);                                         \
    }
#define BY_ITEM(way) RESERVE(way, , RUN, 0)
#define BY_GROUP(way) RESERVE(way, work_group_, RUN *get_local_size(0), RUN *get_local_id(0))

/* Without packets, it reports on the pipe. */
#define END(type, way, WAY)                                                                        \
    kernel void way##_##type(way##_only pipe type channel, global type *packets,                   \
                             global uint *report)                                                  \
    {                                                                                              \
        uint moved = 0;                                                                            \
        if (packets) {                                                                             \
            WAY(way);                                                                              \
        }                                                                                          \
        report[get_global_id(0)] = packets ? moved : ASK(channel);                                 \
    }

#define PIPE(type) END(type, write, WRITE) END(type, read, READ)

BATCH
