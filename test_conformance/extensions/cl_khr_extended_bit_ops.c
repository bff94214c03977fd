/* The functions on bit fields, for every integer type and width, and fields from empty to whole. */
#include "../builtins/engine/function.h"
#include "extensions.h"

enum { ITEMS = 256, SLOT_BYTES = MOST_LANES * sizeof(cl_ulong), ROW_BYTES = ITEMS * SLOT_BYTES };

struct operands {
    uint64_t x, y, mask; /* the mask has `count` low bits */
    unsigned bits, offset;
};

static uint64_t insert(struct operands in)
{
    return in.mask ? (in.x & ~(in.mask << in.offset)) | (in.y & in.mask) << in.offset : in.x;
}

static uint64_t extract_unsigned(struct operands in)
{
    return in.mask ? in.x >> in.offset & in.mask : 0;
}

static uint64_t extract_signed(struct operands in)
{
    const uint64_t sign = in.mask ^ in.mask >> 1;
    return (extract_unsigned(in) ^ sign) - sign;
}

static uint64_t reverse(struct operands in)
{
    uint64_t reversed = 0;
    for (unsigned bit = 0; bit < in.bits; bit++)
        reversed = reversed << 1 | (in.x >> bit & 1);
    return reversed;
}

struct bit_function {
    const char *call;
    uint64_t (*reference)(struct operands in);
    enum { AS_OPERAND, SIGNED, UNSIGNED } result;
};

static struct shape shapes[U64 + 1][MOST_LANES + 1];

/* Widths other than 1 and 3 take their turns among the types until the full tier. */
static void list_shapes(struct clvet_case_list *list, const void *unused)
{
    (void)unused;
    for (enum type_id id = I8; id <= U64; id++) {
        for (unsigned width = 1; width <= MOST_LANES; width++) {
            if (!(ALL_WIDTHS & WIDTH(width)))
                continue;
            shapes[id][width] = (struct shape){&scalar_types[id], width};
            const bool is_usual = width == 1 || width == 3 || width == 2U << id % 4;
            clvet_add_case(list, &shapes[id][width], "%s/%u", scalar_types[id].name, width)->tier =
                id == I32 && width == 1 ? CLVET_SMOKE_TIER
                : is_usual              ? CLVET_DEFAULT_TIER
                                        : CLVET_FULL_TIER;
        }
    }
}

static char *write_call(const struct clvet_environment *env, size_t place)
{
    const struct bit_function *function = env->argument;
    const struct shape *shape = env->cases[place].row;
    const struct type *type = shape->type, *signed_type = type - !type->is_signed;
    const struct type *const results[] = {type, signed_type, signed_type + 1};
    const char *width = width_suffix(shape->width);
    if (type->bits == 64 && !clvet_supports_int64(env))
        return clvet_format(" ");
    return clvet_format("CALL(%zu, %s%s, %s%s, %s)", place, results[function->result]->c_name,
                        width, type->c_name, width, function->call);
}

struct results {
    const uint8_t *in;
    cl_uint2 *fields;
    uint8_t *out;
};

/* The kernel reduces a field to its type. The first are whole or empty, at either end. */
static cl_uint2 *draw_fields(const struct clvet_environment *env)
{
    cl_uint2 *fields = clvet_seeded_bytes(env, 1, ITEMS * sizeof *fields);
    for (cl_uint i = 0, bits = 8; bits <= 64; bits *= 2) {
        fields[i++] = (cl_uint2){{0, bits}};
        fields[i++] = (cl_uint2){{bits, 0}};
        fields[i++] = (cl_uint2){{bits - 1, 1}};
        fields[i++] = (cl_uint2){{bits / 8 - 1, 0}};
    }
    return fields;
}

static void *call_all(const struct clvet_environment *env)
{
    cl_kernel kernel = compile_batch(env, "cl_khr_extended_bit_ops.cl", "call",
                                     OWNED_TEXT("-DSLOT_BYTES=%d", SLOT_BYTES), write_call);
    const size_t bytes = env->case_count * ROW_BYTES;
    struct results *results = clvet_own_memory(clvet_allocate(1, sizeof *results));
    *results = (struct results){clvet_seeded_bytes(env, 0, 2 * ROW_BYTES), draw_fields(env),
                                clvet_seeded_bytes(env, 2, bytes)};
    clvet_bind_new_buffer(env, kernel, 0, 2 * ROW_BYTES, results->in);
    clvet_bind_new_buffer(env, kernel, 1, ITEMS * sizeof(cl_uint2), results->fields);
    cl_mem out = clvet_bind_new_buffer(env, kernel, 2, bytes, results->out);
    clvet_run_kernel(env, kernel, ITEMS, 0);
    clvet_read_buffer(env, out, bytes, results->out);
    return results;
}

static void test_shape(const struct clvet_environment *env)
{
    const struct bit_function *function = env->argument;
    const struct shape *shape = env->row;
    const struct results *results = env->prepared;
    const unsigned bits = shape->type->bits;
    if (bits == 64)
        require_int64(env);
    for (size_t i = 0; i < ITEMS * shape->width; i++) {
        const size_t item = i / shape->width, lane = i % shape->width;
        const cl_uint *field = results->fields[item].s;
        const unsigned offset = field[0] % (bits + 1), count = field[1] % (bits - offset + 1);
        const struct operands in = {
            read_lane(results->in + 2 * item * SLOT_BYTES, bits, lane),
            read_lane(results->in + (2 * item + 1) * SLOT_BYTES, bits, lane),
            count ? UINT64_MAX >> (64 - count) : 0, bits, offset};
        const uint64_t right = function->reference(in) & all_bits(shape->type),
                       found =
                           read_lane(results->out + env->case_index * ROW_BYTES + item * SLOT_BYTES,
                                     bits, lane);
        CLVET_EXPECT(found == right,
                     "%s gives 0x%" PRIX64 " in lane %zu, and must give 0x%" PRIX64
                     ", where x is 0x%" PRIX64 ", y 0x%" PRIX64 ", offset %u and count %u",
                     function->call, found, lane, right, in.x, in.y, offset, count);
    }
}

#define FUNCTION_TEST(name, arguments, ...)                                                        \
    {                                                                                              \
        "builtins/integer/" name, test_shape,                                                      \
            &(const struct bit_function){name arguments, __VA_ARGS__},                             \
            .needs.extensions = {"cl_khr_extended_bit_ops"}, .list_cases = list_shapes,            \
            .prepare = call_all,                                                                   \
    }

static const struct clvet_api_test tests[] = {
    FUNCTION_TEST("bitfield_insert", "(x, y, offset, count)", insert),
    FUNCTION_TEST("bitfield_extract_signed", "(x, offset, count)", extract_signed, SIGNED),
    FUNCTION_TEST("bitfield_extract_unsigned", "(x, offset, count)", extract_unsigned, UNSIGNED),
    FUNCTION_TEST("bit_reverse", "(x)", reverse),
};

CLVET_REGISTER_API_TESTS(tests);
