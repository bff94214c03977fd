/* The CUDA and HIP back ends: open a device, and build and launch kernels. */
#include "backends/cuda_hip.h"

#include "backends/cuda_hip_compiler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local struct {
    int handle;
    char *architecture;
    clvet_cu_event start, end;
    struct built_module {
        char *key; /* source and macros */
        clvet_cu_module module;
    } * built;
    size_t built_count;
} opened;

static void open_device(enum clvet_toolkit toolkit, const struct device *device)
{
    opened.handle = cuda_hip_find_device(toolkit, device);
    opened.architecture = cuda_hip_architecture(opened.handle);
    clvet_cu_context context;
    CLVET_CUDA_HIP(&cuda_hip, retain_context, &context, opened.handle);
    CLVET_CUDA_HIP(&cuda_hip, set_context, context);
    CLVET_CUDA_HIP(&cuda_hip, create_event, &opened.start, 0);
    CLVET_CUDA_HIP(&cuda_hip, create_event, &opened.end, 0);
}

static void close_device(void)
{
    while (opened.built_count > 0) {
        struct built_module *last = &opened.built[--opened.built_count];
        CLVET_CUDA_HIP(&cuda_hip, unload_module, last->module);
        free(last->key);
    }
    free(opened.built);
    free(opened.architecture);
    CLVET_CUDA_HIP(&cuda_hip, destroy_event, opened.start);
    CLVET_CUDA_HIP(&cuda_hip, destroy_event, opened.end);
    CLVET_CUDA_HIP(&cuda_hip, release_context, opened.handle);
}

static void finish(void)
{
    CLVET_CUDA_HIP(&cuda_hip, finish, NULL);
}

static clvet_cu_module find_module(const char *source, const char *macros)
{
    struct built_module wanted = {clvet_format("%s %s", source, macros)};
    for (size_t i = 0; i < opened.built_count; i++) {
        if (strcmp(opened.built[i].key, wanted.key) == 0) {
            free(wanted.key);
            return opened.built[i].module;
        }
    }
    struct machine_code code =
        compile_for_cuda_hip(cuda_hip.toolkit, opened.architecture, source, macros);
    CLVET_CUDA_HIP(&cuda_hip, load_module, &wanted.module, code.bytes);
    free(code.bytes);
    opened.built = clvet_grow(opened.built, opened.built_count, sizeof wanted);
    opened.built[opened.built_count++] = wanted;
    return wanted.module;
}

static struct kernel build(const char *source, const char *name, enum clvet_type type,
                           const char *macros)
{
    (void)type; /* the macros name it */
    clvet_cu_function function;
    int error = cuda_hip.find_function.call(&function, find_module(source, macros), name);
    if (error != 0)
        clvet_fail_fatally("%s gave %s for %s", cuda_hip.find_function.symbol,
                           clvet_cuda_hip_error_name(&cuda_hip, error), name);
    int group_size, local_bytes;
    CLVET_CUDA_HIP(&cuda_hip, function_attribute, &group_size, CLVET_CU_FUNCTION_GROUP_SIZE,
                   function);
    CLVET_CUDA_HIP(&cuda_hip, function_attribute, &local_bytes, CLVET_CU_FUNCTION_LOCAL_BYTES,
                   function);
    CLVET_EXPECT(group_size > 0, "%s allows no threads in a block", name);
    return (struct kernel){function, (size_t)group_size, (uint64_t)local_bytes};
}

static void enqueue(const struct launch *launch, const struct buffer *buffers)
{
    if (launch->call) {
        launch->enqueue_call(launch->call);
        return;
    }
    const struct clvet_step *step = launch->step;
    struct clvet_arguments given = clvet_step_arguments(step);
    unsigned numbers[MOST_PORTABLE_ARGUMENTS];
    void *arguments[MOST_PORTABLE_ARGUMENTS];
    for (size_t i = 0; i < given.count; i++) {
        const struct clvet_argument *argument = &given.items[i];
        numbers[i] = (unsigned)argument->value;
        if (argument->kind == CLVET_BUFFER_ARGUMENT)
            arguments[i] = (void *)&buffers[argument->value].body;
        else if (argument->kind == CLVET_INDEX_ARGUMENT)
            arguments[i] = &numbers[i];
        else /* those of a null pointer are zeros */
            arguments[i] = (void *)clvet_argument_bytes(argument);
    }

    unsigned grid[3], block[3];
    for (size_t axis = 0; axis < 3; axis++) {
        block[axis] = (unsigned)launch->group[axis];
        grid[axis] = (unsigned)clvet_divide_up(step->items[axis], block[axis]);
    }
    int error = cuda_hip.launch.call(launch->kernel.handle, grid[0], grid[1], grid[2], block[0],
                                     block[1], block[2], 0, NULL, arguments, NULL);
    if (error != 0)
        clvet_fail_fatally("%s gave %s for %s with %ux%ux%u blocks of %ux%ux%u",
                           cuda_hip.launch.symbol, clvet_cuda_hip_error_name(&cuda_hip, error),
                           step->kernel, grid[0], grid[1], grid[2], block[0], block[1], block[2]);
}

static int64_t run(const struct launch_list *list, size_t repeats)
{
    CLVET_CUDA_HIP(&cuda_hip, record_event, opened.start, NULL);
    for (size_t i = 0; i < list->count * repeats; i++)
        enqueue(&list->launches[i % list->count], list->buffers);
    CLVET_CUDA_HIP(&cuda_hip, record_event, opened.end, NULL);
    finish();
    float milliseconds;
    CLVET_CUDA_HIP(&cuda_hip, elapsed_ms, &milliseconds, opened.start, opened.end);
    return llround(1e6 * milliseconds);
}

static struct clvet_environment environment(void)
{
    return (struct clvet_environment){.cuda_hip = &cuda_hip, .cuda_hip_device = opened.handle};
}

static size_t count_platforms(void)
{
    return 1;
}

/* A back end's functions are not told which back end they serve. */
#define BACKEND(api, toolkit)                                                                      \
    static char *explain_##api##_absence(void)                                                     \
    {                                                                                              \
        return cuda_hip_explain_absence(toolkit);                                                  \
    }                                                                                              \
    static size_t count_##api##_devices(size_t platform_index)                                     \
    {                                                                                              \
        (void)platform_index;                                                                      \
        return cuda_hip_count_devices(toolkit);                                                    \
    }                                                                                              \
    static void describe_##api(struct device *device)                                              \
    {                                                                                              \
        cuda_hip_describe(toolkit, device);                                                        \
    }                                                                                              \
    static void open_##api(const struct device *device)                                            \
    {                                                                                              \
        open_device(toolkit, device);                                                              \
    }                                                                                              \
    const struct backend api##_backend = {                                                         \
        .name = #api,                                                                              \
        .explain_absence = explain_##api##_absence,                                                \
        .count_platforms = count_platforms,                                                        \
        .count_devices = count_##api##_devices,                                                    \
        .describe = describe_##api,                                                                \
        .open = open_##api,                                                                        \
        .close = close_device,                                                                     \
        .finish = finish,                                                                          \
        .allocate = cuda_hip_allocate,                                                             \
        .release = cuda_hip_release,                                                               \
        .transfer = cuda_hip_transfer,                                                             \
        .copy = cuda_hip_copy,                                                                     \
        .build = build,                                                                            \
        .run = run,                                                                                \
        .environment = environment,                                                                \
    }

BACKEND(cuda, CLVET_CUDA);
BACKEND(hip, CLVET_HIP);
