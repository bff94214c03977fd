#include "kernel_files/kernel_file.h"

#include "backends/opencl.h"
#include "kernel_files/requirements.h"
#include "kernel_files/sections.h"
#include "kernel_files/workloads.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_CASE_NAME = 100 };

/* Letters of other scripts stay, if the text is UTF-8. */
static const char *fit_name(struct kernel_file *file, const char *text, const char *signs)
{
    json_t *as_utf8 = json_string(text);
    char *name = keep_text(file, text, strlen(text)), *end = name;
    bool has_gap = false;
    for (const char *at = text; *at; at++) {
        bool stays = isalnum((unsigned char)*at) || strchr(signs, *at) || (as_utf8 && *at & 0x80);
        if (stays && has_gap && end > name)
            *end++ = '_';
        if (stays)
            *end++ = *at;
        has_gap = !stays;
    }
    *end = '\0';
    json_decref(as_utf8);
    return name;
}

/* Its own name, or else its number; a name that is taken gets "-2", "-3" and so on. */
static const char *name_case(struct kernel_file *file, size_t index, json_t *taken)
{
    const char *given = file->tests[index]->name;
    const char *base = fit_name(
        file, keep_text(file, given ? given : "", given ? strnlen(given, LONGEST_CASE_NAME) : 0),
        "_.+=-");
    if (!*base)
        base = keep(file, clvet_format("%zu", index + 1));
    const char *name = base;
    for (json_int_t count = json_integer_value(json_object_get(taken, base));
         json_object_get(taken, name);) {
        name = keep(file, clvet_format("%s-%lld", base, (long long)++count));
        json_object_set_new(taken, base, json_integer(count));
    }
    json_object_set_new(taken, name, json_integer(1));
    return keep(file, clvet_format("%s/%s", file->name, name));
}

static void make_workloads(struct reader *reader)
{
    struct kernel_file *file = reader->file;
    json_t *taken = json_object();
    for (size_t i = 0; i < file->test_count; i++)
        file->tests[i]->name = name_case(file, i, taken);
    json_decref(taken);
    for (size_t i = 0; i < file->test_count; i++)
        make_workload(reader, file->tests[i], file->tests[i]->name);
}

static void build_only(const struct clvet_environment *env)
{
    const struct kernel_file *file = env->argument;
    if (file->mistake)
        clvet_fail("%s", file->mistake);
    struct clvet_limits limits = opencl_limits(env->device);
    const char *options = clvet_own_memory(file_build_options(file, &limits));
    clvet_phase("building the program");
    if (file->expects_build_failure) {
        cl_program program;
        CLVET_CL(create_single_kernel_helper_create_program(env->context, &program, 1,
                                                            &(const char *){file->source}));
        if (clBuildProgram(clvet_own_program(program), 0, NULL, options, NULL, NULL) == CL_SUCCESS)
            clvet_fail("the build should fail, and succeeded with options '%s'", options);
        clvet_note("only built: the build failed, as it should");
        return;
    }
    cl_program program = clvet_create_program(env, file->source, options);
    if (file->kernel)
        clvet_take_kernel(program, file->kernel);
    clvet_note("only built: it has no [test], so nothing ran");
}

static void read_or_refuse(struct reader *reader)
{
    if (setjmp(reader->at_mistake) == 0) {
        read_sections(reader);
        make_workloads(reader);
    }
}

struct kernel_file *read_kernel_file(const char *path, const char *name, bool is_built_in)
{
    struct kernel_file *file = clvet_allocate(1, sizeof *file);
    file->path = keep_text(file, path, strlen(path));
    file->name = fit_name(file, name, "_.+=-/");
    file->is_built_in = is_built_in;
    read_or_refuse(&(struct reader){.file = file});
    if (file->mistake) {
        file->test_count = 0;
        file->extensions = NULL;
    }
    file->build_test = (struct clvet_api_test){file->name, build_only, file};
    return file;
}

void free_kernel_file(struct kernel_file *file)
{
    while (file->block_count > 0)
        free(file->blocks[--file->block_count]);
    free(file->blocks);
    free_words(&file->inputs);
    free(file);
}
