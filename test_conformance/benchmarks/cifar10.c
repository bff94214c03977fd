/* conv1, ReLU, pool, LRN, conv2, ReLU, LRN, pool, dense1, ReLU, dense2, ReLU and softmax, on each
 * of M images. */
#include "layers.h"

#include <math.h>

enum { M };
enum { X, CONV1, CONV2, DENSE1, DENSE2, Y };
enum { SIDE = 32, PIXELS = SIDE * SIDE, HALF = SIDE / 2, POOLED = HALF * HALF };
enum { MASK = 3, TAPS = MASK * MASK, FEATURES = 64, HIDDEN = 384, CLASSES = 10 };
enum { BRIGHTEST = 45 };

static struct clvet_cost cost(const struct clvet_problem *problem)
{
    double products = TAPS * (PIXELS + POOLED) + HIDDEN * (FEATURES + CLASSES);
    return (struct clvet_cost){.operations = 2 * products * (double)problem->dim[M]};
}

/* With a sum of zero and a fixed norm, a mask gives ReLU both signs and LRN a known range, whatever
 * the seed. */
static void generate_mask(const struct clvet_data *data, size_t buffer, double norm)
{
    double *mask = data->values[buffer], mean = 0, squares = 0;
    clvet_fill_signed(data, buffer, 0.25, 1);
    for (size_t i = 0; i < TAPS; i++)
        mean += mask[i] / TAPS;
    for (size_t i = 0; i < TAPS; i++)
        squares += (mask[i] - mean) * (mask[i] - mean);
    for (size_t i = 0; i < TAPS; i++)
        mask[i] = (mask[i] - mean) * norm / sqrt(squares);
}

/* Moves each weight to just under halfway between two numbers of 10 fraction bits. Arithmetic that
 * keeps no more then shrinks them all, and its errors add up even in a single image. */
static void load_low_bits(const struct clvet_data *data, size_t buffer)
{
    double *values = data->values[buffer];
    size_t count = clvet_value_count(&data->problem, buffer);
    for (size_t i = 0; i < count; i++) {
        int exponent;
        double high, low = modf(frexp(values[i], &exponent) * 0x1p11, &high);
        values[i] = ldexp(high + copysign(0.375, high) + low / 10, exponent - 11);
    }
}

/* If every input were off by its whole bound e in the direction of its weight, a sum would be off
 * by Σ|w|·e. Through two dense layers that would accept inputs cut to 10 bits, and rounding knows
 * nothing of the next layer's signs. So an input's error is taken as two parts. One is common to
 * all inputs, as from a biased pow or a flat image, and gives at most |Σ w·e|. The other is
 * independent, and adds in quadrature: each e is either the worst case of dozens of roundings or
 * seven deviations (see clvet_sum_bound), so √Σ(w·e)² is seven deviations too. Rounding to zero
 * and a user's inputs get the worst case. */
static void dense_layer(struct clvet_rounding rounding, struct layer y, struct layer x,
                        const double *weights, size_t inputs, size_t outputs)
{
    for (size_t neuron = 0; neuron < outputs; neuron++, weights += inputs) {
        double sum = 0, magnitude = 0, common = 0, squares = 0, worst = 0;
        for (size_t i = inputs; i-- > 0;) {
            double term = weights[i] * x.values[i], error = weights[i] * x.bounds[i];
            sum += term;
            magnitude += fabs(term);
            common += error;
            squares += error * error;
            worst += fabs(error);
        }
        double inherited = rounding.biased ? worst : fmin(worst, fabs(common) + sqrt(squares));
        y.values[neuron] = sum;
        y.bounds[neuron] = inherited + clvet_sum_bound(rounding, inputs, magnitude + inherited);
    }
}

static void convolve(struct clvet_rounding rounding, struct layer y, struct layer x,
                     const double *mask, size_t side)
{
    struct convolution convolution = {side, side, MASK, mask, .exact_up_to = -1};
    for (size_t row = 0; row < side; row++)
        conv2d_layer(rounding, y, x, &convolution, row);
}

static void pool(struct clvet_rounding rounding, struct layer y, struct layer x, size_t side)
{
    for (size_t row = 0; row < side / 2; row++)
        max_pool_layer(rounding, y, x, side, 2, row);
}

/* Leaves the inputs of dense1 in b. */
static void find_features(const struct clvet_data *data, size_t image, struct layer a,
                          struct layer b)
{
    struct clvet_rounding rounding = clvet_rounding(data);
    struct layer x = {data->values[X] + image * PIXELS, NULL};
    convolve(rounding, a, x, data->values[CONV1], SIDE);
    relu_layer(rounding, b, a, PIXELS);
    pool(rounding, a, b, SIDE);
    lrn_layer(rounding, b, a, POOLED);
    convolve(rounding, a, b, data->values[CONV2], HALF);
    relu_layer(rounding, b, a, POOLED);
    lrn_layer(rounding, a, b, POOLED);
    pool(rounding, b, a, HALF);
}

