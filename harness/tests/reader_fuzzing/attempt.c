/* The linker sends the readers' calls of quit here, and so a refusal becomes a jump. */
#include "attempt.h"

#include "base/lines.h"
#include "cli/arguments.h"
#include "cli/commands.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

_Noreturn void catch_quit(enum exit_status status, const char *format, ...) __asm__("__wrap_quit")
    CLVET_PRINTF(2, 3);
struct lines watch_open_lines(const char *path) __asm__("__wrap_open_lines");
struct lines real_open_lines(const char *path) __asm__("__real_open_lines");
bool watch_next_line(struct lines *lines) __asm__("__wrap_next_line");
bool real_next_line(struct lines *lines) __asm__("__real_next_line");

static jmp_buf way_out;
static const char *expected_culprit;
static struct lines being_read;

void report_broken(const char *property)
{
    warn("this does not hold: %s", property);
    abort();
}

void save_bytes(const char *path, const void *data, size_t size)
{
    FILE *file = fopen(path, "we");
    MUST_HOLD(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

struct lines watch_open_lines(const char *path)
{
    return being_read = real_open_lines(path);
}

bool watch_next_line(struct lines *lines)
{
    bool has_line = real_next_line(lines);
    if (!has_line)
        being_read = (struct lines){0};
    return has_line;
}

void catch_quit(enum exit_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = clvet_vformat(format, arguments);
    va_end(arguments);
    warn("%s", message);
    MUST_HOLD(expected_culprit && status == WRONG_CALL && strstr(message, expected_culprit));
    free(message);
    if (being_read.file)
        fclose(being_read.file);
    free(being_read.storage);
    being_read = (struct lines){0};
    longjmp(way_out, 1);
}

bool attempt(void (*work)(void *context), void *context, const char *culprit)
{
    expected_culprit = culprit;
    if (setjmp(way_out) != 0) {
        expected_culprit = NULL;
        return false;
    }
    work(context);
    expected_culprit = NULL;
    return true;
}

struct invocation {
    struct options options;
    enum exit_status status;
};

static void call_command(void *context)
{
    struct invocation *call = context;
    call->status =
        (call->options.command == COMPARE ? compare_command : report_command)(&call->options);
}

enum exit_status attempt_command(const char *command_line, const char *culprit)
{
    struct words words = {0};
    add_word(&words, "clvet");
    split_words(&words, command_line);
    struct invocation call = {.status = WRONG_CALL};
    parse_arguments(&call.options, (int)words.count, words.items);
    attempt(call_command, &call, culprit);
    free_words(&words);
    return call.status;
}
