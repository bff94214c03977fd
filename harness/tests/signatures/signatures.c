/* Workloads with every kind of argument. A variant that is not called right has a mistake. */
#include <clvet/opencl.h>
#include <clvet/workload.h>

#include <string.h>

enum { BYTES, HALVES, TOTALS, REALS };
enum { ODD = 5, FACTOR = 3, SHIFT = 2, OFFSET = 9 };
#define BIG ((INT64_C(1) << 58) + 1)

static void generate_mixed(const struct clvet_data *data)
{
    clvet_fill_integers(data, BYTES, -128, 127);
    clvet_fill_signed(data, HALVES, 1, 2);
    clvet_fill_integers(data, TOTALS, 0, -1);
}

static void mix_types(const struct clvet_data *data)
{
    for (size_t i = 0; i < data->problem.dim[0]; i++) {
        uint64_t staged = (uint8_t)((int)data->values[BYTES][i] + OFFSET);
        clvet_unsigned_values(data, TOTALS)[i] += staged * FACTOR + (BIG << SHIFT) + ODD;
        data->values[REALS][i] = 0.25 * data->values[HALVES][i];
        data->bounds[TOTALS][i] = data->bounds[REALS][i] = 0;
    }
}

static void plan_mixed(struct clvet_plan *plan)
{
    struct {
        cl_int factor;
        cl_uchar shift;
    } more = {FACTOR, SHIFT};
    struct clvet_step step = {
        .kernel = "mix_types",
        .items = {plan->problem.dim[0]},
        .group = {4},
        .arguments = {clvet_buffer(BYTES), clvet_buffer(HALVES), clvet_buffer(TOTALS),
                      clvet_buffer(REALS), clvet_real(CLVET_F32, 0.25),
                      clvet_vector(CLVET_I16, 3, (const int16_t[]){1, 2, OFFSET}),
                      clvet_structure(&more, sizeof more), clvet_local(4), clvet_null(),
                      clvet_integer(CLVET_I64, BIG)}};
    if (strcmp(plan->family->name, "integer_for_float") == 0)
        step.arguments[4] = clvet_integer(CLVET_I32, 1);
    if (strcmp(plan->family->name, "buffer_for_local") == 0)
        step.arguments[7] = clvet_buffer(BYTES);
    if (strcmp(plan->family->name, "one_too_few") == 0)
        step.arguments[9] = (struct clvet_argument){0};
    clvet_launch(plan, step);
}

#define AS_IT_IS .source = "signatures.cl", .options = "-DODD=5", .no_prelude = true

static const struct clvet_family mixed_families[] = {
    {"right", AS_IT_IS, .plan = plan_mixed, .parameters = {{"FAULT", {0, 1}, 0}}},
    {"integer_for_float", AS_IT_IS, .plan = plan_mixed},
    {"buffer_for_local", AS_IT_IS, .plan = plan_mixed},
    {"one_too_few", AS_IT_IS, .plan = plan_mixed},
};

static const struct clvet_workload mixed = {
    .name = "mixed",
    .dimensions = {"N"},
    .types = {CLVET_F32},
    .buffers = {[BYTES] = {"bytes", CLVET_INPUT, {"N"}, CLVET_I8},
                [HALVES] = {"halves", CLVET_INPUT, {"N"}, CLVET_F16},
                [TOTALS] = {"totals", CLVET_IN_OUT, {"N"}, CLVET_U64},
                [REALS] = {"reals", CLVET_OUTPUT, {"N"}}},
    .shapes = {.smoke = {"12"}},
    .generate = generate_mixed,
    .reference = mix_types,
    .variants = {{"right", {&mixed_families[0]}},
                 {"integer_for_float", {&mixed_families[1]}},
                 {"buffer_for_local", {&mixed_families[2]}},
                 {"one_too_few", {&mixed_families[3]}},
                 {"lacking", {&mixed_families[0]}, .extensions = "cl_khr_fp64 cl_none_such"}},
};
CLVET_REGISTER_WORKLOAD(mixed);

enum { FROM, TO };
enum { DEPTH, HEIGHT, WIDTH };

static void generate_image(const struct clvet_data *data)
{
    clvet_fill_integers(data, FROM, 0, UINT16_MAX);
}

static void shift_image(const struct clvet_data *data)
{
    size_t row = 4 * data->problem.dim[WIDTH];
    for (size_t i = 0; i < clvet_value_count(&data->problem, TO); i++) {
        data->values[TO][i] = data->values[FROM][i / row * row + (i + 4) % row];
        data->bounds[TO][i] = 0;
    }
}

static void plan_shift(struct clvet_plan *plan)
{
    const size_t *dim = plan->problem.dim;
    clvet_launch(plan, (struct clvet_step){.kernel = "shift_image",
                                           .axes = 3,
                                           .items = {dim[WIDTH], dim[HEIGHT], dim[DEPTH]},
                                           .arguments = {clvet_buffer(FROM), clvet_buffer(TO),
                                                         clvet_sampler(true, CL_ADDRESS_REPEAT,
                                                                       CL_FILTER_NEAREST)}});
}

static const struct clvet_family shift_family = {"right", AS_IT_IS, .plan = plan_shift};

static const struct clvet_workload volume = {
    .name = "volume",
    .dimensions = {"D", "H", "W"},
    .types = {CLVET_U16},
    .buffers = {[FROM] = {"from",
                          CLVET_INPUT,
                          {"D", "H", "W", "4"},
                          .image = {CL_RGBA, CL_UNSIGNED_INT16}},
                [TO] = {"to", CLVET_OUTPUT, {"D", "H", "W", "4"}}},
    .shapes = {.smoke = {"2x3x5"}},
    .generate = generate_image,
    .reference = shift_image,
    .variants = {{"right", {&shift_family}}},
};
CLVET_REGISTER_WORKLOAD(volume);

enum { TERMS = 40 };

static void generate_nothing(const struct clvet_data *data)
{
    (void)data;
}

static void fold(const struct clvet_data *data)
{
    uint32_t sum = ODD;
    for (uint32_t i = 1; i <= TERMS; i++)
        sum = 3 * sum + 6 * i;
    data->values[0][0] = sum;
    data->bounds[0][0] = 0;
}

static void plan_fold(struct clvet_plan *plan)
{
    struct clvet_argument arguments[1 + TERMS] = {clvet_buffer(0)};
    for (int64_t i = 1; i <= TERMS; i++)
        arguments[i] = clvet_integer(CLVET_U8, 6 * i);
    clvet_launch(plan, (struct clvet_step){"fold", .axes = 1, .argument_list = arguments,
                                           .argument_count = CLVET_COUNT(arguments)});
}

static const struct clvet_family fold_family = {"right", AS_IT_IS, .plan = plan_fold};

static const struct clvet_workload many = {
    .name = "many",
    .dimensions = {"ONE"},
    .types = {CLVET_U32},
    .buffers = {{"out", CLVET_OUTPUT, {"ONE"}}},
    .shapes = {.smoke = {"1"}},
    .generate = generate_nothing,
    .reference = fold,
    .variants = {{"right", {&fold_family}}},
};
CLVET_REGISTER_WORKLOAD(many);
