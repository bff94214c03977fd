/* Text that crosses the runner's border: messages, shell words, JSON strings and quantities. */
#ifndef HARNESS_BASE_TEXT_H
#define HARNESS_BASE_TEXT_H

#include <clvet/support.h>

#include <jansson.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum exit_status { GATE_PASSED = 0, GATE_FAILED = 1, WRONG_CALL = 2, ALL_SKIPPED = 77 };

/* Both print "clvet: <message>" to stderr. */
void warn(const char *format, ...) CLVET_PRINTF(1, 2);
_Noreturn void quit(enum exit_status status, const char *format, ...) CLVET_PRINTF(2, 3);

/* A list that owns copies of its strings. */
struct words {
    char **items;
    size_t count;
};

void add_word(struct words *words, const char *word);
bool contains_word(const struct words *words, const char *word);
void free_words(struct words *words);

/* Returns the index of `name` in a list that ends with NULL, or -1. */
int find_name(const char *const *names, const char *name);

/* Returns what follows "<name>=" in the last of `pairs` that starts so, or NULL. */
const char *find_assignment(const struct words *pairs, const char *name);

/* Adds the words of `line`, with quotes and backslashes read as a POSIX shell would, but nothing
 * expanded. Returns false if a quote is not closed. */
bool split_words(struct words *words, const char *line);

/* Appends a word to a command, quoted so that a shell takes it literally. */
void append_shell_word(char **command, const char *word);

/* Appends "<option> <value>" for each value. */
void append_option(char **command, const char *option, const struct words *values);

/* Parses all of `text` as a decimal number of at most `most`. */
bool parse_count(const char *text, uint64_t most, uint64_t *count);

/* The number of single-character edits between two names. */
size_t edit_distance(const char *a, const char *b);

/* A driver's bytes as a JSON string that is also safe to print: trimmed, with control characters
 * (except line breaks) and bytes that are not UTF-8 replaced. */
json_t *json_text(const char *text);
json_t *json_words(const struct words *words);

/* Members of a record; "" and 0 if missing. */
const char *text_of(const json_t *record, const char *key);
double number_of(const json_t *record, const char *key);
bool has_text(const json_t *record, const char *key, const char *text);
bool has_flag(const json_t *record, const char *key);

/* Adds the member first if it is missing. `create` is json_object or json_array. */
json_t *member_or_new(json_t *object, const char *key, json_t *(*create)(void));

/* FNV-1a, to tell whether two lists or files are the same. Start from EMPTY_HASH. */
#define EMPTY_HASH UINT64_C(0xCBF29CE484222325)
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count);
json_t *json_hash(uint64_t hash);

/* Short enough to return by value and use as `format_bytes(n).text`. */
struct quantity {
    char text[32];
};

struct quantity format_bytes(double bytes);
struct quantity format_duration(double nanoseconds);

/* Three significant digits, without an exponent. */
struct quantity format_figure(double value, const char *unit);

#endif
