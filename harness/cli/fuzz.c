#include "cli/commands.h"

#include "cli/begin.h"
#include "cli/known_options.h"
#include "fuzz/fuzz.h"

#include <string.h>

static void read_wishes(const struct words *features, enum wish wishes[FEATURE_COUNT])
{
    for (size_t i = 0; i < features->count; i++) {
        const char *name = features->items[i];
        bool is_off = strncmp(name, "no-", strlen("no-")) == 0;
        int feature = choose_name("--feature, after any 'no-',", feature_names,
                                  is_off ? name + strlen("no-") : name);
        wishes[feature] = is_off ? NEVER : ALWAYS;
    }
}

enum exit_status fuzz_command(struct options *options)
{
    if (options->patterns.count > 0)
        quit(WRONG_CALL,
             "'fuzz' takes no pattern, and '%s' is given; --feature chooses what programs contain",
             options->patterns.items[0]);
    enum wish wishes[FEATURE_COUNT] = {SOMETIMES};
    read_wishes(&options->features, wishes);
    struct campaign_parts parts;
    begin_campaign(&parts, options);
    json_t *records = fuzz_devices(&parts.campaign, wishes);
    end_campaign(&parts);
    options->report.verbose = true; /* each finding is worth reading */
    enum exit_status status =
        present_run(&options->report, &parts.expectations, outcome_of(&parts, records), false);
    json_decref(records);
    free_campaign(&parts);
    return status;
}
