#include <clvet/registry.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Drivers cannot see embedded files, so includes are resolved here. The #line directives keep
 * build logs pointing into the real files. */
static void expand(const char *name, char **text, char **included)
{
    if (clvet_has_word(*included, name))
        return;
    clvet_append(included, " %s", name);
    const struct clvet_source *source = clvet_find_source(name);
    if (!source)
        clvet_fail("no kernel file called %s is built into this program", name);

    clvet_append(text, "#line 1 \"%s\"\n", name);
    const char *pending = source->text;
    int number = 1;
    for (const char *line = source->text; *line; number++) {
        const char *next = line + strcspn(line, "\n");
        next += *next == '\n';
        char other[256];
        const char *included_name = NULL;
        if (sscanf(line, "#include \"%255[^\"\n]\"", other) == 1) /* files have no folders here */
            included_name = strrchr(other, '/') ? strrchr(other, '/') + 1 : other;
        if (included_name && clvet_find_source(included_name)) {
            clvet_append(text, "%.*s", (int)(line - pending), pending);
            expand(included_name, text, included);
            clvet_append(text, "#line %d \"%s\"\n", number + 1, name);
            pending = next;
        }
        line = next;
    }
    clvet_append(text, "%s\n", pending);
}

char *clvet_load_source(const char *name)
{
    char *text = NULL;
    char *included = clvet_format(" ");
    expand(name, &text, &included);
    free(included);
    return text;
}
