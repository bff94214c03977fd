/* What matvec and jacobi share: each pass multiplies every row of a matrix by a vector. */
#ifndef BENCHMARKS_MATVEC_H
#define BENCHMARKS_MATVEC_H

#include <clvet/workload.h>

struct matvec_layout {
    size_t rows, columns;
    size_t jacobi_steps; /* 0 for one plain product */
    size_t a, x, b, y;   /* buffers; Jacobi's x is the plan's own business */
};

/* A workload's `context`. */
struct matvec_kind {
    struct matvec_layout (*layout)(const size_t *dim);
};

struct matvec_sum {
    double value, magnitude; /* of the terms, and of their absolute values */
};

/* For references: the sum of row[j]·x[j] over j < count. */
struct matvec_sum matvec_dot(const double *row, const double *x, size_t count);

extern const struct clvet_family matvec_simple, matvec_reduce, matvec_large, matvec_vectors;
extern const struct clvet_family matvec_skinny, matvec_host_naive, matvec_host_opt;

/* Takes the families of the opt variant. */
#define MATVEC_MEMBERS(...)                                                                        \
    .types = {CLVET_F32, CLVET_F64}, .variants = {{"naive", {&matvec_simple, &matvec_host_naive}}, \
                                                  {"simple", {&matvec_simple}},                    \
                                                  {"reduce", {&matvec_reduce}},                    \
                                                  {"large", {&matvec_large}},                      \
                                                  {"opt", {__VA_ARGS__, &matvec_host_opt}}}

#endif
