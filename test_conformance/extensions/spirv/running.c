#include "running.h"

enum { LARGEST_GROUP = 16, MOST_MINOR = 15, VERSION_WORD = 1 };

/* From this version on, an entry point lists all the variables that it uses, not just inputs. */
enum { WHOLE_INTERFACE_MINOR = 4 };

/* Only tells which function was called. How accurate that is, is a matter for builtins/. */
enum { APPROXIMATE_ULPS = 16 };

struct module_run {
    const struct module *module;
    struct operand_rows operands;
    struct position position;
    uint8_t *results;
};

unsigned spirv_versions(const struct clvet_environment *env)
{
    if (!clvet_version_at_least(env, 2, 1) && !clvet_advertises(env, "cl_khr_il_program"))
        return 0;
    const char *listed = clvet_query_text(env, CL_DEVICE_IL_VERSION);
    unsigned versions = 0;
    for (unsigned minor = 0; minor <= MOST_MINOR; minor++)
        versions |= (unsigned)clvet_has_word(listed, OWNED_TEXT("SPIR-V_1.%u", minor)) << minor;
    return versions;
}

void require_spirv(const struct clvet_environment *env)
{
    CLVET_REQUIRE(spirv_versions(env), "the device takes no SPIR-V");
    clvet_require_compiler(env);
}

struct words words_for(const struct clvet_environment *env, const struct module *module,
                       unsigned least_minor)
{
    require_spirv(env);
    const struct words own = module->words[clvet_query_number(env, CL_DEVICE_ADDRESS_BITS) == 64];
    const unsigned own_minor = own.items[VERSION_WORD] >> 8 & 0xFF, versions = spirv_versions(env);
    const unsigned most = own_minor >= WHOLE_INTERFACE_MINOR || module->is_part
                              ? MOST_MINOR
                              : WHOLE_INTERFACE_MINOR - 1;
    unsigned minor = own_minor > least_minor ? own_minor : least_minor;
    while (minor <= most && !(versions >> minor & 1))
        minor++;
    CLVET_REQUIRE(minor <= most, "the device does not take the module's version of SPIR-V");
    uint32_t *copy = memcpy(clvet_own_memory(clvet_allocate(own.bytes, 1)), own.items, own.bytes);
    copy[VERSION_WORD] = 1 << 16 | minor << 8;
    return (struct words){copy, own.bytes};
}

clCreateProgramWithILKHR_fn program_maker(const struct clvet_environment *env)
{
    if (!clvet_version_at_least(env, 2, 1))
        return EXTENSION_FUNCTION(env, clCreateProgramWithILKHR);
    return NEWER(clCreateProgramWithIL);
}

cl_program program_from(const struct clvet_environment *env, clCreateProgramWithILKHR_fn make,
                        struct words words)
{
    cl_int error;
    cl_program program = make(env->context, words.items, words.bytes, &error);
    expect_code(error, CL_SUCCESS, "clCreateProgramWithIL for a valid module");
    return clvet_own_program(program);
}

cl_program program_of(const struct clvet_environment *env, const struct module *module)
{
    const struct words words = words_for(env, module, 0);
    return program_from(env, program_maker(env), words);
}

void expect_built(const struct clvet_environment *env, cl_program program, cl_int error,
                  const char *call)
{
    char log[2048] = "";
    if (error == CL_SUCCESS)
        return;
    if (program)
        clGetProgramBuildInfo(program, env->device, CL_PROGRAM_BUILD_LOG, sizeof log - 1, log,
                              NULL);
    clvet_fail("%s gave %s for a valid module\n%s", call, clvet_error_name(error), log);
}

cl_program build_module(const struct clvet_environment *env, cl_program program)
{
    clvet_phase("building a valid module");
    expect_built(env, program, clBuildProgram(program, 0, NULL, NULL, NULL, NULL),
                 "clBuildProgram");
    return program;
}

static struct value decode_value(const struct type *type, uint64_t bits)
{
    bits &= all_bits(type);
    return (struct value){bits, (int64_t)((bits ^ top_bit(type)) - top_bit(type)),
                          (double)decode_number(type, bits).value};
}

