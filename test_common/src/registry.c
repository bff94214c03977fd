#include <clvet/registry.h>

#include <string.h>

struct list {
    const void **items;
    size_t count;
};

static struct list workloads, api_tests, sources, host_kernels;

/* Files register in any order, so a variant waits here until the workloads are asked for. */
static struct addition {
    const char *workload_name;
    const struct clvet_variant *variant;
} * additions;
static size_t addition_count, joined_count;

static void add(struct list *list, const void *item)
{
    list->items = clvet_grow(list->items, list->count, sizeof *list->items);
    list->items[list->count++] = item;
}

static const void *item_at(const struct list *list, size_t index)
{
    return index < list->count ? list->items[index] : NULL;
}

void clvet_register_workload(const struct clvet_workload *workload)
{
    /* A copy, which can take more variants. */
    add(&workloads, memcpy(clvet_allocate(1, sizeof *workload), workload, sizeof *workload));
}

void clvet_register_variant(const char *workload_name, const struct clvet_variant *variant)
{
    additions = clvet_grow(additions, addition_count, sizeof *additions);
    additions[addition_count++] = (struct addition){workload_name, variant};
}

bool clvet_variant_has_type(const struct clvet_variant *variant, enum clvet_type type)
{
    for (size_t i = 0; i < CLVET_TYPE_COUNT; i++)
        if (variant->types[i] == type)
            return true;
    return !variant->types[0];
}

static struct clvet_workload *workload_for(struct addition addition)
{
    for (size_t i = 0; i < workloads.count; i++) {
        struct clvet_workload *workload = (struct clvet_workload *)workloads.items[i];
        if (strcmp(workload->name, addition.workload_name) == 0)
            return workload;
    }
    clvet_fail("the variant %s is for %s, and this program has no such workload",
               addition.variant->name, addition.workload_name);
}

static void join(struct addition addition)
{
    struct clvet_variant *variants = workload_for(addition)->variants;
    size_t count = 0;
    while (count < CLVET_MAX_VARIANTS && variants[count].name)
        count++;
    if (count == CLVET_MAX_VARIANTS)
        clvet_fail("a workload may have %d variants, and %s/%s is one more", CLVET_MAX_VARIANTS,
                   addition.workload_name, addition.variant->name);
    variants[count] = *addition.variant;
}

void clvet_register_api_tests(const struct clvet_api_test *tests, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add(&api_tests, &tests[i]);
}

void clvet_register_source(const struct clvet_source *source)
{
    const struct clvet_source *other = clvet_find_source(source->name);
    if (other && strcmp(other->name, source->name) == 0)
        clvet_fail("two kernel files are called %s", source->name);
    add(&sources, source);
}

void clvet_register_host_kernel(const struct clvet_host_kernel *kernel)
{
    add(&host_kernels, kernel);
}

const struct clvet_workload *clvet_workload_at(size_t index)
{
    while (joined_count < addition_count)
        join(additions[joined_count++]);
    return item_at(&workloads, index);
}

const struct clvet_api_test *clvet_api_test_at(size_t index)
{
    return item_at(&api_tests, index);
}

const struct clvet_source *clvet_source_at(size_t index)
{
    return item_at(&sources, index);
}

static const char *plain_name(const char *name)
{
    return strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
}

const struct clvet_source *clvet_find_source(const char *name)
{
    const struct clvet_source *found = NULL;
    for (size_t i = 0; i < sources.count; i++) {
        const struct clvet_source *source = sources.items[i];
        if (strcmp(source->name, name) == 0)
            return source;
        if (strcmp(source->name, plain_name(name)) == 0 ||
            (!found && strcmp(plain_name(source->name), name) == 0))
            found = source;
    }
    return found;
}

const struct clvet_host_kernel *clvet_find_host_kernel(const char *name, enum clvet_type type)
{
    for (size_t i = 0; i < host_kernels.count; i++) {
        const struct clvet_host_kernel *kernel = host_kernels.items[i];
        if (kernel->type == type && strcmp(kernel->name, name) == 0)
            return kernel;
    }
    return NULL;
}
