/* The time of a pass of the staged family. The constants were fitted to launches on an H200, and
 * scale with the compute units of other devices. */
#include "fourier_staged.h"
#include "fourier_transform.h"

#include <math.h>

/* What a compute unit has room for. */
enum { REGISTERS = 65536, LOCAL_BYTES = 228 << 10, MOST_ITEMS = 2048, MOST_GROUPS = 32 };
enum { SECTOR_BYTES = 32 };

static size_t element_bytes(const struct clvet_plan *plan)
{
    return clvet_type_info(plan->problem.type)->size;
}

/* Instructions for each point of a butterfly. */
static double butterfly_work(size_t radix)
{
    size_t work = 0;
    for (; radix % 2 == 0; radix /= 2)
        work += 3;
    for (size_t prime; radix > 1; radix /= prime) {
        prime = fourier_largest_prime(radix);
        work += prime + 3;
    }
    return (double)work;
}

/* For each element of the pass. Idle work-items count, up to a whole warp. */
static double computing_time(const struct fourier_pass *pass, const struct fourier_design *design)
{
    size_t tile = design->columns * fourier_points(pass), largest = 1;
    double work = 0;
    for (size_t i = 0; i < design->stages.count; i++) {
        size_t radix = design->stages.radix[i];
        bool twists = radix > 1 && (largest > 1 || pass->span > pass->lanes);
        work += (double)clvet_round_up(tile / radix, FOURIER_WARP) *
                ((double)radix * (0.0053 * butterfly_work(radix) + (i > 0 ? 0.18 : 0)) +
                 (twists ? 0.35 : 0.07));
        largest = clvet_max(largest, radix);
    }
    work += 1.9e-4 * (double)(largest * largest * tile);      /* long code misses its cache */
    if (pass->extras && design->held > FOURIER_LARGEST_RADIX) /* the weights find no registers */
        work *= 1.2;
    if (pass->extras & FOURIER_FILTERS)
        work = 2 * work + 0.1 * (double)tile;
    return (work + 116) / (double)(design->columns * pass->radix);
}

/* Memory is dearer in short runs, and far dearer where a write fills only a part of a sector. */
static double moving_time(const struct clvet_plan *plan, const struct fourier_pass *pass,
                          const struct fourier_design *design)
{
    const size_t *radix = design->stages.radix;
    size_t points = fourier_points(pass), bytes = element_bytes(plan);
    size_t last = pass->extras & FOURIER_FILTERS ? radix[0] : radix[design->stages.count - 1];
    size_t read = !design->stride || radix[0] == 1 ? design->columns : design->stride;
    size_t written = !design->span || last == 1 ? design->columns : design->span;
    read *= bytes * (design->stride ? points / radix[0] : 1);
    written *= bytes * (design->span ? points / last : 1);
    bool ragged =
        (written | (design->span ? 0 : fourier_written_span(pass) * bytes)) % SECTOR_BYTES;

    /* Half lines of rows that lie a multiple of four lines apart are as slow as ragged ones. */
    bool is_halved = design->span && written <= 64 && points * bytes % 512 == 0;

    double reading = (design->stride ? 5.4 : 11.5) * (pass->extras == FOURIER_FILTERS ? 2 : 1);
    bool half_padding = pass->extras == FOURIER_CHIRPS_IN || pass->extras == FOURIER_CHIRPS_OUT;
    return (half_padding ? 0.75 : 1) *
           (1 + reading / (double)read + (ragged || is_halved ? 25.5 : 4.1) / (double)written);
}

static size_t groups_at_once(const struct clvet_plan *plan, const struct fourier_pass *pass,
                             const struct fourier_design *design)
{
    size_t words = element_bytes(plan) / 4, prime = fourier_largest_prime(fourier_points(pass));
    size_t registers = 16 + words * (design->held + clvet_max(prime, 7) - 7) +
                       (pass->extras & FOURIER_FILTERS ? 8 : 0);
    size_t groups = clvet_min(MOST_GROUPS, MOST_ITEMS / design->items);
    groups = clvet_min(groups, REGISTERS / (registers * design->items));
    return clvet_max(clvet_min(groups, LOCAL_BYTES / (design->local_bytes + 1024)), 1);
}

static double cube(double value)
{
    return value * value * value;
}

/* The largest of three times decides: computing, moving, and waiting for too few loads in flight.
 * Computing hides behind the others only as far as work-groups overlap. */
double fourier_estimate(const struct clvet_plan *plan, const struct fourier_pass *pass,
                        const struct fourier_design *design)
{
    double floats = (double)element_bytes(plan) / 8, units = (double)plan->device.compute_units;
    double size = floats * (double)(design->columns * pass->radix);
    double at_once = (double)groups_at_once(plan, pass, design);
    double computing = computing_time(pass, design), waiting = 2900 / (at_once * size);
    double each = cbrt(cube(computing) + cube(moving_time(plan, pass, design)) + cube(waiting)) +
                  0.5 * computing / at_once;
    double groups = (double)clvet_divide_up(fourier_transforms(pass), design->columns);
    return 8000 * units + (groups + units) * size * each;
}
