#include "kernel_files/sections.h"

#include "kernel_files/expression.h"
#include "kernel_files/inputs.h"
#include "kernel_files/keys.h"
#include "kernel_files/source.h"

#include <string.h>
#include <strings.h>

enum section { CONFIG, TEST, PROGRAM_SOURCE, NO_SECTION };

struct walk {
    struct reader *reader;
    char *line; /* the next one */
    size_t number;
    enum section section;
    struct file_test *defaults, *test;
    struct phrase source; /* of [program source] */
};

static char *line_after(const char *line)
{
    line += strcspn(line, "\n");
    return (char *)line + (*line == '\n');
}

static enum section section_at(const char *line)
{
    static const char *const names[] = {"config", "test", "program source"};
    line += strspn(line, " \t");
    if (*line != '[')
        return NO_SECTION;
    line += 1 + strspn(line + 1, " \t");
    for (size_t i = 0; i < CLVET_COUNT(names); i++) {
        size_t length = strlen(names[i]);
        if (strncasecmp(line, names[i], length) == 0 &&
            line[length + strspn(line + length, " \t")] == ']')
            return (enum section)i;
    }
    return NO_SECTION;
}

/* Doxygen's comments start in the same way, but have no section and another end. */
const char *find_annotation(const char *source)
{
    for (const char *at = source, *end; (at = strstr(at, "/*!")); at = end) {
        at += strlen("/*!");
        end = strstr(at, "*/") ? strstr(at, "*/") : at + strlen(at);
        if (*end && end > at && end[-1] == '!' && memchr(at, ':', (size_t)(end - at)))
            return at;
        for (const char *line = at; line < end; line += strcspn(line, "\n*") + 1)
            if (section_at(line) != NO_SECTION)
                return at;
    }
    return NULL;
}

bool has_ending(const char *path, const char *ending)
{
    size_t length = strlen(path);
    return length >= strlen(ending) && strcasecmp(path + length - strlen(ending), ending) == 0;
}

/* Turns a comment, no-break spaces and a backslash at the end into spaces. Returns whether there
 * was that backslash. */
static bool clean_line(char *line)
{
    size_t length = strcspn(line, "\n"), kept = 0;
    for (bool is_quoted = false; kept < length && (is_quoted || line[kept] != '#'); kept++) {
        is_quoted ^=
            line[kept] == '"' && (is_quoted || memchr(line + kept + 1, '"', length - kept - 1));
        if (strncmp(line + kept, "\xC2\xA0", 2) == 0)
            memset(line + kept, ' ', 2);
    }
    while (kept > 0 && strchr(" \t", line[kept - 1]))
        kept--;
    bool goes_on = kept > 0 && line[kept - 1] == '\\';
    memset(line + kept - goes_on, ' ', length - kept + goes_on);
    return goes_on;
}

/* Where the value starts, if the line starts with a key; else NULL. */
static char *value_at(char *line)
{
    line += strspn(line, " \t");
    size_t length = name_length(line);
    line += length + strspn(line + length, " \t");
    return length && *line == ':' ? line + 1 : NULL;
}

static void step(struct walk *walk)
{
    walk->line = line_after(walk->line);
    walk->number++;
}

/* A value goes on after a backslash, and past lines that are only a comment. */
static void read_entry(struct walk *walk, bool goes_on)
{
    struct reader *reader = walk->reader;
    char *key = walk->line + strspn(walk->line, " \t");
    reader->at = value_at(key);
    if (!reader->at) {
        reader->at = key;
        refuse(reader,
               "a line is a key, a colon and a value, and this starts with %s; to go on from "
               "the line above, end that with \\",
               next_word(reader));
    }
    if (walk->section != CONFIG && walk->section != TEST)
        refuse(reader, "[config] or [test] must come before the first key");
    for (step(walk);
         goes_on && *walk->line && !value_at(walk->line) && section_at(walk->line) == NO_SECTION;
         step(walk)) {
        bool is_comment = walk->line[strspn(walk->line, " \t")] == '#';
        goes_on = clean_line(walk->line) || is_comment;
    }
    if (walk->line[-1] == '\n')
        walk->line[-1] = '\0';
    key[name_length(key)] = '\0';
    read_key(reader, key, walk->section == CONFIG ? walk->defaults : walk->test,
             walk->section == CONFIG);
}

