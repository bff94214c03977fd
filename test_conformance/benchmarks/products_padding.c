/* Copies of a or b whose rows are whole chunks, for the kernels that include matrix_units.cl. */
#include "matmul.h"
#include "products.h"

#include <math.h>
#include <string.h>

enum { SECTOR_BYTES = 32, LINE_BYTES = 128 };

size_t element_bytes(const struct clvet_plan *plan)
{
    return clvet_type_info(plan->problem.type)->size;
}

bool is_whole_chunks(const struct clvet_plan *plan, size_t pitch)
{
    return pitch * element_bytes(plan) % CHUNK_BYTES == 0;
}

size_t run_in(size_t length, size_t most)
{
    return clvet_min(length & -length, most);
}

double misalignment(const struct clvet_plan *plan, size_t pitch)
{
    size_t bytes = pitch * element_bytes(plan);
    return bytes % CHUNK_BYTES ? 1 : bytes % SECTOR_BYTES && bytes > LINE_BYTES ? 0.6 : 0;
}

/* Whole chunks, or whole lines of the cache if that adds little. It is the row's own length if the
 * copy would be too large. */
static size_t padded_pitch(const struct clvet_plan *plan, size_t rows, size_t columns)
{
    size_t line = LINE_BYTES / element_bytes(plan);
    size_t pitch =
        clvet_round_up(columns, columns >= 8 * line ? line : CHUNK_BYTES / element_bytes(plan));
    uint64_t count = (uint64_t)rows * pitch;
    return count <= CLVET_MAX_ELEMENTS &&
                   count * element_bytes(plan) <= plan->device.buffer_bytes / 2
               ? pitch
               : columns;
}

static double padding_ns(const struct clvet_plan *plan, size_t rows, size_t columns, size_t pitch)
{
    const double launch_ns = 5600, bytes_per_ns = 16.4; /* for each compute unit */
    double bytes = (double)rows * (double)columns * (double)element_bytes(plan);
    return pitch == columns ? 0
                            : launch_ns + bytes / bytes_per_ns /
                                              (double)clvet_max(plan->device.compute_units, 1);
}

struct route best_route(const struct clvet_plan *plan, route_estimator *estimate)
{
    const size_t *dim = plan->problem.dim;
    size_t a_pitches[] = {dim[K], padded_pitch(plan, dim[M], dim[K])},
           b_pitches[] = {dim[N], padded_pitch(plan, dim[K], dim[N])};
    struct route best = {.estimate.ns = INFINITY};
    for (size_t i = 0; i < 4; i++) {
        struct route route = {a_pitches[i / 2], b_pitches[i % 2]};
        route.estimate = estimate(plan, route.a_pitch, route.b_pitch);
        route.estimate.ns += padding_ns(plan, dim[M], dim[K], route.a_pitch) +
                             padding_ns(plan, dim[K], dim[N], route.b_pitch);
        if (route.estimate.ns < best.estimate.ns)
            best = route;
    }
    return best;
}

/* Returns the buffer itself if it has that pitch already. */
static size_t pad_matrix(struct clvet_plan *plan, const struct clvet_step *step, size_t buffer,
                         size_t pitch)
{
    size_t extents[CLVET_MAX_AXES];
    clvet_buffer_extents(&plan->problem, buffer, extents);
    if (extents[1] == pitch)
        return buffer;
    size_t padded = clvet_scratch(plan, buffer == A ? "padded a" : "padded b", plan->problem.type,
                                  (uint64_t)extents[0] * pitch);
    size_t chunks = pitch * element_bytes(plan) / CHUNK_BYTES;
    struct clvet_step pad = {
        .kernel = "matmul_pad",
        .items = {extents[0] * chunks},
        .arguments = {clvet_buffer(buffer), clvet_buffer(padded), clvet_index(extents[0]),
                      clvet_index(extents[1]), clvet_index(chunks)},
    };
    memcpy(pad.defines, step->defines, sizeof pad.defines);
    clvet_launch(plan, pad);
    return padded;
}

void launch_padded(struct clvet_plan *plan, struct clvet_step step, struct route route)
{
    size_t part_depth = route.estimate.part_depth;
    struct matrix_product product = matmul_product(&plan->problem);
    define_parts(&step, plan, part_depth < product.k);
    product.a = pad_matrix(plan, &step, A, route.a_pitch);
    product.b = pad_matrix(plan, &step, B, route.b_pitch);
    launch_in_parts(plan, product, step, part_depth);
}
