#include "gate/outline.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Past these, a gap takes the place of the details. That is always right, only less telling. */
enum { MOST_COMBINATIONS = 24, MOST_JOINS = 4096 };

static const struct words gap = {(char *[]){OUTLINE_GAP}, 1};

static struct words one_outline(const char *text)
{
    struct words outlines = {0};
    add_word(&outlines, text);
    return outlines;
}

static void move_outlines(struct words *to, struct words from)
{
    for (size_t i = 0; i < from.count; i++)
        add_word(to, from.items[i]);
    free_words(&from);
}

static struct words combine(const struct words *heads, const char *between,
                            const struct words *tails)
{
    struct words outlines = {0};
    for (size_t h = 0; h < heads->count; h++) {
        for (size_t t = 0; t < tails->count; t++) {
            outlines.items = clvet_grow(outlines.items, outlines.count, sizeof *outlines.items);
            outlines.items[outlines.count++] =
                clvet_format("%s%s%s", heads->items[h], between, tails->items[t]);
        }
    }
    return outlines;
}

/* Choices in a row multiply. Where they would make too many, the side with fewer becomes a gap. */
static struct words join(const struct words *heads, const char *between, const struct words *tails)
{
    if (heads->count == 1 || tails->count == 1 || heads->count * tails->count <= MOST_COMBINATIONS)
        return combine(heads, between, tails);
    return heads->count < tails->count ? combine(&gap, "", tails) : combine(heads, "", &gap);
}

/* Nothing, one, or a first and a last with a gap between them. Consumes `once`. */
static struct words repeat(struct words once, const struct token *token)
{
    if (once.count == 1 ? strcmp(once.items[0], OUTLINE_GAP) == 0
                        : once.count > MOST_COMBINATIONS) {
        free_words(&once);
        return one_outline(OUTLINE_GAP);
    }
    struct words outlines = token->most > 1 ? join(&once, OUTLINE_GAP, &once) : (struct words){0};
    if (token->least == 0)
        add_word(&outlines, "");
    move_outlines(&outlines, once);
    return outlines;
}

static struct words take_choices(const struct token **next);

static struct words take_letters(const struct token **next)
{
    size_t count = 1;
    while ((*next)[count].kind == TOKEN_LETTER && (*next)[count + 1].kind != TOKEN_REPEAT)
        count++;
    char *letters = clvet_allocate(count + 1, 1);
    for (size_t i = 0; i < count; i++)
        letters[i] = (*next)++->letter;
    struct words outlines = one_outline(letters);
    free(letters);
    return outlines;
}

static struct words take_atom(const struct token **next)
{
    enum token_kind kind = (*next)->kind;
    if (kind == TOKEN_LETTER)
        return take_letters(next);
    ++*next;
    if (kind == TOKEN_NAME_START)
        return one_outline(OUTLINE_GAP OUTLINE_START);
    if (kind == TOKEN_NAME_END)
        return one_outline(OUTLINE_END OUTLINE_GAP);
    if (kind == TOKEN_OTHER)
        return one_outline(OUTLINE_GAP);
    struct words inside = take_choices(next);
    ++*next;
    if (kind == TOKEN_OPEN)
        return inside;
    free_words(&inside);
    return one_outline(OUTLINE_GAP);
}

static bool ends_sequence(const struct token *token)
{
    return token->kind == TOKEN_END || token->kind == TOKEN_OR || token->kind == TOKEN_CLOSE;
}

static struct words take_sequence(const struct token **next)
{
    struct words outlines = one_outline("");
    for (size_t joins = 0; !ends_sequence(*next);) {
        struct words heads = outlines, tails = take_atom(next);
        while ((*next)->kind == TOKEN_REPEAT)
            tails = repeat(tails, (*next)++);
        if (joins <= MOST_JOINS) {
            joins += heads.count;
            outlines = join(&heads, "", joins <= MOST_JOINS ? &tails : &gap);
            free_words(&heads);
        }
        free_words(&tails);
    }
    return outlines;
}

static struct words take_choices(const struct token **next)
{
    struct words outlines = take_sequence(next);
    while ((*next)->kind == TOKEN_OR) {
        ++*next;
        move_outlines(&outlines, take_sequence(next));
    }
    return outlines;
}

struct words list_outlines(const struct expression *expression)
{
    const struct token *next = expression->tokens;
    return expression->has_other_flags ? one_outline(OUTLINE_GAP) : take_choices(&next);
}

void list_pieces(const char *outline, struct words *pieces)
{
    char *copy = clvet_format("%s", outline), *rest = NULL;
    for (char *piece = strtok_r(copy, OUTLINE_GAP, &rest); piece;
         piece = strtok_r(NULL, OUTLINE_GAP, &rest))
        add_word(pieces, piece);
    free(copy);
}

/* A piece lies within the stem, or else ends with a part of a shape, which follows the stem's last
 * slash. */
static bool piece_fits(const char *piece, bool may_ignore_case, const char *stem, size_t rank)
{
    const char *slash = strrchr(piece, '/'), *shape = slash ? slash + 1 : piece;
    size_t length = strspn(shape, may_ignore_case ? "0123456789xX" : "0123456789x");
    bool is_last = strcmp(shape + length, OUTLINE_END) == 0;
    if (shape[length] == '\0' || is_last) {
        size_t dimensions = 1, head = (size_t)(shape - piece), room = strlen(stem);
        for (size_t i = 0; i < length; i++)
            dimensions += shape[i] == 'x' || shape[i] == 'X';
        bool is_test = is_last && slash && length == 0;
        if ((slash && is_last ? dimensions == rank : dimensions <= rank) && !is_test &&
            head <= room &&
            (may_ignore_case ? strncasecmp : strncmp)(stem + room - head, piece, head) == 0)
            return true;
    }
    return (may_ignore_case ? strcasestr(stem, piece) : strstr(stem, piece)) != NULL;
}

bool may_fit_benchmark(const struct words *pieces, bool may_ignore_case, const char *stem,
                       size_t rank)
{
    for (size_t i = 0; i < pieces->count; i++)
        if (!piece_fits(pieces->items[i], may_ignore_case, stem, rank))
            return false;
    return true;
}
