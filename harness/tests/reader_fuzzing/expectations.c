/* The input is read as a baseline, and as a list of expressions. */
#include "attempt.h"

#include "gate/matcher.h"
#include "gate/name_patterns.h"
#include "gate/rows.h"

#include <stdlib.h>
#include <string.h>

static const char *const names[] = {"tunable/opt/f32/35", "relu/naive/f64/11x1", "tunable/opt/f32",
                                    "api/profiling/resolution", "A-a_1.aa"};

static void save_run(void)
{
    static const char *const statuses[] = {"fail", "pass", "crash", "timeout", "skip"};
    char *text = clvet_format("{\"kind\": \"run\", \"format\": 1}\n"
                              "{\"kind\": \"device\", \"id\": \"opencl:0\", \"name\": \"A\"}\n");
    for (size_t i = 0; i < CLVET_COUNT(names); i++)
        clvet_append(&text,
                     "{\"kind\": \"case\", \"device\": \"opencl:0\", \"name\": \"%s\", "
                     "\"status\": \"%s\"}\n",
                     names[i], statuses[i]);
    save_bytes("run.jsonl", text, strlen(text));
    free(text);
}

/* The index gives the answer that trying each expression in turn does. */
static void check_index(void *path)
{
    struct name_patterns patterns = load_name_patterns(&(struct words){&(char *){path}, 1});
    bool is_matched[CLVET_COUNT(names)] = {false};
    for (struct lines lines = open_lines(path); next_line(&lines);) {
        const char *text = read_row(lines.text).text;
        if (!*text)
            continue;
        struct expression expression = parse_expression(text, &lines);
        struct matcher *matcher = compile_matcher(&expression, &lines);
        for (size_t i = 0; i < CLVET_COUNT(names); i++) {
            if (is_matched[i] || !finds_match(matcher, names[i]))
                continue;
            const char *place = find_name_pattern(&patterns, names[i], names[i]);
            MUST_HOLD(place && strcmp(place, place_of_matcher(matcher)) == 0);
            is_matched[i] = true;
        }
        free_matcher(matcher);
        free_expression(&expression);
    }
    free_name_patterns(&patterns);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    save_run();
    save_bytes("list.txt", data, size);
    attempt_command("report run.jsonl --baseline list.txt", "list.txt:");
    if (attempt_command("report run.jsonl --flakes list.txt", "list.txt:") != WRONG_CALL)
        attempt(check_index, "list.txt", "list.txt:");
    return 0;
}
