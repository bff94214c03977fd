#include "base/warnings.h"

#include <stdlib.h>

enum { MOST_PRINTED = 10 };

void warn_of_entry(size_t *count, const char *format, ...)
{
    if (++*count > MOST_PRINTED)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *message = clvet_vformat(format, arguments);
    va_end(arguments);
    json_t *printable = json_text(message);
    warn("%s", json_string_value(printable));
    json_decref(printable);
    free(message);
}

void warn_of_the_rest(size_t count, const char *what)
{
    if (count > MOST_PRINTED)
        warn("and %zu more %s", count - MOST_PRINTED, what);
}
