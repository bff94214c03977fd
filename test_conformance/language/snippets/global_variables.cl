/* Variables at program scope, and their first values. */
#include "snippet_helpers.cl"

typedef struct {
    char tag;
    int4 vector;
    global uint *pointer;
} record;

global uint scalar = 7;
uint unqualified = 8;
static global short hidden = -9;
global bool flag = true;
global uint zeros[40];
global uint table[] = {2, 3, 5, 7, 11};
global float3 vectors[] = {(float3)(1, 2, 3), (float3)(4)};
global record records[] = {{1, (int4)(2, 3, 4, 5), table + 3}, {2}};
global uint *global pointers[] = {&scalar, table + 4};
global uchar before_aligned = 1, aligned __attribute__((aligned(64))) = 2;
global atomic_uint counter = ATOMIC_VAR_INIT(12);
global uint written[3 * GROUP];

#define AT(variable) (&(variable))[UNKNOWN_ZERO]

SNIPPET(in_function)
{
    static global uint kept[2] = {13, 14};
    *out = x + kept[1 + UNKNOWN_ZERO];
}

SNIPPET(written)
{
    global uint *own = written + get_global_id(0);
    written[get_global_id(0)] = x;
    own[UNKNOWN_ZERO] += 15;
    *out = written[get_global_id(0)];
}

#include "snippet.cl"
