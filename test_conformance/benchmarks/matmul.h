/* What the description of matmul shares with its kernel families. */
#ifndef BENCHMARKS_MATMUL_H
#define BENCHMARKS_MATMUL_H

#include <clvet/workload.h>

enum { M, N, K };
enum { A, B, C };

extern const struct clvet_family matmul_naive, matmul_skinny, matmul_tiled, matmul_wgmma;
extern const struct clvet_family matmul_dots, matmul_streamed, matmul_blocked, matmul_packed;
extern const struct clvet_family matmul_host_naive, matmul_host_opt;

void choose_skinny_matmul(struct clvet_plan *plan);
void plan_skinny_matmul(struct clvet_plan *plan);

#define MATMUL_VARIANTS                                                                            \
    .variants = {{"naive", {&matmul_naive, &matmul_host_naive}},                                   \
                 {"opt",                                                                           \
                  {&matmul_skinny, &matmul_tiled, &matmul_dots, &matmul_streamed, &matmul_blocked, \
                   &matmul_packed, &matmul_host_opt}}}

#endif
