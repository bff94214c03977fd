#include "gate/expression.h"

#include "gate/rows.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_EXPRESSION_BYTES = 4096 };

static const char digits[] = "0123456789";

struct parser {
    const char *whole, *at;
    const struct lines *lines;
    struct expression expression;
    size_t depth;
};

static _Noreturn void refuse(const struct parser *parser, const char *reason)
{
    quit_at_line(parser->lines, "'%s' is not a regular expression: %s", parser->whole, reason);
}

static bool is_among(char symbol, const char *symbols)
{
    return symbol && strchr(symbols, symbol);
}

static struct token take(struct parser *parser, enum token_kind kind, size_t length)
{
    parser->at += length;
    return (struct token){kind, strndup(parser->at - length, length)};
}

static struct token take_as(struct parser *parser, enum token_kind kind, size_t length,
                            const char *text)
{
    parser->at += length;
    return (struct token){kind, strdup(text)};
}

/* The letter is the last of `length` characters. */
static struct token take_letter(struct parser *parser, size_t length)
{
    parser->at += length;
    char letter = parser->at[-1], text[] = {'\\', letter, '\0'};
    return (struct token){TOKEN_LETTER, strdup(text + !ispunct((unsigned char)letter)), letter};
}

/* The length of \x41, \x{41}, \pL or \p{Lu}, or 0. No name has a control character, so the \x17 of
 * 33\x17 is none of these. */
static size_t code_length(const char *at)
{
    if (is_among(at[1], "xpP") && at[2] == '{' && strchr(at, '}'))
        return strcspn(at, "}") + 1;
    if (at[1] == 'x' && is_among(at[2], "234567") && isxdigit((unsigned char)at[3]))
        return 4;
    return is_among(at[1], "pP") && isupper((unsigned char)at[2]) ? 3 : 0;
}

static struct token take_escape(struct parser *parser)
{
    char symbol = parser->at[1];
    if (!symbol)
        refuse(parser, "it ends with a backslash");
    if (is_among(symbol, "A`"))
        return take_as(parser, TOKEN_NAME_START, 2, "\\A");
    if (is_among(symbol, "z'"))
        return take_as(parser, TOKEN_NAME_END, 2, "\\z");
    if (is_among(symbol, "<>"))
        return take_as(parser, TOKEN_OTHER, 2, symbol == '<' ? "\\b(?=\\w)" : "\\b(?<=\\w)");
    if (is_among(symbol, "123456789"))
        return take_as(parser, TOKEN_OTHER, 2, (char[]){'\\', 'g', '{', symbol, '}', '\0'});
    if (is_among(symbol, "bBdDsSwW"))
        return take(parser, TOKEN_OTHER, 2);
    size_t length = code_length(parser->at);
    return length ? take(parser, TOKEN_OTHER, length) : take_letter(parser, 2);
}

static struct token take_class_member(struct parser *parser, bool has_escapes)
{
    const char *at = parser->at, *end = at[0] == '[' && at[1] == ':' ? strstr(at + 2, ":]") : NULL;
    if (end)
        return take(parser, TOKEN_OTHER, (size_t)(end - at) + 2);
    if (at[0] == '[' && is_among(at[1], ".=") && at[2] && at[3] == at[1] && at[4] == ']') {
        struct token letter = take_letter(parser, 3);
        parser->at += 2;
        return letter;
    }
    if (at[0] == '\\' && at[1] && has_escapes) {
        size_t length = is_among(at[1], "dDsSwWnrt") ? 2 : code_length(at);
        return length ? take(parser, TOKEN_OTHER, length) : take_letter(parser, 2);
    }
    return at[0] == '-' ? take(parser, TOKEN_OTHER, 1) : take_letter(parser, 1);
}

/* To POSIX a backslash in a class is itself, so [^\] is closed. */
static struct token take_class(struct parser *parser, bool has_escapes)
{
    const char *start = parser->at;
    struct token class = take(parser, TOKEN_OTHER, start[1] == '^' ? 2 : 1);
    for (const char *first = parser->at; *parser->at != ']' || parser->at == first;) {
        if (!*parser->at) {
            free(class.text);
            if (!has_escapes)
                refuse(parser, "a [ is not closed");
            parser->at = start;
            return take_class(parser, false);
        }
        struct token member = take_class_member(parser, has_escapes);
        clvet_append(&class.text, "%s", member.text);
        free(member.text);
    }
    clvet_append(&class.text, "%c", *parser->at++);
    return class;
}

static struct token take_opening(struct parser *parser)
{
    const char *at = parser->at;
    parser->depth++;
    if (at[1] != '?')
        return take(parser, TOKEN_OPEN, 1);
    size_t behind = at[2] == '<', flags = strspn(at + 2, "imsxU-");
    if (is_among(at[2 + behind], "=!"))
        return take(parser, TOKEN_LOOK_AROUND, 3 + behind);
    if (at[2 + (at[2] == 'P')] == '<' && strchr(at, '>'))
        return take(parser, TOKEN_OPEN, strcspn(at, ">") + 1);
    if (!is_among(at[2 + flags], ":)"))
        refuse(parser, "the flags after (? are i, m, s, x and U");
    parser->expression.may_ignore_case |= memchr(at + 2, 'i', flags) != NULL;
    parser->expression.has_other_flags |= memchr(at + 2, 'm', flags) || memchr(at + 2, 'x', flags);
    parser->depth -= at[2 + flags] == ')';
    return take(parser, at[2 + flags] == ')' ? TOKEN_OTHER : TOKEN_OPEN, 3 + flags);
}

