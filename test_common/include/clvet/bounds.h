/* Error bounds for references to build on. Each allows for what the device reports about its
 * arithmetic and for the reference's own rounding in double. All are zero for integers. */
#ifndef CLVET_BOUNDS_H
#define CLVET_BOUNDS_H

#include <clvet/problem.h>

struct clvet_rounding {
    double unit;      /* relative error of one operation, the device's plus the reference's */
    double underflow; /* absolute error of one operation whose result is tiny */
    bool biased;      /* errors may add up, as under rounding to zero or on a user's inputs */
    bool embedded;
};

/* Of the type that the problem is computed in. Cheap, but best taken once outside a loop. */
struct clvet_rounding clvet_rounding(const struct clvet_data *data);

/* For a sum of `terms` products whose absolute values add up to `magnitude`, in any order, with or
 * without fused multiply-add. Unless `rounding.biased`, it counts on random inputs. */
double clvet_sum_bound(struct clvet_rounding rounding, size_t terms, double magnitude);

enum clvet_builtin { CLVET_DIVIDE, CLVET_SQRT, CLVET_RSQRT, CLVET_EXP, CLVET_POW };

/* The relative error that the OpenCL C specification allows a built-in. */
double clvet_builtin_error(struct clvet_rounding rounding, enum clvet_builtin builtin);

/* For storing `value` in a type narrower than the arithmetic's; zero except for f16. */
double clvet_store_bound(const struct clvet_data *data, double value);

/* The distance between neighbouring values of a type at `value`; 1 for integers. */
double clvet_spacing(enum clvet_type type, double value);

/* Sums of whole numbers whose absolute values add up to at most this are exact in any order. */
double clvet_exact_limit(const struct clvet_data *data);

/* Whether an input holds whole numbers only. */
bool clvet_is_whole(const struct clvet_data *data, size_t buffer);

#endif
