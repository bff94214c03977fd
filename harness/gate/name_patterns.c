#include "gate/name_patterns.h"

#include "base/lines.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

struct name_pattern {
    regex_t *expression;
    char *place;
};

/* deqp-runner's expressions have \d, which regcomp would silently read as the letter. */
static char *translate_expression(const char *text)
{
    char *translated = clvet_format("%s", "");
    bool in_brackets = false;
    for (const char *digit; *text; text += digit ? 2 : 1) {
        digit = strncmp(text, "\\d", 2) != 0 ? NULL : in_brackets ? "0-9" : "[0-9]";
        in_brackets = *text == '[' || (in_brackets && *text != ']');
        clvet_append(&translated, "%.*s", digit ? 5 : 1, digit ? digit : text);
    }
    return translated;
}

/* How many copies regcomp makes of what stands before a repeat: x+ is xx*, and x{2,3} is xxx?. */
static double take_repeat(const char **text)
{
    char symbol = *(*text)++;
    if (symbol != '{')
        return symbol == '+' ? 2 : 1;
    char *end;
    size_t least = strtoul(*text, &end, 10), most = *end == ',' ? strtoul(end + 1, &end, 10) : 0;
    *text = end + (*end == '}');
    return 1 + (double)clvet_max(least, most);
}

/* The length up to the end of a group, with its repeats written out. Repeats of repeats multiply,
 * so a short line could cost regcomp hours and all the memory. */
static double expanded_length(const char **text, bool in_group)
{
    double finished = 0, last_atom = 0;
    while (**text) {
        if (strchr("+{*?", **text)) {
            last_atom *= take_repeat(text);
            continue;
        }
        char symbol = *(*text)++;
        if (symbol == ')' && in_group)
            break;
        *text += symbol == '\\' && **text;
        finished += last_atom;
        last_atom = symbol == '(' ? 1 + expanded_length(text, true) : 1;
    }
    return finished + last_atom;
}

static void add_pattern(struct name_patterns *patterns, const struct lines *lines)
{
    enum { MAX_EXPRESSION_BYTES = 4096 };
    const char *rest = lines->text;
    if (strlen(rest) > MAX_EXPRESSION_BYTES || expanded_length(&rest, false) > MAX_EXPRESSION_BYTES)
        quit_at_line(
            lines,
            "the expression, with its repeats written out, is longer than the limit of %d bytes",
            MAX_EXPRESSION_BYTES);
    regex_t *expression = clvet_allocate(1, sizeof *expression);
    char *translated = translate_expression(lines->text);
    int error = regcomp(expression, translated, REG_EXTENDED | REG_NOSUB);
    free(translated);
    if (error != 0) {
        char message[128];
        regerror(error, expression, message, sizeof message);
        quit_at_line(lines, "'%s' is not a regular expression: %s", lines->text, message);
    }
    patterns->items = clvet_grow(patterns->items, patterns->count, sizeof *patterns->items);
    patterns->items[patterns->count++] =
        (struct name_pattern){expression, clvet_format("%s:%zu", lines->path, lines->number)};
}

/* No name contains #, so it starts a comment wherever it stands. */
struct name_patterns load_name_patterns(const struct words *paths)
{
    struct name_patterns patterns = {0};
    for (size_t i = 0; i < paths->count; i++) {
        for (struct lines lines = open_lines(paths->items[i]); next_line(&lines);) {
            lines.text[strcspn(lines.text, "#")] = '\0';
            if (*trim(lines.text))
                add_pattern(&patterns, &lines);
        }
    }
    return patterns;
}

void free_name_patterns(struct name_patterns *patterns)
{
    for (size_t i = 0; i < patterns->count; i++) {
        regfree(patterns->items[i].expression);
        free(patterns->items[i].expression);
        free(patterns->items[i].place);
    }
    free(patterns->items);
}

const char *find_name_pattern(const struct name_patterns *patterns, const char *case_name,
                              const char *test_name)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (regexec(patterns->items[i].expression, case_name, 0, NULL, 0) == 0 ||
            regexec(patterns->items[i].expression, test_name, 0, NULL, 0) == 0)
            return patterns->items[i].place;
    return NULL;
}
