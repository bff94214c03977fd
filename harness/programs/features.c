#include "programs/features.h"

const char *const feature_names[] = {
    "barriers", "loops",      "uneven-loops", "conditions", "switches",      "exits",  "sharing",
    "arrays",   "structs",    "helpers",      "vectors",    "integer-types", "floats", "built-ins",
    "atomics",  "sub-groups", "work-groups",  "dimensions", "options",       NULL};

static const unsigned percent_of_programs[FEATURE_COUNT] = {
    [BARRIERS] = 90,   [LOOPS] = 85,         [UNEVEN_LOOPS] = 0, [CONDITIONS] = 80, [SWITCHES] = 20,
    [EXITS] = 45,      [SHARING] = 60,       [ARRAYS] = 40,      [STRUCTS] = 20,    [HELPERS] = 25,
    [VECTORS] = 30,    [INTEGER_TYPES] = 35, [FLOATS] = 35,      [BUILT_INS] = 30,  [ATOMICS] = 20,
    [SUB_GROUPS] = 20, [WORK_GROUPS] = 20,   [DIMENSIONS] = 25,  [OPTIONS] = 20};

bool is_offered(const struct ground_rules *rules, enum feature feature, unsigned standard)
{
    if (feature == SUB_GROUPS)
        return rules->has_sub_groups && standard >= (rules->has_sub_group_extension ? 20 : 30);
    return feature != WORK_GROUPS || (rules->has_work_groups && standard >= 20);
}

bool draw_feature(const struct ground_rules *rules, enum feature feature, struct dice *dice)
{
    bool by_chance = roll(dice, 100) < percent_of_programs[feature];
    return rules->wishes[feature] == SOMETIMES ? by_chance : rules->wishes[feature] == ALWAYS;
}
