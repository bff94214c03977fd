#include "kernel_files/space.h"

#include <string.h>

static const char *const device_names[] = {"LARGEST_GROUP", "LOCAL_BYTES", "COMPUTE_UNITS", NULL};

static size_t find_dimension(const struct file_test *test, const char *name)
{
    size_t i = 0;
    while (i < CLVET_MAX_DIMENSIONS && test->dimensions[i] &&
           strcmp(test->dimensions[i], name) != 0)
        i++;
    return i;
}

static size_t find_parameter(const struct file_test *test, const char *name)
{
    size_t i = 0;
    while (i < test->parameter_count && strcmp(test->parameters[i]->name, name) != 0)
        i++;
    return i;
}

static const char *read_new_name(struct reader *reader, const struct file_test *test,
                                 bool is_dimension)
{
    const char *name = read_name(reader, "a name");
    size_t dimension = find_dimension(test, name);
    bool is_other_kind = is_dimension
                             ? find_parameter(test, name) < test->parameter_count
                             : dimension < CLVET_MAX_DIMENSIONS && test->dimensions[dimension];
    if (is_other_kind || find_name(device_names, name) >= 0)
        refuse(reader, "the name %s is taken", name);
    take_sign(reader, '=');
    return name;
}

/* The first shape names the dimensions, and every other gives just those. */
void read_shape(struct reader *reader, struct file_test *test, struct shape_list *shapes)
{
    if (shapes->is_inherited)
        *shapes = (struct shape_list){0};
    if (shapes == &test->shapes && test->bench_shapes.is_inherited)
        test->bench_shapes = (struct shape_list){0};
    bool is_first = test->shapes.count + test->bench_shapes.count == 0;
    if (is_first)
        memset(test->dimensions, 0, sizeof test->dimensions);
    size_t lengths[CLVET_MAX_DIMENSIONS] = {0};
    for (; has_more(reader); take_sign(reader, ',')) {
        const char *name = read_new_name(reader, test, true);
        size_t i = find_dimension(test, name);
        if (i == CLVET_MAX_DIMENSIONS)
            refuse(reader, "a shape may have %d dimensions", CLVET_MAX_DIMENSIONS);
        if (lengths[i] || (!is_first && !test->dimensions[i]))
            refuse(reader, "%s is %s", name, lengths[i] ? "given twice" : "not in the first shape");
        test->dimensions[i] = name;
        lengths[i] = read_count(reader, name, 1, CLVET_MAX_ELEMENTS);
    }
    const char *text = "";
    for (size_t i = 0; i < CLVET_MAX_DIMENSIONS && test->dimensions[i]; i++) {
        if (!lengths[i])
            refuse(reader, "the shape lacks %s, which the first one has", test->dimensions[i]);
        text = keep(reader->file, clvet_format("%s%s%zu", text, i ? "x" : "", lengths[i]));
    }
    if (shapes->count == CLVET_MAX_SHAPES)
        refuse(reader, "there may be %d shapes of a kind", CLVET_MAX_SHAPES);
    shapes->items[shapes->count++] = (struct phrase){text, reader->line};
}

static void insert_value(struct reader *reader, struct clvet_parameter *parameter, size_t *count,
                         size_t value)
{
    size_t *values = parameter->values, place = 0;
    while (place < *count && values[place] < value)
        place++;
    if (place < *count && values[place] == value)
        return;
    if (*count == CLVET_MAX_VALUES)
        refuse(reader, "a parameter may have %d values", CLVET_MAX_VALUES);
    memmove(values + place + 1, values + place, (*count - place) * sizeof *values);
    values[place] = value;
    ++*count;
}

void read_parameter(struct reader *reader, void *context)
{
    struct file_test *test = context;
    struct clvet_parameter *parameter = keep_zeros(reader->file, 1, sizeof *parameter);
    parameter->name = read_new_name(reader, test, false);
    size_t count = 0;
    do {
        size_t value = read_count(reader, "a parameter's value", 0, INT32_MAX);
        parameter->preset = count ? parameter->preset : value;
        insert_value(reader, parameter, &count, value);
        take_sign(reader, ',');
    } while (has_more(reader));
    size_t place = find_parameter(test, parameter->name);
    if (place == CLVET_MAX_PARAMETERS)
        refuse(reader, "a test may have %d parameters", CLVET_MAX_PARAMETERS);
    test->parameters[place] = parameter;
    test->parameter_count += place == test->parameter_count;
}

void read_constraint(struct reader *reader, void *context)
{
    struct file_test *test = context;
    if (test->constraint_count == MOST_CONSTRAINTS)
        refuse(reader, "a test may have %d constraints", MOST_CONSTRAINTS);
    test->constraints[test->constraint_count++] = read_expression(reader);
}

static void define(struct scope *scope, const char *name, uint64_t value)
{
    scope->names[scope->count] = name;
    scope->values[scope->count++] = (int64_t)(value & INT64_MAX);
}

struct scope launch_scope(const struct clvet_problem *problem, const size_t *parameter,
                          const struct clvet_limits *device)
{
    const struct file_test *test = problem->workload->context;
    struct scope scope = {0};
    for (size_t i = 0; i < clvet_dimension_count(problem->workload); i++)
        define(&scope, test->dimensions[i], problem->dim[i]);
    for (size_t i = 0; i < test->parameter_count; i++)
        define(&scope, test->parameters[i]->name,
               parameter ? parameter[i] : test->parameters[i]->preset);
    size_t largest = clvet_min(device->group_size, device->group_extents[0]);
    define(&scope, device_names[0], (uint64_t)1 << clvet_log2(largest));
    define(&scope, device_names[1], device->local_bytes);
    define(&scope, device_names[2], device->compute_units);
    scope.usable_count = scope.count;
    return scope;
}

struct scope data_scope(const struct clvet_problem *problem)
{
    struct scope scope = launch_scope(problem, NULL, &(struct clvet_limits){0});
    scope.usable_count = clvet_dimension_count(problem->workload);
    return scope;
}
