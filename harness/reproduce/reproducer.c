/* The program is reproducer.c.in, between a few macros and the tables that are written here. */
#include "reproduce/reproducer.h"

#include "backends/opencl.h"
#include "base/folders.h"
#include "records/record.h"
#include "settings/configuration.h"
#include "settings/layout.h"
#include "settings/space.h"

#include <clvet/registry.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 20, MOST_DATA_BYTES = 64 << 20, LINE_BYTES = 256 };

/* Escapes ? as well, which could start a trigraph. */
static void write_literal(FILE *file, const void *data, size_t bytes, bool is_text)
{
    const unsigned char *text = data;
    putc('"', file);
    for (size_t i = 0; i < bytes; i++) {
        if (is_text && text[i] == '\n')
            fputs(i + 1 < bytes ? "\\n\"\n    \"" : "\\n", file);
        else if (text[i] >= ' ' && text[i] < 0x7F)
            fprintf(file, "%s%c", strchr("\"\\?", text[i]) ? "\\" : "", text[i]);
        else
            fprintf(file, "\\%03o", text[i]);
        if (!is_text && i % LINE_BYTES == LINE_BYTES - 1)
            fputs("\"\n    \"", file);
    }
    putc('"', file);
}

static void write_text(FILE *file, const char *text)
{
    write_literal(file, text, strlen(text), true);
}

static void write_data(FILE *file, const char *member, const void *data, size_t bytes)
{
    fprintf(file, ",\n    .%s = ", member);
    write_literal(file, data, bytes, false);
}

void write_program_head(FILE *file, double timeout_seconds, const struct job *job,
                        const json_t *record)
{
    const struct device *device = job->device;
    const char *const facts[][2] = {
        {"CASE", text_of(record, "name")},
        {"FOUND", text_of(record, has_status(record, CLVET_PASS) ? "status" : "reason")},
        {"REPLAY", text_of(record, "replay")},
        {"PLATFORM", device->platform},
        {"DEVICE", device->name},
        {"DRIVER", device->driver},
    };
    fputs("/* Written by clvet " CLVET_RELEASE
          ". Build and run: cc THIS_FILE -lOpenCL -lm && ./a.out */\n",
          file);
    for (size_t i = 0; i < CLVET_COUNT(facts); i++) {
        fprintf(file, "static const char %s[] = ", facts[i][0]);
        write_text(file, facts[i][1]);
        fputs(";\n", file);
    }
    fprintf(file, "#define PLATFORM_INDEX %zu\n#define DEVICE_INDEX %zu\n", device->platform_index,
            device->device_index);
    fprintf(file,
            "#define MEMORY_MODE_%s\n#define DEADLINE_SECONDS %.0f\n#define DEFAULT_GROUP %zu\n",
            memory_mode_names[job->memory], timeout_seconds + 1,
            clvet_min(DEFAULT_GROUP_SIZE,
                      clvet_min(device->limits.group_size, device->limits.group_extents[0])));
}

static void write_counts(FILE *file, const struct clvet_plan *plan)
{
    fprintf(
        file,
        "#define STEP_COUNT %zu\n#define BUFFER_COUNT %zu\n#define EXPECTS_WRONG_OUTPUTS %d\n\n",
        plan->step_count, plan_buffer_count(plan), plan->problem.workload->expects_wrong_outputs);
}

static void write_soiling(FILE *file, const struct device *device)
{
    enum { MOST_BYTES = 1 << 17 };
    fputs("static const char *soiling = ", file);
    write_text(file, clvet_find_source("soiling.cl")->text);
    fprintf(file,
            ";\n#define SOILING_OPTIONS \"-DPRIVATE_WORDS=%zu\"\n#define SOILING_GROUPS %zu\n"
            "#define SOILED_WORDS %zu\n#define JUNK 0x%X\n\n",
            soiled_private_words(device), SOILING_GROUPS_PER_UNIT * device->limits.compute_units,
            soiled_local_words(device, MOST_BYTES), JUNK);
}

static void write_three(FILE *file, const size_t *numbers)
{
    fprintf(file, "{%zu, %zu, %zu}, ", numbers[0], numbers[1], numbers[2]);
}

