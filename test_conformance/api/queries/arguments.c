/* clGetKernelArgInfo describes each parameter as it was declared. */
#include "../common/answers.h"
#include "../device_info/queries.h"
#include "../programs/linking.h"

enum {
    GLOBAL = CL_KERNEL_ARG_ADDRESS_GLOBAL,
    LOCAL = CL_KERNEL_ARG_ADDRESS_LOCAL,
    CONSTANT = CL_KERNEL_ARG_ADDRESS_CONSTANT,
    PRIVATE = CL_KERNEL_ARG_ADDRESS_PRIVATE,
    IMAGES = CL_DEVICE_IMAGE_SUPPORT,
    CONST = CL_KERNEL_ARG_TYPE_CONST,
    RESTRICT = CL_KERNEL_ARG_TYPE_RESTRICT,
    VOLATILE = CL_KERNEL_ARG_TYPE_VOLATILE,
};

static const struct parameter {
    const char *name, *declared, *type_name;
    cl_kernel_arg_address_qualifier space;
    cl_kernel_arg_type_qualifier qualifiers;
    cl_kernel_arg_access_qualifier access; /* of an image or a pipe */
    cl_device_info feature;                /* a query that must not give 0 */
} parameters[] = {
    {"global_pointer", "__global float *", "float*", GLOBAL},
    {"void_pointer", "global void *", "void*", GLOBAL},
    {"local_pointer", "__local int4 *", "int4*", LOCAL},
    {"constant_pointer", "__constant char *", "char*", CONSTANT, CONST},
    {"to_const", "__global const short *", "short*", GLOBAL, CONST},
    {"const_pointer", "__global short *const", "short*", GLOBAL},
    {"to_volatile", "__local int volatile *", "int*", LOCAL, VOLATILE},
    {"volatile_pointer", "__global int *volatile", "int*", GLOBAL},
    {"restricted", "__global uchar3 *restrict", "uchar3*", GLOBAL, RESTRICT},
    {"all_qualifiers", "const volatile __global float16 * restrict", "float16*", GLOBAL,
     CONST | VOLATILE | RESTRICT},
    {"to_unsigned", "__global unsigned short *", "ushort*", GLOBAL},
    {"to_typedef", "__global pair_t *", "pair_t*", GLOBAL},
    {"to_struct", "__global struct pair *", "struct pair*", GLOBAL},
    {"value", "float", "float", PRIVATE},
    {"const_value", "const int2", "int2", PRIVATE},
    {"private_value", "__private volatile char", "char", PRIVATE},
    {"unsigned_int", "unsigned int", "uint", PRIVATE},
    {"unsigned_char", "unsigned char", "uchar", PRIVATE},
    {"typedef_value", "count_t", "count_t", PRIVATE},
    {"struct_value", "struct pair", "struct pair", PRIVATE},
    {"union_value", "union either", "union either", PRIVATE},
    {"enum_value", "enum side", "enum side", PRIVATE},
    {"plain_image", "image2d_t", "image2d_t", GLOBAL, 0, CL_KERNEL_ARG_ACCESS_READ_ONLY, IMAGES},
    {"read_image", "__read_only image3d_t", "image3d_t", GLOBAL, 0, CL_KERNEL_ARG_ACCESS_READ_ONLY,
     IMAGES},
    {"written_image", "__write_only image2d_array_t", "image2d_array_t", GLOBAL, 0,
     CL_KERNEL_ARG_ACCESS_WRITE_ONLY, IMAGES},
    {"sampler", "sampler_t", "sampler_t", PRIVATE, .feature = IMAGES},
    {"read_write_image", "__read_write image2d_t", "image2d_t", GLOBAL, 0,
     CL_KERNEL_ARG_ACCESS_READ_WRITE, CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS},
    {"written_pipe", "__write_only pipe int", "int", GLOBAL, CL_KERNEL_ARG_TYPE_PIPE,
     CL_KERNEL_ARG_ACCESS_WRITE_ONLY, CL_DEVICE_MAX_PIPE_ARGS},
};

static bool is_offered(const struct clvet_environment *env, const struct parameter *parameter)
{
    return !parameter->feature || query_if_known(env, parameter->feature);
}

/* A kernel for each parameter, in which it comes second. Both bear the row's name. */
static void *build_kernels(const struct clvet_environment *env)
{
    clvet_require_compiler(env);
    char *source = clvet_format("typedef struct pair { int a, b; } pair_t; typedef uint count_t;\n"
                                "union either { int a; float b; }; enum side { LEFT, RIGHT };\n");
    for (const struct parameter *p = parameters; p < parameters + CLVET_COUNT(parameters); p++)
        if (is_offered(env, p))
            clvet_append(&source, "__kernel void of_%s(__global int *out, %s a_%s) { *out = 1; }\n",
                         p->name, p->declared, p->name);
    return clvet_create_program(env, clvet_own_memory(source), "-cl-kernel-arg-info");
}

