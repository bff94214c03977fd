/* Pointers to the generic address space. */
#include "snippet_helpers.cl"

/* One of three, by a number that the compiler cannot know. */
static uint *choose(uint which, global uint *far, local uint *near, private uint *own)
{
    uint *const all[] = {far, near, own};
    return all[which % 3];
}

enum { GLOBAL, LOCAL, PRIVATE };

#define CHOOSE(which) choose((which) + UNKNOWN_ZERO, out + 4, stage, own)

__attribute__((noinline)) static void add_to(uint *place, uint amount)
{
    *place += amount;
}

SNIPPET(parameter)
{
    uint own = x;
    *stage = 10;
    add_to(&own, 1);
    add_to(stage, own);
    add_to(out, *stage);
}

SNIPPET(chosen_at_run_time)
{
    uint own[1];
    for (uint which = 0; which < 3; which++)
        *CHOOSE(which) = which + 1;
    *out = x + 100 * out[4] + 10 * *stage + *own;
}

/* Neighbouring work-items differ. */
SNIPPET(divergent)
{
    uint own[1] = {0};
    *stage = 0;
    *CHOOSE(x % 3) = x + 1;
    *out = x % 3 == GLOBAL ? out[4] : x % 3 == LOCAL ? *stage : *own;
}

SNIPPET(conditional)
{
    uint own = x + 1;
    *stage = x + 2;
    uint *first = x & 1 ? (uint *)stage : (uint *)&own,
         *second = x & 1 ? (uint *)&own : (uint *)stage;
    *out = *first + *second - x;
}

SNIPPET(arithmetic)
{
    uint own[8];
    *out = x;
    for (uint which = 0; which < 3; which++) {
        uint *start = CHOOSE(which), *end = start + 7;
        *end-- = 5;
        *out += (end - start) + start[7];
    }
}

SNIPPET(comparison)
{
    uint own[2];
    uint *far = CHOOSE(GLOBAL), *near = CHOOSE(LOCAL), *mine = CHOOSE(PRIVATE);
    *out = x + (far == out + 4) + 2 * (near == stage) + 4 * (mine == own) + 8 * (far != near) +
           16 * (near != mine) + 32 * (near < near + 1) + 64 * (mine + 1 > mine);
}

SNIPPET(null)
{
    global uint *far = UNKNOWN_ZERO ? out : NULL;
    local uint *near = UNKNOWN_ZERO ? stage : NULL;
    uint own[1], *from_far = far, *from_near = near;
    *out = x + (from_far == NULL) + 2 * (from_near == NULL) + 4 * (from_far == from_near) +
           8 * ((local uint *)from_near == NULL) + 16 * (CHOOSE(LOCAL) != NULL) +
           32 * (CHOOSE(PRIVATE) != NULL);
}

SNIPPET(cast_back)
{
    uint own[1] = {3};
    out[4] = x;
    *stage = 20;
    *out = *(global uint *)CHOOSE(GLOBAL) + *(local uint *)CHOOSE(LOCAL) +
           *(private uint *)CHOOSE(PRIVATE);
}

SNIPPET(through_integer)
{
    uint own[2] = {0, 3};
    out[5] = x;
    stage[1] = 20;
    for (uint which = 0; which < 3; which++)
        *out += *(uint *)((uintptr_t)CHOOSE(which) + sizeof(uint));
}

SNIPPET(in_memory)
{
    uint own[1] = {3};
    struct {
        uchar before;
        uint *pointers[3];
    } holder = {1, {out + 4, stage, own}};
    uint **indirect = holder.pointers + UNKNOWN_ZERO;
    out[4] = x;
    *stage = 20;
    *out = *indirect[0] + *indirect[1] + *indirect[2];
}

SNIPPET(other_types)
{
    uint own[4] __attribute__((aligned(16)));
    *out = x;
    for (uint which = 0; which < 3; which++) {
        void *place = CHOOSE(which);
        *(uint4 *)place = (uint4)(0, 0, 1, 0);
        ((uchar *)place)[12] = ((uchar *)place)[15] = 2;
        *out += ((uchar *)place)[8] + ((uchar *)place)[11] + ((uchar *)place)[12];
    }
}

/* It must give the pointer back for its own space. For another it gives NULL, unless it "can cast"
 * the pointer, as a device with one memory may. */
#define CONVERT(function, which, space)                                                            \
    uint own[1], *pointer = CHOOSE(which), *converted = function(pointer);                         \
    out[1] = (which) != (space) && converted;                                                      \
    *out = x + (converted == pointer || ((which) != (space) && !converted))

#define HAS_FENCE(which, usual)                                                                    \
    uint own[1];                                                                                   \
    const cl_mem_fence_flags flags = get_fence(CHOOSE(which));                                     \
    out[1] = (flags & (usual)) != (usual);                                                         \
    *out = x + ((flags || !(usual)) && !(flags & ~(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE)))

#include "snippet.cl"
