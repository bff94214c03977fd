/* What the description of softmax shares with its kernel families. */
#ifndef BENCHMARKS_SOFTMAX_H
#define BENCHMARKS_SOFTMAX_H

#include <clvet/workload.h>

enum { R, C };
enum { X, Y };

extern const struct clvet_family softmax_naive, softmax_across, softmax_staged, softmax_held,
    softmax_chunked, softmax_cached;
extern const struct clvet_family softmax_host_naive, softmax_host_opt;

#define SOFTMAX_VARIANTS                                                                           \
    .variants = {{"naive", {&softmax_naive, &softmax_host_naive}},                                 \
                 {"opt",                                                                           \
                  {&softmax_across, &softmax_staged, &softmax_held, &softmax_chunked,              \
                   &softmax_cached, &softmax_host_opt}}}

#endif
