/* What the suite's own tests share, besides the installed helpers. */
#ifndef API_RULES_H
#define API_RULES_H

#include <clvet/checks.h>
#include <clvet/inputs.h>

#include <CL/cl_ext.h>
#include <inttypes.h>
#include <string.h>

/* Headers from before 2024 lack the name. */
#ifndef CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR
#define CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR 0x1076
#endif

/* A constant with its name, for a row of a table. */
#define NAMED(constant) constant, #constant

/* A case that is a function of its own. A test of such rows is {name, RULES(rows)}. */
struct rule {
    const char *name;
    void (*check)(const struct clvet_environment *env);
};

#define RULES(rows) check_rule, .cases = CLVET_CASES(rows)

void check_rule(const struct clvet_environment *env);

/* Each skips the case, with a reason that all its callers share. */
void require_applicable(bool applies);
void require_images(const struct clvet_environment *env);
void require_int64(const struct clvet_environment *env);

/* An entry point from after OpenCL 1.2, as in NEWER(clSVMFree)(context, pointer). It skips the case
 * where the OpenCL library lacks it. */
#define NEWER(function) ((__typeof__(&(function)))newer_entry_point(#function))

void (*newer_entry_point(const char *name))(void);

/* Returns, for free(), the OpenCL C statement of the case at `place` in the batch. */
typedef char *statement_writer(const struct clvet_environment *env, size_t place);

/* For `prepare`: a kernel from an embedded file, in which BATCH stands for the statements of the
 * batch. The others are left out, so one that does not compile fails only its own case. */
cl_kernel compile_batch(const struct clvet_environment *env, const char *file_name,
                        const char *kernel_name, const char *options, statement_writer *write);

/* Formatted text that the case owns. */
#define OWNED_TEXT(...) ((const char *)clvet_own_memory(clvet_format(__VA_ARGS__)))

#endif
