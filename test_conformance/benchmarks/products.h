/* What the families of matmul and matvec share. */
#ifndef BENCHMARKS_PRODUCTS_H
#define BENCHMARKS_PRODUCTS_H

#include <clvet/workload.h>

/* c[m,n] = a[m,k]·b[k,n], plus a matrix like c if it has an addend. */
struct matrix_product {
    size_t m, n, k;
    size_t a, b, c, addend; /* buffers */
    bool has_addend;
};

struct matrix_product matmul_product(const struct clvet_problem *problem);

/* The size of the type that sums are kept in. */
size_t sum_bytes(const struct clvet_plan *plan);

/* Parts (products_parts.c). A kernel that includes matmul_parts.cl takes a, b, c, m, n, k and the
 * depth of a part before its own arguments, and two defines before its own. */
enum { OWN_ARGUMENTS = 7, OWN_DEFINES = 2 };

/* The depth of each of at most so many parts, as a multiple of `unit`. */
size_t depth_in_parts(size_t k, size_t parts, size_t unit);

/* Fills in those first defines. Other kernels of the file need them too. */
void define_parts(struct clvet_step *step, const struct clvet_plan *plan, bool has_several);

/* Launches the step for each part, and adds up the parts if there are several. */
void launch_in_parts(struct clvet_plan *plan, struct matrix_product product, struct clvet_step step,
                     size_t part_depth);

/* Estimates (products_estimate.c), which rank the ways to cover a product with tiles. Their times
 * were fitted to measurements on NVIDIA's H200, as those of one compute unit. On other devices they
 * serve to compare. */
struct tile_times {
    double depth_ns;  /* for each unit of depth, while the compute unit is kept busy */
    double finish_ns; /* to write the tile out */
};

struct tiling {
    size_t m, n, k;  /* of a tile, and of a slice of it */
    size_t resident; /* work-groups that a compute unit holds at once */
    struct tile_times times;
    double latency_ns; /* of a slice, in a work-group that has the compute unit to itself */
};

struct tiling_estimate {
    size_t part_depth;
    double ns;
};

/* For the best number of parts. */
struct tiling_estimate estimate_tiling(const struct clvet_plan *plan, struct tiling tiling);

size_t groups_in_registers(size_t group_size, size_t item_registers);

/* A setting that is the best for some shapes. A list of them ends with an empty one. */
enum { TILE_PARAMETERS = 7 };
struct known_tile {
    size_t parameter[TILE_PARAMETERS];
    struct tile_times times;
};

/* The times of the plan's setting if it is in the list, and else `guess`. */
struct tile_times times_of_tile(const struct clvet_plan *plan, const struct known_tile *tiles,
                                struct tile_times guess);

/* Sets the parameters to the valid tile with the least time. A misfit takes for ever. */
void choose_tile(struct clvet_plan *plan, const struct known_tile *tiles,
                 double (*time_of)(const struct clvet_plan *plan));

/* Padding (products_padding.c). NVIDIA's fast copies move aligned chunks. */
enum { CHUNK_BYTES = 16 };

size_t element_bytes(const struct clvet_plan *plan);
bool is_whole_chunks(const struct clvet_plan *plan, size_t pitch);

/* The greatest power of two that divides `length`, up to `most`, which is one too. */
size_t run_in(size_t length, size_t most);

/* How much longer a slice's rows take to copy than if they lay in whole sectors of the cache. */
double misalignment(const struct clvet_plan *plan, size_t pitch);

/* Each factor is read as it lies, or from a copy with longer rows that is made first. */
struct route {
    size_t a_pitch, b_pitch;
    struct tiling_estimate estimate; /* with the copies */
};

typedef struct tiling_estimate route_estimator(const struct clvet_plan *plan, size_t a_pitch,
                                               size_t b_pitch);

struct route best_route(const struct clvet_plan *plan, route_estimator *estimate);

/* launch_in_parts for matmul, after the route's copies. */
void launch_padded(struct clvet_plan *plan, struct clvet_step step, struct route route);

/* Thin products (products_skinny.c). A family is SKINNY_MEMBERS, and functions that call these. */
void choose_skinny(struct clvet_plan *plan, struct matrix_product product);
void launch_skinny(struct clvet_plan *plan, struct matrix_product product);

#define SKINNY_MEMBERS                                                                             \
    .name = "skinny", .target = CLVET_GPU_SHAPED, .source = "matmul_skinny.cl",                    \
    .parameters = {{"GROUP", {1, 8, 32, 64, 128, 256}, .preset = 256, .cpu_preset = 32},           \
                   {"ITEM_M", {1, 2, 4, 8}, .preset = 2},                                          \
                   {"ITEM_N", {1, 2, 4, 8}, .preset = 2, .cpu_preset = 1},                         \
                   {"STEPS", {1, 2, 4, 8, 16}, .preset = 2},                                       \
                   {"RUN", {1, 2, 4, 8}, .preset = 1, .cpu_preset = 4}}

#endif
