#include "settings/revisions.h"

#include "settings/layout.h"

#include <clvet/registry.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Returns where the text goes on after a comment, a #line directive or a line's continuation. */
static const char *skip_layout(const char *text)
{
    if (strncmp(text, "/*", 2) == 0 && strstr(text + 2, "*/"))
        return strstr(text + 2, "*/") + 2;
    if (strncmp(text, "//", 2) == 0 || strncmp(text, "#line ", 6) == 0)
        return text + strcspn(text, "\n");
    return text + (isspace((unsigned char)*text) || *text == '\\');
}

static void add_text(uint64_t *hash, const char *text)
{
    for (const char *at = text; *at;) {
        const char *next = skip_layout(at);
        if (next == at)
            *hash = clvet_random_bits(*hash, (unsigned char)*next++);
        at = next;
    }
}

static void add_file(uint64_t *hash, const char *name)
{
    if (!clvet_find_source(name))
        return;
    char *text = clvet_load_source(name);
    add_text(hash, text);
    free(text);
}

static void add_numbers(uint64_t *hash, const size_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *hash = clvet_random_bits(*hash, numbers[i]);
}

static char *revision_text(uint64_t hash)
{
    return clvet_format("%08lx", (unsigned long)(hash >> 32));
}

char *kernel_revision(const struct clvet_workload *workload, const struct clvet_family *family)
{
    uint64_t hash = 0;
    char *name = source_name(workload, family->source);
    if (family->text)
        add_text(&hash, family->text);
    else if (family->target != CLVET_HOST)
        add_file(&hash, name);
    free(name);
    return revision_text(hash);
}

static void add_launch(uint64_t *hash, const struct clvet_plan *plan, const struct clvet_step *step)
{
    char *macros = step_macros(plan, step);
    add_text(hash, macros);
    free(macros);
    add_text(hash, step->kernel ? step->kernel : "");
    add_numbers(hash, step->items, CLVET_COUNT(step->items));
    add_numbers(hash, step->group, CLVET_COUNT(step->group));
    struct clvet_arguments arguments = clvet_step_arguments(step);
    for (size_t i = 0; i < arguments.count; i++)
        add_numbers(hash, &arguments.items[i].value, 1);
}

/* Steps may take their kernels from other files than the family's. */
static void add_plan(uint64_t *hash, const struct clvet_plan *plan)
{
    struct words files = {0};
    for (size_t i = 0; i < plan->step_count; i++) {
        const char *file = plan->steps[i].source;
        add_launch(hash, plan, &plan->steps[i]);
        if (file && !contains_word(&files, file)) {
            add_word(&files, file);
            add_file(hash, file);
        }
    }
    free_words(&files);
}

/* An entry can serve all of a vendor's devices, so its plan is written for none of them. */
static struct clvet_limits nominal_device(bool is_cpu)
{
    return (struct clvet_limits){.is_cpu = is_cpu,
                                 .compute_units = is_cpu ? 8 : 128,
                                 .vector_bytes = is_cpu ? 64 : 4,
                                 .group_size = 1024,
                                 .group_extents = {1024, 1024, 64},
                                 .local_bytes = 49152,
                                 .buffer_bytes = UINT64_MAX,
                                 .nvidia_capability = is_cpu ? 0 : 90};
}

char *plan_revision(const struct device *device, struct clvet_problem problem,
                    struct setting setting)
{
    uint64_t hash = 0;
    if (setting.family->target != CLVET_HOST && !is_built_as_it_is(setting.family))
        add_file(&hash, strcmp(device->backend->name, "opencl") == 0 ? "opencl_prelude.cl"
                                                                     : "cuda_hip_prelude.cl");
    struct clvet_plan plan = {problem, nominal_device(device->limits.is_cpu), setting.family};
    memcpy(plan.parameter, setting.parameter, sizeof plan.parameter);
    if (!setting.family->valid || setting.family->valid(&plan))
        clvet_write_plan(&plan);
    add_plan(&hash, &plan);
    clvet_free_plan(&plan);
    return revision_text(hash);
}
