#include "worker/dataset.h"

#include "base/text.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ALIGNMENT = 64 };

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
    return clvet_is_compared(clvet_buffer_at(problem->workload, buffer)->role);
}

static uint64_t initial_bytes(const struct clvet_problem *problem, size_t buffer)
{
    bool is_in_out = clvet_buffer_at(problem->workload, buffer)->role == CLVET_IN_OUT;
    return is_in_out ? aligned(clvet_buffer_bytes(problem, buffer)) : 0;
}

uint64_t dataset_bytes(const struct clvet_problem *problem)
{
    uint64_t bytes = aligned(sizeof(struct clvet_data));
    for (size_t buffer = 0; buffer < clvet_buffer_count(problem->workload); buffer++)
        bytes += array_bytes(problem, buffer) * (is_output(problem, buffer) ? 2 : 1) +
                 initial_bytes(problem, buffer);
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
        if (initial_bytes(problem, buffer) > 0)
            data->initial[buffer] = take(arena, initial_bytes(problem, buffer));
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
    clvet_round_values(array->type, array->values + begin, end - begin);
}

void round_inputs(const struct clvet_data *data)
{
    const struct clvet_problem *problem = &data->problem;
    for (size_t buffer = 0; buffer < clvet_buffer_count(problem->workload); buffer++)
        if (clvet_is_generated(clvet_buffer_at(problem->workload, buffer)->role))
            clvet_parallel_for(
                clvet_value_count(problem, buffer), 2, round_range,
                &(struct array){clvet_buffer_type(problem, buffer), data->values[buffer]});
}

static void poison_range(const void *values, size_t begin, size_t end)
{
    for (size_t i = begin; i < end; i++)
        ((double *)values)[i] = NAN;
}

void clear_outputs(const struct clvet_data *data)
{
    const struct clvet_problem *problem = &data->problem;
    for (size_t buffer = 0; buffer < clvet_buffer_count(problem->workload); buffer++) {
        if (!is_output(problem, buffer))
            continue;
        size_t count = clvet_value_count(problem, buffer);
        if (data->initial[buffer])
            clvet_encode(clvet_buffer_type(problem, buffer), data->values[buffer],
                         data->initial[buffer], count);
        else
            clvet_parallel_for(count, 2, poison_range, data->values[buffer]);
        clvet_parallel_for(count, 2, poison_range, data->bounds[buffer]);
    }
}

static void check_reference(const struct clvet_data *data, size_t buffer)
{
    enum clvet_type type = clvet_buffer_type(&data->problem, buffer);
    const struct clvet_type_info *info = clvet_type_info(type);
    const double *values = data->values[buffer], *bounds = data->bounds[buffer];
    bool may_be_special = data->problem.workload->has_special_values;
    size_t count = clvet_value_count(&data->problem, buffer);
    for (size_t i = 0; i < count; i++) {
        bool fits =
            clvet_is_wide_integer(type) || (info->least <= values[i] && values[i] <= info->largest);
        if (may_be_special ? isnan(bounds[i]) : !fits || !isfinite(bounds[i]))
            clvet_fail("these inputs have no answer in %s: the reference gives %s = %g within %g",
                       info->name, clvet_value_name(&data->problem, buffer, i),
                       clvet_held_number(type, &values[i]), bounds[i]);
    }
}

void compute_reference(const struct clvet_data *data)
{
    const struct clvet_problem *problem = &data->problem;
    problem->workload->reference(data);
    for (size_t buffer = 0; buffer < clvet_buffer_count(problem->workload); buffer++)
        if (is_output(problem, buffer))
            check_reference(data, buffer);
}