/* y is a safe divisor, z a safe shift, and w is often x. */
static uint64_t draw_integer(const struct type *type, unsigned operand, uint64_t random, uint64_t x)
{
    const uint64_t edges[] = {0, 1, all_bits(type), top_bit(type), top_bit(type) - 1};
    const uint64_t any = clvet_random_bits(random, 0) & all_bits(type);
    const uint64_t small = any >> (random >> 8) % type->bits;
    const uint64_t value = random % 4 == 0   ? edges[(random >> 8) % CLVET_COUNT(edges)]
                           : random % 4 == 1 ? small
                           : random % 4 == 2 ? ~small & all_bits(type)
                                             : any;
    const uint64_t operands[OPERANDS] = {value, value == 0 || value == all_bits(type) ? 7 : value,
                                         any % type->bits, random >> 63 ? x : value};
    return operands[operand];
}

/* x, y and z are multiples of 1/2 below 16 and not 0, so that even halves hold x·y + z exactly. z
 * is positive. w may be x, a zero, an infinity, a NaN, or beyond a byte. */
static uint64_t draw_float(const struct type *type, unsigned operand, uint64_t random, uint64_t x)
{
    static const real special[] = {0, INFINITY, NAN, 300};
    const real sign = operand != 2 && random >> 63 ? -1 : 1;
    const unsigned kind = (random >> 32) % 8;
    if (operand == 3 && kind == CLVET_COUNT(special))
        return x;
    return encode_real(type, operand == 3 && kind < CLVET_COUNT(special)
                                 ? sign * special[kind]
                                 : sign * (real)(random % 31 + 1) / 2);
}

static struct value draw_value(const struct type *type, unsigned operand, uint64_t random,
                               uint64_t x)
{
    return decode_value(type,
                        (is_float(type) ? draw_float : draw_integer)(type, operand, random, x));
}

cl_int set_constant(cl_program program, cl_uint id, size_t bytes, const void *value)
{
    return NEWER(clSetProgramSpecializationConstant)(program, id, bytes, value);
}

const struct value *specialize(const struct clvet_environment *env, const struct module *module,
                               cl_program program, uint64_t stream)
{
    const struct type *type = module->shape.type;
    const uint64_t random = clvet_random_bits(env->seed, stream);
    struct value *constant = clvet_own_memory(clvet_allocate(1, sizeof *constant));
    *constant = is_float(type) ? decode_value(type, encode_real(type, -(real)(random % 15 + 1)))
                               : decode_value(type, random | top_bit(type));
    const char *call = "clSetProgramSpecializationConstant";
    void *bytes = clvet_own_memory(clvet_allocate(1, sizeof(cl_ulong)));
    write_lane(bytes, type->bits, 0, constant->u);
    expect_code(set_constant(program, 1, type->bits / 8, bytes), CL_SUCCESS, call);
    write_lane(bytes, type->bits, 0, 0); /* the driver must have taken a copy */
    expect_code(set_constant(program, 2, 1, &(cl_uchar){0}), CL_SUCCESS, call);
    expect_code(set_constant(program, 3, 1, &(cl_uchar){2}), CL_SUCCESS, call);
    return constant;
}

static size_t slot_offset(size_t row, unsigned item)
{
    return row * ROW_BYTES + item * SLOT_BYTES;
}

static void *draw_operands(const struct clvet_environment *env, struct module_run *run)
{
    const struct shape shape = run->module->shape;
    uint8_t *bytes = clvet_own_memory(clvet_allocate(OPERANDS, ROW_BYTES));
    for (unsigned i = 0; i < OPERANDS * ITEMS * SLOT_LANES; i++) {
        const unsigned operand = i / SLOT_LANES / ITEMS, item = i / SLOT_LANES % ITEMS,
                       lane = i % SLOT_LANES;
        struct value *value = &run->operands.of[operand][item][lane];
        *value = lane >= shape.width
                     ? value[-1]
                     : draw_value(shape.type, operand, clvet_random_bits(env->seed, i),
                                  run->operands.of[0][item][lane].u);
        if (lane < shape.width)
            write_lane(bytes + slot_offset(operand, item), shape.type->bits, lane, value->u);
    }
    return bytes;
}

