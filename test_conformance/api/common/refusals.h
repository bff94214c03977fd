/* Rules for a walk: a call must give an error. The case is <entry point>/<rule>. A call that makes
 * an object is given &t->error, and must return NULL. */
#ifndef API_COMMON_REFUSALS_H
#define API_COMMON_REFUSALS_H

#include "trial.h"

#define REFUSES(t, rule, code, call) JUDGE_CALL(t, rule, #call, call, code, code)

/* For a call that breaks two rules at once, or whose code differs between versions. */
#define REFUSES_EITHER(t, rule, code, other, call) JUDGE_CALL(t, rule, #call, call, code, other)

/* Where the specification is unclear, another result is only noted. */
#define SHOULD_REFUSE(t, rule, code, call) JUDGE_CALL(t, rule, #call, call, code, code, true)

struct refusal {
    const char *call;
    cl_int code, other_code;
    bool is_unclear;
};

#define JUDGE_CALL(t, rule, text, call, ...)                                                       \
    (is_turn_of_call(t, text, rule)                                                                \
         ? _Generic(call, cl_int                                                                   \
                    : judge_code, default                                                          \
                    : judge_object)(t, &(const struct refusal){text, __VA_ARGS__}, call)           \
         : (void)0)

bool is_turn_of_call(struct trial *t, const char *call, const char *rule);
void judge_code(const struct trial *t, const struct refusal *refusal, cl_int code);
void judge_object(const struct trial *t, const struct refusal *refusal, const void *object);

#endif
