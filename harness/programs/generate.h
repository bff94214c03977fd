/* Programs from a seed. */
#ifndef HARNESS_PROGRAMS_GENERATE_H
#define HARNESS_PROGRAMS_GENERATE_H

#include "programs/tree.h"

/* The program is free of races and undefined behaviour, and ends. Now and then it is beyond a limit
 * of time or memory, which make_specimen then names. */
struct program *generate_program(const struct ground_rules *rules, uint64_t key);

#endif
