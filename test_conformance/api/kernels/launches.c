/* The less usual ways to make and run kernels. */
#include "../common/answers.h"
#include "../execution/tally.h"
#include "samples.h"

static void check_all_kernels(const struct trial *t)
{
    cl_kernel kernels[KERNELS + 1] = {0};
    cl_uint announced = 0, count = 0;
    CLVET_CL(clCreateKernelsInProgram(t->env->prepared, 0, NULL, &announced));
    CLVET_CL(clCreateKernelsInProgram(t->env->prepared, KERNELS + 1, kernels, &count));
    CLVET_EXPECT(announced == KERNELS && count == KERNELS,
                 "clCreateKernelsInProgram announces %u kernels and makes %u, of a program's %d",
                 announced, count, KERNELS);
    for (size_t i = 0; i < KERNELS; i++)
        clvet_own_kernel(kernels[i]);
    const char *names = "";
    for (size_t i = 0; i < KERNELS; i++) {
        const char *name = text_answer(
            (struct question){{KERNEL_INFO, kernels[i]}, NAMED(CL_KERNEL_FUNCTION_NAME)});
        CLVET_EXPECT(!clvet_has_word(names, name), "clCreateKernelsInProgram makes %s twice", name);
        names = OWNED_TEXT("%s %s", names, name);
        if (strcmp(name, "tell_sizes") == 0)
            expect_result(t, kernels[i], 111, "all the others");
    }
    CLVET_EXPECT(clvet_has_word(names, "tell_sizes"), "clCreateKernelsInProgram makes only%s",
                 names);
}

static void check_task(const struct trial *t)
{
    cl_kernel kernel = sample_kernel(t, "tell_sizes");
    cl_mem out = clvet_bind_new_buffer(t->env, kernel, 0, BYTES, t->host);
    CLVET_CL(clEnqueueTask(t->queue, kernel, NO_EVENTS));
    expect_first_word(t, out, 111, "clEnqueueTask");
}

/* Older texts refuse the launch, and newer ones take the kernel's size. */
static void check_required_group(const struct trial *t)
{
    cl_kernel kernel = sample_kernel(t, "tell_sizes");
    cl_mem out = clvet_bind_new_buffer(t->env, kernel, 0, BYTES, t->host);
    cl_int error = clEnqueueNDRangeKernel(t->queue, kernel, 1, NULL, &(size_t){8}, NULL, NO_EVENTS);
    if (error == CL_INVALID_WORK_GROUP_SIZE) {
        clvet_note("a kernel with a required work-group size must be given it");
        return;
    }
    CLVET_CL_ERROR(error, "clEnqueueNDRangeKernel");
    expect_first_word(t, out, 181, "a required work-group size");
}

static void check_empty_range(const struct trial *t, cl_uint axes, const size_t *items)
{
    struct tally tally = create_tally(t->env, sample_kernel(t, "take_step"), WORDS);
    enqueue_step(&tally, (struct step){1, .group = 1});
    cl_event event = NULL;
    cl_int error =
        clEnqueueNDRangeKernel(t->queue, tally.kernel, axes, NULL, items, NULL, 0, NULL, &event);
    CLVET_EXPECT(error == CL_SUCCESS && event,
                 "an empty range gives %s, and must succeed with an event",
                 clvet_error_name(error));
    CLVET_CL(clWaitForEvents(1, &(cl_event){clvet_own_event(event)}));
    expect_tally(&tally, "an empty range");
}

struct native_arguments {
    cl_uint step;
    void *from, *to; /* buffers, which become pointers */
};

static void CL_CALLBACK add_natively(void *block)
{
    const struct native_arguments *arguments = block;
    for (size_t i = 0; i < WORDS; i++)
        ((cl_uint *)arguments->to)[i] += ((cl_uint *)arguments->from)[i] + arguments->step;
}

/* Between two launches, with arguments that are overwritten once they have been handed over. */
static void check_native_kernel(const struct trial *t)
{
    require_native_kernels(t->env);
    cl_kernel kernel = sample_kernel(t, "take_step");
    struct tally from = create_tally(t->env, kernel, WORDS),
                 to = create_tally(t->env, kernel, WORDS);
    cl_event gate = close_gate(t->env);
    enqueue_step(&from, (struct step){1, .group = 1, .after = gate});
    struct native_arguments *arguments = (void *)t->host;
    *arguments = (struct native_arguments){7, from.buffer, to.buffer};
    CLVET_CL(clEnqueueNativeKernel(t->queue, add_natively, arguments, sizeof *arguments, 2,
                                   (cl_mem[]){from.buffer, to.buffer},
                                   (const void *[]){&arguments->from, &arguments->to}, NO_EVENTS));
    *arguments = (struct native_arguments){7, from.expected, to.expected};
    add_natively(arguments);
    arguments->step = 0;
    open_gate(gate, CL_COMPLETE);
    enqueue_step(&to, (struct step){2, .group = 1});
    expect_tally(&to, "a native kernel between two launches");
}

/* Only the vendor knows what they compute. */
static void check_built_in_kernels(const struct trial *t)
{
    char *names = clvet_query_text(t->env, CL_DEVICE_BUILT_IN_KERNELS), *rest;
    CLVET_REQUIRE(*names, "the device has no built-in kernels");
    for (char *name = strtok_r(names, "; ", &rest); name; name = strtok_r(NULL, "; ", &rest)) {
        cl_int error;
        cl_program program =
            clCreateProgramWithBuiltInKernels(t->context, 1, &t->device, name, &error);
        CLVET_CL_ERROR(error, "clCreateProgramWithBuiltInKernels");
        clvet_own_program(program);
        cl_kernel kernel = clCreateKernel(program, name, &error);
        CLVET_EXPECT(error == CL_SUCCESS, "clCreateKernel gives %s for the built-in kernel %s",
                     clvet_error_name(error), name);
        size_t bytes;
        answer_to((struct question){{GROUP_INFO, clvet_own_kernel(kernel), t->device},
                                    NAMED(CL_KERNEL_GLOBAL_WORK_SIZE)},
                  &bytes);
        CLVET_EXPECT(bytes == 3 * sizeof(size_t), "CL_KERNEL_GLOBAL_WORK_SIZE has %zu bytes",
                     bytes);
    }
}

static void of_launches(struct trial *t)
{
    if (is_turn(t, "all_in_program"))
        check_all_kernels(t);
    if (is_turn(t, "task"))
        check_task(t);
    if (is_turn(t, "required_group_by_default"))
        check_required_group(t);
    t->since = CLVET_VERSION(1, 2);
    if (is_turn(t, "native"))
        check_native_kernel(t);
    if (is_turn(t, "built_in"))
        check_built_in_kernels(t);
    t->since = CLVET_VERSION(2, 1);
    if (is_turn(t, "empty_range/null"))
        check_empty_range(t, 1, NULL);
    for (cl_uint axis = 0; axis < 3; axis++)
        if (is_turn(t, "empty_range/%ud", axis + 1))
            check_empty_range(t, axis + 1, (size_t[]){axis > 0, axis > 1, 0});
}

static const struct clvet_api_test tests[] = {
    {"api/kernels/launches", WALKS(of_launches), .prepare = build_samples},
};

CLVET_REGISTER_API_TESTS(tests);
