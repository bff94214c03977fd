/* What the tests of extensions share. */
#ifndef EXTENSIONS_EXTENSIONS_H
#define EXTENSIONS_EXTENSIONS_H

#include "../api/common/trial.h"

typedef void any_function(void);

/* A function of an extension that the device advertises. Fails the case if the driver lacks it. */
any_function *extension_function(const struct clvet_environment *env, const char *name);

/* The same with its type, where the headers have it right. */
#define EXTENSION_FUNCTION(env, name) ((name##_fn)extension_function(env, #name))

/* As the device reports it, or 0 if it reports no versions. */
cl_version extension_version(const struct clvet_environment *env, const char *extension);

/* For an extension that a platform may list in place of its devices. Skips the case without it. */
void require_on_platform(const struct clvet_environment *env, const char *extension);

/* An element of an array of 8, 16, 32 or 64 bits each. */
uint64_t read_lane(const void *lanes, unsigned bits, size_t index);
void write_lane(void *lanes, unsigned bits, size_t index, uint64_t value);

/* `what` names the call that returned `found`. */
void expect_code(cl_int found, cl_int wanted, const char *what);

/* A rule of a walk. Unlike REFUSES it takes any expression, since an extension's function is a
 * pointer. */
#define GIVES(t, rule, code, call)                                                                 \
    (is_turn(t, rule) ? expect_code(call, code, "the call") : (void)0)

/* A clGet*Info function, and the object that it is asked about. */
struct asker {
    const char *name;
    any_function *function;
    void *object;
};

#define ASK(function, object) ((struct asker){#function, (any_function *)(function), object})

struct asker ask_extension(const struct clvet_environment *env, const char *name, void *object);

/* Returns the error. */
cl_int try_query(struct asker asker, cl_uint query, size_t room);

/* The answer, of a length that the driver chooses. The case owns it. */
void *fetch_reply(struct asker asker, cl_uint query, const char *query_name, size_t *bytes);

/* The answer has this size and these bytes. */
void expect_reply(struct asker asker, cl_uint query, const char *query_name, const void *wanted,
                  size_t bytes);
void expect_word(struct asker asker, cl_uint query, const char *query_name, cl_uint wanted);

#endif
