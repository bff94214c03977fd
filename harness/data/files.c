#include "data/files.h"

#include "data/npy.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *input_path(const struct data_files *files, const struct clvet_workload *workload,
                              size_t buffer)
{
    return clvet_is_generated(clvet_buffer_at(workload, buffer)->role)
               ? find_assignment(&files->inputs, clvet_buffer_at(workload, buffer)->name)
               : NULL;
}

static void check_names(const struct data_files *files, const struct clvet_workload *workload)
{
    char *names = clvet_format("%s", "");
    for (size_t buffer = 0; buffer < clvet_buffer_count(workload); buffer++)
        if (clvet_is_generated(clvet_buffer_at(workload, buffer)->role))
            clvet_append(&names, " %s", clvet_buffer_at(workload, buffer)->name);
    for (size_t i = 0; i < files->inputs.count; i++) {
        const char *pair = files->inputs.items[i];
        char *name = clvet_format("%.*s", (int)strcspn(pair, "="), pair);
        if (!clvet_has_word(names, name))
            quit(WRONG_CALL, "--input: %s has no input called '%s'; its inputs are:%s",
                 workload->name, name, names);
        free(name);
    }
    free(names);
}

/* Returns the file at its data, or NULL with `*error` set. */
static FILE *open_input(const char *path, struct npy_header *header, char **error)
{
    FILE *file = fopen(path, "re");
    *error = file ? read_npy_header(file, header) : clvet_format("%s", strerror(errno));
    if (file && *error)
        fclose(file);
    return *error ? NULL : file;
}

static struct npy_header read_header(const char *path)
{
    struct npy_header header;
    char *error;
    FILE *file = open_input(path, &header, &error);
    if (!file)
        quit(WRONG_CALL, "cannot use %s: %s", path, error);
    fclose(file);
    return header;
}

/* Lines a file's axes up with a buffer's. Axes of length 1 say nothing about the data, so a vector
 * serves as one row and a column as a vector. Returns false if it has too many others. */
static bool align_axes(const struct npy_header *header, size_t rank, size_t *extents)
{
    size_t surplus = header->rank > rank ? header->rank - rank : 0, axis = 0;
    while (axis + header->rank < rank)
        extents[axis++] = 1;
    for (size_t i = 0; i < header->rank; i++) {
        if (surplus > 0 && header->extents[i] == 1)
            surplus--;
        else if (axis < rank)
            extents[axis++] = header->extents[i];
        else
            return false;
    }
    return true;
}

static size_t buffer_rank(const struct clvet_buffer *buffer)
{
    size_t rank = 0;
    while (rank < CLVET_MAX_AXES && buffer->axes[rank])
        rank++;
    return rank;
}

static size_t *find_dimension(const struct clvet_workload *workload, const char *name, size_t *dim)
{
    for (size_t i = 0; i < clvet_dimension_count(workload); i++)
        if (strcmp(workload->dimensions[i], name) == 0)
            return &dim[i];
    return NULL;
}

/* The first file to give a dimension sets it; check_inputs then reports any that disagrees. */
static void take_dimensions(const struct data_files *files, const struct clvet_workload *workload,
                            size_t index, size_t *dim)
{
    const struct clvet_buffer *buffer = clvet_buffer_at(workload, index);
    const char *path = input_path(files, workload, index);
    struct npy_header header = read_header(path);
    size_t rank = buffer_rank(buffer), extents[CLVET_MAX_AXES] = {0};
    if (!align_axes(&header, rank, extents))
        quit(WRONG_CALL, "cannot use %s: its shape is %s, but %s has %zu %s", path,
             npy_shape_text(header.rank, header.extents), buffer->name, rank,
             rank == 1 ? "axis" : "axes");

    /* A vector is a column where an earlier file says that it must be, as for a right-hand side. */
    const size_t *rows = find_dimension(workload, buffer->axes[0], dim);
    if (rank == 2 && header.rank == 1 && rows && *rows == extents[1]) {
        extents[0] = extents[1];
        extents[1] = 1;
    }
    for (size_t axis = 0; axis < rank; axis++) {
        size_t *length = find_dimension(workload, buffer->axes[axis], dim);
        if (length && *length == 0)
            *length = extents[axis];
    }
}

