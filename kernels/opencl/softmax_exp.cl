/* The exponential of vectors whose lanes are at most 0, for CPUs. */
#include "layers.cl"

#if defined(TYPE_f32)
/* 2ⁿ times Taylor's series at r = x − n·ln 2, without the special cases that slow a library's exp.
 * ln 2 is split so that n times its leading part is exact, and 2ⁿ so that it can be a denormal. */
INLINE lanes exp_nonpositive(lanes x)
{
    x = fmax(x, SPLAT(WIDTH, -110));
    const lanes shifted = x * 1.44269504f + 0x1.8p23f; /* n is now in the low bits */
    const lanes n = shifted - 0x1.8p23f, r = x - n * 0.693359375f + n * 2.12194440e-4f;
    const lanes high = 1.0f / 24 + r * (1.0f / 120 + r * (1.0f / 720 + r * (1.0f / 5040)));
    const lanes series = 1.0f + r * (1.0f + r * (0.5f + r * (1.0f / 6 + r * high)));
    const lanes power = PASTE(as_float, WIDTH)((PASTE(as_uint, WIDTH)(shifted) + 227u) * 0x800000u);
    return series * power * 0x1p-100f;
}
#else
#define exp_nonpositive exp
#endif
