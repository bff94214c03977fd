/* Vectors of elements and of results at any address, for the products on CPUs. */
#include "lanes.cl"
#include "matmul_parts.cl"

#ifdef TYPE_f16
#define LOAD_ELEMENTS(address) LOAD(WIDTH, address)
#else
#define LOAD_ELEMENTS LOAD_LANES
#endif

#if defined(TYPE_f16) && !WIDE_PARTS
#define STORE_RESULTS(address, value) STORE(WIDTH, address, value)
#else
#define STORE_RESULTS STORE_LANES
#endif
