#include "base/text.h"

#include "base/terminal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char spaces[] = " \t\r\n";

CLVET_PRINTF(1, 0) static void print_message(const char *format, va_list arguments)
{
    char *message = clvet_vformat(format, arguments);
    fflush(stdout);
    clear_status_line();
    fprintf(stderr, "clvet: %s\n", message);
    free(message);
}

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
}

void quit(enum exit_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    exit((int)status);
}

void add_word(struct words *words, const char *word)
{
    words->items = clvet_grow(words->items, words->count, sizeof *words->items);
    words->items[words->count++] = clvet_format("%s", word);
}

bool contains_word(const struct words *words, const char *word)
{
    for (size_t i = 0; i < words->count; i++)
        if (strcmp(words->items[i], word) == 0)
            return true;
    return false;
}

void free_words(struct words *words)
{
    while (words->count > 0)
        free(words->items[--words->count]);
    free(words->items);
    words->items = NULL;
}

int find_name(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

const char *find_assignment(const struct words *pairs, const char *name)
{
    size_t length = strlen(name);
    for (size_t i = pairs->count; i-- > 0;)
        if (strncmp(pairs->items[i], name, length) == 0 && pairs->items[i][length] == '=')
            return pairs->items[i] + length + 1;
    return NULL;
}

/* wordexp would run commands, and Android has none. */
bool split_words(struct words *words, const char *line)
{
    char *word = clvet_allocate(strlen(line) + 1, 1);
    char quote = 0;
    for (line += strspn(line, spaces); *line; line += strspn(line, spaces)) {
        size_t length = 0;
        for (; *line && (quote || !strchr(spaces, *line)); line++) {
            bool escapes =
                *line == '\\' && line[1] && quote != '\'' && (!quote || strchr("\"\\$`", line[1]));
            if (escapes)
                word[length++] = *++line;
            else if (*line == quote)
                quote = 0;
            else if (!quote && strchr("'\"", *line))
                quote = *line;
            else
                word[length++] = *line;
        }
        word[length] = '\0';
        add_word(words, word);
    }
    free(word);
    return !quote;
}

void append_shell_word(char **command, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
    clvet_append(command, "%s", *command ? " " : "");
    if (*word && word[strspn(word, plain)] == '\0') {
        clvet_append(command, "%s", word);
        return;
    }
    clvet_append(command, "'");
    for (; *word; word++)
        clvet_append(command, *word == '\'' ? "'\\'%c" : "%c", *word);
    clvet_append(command, "'");
}

void append_option(char **command, const char *option, const struct words *values)
{
    for (size_t i = 0; i < values->count; i++) {
        append_shell_word(command, option);
        append_shell_word(command, values->items[i]);
    }
}

bool parse_count(const char *text, uint64_t most, uint64_t *count)
{
    errno = 0;
    *count = strtoull(text, NULL, 10);
    return *text && text[strspn(text, "0123456789")] == '\0' && errno == 0 && *count <= most;
}

size_t edit_distance(const char *a, const char *b)
{
    size_t length = strlen(b);
    size_t *row = clvet_allocate(length + 1, sizeof *row);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t best = clvet_min(diagonal + (*a != b[j - 1]), clvet_min(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    size_t distance = row[length];
    free(row);
    return distance;
}

json_t *json_text(const char *text)
{
    char *copy = clvet_format("%s", text + strspn(text, spaces));
    size_t length = strlen(copy);
    while (length > 0 && strchr(spaces, copy[length - 1]))
        length--;
    json_t *as_utf8 = json_stringn(copy, length);
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)copy[i];
        if ((byte < ' ' && byte != '\n') || byte == 0x7F)
            copy[i] = ' ';
        else if (byte > 0x7F && !as_utf8)
            copy[i] = '?';
    }
    json_decref(as_utf8);
    json_t *string = json_stringn(copy, length);
    free(copy);
    return string;
}

json_t *json_words(const struct words *words)
{
    json_t *array = json_array();
    for (size_t i = 0; i < words->count; i++)
        json_array_append_new(array, json_text(words->items[i]));
    return array;
}

const char *text_of(const json_t *record, const char *key)
{
    const char *text = json_string_value(json_object_get(record, key));
    return text ? text : "";
}

double number_of(const json_t *record, const char *key)
{
    return json_number_value(json_object_get(record, key));
}

bool has_text(const json_t *record, const char *key, const char *text)
{
    return strcmp(text_of(record, key), text) == 0;
}

bool has_flag(const json_t *record, const char *key)
{
    return json_is_true(json_object_get(record, key));
}

json_t *member_or_new(json_t *object, const char *key, json_t *(*create)(void))
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, create());
    return json_object_get(object, key);
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3;
    return hash;
}

json_t *json_hash(uint64_t hash)
{
    return json_sprintf("%016llx", (unsigned long long)hash);
}

struct quantity format_figure(double value, const char *unit)
{
    struct quantity result;
    int decimals = value == 0 || value >= 99.95 ? 0 : value >= 9.995 ? 1 : value >= 0.9995 ? 2 : 3;
    snprintf(result.text, sizeof result.text, "%.*f%s", decimals, value, unit);
    return result;
}

static struct quantity format_scaled(double value, double step, const char *const *units)
{
    for (; value >= 999.5 && units[1]; units++)
        value /= step;
    return format_figure(value, *units);
}

struct quantity format_bytes(double bytes)
{
    return format_scaled(bytes, 1024, (const char *[]){" B", " KiB", " MiB", " GiB", " TiB", NULL});
}

struct quantity format_duration(double nanoseconds)
{
    return format_scaled(nanoseconds, 1000, (const char *[]){" ns", " us", " ms", " s", NULL});
}
