/* From a module to a program, and from a program to verdicts on its results. */
#ifndef SPIRV_RUNNING_H
#define SPIRV_RUNNING_H

#include "modules.h"

/* A bit for each minor version of SPIR-V 1 that the device lists. */
unsigned spirv_versions(const struct clvet_environment *env);
void require_spirv(const struct clvet_environment *env);

/* A copy for the device's addresses, marked with the first version from `least_minor` on that the
 * device lists and the module is valid in. Skips the case if there is none. */
struct words words_for(const struct clvet_environment *env, const struct module *module,
                       unsigned least_minor);

/* clCreateProgramWithIL, or the extension's function before OpenCL 2.1. */
clCreateProgramWithILKHR_fn program_maker(const struct clvet_environment *env);

/* Both are owned by the case, and not built. */
cl_program program_from(const struct clvet_environment *env, clCreateProgramWithILKHR_fn make,
                        struct words words);
cl_program program_of(const struct clvet_environment *env, const struct module *module);

/* Fails the case with the log if `error`, which came from building the program, is one. */
void expect_built(const struct clvet_environment *env, cl_program program, cl_int error,
                  const char *call);
cl_program build_module(const struct clvet_environment *env, cl_program program);

cl_int set_constant(cl_program program, cl_uint id, size_t bytes, const void *value);

/* Sets the constant 1 to a random value, which it returns, 2 to false and 3 to true. */
const struct value *specialize(const struct clvet_environment *env, const struct module *module,
                               cl_program program, uint64_t stream);

/* `constant` is from `specialize`, or NULL. */
struct module_run *run_module(const struct clvet_environment *env, const struct module *module,
                              cl_program program, const struct value *constant);
void judge_result(const struct module_run *run, const struct result *result);

/* Runs a built program, and judges all its results. */
void check_module(const struct clvet_environment *env, const struct module *module,
                  cl_program program, const struct value *constant);

#endif
