#include "reference.h"

#include <stdlib.h>

const char *reference_text(const char *specification, const struct type *type, struct number value)
{
    const int head = (int)strcspn(specification, "vhl"), length = (int)strlen(specification);
    const char letter = specification[length - 1];
    const bool is_vector = strchr(specification, 'v');
    const unsigned bits = is_vector                     ? type->bits
                          : strstr(specification, "hh") ? 8
                          : strchr(specification, 'h')  ? 16
                          : strchr(specification, 'l')  ? 64
                                                        : 32;
    const char *form = OWNED_TEXT("%.*s%s%c", head < length ? head : length - 1, specification,
                                  is_float(type) || letter == 'c' ? "" : "ll", letter);
    if (is_float(type))
        return OWNED_TEXT(form, (double)value.value);
    if (letter == 'c')
        return OWNED_TEXT(form, (int)value.bits);
    const struct type *printed = &scalar_types[2 * clvet_log2(bits / 8) + !strchr("di", letter)];
    return OWNED_TEXT(form, (unsigned long long)decode_number(printed, value.bits).bits);
}

bool is_other_spelling(const char *specification, const char *needed, const char *found)
{
    const bool is_hexadecimal = strpbrk(specification, "aA"),
               is_capital = strpbrk(specification, "AEFG");
    char *end;
    const double value = strtod(needed, NULL), other = strtod(found, &end);
    if (*end || end == found || strpbrk(found, is_capital ? "abcdefinpx" : "ABCDEFINPX"))
        return false;
    if (!isfinite(value))
        return isnan(value) ? isnan(other) : value == other && strpbrk(found, "iI");
    if (!is_hexadecimal || !strpbrk(found, "xX"))
        return strpbrk(specification, "fF") && fabs(value) > 1e17 && value == other &&
               strlen(found) == strlen(needed);
    if (!strchr(specification, '.'))
        return value == other;
    const char *digits = strchr(needed, '.'), *other_digits = strchr(found, '.');
    const size_t count = strcspn(digits, "pP") - 1;
    return other_digits && strcspn(other_digits, "pP") - 1 == count && other_digits[-1] > '1' &&
           fabs(other - value) <= fabs(value) * pow(16, -(double)count);
}
