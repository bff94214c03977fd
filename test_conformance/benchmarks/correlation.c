/* Pearson's coefficient of two images: r = Σde / √(Σd²·Σe²), where d and e are the deviations of a
 * and b from their means. */
#include <clvet/workload.h>

#include <math.h>

enum { H, W };
enum { A, B, R };

static const char *broken_rule(const size_t *dim)
{
    return dim[H] > 1 || dim[W] > 1 ? NULL : "the images need at least two elements";
}

/* Two subtractions, two additions for the means, and three multiply-adds. */
static struct clvet_cost cost(const struct clvet_problem *problem)
{
    return (struct clvet_cost){.operations = 10.0 * (double)clvet_element_count(problem, A)};
}

/* Up to LONGEST_PLAIN elements, each moves r by more than the bound. Past that, PLANTED of them,
 * the first and the last included, carry a fifth of the variance. */
enum { LONGEST_PLAIN = 16384, PLANTED = 64 };

static double planted_scale(size_t index, size_t count)
{
    if (count <= LONGEST_PLAIN || (index % (count / (PLANTED - 1)) != 0 && index != count - 1))
        return 1;
    return sqrt((double)count / (4 * PLANTED));
}

/* Deviations are near ±1 under means a thousand times as large. Those of a turn from negative to
 * positive along the image, so that parts have different means. Those of b have the other sign but
 * in every fourth stretch, so that r is near −½ and no part resembles the whole. The means and r
 * are negative, so that losing the sign of any one of them shows. */
static void generate_range(const void *context, size_t begin, size_t end)
{
    const struct clvet_data *data = context;
    size_t count = clvet_element_count(&data->problem, A), stretch = count / 1024 + 1;
    uint64_t a_key = clvet_stream(data, A), b_key = clvet_stream(data, B);
    uint64_t sign_key = clvet_stream(data, CLVET_MAX_BUFFERS);
    for (size_t i = begin; i < end; i++) {
        double side = (double)i - clvet_uniform(sign_key, i, 0.5, (double)count - 1.5);
        double d = copysign(planted_scale(i, count), side), e = i / stretch % 4 == 3 ? d : -d;
        data->values[A][i] = -1000 + d * clvet_uniform(a_key, i, 0.75, 1.25);
        data->values[B][i] = -1500 + e * clvet_uniform(b_key, i, 0.75, 1.25);
    }
}

/* A large image can afford one element on the other side of zero, and still have a mean far above
 * its deviation. That shows the loss of both images' signs. */
static void generate(const struct clvet_data *data)
{
    size_t count = clvet_element_count(&data->problem, A);
    clvet_parallel_for(count, 32, generate_range, data);
    if (count > (size_t)8 * LONGEST_PLAIN)
        data->values[A][1] *= -0.1;
}

/* The kernels merge the moments of parts. The reference makes whole passes, and sums pairwise. */
enum { PARTS = 64, LEAF = 16 };

struct sums {
    double deviations[2], squares[2], products;
};

struct pass {
    const struct clvet_data *data;
    double mean[2], rest[2]; /* the mean is their sum, which one double would round */
    struct sums *parts;
};

static void add_sums(struct sums *total, struct sums part)
{
    for (size_t image = A; image <= B; image++) {
        total->deviations[image] += part.deviations[image];
        total->squares[image] += part.squares[image];
    }
    total->products += part.products;
}

static struct sums sum_range(const struct pass *pass, size_t begin, size_t end)
{
    struct sums total = {0};
    if (end - begin > LEAF) {
        total = sum_range(pass, begin, (begin + end) / 2);
        add_sums(&total, sum_range(pass, (begin + end) / 2, end));
        return total;
    }
    for (size_t i = begin; i < end; i++) {
        double d = pass->data->values[A][i] - pass->mean[A] - pass->rest[A];
        double e = pass->data->values[B][i] - pass->mean[B] - pass->rest[B];
        add_sums(&total, (struct sums){{d, e}, {d * d, e * e}, d * e});
    }
    return total;
}

