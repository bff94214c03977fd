/* Operations on TYPE at several vector widths. `in` holds three operands of COUNT elements, and
 * each APPLY of BATCH stores a row of COUNT results in `out`. BUILT_IN multiplies and adds. */
#include "optional_types.cl"
#include "wide_vectors.cl"

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)

/* A scalar is the vector whose suffix is empty. PoCL has macros of these names. */
#undef vload
#undef vstore
#define vload(index, from) (from)[index]
#define vstore(value, index, to) (to)[index] = (value)

#define MULTIPLY_ADD(n) (a * b + c)
#define FUSED(n) BUILT_IN(a, c, b)
#define CHOOSE(n) (a < b ? max(a, c) : min(b, c))
#define CONVERT(n) JOIN(JOIN(convert_, TYPE), n)(convert_int##n(a) - convert_int##n(b))

#define APPLY(operation, width, n, row)                                                            \
    if (id < COUNT / width) {                                                                      \
        const JOIN(TYPE, n) a = vload##n(id, in), b = vload##n(id, in + COUNT),                    \
                            c = vload##n(id, in + 2 * COUNT);                                      \
        vstore##n(operation(n), id, out + row * COUNT);                                            \
    }

__kernel void at_each_width(__global const TYPE *restrict in, __global TYPE *restrict out)
{
    const size_t id = get_global_id(0);
    BATCH
}
