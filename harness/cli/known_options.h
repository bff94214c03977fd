/* The table of options, which both the parser and --help read. */
#ifndef HARNESS_CLI_KNOWN_OPTIONS_H
#define HARNESS_CLI_KNOWN_OPTIONS_H

#include "cli/options.h"

/* An option sets a flag, keeps its value or adds it to a list, in the member of `struct options` at
 * `offset`; or it calls a function. */
struct known_option {
    const char *name, *value, *help;
    enum { PARSED, FLAG, TEXT, LIST_OF_TEXTS } kind;
    size_t offset;
    void (*parse)(struct options *options, const char *text);
    unsigned commands; /* a bit for each that takes it; 0 means all but compare and report */
};

extern const struct known_option known_options[];
extern const size_t known_option_count;

bool is_for_command(const struct known_option *option, enum command command);

/* Returns the index of `given` in a list that ends with NULL, or quits and lists the names. */
int choose_name(const char *what, const char *const *names, const char *given);

void add_memory_mode(struct options *options, const char *text);

/* Exits. */
void print_help(struct options *unused_options, const char *unused);

#endif