static void sum_parts(const void *context, size_t begin, size_t end)
{
    const struct pass *pass = context;
    uint64_t count = clvet_element_count(&pass->data->problem, A);
    for (size_t part = begin; part < end; part++)
        pass->parts[part] =
            sum_range(pass, (size_t)(count * part / PARTS), (size_t)(count * (part + 1) / PARTS));
}

static struct sums sum_images(struct pass pass)
{
    struct sums parts[PARTS], total = {0};
    pass.parts = parts;
    clvet_parallel_for(PARTS, clvet_element_count(&pass.data->problem, A) / 8, sum_parts, &pass);
    for (size_t part = 0; part < PARTS; part++)
        add_sums(&total, parts[part]);
    return total;
}

/* Above the least sum of squares, underflow costs less than one rounding of it. */
static void expect_spread(const struct clvet_data *data, size_t image, double squares)
{
    const char *name = data->problem.workload->buffers[image].name;
    size_t count = clvet_element_count(&data->problem, image), same = 1;
    while (same < count && data->values[image][same] == data->values[image][0])
        same++;
    if (same == count)
        clvet_fail("%s is constant, so the images have no correlation coefficient", name);

    const struct clvet_type_info *type = clvet_type_info(data->problem.type);
    struct clvet_rounding rounding = clvet_rounding(data);
    double least = 4 * (double)count * rounding.underflow / rounding.unit;
    if (!(squares >= least && squares <= type->largest / 4))
        clvet_fail("the squared deviations of %s are out of the range of %s: scale the image", name,
                   type->name);
}

/* The bound holds a kernel to sums of deviations, in blocks: a term passes through at most
 * LONGEST_CHAIN additions, after eight roundings and a division of its own. Σ|de| ≤ √(Σd²·Σe²), so
 * the numerator's error moves r by at most that relative error, and the denominator's by |r| times
 * it. The means do not appear, so Σa² − (Σa)²/n fails wherever it cancels.
 *
 * Blocks of 1024 whose errors are random stay well within the bound for 256, which is what lets a
 * single element show. */
enum { LONGEST_CHAIN = 1024, LONGEST_RANDOM_CHAIN = 256 };

static double bound(struct clvet_rounding rounding, size_t count, double r)
{
    double divide = clvet_builtin_error(rounding, CLVET_DIVIDE);
    size_t chain = clvet_min(count, rounding.biased ? LONGEST_CHAIN : LONGEST_RANDOM_CHAIN);
    double sum = clvet_sum_bound(rounding, chain, 1) + 8 * rounding.unit + divide;
    double quotient = 2 * clvet_builtin_error(rounding, CLVET_SQRT) + rounding.unit + divide;
    return sum + fabs(r) * (sum + quotient);
}

static void reference(const struct clvet_data *data)
{
    size_t count = clvet_element_count(&data->problem, A);
    struct pass pass = {.data = data};
    struct sums sums = sum_images(pass);
    for (size_t image = A; image <= B; image++)
        pass.mean[image] = sums.deviations[image] / (double)count;
    sums = sum_images(pass);
    for (size_t image = A; image <= B; image++)
        pass.rest[image] = sums.deviations[image] / (double)count;
    sums = sum_images(pass);
    for (size_t image = A; image <= B; image++)
        expect_spread(data, image, sums.squares[image]);

    double r = sums.products / (sqrt(sums.squares[A]) * sqrt(sums.squares[B]));
    data->values[R][0] = r;
    data->bounds[R][0] = bound(clvet_rounding(data), count, r);
}

/* The first kernel leaves a record of moments for every `span` elements. Each further launch merges
 * `fan_in` records into one, and the launch that leaves a single record writes r. */
struct tree {
    const char *first_kernel, *merge_kernel;
    size_t span, fan_in;
    size_t group; /* that makes one record; 0 if a lone work-item does */
};

enum { RECORD = 8 }; /* scalars in the kernels' struct moments */

