#include "program.h"

#include "overloads.h"
#include "reduction.h"
#include "statements.h"

#include <clvet/checks.h>

#include <stdlib.h>
#include <string.h>

enum { LARGEST_GROUP = 64, OVERLOADS_IN_A_SWITCH = 32 };

/* Scalars from memory have the first kernel to themselves, since a compiler may not vectorise
 * across work-items where it meets wide vectors. */
enum { SCALAR_KERNEL, FIRST_OTHER_KERNEL };

unsigned effort_of(const struct clvet_environment *env)
{
    return env->tier == CLVET_SMOKE_TIER     ? SMOKE_EFFORT
           : env->tier == CLVET_DEFAULT_TIER ? DEFAULT_EFFORT
                                             : FULL_EFFORT;
}

static struct arithmetic query_arithmetic(const struct clvet_environment *env)
{
    static const struct {
        enum type_id type;
        cl_device_info query;
        const char *extension;
    } configurations[] = {
        {F16, 0x1033 /* CL_DEVICE_HALF_FP_CONFIG */, "cl_khr_fp16"},
        {F32, CL_DEVICE_SINGLE_FP_CONFIG},
        {F64, CL_DEVICE_DOUBLE_FP_CONFIG, "cl_khr_fp64"},
    };
    struct arithmetic arithmetic = {clvet_is_embedded_profile(env)};
    for (size_t i = 0; i < CLVET_COUNT(configurations); i++) {
        const char *extension = configurations[i].extension;
        if (extension && !is_extension_available(env->device, extension))
            continue;
        uint64_t offered = clvet_query_number(env, configurations[i].query);
        enum type_id type = configurations[i].type;
        arithmetic.of[type].flushes = !(offered & CL_FP_DENORM);
        arithmetic.of[type].lacks_inf_nan = !(offered & CL_FP_INF_NAN);
        arithmetic.of[type].rounds_to_zero = !(offered & CL_FP_ROUND_TO_NEAREST);
    }
    arithmetic.of[STORED_HALF] = arithmetic.of[F32];
    arithmetic.of[STORED_HALF].flushes = arithmetic.embedded;
    return arithmetic;
}

static bool uses_int64(const struct overload *overload)
{
    unsigned types = TYPE(overload->results[0].type->id);
    for (unsigned i = 0; i < overload->operand_count; i++)
        types |= TYPE(overload->operands[i].type->id);
    return types & (TYPE(I64) | TYPE(U64));
}

static bool has_generic_space(const struct clvet_environment *env)
{
    cl_version newest = clvet_newest_c_version(&env->device, 1);
    return newest >= CLVET_VERSION(3, 0)
               ? clvet_has_c_feature(env->device, "__opencl_c_generic_address_space")
               : newest >= CLVET_VERSION(2, 0);
}

/* Why the overload cannot be tested here, or NULL. */
static const char *obstacle(const struct clvet_environment *env, const struct overload *overload)
{
    if (uses_int64(overload) && !clvet_supports_int64(env))
        return "the device has no 64-bit integers";
    if (overload->space == GENERIC && !has_generic_space(env))
        return "the device has no generic address space";
    if ((overload->function->flags & OPENCL_C_2 || overload->build == RELAXED_BUILD) &&
        clvet_newest_c_version(&env->device, 1) < CLVET_VERSION(2, 0))
        return "needs OpenCL C 2.0";
    if (overload->build == ROUNDED_BUILD && !(clvet_query_number(env, CL_DEVICE_SINGLE_FP_CONFIG) &
                                              CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT))
        return "the device does not offer correctly rounded division and square roots";
    if (!has_reference(overload))
        return "this host has no type wider than double to compute the reference in";
    return NULL;
}

void require_overload(const struct clvet_environment *env, const struct overload *overload)
{
    const char *reason = obstacle(env, overload);
    CLVET_REQUIRE(!reason, "%s", reason);
}

static void list_overloads(const struct clvet_environment *env, struct program *program)
{
    static const unsigned widths[WIDTH_COUNT] = {1, 2, 3, 4, 8, 16};
    const struct overload *first = env->cases[0].row;
    program->count = first->inputs == SWEPT ? WIDTH_COUNT : env->case_count;
    program->overloads = clvet_own_memory(clvet_allocate(program->count, sizeof *first));
    for (size_t i = 0; i < program->count; i++) {
        struct overload *overload = &program->overloads[i];
        if (first->inputs != SWEPT) {
            *overload = *(const struct overload *)env->cases[i].row;
            continue;
        }
        const struct function *function = first->function;
        unsigned width = function->widths && !(function->widths & WIDTH(widths[i])) ? 2 : widths[i];
        *overload = make_overload(function, function->signatures, first->type, width, 0);
        overload->inputs = SWEPT;
        overload->space = function->flags & STORES ? GLOBAL : PRIVATE;
    }
}