static void write_image(FILE *file, struct image image)
{
    fprintf(file, ",\n    .image = {0x%X, {0x%X, 0x%X}, %u, ", image.type,
            image.format.image_channel_order, image.format.image_channel_data_type,
            (unsigned)image.access);
    write_three(file, image.region);
    fputs("}", file);
}

static void write_contents(FILE *file, struct buffer_layout layout, const double *values)
{
    const struct clvet_type_info *type = clvet_type_info(layout.type);
    void *elements = clvet_allocate((size_t)layout.bytes, 1);
    clvet_encode(layout.type, values, elements,
                 (size_t)layout.bytes / type->size * type->components);
    write_data(file, "contents", elements, (size_t)layout.bytes);
    free(elements);
}

static void write_buffer(FILE *file, const struct clvet_plan *plan, const struct clvet_data *data,
                         size_t index)
{
    struct buffer_layout layout = plan_buffer(plan, index);
    const struct clvet_type_info *scalar = clvet_type_info(clvet_type_info(layout.type)->scalar);
    fputs("    {", file);
    write_text(file, layout.name);
    fprintf(file, ", %llu, %zu, '%c'", (unsigned long long)layout.bytes, scalar->size,
            scalar->name[0]);
    if (layout.image.type)
        write_image(file, layout.image);
    if (layout.role == CLVET_IN_OUT ||
        (layout.role == CLVET_INPUT && plan->problem.workload->may_overwrite_inputs))
        fputs(", .may_change = 1", file);
    if (layout.role == CLVET_IN_OUT) {
        write_data(file, "contents", data->initial[index], (size_t)layout.bytes);
    } else if (layout.role == CLVET_INPUT) {
        write_contents(file, layout, data->values[index]);
    } else if (layout.role == CLVET_TABLE) {
        double *values = fill_table(plan, index);
        write_contents(file, layout, values);
        free(values);
    }
    if (clvet_is_compared(layout.role)) {
        size_t bytes = clvet_value_count(&plan->problem, index) * sizeof(double);
        write_data(file, "expected", data->values[index], bytes);
        write_data(file, "bounds", data->bounds[index], bytes);
    }
    fputs("},\n", file);
}

/* Returns the word's place in the list, to which it is added if it is new. */
static size_t number_word(struct words *words, char *word)
{
    size_t place = 0;
    while (place < words->count && strcmp(words->items[place], word) != 0)
        place++;
    if (place == words->count)
        add_word(words, word);
    free(word);
    return place;
}

static void write_argument(FILE *file, const struct clvet_argument *argument)
{
    cl_uint index = (cl_uint)argument->value;
    bool is_index = argument->kind == CLVET_INDEX_ARGUMENT;
    if (is_index || argument->kind == CLVET_VALUE_ARGUMENT) {
        size_t bytes = is_index ? sizeof index : argument->value;
        fprintf(file, "{VALUE, %zu, .bytes = ", bytes);
        write_literal(file, is_index ? &index : clvet_argument_bytes(argument), bytes, false);
    } else if (argument->kind == CLVET_SAMPLER_ARGUMENT) {
        fprintf(file, "{SAMPLER, .normalized = %d, 0x%X, 0x%X", argument->sampling.normalized,
                argument->sampling.addressing, argument->sampling.filter);
    } else if (argument->kind == CLVET_NULL_ARGUMENT) {
        fprintf(file, "{NULL_OR_LOCAL, .value = %zu", null_argument_bytes(argument, true));
    } else {
        fprintf(file, "{%s, .value = %zu",
                argument->kind == CLVET_BUFFER_ARGUMENT ? "BUFFER" : "LOCAL", argument->value);
    }
    fputs("}, ", file);
}

static void write_step(FILE *file, const struct clvet_plan *plan, const struct clvet_step *step,
                       const struct device *device, struct words *sources)
{
    char *options = step_macros(plan, step);
    clvet_append(&options, " " ARGUMENT_INFO_OPTION);
    if (*device->c_standard && !strstr(options, "-cl-std"))
        clvet_append(&options, " -cl-std=%s", device->c_standard);
    fprintf(file, "    {%zu, ", number_word(sources, step_text(plan, step)));
    write_text(file, options);
    free(options);
    fputs(", ", file);
    write_text(file, step->kernel);
    fprintf(file, ",\n     %zu, ", step->axes);
    write_three(file, step->items);
    write_three(file, step->group);
    write_three(file, step->offset);
    fputs("\n     (const struct argument[]){", file);
    struct clvet_arguments arguments = clvet_step_arguments(step);
    for (size_t i = 0; i < arguments.count; i++)
        write_argument(file, &arguments.items[i]);
    fputs("{.kind = END}}},\n", file);
}

