#include "kernel_files/expression.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEPTH = 64 };

/* A flaw travels with its value, so that `N == 0 || M % N == 0` has none. */
struct value {
    struct number number;
    const char *flaw;
};

struct parser {
    const char *at;
    const struct scope *scope;
    struct evaluation *result;
    size_t depth;
};

static struct value whole(int64_t number)
{
    return (struct value){{false, number, (double)number}};
}

static struct value real(double number)
{
    return (struct value){{true, 0, number}};
}

static struct value flawed(const char *flaw)
{
    return (struct value){.flaw = flaw};
}

/* The first mistake counts, and ends the reading. */
CLVET_PRINTF(2, 3) static struct value mistake(struct parser *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!*parser->result->flaw)
        vsnprintf(parser->result->flaw, sizeof parser->result->flaw, format, arguments);
    va_end(arguments);
    parser->at = "";
    return whole(1);
}

static const char *next_token(const struct parser *parser)
{
    return parser->at + strspn(parser->at, " \t\n");
}

static bool take(struct parser *parser, const char *token)
{
    bool is_there = strncmp(next_token(parser), token, strlen(token)) == 0;
    if (is_there)
        parser->at = next_token(parser) + strlen(token);
    return is_there;
}

static void expect(struct parser *parser, const char *token)
{
    if (!take(parser, token))
        mistake(parser, "a '%s' is missing", token);
}

size_t name_length(const char *text)
{
    size_t length = 0;
    while (text[length] == '_' || (length ? isalnum : isalpha)((unsigned char)text[length]))
        length++;
    return length;
}

static struct value calculate_reals(char sign, double a, double b)
{
    if (!strchr("+-*/", sign))
        return flawed("%, shifts and bit operations need whole numbers");
    return real(sign == '+' ? a + b : sign == '-' ? a - b : sign == '*' ? a * b : a / b);
}

/* '<' and '>' are the shifts. */
static struct value calculate_wholes(char sign, int64_t a, int64_t b)
{
    static const char *const overflow = "a number passes 64 bits";
    int64_t result;
    if (strchr("/%", sign) && (b == 0 || (a == INT64_MIN && b == -1)))
        return flawed(b ? overflow : "it divides by zero");
    if (strchr("<>", sign) && (b < 0 || b > 62))
        return flawed("a shift must be from 0 to 62");
    switch (sign) {
    case '+':
        return __builtin_add_overflow(a, b, &result) ? flawed(overflow) : whole(result);
    case '-':
        return __builtin_sub_overflow(a, b, &result) ? flawed(overflow) : whole(result);
    case '*':
        return __builtin_mul_overflow(a, b, &result) ? flawed(overflow) : whole(result);
    case '<':
        return calculate_wholes('*', a, INT64_C(1) << b);
    case '>':
        return whole(a >> b);
    case '/':
        return whole(a / b);
    case '%':
        return whole(a % b);
    default:
        return whole(sign == '&' ? a & b : sign == '|' ? a | b : a ^ b);
    }
}

static struct value calculate(char sign, struct value a, struct value b)
{
    if (a.flaw || b.flaw)
        return a.flaw ? a : b;
    return a.number.is_real || b.number.is_real
               ? calculate_reals(sign, a.number.real, b.number.real)
               : calculate_wholes(sign, a.number.whole, b.number.whole);
}

static bool is_less(struct number a, struct number b)
{
    return a.is_real || b.is_real ? a.real < b.real : a.whole < b.whole;
}

/* Longer tokens stand before those that start them. */
static const struct operation {
    const char *token;
    int precedence;
    enum { ARITHMETIC, COMPARISON, LOGIC } kind;
} operations[] = {
    {"||", 1, LOGIC},
    {"&&", 2, LOGIC},
    {"|", 3},
    {"^", 4},
    {"&", 5},
    {"==", 6, COMPARISON},
    {"!=", 6, COMPARISON},
    {"<<", 8},
    {">>", 8},
    {"<=", 7, COMPARISON},
    {">=", 7, COMPARISON},
    {"<", 7, COMPARISON},
    {">", 7, COMPARISON},
    {"+", 9},
    {"-", 9},
    {"*", 10},
    {"/", 10},
    {"%", 10},
};

static struct value apply(const struct operation *operation, struct value a, struct value b)
{
    const char *token = operation->token;
    if (operation->kind == LOGIC && !a.flaw && (a.number.real != 0) == (*token == '|'))
        return whole(*token == '|');
    if (operation->kind == ARITHMETIC || a.flaw || b.flaw)
        return calculate(*token, a, b);
    if (operation->kind == LOGIC)
        return whole(b.number.real != 0);
    const char *order = is_less(a.number, b.number) ? "<" : is_less(b.number, a.number) ? ">" : "=";
    return whole(*token == '!' ? *order != '=' : strstr(token, order) != NULL);
}