static size_t kernel_for(const struct program *program, size_t overload, bool with_constants)
{
    return program->overloads[overload].width == 1 && !with_constants
               ? SCALAR_KERNEL
               : FIRST_OTHER_KERNEL + overload / program->overloads_in_a_kernel;
}

static const char *kernel_name(size_t id)
{
    return id == SCALAR_KERNEL ? "scalars" : clvet_own_memory(clvet_format("others%zu", id));
}

/* Overload n is case 2n with operands from memory, and case 2n + 1 with constants. */
static void append_cases(char **cases, const struct clvet_environment *env,
                         const struct program *program, size_t index)
{
    const struct overload *overload = &program->overloads[index];
    char *text = NULL;
    append_memory_call(&text, overload);
    clvet_append(&cases[kernel_for(program, index, false)], "case %zu: { %s} break;\n    ",
                 2 * index, (char *)clvet_own_memory(text));
    struct operands constants = constant_operands(overload, effort_of(env));
    if (constants.calls == 0)
        return;
    text = NULL;
    append_constant_calls(&text, &constants);
    clvet_append(&cases[kernel_for(program, index, true)], "case %zu:%s break;\n    ",
                 2 * index + 1, (char *)clvet_own_memory(text));
}

/* The hint stops Intel's compiler from vectorising across work-items, which takes most of its time.
 * Scalars are always open to that, and vectors from the full tier on. */
static void append_kernel(char **source, const struct clvet_environment *env, size_t id,
                          const char *cases)
{
    bool hinted = id != SCALAR_KERNEL && env->tier < CLVET_FULL_TIER;
    const char *const words[][2] = {
        {"$attributes", hinted ? "__attribute__((vec_type_hint(float4)))" : ""},
        {"$name", kernel_name(id)},
        {"$cases", cases},
    };
    const char *frame = clvet_own_memory(clvet_load_source("builtins_kernel.cl"));
    for (size_t i = 0; i < CLVET_COUNT(words); i++) {
        const char *word = strstr(frame, words[i][0]);
        clvet_append(source, "%.*s%s", (int)(word - frame), frame, words[i][1]);
        frame = word + strlen(words[i][0]);
    }
    clvet_append(source, "%s", frame);
}

const char *build_option(enum build build)
{
    static const char *const options[] = {
        [PLAIN_BUILD] = "",
        [RELAXED_BUILD] = "-cl-fast-relaxed-math",
        [ROUNDED_BUILD] = "-cl-fp32-correctly-rounded-divide-sqrt",
        [FLUSHED_BUILD] = "-cl-denorms-are-zero",
    };
    return options[build];
}

/* Mesa's llvmpipe nests the cases of a switch, and past 80 deep it corrupts its memory. That is
 * for regressions/long_switch to find, and not for whichever overloads come last. */
static void begin_another_switch(char **cases)
{
    if (*cases)
        clvet_append(cases, "}\n    switch (which) {\n    ");
}

/* A CPU's driver spends long on each kernel. A GPU's time grows faster than a kernel's length, and
 * math functions are long. The sizes were the quickest to build on NVIDIA's driver. */
