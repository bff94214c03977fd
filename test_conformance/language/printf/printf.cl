/* Each CALL of BATCH is the statements of one case, which print `x` or something of their own. */
#include "optional_types.cl"

#define CALL(place, type, statements)                                                              \
    case place: {                                                                                  \
        const type x = *(global const type *)operand;                                              \
        statements                                                                                 \
    } break;

kernel void print(uint which, global const uchar *operand)
{
    switch (which) {
        BATCH
    }
}
