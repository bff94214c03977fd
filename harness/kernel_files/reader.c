#include "kernel_files/reader.h"

#include "kernel_files/expression.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SPACES " \t\n"

void refuse_line(struct reader *reader, size_t line, const char *format, ...)
{
    struct kernel_file *file = reader->file;
    va_list arguments;
    va_start(arguments, format);
    const char *cause = keep(file, clvet_vformat(format, arguments));
    va_end(arguments);
    json_t *safe = json_text(
        keep(file, clvet_format("%s%s%.0zu: %s", file->path, line ? ":" : "", line, cause)));
    file->mistake = keep_text(file, json_string_value(safe), json_string_length(safe));
    json_decref(safe);
    longjmp(reader->at_mistake, 1);
}

void *keep(struct kernel_file *file, void *block)
{
    file->blocks = clvet_grow(file->blocks, file->block_count, sizeof *file->blocks);
    return file->blocks[file->block_count++] = block;
}

void *keep_zeros(struct kernel_file *file, size_t count, size_t size)
{
    return keep(file, clvet_allocate(count, size));
}

char *keep_text(struct kernel_file *file, const char *text, size_t length)
{
    return memcpy(keep_zeros(file, length + 1, 1), text, length);
}

void *keep_growing(struct kernel_file *file, void *array, size_t count, size_t size)
{
    if (count == 0)
        return keep_zeros(file, 1, size);
    return clvet_is_power_of_two(count)
               ? memcpy(keep_zeros(file, 2 * count, size), array, count * size)
               : array;
}

static void advance(struct reader *reader, size_t length)
{
    for (; length > 0; length--)
        reader->line += *reader->at++ == '\n';
}

bool has_more(struct reader *reader)
{
    size_t spaces = strspn(reader->at, SPACES);
    if (reader->at[spaces])
        advance(reader, spaces);
    return *reader->at && !isspace((unsigned char)*reader->at);
}

const char *next_word(struct reader *reader)
{
    if (!has_more(reader))
        return "the end of the line";
    return keep(
        reader->file,
        clvet_format("'%.*s'", (int)clvet_min(strcspn(reader->at, SPACES), 40), reader->at));
}

void expect_end(struct reader *reader)
{
    if (has_more(reader))
        refuse(reader, "the line should end before %s", next_word(reader));
}

bool take_word(struct reader *reader, const char *word)
{
    size_t length = strlen(word);
    bool is_there = has_more(reader) && strncasecmp(reader->at, word, length) == 0 &&
                    !isalnum((unsigned char)reader->at[length]) && reader->at[length] != '_';
    advance(reader, is_there ? length : 0);
    return is_there;
}

bool take_sign(struct reader *reader, char sign)
{
    bool is_there = has_more(reader) && *reader->at == sign;
    advance(reader, is_there);
    return is_there;
}

size_t read_choice(struct reader *reader, const char *what, const char *const *names)
{
    if (has_more(reader) && strncmp(reader->at, "CL_", 3) == 0)
        advance(reader, 3);
    char *list = NULL;
    for (size_t i = 0; names[i]; i++)
        if (take_word(reader, names[i]))
            return i;
    for (size_t i = 0; names[i]; i++)
        clvet_append(&list, "%s%s", !i ? "" : names[i + 1] ? ", " : " or ", names[i]);
    keep(reader->file, list);
    const char *found = next_word(reader);
    refuse(reader, "%s must be %s, not %s", what, list, found);
}

static const char *read_span(struct reader *reader, const char *what, size_t length)
{
    if (length == 0)
        refuse(reader, "%s should stand at %s", what, next_word(reader));
    const char *text = keep_text(reader->file, reader->at, length);
    advance(reader, length);
    return text;
}

const char *read_word(struct reader *reader, const char *what)
{
    if (!take_sign(reader, '"'))
        return read_span(reader, what, strcspn(reader->at, SPACES));
    const char *word = read_span(reader, what, strcspn(reader->at, "\"\n"));
    if (!take_sign(reader, '"'))
        refuse(reader, "a quote is not closed");
    return word;
}

const char *read_name(struct reader *reader, const char *what)
{
    return read_span(reader, what, has_more(reader) ? name_length(reader->at) : 0);
}

static char *read_on_one_line(struct reader *reader, size_t length)
{
    while (length > 0 && isspace((unsigned char)reader->at[length - 1]))
        length--;
    char *text = keep_text(reader->file, reader->at, length);
    for (char *at = text; (at = strchr(at, '\n'));)
        *at = ' ';
    advance(reader, length);
    return text;
}

const char *read_rest(struct reader *reader)
{
    return read_on_one_line(reader, has_more(reader) ? strlen(reader->at) : 0);
}

size_t read_count(struct reader *reader, const char *what, size_t least, size_t most)
{
    char *end = NULL;
    unsigned long long count = has_more(reader) && isdigit((unsigned char)*reader->at)
                                   ? strtoull(reader->at, &end, 10)
                                   : 0;
    if (!end || !strchr(SPACES ",", *end) || count < least || count > most)
        refuse(reader, "%s must be a whole number from %zu to %zu, not %s", what, least, most,
               next_word(reader));
    reader->at = end;
    return (size_t)count;
}

bool read_truth(struct reader *reader)
{
    return read_choice(reader, "it", (const char *[]){"false", "true", "0", "1", NULL}) % 2;
}

struct phrase read_expression(struct reader *reader)
{
    has_more(reader);
    size_t line = reader->line;
    struct evaluation form = evaluate_text(reader->at, NULL);
    if (*form.flaw)
        refuse(reader, "%s", form.flaw);
    return (struct phrase){read_on_one_line(reader, (size_t)(form.end - reader->at)), line};
}
