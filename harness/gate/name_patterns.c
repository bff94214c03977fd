#include "gate/name_patterns.h"

#include "base/warnings.h"
#include "gate/matcher.h"
#include "gate/outline.h"
#include "gate/outline_index.h"
#include "gate/rows.h"

#include <stdlib.h>
#include <string.h>

struct name_pattern {
    struct matcher *matcher;
    char *text;
    bool may_ignore_case, is_useful;
};

static void add_outlines(struct name_patterns *patterns, const struct expression *expression)
{
    struct words texts = list_outlines(expression);
    for (size_t i = 0; i < texts.count; i++) {
        struct outline outline = {.owner = patterns->count};
        list_pieces(texts.items[i], &outline.pieces);
        patterns->outlines =
            clvet_grow(patterns->outlines, patterns->outline_count, sizeof outline);
        patterns->outlines[patterns->outline_count++] = outline;
    }
    free_words(&texts);
}

static void add_pattern(struct name_patterns *patterns, const struct lines *lines)
{
    struct expression expression = parse_expression(lines->text, lines);
    struct name_pattern pattern = {compile_matcher(&expression, lines),
                                   clvet_format("%s", lines->text), expression.may_ignore_case};
    add_outlines(patterns, &expression);
    free_expression(&expression);
    patterns->items = clvet_grow(patterns->items, patterns->count, sizeof pattern);
    patterns->items[patterns->count++] = pattern;
}

struct name_patterns load_name_patterns(const struct words *paths)
{
    struct name_patterns patterns = {0};
    for (size_t i = 0; i < paths->count; i++) {
        for (struct lines lines = open_lines(paths->items[i]); next_line(&lines);) {
            lines.text = read_row(lines.text).text;
            if (*lines.text)
                add_pattern(&patterns, &lines);
        }
    }
    patterns.index = index_outlines(patterns.outlines, patterns.outline_count);
    return patterns;
}

void free_name_patterns(struct name_patterns *patterns)
{
    for (size_t i = 0; i < patterns->count; i++) {
        free_matcher(patterns->items[i].matcher);
        free(patterns->items[i].text);
    }
    for (size_t i = 0; i < patterns->outline_count; i++)
        free_words(&patterns->outlines[i].pieces);
    free(patterns->items);
    free(patterns->outlines);
    free_outline_index(patterns->index);
}

struct search {
    const struct name_patterns *patterns;
    const char *name;
    size_t first; /* that has matched so far */
};

static void try_pattern(size_t position, void *context)
{
    struct search *search = context;
    if (position < search->first &&
        finds_match(search->patterns->items[position].matcher, search->name))
        search->first = position;
}

const char *find_name_pattern(const struct name_patterns *patterns, const char *case_name,
                              const char *test_name)
{
    if (patterns->count == 0)
        return NULL;
    struct search search = {patterns, case_name, patterns->count};
    visit_fitting_outlines(patterns->index, case_name, try_pattern, &search);
    search.name = test_name;
    visit_fitting_outlines(patterns->index, test_name, try_pattern, &search);
    return search.first < patterns->count ? place_of_matcher(patterns->items[search.first].matcher)
                                          : NULL;
}

static void mark_useful(struct name_patterns *patterns, struct name_pattern *pattern)
{
    pattern->is_useful = true;
    patterns->useful_count++;
}

struct offer {
    struct name_patterns *patterns;
    const char *name;
};

static void offer_to_pattern(size_t position, void *context)
{
    const struct offer *offer = context;
    struct name_pattern *pattern = &offer->patterns->items[position];
    if (!pattern->is_useful && finds_match(pattern->matcher, offer->name))
        mark_useful(offer->patterns, pattern);
}

void offer_name(struct name_patterns *patterns, const char *name)
{
    visit_fitting_outlines(patterns->index, name, offer_to_pattern,
                           &(struct offer){patterns, name});
}

void offer_benchmark(struct name_patterns *patterns, const char *test_name, size_t rank)
{
    char *stem = clvet_format(OUTLINE_START "%s/", test_name);
    for (size_t i = 0; i < patterns->outline_count; i++) {
        const struct outline *outline = &patterns->outlines[i];
        struct name_pattern *pattern = &patterns->items[outline->owner];
        if (!pattern->is_useful &&
            may_fit_benchmark(&outline->pieces, pattern->may_ignore_case, stem, rank))
            mark_useful(patterns, pattern);
    }
    free(stem);
}

void warn_of_useless_patterns(const struct name_patterns *patterns)
{
    size_t count = 0;
    for (size_t i = 0; i < patterns->count; i++)
        if (!patterns->items[i].is_useful)
            warn_of_entry(&count, "%s: '%s' matches no test, and no case",
                          place_of_matcher(patterns->items[i].matcher), patterns->items[i].text);
    warn_of_the_rest(count, "expressions match nothing");
}