static void begin_test(struct walk *walk)
{
    struct kernel_file *file = walk->reader->file;
    if (file->expects_build_failure)
        refuse(walk->reader, "a file whose build should fail cannot have a [test]");
    if (file->test_count == MOST_TESTS_IN_A_FILE)
        refuse(walk->reader, "a file may have %d tests", MOST_TESTS_IN_A_FILE);
    struct file_test *test = walk->test = keep_zeros(file, 1, sizeof *test);
    *test = *walk->defaults;
    test->line = walk->number;
    test->name = NULL;
    test->shapes.is_inherited = test->bench_shapes.is_inherited = true;
    file->tests = keep_growing(file, file->tests, file->test_count, sizeof(struct file_test *));
    file->tests[file->test_count++] = test;
}

static void begin_section(struct walk *walk)
{
    struct reader *reader = walk->reader;
    enum section section = section_at(walk->line);
    size_t length = strcspn(walk->line, "\n");
    if (section == NO_SECTION)
        refuse(reader, "the sections are [config], [test] and [program source], not %.*s",
               (int)clvet_min(strcspn(walk->line, "]\n") + 1, clvet_min(length, 60)), walk->line);
    const char *rest = strchr(walk->line, ']') + 1;
    if (rest + strspn(rest, " \t") < walk->line + length)
        refuse(reader, "a section's name has a line to itself");
    if (section == CONFIG && (walk->section == CONFIG || walk->test))
        refuse(reader, "there is one [config], before the first [test]");
    if (section == TEST)
        begin_test(walk);
    walk->section = section;
    reader->given_keys = 0;
    step(walk);
    if (section != PROGRAM_SOURCE)
        return;
    struct phrase source = {walk->line, walk->number};
    while (*walk->line && section_at(walk->line) == NO_SECTION)
        step(walk);
    source.text = keep_text(reader->file, source.text, (size_t)(walk->line - source.text));
    walk->source = source;
}

static void walk_through(struct walk *walk)
{
    while (*walk->line) {
        walk->reader->line = walk->number;
        bool goes_on = clean_line(walk->line);
        char first = walk->line[strspn(walk->line, " \t")];
        if (first == '[')
            begin_section(walk);
        else if (first && first != '\n')
            read_entry(walk, goes_on);
        else
            step(walk);
    }
}

/* It would never run, and the file would pass without it. */
static void refuse_stray_test(struct reader *reader, const char *text, const char *start,
                              const char *end)
{
    size_t number = 1;
    for (const char *line = text; *line; line = line_after(line), number++)
        if ((!start || line < start || line > end) && section_at(line) == TEST)
            refuse_line(reader, number,
                        "this [test] is outside the file's one /*! ... !*/ comment");
}

static void enter_annotation(struct walk *walk, const char *text)
{
    const char *start = find_annotation(text), *end = start ? strstr(start, "*/") : NULL;
    for (const char *at = text; start && at < start; at++)
        walk->number += *at == '\n';
    if (start && !end)
        refuse_line(walk->reader, walk->number, "the comment is not closed with !*/");
    refuse_stray_test(walk->reader, text, start, end);
    size_t length = start ? (size_t)(end - start) - (end > start && end[-1] == '!') : 0;
    walk->line = keep_text(walk->reader->file, start ? start : "", length);
}

void read_sections(struct reader *reader)
{
    struct kernel_file *file = reader->file;
    char *text = read_text(reader, file->path);
    struct walk walk = {reader, text, 1, NO_SECTION, keep_zeros(file, 1, sizeof *walk.defaults)};
    walk.defaults->file = file;
    bool is_source = !has_ending(file->path, ".program_test");
    if (is_source)
        enter_annotation(&walk, text);
    walk_through(&walk);
    file->kernel = walk.defaults->launch.kernel.text;

    reader->line = reader->source_file.line;
    const char *path = reader->source_file.text;
    if (path && walk.source.text)
        refuse(reader, "there is both a program_source_file and a [program source]");
    if (!path && !walk.source.text && !is_source)
        refuse(reader, "it has neither a program_source_file nor a [program source]");
    if (file->newest_c && file->newest_c < file->oldest_c)
        refuse(reader, "clc_version_max is below clc_version_min");
    struct phrase source = path               ? (struct phrase){read_text(reader, path), 1}
                           : walk.source.text ? walk.source
                                              : (struct phrase){text, 1};
    if (!source.text[strspn(source.text, " \t\n")])
        refuse(reader, "the source is empty");
    file->source = insert_headers(reader, path ? path : file->path, source.line, source.text);
}
