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
        if (sscanf(line, "#include \"%255[^\"\n]\"", other) == 1 && clvet_find_source(other)) {
            clvet_append(text, "%.*s", (int)(line - pending), pending);
            expand(clvet_find_source(other)->name, text, included);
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