/* Adds the same to each weight of a neuron, so that x takes it to `target`. */
static void aim(double *weights, const double *x, size_t count, double target)
{
    double sum = 0, total = 0;
    for (size_t i = 0; i < count; i++) {
        sum += weights[i] * x[i];
        total += x[i];
    }
    for (size_t i = 0; i < count; i++)
        weights[i] += (target - sum) / total;
}

/* ReLU hides what is below zero, and there may be only one image. So the first is drawn until its
 * features at both ends are well above zero, and ReLU has cleared another. Leaves them in b. */
static void draw_first_image(const struct clvet_data *data, struct layer a, struct layer b)
{
    enum { MOST_ATTEMPTS = 1000 };
    uint64_t key = clvet_stream(data, CLVET_MAX_BUFFERS);
    for (size_t attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        for (size_t i = 0; i < PIXELS; i++)
            data->values[X][i] = clvet_uniform(key, attempt * PIXELS + i, -BRIGHTEST, BRIGHTEST);
        find_features(data, 0, a, b);
        bool cleared = false;
        for (size_t i = 0; i < FEATURES; i++)
            cleared |= b.values[i] == 0;
        if (cleared && b.values[0] > 5 && b.values[FEATURES - 1] > 5)
            return;
    }
}

/* Likewise, that image takes the neurons at both ends of a layer above zero, and a logit below. */
static void aim_neurons(const struct clvet_data *data)
{
    struct clvet_rounding rounding = clvet_rounding(data);
    double memory[4][PIXELS], *dense1 = data->values[DENSE1], *dense2 = data->values[DENSE2];
    struct layer a = {memory[0], memory[1]}, b = {memory[2], memory[3]};
    draw_first_image(data, a, b);
    aim(dense1, b.values, FEATURES, 1);
    aim(dense1 + (size_t)(HIDDEN - 1) * FEATURES, b.values, FEATURES, 1.25);
    dense_layer(rounding, a, b, dense1, FEATURES, HIDDEN);
    relu_layer(rounding, b, a, HIDDEN);
    aim(dense2, b.values, HIDDEN, 1.5);
    aim(dense2 + HIDDEN, b.values, HIDDEN, -0.25);
    aim(dense2 + (size_t)(CLASSES - 1) * HIDDEN, b.values, HIDDEN, 2);
}

/* Both LRNs see values on either side of 63, where their curve turns down. dense2 leans to the
 * positive, so that logits are about 1.5 ± 1: most survive ReLU, and none saturates softmax. */
static void generate(const struct clvet_data *data)
{
    clvet_fill_uniform(data, X, -BRIGHTEST, BRIGHTEST);
    generate_mask(data, CONV1, 1);
    generate_mask(data, CONV2, 7);
    clvet_fill_signed(data, DENSE1, 0.004, 0.016);
    clvet_fill_signed(data, DENSE2, 0.025, 0.1);
    for (size_t i = 0; i < (size_t)CLASSES * HIDDEN; i++)
        data->values[DENSE2][i] += 0.009;
    aim_neurons(data);
    for (size_t buffer = CONV1; buffer <= DENSE2; buffer++)
        load_low_bits(data, buffer);
}

static void classify_images(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    struct clvet_rounding rounding = clvet_rounding(data);
    double memory[4][PIXELS];
    struct layer a = {memory[0], memory[1]}, b = {memory[2], memory[3]};
    for (size_t image = begin; image < end; image++) {
        find_features(data, image, a, b);
        dense_layer(rounding, a, b, data->values[DENSE1], FEATURES, HIDDEN);
        relu_layer(rounding, b, a, HIDDEN);
        dense_layer(rounding, a, b, data->values[DENSE2], HIDDEN, CLASSES);
        relu_layer(rounding, b, a, CLASSES);
        softmax_layer(rounding, layer_from(layer_of(data, Y), image * CLASSES), b, CLASSES);
    }
}

static void reference(const struct clvet_data *data)
{
    clvet_parallel_for(data->problem.dim[M], 200000, classify_images, data);
}

