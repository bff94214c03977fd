#include "kernel_files/values.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool ends_word(const char *end)
{
    return !*end || isspace((unsigned char)*end);
}

/* As a signed or as an unsigned number of the type's size. */
static bool fits_bits(enum clvet_type type, bool is_negative, uint64_t magnitude)
{
    uint64_t most = UINT64_MAX >> (64 - 8 * clvet_type_info(type)->size);
    return magnitude <= (is_negative ? most / 2 + 1 : most);
}

static size_t parse_integer(const char *text, enum clvet_type type, double *value)
{
    const char *digits = text + (*text == '-' || *text == '+');
    char *end;
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, 0);
    if (*end == '.') /* as NumPy prints whole floats */
        end += 1 + strspn(end + 1, "0");
    if (!isdigit((unsigned char)*digits) || errno || !fits_bits(CLVET_I64, *text == '-', magnitude))
        return 0;
    clvet_hold_integer(type, *text == '-' ? -magnitude : magnitude, value);
    return ends_word(end) ? (size_t)(end - text) : 0;
}

size_t parse_value(const char *text, enum clvet_type type, double *value)
{
    static const char *const truths[] = {"false", "true"};
    for (size_t i = 0; i < CLVET_COUNT(truths); i++) {
        if (strncmp(text, truths[i], strlen(truths[i])) == 0 &&
            ends_word(text + strlen(truths[i]))) {
            clvet_hold_integer(type, i, value);
            return strlen(truths[i]);
        }
    }
    if (clvet_type_info(type)->is_integer)
        return parse_integer(text, type, value);
    char *end;
    *value = strtod(text, &end);
    end += end > text && *end == 'f';
    return ends_word(end) ? (size_t)(end - text) : 0;
}

static char *evaluate_all(const char *text, const struct scope *scope, struct number *number)
{
    struct evaluation result = evaluate_text(text, scope);
    *number = result.number;
    return *result.flaw ? clvet_format("in '%.60s', %s", text, result.flaw) : NULL;
}

char *evaluate_real(const char *text, const struct scope *scope, double *real)
{
    struct number number;
    char *flaw = evaluate_all(text, scope, &number);
    *real = number.real;
    return flaw;
}

char *evaluate_value(const char *text, const struct scope *scope, enum clvet_type type,
                     double *value)
{
    const struct clvet_type_info *info = clvet_type_info(type);
    if (parse_value(text, type, value) == strlen(text))
        return NULL;
    if (!info->is_integer)
        return evaluate_real(text, scope, value);
    struct number number;
    char *flaw = evaluate_all(text, scope, &number);
    uint64_t bits = (uint64_t)number.whole;
    if (!flaw &&
        (number.is_real || !fits_bits(type, number.whole < 0, number.whole < 0 ? -bits : bits)))
        flaw = clvet_format("'%.60s' is %.10g, which is no %s", text, number.real, info->c_name);
    clvet_hold_integer(type, bits, value);
    return flaw;
}

char *evaluate_size(const char *text, const struct scope *scope, size_t least, size_t *size)
{
    double real;
    char *flaw = evaluate_real(text, scope, &real);
    if (!flaw && !(real >= (double)least && real <= UINT32_MAX && real == trunc(real)))
        flaw = clvet_format("'%.60s' is %.10g, and must be a whole number from %zu to %lu", text,
                            real, least, (unsigned long)UINT32_MAX);
    *size = flaw ? least : (size_t)real;
    return flaw;
}
