#include "gate/matcher.h"

#include <stdlib.h>
#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* An honest expression takes a few steps for each of its bytes and each letter of the name. */
enum { FREE_STEPS = 10000, STEPS_PER_BYTE = 100, AUTOMATON_WORDS = 2000 };

struct matcher {
    pcre2_code *code;
    pcre2_match_context *limit;
    bool has_run_away;
    char *place;
};

struct matcher *compile_matcher(const struct expression *expression, const struct lines *lines)
{
    /* PCRE2 counts steps afresh at each place where it tries a match. So there is only one. */
    char *spelling = spell_for_pcre2(expression), *text = clvet_format(".*?(?:%s)", spelling);
    int error;
    PCRE2_SIZE offset;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                      PCRE2_ANCHORED | PCRE2_DOTALL | PCRE2_DOLLAR_ENDONLY, &error, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR message[128];
        pcre2_get_error_message(error, message, sizeof message);
        quit_at_line(lines, "'%s' is not a regular expression: %s", lines->text, message);
    }
    struct matcher *matcher = clvet_allocate(1, sizeof *matcher);
    *matcher = (struct matcher){code, pcre2_match_context_create(NULL),
                                .place = clvet_format("%s:%zu", lines->path, lines->number)};
    pcre2_set_match_limit(matcher->limit, FREE_STEPS + STEPS_PER_BYTE * (uint32_t)strlen(text));
    free(text);
    free(spelling);
    return matcher;
}

void free_matcher(struct matcher *matcher)
{
    pcre2_code_free(matcher->code);
    pcre2_match_context_free(matcher->limit);
    free(matcher->place);
    free(matcher);
}

const char *place_of_matcher(const struct matcher *matcher)
{
    return matcher->place;
}

/* Backtracking is the faster way, but takes for ever on the likes of (.*)*x. PCRE2's automaton
 * reads each letter once, though it knows no back references. */
bool finds_match(struct matcher *matcher, const char *name)
{
    static pcre2_match_data *match; /* has 20 KB of working memory, so all share it */
    if (!match)
        match = pcre2_match_data_create(1, NULL);
    PCRE2_SPTR subject = (PCRE2_SPTR)name;
    int result = PCRE2_ERROR_MATCHLIMIT, workspace[AUTOMATON_WORDS];
    if (!matcher->has_run_away)
        result = pcre2_match(matcher->code, subject, strlen(name), 0, 0, match, matcher->limit);
    matcher->has_run_away = result < PCRE2_ERROR_NOMATCH;
    if (matcher->has_run_away)
        result = pcre2_dfa_match(matcher->code, subject, strlen(name), 0, PCRE2_DFA_SHORTEST, match,
                                 matcher->limit, workspace, AUTOMATON_WORDS);
    if (result < PCRE2_ERROR_NOMATCH)
        quit(WRONG_CALL, "%s: the expression takes too many steps on %s; write a simpler one",
             matcher->place, name);
    return result >= 0;
}
