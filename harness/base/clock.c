#include "base/clock.h"

#include <clvet/support.h>

static uint64_t start_ns;

__attribute__((constructor)) static void start_clock(void)
{
    start_ns = clvet_now_ns();
}

double seconds_used(void)
{
    return (double)(clvet_now_ns() - start_ns) * 1e-9;
}
