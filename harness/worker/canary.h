/* The patterns that fill guard zones and poison outputs.
 *
 * Every value is a signalling NaN (as an integer, a large one; a byte is anything), so a stray read
 * spoils the result, and arithmetic on a guard changes it even if the answer is NaN again. Its
 * payload depends on the buffer, the zone and the position, so one guard copied over another shows
 * too. */
#ifndef HARNESS_WORKER_CANARY_H
#define HARNESS_WORKER_CANARY_H

#include "backends/backend.h"

struct canary {
    enum clvet_type type;
    size_t buffer;
    enum zone zone;
};

void fill_canary(struct canary canary, void *contents, size_t bytes);

/* Whether scalar number `index` of `contents` still is what fill_canary put there. */
bool is_canary(struct canary canary, const void *contents, size_t index);

#endif
