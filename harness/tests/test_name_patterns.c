/* Random lists of POSIX expressions must pick the names that the C library's regexec picks. That
 * holds both their translation for PCRE2 and the index, which must never hide a match. */
#include "unit.h"

#include "gate/name_patterns.h"

#include <regex.h>
#include <stdio.h>

enum { LISTS = 600, PATTERNS = 5, NAMES = 60 };

static size_t draw(size_t count)
{
    static uint64_t seed = 1;
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(seed >> 33) % count;
}

#define DRAW_FROM(choices) (choices)[draw(CLVET_COUNT(choices))]

static void append_choices(char **text, size_t depth);

static void append_atom(char **text, size_t depth)
{
    static const char *const letters[] = {"a", "e", "f", "ea", "/", "x", "1", "2", "12", "A", "-"};
    static const char *const others[] = {".",     "[ae]",  "[^a/]", "[[:digit:]]", "[[:upper:]e-f]",
                                         "[]a]",  "[^]1]", "[a-]",  "\\w",         "\\W",
                                         "\\e",   "\\f",   "\\/",   "[[.-.]]",     "[[=a=]]",
                                         "[:a:]", "\\.",   "]",     "}",           "[^\\a]"};
    static const char *const repeats[] = {"*",     "+",   "?",  "{2}", "{,2}",   "{1,}", "{0}",
                                          "{2,3}", "{,}", "*+", "++",  "{2}{2}", "?*"};
    if (depth < 2 && draw(6) == 0) {
        clvet_append(text, "(");
        append_choices(text, depth + 1);
        clvet_append(text, ")");
    } else {
        clvet_append(text, "%s", draw(4) ? DRAW_FROM(letters) : DRAW_FROM(others));
    }
    if (draw(5) == 0)
        clvet_append(text, "%s", DRAW_FROM(repeats));
}

/* Anchors stay outside groups, since glibc loses them when it copies a group for a repeat. */
static void append_choices(char **text, size_t depth)
{
    static const char *const starts[] = {"", "", "", "^", "\\<", "\\b", "\\`"};
    static const char *const ends[] = {"", "", "", "$", "\\>", "\\b", "\\'"};
    do {
        clvet_append(text, "%s", depth ? "" : DRAW_FROM(starts));
        for (size_t atoms = (depth ? 1 : 2) + draw(3); atoms > 0; atoms--)
            append_atom(text, depth);
        clvet_append(text, "%s", depth ? "" : DRAW_FROM(ends));
    } while (draw(depth ? 2 : 5) == 0 && (clvet_append(text, "|"), true));
}

static char *draw_name(void)
{
    static const char *const parts[] = {"a", "e", "f",  "ea", "/", "x",
                                        "1", "2", "12", "A",  "-", "."};
    char *name = NULL;
    for (size_t count = 1 + draw(9); count > 0; count--)
        clvet_append(&name, "%s", DRAW_FROM(parts));
    return name;
}

/* Returns whether any pattern matched. */
static bool check_name(const struct name_patterns *patterns, const regex_t *judges,
                       const char *list)
{
    char *name = draw_name();
    size_t first = 0;
    while (first < PATTERNS && regexec(&judges[first], name, 0, NULL, 0) != 0)
        first++;
    const char *place = find_name_pattern(patterns, name, name);
    size_t found = place ? strtoul(strrchr(place, ':') + 1, NULL, 10) - 1 : PATTERNS;
    if (found != first)
        fail_msg("%s matches line %zu, not %zu, of\n%s", name, first + 1, found + 1, list);
    free(name);
    return place != NULL;
}

static struct name_patterns load_text(const char *text)
{
    FILE *file = tmpfile();
    fputs(text, file);
    fflush(file);
    char *path = clvet_format("/proc/self/fd/%d", fileno(file));
    struct name_patterns patterns = load_name_patterns(&(struct words){&path, 1});
    free(path);
    fclose(file);
    return patterns;
}

UNIT_TEST(posix_expressions_mean_what_they_do_to_regexec)
{
    size_t matched = 0;
    for (size_t round = 0; round < LISTS; round++) {
        regex_t judges[PATTERNS];
        char *list = NULL;
        for (size_t i = 0; i < PATTERNS; i++) {
            char *text = NULL;
            append_choices(&text, 0);
            assert_int_equal(regcomp(&judges[i], text, REG_EXTENDED | REG_NOSUB), 0);
            clvet_append(&list, "%s\n", text);
            free(text);
        }
        struct name_patterns patterns = load_text(list);
        for (size_t i = 0; i < NAMES; i++)
            matched += check_name(&patterns, judges, list);
        free_name_patterns(&patterns);
        for (size_t i = 0; i < PATTERNS; i++)
            regfree(&judges[i]);
        free(list);
    }
    assert_in_range(matched, LISTS * NAMES / 10, LISTS * NAMES * 9 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(posix_expressions_mean_what_they_do_to_regexec)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
