/* Splits a regular expression into tokens, each with its spelling for PCRE2.
 *
 * deqp-runner's syntax is nearly PCRE2's. But lists were also written for POSIX's extended syntax
 * with GNU's additions, of which PCRE2 would silently misread \< and \>, a{,3}, a*+, [[.-.]] and a
 * backslash before any other letter. Where the two disagree, as on [\w] or a+?, deqp-runner wins.
 */
#ifndef HARNESS_GATE_EXPRESSION_H
#define HARNESS_GATE_EXPRESSION_H

#include "base/lines.h"

enum token_kind {
    TOKEN_END,
    TOKEN_LETTER, /* any one character that stands for itself */
    TOKEN_NAME_START,
    TOKEN_NAME_END,
    TOKEN_OTHER, /* a class, a word's edge, a back reference or flags */
    TOKEN_OPEN,
    TOKEN_LOOK_AROUND, /* opens a group too */
    TOKEN_CLOSE,
    TOKEN_OR,
    TOKEN_REPEAT,
};

struct token {
    enum token_kind kind;
    char *text;
    char letter;
    size_t least, most; /* of a repeat; SIZE_MAX is without end */
};

struct expression {
    struct token *tokens; /* up to a TOKEN_END */
    bool may_ignore_case, has_other_flags;
};

/* Quits with the place of `lines` if the text is malformed or too long. */
struct expression parse_expression(const char *text, const struct lines *lines);
void free_expression(struct expression *expression);

/* For free(). */
char *spell_for_pcre2(const struct expression *expression);

#endif