static struct value parse_choice(struct parser *parser);

static struct value parse_call(struct parser *parser, const char *name, int length)
{
    struct value a = parse_choice(parser);
    expect(parser, ",");
    struct value b = parse_choice(parser);
    expect(parser, ")");
    struct value blocks = calculate('/', calculate('+', a, calculate('-', b, whole(1))), b);
    if (strncmp(name, "divide_up(", (size_t)length + 1) == 0)
        return blocks;
    if (strncmp(name, "round_up(", (size_t)length + 1) == 0)
        return calculate('*', blocks, b);
    if (strncmp(name, "min(", (size_t)length + 1) != 0 &&
        strncmp(name, "max(", (size_t)length + 1) != 0)
        return mistake(parser, "the functions are min, max, divide_up and round_up, not %.*s",
                       length, name);
    return a.flaw || (!b.flaw && is_less(a.number, b.number) == (name[1] == 'i')) ? a : b;
}

static struct value parse_name(struct parser *parser, size_t length)
{
    const char *name = parser->at;
    const struct scope *scope = parser->scope;
    parser->at += length + (name[length] == '(');
    if (name[length] == '(')
        return parse_call(parser, name, (int)length);
    for (size_t i = 0; scope && i < scope->count; i++) {
        if (strlen(scope->names[i]) != length || strncmp(scope->names[i], name, length) != 0)
            continue;
        if (i < scope->usable_count)
            return whole(scope->values[i]);
        return mistake(parser,
                       "data cannot depend on %s, since it is the same for every setting "
                       "and device",
                       scope->names[i]);
    }
    return scope ? mistake(parser, "%.*s is neither a dimension nor a parameter", (int)length, name)
                 : whole(1);
}

static struct value parse_number(struct parser *parser)
{
    char *whole_end, *real_end;
    double fraction = strtod(parser->at, &real_end);
    errno = 0;
    int64_t integer = strtoll(parser->at, &whole_end, 0);
    if (real_end == parser->at)
        return *parser->at ? mistake(parser, "a number or a name should stand at '%.*s'",
                                     (int)clvet_min(strcspn(parser->at, " \t\n"), 20), parser->at)
                           : mistake(parser, "a number or a name is missing");
    bool is_real = real_end > whole_end;
    const char *start = parser->at;
    parser->at = real_end + (is_real && *real_end == 'f');
    if (name_length(parser->at))
        return mistake(parser, "%.*s is not a number",
                       (int)(parser->at + name_length(parser->at) - start), start);
    return is_real ? real(fraction) : errno ? flawed("a number passes 64 bits") : whole(integer);
}

static struct value parse_operand(struct parser *parser)
{
    if (++parser->depth > MOST_DEPTH)
        return mistake(parser, "it is nested more than %d deep", MOST_DEPTH);
    struct value value;
    parser->at = next_token(parser);
    if (take(parser, "(")) {
        value = parse_choice(parser);
        expect(parser, ")");
    } else if (take(parser, "-")) {
        value = calculate('*', whole(-1), parse_operand(parser));
    } else if (take(parser, "+")) {
        value = parse_operand(parser);
    } else if (take(parser, "!")) {
        value = parse_operand(parser);
        value.number = whole(value.number.real == 0).number;
    } else {
        size_t length = name_length(parser->at);
        value = length ? parse_name(parser, length) : parse_number(parser);
    }
    parser->depth--;
    return value;
}

static const struct operation *next_operation(const struct parser *parser)
{
    for (size_t i = 0; i < CLVET_COUNT(operations); i++)
        if (strncmp(next_token(parser), operations[i].token, strlen(operations[i].token)) == 0)
            return &operations[i];
    return NULL;
}

static struct value parse_operations(struct parser *parser, int least_precedence)
{
    struct value value = parse_operand(parser);
    for (const struct operation *operation;
         (operation = next_operation(parser)) && operation->precedence >= least_precedence;) {
        take(parser, operation->token);
        value = apply(operation, value, parse_operations(parser, operation->precedence + 1));
    }
    return value;
}

static struct value parse_choice(struct parser *parser)
{
    struct value condition = parse_operations(parser, 1);
    if (!take(parser, "?"))
        return condition;
    parser->depth++;
    struct value chosen = parse_choice(parser);
    expect(parser, ":");
    struct value other = parse_choice(parser);
    parser->depth--;
    return condition.flaw ? condition : condition.number.real != 0 ? chosen : other;
}

struct evaluation evaluate_text(const char *text, const struct scope *scope)
{
    struct evaluation result = {0};
    struct parser parser = {text, scope, &result};
    struct value value = parse_choice(&parser);
    if (value.flaw && scope)
        mistake(&parser, "%s", value.flaw);
    result.number = value.number;
    result.end = *result.flaw ? text : parser.at;
    return result;
}
