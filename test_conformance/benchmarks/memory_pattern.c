/* y[i] = scramble(i, key): words in which every bit is as often 0 as 1, and that differ from place
 * to place. `soak` fills the device's memory with them. */
#include <clvet/workload.h>

#include <math.h>

enum { N };
enum { KEY, Y };

static void generate(const struct clvet_data *data)
{
    clvet_fill_signed(data, KEY, 1, INT32_MAX);
}

/* One to one, except that −2³¹, which no bound can surround, becomes its neighbour. */
static void reference(const struct clvet_data *data)
{
    uint32_t key = (uint32_t)(int32_t)data->values[KEY][0];
    for (size_t i = 0; i < data->problem.dim[N]; i++) {
        uint32_t word = ((uint32_t)i + key) * 0x9E3779B1;
        word = (word ^ word >> 15) * 0x2C1B3C6D;
        data->values[Y][i] = fmax((int32_t)(word ^ word >> 16), -INT32_MAX);
        data->bounds[Y][i] = 0;
    }
}

static const struct clvet_family naive = {"naive", .kernel = "memory_pattern"};
static const struct clvet_family host = {"openmp", CLVET_HOST, .kernel = "memory_pattern"};

static const struct clvet_workload memory_pattern = {
    .name = "memory_pattern",
    .dimensions = {"N"},
    .types = {CLVET_I32},
    .buffers = {[KEY] = {"key", CLVET_INPUT, {"1"}}, [Y] = {"y", CLVET_OUTPUT, {"N"}}},
    .shapes = {.smoke = {"1003"}, .standard = {"65536"}, .full = {"1000003"}, .bench = {"8388608"}},
    .generate = generate,
    .reference = reference,
    .variants = {{"naive", {&naive, &host}}},
    .is_held_in_memory = true,
};

CLVET_REGISTER_WORKLOAD(memory_pattern);
