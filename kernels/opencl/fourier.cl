/* A launch for each prime factor, and a work-item for each small transform. */
#include "fourier_pass.cl"

__kernel void fourier_radix2(PASS_PARAMETERS)
{
    const struct pass pass = GIVEN_PASS;
    const uint transform = get_global_id(0);
    if (transform >= transforms)
        return;
    const uint from = source_of(pass, transform), to = target_of(pass, transform);
    const element twiddle = root(power_of(pass, transform), order_of(pass));
    const element even = x[from], odd = times(x[from + stride], twiddle);
    y[to] = even + odd;
    y[to + span] = even - odd;
}

/* Any radix, by the definition. */
__kernel void fourier_direct(PASS_PARAMETERS)
{
    const struct pass pass = GIVEN_PASS;
    const uint transform = get_global_id(0), order = order_of(pass);
    if (transform >= transforms)
        return;
    const uint from = source_of(pass, transform), to = target_of(pass, transform);
    for (uint k = 0; k < radix; k++) {
        const uint step = power_of(pass, transform) + k * (order / radix);
        element sum = x[from];
        for (uint r = 1, power = step; r < radix; r++, power = (power + step) % order)
            sum += times(x[from + r * stride], root(power, order));
        y[to + k * span] = sum;
    }
}

/* One of a convolution's three products. Each block gets `kept` elements, and then zeros. */
__kernel void fourier_weigh(const __global element *x, __global element *y,
                            const __global element *weights, uint count, uint kept, uint lane_count,
                            uint hop, uint target_hop, uint first_weight, uint conjugates)
{
    const uint index = get_global_id(0), place = index % target_hop;
    if (index >= count)
        return;
    element weighed = MAKE2(0, 0);
    if (place < kept) {
        const element value = x[index / target_hop * hop + place];
        weighed = times(conjugates ? conjugate(value) : value,
                        weights[first_weight + place / lane_count]);
    }
    y[index] = weighed;
}
