#include "optional_types.cl"

/* Each statement of BATCH stores an expression of x, y and z in a row of `results`. */
__kernel void evaluate(__global const TYPE *operands, __global TYPE *results)
{
    operands += 3 * get_global_id(0);
    results += get_global_id(0);
    const TYPE x = operands[0], y = operands[1], z = operands[2];
    BATCH
}
