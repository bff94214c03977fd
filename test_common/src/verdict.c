#include <clvet/verdict.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_note(const char *text)
{
    fprintf(stderr, "%s\n", text);
}

static void ignore_phase(const char *text)
{
    (void)text;
}

static void print_and_exit(enum clvet_status status, const char *reason)
{
    fprintf(stderr, "%s: %s\n", clvet_status_name(status), reason);
    exit(status == CLVET_SKIP ? 77 : EXIT_FAILURE);
}

static struct clvet_listener current = {print_note, ignore_phase, print_and_exit};

void clvet_set_listener(const struct clvet_listener *listener)
{
    current = *listener;
}

const char *clvet_status_name(enum clvet_status status)
{
    static const char *const names[] = {"pass", "fail", "skip", "crash", "timeout"};
    return names[status];
}

/* Messages are formatted on the stack, since one of them is "out of memory". */
enum { MESSAGE_BYTES = 16384 };

#define FORMAT_MESSAGE(message, format)                                                            \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf(message, sizeof(message), format, arguments);                                    \
        va_end(arguments);                                                                         \
    } while (0)

static _Thread_local bool must_not_unwind;

/* Of the whole process, since a test may check on several threads. */
static char broken_checks[MESSAGE_BYTES];
static pthread_mutex_t broken_checks_lock = PTHREAD_MUTEX_INITIALIZER;

bool clvet_may_unwind(void)
{
    return !must_not_unwind;
}

bool clvet_allow_unwinding(bool allowed)
{
    bool was_allowed = !must_not_unwind;
    must_not_unwind = !allowed;
    return was_allowed;
}

static void add_broken_check(const char *line)
{
    pthread_mutex_lock(&broken_checks_lock);
    const char *parts[] = {*broken_checks ? "\n" : "", *line ? line : "the test gave no reason"};
    for (size_t i = 0; i < CLVET_COUNT(parts); i++)
        strncat(broken_checks, parts[i], sizeof broken_checks - 1 - strlen(broken_checks));
    pthread_mutex_unlock(&broken_checks_lock);
}

void clvet_end_checks(void)
{
    if (!*broken_checks)
        return;
    char reason[MESSAGE_BYTES];
    memcpy(reason, broken_checks, sizeof reason);
    *broken_checks = '\0';
    current.end(CLVET_FAIL, reason);
}

static _Noreturn void fail_with(const char *reason)
{
    add_broken_check(reason);
    clvet_end_checks();
    abort();
}

void clvet_fail_later(const char *format, ...)
{
    char reason[MESSAGE_BYTES];
    FORMAT_MESSAGE(reason, format);
    add_broken_check(reason);
}

void clvet_fail(const char *format, ...)
{
    char reason[MESSAGE_BYTES];
    FORMAT_MESSAGE(reason, format);
    fail_with(reason);
}

void clvet_fail_at(const char *file, int line, const char *format, ...)
{
    char reason[MESSAGE_BYTES];
    FORMAT_MESSAGE(reason, format);
    clvet_fail("%s (%s:%d)", reason, file, line);
}

void clvet_fail_fatally(const char *format, ...)
{
    char reason[MESSAGE_BYTES];
    FORMAT_MESSAGE(reason, format);
    clvet_allow_unwinding(false);
    fail_with(reason);
}

void clvet_skip(const char *format, ...)
{
    char reason[MESSAGE_BYTES];
    FORMAT_MESSAGE(reason, format);
    clvet_end_checks();
    current.end(CLVET_SKIP, reason);
    abort();
}

void clvet_note(const char *format, ...)
{
    char text[MESSAGE_BYTES];
    FORMAT_MESSAGE(text, format);
    current.note(text);
}

void clvet_record_accuracy(const struct clvet_accuracy *accuracy)
{
    if (current.accuracy)
        current.accuracy(accuracy);
}

void clvet_phase(const char *format, ...)
{
    char text[MESSAGE_BYTES];
    FORMAT_MESSAGE(text, format);
    current.phase(text);
}
