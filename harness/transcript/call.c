#include "transcript/call.h"

struct argument *find_argument(const struct call *call, const char *names)
{
    for (struct argument *argument = call->arguments; argument->name; argument++)
        if (clvet_has_word(names, argument->name))
            return argument;
    return NULL;
}

uint64_t value_of(const struct call *call, const char *names)
{
    const struct argument *argument = find_argument(call, names);
    return argument ? argument->value : 0;
}

bool is_call_of(const struct call *call, const char *functions)
{
    return clvet_has_word(functions, call->function);
}
