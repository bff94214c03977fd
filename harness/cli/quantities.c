#include "cli/quantities.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct unit {
    const char *spellings; /* NULL ends a list */
    double scale;
};

/* NAN unless the text is a number, alone or with one of the units. */
static double parse_with_unit(const char *text, const struct unit *units)
{
    char *end, word[8] = "";
    double value = strtod(text, &end);
    const char *start = end + strspn(end, " ");
    size_t length = strcspn(start, " ");
    if (end == text || length >= sizeof word || start[length + strspn(start + length, " ")])
        return NAN;
    memcpy(word, start, length);
    while (length > 0 && units->spellings && !clvet_has_word(units->spellings, word))
        units++;
    value *= length == 0 ? 1 : units->spellings ? units->scale : NAN;
    return isfinite(value) ? value : NAN;
}

double parse_seconds(const char *option, const char *text)
{
    static const struct unit units[] = {{"s", 1}, {"m min", 60}, {"h", 3600}, {"d", 86400}, {0}};
    double seconds = parse_with_unit(text, units);
    if (!(seconds > 0))
        quit(WRONG_CALL,
             "%s must be a positive number of seconds, or as in 90m, 12h or 2d, not '%s'", option,
             text);
    return seconds;
}

double parse_percentage(const char *option, const char *text)
{
    double percent = parse_with_unit(text, (const struct unit[]){{"%", 1}, {0}});
    if (!(percent >= 0))
        quit(WRONG_CALL, "%s takes a percentage, as in 15, 15%% or 7.5%%, not '%s'", option, text);
    if (!strchr(text, '%') && percent > 0 && percent < 1)
        quit(WRONG_CALL, "%s %s could mean %g%% or %g%%; write one of those", option, text,
             100 * percent, percent);
    return percent / 100;
}

double parse_bytes(const char *option, const char *text)
{
    static const struct unit units[] = {
        {"K k KB kB KiB", 0x1p10}, {"M MB MiB", 0x1p20}, {"G GB GiB", 0x1p30}, {0}};
    double bytes = parse_with_unit(text, units);
    if (!(bytes >= 1024 && bytes < 0x1p60))
        quit(WRONG_CALL, "%s takes a size, as in 512M or 6G, or a share, as in 90%%, not '%s'",
             option, text);
    return bytes;
}

double parse_celsius(const char *option, const char *text)
{
    double celsius = parse_with_unit(text, (const struct unit[]){{"C \xC2\xB0\x43", 1}, {0}});
    if (isnan(celsius))
        quit(WRONG_CALL, "%s takes degrees Celsius, as in 85, not '%s'", option, text);
    return celsius;
}

uint64_t parse_limit(const char *option, const char *text)
{
    uint64_t count;
    if (!parse_count(text, INT64_MAX, &count))
        quit(WRONG_CALL, "%s must be a whole number from 0 up, not '%s'", option, text);
    return count;
}