static void bind_image(const struct clvet_environment *env, cl_kernel kernel, void *operands)
{
    cl_int error;
    cl_mem image =
        clCreateImage(env->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                      &(cl_image_format){CL_RGBA, CL_UNSIGNED_INT32},
                      &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, ITEMS, OPERANDS}, operands, &error);
    CLVET_CL_ERROR(error, "clCreateImage");
    clvet_own_buffer(image);
    CLVET_SET_ARGUMENT(kernel, 2, image);
}

struct module_run *run_module(const struct clvet_environment *env, const struct module *module,
                              cl_program program, const struct value *constant)
{
    clvet_phase("running a module's kernel");
    cl_kernel kernel = clvet_take_kernel(program, "run");
    const unsigned group = 1U << clvet_log2(clvet_group_size_for(env, kernel, LARGEST_GROUP));
    struct module_run *run = clvet_own_memory(clvet_allocate(1, sizeof *run));
    run->module = module;
    run->position = (struct position){&run->operands, module->shape.type, constant, group};

    size_t bytes = 0;
    for (const struct result *result = module->results; result->name; result++)
        bytes += ROW_BYTES;
    run->results = clvet_seeded_bytes(env, 0, bytes);
    void *operands = draw_operands(env, run);
    clvet_bind_new_buffer(env, kernel, 0, OPERANDS * ROW_BYTES, operands);
    cl_mem results = clvet_bind_new_buffer(env, kernel, 1, bytes, run->results);
    if (module->reads_image)
        bind_image(env, kernel, operands);
    clvet_run_kernel(env, kernel, ITEMS, group);
    clvet_read_buffer(env, results, bytes, run->results);
    return run;
}

static const char *spell(const struct type *type, struct value value)
{
    return is_float(type) ? OWNED_TEXT("%.17g", value.f) : OWNED_TEXT("0x%" PRIX64, value.u);
}

static bool is_right(const struct result *result, struct value found, struct value right)
{
    const struct type *type = result->shape.type;
    if (!is_float(type))
        return found.u == right.u;
    return found.f == right.f || (isnan(found.f) && isnan(right.f)) ||
           (result->is_approximate &&
            fabs(found.f - right.f) <= APPROXIMATE_ULPS * ulp_at(type, right.f));
}

void judge_result(const struct module_run *run, const struct result *result)
{
    const struct type *type = result->shape.type;
    struct position at = run->position;
    for (unsigned i = 0; i < ITEMS * result->shape.width; i++) {
        at.item = i / result->shape.width;
        at.lane = i % result->shape.width;
        at.place = at.item % at.group;
        const size_t row = (size_t)(result - run->module->results);
        const uint64_t bits =
            read_lane(run->results + slot_offset(row, at.item), type->bits, at.lane);
        const struct number wanted = result->reference(&at).number;
        const struct value found = decode_value(type, bits);
        const struct value right =
            decode_value(type, is_float(type) ? encode_real(type, wanted.value) : wanted.bits);
        if (is_right(result, found, right))
            continue;
        const char *operands[OPERANDS];
        for (unsigned j = 0; j < OPERANDS; j++)
            operands[j] = spell(at.type, run->operands.of[j][at.item][at.lane]);
        clvet_fail("%%%s of %s.spvasm is %s, and must be %s, in lane %u of work-item %u, where x "
                   "is %s, y %s, z %s and w %s",
                   result->name, run->module->name, spell(type, found), spell(type, right), at.lane,
                   at.item, operands[0], operands[1], operands[2], operands[3]);
    }
}

void check_module(const struct clvet_environment *env, const struct module *module,
                  cl_program program, const struct value *constant)
{
    const struct module_run *run = run_module(env, module, program, constant);
    for (const struct result *result = module->results; result->name; result++)
        judge_result(run, result);
}