static size_t overloads_for_a_kernel(const struct clvet_environment *env,
                                     const struct program *program)
{
    if (clvet_query_number(env, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU)
        return program->count;
    const struct function *function = program->overloads->function;
    bool is_math = !(function->types & ~FLOATS) && !function->expression && !function->destination;
    return is_math ? 3 : 12;
}

static void plan_kernels(const struct clvet_environment *env, struct program *program)
{
    program->overloads_in_a_kernel = overloads_for_a_kernel(env, program);
    program->kernel_count =
        FIRST_OTHER_KERNEL + clvet_divide_up(program->count, program->overloads_in_a_kernel);
    program->kernels = clvet_own_memory(clvet_allocate(program->kernel_count, sizeof(cl_kernel)));
}

static void build_kernels(const struct clvet_environment *env, struct program *program)
{
    char **cases = clvet_own_memory(clvet_allocate(program->kernel_count, sizeof *cases));
    bool uses_local_memory = false;
    for (size_t i = 0; i < program->count; i++) {
        if (i % OVERLOADS_IN_A_SWITCH == 0) {
            begin_another_switch(&cases[SCALAR_KERNEL]);
            begin_another_switch(&cases[kernel_for(program, i, true)]);
        }
        if (obstacle(env, &program->overloads[i]))
            continue;
        append_cases(cases, env, program, i);
        uses_local_memory |= program->overloads[i].space == LOCAL;
    }
    char *source = clvet_format("#define STAGE_BYTES %d\n", STAGE_BYTES);
    if (uses_local_memory)
        clvet_append(&source, "#define GROUP %zu\n", program->group);
    for (size_t id = 0; id < program->kernel_count; id++)
        if (cases[id])
            append_kernel(&source, env, id, clvet_own_memory(cases[id]));
    /* Without -w, PoCL prints a warning for each vector wider than the processor's. */
    const char *option = build_option(program->overloads->build);
    char *options = clvet_own_memory(clvet_format("-w%s%s", *option ? " " : "", option));
    cl_program built = clvet_create_program(env, clvet_own_memory(source), options);
    for (size_t id = 0; id < program->kernel_count; id++) {
        if (cases[id]) {
            program->kernels[id] = clvet_take_kernel(built, kernel_name(id));
            program->group = clvet_group_size_for(env, program->kernels[id], program->group);
        }
    }
}

static void enqueue_on(const struct clvet_environment *env, cl_kernel kernel, cl_mem table,
                       const struct launch *launch)
{
    cl_uint which = (cl_uint)(2 * launch->overload + launch->with_constants);
    cl_uint8 offsets = {0};
    for (size_t i = 0; i < MOST_OPERANDS; i++)
        offsets.s[i] = (cl_uint)launch->operand_at[i];
    for (size_t i = 0; i < MOST_RESULTS; i++)
        offsets.s[MOST_OPERANDS + i] = (cl_uint)launch->result_at[i];
    CLVET_SET_ARGUMENT(kernel, 0, which);
    CLVET_SET_ARGUMENT(kernel, 1, offsets);
    CLVET_SET_ARGUMENT(kernel, 2, table);
    CLVET_SET_ARGUMENT(kernel, 3, launch->in);
    CLVET_SET_ARGUMENT(kernel, 4, launch->out);
    CLVET_CL(clEnqueueNDRangeKernel(env->queue, kernel, 1, NULL, &launch->items, &launch->group, 0,
                                    NULL, NULL));
}

void enqueue_calls(const struct clvet_environment *env, const struct program *program,
                   const struct launch *launch)
{
    const struct overload *overload = &program->overloads[launch->overload];
    enqueue_on(env, program->kernels[kernel_for(program, launch->overload, launch->with_constants)],
               overload->space == CONSTANT ? launch->in : program->spare, launch);
}

static void launch_idly(const struct clvet_environment *env, const struct program *program,
                        size_t group)
{
    struct launch idle = {program->count, false, group, group, program->spare, program->spare};
    for (size_t id = 0; id < program->kernel_count; id++)
        if (program->kernels[id])
            enqueue_on(env, program->kernels[id], program->spare, &idle);
    CLVET_CL(clFinish(env->queue));
}

struct program *prepare_program(const struct clvet_environment *env)
{
    clvet_require_compiler(env);
    struct program *program = clvet_own_memory(clvet_allocate(1, sizeof *program));
    list_overloads(env, program);
    size_t possible = 0;
    for (size_t i = 0; i < program->count; i++)
        possible += !obstacle(env, &program->overloads[i]);
    if (possible == 0)
        return program; /* each case will skip, for its own reason */

    program->arithmetic = query_arithmetic(env);
    uint64_t stages = clvet_query_number(env, CL_DEVICE_LOCAL_MEM_SIZE) * 3 / 4 / STAGE_BYTES;
    program->group = stages < LARGEST_GROUP ? clvet_max((size_t)stages, 1) : LARGEST_GROUP;
    program->spare = clvet_create_buffer(env, 128, NULL);
    clvet_phase("building the program");
    if (program->count == 1) {
        struct rules rules = make_rules(program->overloads, &program->arithmetic);
        reduce_build(env, &rules);
    }
    plan_kernels(env, program);
    build_kernels(env, program);
    clvet_phase("launching the kernels for the first time");
    launch_idly(env, program, program->group);
    if (program->overloads->inputs != SWEPT)
        launch_idly(env, program, 1);
    return program;
}
