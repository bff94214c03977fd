#include "settings/keys.h"

#include "base/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *word, *vendor;
} spellings[] = {
    {"amd", "amd"},
    {"authenticamd", "amd"},
    {"advanced", "amd"},
    {"ati", "amd"},
    {"intel", "intel"},
    {"genuineintel", "intel"},
    {"nvidia", "nvidia"},
    {"arm", "arm"},
    {"qualcomm", "qualcomm"},
    {"apple", "apple"},
    {"imagination", "imagination"},
};

static const char *vendor_of(const char *word)
{
    for (size_t i = 0; i < CLVET_COUNT(spellings); i++)
        if (strcmp(word, spellings[i].word) == 0)
            return spellings[i].vendor;
    return NULL;
}

/* Lower-case runs of letters and digits, outside brackets and before an @. */
static struct words plain_words(const char *text)
{
    char *plain = clvet_format("%.*s", (int)strcspn(text, "@"), text);
    int depth = 0;
    for (char *at = plain; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        depth += byte == '(' || byte == '[';
        *at = (char)(depth == 0 && isalnum(byte) ? tolower(byte) : ' ');
        depth -= depth > 0 && (byte == ')' || byte == ']');
    }
    struct words words = {0};
    split_words(&words, plain);
    free(plain);
    return words;
}

static char *join_without(struct words *words, bool (*is_noise)(const char *word))
{
    char *key = clvet_format("%s", "");
    for (size_t i = 0; i < words->count; i++)
        if (!is_noise(words->items[i]))
            clvet_append(&key, "%s%s", *key ? " " : "", words->items[i]);
    free_words(words);
    return key;
}

static bool is_legal_form(const char *word)
{
    return find_name(
               (const char *[]){"inc", "corp", "corporation", "co", "ltd", "limited", "gmbh", NULL},
               word) >= 0;
}

char *vendor_key(const char *vendor)
{
    struct words words = plain_words(vendor);
    const char *known = words.count > 0 ? vendor_of(words.items[0]) : NULL;
    if (!known)
        return join_without(&words, is_legal_form);
    free_words(&words);
    return clvet_format("%s", known);
}

static bool is_decoration(const char *word)
{
    return vendor_of(word) || strcmp(word, "tm") == 0 || fnmatch("r[0-9]p[0-9]", word, 0) == 0 ||
           fnmatch("m[pc][0-9]*", word, 0) == 0;
}

char *device_key(const char *name)
{
    struct words words = plain_words(name);
    return join_without(&words, is_decoration);
}

bool same_key(char *(*key)(const char *), const char *a, const char *b)
{
    char *left = key(a), *right = key(b);
    bool same = strcmp(left, right) == 0;
    free(left);
    free(right);
    return same;
}

static unsigned long long nearest_power_of_four(size_t length)
{
    return 1ULL << (clvet_log2(length) + 1) / 2 * 2;
}

char *size_class(const struct clvet_problem *problem)
{
    char *text = problem->workload->dimensions[0] ? NULL : clvet_format("any");
    for (size_t i = 0; i < clvet_dimension_count(problem->workload); i++)
        clvet_append(&text, "%s%llu", i ? "x" : "", nearest_power_of_four(problem->dim[i]));
    return text;
}

static bool parse_size_class(const char *text, size_t rank, size_t *lengths)
{
    for (size_t i = 0; i < rank; i++) {
        char *end;
        lengths[i] = strtoul(text, &end, 10);
        if (lengths[i] < 1 || lengths[i] > CLVET_MAX_ELEMENTS ||
            *end != (i + 1 < rank ? 'x' : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

bool is_size_class(const char *text, const struct clvet_workload *workload)
{
    size_t lengths[CLVET_MAX_DIMENSIONS];
    return parse_size_class(text, clvet_dimension_count(workload), lengths);
}

bool is_in_size_class(const char *size_class, const struct clvet_problem *problem)
{
    size_t rank = clvet_dimension_count(problem->workload), lengths[CLVET_MAX_DIMENSIONS];
    bool is_in = parse_size_class(size_class, rank, lengths);
    for (size_t i = 0; i < rank && is_in; i++)
        is_in = nearest_power_of_four(lengths[i]) == nearest_power_of_four(problem->dim[i]);
    return is_in;
}
