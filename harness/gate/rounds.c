#include "gate/rounds.h"

#include "base/statistics.h"

#include <math.h>
#include <stdlib.h>

static float larger(float a, float b)
{
    return a > b ? a : b;
}

/* The copy ceiling scatters far more than the FMA one, and so counts for less. */
static float distance(const struct round *a, const struct round *b)
{
    const float copy_weight = 0.15F;
    return larger(fabsf(a->log_time[FMA_SERIES] - b->log_time[FMA_SERIES]),
                  copy_weight * fabsf(a->log_time[COPY_SERIES] - b->log_time[COPY_SERIES]));
}

struct pair {
    size_t old, new;
};

struct round *compare_like_rounds(struct rounds old, struct rounds new, size_t fewest,
                                  size_t *count)
{
    size_t total = old.count + new.count;
    struct pair *pairs = clvet_allocate(total, sizeof *pairs);
    double *distances = clvet_allocate(total, sizeof *distances);
    for (size_t k = 0; k < total; k++)
        distances[k] = INFINITY;
    for (size_t i = 0; i < old.count; i++) {
        for (size_t j = 0; j < new.count; j++) {
            /* The ceilings just before the case are those of the round before. */
            double apart = larger(distance(&old.items[i], &new.items[j]),
                                  distance(&old.items[i - (i > 0)], &new.items[j - (j > 0)]));
            const size_t slots[] = {i, old.count + j};
            for (size_t side = 0; side < CLVET_COUNT(slots); side++) {
                if (apart < distances[slots[side]]) {
                    distances[slots[side]] = apart;
                    pairs[slots[side]] = (struct pair){i, j};
                }
            }
        }
    }

    double share = fmax(0.25, ((double)fewest - 0.5) / (double)(total - 1));
    double farthest = quantile(distances, total, share);
    struct round *changes = clvet_allocate(total, sizeof *changes);
    *count = 0;
    for (size_t k = 0; k < total; k++) {
        if (distances[k] > farthest)
            continue;
        for (size_t s = 0; s < SERIES_COUNT; s++)
            changes[*count].log_time[s] =
                new.items[pairs[k].new].log_time[s] - old.items[pairs[k].old].log_time[s];
        ++*count;
    }
    free(distances);
    free(pairs);
    return changes;
}
