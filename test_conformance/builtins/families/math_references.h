/* The math functions that C lacks or defines otherwise. */
#ifndef BUILTINS_MATH_REFERENCES_H
#define BUILTINS_MATH_REFERENCES_H

#include "engine/function.h"

real acospi_of(real x);
real asinpi_of(real x);
real atanpi_of(real x);
real atan2pi_of(real y, real x);
real cospi_of(real x);
real sinpi_of(real x);
real tanpi_of(real x);
real exp10_of(real x);
real rsqrt_of(real x);
real recip_of(real x);
real quotient_of(real x, real y);
real rootn_of(real x, real n);

reference want_cos, want_fdim, want_floor, want_fma, want_fract, want_frexp, want_frexp_exponent,
    want_gamma_sign, want_ilogb, want_ldexp, want_mad, want_modf, want_nan, want_nextafter,
    want_pow, want_powr, want_quotient_bits, want_sqrt, want_trunc;

/* fmax and maxmag for a row whose `parameter` is 1, and fmin and minmag for −1. */
reference want_extreme, want_extreme_magnitude;

#endif
