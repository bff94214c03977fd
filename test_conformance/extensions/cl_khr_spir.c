/* A kernel in SPIR 1.2 builds and runs. That is the bitcode of LLVM 3.2, which no tool of today
 * writes, so the test writes it: as a stream of blocks and records with no abbreviations.
 *
 *     kernel void square(global uint *out, uint x) { *out = x * x + x; } */
#include "extensions.h"

enum { MOST_WORDS = 1024, TOP_ID_BITS = 2, ID_BITS = 3 };
enum { END_BLOCK, ENTER_BLOCK, PLAIN_RECORD = 3 };

struct stream {
    uint8_t bytes[4 * MOST_WORDS];
    size_t bits;
    unsigned depth;
    size_t starts[2]; /* of the open blocks, in bits */
};

static void put_fixed(struct stream *stream, uint32_t value, unsigned bits)
{
    for (unsigned i = 0; i < bits; i++, stream->bits++)
        stream->bytes[stream->bits / 8] |= (value >> i & 1) << stream->bits % 8;
}

/* In chunks whose top bit says that another follows. */
static void put_variable(struct stream *stream, uint32_t value, unsigned bits)
{
    const uint32_t more = 1U << (bits - 1);
    for (; value >= more; value /= more)
        put_fixed(stream, value % more | more, bits);
    put_fixed(stream, value, bits);
}

static void enter_block(struct stream *stream, uint32_t block)
{
    put_fixed(stream, ENTER_BLOCK, stream->depth ? ID_BITS : TOP_ID_BITS);
    put_variable(stream, block, 8);
    put_variable(stream, ID_BITS, 4);
    stream->bits = clvet_round_up(stream->bits, 32) + 32;
    stream->starts[stream->depth++] = stream->bits;
}

/* The word before a block's contents gets their length. */
static void end_block(struct stream *stream)
{
    put_fixed(stream, END_BLOCK, ID_BITS);
    const size_t end = clvet_round_up(stream->bits, 32), start = stream->starts[--stream->depth];
    stream->bits = start - 32;
    put_fixed(stream, (uint32_t)(end - start) / 32, 32);
    stream->bits = end;
}

/* The first number is the record's code. The characters of `text` follow the others. */
static void put_record(struct stream *stream, const uint32_t *numbers, size_t count,
                       const char *text)
{
    put_fixed(stream, PLAIN_RECORD, ID_BITS);
    put_variable(stream, numbers[0], 6);
    put_variable(stream, (uint32_t)(count - 1 + strlen(text)), 6);
    for (size_t i = 1; i < count; i++)
        put_variable(stream, numbers[i], 6);
    for (; *text; text++)
        put_variable(stream, (uint32_t)*text, 6);
}

#define TEXT_RECORD(stream, text, ...)                                                             \
    put_record(stream, (uint32_t[]){__VA_ARGS__}, CLVET_COUNT(((uint32_t[]){__VA_ARGS__})), text)
#define RECORD(stream, ...) TEXT_RECORD(stream, "", __VA_ARGS__)

/* The module's own numbering. */
enum {
    VOID_TYPE,
    UINT_TYPE,
    OUT_TYPE,
    KERNEL_TYPE,
    KERNEL_POINTER_TYPE,
    METADATA_TYPE,
    TYPE_COUNT
};
enum { KERNEL, ZERO, ONE, TWO, OUT, X, SQUARE, SUM };

static void put_types(struct stream *stream)
{
    enum { BLOCK = 17, COUNT = 1, VOID, INTEGER = 7, POINTER, METADATA = 16, FUNCTION_TYPE = 21 };
    enter_block(stream, BLOCK);
    RECORD(stream, COUNT, TYPE_COUNT);
    RECORD(stream, VOID);
    RECORD(stream, INTEGER, 32);
    RECORD(stream, POINTER, UINT_TYPE, 1);
    RECORD(stream, FUNCTION_TYPE, false, VOID_TYPE, OUT_TYPE, UINT_TYPE);
    RECORD(stream, POINTER, KERNEL_TYPE, 0);
    RECORD(stream, METADATA);
    end_block(stream);
}

/* An integer has its sign in the lowest bit. */
static void put_constants(struct stream *stream)
{
    enum { BLOCK = 11, SET_TYPE = 1, INTEGER = 4 };
    enter_block(stream, BLOCK);
    RECORD(stream, SET_TYPE, UINT_TYPE);
    for (uint32_t value = 0; value <= TWO - ZERO; value++)
        RECORD(stream, INTEGER, value << 1);
    end_block(stream);
}

