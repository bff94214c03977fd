#include "upsets/host_kernels.h"

#include <clvet/host_kernel.h>
#include <clvet/support.h>

#include <string.h>

static _Thread_local size_t work_item;

typedef struct {
    unsigned x, y, z, w;
} uint4;

static void raise_to(unsigned *word, unsigned value)
{
    unsigned seen = __atomic_load_n(word, __ATOMIC_RELAXED);
    while (seen < value && !__atomic_compare_exchange_n(word, &seen, value, true, __ATOMIC_RELAXED,
                                                        __ATOMIC_RELAXED)) {
    }
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): OpenCL's keywords */
#define __kernel static inline
#define __global
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define INLINE static inline
#define get_global_id(axis) work_item
#define ATOMIC_ADD(word, value) __atomic_fetch_add(word, value, __ATOMIC_RELAXED)
#define ATOMIC_OR(word, value) __atomic_fetch_or(word, value, __ATOMIC_RELAXED)
#define ATOMIC_MAX raise_to
#include "upsets/upset_kernels.cl"

#define BUFFER(position) argument[position].buffer
#define NUMBER(position) ((unsigned)argument[position].index)

#define DEFINE_KERNEL(name, bytes_position, ...)                                                   \
    static void name##_range(const void *context, size_t begin, size_t end)                        \
    {                                                                                              \
        const union clvet_host_argument *argument = context;                                       \
        for (work_item = begin; work_item < end; work_item++)                                      \
            upset_##name(__VA_ARGS__);                                                             \
    }                                                                                              \
    static void run_##name(const union clvet_host_argument *argument)                              \
    {                                                                                              \
        clvet_parallel_for(clvet_divide_up(NUMBER(bytes_position), CHUNK_BYTES), 2, name##_range,  \
                           argument);                                                              \
    }

DEFINE_KERNEL(compare, 3, BUFFER(0), BUFFER(1), BUFFER(2), NUMBER(3), NUMBER(4), NUMBER(5),
              NUMBER(6))
DEFINE_KERNEL(fill, 2, BUFFER(0), BUFFER(1), NUMBER(2), NUMBER(3), NUMBER(4), NUMBER(5))
DEFINE_KERNEL(poison, 1, BUFFER(0), NUMBER(1))

void register_upset_kernels(void)
{
    static const struct clvet_host_kernel kernels[] = {{"upset_compare", CLVET_I32, run_compare},
                                                       {"upset_fill", CLVET_I32, run_fill},
                                                       {"upset_poison", CLVET_I32, run_poison}};
    for (size_t i = 0; i < CLVET_COUNT(kernels); i++)
        clvet_register_host_kernel(&kernels[i]);
}

struct finding compare_on_host(const void *found, const void *answer, size_t bytes,
                               size_t element_bytes)
{
    struct finding finding = {0};
    if (memcmp(found, answer, bytes) != 0)
        for (size_t at = 0; at < bytes; at += CHUNK_BYTES)
            compare_chunk(found, answer, &finding, at, bytes, (unsigned)element_bytes, 0);
    return finding;
}
