/* What the files of the gauss workload share. */
#ifndef BENCHMARKS_GAUSS_H
#define BENCHMARKS_GAUSS_H

#include <clvet/workload.h>

enum { N, R };
enum { A, B, X };

/* Fills `values[X]`, or fails the test if a is singular. Returns the largest norm of a row of a or
 * of its triangular factor U, which measures how far elimination makes a grow. That is the 1-norm
 * if rounding is biased, and else the 2-norm. */
double gauss_solve(const struct clvet_data *data);

extern const struct clvet_family gauss_naive, gauss_strips, gauss_resident, gauss_blocked;
extern const struct clvet_family gauss_host_naive, gauss_host_blocked;

#endif
