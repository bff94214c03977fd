#include "programs/specimen.h"

#include "base/text.h"
#include "programs/machine.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 128, MOST_CONSTANT_BYTES = 1024 /* the least of an embedded device */ };

static size_t aligned(size_t bytes)
{
    return clvet_round_up(bytes, ALIGNMENT);
}

static void fill_argument(struct kernel_argument *argument, const struct machine *machine)
{
    const struct store *store = &machine->stores[0][argument->variable];
    enum element element = argument->type.element;
    argument->before = clvet_allocate(bytes_of_argument(argument), 1);
    argument->after = clvet_allocate(bytes_of_argument(argument), 1);
    argument->is_written = store->is_written;
    for (size_t i = 0; i < argument->length * argument->type.width; i++) {
        int64_t lane = argument->space == ARGUMENT
                           ? machine->program->variables[argument->variable].value
                           : initial_lane(machine->program, argument->variable, i);
        store_lane(element, argument->before, i, lane);
        store_lane(element, argument->after, i,
                   i < store->used * argument->type.width ? store->lanes[i] : lane);
    }
}

/* Returns the limit that it goes beyond, or NULL. */
static const char *add_arguments(struct specimen *specimen, const struct machine *machine,
                                 const struct printer *printer)
{
    const struct program *program = machine->program;
    size_t bytes = aligned(sizeof *specimen) + aligned(strlen(specimen->source) + 1);
    size_t constant_bytes = 0;
    for (unsigned i = 0; i < program->variable_count; i++) {
        const struct variable *variable = &program->variables[i];
        struct kernel_argument argument = {printer->names[i], i, variable->space, variable->type,
                                           printer->lengths[i]};
        size_t own_bytes = *argument.name.text ? bytes_of_argument(&argument) : 0;
        specimen->local_bytes += variable->space == LOCAL ? aligned(own_bytes) : 0;
        constant_bytes += variable->qualifiers & IS_CONSTANT ? own_bytes : 0;
        if (!is_handed_on(printer, program->functions[0], i))
            continue;
        if (specimen->argument_count == MOST_KERNEL_ARGUMENTS)
            return "it has too many arguments";
        if (variable->space != LOCAL) {
            fill_argument(&argument, machine);
            specimen->hash = hash_bytes(specimen->hash, argument.before, own_bytes);
        }
        bytes += 2 * aligned(own_bytes);
        specimen->arguments[specimen->argument_count++] = argument;
    }
    bool fits = bytes <= MOST_SPECIMEN_BYTES && constant_bytes <= MOST_CONSTANT_BYTES;
    return fits ? NULL : "it has too much data";
}

/* An array with a computed index has at least a cell for each work-item, whether or not that code
 * runs. A reader expects so, and a wrong branch then gives a wrong value in place of a crash. */
static void make_room(const struct program *program, const struct node *node, size_t *lengths)
{
    if (node->kind == PLACE && node->count > 0 &&
        !(program->variables[node->which].qualifiers & IS_CONSTANT)) {
        const struct variable *array = &program->variables[node->which];
        const struct node *index = node->children[0];
        size_t cells = product_of(program->range.local);
        cells *= array->space == GLOBAL ? product_of(program->range.groups) : 1;
        if (index->kind == CONSTANT)
            cells = (uint64_t)index->value < 4 * cells ? (size_t)index->value + 1 : 1;
        lengths[node->which] =
            clvet_max(lengths[node->which], cells * node->type.width / array->type.width);
    }
    for (size_t i = 0; i < node->count; i++)
        make_room(program, node->children[i], lengths);
}

static struct specimen *describe_run(const struct machine *machine, const char **fault)
{
    const struct program *program = machine->program;
    size_t lengths[MOST_VARIABLES];
    for (size_t i = 0; i < MOST_VARIABLES; i++)
        lengths[i] = clvet_max(machine->stores[0][i].used, 1);
    for (size_t i = 0; i < program->function_count; i++)
        if (is_called(program, i))
            make_room(program, program->functions[i], lengths);
    struct printer printer = begin_printing(program, lengths);
    print_program(&printer);

    struct specimen *specimen = clvet_allocate(1, sizeof *specimen);
    *specimen =
        (struct specimen){printer.text, "", program->standard, find_needs(program), program->range};
    snprintf(specimen->options, sizeof specimen->options, "-cl-std=CL%u.%u%s%s",
             program->standard / 10, program->standard % 10, program->option ? " " : "",
             program->option ? program->option : "");
    uint64_t hash = hash_bytes(EMPTY_HASH, printer.text, strlen(printer.text));
    hash = hash_bytes(hash, specimen->options, strlen(specimen->options));
    hash = hash_bytes(hash, &program->range.dimensions, sizeof program->range.dimensions);
    hash = hash_bytes(hash, program->range.local, sizeof program->range.local);
    specimen->hash = hash_bytes(hash, program->range.groups, sizeof program->range.groups);
    *fault = add_arguments(specimen, machine, &printer);
    return specimen;
}

struct specimen *make_specimen(struct program *program, const struct ground_rules *rules,
                               const char **fault)
{
    *fault = "it would not compile";
    if (!is_well_formed(program))
        return NULL;
    struct machine machine = {program, rules->wishes[UNEVEN_LOOPS] == ALWAYS};
    run_machine(&machine);
    *fault = machine.fault;
    struct specimen *specimen = *fault ? NULL : describe_run(&machine, fault);
    free_machine(&machine);
    if (specimen && !rules->has_sub_group_extension) {
        specimen->needs.sub_group_feature = specimen->needs.sub_groups;
        specimen->needs.sub_groups = false;
    }
    if (specimen && specimen->local_bytes > rules->local_bytes)
        *fault = "it needs too much local memory";
    if (!*fault)
        return specimen;
    free_specimen(specimen);
    return NULL;
}

void free_specimen(struct specimen *specimen)
{
    if (!specimen)
        return;
    for (size_t i = 0; i < specimen->argument_count; i++) {
        free(specimen->arguments[i].before);
        free(specimen->arguments[i].after);
    }
    free(specimen->source);
    free(specimen);
}

static void *pack(char **next, const void *contents, size_t bytes)
{
    if (!contents)
        return NULL;
    *next += aligned(bytes);
    return memcpy(*next - aligned(bytes), contents, bytes);
}

const struct specimen *pack_specimen(const struct specimen *specimen, void *memory)
{
    struct specimen *packed = memory;
    char *next = (char *)memory + aligned(sizeof *packed);
    *packed = *specimen;
    packed->source = pack(&next, specimen->source, strlen(specimen->source) + 1);
    for (size_t i = 0; i < packed->argument_count; i++) {
        struct kernel_argument *argument = &packed->arguments[i];
        argument->before = pack(&next, argument->before, bytes_of_argument(argument));
        argument->after = pack(&next, argument->after, bytes_of_argument(argument));
    }
    return packed;
}
