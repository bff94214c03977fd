/* Inputs and reference results. They live in memory that the supervisor maps before it starts any
 * worker: a worker without a driver fills it, once for all variants and devices, and the others can
 * only read it. So a wild kernel on a CPU device cannot change what it is compared with. */
#ifndef HARNESS_WORKER_DATASET_H
#define HARNESS_WORKER_DATASET_H

#include <clvet/workload.h>

uint64_t dataset_bytes(const struct clvet_problem *problem);

/* For the supervisor. Datasets are laid out one after the other until they are cleared. */
struct arena {
    char *start;
    size_t bytes, used_bytes, kept_bytes;
};

struct arena map_arena(uint64_t bytes);

/* Takes a part of an arena as one of its own. The parts take up to `arena_part_bytes` each. */
uint64_t arena_part_bytes(uint64_t bytes);
struct arena take_arena_part(struct arena *whole, uint64_t bytes);

/* Gives its pages back to the system. */
void empty_arena(struct arena *arena);

void clear_datasets(struct arena *arena);
void keep_datasets(struct arena *arena); /* those added so far are never cleared */
struct clvet_data *add_dataset(struct arena *arena, const struct clvet_problem *problem,
                               uint64_t seed, struct clvet_arithmetic arithmetic);

/* For workers. */
void round_inputs(const struct clvet_data *data);

/* Keeps what in-out buffers start with, and poisons the expected values and the bounds. */
void clear_outputs(const struct clvet_data *data);

/* Computes the reference, and fails the case if it leaves out an element or cannot be stored. */
void compute_reference(const struct clvet_data *data);

#endif
