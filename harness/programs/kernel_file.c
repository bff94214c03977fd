#include "programs/specimen.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 100 };

/* Whatever a driver said must not end the comment that the test stands in, or go on past its line.
 */
static void write_remarks(FILE *file, const char *remarks)
{
    for (const char *at = remarks; *at; at++) {
        if (at == remarks || at[-1] == '\n')
            fputs("# ", file);
        bool is_safe = (*at >= ' ' && *at <= '~' && !strchr("*\\?", *at)) || *at == '\n';
        fputc(is_safe ? *at : ' ', file);
    }
    fputs("\n\n", file);
}

static void write_values(FILE *file, const char *key, size_t position,
                         const struct kernel_argument *argument, const void *values)
{
    enum element element = argument->type.element;
    size_t count = argument->length * argument->type.width;
    size_t lane_bytes = bytes_of(scalar_of(element));
    int column = fprintf(file, "%s: %zu ", key, position);
    if (argument->space == ARGUMENT)
        column += fprintf(file, "%s", name_of(argument->type).text);
    else
        column += fprintf(file, "buffer %s[%zu]", name_of(argument->type).text, argument->length);
    if (!values) {
        fputs(" NULL\n", file);
        return;
    }
    if (argument->length > 1 &&
        memcmp(values, (const char *)values + lane_bytes, (count - 1) * lane_bytes) == 0) {
        column += fprintf(file, " repeat");
        count = argument->type.width;
    }
    for (size_t i = 0; i < count; i++) {
        char *text = describe_lane(element, values, i);
        if ((size_t)column + strlen(text) + strlen("  \\") > COLUMNS)
            column = fprintf(file, " \\\n   ") - (int)strlen(" \\\n");
        column += fprintf(file, " %s", text);
        free(text);
    }
    fputc('\n', file);
}

static void write_range(FILE *file, const struct launch_range *range)
{
    fprintf(file, "dimensions: %u\nglobal_size:", range->dimensions);
    for (size_t i = 0; i < 3; i++)
        fprintf(file, " %zu", i < range->dimensions ? range->local[i] * range->groups[i] : 0);
    fputs("\nlocal_size:", file);
    for (size_t i = 0; i < 3; i++)
        fprintf(file, " %zu", i < range->dimensions ? range->local[i] : 0);
    fputc('\n', file);
}

void write_kernel_file(FILE *file, const struct specimen *specimen, const char *name,
                       const char *remarks)
{
    struct needs needs = specimen->needs;
    fputs("/*!\n", file);
    write_remarks(file, remarks);
    fputs("[config]\nname: ", file);
    for (; *name; name++)
        fputc(*name == '/' ? ' ' : *name, file); /* piglit refuses a slash */
    fprintf(file, "\nclc_version_min: %u\nbuild_options: %s\n", specimen->standard,
            specimen->options);
    if (needs.doubles || needs.sub_groups)
        fprintf(file, "require_device_extensions:%s%s\n", needs.doubles ? " cl_khr_fp64" : "",
                needs.sub_groups ? " cl_khr_subgroups" : "");
    if ((needs.work_groups || needs.sub_group_feature) && specimen->standard >= 30)
        fprintf(file, "require_c_features:%s%s\n",
                needs.sub_group_feature ? " __opencl_c_subgroups" : "",
                needs.work_groups ? " __opencl_c_work_group_collective_functions" : "");
    fputs("kernel_name: k\n", file);
    write_range(file, &specimen->range);
    fputs("\n[test]\nname: reduced\n", file);
    for (size_t i = 0; i < specimen->argument_count; i++)
        write_values(file, "arg_in", i, &specimen->arguments[i], specimen->arguments[i].before);
    for (size_t i = 0; i < specimen->argument_count; i++)
        if (specimen->arguments[i].space == GLOBAL)
            write_values(file, "arg_out", i, &specimen->arguments[i], specimen->arguments[i].after);
    fprintf(file, "!*/\n%s", specimen->source);
}
