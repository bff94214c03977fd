/* Products that are cut along their depth, to fill the device. */
#include "products.h"

#include <string.h>

size_t sum_bytes(const struct clvet_plan *plan)
{
    return clvet_type_info(clvet_type_info(plan->problem.type)->arithmetic)->size;
}

size_t depth_in_parts(size_t k, size_t parts, size_t unit)
{
    enum { MOST_PARTS = 65535 }; /* CUDA's limit on the second axis */
    return clvet_round_up(clvet_divide_up(k, clvet_min(clvet_max(parts, 1), MOST_PARTS)), unit);
}

static size_t count_adders(const struct clvet_limits *device)
{
    enum { MOST_ADDERS = 256 };
    return (size_t)1 << clvet_log2(
               clvet_min(MOST_ADDERS, clvet_min(device->group_size, device->group_extents[0])));
}

void define_parts(struct clvet_step *step, const struct clvet_plan *plan, bool has_several)
{
    step->defines[0] = (struct clvet_define){"ADDERS", count_adders(&plan->device)};
    step->defines[1] =
        (struct clvet_define){"WIDE_PARTS", has_several && plan->problem.type == CLVET_F16};
}

/* The elements of a work-group. A work-item adds a few parts of one, or more where the elements
 * alone fill the device, or all the parts of several where they fill it several times. */
static size_t adders_across(const struct clvet_plan *plan, size_t adders, size_t count,
                            size_t parts)
{
    enum { PARTS_EACH = 4, ITEMS_PER_UNIT = 1024, MOST_TURNS = 64 };
    enum { ELEMENTS_EACH = 4 }; /* as in matmul_parts.cl */
    if (count / ELEMENTS_EACH >= ITEMS_PER_UNIT * plan->device.compute_units)
        return adders * ELEMENTS_EACH;
    size_t turns = 1;
    while (turns < clvet_min(adders, MOST_TURNS) && turns * PARTS_EACH < parts &&
           turns * count < ITEMS_PER_UNIT * plan->device.compute_units)
        turns *= 2;
    return adders / turns;
}

void launch_in_parts(struct clvet_plan *plan, struct matrix_product product, struct clvet_step step,
                     size_t part_depth)
{
    enum clvet_type sum_type = clvet_type_info(plan->problem.type)->arithmetic;
    size_t parts = clvet_divide_up(product.k, part_depth), count = product.m * product.n;
    size_t results = parts == 1
                         ? product.c
                         : clvet_scratch(plan, "parts of c", sum_type, (uint64_t)parts * count);
    struct clvet_argument arguments[OWN_ARGUMENTS] = {
        clvet_buffer(product.a), clvet_buffer(product.b), clvet_buffer(results),
        clvet_index(product.m),  clvet_index(product.n),  clvet_index(product.k),
        clvet_index(part_depth)};
    memcpy(step.arguments, arguments, sizeof arguments);
    define_parts(&step, plan, parts > 1);
    step.items[1] = parts;
    clvet_launch(plan, step);
    if (parts == 1)
        return;

    size_t adders = count_adders(&plan->device), across = adders_across(plan, adders, count, parts);
    struct clvet_step add = {
        .kernel = across > adders ? "matmul_add_matrices" : "matmul_add_parts",
        .items = {clvet_divide_up(count, across) * adders},
        .group = {adders},
        .local_bytes = adders * sum_bytes(plan),
        .arguments = {clvet_buffer(results), clvet_buffer(product.c), clvet_index(count),
                      clvet_index(parts), clvet_index(clvet_log2(across))},
    };
    memcpy(add.defines, step.defines, sizeof add.defines); /* so that one program holds both */
    clvet_launch(plan, add);
}