static void write_tables(FILE *file, const struct clvet_plan *plan, const struct job *job)
{
    struct words sources = {0};
    fputs("\nconst struct step steps[] = {\n", file);
    for (size_t i = 0; i < plan->step_count; i++)
        write_step(file, plan, &plan->steps[i], job->device, &sources);
    fputs("};\n\nconst char *const sources[] = {\n", file);
    for (size_t i = 0; i < sources.count; i++) {
        fputs("    ", file);
        write_text(file, sources.items[i]);
        fputs(",\n", file);
    }
    free_words(&sources);
    fputs("};\n\nconst struct buffer buffers[] = {\n", file);
    for (size_t i = 0; i < plan_buffer_count(plan); i++)
        write_buffer(file, plan, job->data, i);
    fputs("    {.name = NULL},\n};\n", file);
}

static double data_bytes(const struct clvet_plan *plan)
{
    double bytes = 0;
    for (size_t i = 0; i < plan_buffer_count(plan); i++) {
        struct buffer_layout layout = plan_buffer(plan, i);
        if (clvet_is_compared(layout.role))
            bytes += 2.0 * sizeof(double) * (double)clvet_value_count(&plan->problem, i);
        if (layout.role != CLVET_SCRATCH && layout.role != CLVET_OUTPUT)
            bytes += (double)layout.bytes;
    }
    return bytes;
}

/* A worker that was lost before it reported a setting would have used the present one. */
static bool rewrite_plan(struct clvet_plan *plan, struct job job, const json_t *record)
{
    struct setting setting;
    if (!setting_from_json(&setting, job.variant, job.device, record) &&
        !find_present_setting(&job, &setting))
        return false;
    job.setting = setting;
    job.insists = true;
    return configure(plan, &job, setting.family, job.device->limits);
}

bool wants_reproducer(const struct job *job, const json_t *record)
{
    return has_failed(record) ||
           (job->settings->reproduces_all && (job->data || has_status(record, CLVET_PASS)));
}

void write_reproducer(const char *folder, double timeout_seconds, const struct job *job,
                      json_t *record)
{
    static int file_count;
    struct clvet_plan plan;
    if (!folder || !wants_reproducer(job, record))
        return;
    const char *obstacle = strcmp(job->device->backend->name, "opencl") != 0 ? "it is not on OpenCL"
                           : !job->data ? "it failed before its data was made"
                           : job->variant->families[0]->target == CLVET_LIBRARY
                               ? "a library makes its launches"
                           : !rewrite_plan(&plan, *job, record) ? "no setting of it fits the device"
                                                                : NULL;
    if (obstacle) {
        warn("no reproducer for %s: %s", text_of(record, "name"), obstacle);
        return;
    }
    if (data_bytes(&plan) > MOST_DATA_BYTES) {
        warn("no reproducer for %s: it has %s of data, and the limit is %s; 'clvet stress' with "
             "this case's name shrinks it",
             text_of(record, "name"), format_bytes(data_bytes(&plan)).text,
             format_bytes(MOST_DATA_BYTES).text);
    } else if (++file_count <= MOST_FILES) {
        char *path = file_count == 1 ? clvet_format("%s/repro.c", folder)
                                     : clvet_format("%s/repro-%d.c", folder, file_count);
        struct draft draft = begin_draft(path);
        write_program_head(draft.file, timeout_seconds, job, record);
        write_counts(draft.file, &plan);
        if (is_built_as_it_is(plan.family))
            write_soiling(draft.file, job->device);
        fputs(clvet_find_source("reproducer.c.in")->text, draft.file);
        write_tables(draft.file, &plan, job);
        commit_draft(draft);
        json_object_set_new(record, "reproducer", json_text(path));
        free(path);
    } else if (file_count == MOST_FILES + 1) {
        warn("reproducers are written for the first %d cases only", MOST_FILES);
    }
    clvet_free_plan(&plan);
}
