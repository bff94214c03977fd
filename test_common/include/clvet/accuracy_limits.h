/* The errors that "Relative Error as ULPs" in the OpenCL C specification allows.
 *
 * A function is spelt as in OpenCL C. The operators are "add", "subtract", "multiply" and "divide".
 * An unknown name fails the test. `type` is CLVET_F16, CLVET_F32 or CLVET_F64, and `width` matters
 * to the geometric functions alone. */
#ifndef CLVET_ACCURACY_LIMITS_H
#define CLVET_ACCURACY_LIMITS_H

#include <clvet/element.h>

/* In the device's rounding mode, so less than one ULP where that is to zero. */
#define CLVET_CORRECTLY_ROUNDED 0.5

/* In ULPs: 0 for an exact result, and INFINITY where no limit is set in ULPs. */
double clvet_ulp_limit(const char *function, enum clvet_type type, bool embedded, unsigned width);

/* As an absolute error, or INFINITY. For dot and cross it is to be multiplied by the square of the
 * largest operand. */
double clvet_absolute_limit(const char *function, enum clvet_type type, bool embedded,
                            unsigned width);

/* The limit of a float function under -cl-fast-relaxed-math, which depends on the operands. NULL if
 * the option leaves the limit as it is. */
const struct clvet_relaxed_limit *clvet_relaxed_limit(const char *function);

/* At most one member is finite. Neither is where the specification promises nothing. */
struct clvet_tolerance {
    double ulps, absolute;
};

/* A function of one operand ignores `y`. */
struct clvet_tolerance clvet_relaxed_tolerance(const struct clvet_relaxed_limit *limit,
                                               bool embedded, double x, double y);

#endif
