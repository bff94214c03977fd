/* How long a product takes with a given tile and number of parts. Where two limits meet, the time
 * is the root of the sum of their squares: they overlap, but not wholly. */
#include "matmul.h"
#include "products.h"

#include <math.h>
#include <string.h>

#define START_NS 1000.0        /* of a work-group */
#define ADDING_NS 4000.0       /* for the launch that adds up the parts */
#define BYTES_PER_NS 34.0      /* a compute unit's share of the memory's bandwidth */
#define PART_BYTES_PER_NS 23.0 /* the same for parts, which are written and read again */
#define RAGGED_FINISH 1.4      /* where the rows of c are not whole vectors */

enum { UNIT_REGISTERS = 65536, MOST_REGISTERS = 255, MOST_GROUPS_PER_UNIT = 12 };

size_t groups_in_registers(size_t group_size, size_t item_registers)
{
    return clvet_max(UNIT_REGISTERS / (group_size * clvet_min(item_registers, MOST_REGISTERS)), 1);
}

/* The busiest compute unit takes its work-groups in waves of those that it holds at once. */
static double waves_ns(size_t groups, size_t resident, double busy_ns, double alone_ns)
{
    size_t full_waves = groups / resident, rest = groups % resident;
    return (double)full_waves * hypot((double)resident * busy_ns, alone_ns) +
           (rest > 0 ? hypot((double)rest * busy_ns, alone_ns) : 0);
}

static double time_ns(const struct clvet_plan *plan, struct tiling tiling, size_t tiles,
                      size_t part_depth)
{
    const size_t *dim = plan->problem.dim, units = clvet_max(plan->device.compute_units, 1);
    size_t parts = clvet_divide_up(dim[K], part_depth), slices = part_depth / tiling.k;
    double busy_ns = (double)part_depth * tiling.times.depth_ns +
                     tiling.times.finish_ns * (dim[N] % 4 ? RAGGED_FINISH : 1);
    double computing_ns = waves_ns(clvet_divide_up(tiles * parts, units), tiling.resident, busy_ns,
                                   START_NS + (double)slices * tiling.latency_ns);

    double results = (double)dim[M] * (double)dim[N],
           factors = ((double)dim[M] + (double)dim[N]) * (double)dim[K];
    double bytes = (results + factors) * (double)clvet_type_info(plan->problem.type)->size;
    double part_bytes = results * (double)parts * (double)sum_bytes(plan);
    return hypot(computing_ns, bytes / BYTES_PER_NS / (double)units) +
           (parts > 1 ? ADDING_NS + part_bytes / PART_BYTES_PER_NS / (double)units : 0);
}

/* Tries one part, and as many as give each compute unit one work-group, two, and so on. */
struct tiling_estimate estimate_tiling(const struct clvet_plan *plan, struct tiling tiling)
{
    const size_t *dim = plan->problem.dim;
    size_t tiles = clvet_divide_up(dim[M], tiling.m) * clvet_divide_up(dim[N], tiling.n);
    struct tiling_estimate best = {.ns = INFINITY};
    for (size_t groups = 0; groups <= MOST_GROUPS_PER_UNIT; groups++) {
        size_t depth =
            depth_in_parts(dim[K], groups * plan->device.compute_units / tiles, tiling.k);
        double ns = time_ns(plan, tiling, tiles, depth);
        if (ns < best.ns)
            best = (struct tiling_estimate){depth, ns};
    }
    return best;
}

struct tile_times times_of_tile(const struct clvet_plan *plan, const struct known_tile *tiles,
                                struct tile_times guess)
{
    for (const struct known_tile *tile = tiles; tile->parameter[0]; tile++)
        if (memcmp(tile->parameter, plan->parameter, sizeof tile->parameter) == 0)
            return tile->times;
    return guess;
}

void choose_tile(struct clvet_plan *plan, const struct known_tile *tiles,
                 double (*time_of)(const struct clvet_plan *plan))
{
    struct clvet_plan trial = *plan;
    double least_ns = INFINITY;
    for (const struct known_tile *tile = tiles; tile->parameter[0]; tile++) {
        memcpy(trial.parameter, tile->parameter, sizeof tile->parameter);
        double ns = plan->family->valid(&trial) ? time_of(&trial) : INFINITY;
        if (ns < least_ns) {
            least_ns = ns;
            memcpy(plan->parameter, tile->parameter, sizeof tile->parameter);
        }
    }
}