void shape_from_inputs(const struct data_files *files, struct clvet_problem *problem)
{
    const struct clvet_workload *workload = problem->workload;
    check_names(files, workload);
    size_t dim[CLVET_MAX_DIMENSIONS] = {0};
    for (size_t buffer = 0; buffer < clvet_buffer_count(workload); buffer++)
        if (input_path(files, workload, buffer))
            take_dimensions(files, workload, buffer, dim);

    char *form = NULL;
    const char *missing = NULL;
    for (size_t i = 0; i < clvet_dimension_count(workload); i++) {
        clvet_append(&form, "%s", i ? "x" : "");
        if (dim[i])
            clvet_append(&form, "%zu", dim[i]);
        else
            clvet_append(&form, "%s", missing = workload->dimensions[i]);
    }
    if (missing)
        quit(WRONG_CALL, "the input files do not give %s of %s: add --shape %s", missing,
             workload->name, form);
    char *error = clvet_set_shape(problem, dim);
    if (error)
        quit(WRONG_CALL, "%s cannot take the shape %s of the input files: %s", workload->name, form,
             error);
    free(form);
}

/* The next axis from `*axis` on that is longer than 1, or 0. */
static size_t next_long_axis(const size_t *extents, size_t rank, size_t *axis)
{
    while (*axis < rank && extents[*axis] == 1)
        ++*axis;
    return *axis < rank ? extents[(*axis)++] : 0;
}

static char *check_form(const struct clvet_problem *problem, size_t buffer,
                        const struct npy_header *header)
{
    const struct clvet_type_info *type = clvet_type_info(clvet_buffer_type(problem, buffer));
    if (header->kind == 'c' && type->components == 1)
        return clvet_format("it holds complex numbers, and %s is real", type->name);
    size_t extents[CLVET_MAX_AXES], rank = clvet_buffer_extents(problem, buffer, extents);
    size_t wanted_axis = 0, file_axis = 0, length;
    do {
        length = next_long_axis(extents, rank, &wanted_axis);
        if (length != next_long_axis(header->extents, header->rank, &file_axis))
            return clvet_format("its shape is %s, but %s of %s at %s must be %s",
                                npy_shape_text(header->rank, header->extents),
                                clvet_buffer_at(problem->workload, buffer)->name,
                                problem->workload->name, clvet_shape_text(problem),
                                npy_shape_text(rank, extents));
    } while (length != 0);
    return NULL;
}

/* No bound means anything beside a NaN or an infinity, so such inputs are refused. */
static char *check_values(const struct clvet_problem *problem, size_t buffer, const double *values)
{
    const struct clvet_type_info *type = clvet_type_info(clvet_buffer_type(problem, buffer));
    size_t count = type->is_integer ? 0 : clvet_value_count(problem, buffer);
    for (size_t i = 0; i < count; i++) {
        double value = values[i];
        const char *flaw = NULL;
        if (!isfinite(value))
            flaw = "NaN and infinity cannot be checked as";
        else if (fabs(value) > type->largest)
            flaw = "that is outside the range of";
        if (flaw)
            return clvet_format("%s is %.10g, and %s %s", clvet_value_name(problem, buffer, i),
                                value, flaw, type->name);
    }
    return NULL;
}

static char *read_input(const struct data_files *files, const struct clvet_problem *problem,
                        size_t buffer, double *values)
{
    struct npy_header header;
    char *error;
    FILE *file = open_input(input_path(files, problem->workload, buffer), &header, &error);
    if (!file)
        return error;
    error = check_form(problem, buffer, &header);
    if (!error)
        error = read_npy_values(file, &header, clvet_buffer_type(problem, buffer), values);
    fclose(file);
    return error ? error : check_values(problem, buffer, values);
}

