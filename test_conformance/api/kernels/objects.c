/* Kernel objects: their arguments, their clones, and the unusual ways to run them. */
#include "../common/answers.h"
#include "../execution/tally.h"

enum { WORDS = 16, BYTES = WORDS * sizeof(cl_uint), KERNELS = 5 };

static void *build_kernels(const struct clvet_environment *env)
{
    clvet_require_compiler(env);
    return clvet_create_program(env, clvet_own_memory(clvet_load_source("kernel_objects.cl")),
                                NULL);
}

static cl_kernel kernel_named(const struct trial *t, const char *name)
{
    return clvet_take_kernel(t->env->prepared, name);
}

static void expect_word(const struct trial *t, cl_mem buffer, cl_uint needed, const char *what)
{
    cl_uint word;
    clvet_read_buffer(t->env, buffer, sizeof word, &word);
    CLVET_EXPECT(word == needed, "a kernel with %s stored %u, and must store %u", what, word,
                 needed);
}

static void expect_result(const struct trial *t, cl_kernel kernel, cl_uint needed, const char *what)
{
    cl_mem out = clvet_bind_new_buffer(t->env, kernel, 0, BYTES, t->host);
    clvet_run_kernel(t->env, kernel, 1, 1);
    expect_word(t, out, needed, what);
}

/* Each pointer was a buffer before. */
static void check_null(const struct trial *t, cl_uint index, const cl_mem *value)
{
    cl_kernel kernel = kernel_named(t, "tell_null");
    clvet_bind_new_buffer(t->env, kernel, 1, BYTES, t->host);
    clvet_bind_new_buffer(t->env, kernel, 2, BYTES, t->host);
    expect_result(t, kernel, 10, "two buffers");
    CLVET_CL(clSetKernelArg(kernel, index, sizeof(cl_mem), value));
    expect_result(t, kernel, 10 + index, "a NULL buffer");
}

static cl_kernel with_local_arrays(const struct trial *t, cl_uint small_bytes)
{
    cl_kernel kernel = kernel_named(t, "count_kept");
    CLVET_CL(clSetKernelArg(kernel, 1, small_bytes, NULL));
    CLVET_CL(clSetKernelArg(kernel, 2, 3 * sizeof(cl_uint4), NULL));
    CLVET_SET_ARGUMENT(kernel, 3, small_bytes);
    return kernel;
}

static void check_resized_local(const struct trial *t)
{
    cl_kernel kernel = with_local_arrays(t, 1);
    expect_result(t, kernel, 9, "three local arrays");
    CLVET_CL(clSetKernelArg(kernel, 1, 131, NULL));
    CLVET_SET_ARGUMENT(kernel, 3, (cl_uint){131});
    expect_result(t, kernel, 139, "a local argument that has grown");
}

static void check_refused_argument(const struct trial *t)
{
    cl_kernel kernel = with_local_arrays(t, 3);
    require_applicable(clSetKernelArg(kernel, 3, sizeof(cl_ulong2), t->host) ==
                       CL_INVALID_ARG_SIZE);
    expect_result(t, kernel, 11, "an argument whose change was refused");
}

static void check_same_buffer(const struct trial *t)
{
    cl_kernel kernel = kernel_named(t, "through_both");
    cl_mem buffer = clvet_bind_new_buffer(t->env, kernel, 0, BYTES, t->host);
    CLVET_SET_ARGUMENT(kernel, 1, buffer);
    clvet_run_kernel(t->env, kernel, 1, 1);
    expect_word(t, buffer, 21, "one buffer for two arguments");
}

static void check_namesakes(const struct trial *t)
{
    cl_kernel first = with_local_arrays(t, 3), second = with_local_arrays(t, 7);
    expect_result(t, first, 11, "a namesake");
    expect_result(t, second, 15, "a namesake");
}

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

static void of_arguments(struct trial *t)
{
    if (is_turn(t, "null/global"))
        check_null(t, 1, &(cl_mem){NULL});
    if (is_turn(t, "null/global_without_value"))
        check_null(t, 1, NULL);
    if (is_turn(t, "null/constant"))
        check_null(t, 2, &(cl_mem){NULL});
    if (is_turn(t, "local_arrays"))
        check_resized_local(t);
    if (is_turn(t, "kept_after_refusal"))
        check_refused_argument(t);
    if (is_turn(t, "same_buffer_twice"))
        check_same_buffer(t);
    if (is_turn(t, "of_namesakes"))
        check_namesakes(t);
    t->since = CLVET_VERSION(3, 1);
    if (is_turn(t, "empty_local"))
        expect_result(t, with_local_arrays(t, 0), 8, "a local argument of 0 bytes");
}

static cl_kernel clone_of(cl_kernel kernel)
{
    cl_int error;
    cl_kernel clone = NEWER(clCloneKernel)(kernel, &error);
    CLVET_CL_ERROR(error, "clCloneKernel");
    return clone;
}

