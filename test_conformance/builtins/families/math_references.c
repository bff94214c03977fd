#include "math_references.h"

#include "arithmetic.h"

#include <limits.h>

real acospi_of(real x)
{
    return acosl(x) / REAL_PI;
}

real asinpi_of(real x)
{
    return asinl(x) / REAL_PI;
}

real atanpi_of(real x)
{
    return atanl(x) / REAL_PI;
}

real atan2pi_of(real y, real x)
{
    if (isinf(y) && isinf(x))
        return copysignl(x < 0 ? 0.75L : 0.25L, y);
    return atan2l(y, x) / REAL_PI;
}

/* The argument is reduced exactly, and only then multiplied by π. */
real sinpi_of(real x)
{
    real past = remainder((double)x, 2), distance = fabsl(past);
    if (distance == 0 || distance == 1)
        return copysignl(0, x);
    return copysignl(sinl(REAL_PI * fminl(distance, 1 - distance)), past);
}

real cospi_of(real x)
{
    real distance = fabs(remainder((double)x, 2));
    return distance < 0.25L ? cosl(REAL_PI * distance) : sinl(REAL_PI * (0.5L - distance));
}

/* The zeros of the two have the signs that give tanpi its prescribed zeros and infinities. */
real tanpi_of(real x)
{
    return sinpi_of(x) / cospi_of(x);
}

real exp10_of(real x)
{
    return powl(10, x);
}

real rsqrt_of(real x)
{
    return 1 / sqrtl(x);
}

real recip_of(real x)
{
    return 1 / x;
}

real quotient_of(real x, real y)
{
    return x / y;
}

/* Rounding 1/n moves the root by ln(root) of the host's ULPs, up to 700. So the power of two whose
 * root is exact is taken out first, which leaves a root between 1/2 and 2. */
real rootn_of(real x, real n)
{
    bool is_odd = fmodl(n, 2) != 0;
    if (n == 0 || isnan(x) || (x < 0 && !is_odd))
        return NAN;
    int whole = x == 0 || isinf(x) ? 0 : (int)(ilogbl(x) / n);
    real root = ldexpl(powl(ldexpl(fabsl(x), -(int)(whole * n)), 1 / n), whole);
    return is_odd ? copysignl(root, x) : root;
}

static struct wanted want_edge_if(bool prescribed, real value)
{
    return (struct wanted){.number.value = value, .prescribed = prescribed};
}

struct wanted want_cos(const struct call *call)
{
    return want_edge_if(call->x.value == 0, cosl(call->x.value));
}

struct wanted want_pow(const struct call *call)
{
    real x = call->x.value, y = call->y.value;
    return want_edge_if(x == 0 || x == 1 || y == 0 || isinf(x) || isinf(y), powl(x, y));
}

struct wanted want_powr(const struct call *call)
{
    real x = call->x.value, y = call->y.value;
    if (!(x >= 0) || isnan(y) || (y == 0 && (x == 0 || isinf(x))) || (x == 1 && isinf(y)))
        return want_real(NAN);
    struct call positive = *call;
    positive.x.value = fabsl(x);
    return want_pow(&positive);
}

/* Double has more than twice the digits of float, so its root can be rounded again. */
struct wanted want_sqrt(const struct call *call)
{
    double x = (double)call->x.value;
    return want_edge_if(x == 0 || isinf(x), sqrt(x));
}

struct wanted want_fdim(const struct call *call)
{
    real x = call->x.value, y = call->y.value;
    return want_real(x <= y ? 0 : rounded_sum(call, x, -y));
}

/* Half may be computed in float, which rounds twice. */
struct wanted want_fma(const struct call *call)
{
    const struct type *type = call->overload->type;
    real x = call->x.value, y = call->y.value, z = call->z.value;
    if (type->id == F64)
        return want_real(fma((double)x, (double)y, (double)z));
    struct wanted wanted = want_real(rounded_sum(call, x * y, z));
    real in_float = round_to_type(&scalar_types[F32], wanted.number.value, TO_NEAREST);
    wanted.has_other = type->id == F16;
    wanted.other.value = round_to_type(type, in_float, call->rounding);
    return wanted;
}

/* Only float has a limit: the product is either fused or correctly rounded. */
struct wanted want_mad(const struct call *call)
{
    const struct type *type = call->overload->type;
    real product = call->x.value * call->y.value;
    if (type->id != F32 && !(isfinite(product) && isfinite(call->z.value)))
        return want_anything();
    if (call->flushes && is_subnormal(type, product))
        return want_anything();
    struct wanted wanted = want_fma(call);
    real sum = rounded_sum(call, round_to_type(type, product, call->rounding), call->z.value);
    wanted.has_other = true;
    wanted.other.value = round_to_type(type, sum, call->rounding);
    return wanted;
}

