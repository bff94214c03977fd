/* What a program is made of. */
#ifndef HARNESS_PROGRAMS_TRAITS_H
#define HARNESS_PROGRAMS_TRAITS_H

#include "programs/tree.h"

/* What a device must have. */
struct needs {
    bool doubles, sub_groups, work_groups;
    bool sub_group_feature; /* in place of the extension, where the device has only that */
};

struct needs find_needs(const struct program *program);

/* As in "barrier in loop, break, private array", for free(). A reduced program has only the traits
 * that its bug needs, whereas its names, numbers and arithmetic are accidents of the seed. */
char *describe_traits(const struct program *program);

#endif
