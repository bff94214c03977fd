/* Compilers that go wrong on one construct, for `fuzz` to find. */
#include "fault.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_switch(const struct call *build)
{
    return strstr(build->source, "switch") != NULL;
}

static void fail_an_assertion(struct call *build)
{
    (void)build;
    fprintf(stderr, "lower.cc:%d: Assertion `cases.empty() /* \\ */' failed.\n", (int)getpid());
    abort();
}

static void dawdle(struct call *build)
{
    (void)build;
    sleep(12);
}

static const struct fault faults[] = {
    {"switch_off_by_one", .prelude = "#define switch(value) switch ((value) + 1)\n"},
    {"switch_refused", .prelude = "#define switch(value) _Static_assert(0, \"no switch\");\n"},
    {"switch_asserts", .before[BUILD] = fail_an_assertion, .when = has_switch},
    {"switch_builds_slowly", .before[BUILD] = dawdle, .when = has_switch},
};
REGISTER_FAULTS(faults);
