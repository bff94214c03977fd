#include "report/formats.h"

#include <stdlib.h>

static void write_and_free(FILE *file, json_t *root, size_t flags)
{
    json_dumpf(root, file, flags);
    putc('\n', file);
    json_decref(root);
}

void write_json(FILE *file, const struct digest *digest)
{
    json_t *root = json_pack("{sb sO sO}", "passed", digest->status == GATE_PASSED, "problems",
                             digest->problems, "warnings", digest->warnings);
    json_object_update(root, digest->extras);
    json_object_set(root, "cases", digest->rows);
    write_and_free(file, root, 0);
}

/* The CTS has one of three words for each test, and knows neither cases nor expectations. */
void write_cts_results(FILE *file, const struct digest *digest)
{
    static const char *const by_weight[] = {"skip", "pass", "fail", NULL};
    json_t *results = json_object();
    size_t i;
    const json_t *row;
    json_array_foreach(digest->rows, i, row) {
        char *test = test_of(row);
        const char *word = has_failed(row) ? "fail" : text_of(row, "status");
        if (find_name(by_weight, word) > find_name(by_weight, text_of(results, test)))
            json_object_set_new(results, test, json_string(word));
        free(test);
    }
    if (json_array_size(digest->problems) > 0)
        json_object_set_new(results, "outside_the_cases", json_string("fail"));
    write_and_free(file, json_pack("{ss so}", "cmd", "clvet", "results", results), JSON_INDENT(2));
}
