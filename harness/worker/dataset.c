#include "worker/dataset.h"

#include "base/text.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ALIGNMENT = 64, BLOCK = 1024 };

static uint64_t aligned(uint64_t bytes)
{
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static uint64_t array_bytes(const struct clvet_problem *problem, size_t buffer)
{
    return aligned((uint64_t)clvet_value_count(problem, buffer) * sizeof(double));
}

static bool is_output(const struct clvet_problem *problem, size_t buffer)
{
    return problem->workload->buffers[buffer].role == CLVET_OUTPUT;
}

uint64_t dataset_bytes(const struct clvet_problem *problem)
{
    uint64_t bytes = aligned(sizeof(struct clvet_data));
    for (size_t buffer = 0; buffer < clvet_buffer_count(problem->workload); buffer++)
        bytes += array_bytes(problem, buffer) * (is_output(problem, buffer) ? 2 : 1);
    return bytes;
}

struct arena map_arena(uint64_t bytes)
{
    struct arena arena = {.bytes = clvet_max((size_t)bytes, 1)};
    arena.start =
        mmap(NULL, arena.bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (arena.start == MAP_FAILED)
        quit(WRONG_CALL, "cannot get %s of host memory for the reference: %s",
             format_bytes((double)bytes).text, strerror(errno));
    return arena;
}

static void *take(struct arena *arena, uint64_t bytes)
{
    CLVET_EXPECT(bytes <= arena->bytes - arena->used_bytes,
                 "too little memory was mapped for references");
    arena->used_bytes += (size_t)bytes;
    return arena->start + arena->used_bytes - bytes;
}

uint64_t arena_part_bytes(uint64_t bytes)
{
    return clvet_round_up((size_t)bytes, (size_t)sysconf(_SC_PAGESIZE));
}

struct arena take_arena_part(struct arena *whole, uint64_t bytes)
{
    bytes = arena_part_bytes(bytes);
    return (struct arena){take(whole, bytes), (size_t)bytes};
}

void empty_arena(struct arena *arena)
{
    madvise(arena->start, arena->bytes, MADV_REMOVE);
    arena->used_bytes = arena->kept_bytes = 0;
}

void clear_datasets(struct arena *arena)
{
    arena->used_bytes = arena->kept_bytes;
}

void keep_datasets(struct arena *arena)
{
    arena->kept_bytes = arena->used_bytes;
}

struct clvet_data *add_dataset(struct arena *arena, const struct clvet_problem *problem,
                               uint64_t seed, struct clvet_arithmetic arithmetic)
{
    struct clvet_data *data = take(arena, aligned(sizeof *data));
    *data = (struct clvet_data){.problem = *problem, .seed = seed, .arithmetic = arithmetic};
    for (size_t buffer = 0; buffer < clvet_buffer_count(problem->workload); buffer++) {
        data->values[buffer] = take(arena, array_bytes(problem, buffer));
        if (is_output(problem, buffer))
            data->bounds[buffer] = take(arena, array_bytes(problem, buffer));
    }
    return data;
}

struct array {
    enum clvet_type type;
    double *values;
};

static void round_range(const void *context, size_t begin, size_t end)
{
    const struct array *array = context;
    double stored[BLOCK];
    for (size_t first = begin; first < end; first += BLOCK) {
        size_t count = clvet_min(BLOCK, end - first);
        clvet_encode(array->type, array->values + first, stored, count);
        clvet_decode(array->type, stored, array->values + first, count);
    }
}

void round_inputs(const struct clvet_data *data)
{
    const struct clvet_problem *problem = &data->problem;
    for (size_t buffer = 0; buffer < clvet_buffer_count(problem->workload); buffer++)
        if (!is_output(problem, buffer))
            clvet_parallel_for(clvet_value_count(problem, buffer), 2, round_range,
                               &(struct array){problem->type, data->values[buffer]});
}

static void poison_range(const void *values, size_t begin, size_t end)
{
    for (size_t i = begin; i < end; i++)
        ((double *)values)[i] = NAN;
}

static void check_reference(const struct clvet_data *data, size_t buffer)
{
    const struct clvet_type_info *type = clvet_type_info(data->problem.type);
    const double *values = data->values[buffer], *bounds = data->bounds[buffer];
    size_t count = clvet_value_count(&data->problem, buffer);
    for (size_t i = 0; i < count; i++)
        if (!(fabs(values[i]) <= type->largest && isfinite(bounds[i])))
            clvet_fail("these inputs have no answer in %s: the reference gives %s = %g within %g",
                       type->name, clvet_value_name(&data->problem, buffer, i), values[i],
                       bounds[i]);
}

void compute_reference(const struct clvet_data *data)
{
    const struct clvet_problem *problem = &data->problem;
    size_t buffer_count = clvet_buffer_count(problem->workload);
    for (size_t buffer = 0; buffer < buffer_count; buffer++) {
        if (!is_output(problem, buffer))
            continue;
        clvet_parallel_for(clvet_value_count(problem, buffer), 2, poison_range,
                           data->values[buffer]);
        clvet_parallel_for(clvet_value_count(problem, buffer), 2, poison_range,
                           data->bounds[buffer]);
    }
    problem->workload->reference(data);
    for (size_t buffer = 0; buffer < buffer_count; buffer++)
        if (is_output(problem, buffer))
            check_reference(data, buffer);
}