static void launch_tree(struct clvet_plan *plan, struct tree tree)
{
    enum clvet_type type = plan->problem.type;
    size_t count = clvet_element_count(&plan->problem, A);
    size_t records = clvet_divide_up(count, tree.span);
    size_t from = clvet_scratch(plan, "moments", type, (uint64_t)RECORD * records);
    size_t to = clvet_scratch(plan, "merged", type, RECORD * clvet_divide_up(records, tree.fan_in));
    struct clvet_step step = {
        .kernel = tree.first_kernel,
        .items = {records * clvet_max(tree.group, 1)},
        .group = {tree.group},
        .local_bytes = tree.group * RECORD * clvet_type_info(type)->size,
        .defines = {{"FAN_IN", tree.fan_in}},
        .arguments = {clvet_buffer(A), clvet_buffer(B), clvet_buffer(from), clvet_index(count)},
    };
    clvet_launch(plan, step);

    step.kernel = tree.merge_kernel;
    step.arguments[2] = clvet_buffer(R);
    do {
        step.arguments[0] = clvet_buffer(from);
        step.arguments[1] = clvet_buffer(to);
        step.arguments[3] = clvet_index(records);
        records = clvet_divide_up(records, tree.fan_in);
        step.items[0] = records * clvet_max(tree.group, 1);
        clvet_launch(plan, step);
        to = from;
        from = step.arguments[1].value;
    } while (records > 1);
}

static void plan_naive(struct clvet_plan *plan)
{
    launch_tree(plan, (struct tree){"correlation_naive", "correlation_naive_merge", 32, 32, 0});
}

enum { GROUP, WIDTH, VECTORS, BATCHES };

static void plan_batched(struct clvet_plan *plan)
{
    const size_t *p = plan->parameter;
    size_t span = p[GROUP] * p[WIDTH] * p[VECTORS] * p[BATCHES];
    launch_tree(plan, (struct tree){"correlation_batched", "correlation_batched_merge", span,
                                    8 * p[GROUP], p[GROUP]});
}

/* On a CPU that reports no vectors, as llvmpipe does, a large batch only takes long to compile. */
static void choose_batched(struct clvet_plan *plan)
{
    if (plan->device.is_cpu && !clvet_has_vectors(&plan->device)) {
        plan->parameter[WIDTH] = 4;
        plan->parameter[VECTORS] = 2;
    }
}

static const struct clvet_family batched = {
    .name = "batched",
    .parameters =
        {[GROUP] = {"GROUP", {1, 4, 16, 32, 64, 128, 256}, .preset = 256, .cpu_preset = 1},
         [WIDTH] = {"WIDTH", {1, 2, 4, 8, 16}, .preset = 4, .cpu_preset = 16},
         [VECTORS] = {"VECTORS", {1, 2, 4, 8}, .preset = 2, .cpu_preset = 8},
         [BATCHES] = {"BATCHES", {1, 2, 4, 8, 16, 32}, .preset = 16, .cpu_preset = 32}},
    .plan = plan_batched,
    .choose = choose_batched,
};

static const struct clvet_family naive = {"naive", .plan = plan_naive};
static const struct clvet_family host_naive = {"openmp", CLVET_HOST, .kernel = "correlation_naive"};
static const struct clvet_family host_opt = {"openmp", CLVET_HOST, .kernel = "correlation_opt"};

static const struct clvet_workload correlation = {
    .name = "correlation",
    .dimensions = {"H", "W"},
    .types = {CLVET_F32, CLVET_F64},
    .buffers = {[A] = {"a", CLVET_INPUT, {"H", "W"}},
                [B] = {"b", CLVET_INPUT, {"H", "W"}},
                [R] = {"r", CLVET_OUTPUT, {"1"}}},
    .shapes = {.smoke = {"67x65", "1x2", "7x1"},
               .standard = {"128x128", "1x32771", "2003x17", "521x523"},
               .full = {"1x3", "256x128", "1151x1153", "1x4194301"},
               .bench = {"4096x4096"},
               .bench_large = {"8192x8192"}},
    .broken_rule = broken_rule,
    .cost = cost,
    .generate = generate,
    .reference = reference,
    .variants = {{"naive", {&naive, &host_naive}}, {"opt", {&batched, &host_opt}}},
};

CLVET_REGISTER_WORKLOAD(correlation);
