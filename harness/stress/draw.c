#include "stress/draw.h"

#include "schedule/shapes.h"
#include "settings/configuration.h"
#include "settings/space.h"
#include "worker/dataset.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_DRAWS = 2000 };

static double operations_of(const struct clvet_problem *problem)
{
    return problem->workload->cost ? problem->workload->cost(problem).operations : 0;
}

struct shape_limits find_shape_limits(struct clvet_problem problem, enum clvet_tier tier)
{
    struct shape_limits limits = {0};
    struct words shapes = {0};
    list_check_shapes(problem.workload, tier, &shapes);
    for (size_t s = 0; s < shapes.count; s++) {
        set_shape_or_quit(&problem, shapes.items[s]);
        for (size_t i = 0; i < CLVET_MAX_DIMENSIONS; i++)
            limits.longest[i] = clvet_max(limits.longest[i], HEADROOM * problem.dim[i]);
        limits.operations = fmax(limits.operations, HEADROOM * operations_of(&problem));
        uint64_t bytes = HEADROOM * dataset_bytes(&problem);
        limits.dataset_bytes = bytes > limits.dataset_bytes ? bytes : limits.dataset_bytes;
    }
    free_words(&shapes);
    return limits;
}

/* Every order of magnitude is as likely, and half of the lengths are at or beside a multiple of a
 * power of two, where kernels switch between their paths. */
static size_t draw_length(struct dice *dice, size_t longest)
{
    size_t power = (size_t)1 << roll(dice, clvet_log2(longest) + 1);
    switch (roll(dice, 6)) {
    case 0:
        return power;
    case 1:
        return power + roll(dice, 3) - 1;
    case 2:
        return power + power / 4 * roll(dice, 4);
    default:
        return power + roll(dice, power);
    }
}

void draw_shape(struct clvet_problem *problem, const struct shape_limits *limits, struct dice *dice)
{
    for (int attempt = 0; attempt < MOST_DRAWS; attempt++) {
        size_t dim[CLVET_MAX_DIMENSIONS] = {0};
        for (size_t i = 0; i < clvet_dimension_count(problem->workload); i++)
            dim[i] = draw_length(dice, limits->longest[i]);
        struct clvet_problem drawn = *problem;
        char *refusal = clvet_set_shape(&drawn, dim);
        bool allowed = !refusal && dataset_bytes(&drawn) <= limits->dataset_bytes &&
                       operations_of(&drawn) <= limits->operations;
        free(refusal);
        if (allowed) {
            *problem = drawn;
            return;
        }
    }
}

void draw_setting(struct setting *setting, const struct job *job, struct dice *dice)
{
    const struct clvet_family *families[CLVET_MAX_FAMILIES];
    size_t family_count = list_families_of_any_shape(job, families);
    const struct clvet_family *family = families[roll(dice, family_count)];
    for (int attempt = 0; attempt < MOST_DRAWS; attempt++) {
        struct setting drawn =
            nth_combination(family, roll(dice, (size_t)count_combinations(family)));
        if (is_candidate(job, drawn)) {
            *setting = drawn;
            return;
        }
    }
}
