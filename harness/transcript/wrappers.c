/* What the linker's --wrap calls in place of each function of CL/cl.h. Wrappers.cmake lists them.
 * NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses,bugprone-sizeof-expression)
 */
#include "transcript/call.h"

#include <clvet/opencl.h>

#include <string.h>

typedef void any_function(void);
any_function *__real_clvet_entry_point(const char *name);
any_function *__wrap_clvet_entry_point(const char *name);

static any_function *look_up(_Atomic(any_function *) *known, const char *name)
{
    any_function *function = *known;
    if (function)
        return function;
    *known = function = __real_clvet_entry_point(name);
    CLVET_EXPECT(function, "the OpenCL library has no %s", name);
    return function;
}

#define LINKED(type, name, parameters)                                                             \
    type CL_API_CALL __real_##name parameters;                                                     \
    type(CL_API_CALL *real) parameters = __real_##name
#define LOOKED_UP(type, name, parameters)                                                          \
    static _Atomic(any_function *) known;                                                          \
    type(CL_API_CALL *real) parameters = (type(CL_API_CALL *) parameters)look_up(&known, #name)

#define RETURNING(type, invocation)                                                                \
    type result = invocation;                                                                      \
    end_call(&call, (uint64_t)(intptr_t)result);                                                   \
    return result
#define VOID(type, invocation)                                                                     \
    invocation;                                                                                    \
    end_call(&call, 0)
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

any_function *__wrap_clvet_entry_point(const char *name)
{
    static const struct {
        const char *name;
        any_function *wrapper;
    } wrappers[] = {
#define FUNCTION(kind, source, type, name, ...) {#name, (any_function *)__wrap_##name},
#include "functions.inc"
    };
    any_function *real = __real_clvet_entry_point(name);
    for (size_t i = 0; real && i < CLVET_COUNT(wrappers); i++)
        if (strcmp(wrappers[i].name, name) == 0)
            return wrappers[i].wrapper;
    return real;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses,bugprone-sizeof-expression)
 */
