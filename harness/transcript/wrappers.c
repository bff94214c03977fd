/* What the linker's --wrap calls in place of each function of CL/cl.h. Wrappers.cmake lists them.
 * NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses,bugprone-sizeof-expression)
 */
#include "transcript/call.h"

#include <clvet/opencl.h>

#include <CL/cl_ext.h>
#include <string.h>

typedef void any_function(void);
any_function *__real_clvet_entry_point(const char *name);
any_function *__wrap_clvet_entry_point(const char *name);

struct entry {
    const char *name;
    any_function *wrapper;
    _Atomic(any_function *) real; /* of an extension, once the test has asked for it */
};
static struct entry *find_entry(const char *name);

static any_function *look_up(_Atomic(any_function *) *known, const char *name)
{
    any_function *function = *known;
    if (function)
        return function;
    *known = function = __real_clvet_entry_point(name);
    CLVET_EXPECT(function, "the OpenCL library has no %s", name);
    return function;
}

/* An extension's function is given its wrapper, unless that serves another platform's already. */
static void *end_finding(struct call *call, const char *name, void *address)
{
    union {
        void *object;
        any_function *function;
    } found = {address};
    struct entry *entry = address && strstr(name, "KHR") ? find_entry(name) : NULL;
    any_function *known = entry ? entry->real : NULL;
    if (entry && (!known || known == found.function)) {
        entry->real = found.function;
        found.function = entry->wrapper;
    }
    call->gives_unwrapped_function = address && found.object == address;
    end_call(call, (uintptr_t)address);
    return found.object;
}

#define LINKED(type, name, parameters)                                                             \
    type CL_API_CALL __real_##name parameters;                                                     \
    type(CL_API_CALL *real) parameters = __real_##name
#define LOOKED_UP(type, name, parameters)                                                          \
    static _Atomic(any_function *) known;                                                          \
    type(CL_API_CALL *real) parameters = (type(CL_API_CALL *) parameters)look_up(&known, #name)
#define OF_EXTENSION(type, name, parameters)                                                       \
    any_function *known = find_entry(#name)->real;                                                 \
    type(CL_API_CALL *real) parameters = (type(CL_API_CALL *) parameters)known

#define RETURNING(type, invocation)                                                                \
    type result = invocation;                                                                      \
    end_call(&call, (uintptr_t)result);                                                            \
    return result
#define VOID(type, invocation)                                                                     \
    invocation;                                                                                    \
    end_call(&call, 0)
#define FINDING(type, invocation) return end_finding(&call, func_name, invocation)
#define FINDING_AT_ONCE(invocation) return invocation
#define RETURNING_AT_ONCE(invocation) return invocation
#define VOID_AT_ONCE(invocation)                                                                   \
    invocation;                                                                                    \
    return

#define FUNCTION(kind, source, type, name, parameters, names, ...)                                 \
    type CL_API_CALL __wrap_##name parameters;                                                     \
    type CL_API_CALL __wrap_##name parameters                                                      \
    {                                                                                              \
        source(type, name, parameters);                                                            \
        if (!is_transcribing()) {                                                                  \
            kind##_AT_ONCE(real names);                                                            \
        }                                                                                          \
        struct call call = {#name, #type, (struct argument[]){__VA_ARGS__}};                       \
        begin_call(&call);                                                                         \
        kind(type, real names);                                                                    \
    }
#include "functions.inc"
#undef FUNCTION

static struct entry *find_entry(const char *name)
{
    static struct entry entries[] = {
#define FUNCTION(kind, source, type, name, ...) {#name, (any_function *)__wrap_##name},
#include "functions.inc"
    };
    for (size_t i = 0; i < CLVET_COUNT(entries); i++)
        if (strcmp(entries[i].name, name) == 0)
            return &entries[i];
    return NULL;
}

any_function *__wrap_clvet_entry_point(const char *name)
{
    any_function *real = __real_clvet_entry_point(name);
    const struct entry *entry = real && !strstr(name, "KHR") ? find_entry(name) : NULL;
    return entry ? entry->wrapper : real;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses,bugprone-sizeof-expression)
 */
