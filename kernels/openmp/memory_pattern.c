/* Types: i32 */
#include "kernel.h"

HOST_KERNEL(memory_pattern, argument)
{
    const element *key = argument[0].buffer;
    element *y = argument[1].buffer;
    size_t n = argument[2].index;
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        uint32_t word = ((uint32_t)i + (uint32_t)*key) * 0x9E3779B1;
        word = (word ^ word >> 15) * 0x2C1B3C6D;
        element value = (element)(word ^ word >> 16);
        y[i] = value == INT32_MIN ? -INT32_MAX : value;
    }
}
