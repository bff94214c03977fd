#include "trial.h"

#include <stdio.h>

static void walk_all(struct trial *t, walk *const *walks)
{
    for (; *walks && !t->had_turn; walks++) {
        t->since = 0;
        t->tier = CLVET_SMOKE_TIER;
        t->stays_in_bounds = false;
        (*walks)(t);
    }
}

void list_walks(struct clvet_case_list *list, const void *walks)
{
    walk_all(&(struct trial){.list = list}, walks);
}

void run_walks(const struct clvet_environment *env)
{
    struct trial t = {.env = env,
                      .device = env->device,
                      .context = env->context,
                      .queue = env->queue,
                      .host = clvet_seeded_bytes(env, 0, HOST_BYTES)};
    walk_all(&t, env->argument);
    CLVET_EXPECT(t.had_turn, "the test listed this case, and then did not come to it");
}

bool is_turn(struct trial *t, const char *format, ...)
{
    char name[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    if (t->list) {
        struct clvet_case *listed = clvet_add_case(t->list, NULL, "%s", name);
        listed->needs.version = t->since;
        listed->tier = t->tier;
        return false;
    }
    if (t->had_turn)
        return false;
    t->had_turn = strcmp(name, t->env->cases[t->env->case_index].name) == 0;
    return t->had_turn;
}
