/* The kernels of samples.cl, most of which store one word. */
#ifndef API_KERNELS_SAMPLES_H
#define API_KERNELS_SAMPLES_H

#include "../common/trial.h"

enum { WORDS = 16, BYTES = WORDS * sizeof(cl_uint), KERNELS = 6 };

/* For `prepare`. */
void *build_samples(const struct clvet_environment *env);

cl_kernel sample_kernel(const struct trial *t, const char *name);

/* `what` tells what is special about the kernel, as in "a NULL buffer". */
void expect_first_word(const struct trial *t, cl_mem buffer, cl_uint needed, const char *what);

/* Runs one work-item, with a new buffer as its first argument. */
void expect_result(const struct trial *t, cl_kernel kernel, cl_uint needed, const char *what);

#endif
