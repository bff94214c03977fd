/* Types: f32 f64 cf32 cf64 */
#include "kernel.h"

struct padding {
    const element *x;
    element *y;
    size_t h, w, h2, w2;
};

static struct padding unpack(const union clvet_host_argument *argument)
{
    return (struct padding){argument[0].buffer, argument[1].buffer, argument[2].index,
                            argument[3].index,  argument[4].index,  argument[5].index};
}

static void pad_elements(struct padding p)
{
#pragma omp parallel for
    for (size_t row = 0; row < p.h2; row++)
        for (size_t column = 0; column < p.w2; column++)
            p.y[row * p.w2 + column] =
                row < p.h && column < p.w ? p.x[row * p.w + column] : (element){0};
}

HOST_KERNEL(pad_naive, argument)
{
    pad_elements(unpack(argument));
}

HOST_KERNEL(pad_opt, argument)
{
    enum { SHORTEST_ROW_WORTH_A_CALL = 8 };
    const struct padding p = unpack(argument);
    if (p.w2 < SHORTEST_ROW_WORTH_A_CALL) {
        pad_elements(p);
        return;
    }
#pragma omp parallel for
    for (size_t row = 0; row < p.h2; row++) {
        size_t kept = row < p.h ? smaller(p.w, p.w2) : 0;
        if (kept > 0)
            memcpy(p.y + row * p.w2, p.x + row * p.w, kept * sizeof(element));
        memset(p.y + row * p.w2 + kept, 0, (p.w2 - kept) * sizeof(element));
    }
}
