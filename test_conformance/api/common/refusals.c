#include "refusals.h"

#include <ctype.h>

enum { UNTOUCHED = 1 }; /* no code is positive */

/* Where the name of an entry point starts in the text, if it has one. */
static const char *entry_point_in(const char *call)
{
    const char *function = strstr(call, "cl");
    while (function && !isupper((unsigned char)function[2]))
        function = strstr(function + 1, "cl");
    return function;
}

bool is_turn_of_call(struct trial *t, const char *call, const char *rule)
{
    const char *function = entry_point_in(call);
    if (!is_turn(t, "%.*s/%s", (int)strcspn(function, "()"), function, rule))
        return false;
    t->error = UNTOUCHED;
    clvet_phase("calling %s", call);
    return true;
}

void judge_code(const struct trial *t, const struct refusal *refusal, cl_int code)
{
    if (code == refusal->code || code == refusal->other_code)
        return;
    const char *found = code == UNTOUCHED ? "no error code" : clvet_error_name(code);
    if (refusal->is_unclear) {
        clvet_note("%s gives %s. The specification is unclear, and suggests %s", refusal->call,
                   found, clvet_error_name(refusal->code));
        return;
    }
    const bool may_be_command =
        !entry_point_in(refusal->call) || strstr(refusal->call, "clEnqueue");
    if (code == CL_SUCCESS && may_be_command && !t->stays_in_bounds) /* it may write anywhere */
        clvet_allow_unwinding(false);
    bool has_two = refusal->other_code != refusal->code;
    clvet_fail("%s gives %s, and must give %s%s%s", refusal->call, found,
               clvet_error_name(refusal->code), has_two ? " or " : "",
               has_two ? clvet_error_name(refusal->other_code) : "");
}

void judge_object(const struct trial *t, const struct refusal *refusal, const void *object)
{
    judge_code(t, refusal, t->error);
    CLVET_EXPECT(!object || refusal->is_unclear, "%s gives %s with an object, and must give NULL",
                 refusal->call, clvet_error_name(t->error));
}
