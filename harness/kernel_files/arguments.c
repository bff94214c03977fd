#include "kernel_files/arguments.h"

#include "backends/parameters.h"
#include "kernel_files/images.h"
#include "kernel_files/inputs.h"
#include "kernel_files/values.h"

#include <math.h>
#include <string.h>

static void read_type(struct reader *reader, struct contents *contents)
{
    const char *name = read_name(reader, "a type");
    contents->type = find_builtin_type(name, &contents->width);
    if (!contents->type)
        refuse(reader, "'%s' is not buffer, image, sampler, local or a type such as uint or float4",
               name);
}

/* "[]" leaves them to a .npy file. */
static void read_axes(struct reader *reader, struct contents *contents)
{
    if (!take_sign(reader, '['))
        refuse(reader, "a size in brackets should follow the type, as in float[N]");
    if (take_sign(reader, ']'))
        return;
    do {
        if (contents->rank == CLVET_MAX_AXES - 1)
            refuse(reader, "a buffer may have %d axes", CLVET_MAX_AXES - 1);
        contents->axes[contents->rank++] = read_expression(reader).text;
        if (!take_sign(reader, ']'))
            refuse(reader, "a ']' should stand at %s", next_word(reader));
    } while (take_sign(reader, '['));
}

static bool is_at_property(struct reader *reader)
{
    return !has_more(reader) || strncmp(reader->at, "tolerance", strlen("tolerance")) == 0 ||
           strncmp(reader->at, "image_", strlen("image_")) == 0;
}

static _Noreturn void refuse_value(struct reader *reader, enum clvet_type type)
{
    const char *word = next_word(reader);
    refuse(reader, "%s is not a value of type %s%s", word, clvet_type_info(type)->c_name,
           strchr(word, ',') ? "; put spaces between values, and a point before decimals" : "");
}

static void read_list(struct reader *reader, struct contents *contents)
{
    double *values = NULL;
    do {
        values = keep_growing(reader->file, values, contents->count, sizeof *values);
        size_t length = has_more(reader)
                            ? parse_value(reader->at, contents->type, &values[contents->count++])
                            : 0;
        if (length == 0)
            refuse_value(reader, contents->type);
        reader->at += length;
    } while (!is_at_property(reader));
    contents->values = values;
}

/* One of several, so that "1 -2" is two: an expression with spaces needs brackets. */
static const char *read_component(struct reader *reader, enum clvet_type type, bool is_alone)
{
    size_t length = has_more(reader) ? parse_value(reader->at, type, &(double){0}) : 0;
    if (length == 0 || (is_alone && reader->at[length + strspn(reader->at + length, " \t\n")])) {
        const char *start = reader->at;
        size_t line = reader->line;
        const char *text = read_expression(reader).text;
        if (is_alone || !strchr(text, ' ') || *start == '(')
            return text;
        reader->at = start;
        reader->line = line;
        length = strcspn(start, " \t\n");
    }
    reader->at += length;
    return keep_text(reader->file, reader->at - length, length);
}

static void describe_npy(struct reader *reader, struct contents *contents)
{
    struct kernel_file *file = reader->file;
    contents->npy = path_beside(file, file->path, read_word(reader, "the name of a .npy file"));
    struct npy_header header;
    char *flaw;
    FILE *stream = open_npy(file, contents->npy, &header, &flaw);
    if (!stream)
        refuse(reader, "cannot use %s: %s", contents->npy, (const char *)keep(file, flaw));
    fclose(stream);
    if (!contains_word(&file->inputs, contents->npy))
        add_word(&file->inputs, contents->npy);
    if (header.kind == 'c' && clvet_type_info(contents->type)->is_integer)
        refuse(reader, "cannot use %s: it holds complex numbers", contents->npy);
    contents->npy_rank = header.rank;
    memcpy(contents->npy_extents, header.extents, sizeof header.extents);
    contents->npy_count = header.count * (header.kind == 'c' ? 2 : 1);
}

static void read_data(struct reader *reader, struct contents *contents, bool is_output)
{
    if (take_word(reader, "random")) {
        contents->origin = RANDOM;
        if (!is_at_property(reader)) {
            contents->low = read_component(reader, contents->type, false);
            contents->high = read_component(reader, contents->type, false);
        }
    } else if (take_word(reader, "file")) {
        contents->origin = FROM_NPY;
        describe_npy(reader, contents);
    } else if (take_word(reader, "reference")) {
        contents->origin = FROM_REFERENCE;
        contents->allows_nan = take_word(reader, "allow_nan");
    } else if (is_at_property(reader)) {
        refuse(reader, "the data is missing: give values, repeat, file or %s",
               is_output ? "reference" : "random");
    } else {
        contents->origin = take_word(reader, "repeat") ? REPEATED : LISTED;
        read_list(reader, contents);
    }
    if (contents->origin == (is_output ? RANDOM : FROM_REFERENCE))
        refuse(reader, "%s",
               is_output ? "expected values cannot be random"
                         : "a reference gives expected values, which are for arg_out");
}