void check_inputs(const struct data_files *files, const struct clvet_problem *problem)
{
    check_names(files, problem->workload);
    for (size_t buffer = 0; buffer < clvet_buffer_count(problem->workload); buffer++) {
        const char *path = input_path(files, problem->workload, buffer);
        if (!path)
            continue;
        double *values = clvet_allocate(clvet_value_count(problem, buffer), sizeof *values);
        char *error = read_input(files, problem, buffer, values);
        if (error)
            quit(WRONG_CALL, "cannot use %s: %s", path, error);
        free(values);
    }
}

void load_inputs(const struct data_files *files, struct clvet_data *data)
{
    for (size_t buffer = 0; buffer < clvet_buffer_count(data->problem.workload); buffer++) {
        const char *path = input_path(files, data->problem.workload, buffer);
        char *error = path ? read_input(files, &data->problem, buffer, data->values[buffer]) : NULL;
        if (error)
            clvet_fail("cannot use %s: %s", path, error);
        data->supplied |= path != NULL;
    }
}

json_t *hash_inputs(const struct data_files *files, const struct words *others)
{
    json_t *hashes = json_object();
    for (size_t i = 0; i < files->inputs.count + others->count; i++) {
        const char *path = i < others->count
                               ? others->items[i]
                               : strchr(files->inputs.items[i - others->count], '=') + 1;
        FILE *file = fopen(path, "re");
        if (!file) /* a later --input for the same buffer took its place */
            continue;
        uint64_t hash = EMPTY_HASH;
        char chunk[65536];
        for (size_t count; (count = fread(chunk, 1, sizeof chunk, file)) > 0;)
            hash = hash_bytes(hash, chunk, count);
        fclose(file);
        json_t *key = json_text(path);
        json_object_set_new(hashes, json_string_value(key), json_hash(hash));
        json_decref(key);
    }
    return hashes;
}

static bool is_an_input_file(const struct data_files *files, const char *path)
{
    struct stat target, input;
    for (size_t i = 0; i < files->inputs.count && stat(path, &target) == 0; i++)
        if (stat(strchr(files->inputs.items[i], '=') + 1, &input) == 0 &&
            input.st_dev == target.st_dev && input.st_ino == target.st_ino)
            return true;
    return false;
}

static void dump_as(const struct data_files *files, const struct clvet_problem *problem,
                    size_t buffer, const char *suffix, const void *elements)
{
    const struct clvet_buffer *own = clvet_buffer_at(problem->workload, buffer);
    char *path = clvet_format("%s/%s%s.npy", files->dump, own->name, suffix);
    size_t extents[CLVET_MAX_AXES], rank = clvet_buffer_extents(problem, buffer, extents);
    char *error = NULL;
    const char *source = input_path(files, problem->workload, buffer);
    if (!is_an_input_file(files, path))
        error = write_npy(path, clvet_buffer_type(problem, buffer), rank, extents, elements);
    else if (!source || (own->role == CLVET_IN_OUT && !*suffix))
        error = clvet_format("it is one of the input files");
    if (error)
        clvet_fail("cannot write %s: %s", path, error);
    free(path);
}

void dump_buffer(const struct data_files *files, const struct clvet_problem *problem, size_t buffer,
                 const void *elements)
{
    if (files->dump)
        dump_as(files, problem, buffer, "", elements);
}

void dump_inputs(const struct data_files *files, const struct clvet_data *data)
{
    const struct clvet_problem *problem = &data->problem;
    for (size_t buffer = 0; files->dump && buffer < clvet_buffer_count(problem->workload);
         buffer++) {
        enum clvet_role role = clvet_buffer_at(problem->workload, buffer)->role;
        if (!clvet_is_generated(role))
            continue;
        void *elements = clvet_allocate((size_t)clvet_buffer_bytes(problem, buffer), 1);
        clvet_encode(clvet_buffer_type(problem, buffer), data->values[buffer], elements,
                     clvet_value_count(problem, buffer));
        dump_as(files, problem, buffer, role == CLVET_IN_OUT ? "-before" : "", elements);
        free(elements);
    }
}