/* Strings and nodes are numbered together, as they come. */
static void put_metadata(struct stream *stream)
{
    enum { BLOCK = 15, STRING = 1, NAME = 4, NODE = 8, NAMED_NODE = 10, M = METADATA_TYPE };
    enum { KERNEL_NODE = 18, VERSION_NODE, EMPTY_NODE };
    static const char *const of_arguments[][3] = {{"kernel_arg_access_qual", "none", "none"},
                                                  {"kernel_arg_type", "uint*", "uint"},
                                                  {"kernel_arg_type_qual", "", ""},
                                                  {"kernel_arg_base_type", "uint*", "uint"}};
    static const struct {
        const char *name;
        uint32_t node;
    } named[] = {{"opencl.kernels", KERNEL_NODE},
                 {"opencl.spir.version", VERSION_NODE},
                 {"opencl.ocl.version", VERSION_NODE},
                 {"opencl.used.extensions", EMPTY_NODE},
                 {"opencl.used.optional.core.features", EMPTY_NODE},
                 {"opencl.compiler.options", EMPTY_NODE}};
    enter_block(stream, BLOCK);
    TEXT_RECORD(stream, "kernel_arg_addr_space", STRING);
    RECORD(stream, NODE, M, 0, UINT_TYPE, ONE, UINT_TYPE, ZERO);
    for (uint32_t i = 0, first = 2; i < CLVET_COUNT(of_arguments); i++, first += 4) {
        for (size_t j = 0; j < 3; j++)
            TEXT_RECORD(stream, of_arguments[i][j], STRING);
        RECORD(stream, NODE, M, first, M, first + 1, M, first + 2);
    }
    RECORD(stream, NODE, KERNEL_POINTER_TYPE, KERNEL, M, 1, M, 5, M, 9, M, 13, M, 17);
    RECORD(stream, NODE, UINT_TYPE, ONE, UINT_TYPE, TWO);
    RECORD(stream, NODE);
    for (size_t i = 0; i < CLVET_COUNT(named); i++) {
        TEXT_RECORD(stream, named[i].name, NAME);
        RECORD(stream, NAMED_NODE, named[i].node);
    }
    end_block(stream);
}

static void put_kernel(struct stream *stream)
{
    enum { SYMBOL_BLOCK = 14, SYMBOL = 1 };
    enum { BLOCK = 12, BLOCK_COUNT = 1, BINARY, RETURN = 10, STORE = 24 };
    enum { ADD, MULTIPLY = 2, ALIGNED_TO_4 };
    enter_block(stream, SYMBOL_BLOCK);
    TEXT_RECORD(stream, "square", SYMBOL, KERNEL);
    end_block(stream);
    enter_block(stream, BLOCK);
    RECORD(stream, BLOCK_COUNT, 1);
    RECORD(stream, BINARY, X, X, MULTIPLY);
    RECORD(stream, BINARY, SQUARE, X, ADD);
    RECORD(stream, STORE, OUT, SUM, ALIGNED_TO_4, false);
    RECORD(stream, RETURN);
    end_block(stream);
}

static void put_module(struct stream *stream, unsigned address_bits)
{
    enum { BLOCK = 8, TRIPLE = 2, LAYOUT, DECLARATION = 8, KERNEL_CONVENTION = 76 };
    const char *layout = OWNED_TEXT(
        "e-p:%u:%u:%u-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-"
        "v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-"
        "v256:256:256-v512:512:512-v1024:1024:1024",
        address_bits, address_bits, address_bits);
    put_fixed(stream, 0xDEC04342, 32);
    enter_block(stream, BLOCK);
    put_types(stream);
    TEXT_RECORD(stream, address_bits == 64 ? "spir64-unknown-unknown" : "spir-unknown-unknown",
                TRIPLE);
    TEXT_RECORD(stream, layout, LAYOUT);
    RECORD(stream, DECLARATION, KERNEL_POINTER_TYPE, KERNEL_CONVENTION, 0, 0, 0, 0, 0, 0, 0, 0);
    put_constants(stream);
    put_metadata(stream);
    put_kernel(stream);
    end_block(stream);
}

static const char *spir_versions(const struct clvet_environment *env)
{
    enum { DEVICE_SPIR_VERSIONS = 0x40E0 };
    size_t bytes;
    return fetch_reply(ASK(clGetDeviceInfo, env->device), NAMED(DEVICE_SPIR_VERSIONS), &bytes);
}

static void check_versions(const struct clvet_environment *env)
{
    const char *listed = spir_versions(env);
    CLVET_EXPECT(clvet_has_word(listed, "1.2") || clvet_has_word(listed, "2.0"),
                 "CL_DEVICE_SPIR_VERSIONS is '%s', and must list 1.2 or 2.0", listed);
}

static void check_kernel(const struct clvet_environment *env)
{
    CLVET_REQUIRE(clvet_has_word(spir_versions(env), "1.2"), "the device does not list SPIR 1.2");
    struct stream *stream = clvet_own_memory(clvet_allocate(1, sizeof *stream));
    put_module(stream, (unsigned)clvet_query_number(env, CL_DEVICE_ADDRESS_BITS));
    cl_int error;
    cl_program program =
        clCreateProgramWithBinary(env->context, 1, &env->device, &(size_t){stream->bits / 8},
                                  &(const unsigned char *){stream->bytes}, NULL, &error);
    expect_code(error, CL_SUCCESS, "clCreateProgramWithBinary for a SPIR module");
    expect_code(
        clBuildProgram(clvet_own_program(program), 0, NULL, "-x spir -spir-std=1.2", NULL, NULL),
        CL_SUCCESS, "clBuildProgram for a SPIR module");

    cl_kernel kernel = clvet_take_kernel(program, "square");
    cl_uint x = (cl_uint)clvet_random_bits(env->seed, 0) | 1, found = 1;
    cl_mem out = clvet_bind_new_buffer(env, kernel, 0, sizeof found, &found);
    CLVET_SET_ARGUMENT(kernel, 1, x);
    clvet_run_kernel(env, kernel, 1, 1);
    clvet_read_buffer(env, out, sizeof found, &found);
    CLVET_EXPECT(found == x * x + x, "the SPIR kernel gives %u for %u, and must give %u", found, x,
                 x * x + x);
}

static const struct rule rules[] = {{"versions", check_versions}, {"kernel", check_kernel}};

static const struct clvet_api_test tests[] = {
    {"extensions/cl_khr_spir/binary", RULES(rules), .needs.extensions = {"cl_khr_spir"}},
};

CLVET_REGISTER_API_TESTS(tests);