/* Pooling sees the images as one tall image. */
static void plan_layers(struct clvet_plan *plan)
{
    size_t m = plan->problem.dim[M];
    size_t a = clvet_scratch(plan, "odd layers", plan->problem.type, m * PIXELS);
    size_t b = clvet_scratch(plan, "even layers", plan->problem.type, m * PIXELS);
    struct layer_buffers a_to_b = {a, b}, b_to_a = {b, a};
    launch_conv2d(plan, (struct layer_buffers){X, a, CONV1}, m, SIDE, SIDE, MASK);
    launch_elementwise(plan, a_to_b, "relu_naive", m * PIXELS);
    launch_max_pool(plan, b_to_a, m * SIDE, SIDE, 2);
    launch_elementwise(plan, a_to_b, "lrn_naive", m * POOLED);
    launch_conv2d(plan, (struct layer_buffers){b, a, CONV2}, m, HALF, HALF, MASK);
    launch_elementwise(plan, a_to_b, "relu_naive", m * POOLED);
    launch_elementwise(plan, b_to_a, "lrn_naive", m * POOLED);
    launch_max_pool(plan, a_to_b, m * HALF, HALF, 2);
    launch_dense(plan, (struct layer_buffers){b, a, DENSE1}, m, FEATURES, HIDDEN);
    launch_elementwise(plan, a_to_b, "relu_naive", m * HIDDEN);
    launch_dense(plan, (struct layer_buffers){b, a, DENSE2}, m, HIDDEN, CLASSES);
    launch_elementwise(plan, a_to_b, "relu_naive", m * CLASSES);
    launch_softmax(plan, (struct layer_buffers){b, Y}, m, CLASSES);
}

enum { GROUP, IMAGES };
enum { LOCAL_PER_IMAGE = HIDDEN + 12 * CLASSES };

static size_t transposed_dense1(struct clvet_plan *plan)
{
    size_t count = (size_t)HIDDEN * FEATURES;
    size_t transposed = clvet_scratch(plan, "transposed dense1", plan->problem.type, count);
    struct clvet_step step = {
        .kernel = "cifar10_transpose",
        .items = {count / 4},
        .arguments = {clvet_buffer(DENSE1), clvet_buffer(transposed)},
    };
    clvet_launch(plan, step);
    return transposed;
}

static void plan_fused(struct clvet_plan *plan)
{
    const size_t m = plan->problem.dim[M], *p = plan->parameter;
    size_t batch = m > 2 * plan->device.compute_units ? p[IMAGES] : 1;
    size_t dense1 = batch > 1 ? transposed_dense1(plan) : DENSE1;
    struct clvet_step step = {
        .kernel = "cifar10_fused",
        .items = {clvet_divide_up(m, batch) * p[GROUP]},
        .group = {p[GROUP]},
        .local_bytes = p[IMAGES] * LOCAL_PER_IMAGE * clvet_type_info(plan->problem.type)->size,
        .arguments = {clvet_buffer(X), clvet_buffer(CONV1), clvet_buffer(CONV2),
                      clvet_buffer(dense1), clvet_buffer(DENSE2), clvet_buffer(Y), clvet_index(m),
                      clvet_index(batch)},
    };
    clvet_launch(plan, step);
}

static const struct clvet_family fused = {
    .name = "fused",
    .parameters = {[GROUP] = {"GROUP", {1, 8, 32, 64, 128, 256}, .preset = 128, .cpu_preset = 8},
                   [IMAGES] = {"IMAGES", {1, 2, 4, 8, 16}, .preset = 8, .cpu_preset = 2}},
    .plan = plan_fused,
};

static const struct clvet_family naive = {"naive", .plan = plan_layers};
static const struct clvet_family host_naive = {"openmp", CLVET_HOST, .plan = plan_layers};
static const struct clvet_family host_opt = {"openmp", CLVET_HOST, .kernel = "cifar10_fused"};

static const struct clvet_workload cifar10 = {
    .name = "cifar10",
    .dimensions = {"M"},
    .types = {CLVET_F32, CLVET_F64},
    .buffers = {[X] = {"x", CLVET_INPUT, {"M", "32", "32"}},
                [CONV1] = {"conv1", CLVET_INPUT, {"3", "3"}},
                [CONV2] = {"conv2", CLVET_INPUT, {"3", "3"}},
                [DENSE1] = {"dense1", CLVET_INPUT, {"384", "64"}},
                [DENSE2] = {"dense2", CLVET_INPUT, {"10", "384"}},
                [Y] = {"y", CLVET_OUTPUT, {"M", "10"}}},
    .shapes = {.smoke = {"5", "1"},
               .standard = {"2", "37", "307"},
               .full = {"64", "1153", "4099"},
               .bench = {"1", "10000"}},
    .cost = cost,
    .compute_bound = true,
    .generate = generate,
    .reference = reference,
    .variants = {{"naive", {&naive, &host_naive}}, {"opt", {&fused, &host_opt}}},
};

CLVET_REGISTER_WORKLOAD(cifar10);