static void take_axes_from_npy(struct reader *reader, struct contents *contents)
{
    if (contents->origin != FROM_NPY)
        refuse(reader, "the size may be left out only where a .npy file gives it");
    size_t left = clvet_max(contents->npy_count / contents->width, 1);
    while (contents->rank + 1 < clvet_min(contents->npy_rank, CLVET_MAX_AXES - 1) &&
           left % contents->npy_extents[contents->rank] == 0 &&
           left > contents->npy_extents[contents->rank]) {
        size_t length = contents->npy_extents[contents->rank];
        contents->axes[contents->rank++] = keep(reader->file, clvet_format("%zu", length));
        left /= length;
    }
    contents->axes[contents->rank++] = keep(reader->file, clvet_format("%zu", left));
}

static struct tolerance read_tolerance(struct reader *reader)
{
    struct tolerance tolerance = {0};
    do {
        take_word(reader, "tolerance");
        double amount = 0;
        size_t length = has_more(reader) ? parse_value(reader->at, CLVET_F64, &amount) : 0;
        if (length == 0 || !isfinite(amount) || amount < 0)
            refuse(reader,
                   "a tolerance is a number from 0 up, and then absolute, relative or ulp; "
                   "not %s",
                   next_word(reader));
        reader->at += length;
        if (take_word(reader, "ulp") || take_word(reader, "ulps")) {
            tolerance.ulps = amount;
        } else if (take_word(reader, "relative")) {
            tolerance.relative = amount;
        } else {
            take_word(reader, "absolute");
            tolerance.absolute = amount;
        }
    } while (has_more(reader));
    return tolerance;
}

static void read_memory(struct reader *reader, struct file_argument *argument, bool is_image,
                        bool is_output)
{
    struct contents *contents = is_output ? &argument->out : &argument->in;
    read_type(reader, contents);
    if (!is_image)
        read_axes(reader, contents);
    argument->kind = is_image                       ? BUFFER
                     : take_word(reader, "NULL")    ? NULL_POINTER
                     : take_word(reader, "scratch") ? SCRATCH
                                                    : BUFFER;
    if (argument->kind == BUFFER)
        read_data(reader, contents, is_output);
    if (is_image)
        argument->image = read_image_properties(reader, contents);
    else if (contents->rank == 0)
        take_axes_from_npy(reader, contents);
    if (!take_word(reader, "tolerance"))
        return;
    if (!is_output)
        refuse(reader, "a tolerance is for arg_out");
    argument->tolerance = read_tolerance(reader);
}

static void read_value(struct reader *reader, struct file_argument *argument)
{
    struct contents *contents = &argument->in;
    read_type(reader, contents);
    if (has_more(reader) && *reader->at == '[')
        refuse(reader, "write 'buffer' or 'local' before a type with a size");
    argument->kind = take_word(reader, "NULL") ? NULL_POINTER : VALUE;
    argument->components = keep_zeros(reader->file, contents->width, sizeof(const char *));
    for (size_t i = 0; i < contents->width && argument->kind == VALUE; i++) {
        if (!has_more(reader))
            refuse(reader, "the type needs %zu %s, and has %zu", contents->width,
                   contents->width == 1 ? "value" : "values", i);
        argument->components[i] = read_component(reader, contents->type, contents->width == 1);
    }
}

static struct file_argument *find_argument(struct kernel_file *file, struct file_test *test,
                                           size_t index)
{
    for (; test->argument_count <= index; test->argument_count++)
        test->arguments = keep_growing(file, test->arguments, test->argument_count,
                                       sizeof(struct file_argument *));
    if (!test->arguments[index])
        test->arguments[index] = keep_zeros(file, 1, sizeof(struct file_argument));
    return test->arguments[index];
}

void read_argument(struct reader *reader, struct file_test *test, bool is_output)
{
    size_t line = reader->line;
    size_t index = read_count(reader, "the argument's number", 0, MOST_FILE_ARGUMENTS - 1);
    struct file_argument *argument = find_argument(reader->file, test, index), before = *argument;
    struct contents *contents = is_output ? &argument->out : &argument->in;
    if (contents->line)
        refuse(reader, "argument %zu is given on line %zu already", index, contents->line);
    contents->line = line;

    bool is_image = take_word(reader, "image");
    if (is_image || take_word(reader, "buffer")) {
        read_memory(reader, argument, is_image, is_output);
    } else if (take_word(reader, "sampler")) {
        argument->kind = SAMPLER;
        argument->sampling = read_sampler(reader);
    } else if (take_word(reader, "local")) {
        argument->kind = LOCAL_MEMORY;
        read_type(reader, contents);
        read_axes(reader, contents);
    } else {
        read_value(reader, argument);
    }
    if (is_output && argument->kind != BUFFER)
        refuse_line(reader, line, "arg_out takes a buffer or an image with expected values");
    if (before.kind &&
        (before.kind != argument->kind || is_image != (before.image.channel_order != 0)))
        refuse_line(reader, line,
                    "argument %zu is of one kind in arg_in, and of another in arg_out", index);
}
