#include "backends/parameters.h"

#include "base/text.h"

#include <string.h>

enum clvet_type find_builtin_type(const char *name, size_t *width)
{
    static const char *const suffixes[] = {"", "2", "3", "4", "8", "16", NULL};
    static const size_t widths[] = {1, 2, 3, 4, 8, 16};
    for (int type = 1; type <= CLVET_TYPE_COUNT; type++) {
        const struct clvet_type_info *info = clvet_type_info((enum clvet_type)type);
        size_t length = strlen(info->c_name);
        if (info->components != 1 || strncmp(name, info->c_name, length) != 0)
            continue;
        int suffix = find_name(suffixes, name + length);
        if (suffix < 0)
            break;
        *width = widths[suffix];
        return (enum clvet_type)type;
    }
    return 0;
}

size_t null_argument_bytes(const struct clvet_argument *argument, bool is_local)
{
    return clvet_max(is_local ? argument->value : 0, sizeof(void *));
}