static real extreme(const struct call *call)
{
    real x = call->x.value, y = call->y.value;
    int direction = call->overload->function->parameter;
    return isnan(x) || direction * x < direction * y ? y : x;
}

struct wanted want_extreme(const struct call *call)
{
    return (struct wanted){.number.value = extreme(call), .either_zero = true};
}

struct wanted want_extreme_magnitude(const struct call *call)
{
    struct wanted wanted = want_extreme(call);
    real x = call->x.value, y = call->y.value;
    if (islessgreater(fabsl(x), fabsl(y)))
        wanted.number.value =
            (fabsl(x) > fabsl(y)) == (call->overload->function->parameter > 0) ? x : y;
    return wanted;
}

struct wanted want_floor(const struct call *call)
{
    return want_real(floorl(call->x.value));
}

struct wanted want_trunc(const struct call *call)
{
    return want_real(truncl(call->x.value));
}

struct wanted want_fract(const struct call *call)
{
    real x = call->x.value;
    if (x == 0 || !isfinite(x))
        return want_edge_if(true, isnan(x) ? x : copysignl(0, x));
    real below_one = 1 - ulp_at(call->overload->type, 0.5L);
    return want_real(fminl(rounded_sum(call, x, -floorl(x)), below_one));
}

struct wanted want_modf(const struct call *call)
{
    real x = call->x.value;
    return want_real(copysignl(isinf(x) ? 0 : x - truncl(x), x));
}

struct wanted want_frexp(const struct call *call)
{
    int exponent;
    return want_real(frexpl(call->x.value, &exponent));
}

struct wanted want_frexp_exponent(const struct call *call)
{
    real x = call->x.value;
    return want_bits(x == 0 || !isfinite(x) ? 0 : (uint64_t)ilogbl(x) + 1);
}

/* FP_ILOGB0 and FP_ILOGBNAN may each have two values. */
struct wanted want_ilogb(const struct call *call)
{
    real x = call->x.value;
    if (x == 0 || isnan(x))
        return (struct wanted){.number.bits = (uint64_t)INT_MIN,
                               .has_other = true,
                               .other.bits = (uint64_t)(x == 0 ? -INT_MAX : INT_MAX)};
    return want_bits(isinf(x) ? INT_MAX : (uint64_t)ilogbl(x));
}

/* The exponent is cut to what takes any number out of the type's range, so that the host's holds.
 */
struct wanted want_ldexp(const struct call *call)
{
    const struct type *type = call->overload->type;
    int far = 2 * type->top_exponent + type->digits + 2;
    return want_real(ldexpl(call->x.value, (int)fminl(fmaxl(call->y.value, -far), far)));
}

struct wanted want_gamma_sign(const struct call *call)
{
    real x = call->x.value, below = floorl(x);
    if (isnan(x) || x == -INFINITY)
        return want_anything();
    return want_bits(x > 0 ? 1 : x == below ? 0 : fmodl(below, 2) == 0 ? 1 : UINT64_MAX);
}

struct wanted want_nan(const struct call *call)
{
    (void)call;
    return want_real(NAN);
}

/* A device that flushes may step from zero to the least normal number. */
struct wanted want_nextafter(const struct call *call)
{
    const struct type *type = call->overload->type;
    real x = call->x.value, y = call->y.value;
    if (!islessgreater(x, y))
        return want_real(x == y ? y : NAN);
    if (x == 0)
        return (struct wanted){.number.value = copysignl(ulp_at(type, 0), y),
                               .has_other = call->flushes,
                               .other.value = copysignl(least_normal(type), y)};
    uint64_t bits = (x < y) == (x > 0) ? call->x.bits + 1 : call->x.bits - 1;
    return want_real(decode_number(type, bits).value);
}

/* The low seven bits of the quotient are those of (x mod 128·y) / y. */
struct wanted want_quotient_bits(const struct call *call)
{
    real x = fabsl(call->x.value), y = fabsl(call->y.value);
    if (!isfinite(x) || isnan(y) || y == 0)
        return want_bits(0);
    real low = fmodl(x, 128 * y);
    uint64_t quotient = (uint64_t)rintl(low / y - remainderl(low, y) / y);
    bool negative = !signbit(call->x.value) != !signbit(call->y.value);
    return (struct wanted){.number.bits = negative ? -quotient : quotient,
                           .ignored_bits = ~(uint64_t)127};
}