static struct subject second_of(const struct trial *t, const struct parameter *parameter)
{
    require_applicable(is_offered(t->env, parameter));
    return OF(ARGUMENT_INFO,
              clvet_take_kernel(t->env->prepared, OWNED_TEXT("of_%s", parameter->name)),
              .index = 1);
}

/* The specification removes all white space, and the CTS keeps that after `struct`. */
static void is_tagged_name(const struct trial *t, struct question question)
{
    const char *name = strchr(t->env->cases[t->env->case_index].name, '/') + 1;
    const struct parameter *parameter = parameters;
    while (strcmp(parameter->name, name) != 0)
        parameter++;
    const char *needed = parameter->type_name, *space = strchr(needed, ' ');
    const char *text = text_answer(question);
    CLVET_EXPECT(strcmp(text, needed) == 0 ||
                     strcmp(text, OWNED_TEXT("%.*s%s", (int)(space - needed), needed, space + 1)) ==
                         0,
                 "%s is '%s', and must be '%s'", question.name, text, needed);
}

static struct subject of_linked_program(const struct trial *t)
{
    cl_program object = compiled(t->env, STORES("1"), "-cl-kernel-arg-info", NULL);
    return OF(ARGUMENT_INFO,
              clvet_take_kernel(linked(t->env, NULL, INPUTS(object)), "store_value"));
}

static void check_without_option(const struct trial *t)
{
    cl_kernel kernel =
        clvet_take_kernel(clvet_create_program(t->env, STORES("1"), NULL), "store_value");
    const struct question name = {{ARGUMENT_INFO, kernel}, NAMED(CL_KERNEL_ARG_NAME)};
    if (ask(name, 0, NULL, &(size_t){0}) != CL_KERNEL_ARG_INFO_NOT_AVAILABLE)
        CLVET_EXPECT(strcmp(text_answer(name), "out") == 0,
                     "without -cl-kernel-arg-info, %s must be right or not available", name.name);
}

static struct subject past_last(const struct trial *t)
{
    struct subject subject = second_of(t, parameters);
    subject.index = 2;
    return subject;
}

static void of_parameters(struct trial *t)
{
    const struct parameter *p, *const end = parameters + CLVET_COUNT(parameters);
    DECLINES_STRANGERS(t, second_of(t, parameters), ARGUMENT_INFO, CL_KERNEL_ARG_NAME,
                       CL_INVALID_KERNEL);
    for (p = parameters; p < end; p++)
        if (p->qualifiers !=
            CL_KERNEL_ARG_TYPE_PIPE) /* whose space the specification leaves open */
            ANSWERS(t, p->name, second_of(t, p), CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_uint,
                    p->space);
    for (p = parameters; p < end; p++)
        ANSWERS(t, p->name, second_of(t, p), CL_KERNEL_ARG_ACCESS_QUALIFIER, cl_uint,
                p->access ? p->access : CL_KERNEL_ARG_ACCESS_NONE);
    for (p = parameters; p < end; p++)
        ANSWERS(t, p->name, second_of(t, p), CL_KERNEL_ARG_TYPE_QUALIFIER, cl_bitfield,
                p->qualifiers);
    for (p = parameters; p < end; p++) {
        if (strchr(p->type_name, ' '))
            ANSWERS_AS(t, p->name, second_of(t, p), CL_KERNEL_ARG_TYPE_NAME, is_tagged_name);
        else
            ANSWERS_TEXT(t, p->name, second_of(t, p), CL_KERNEL_ARG_TYPE_NAME, p->type_name);
    }
    ANSWERS_TEXT(t, "unused", second_of(t, parameters), CL_KERNEL_ARG_NAME, "a_global_pointer");
    ANSWERS_TEXT(t, "linked", of_linked_program(t), CL_KERNEL_ARG_NAME, "out");
    if (is_turn(t, "arg_name/without_option"))
        check_without_option(t);
    DECLINES(t, "past_last", past_last(t), CL_KERNEL_ARG_NAME, CL_INVALID_ARG_INDEX);
}

static const struct clvet_api_test tests[] = {
    {"api/queries/argument", WALKS(of_parameters), .prepare = build_kernels,
     .needs.version = CLVET_VERSION(1, 2)},
};

CLVET_REGISTER_API_TESTS(tests);