static size_t take_number(struct parser *parser, size_t otherwise)
{
    size_t length = strspn(parser->at, digits), number = strtoul(parser->at, NULL, 10);
    parser->at += length;
    return length ? clvet_min(number, MAX_EXPRESSION_BYTES + 1) : otherwise;
}

/* Whether a name matches does not depend on a repeat's being lazy, so a ? after one is dropped. */
static struct token take_repeat(struct parser *parser)
{
    char symbol = *parser->at++;
    struct token repeat = {TOKEN_REPEAT, .least = symbol == '+',
                           .most = symbol == '?' ? 1 : SIZE_MAX};
    if (symbol == '{') {
        const char *inside = parser->at;
        repeat.most = repeat.least = take_number(parser, 0);
        if (is_among(*parser->at, SEPARATORS)) { /* a spreadsheet may have changed the comma */
            parser->at += 1 + strspn(parser->at + 1, " ");
            repeat.most = take_number(parser, SIZE_MAX);
        }
        if (parser->at == inside || *parser->at++ != '}')
            refuse(parser, "a { starts a count, as in a{2,3}; a choice is written (a|b)");
    }
    parser->at += *parser->at == '?';
    repeat.text = repeat.most == SIZE_MAX ? clvet_format("{%zu,}", repeat.least)
                                          : clvet_format("{%zu,%zu}", repeat.least, repeat.most);
    return repeat;
}

static struct token take_token(struct parser *parser)
{
    switch (*parser->at) {
    case '\0':
        return (struct token){TOKEN_END};
    case '\\':
        return take_escape(parser);
    case '[':
        return take_class(parser, true);
    case '(':
        return take_opening(parser);
    case ')':
        if (parser->depth == 0)
            return take_letter(parser, 1);
        parser->depth--;
        return take(parser, TOKEN_CLOSE, 1);
    case '|':
        return take(parser, TOKEN_OR, 1);
    case '^':
        return take(parser, TOKEN_NAME_START, 1);
    case '$':
        return take(parser, TOKEN_NAME_END, 1);
    case '.':
        return take(parser, TOKEN_OTHER, 1);
    default:
        return is_among(*parser->at, "*+?{") ? take_repeat(parser) : take_letter(parser, 1);
    }
}

static bool opens_group(const struct token *token)
{
    return token->kind == TOKEN_OPEN || token->kind == TOKEN_LOOK_AROUND;
}

/* The number of tokens up to the end of a group, with its repeats written out: x+ is xx*, and
 * x{2,3} is xxx?. Repeats of repeats multiply, so a short line can stand for a huge expression. */
static double expanded_length(const struct token **next)
{
    double finished = 0, last_atom = 0;
    while ((*next)->kind != TOKEN_END) {
        const struct token *token = (*next)++;
        if (token->kind == TOKEN_CLOSE)
            break;
        if (token->kind == TOKEN_REPEAT) {
            last_atom *=
                (double)(token->most == SIZE_MAX ? token->least + 1 : clvet_max(token->most, 1));
        } else {
            finished += last_atom;
            last_atom = opens_group(token) ? 1 + expanded_length(next) : 1;
        }
    }
    return finished + last_atom;
}

/* PCRE2 takes one repeat after an atom, so x*+ becomes (?:x*)+. */
static void group_earlier_repeat(struct token *tokens, struct token *repeat)
{
    struct token *atom = repeat;
    for (size_t depth = 0; atom > tokens && (depth > 0 || atom->kind == TOKEN_REPEAT);) {
        atom--;
        depth += atom->kind == TOKEN_CLOSE;
        depth -= depth > 0 && opens_group(atom);
    }
    char *opened = clvet_format("(?:%s", atom->text);
    free(atom->text);
    atom->text = opened;
    clvet_append(&repeat[-1].text, ")");
}

static _Noreturn void refuse_length(const struct lines *lines)
{
    quit_at_line(
        lines, "the expression, with its repeats written out, is longer than the limit of %d bytes",
        MAX_EXPRESSION_BYTES);
}

struct expression parse_expression(const char *text, const struct lines *lines)
{
    if (strlen(text) > MAX_EXPRESSION_BYTES)
        refuse_length(lines);
    struct token *tokens = clvet_allocate(strlen(text) + 1, sizeof *tokens);
    struct parser parser = {text, text, lines, {tokens}};
    for (struct token *token = tokens; (*token = take_token(&parser)).kind != TOKEN_END; token++) {
        if (token->kind != TOKEN_REPEAT)
            continue;
        if (token == tokens || opens_group(token - 1) || token[-1].kind == TOKEN_OR)
            refuse(&parser, "a repeat follows nothing; any text is written .*");
        if (token[-1].kind == TOKEN_REPEAT)
            group_earlier_repeat(tokens, token);
    }
    if (parser.depth > 0)
        refuse(&parser, "a ( is not closed");
    const struct token *first = tokens;
    if (expanded_length(&first) > MAX_EXPRESSION_BYTES)
        refuse_length(lines);
    return parser.expression;
}

void free_expression(struct expression *expression)
{
    for (struct token *token = expression->tokens; token->kind != TOKEN_END; token++)
        free(token->text);
    free(expression->tokens);
}

char *spell_for_pcre2(const struct expression *expression)
{
    size_t length = 0;
    for (const struct token *token = expression->tokens; token->kind != TOKEN_END; token++)
        length += strlen(token->text);
    char *text = clvet_allocate(length + 1, 1), *end = text;
    for (const struct token *token = expression->tokens; token->kind != TOKEN_END; token++)
        end = stpcpy(end, token->text);
    return text;
}
