/* What the readings of a kernel clock must satisfy. Ticks have no unit and may change their rate,
 * and a counter of any width from 32 to 64 bits may wrap, so only order counts. */
#ifndef KERNEL_CLOCK_RULES_H
#define KERNEL_CLOCK_RULES_H

#include <stddef.h>
#include <stdint.h>

struct clock_readings {
    uint64_t before, halves, after, after_work;
};

/* The ticks from one reading to a later one. If the second is smaller, the counter is taken to be
 * as narrow as the first allows, and to have wrapped. */
static inline uint64_t ticks_between(uint64_t from, uint64_t to, uint64_t *range)
{
    *range = to < from ? UINT32_MAX : UINT64_MAX;
    while (*range < from)
        *range = *range << 1 | 1;
    return (to - from) & *range;
}

/* Each of these returns what is wrong, or NULL. */

/* A wrap must lead less than half way round, since a clock that runs backwards would look like one
 * that goes nearly all the way. */
static inline const char *judge_direction(struct clock_readings readings)
{
    uint64_t range, span = ticks_between(readings.before, readings.after, &range);
    if (span > range / 2)
        return "the clock ran backwards between two reads";
    span = ticks_between(readings.after, readings.after_work, &range);
    return span > range / 2 ? "the clock ran backwards across the work" : NULL;
}

static inline const char *judge_halves(struct clock_readings readings)
{
    uint64_t range, span = ticks_between(readings.before, readings.after, &range);
    if (((readings.halves - readings.before) & range) > span || readings.halves > range)
        return "the hi/lo read does not lie between the two ulong reads around it";
    return NULL;
}

static inline const char *judge_advance(struct clock_readings readings)
{
    return readings.after_work == readings.after ? "the clock did not advance across the work"
                                                 : NULL;
}

#endif
