/* All 2³² inputs of a function of one operand, in parts, each at every width. */
#ifndef BUILTINS_SWEEP_H
#define BUILTINS_SWEEP_H

#include "program.h"

/* The screen and the buffers that the parts share. */
struct sweep *prepare_sweep(const struct clvet_environment *env, const struct program *program);

void run_sweep(const struct clvet_environment *env);

#endif
