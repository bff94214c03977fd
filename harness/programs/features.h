/* What a generated program may contain. Each program has its own choice of features, since a bug is
 * found sooner where little else competes with its ingredients. */
#ifndef HARNESS_PROGRAMS_FEATURES_H
#define HARNESS_PROGRAMS_FEATURES_H

#include "base/dice.h"

enum feature {
    BARRIERS,
    LOOPS,
    UNEVEN_LOOPS,
    CONDITIONS,
    SWITCHES,
    EXITS,
    SHARING,
    ARRAYS,
    STRUCTS,
    HELPERS,
    VECTORS,
    INTEGER_TYPES,
    FLOATS,
    BUILT_INS,
    ATOMICS,
    SUB_GROUPS,
    WORK_GROUPS,
    DIMENSIONS,
    OPTIONS,
    FEATURE_COUNT
};

/* Ends with NULL. */
extern const char *const feature_names[];

enum { MOST_STANDARDS = 4 };

/* What the user wants, and what the device can do. */
struct ground_rules {
    enum wish { SOMETIMES, ALWAYS, NEVER } wishes[FEATURE_COUNT];
    unsigned standards[MOST_STANDARDS]; /* of OpenCL C, as 12 for 1.2, in rising order */
    size_t standard_count;
    bool has_longs, has_doubles, has_sub_groups, has_work_groups;
    bool has_sub_group_extension; /* without it, they are in OpenCL C 3.0 alone */
    size_t group_size, group_extents[3], local_bytes;
};

/* False for what the device lacks in that version of the language. */
bool is_offered(const struct ground_rules *rules, enum feature feature, unsigned standard);

bool draw_feature(const struct ground_rules *rules, enum feature feature, struct dice *dice);

#endif
