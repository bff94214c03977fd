/* The overloads of a batch are the cases of a switch, since a driver may spend far longer on each
 * kernel than on each call in it. The host repeats this text for each kernel, and fills in the
 * words that start with $. It defines STAGE_BYTES, and GROUP if a case needs local memory. */
#include "optional_types.cl"

#define ALIGNED __attribute__((aligned(128)))

/* By bytes, which may alias any type. Unrolling would only cost time to compile. The count starts
 * at i because PoCL 7.1 miscompiles a loop that all work-items run alike, which would spoil the
 * other cases. */
#define COPY(to, from, bytes)                                                                      \
    _Pragma("unroll 1") for (size_t byte = i; byte != i + (bytes); byte++)(to)[byte % (bytes)] =   \
        (from)[byte % (bytes)]

kernel $attributes void $name(uint which, uint8 offsets, constant uchar *table,
                              global const uchar *in, global uchar *out)
{
    const size_t i = get_global_id(0);
    global const uchar *x0 = in + offsets.s0, *x1 = in + offsets.s1, *x2 = in + offsets.s2;
    global uchar *r0 = out + offsets.s3, *r1 = out + offsets.s4;
#ifdef GROUP
    local uchar stages[GROUP * STAGE_BYTES] ALIGNED;
    local uchar *local_stage = stages + get_local_id(0) * STAGE_BYTES;
#endif
    switch (which) {
        $cases
    }
}
