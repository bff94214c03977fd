#include "gate/rows.h"

#include "base/lines.h"

#include <string.h>

/* Within quotes, two stand for one. */
static void remove_quotes(char *line)
{
    bool starts_cell = true, is_quoted = false;
    for (const char *from = line; *from; from++) {
        if (*from == '"' && is_quoted && from[1] == '"') {
            *line++ = *++from;
        } else if (*from == '"' && (is_quoted || starts_cell)) {
            is_quoted = !is_quoted;
        } else {
            starts_cell = strchr(SEPARATORS, *from) || (starts_cell && *from == ' ');
            *line++ = *from;
        }
    }
    *line = '\0';
}

static char *remove_padding(char *text)
{
    for (char *end = text + strlen(text); end > text && strchr(SEPARATORS " ", end[-1]);)
        *--end = '\0';
    return trim(text + strspn(text, SEPARATORS " "));
}

struct row read_row(char *line)
{
    remove_quotes(line);
    char *text = remove_padding(strsep(&line, "#"));
    if (strcmp(text, "sep=") == 0) /* how a file tells Excel its separator */
        *text = '\0';
    return (struct row){text, line ? remove_padding(line) : NULL};
}
