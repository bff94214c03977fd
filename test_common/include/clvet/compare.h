/* Compares an output with the reference, element by element. */
#ifndef CLVET_COMPARE_H
#define CLVET_COMPARE_H

#include <clvet/problem.h>

struct clvet_comparison {
    bool passed;
    size_t compared;
    size_t wrong;
    double bound_used; /* the largest |actual − expected| / bound; infinite for a NaN */
    size_t worst;      /* the index into `values` at which that was found */
    double expected, actual, bound; /* at `worst`; for a solver they describe the residual */
};

/* `elements` is output number `buffer`, in its type. */
struct clvet_comparison clvet_compare(const struct clvet_data *data, size_t buffer,
                                      const void *elements);

#endif
