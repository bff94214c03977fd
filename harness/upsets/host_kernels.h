/* upset_kernels.cl, compiled for the host. */
#ifndef HARNESS_UPSETS_HOST_KERNELS_H
#define HARNESS_UPSETS_HOST_KERNELS_H

#include "upsets/finding_layout.h"

#include <stddef.h>

/* For the openmp back end, under the type i32. Call it before any worker starts. */
void register_upset_kernels(void);

/* Both must be aligned to a chunk. */
struct finding compare_on_host(const void *found, const void *answer, size_t bytes,
                               size_t element_bytes);

#endif
