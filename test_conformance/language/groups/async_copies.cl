/* Each COPY of BATCH is one overload, from a group's part of `far` to its local memory or back. The
 * local memory is filled from its part of `near` before, and emptied into it afterwards. */
#include "optional_types.cl"

#define FAR(type) ((global type *)far + 1)
#define NEAR(type) ((local type *)stage + 1)

#define SIZES_PLAIN count
#define SIZES_STRIDED count, stride
#define COPY(place, type, function, to, from, sizes)                                               \
    case place:                                                                                    \
        event = function(to(type), from(type), SIZES_##sizes, 0);                                  \
        break;

/* Two halves: under one event, or under two. */
#define HALF(type, part, after)                                                                    \
    async_work_group_copy(NEAR(type) + part * (count / 2), FAR(type) + part * (count / 2),         \
                          (count + part) / 2, after)
#define CHAIN(place, type)                                                                         \
    case place:                                                                                    \
        event = HALF(type, 1, HALF(type, 0, 0));                                                   \
        break;
#define PAIR(place, type)                                                                          \
    case place: {                                                                                  \
        event_t both[2] = {HALF(type, 0, 0), HALF(type, 1, 0)};                                    \
        wait_group_events(2, both);                                                                \
        event = async_work_group_copy(NEAR(type), FAR(type), 1, 0); /* for the shared wait */      \
    } break;

/* It must change nothing. */
#define PREFETCH(place, type)                                                                      \
    case place:                                                                                    \
        prefetch(FAR(type), (size_t)count);                                                        \
        event = async_work_group_copy(NEAR(type), FAR(type), count, 0);                            \
        break;

/* The hint stops Intel's compiler from vectorising across work-items, which takes most of its time.
 */
#ifdef HINTED
__attribute__((vec_type_hint(float4)))
#endif
kernel void
copy(uint which, uint count, uint stride, global uchar *far, global uint *near)
{
    local uint stage[NEAR_BYTES / 4] __attribute__((aligned(128)));
    far += get_group_id(0) * FAR_BYTES;
    near += get_group_id(0) * NEAR_BYTES / 4;
    for (size_t i = get_local_id(0); i < NEAR_BYTES / 4; i += get_local_size(0))
        stage[i] = near[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t event;
    switch (which) {
        BATCH
    default:
        event = async_work_group_copy(stage, (global uint *)far, 1, 0);
    }
    wait_group_events(1, &event);
    for (size_t i = get_local_id(0); i < NEAR_BYTES / 4; i += get_local_size(0))
        near[i] = stage[i];
}
