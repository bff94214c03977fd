/* A table of rules whose rows are code. A walk is a function that goes through its rules in turn:
 *
 *     if (is_turn(t, "two_objects"))
 *         ...
 *
 * It is called once with no device, which lists a case for each rule, and then once for each case,
 * in which only that rule has its turn. So whatever needs the device stands within a rule. */
#ifndef API_COMMON_TRIAL_H
#define API_COMMON_TRIAL_H

#include "objects.h"

enum { HOST_BYTES = 1024 };

struct trial {
    /* For the rules that follow. */
    cl_version since;
    enum clvet_tier tier;
    bool stays_in_bounds; /* a wrong command, even if it is accepted */

    const struct clvet_environment *env;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    uint8_t *host; /* HOST_BYTES of memory */
    cl_int error;  /* for a call's errcode_ret */

    struct clvet_case_list *list;
    bool had_turn;
    const char *last_query;
};

typedef void walk(struct trial *t);

/* A test of walks is {name, WALKS(first, second)}. */
#define WALKS(...) run_walks, ((walk *const[]){__VA_ARGS__, NULL}), .list_cases = list_walks

void run_walks(const struct clvet_environment *env);
void list_walks(struct clvet_case_list *list, const void *walks);

bool is_turn(struct trial *t, const char *format, ...) CLVET_PRINTF(2, 3);

/* Evaluates `value`, unless the condition does not hold: that skips the case. */
#define ONLY_IF(condition, value) (require_applicable(condition), value)

#endif
