/* All pieces are in one trie. Each outline is filed under the piece that the fewest others share,
 * so it is looked at only for names that have that one. */
#include "gate/outline_index.h"

#include "gate/outline.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The root is node 0, and stands for the empty piece. As a link, 0 means none. */
struct node {
    char letter;
    size_t child, sibling;
    size_t users; /* outlines that have the piece which ends here */
    struct filed_outline *filed;
    size_t seen_in; /* the number of the last name that had the piece */
    size_t next_seen;
};

struct filed_outline {
    size_t owner, piece_count;
    size_t *pieces; /* nodes */
    struct filed_outline *next;
};

struct outline_index {
    struct node *nodes;
    size_t node_count;
    size_t below_root[UINT8_MAX + 1]; /* where a list of siblings would be long */
    struct filed_outline *outlines;
    size_t outline_count, name_number;
};

static char fold(char letter)
{
    return (char)tolower((unsigned char)letter);
}

static size_t *link_to_child(struct outline_index *index, size_t node, char letter)
{
    size_t *link = node ? &index->nodes[node].child : &index->below_root[(uint8_t)letter];
    while (*link && index->nodes[*link].letter != letter)
        link = &index->nodes[*link].sibling;
    return link;
}

static size_t add_node(struct outline_index *index, char letter)
{
    index->nodes = clvet_grow(index->nodes, index->node_count, sizeof *index->nodes);
    index->nodes[index->node_count] = (struct node){letter};
    return index->node_count++;
}

static size_t add_piece(struct outline_index *index, const char *piece)
{
    size_t node = 0;
    for (; *piece; piece++) {
        size_t child = *link_to_child(index, node, fold(*piece));
        if (!child) {
            child = add_node(index, fold(*piece));
            *link_to_child(index, node, fold(*piece)) = child;
        }
        node = child;
    }
    index->nodes[node].users++;
    return node;
}

static void file_outline(struct outline_index *index, struct filed_outline *outline)
{
    struct node *rarest = &index->nodes[outline->piece_count ? outline->pieces[0] : 0];
    for (size_t i = 1; i < outline->piece_count; i++)
        if (index->nodes[outline->pieces[i]].users <= rarest->users)
            rarest = &index->nodes[outline->pieces[i]];
    outline->next = rarest->filed;
    rarest->filed = outline;
}

struct outline_index *index_outlines(const struct outline *outlines, size_t count)
{
    struct outline_index *index = clvet_allocate(1, sizeof *index);
    index->outlines = clvet_allocate(count, sizeof *index->outlines);
    index->outline_count = count;
    add_node(index, '\0');
    for (size_t i = 0; i < count; i++) {
        const struct words *pieces = &outlines[i].pieces;
        index->outlines[i] = (struct filed_outline){outlines[i].owner, pieces->count,
                                                    clvet_allocate(pieces->count, sizeof(size_t))};
        for (size_t p = 0; p < pieces->count; p++)
            index->outlines[i].pieces[p] = add_piece(index, pieces->items[p]);
    }
    for (size_t i = count; i-- > 0;)
        file_outline(index, &index->outlines[i]);
    return index;
}

void free_outline_index(struct outline_index *index)
{
    for (size_t i = 0; i < index->outline_count; i++)
        free(index->outlines[i].pieces);
    free(index->outlines);
    free(index->nodes);
    free(index);
}

/* Marks the pieces that the name has, and chains them to the root. */
static void find_pieces(struct outline_index *index, const char *name)
{
    char *text = clvet_allocate(strlen(name) + sizeof OUTLINE_START OUTLINE_END, 1), *end = text;
    for (*end++ = *OUTLINE_START; *name; name++)
        *end++ = fold(*name);
    *end = *OUTLINE_END;
    struct node *root = index->nodes;
    root->next_seen = 0;
    index->name_number++;
    for (const char *start = text; *start; start++) {
        size_t at = 0;
        for (const char *next = start; *next && (at = *link_to_child(index, at, *next)); next++) {
            struct node *node = &index->nodes[at];
            if (node->users == 0 || node->seen_in == index->name_number)
                continue;
            node->seen_in = index->name_number;
            node->next_seen = root->next_seen;
            root->next_seen = at;
        }
    }
    free(text);
}

static bool has_all_pieces(const struct outline_index *index, const struct filed_outline *outline)
{
    for (size_t i = 0; i < outline->piece_count; i++)
        if (index->nodes[outline->pieces[i]].seen_in != index->name_number)
            return false;
    return true;
}

void visit_fitting_outlines(struct outline_index *index, const char *name,
                            void (*visit)(size_t owner, void *context), void *context)
{
    find_pieces(index, name);
    size_t at = 0;
    do {
        for (const struct filed_outline *one = index->nodes[at].filed; one; one = one->next)
            if (has_all_pieces(index, one))
                visit(one->owner, context);
    } while ((at = index->nodes[at].next_seen));
}
