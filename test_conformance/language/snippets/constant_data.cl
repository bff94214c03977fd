/* Data in the constant address space, which every version of OpenCL C has. */
#include "snippet_helpers.cl"

typedef struct {
    char tag;
    int4 vector;
    short shorts[3];
} record;

constant uint scalar = 7;
constant uint table[] = {2, 3, 5, 7, 11};
constant uint partial[8] = {1, [5] = 6};
constant uint square[2][3] = {{1, 2, 3}, {4, 5, 6}};
constant float3 vectors[] = {(float3)(1, 2, 3), (float3)(4)};
constant record records[] = {{1, (int4)(2, 3, 4, 5), {6, 7, 8}}, {.shorts = {9}}};
static constant uint *constant pointers[] = {&scalar, table + 4};
constant char text[] = "az";

SNIPPET(string)
{
    constant char *literal = UNKNOWN_ZERO ? "no" : "yes";
    *out = x + (literal[2] == 's') + 2 * (literal[3] == 0) + 4 * (text[1 + UNKNOWN_ZERO] == 'z');
}

#include "snippet.cl"
