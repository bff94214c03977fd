/* A program as a driver gets it: source, options, launch and data, with what it must give. */
#ifndef HARNESS_PROGRAMS_SPECIMEN_H
#define HARNESS_PROGRAMS_SPECIMEN_H

#include "programs/printer.h"
#include "programs/traits.h"

struct kernel_argument {
    struct variable_name name;
    unsigned variable;
    enum space space;
    struct type type;
    size_t length;
    bool is_written;
    void *before, *after; /* NULL for local memory */
};

enum { MOST_KERNEL_ARGUMENTS = 40, MOST_SPECIMEN_BYTES = 4 << 20 };

struct specimen {
    char *source;
    char options[64];
    unsigned standard;
    struct needs needs;
    struct launch_range range;
    struct kernel_argument arguments[MOST_KERNEL_ARGUMENTS];
    size_t argument_count;
    size_t local_bytes;
    uint64_t hash; /* of all that a driver is given */
};

static inline size_t bytes_of_argument(const struct kernel_argument *argument)
{
    return argument->length * bytes_of(argument->type);
}

/* Evaluates the program. Returns NULL, and says why in `*fault`, if it is not valid. */
struct specimen *make_specimen(struct program *program, const struct ground_rules *rules,
                               const char **fault);
void free_specimen(struct specimen *specimen);

/* Copies it, with all that it points to, into MOST_SPECIMEN_BYTES of memory. */
const struct specimen *pack_specimen(const struct specimen *specimen, void *memory);

/* Writes the test in the format of piglit's program tester. Each line of `remarks` becomes a
 * comment.
 */
void write_kernel_file(FILE *file, const struct specimen *specimen, const char *name,
                       const char *remarks);

#endif
