#ifndef BUILTINS_RUN_H
#define BUILTINS_RUN_H

#include <clvet/api_test.h>

void *prepare_builtins(const struct clvet_environment *env);

/* Runs the case whose row is an overload. */
void run_builtin(const struct clvet_environment *env);

#endif
