/* A kernel runs with the arguments that it was given last, and a clone starts with them. */
#include "../common/answers.h"
#include "samples.h"

/* Each pointer was a buffer before. */
static void check_null(const struct trial *t, cl_uint index, const cl_mem *value)
{
    cl_kernel kernel = sample_kernel(t, "tell_null");
    clvet_bind_new_buffer(t->env, kernel, 1, BYTES, t->host);
    clvet_bind_new_buffer(t->env, kernel, 2, BYTES, t->host);
    expect_result(t, kernel, 10, "two buffers");
    CLVET_CL(clSetKernelArg(kernel, index, sizeof(cl_mem), value));
    expect_result(t, kernel, 10 + index, "a NULL buffer");
}

static cl_kernel with_local_arrays(const struct trial *t, cl_uint small_bytes)
{
    cl_kernel kernel = sample_kernel(t, "count_kept");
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
    cl_kernel kernel = sample_kernel(t, "through_both");
    cl_mem buffer = clvet_bind_new_buffer(t->env, kernel, 0, BYTES, t->host);
    CLVET_SET_ARGUMENT(kernel, 1, buffer);
    clvet_run_kernel(t->env, kernel, 1, 1);
    expect_first_word(t, buffer, 21, "one buffer for two arguments");
}

static void check_namesakes(const struct trial *t)
{
    cl_kernel first = with_local_arrays(t, 3), second = with_local_arrays(t, 7);
    expect_result(t, first, 11, "a namesake");
    expect_result(t, second, 15, "a namesake");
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

/* It stores 8 more than the number. */
static cl_kernel with_number(const struct trial *t, cl_uint number)
{
    cl_kernel kernel = sample_kernel(t, "add_eight");
    CLVET_SET_ARGUMENT(kernel, 1, number);
    return kernel;
}

static void check_independent(const struct trial *t, bool changes_clone)
{
    cl_kernel source = with_number(t, 7), clone = clvet_own_kernel(clone_of(source));
    CLVET_SET_ARGUMENT(changes_clone ? clone : source, 1, (cl_uint){2});
    expect_result(t, source, changes_clone ? 15 : 10, "a clone");
    expect_result(t, clone, changes_clone ? 10 : 15, "cloned arguments");
}

static void check_orphan(const struct trial *t)
{
    cl_mem out = clvet_create_buffer(t->env, BYTES, t->host);
    const size_t scope = clvet_owned_count();
    cl_kernel source = with_number(t, 7);
    CLVET_SET_ARGUMENT(source, 0, out);
    cl_kernel clone = clone_of(source);
    clvet_release_owned_after(scope);
    clvet_run_kernel(t->env, clvet_own_kernel(clone), 1, 1);
    expect_first_word(t, out, 15, "arguments cloned from a kernel that is gone");
}

static void check_cloned_pointer(const struct trial *t)
{
    cl_uint *shared = shared_memory(t->env, CL_MEM_READ_WRITE, BYTES, 0), word = 0;
    cl_kernel source = sample_kernel(t, "through_both");
    CLVET_CL(NEWER(clSetKernelArgSVMPointer)(source, 0, shared + 1));
    CLVET_CL(NEWER(clSetKernelArgSVMPointer)(source, 1, shared + 1));
    clvet_run_kernel(t->env, clvet_own_kernel(clone_of(source)), 1, 1);
    CLVET_CL(NEWER(clEnqueueSVMMemcpy)(t->queue, CL_TRUE, &word, shared + 1, 4, NO_EVENTS));
    CLVET_EXPECT(word == 21, "a clone with pointers to shared memory stored %u, and must store 21",
                 word);
}

static void release_sampler(void *sampler)
{
    CLVET_CL(clReleaseSampler(sampler));
}

/* The kernel reads past the edge, so the sampler decides what it gets. */
static void check_cloned_image(const struct trial *t)
{
    require_images(t->env);
    cl_int error;
    cl_mem image = clCreateImage(t->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                 &(cl_image_format){CL_RGBA, CL_UNSIGNED_INT8},
                                 &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 2, 1},
                                 (uint8_t[8]){[5] = 21}, &error);
    CLVET_CL_ERROR(error, "clCreateImage");
    clvet_own_buffer(image);
    cl_sampler sampler =
        clCreateSampler(t->context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, &error);
    CLVET_CL_ERROR(error, "clCreateSampler");
    clvet_own(sampler, release_sampler);
    cl_kernel source = clvet_create_kernel(t->env, "samples.cl", "read_pixel", "-D WITH_IMAGE");
    CLVET_SET_ARGUMENT(source, 1, image);
    CLVET_SET_ARGUMENT(source, 2, sampler);
    expect_result(t, clvet_own_kernel(clone_of(source)), 21, "a cloned image and sampler");
}

static void check_clone_state(const struct trial *t)
{
    cl_kernel source = sample_kernel(t, "through_both");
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
    if (is_turn(t, "local_arrays"))
        expect_result(t, clvet_own_kernel(clone_of(with_local_arrays(t, 7))), 15,
                      "cloned local arrays");
    if (is_turn(t, "shared_memory"))
        check_cloned_pointer(t);
    if (is_turn(t, "fresh_state"))
        check_clone_state(t);
    t->tier = CLVET_DEFAULT_TIER;
    if (is_turn(t, "image_and_sampler"))
        check_cloned_image(t);
}

static const struct clvet_api_test tests[] = {
    {"api/kernels/arguments", WALKS(of_arguments), .prepare = build_samples},
    {"api/kernels/clones", WALKS(of_clones), .prepare = build_samples,
     .needs.version = CLVET_VERSION(2, 1)},
};

CLVET_REGISTER_API_TESTS(tests);