static void check_independent(const struct trial *t, bool changes_clone)
{
    cl_kernel source = with_local_arrays(t, 7), clone = clvet_own_kernel(clone_of(source));
    CLVET_SET_ARGUMENT(changes_clone ? clone : source, 3, (cl_uint){2});
    expect_result(t, source, changes_clone ? 15 : 10, "a clone");
    expect_result(t, clone, changes_clone ? 10 : 15, "cloned arguments");
}

static void check_orphan(const struct trial *t)
{
    cl_mem out = clvet_create_buffer(t->env, BYTES, t->host);
    const size_t scope = clvet_owned_count();
    cl_kernel source = with_local_arrays(t, 7);
    CLVET_SET_ARGUMENT(source, 0, out);
    cl_kernel clone = clone_of(source);
    clvet_release_owned_after(scope);
    clvet_run_kernel(t->env, clvet_own_kernel(clone), 1, 1);
    expect_word(t, out, 15, "arguments cloned from a kernel that is gone");
}

static void check_cloned_pointer(const struct trial *t)
{
    cl_uint *shared = shared_memory(t->env, CL_MEM_READ_WRITE, BYTES, 0), word = 0;
    cl_kernel source = kernel_named(t, "through_both");
    CLVET_CL(NEWER(clSetKernelArgSVMPointer)(source, 0, shared + 1));
    CLVET_CL(NEWER(clSetKernelArgSVMPointer)(source, 1, shared + 1));
    clvet_run_kernel(t->env, clvet_own_kernel(clone_of(source)), 1, 1);
    CLVET_CL(NEWER(clEnqueueSVMMemcpy)(t->queue, CL_TRUE, &word, shared + 1, 4, NO_EVENTS));
    CLVET_EXPECT(word == 21, "a clone with pointers to shared memory stored %u, and must store 21",
                 word);
}

static void check_clone_state(const struct trial *t)
{
    cl_kernel source = kernel_named(t, "through_both");
    CLVET_CL(clRetainKernel(source));
    cl_kernel clone = clvet_own_kernel(clone_of(clvet_own_kernel(source)));
    uint64_t count = number_answer(
        (struct question){{KERNEL_INFO, clone}, NAMED(CL_KERNEL_REFERENCE_COUNT)}, sizeof(cl_uint));
    CLVET_EXPECT(count == 1, "a clone's reference count is %" PRIu64 ", and must be 1", count);
    cl_int error = clEnqueueNDRangeKernel(t->queue, clone, 1, NULL, &(size_t){1}, NULL, NO_EVENTS);
    if (error != CL_INVALID_KERNEL_ARGS)
        clvet_fail_fatally("a clone of a kernel with no arguments set gives %s, and must give "
                           "CL_INVALID_KERNEL_ARGS",
                           clvet_error_name(error));
}

static void of_clones(struct trial *t)
{
    if (is_turn(t, "changed_clone"))
        check_independent(t, true);
    if (is_turn(t, "changed_source"))
        check_independent(t, false);
    if (is_turn(t, "released_source"))
        check_orphan(t);
    if (is_turn(t, "shared_memory"))
        check_cloned_pointer(t);
    if (is_turn(t, "fresh_state"))
        check_clone_state(t);
}

static void check_task(const struct trial *t)
{
    cl_kernel kernel = kernel_named(t, "tell_sizes");
    cl_mem out = clvet_bind_new_buffer(t->env, kernel, 0, BYTES, t->host);
    CLVET_CL(clEnqueueTask(t->queue, kernel, NO_EVENTS));
    expect_word(t, out, 111, "clEnqueueTask");
}

/* Older texts refuse the launch, and newer ones take the kernel's size. */
static void check_required_group(const struct trial *t)
{
    cl_kernel kernel = kernel_named(t, "tell_sizes");
    cl_mem out = clvet_bind_new_buffer(t->env, kernel, 0, BYTES, t->host);
    cl_int error = clEnqueueNDRangeKernel(t->queue, kernel, 1, NULL, &(size_t){8}, NULL, NO_EVENTS);
    if (error == CL_INVALID_WORK_GROUP_SIZE) {
        clvet_note("a kernel with a required work-group size must be given it");
        return;
    }
    CLVET_CL_ERROR(error, "clEnqueueNDRangeKernel");
    expect_word(t, out, 181, "a required work-group size");
}

static void check_empty_range(const struct trial *t, cl_uint axes, const size_t *items)
{
    struct tally tally = create_tally(t->env, kernel_named(t, "take_step"), WORDS);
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
    cl_kernel kernel = kernel_named(t, "take_step");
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
    {"api/kernels/arguments", WALKS(of_arguments), .prepare = build_kernels},
    {"api/kernels/clones", WALKS(of_clones), .prepare = build_kernels,
     .needs.version = CLVET_VERSION(2, 1)},
    {"api/kernels/launches", WALKS(of_launches), .prepare = build_kernels},
};

CLVET_REGISTER_API_TESTS(tests);
