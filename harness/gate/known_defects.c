#include "gate/known_defects.h"

#include <clvet/registry.h>

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static char *read_glob(const struct clvet_source *source, const char *label)
{
    const char *found = strstr(source->text, label);
    if (!found)
        quit(GATE_FAILED, "the built-in %s needs a line '%sGLOB'", source->name, label);
    found += strlen(label);
    return clvet_format("%.*s", (int)strcspn(found, "\r\n"), found);
}

struct defect_lists load_defect_lists(void)
{
    struct defect_lists lists = {0};
    const struct clvet_source *source;
    for (size_t i = 0; (source = clvet_source_at(i)); i++) {
        if (fnmatch("*-baseline.csv", source->name, 0) != 0)
            continue;
        struct defect_list list = {read_glob(source, "# platform: "),
                                   read_glob(source, "# driver: ")};
        read_baseline(&list.baseline, lines_of_text(source->name, source->text));
        lists.items = clvet_grow(lists.items, lists.count, sizeof list);
        lists.items[lists.count++] = list;
    }
    return lists;
}

void free_defect_lists(struct defect_lists *lists)
{
    for (size_t i = 0; i < lists->count; i++) {
        free(lists->items[i].platform);
        free(lists->items[i].driver);
        free_baseline(&lists->items[i].baseline);
    }
    free(lists->items);
}

const struct baseline *find_defect_list(const struct defect_lists *lists, const json_t *device)
{
    for (size_t i = 0; i < lists->count; i++)
        if (fnmatch(lists->items[i].platform, text_of(device, "platform"), 0) == 0 &&
            fnmatch(lists->items[i].driver, text_of(device, "driver"), 0) == 0)
            return &lists->items[i].baseline;
    return NULL;
}
