/* Structures are laid out as the host expects, and stay whole wherever they are passed. */
#include "language.h"

enum { MOST_MEMBERS = 5, SLOT = 128 };

enum route { LAYOUT, GLOBAL, CONSTANT, LOCAL, CALL, STORE, ARGUMENT, ROUTES };

struct member {
    const char *path;
    size_t offset;
    enum type_id type;
    unsigned width; /* 0 for a scalar */
};

/* A member is aligned to its size, and a vector of three has the size of four. */
static const struct structure {
    const char *name, *declaration;
    cl_uint bytes, alignment;
    struct member members[MOST_MEMBERS];
} structures[] = {
    {"one_byte", "struct { char a; }", 1, 1, {{"a", 0, I8}}},
    {"three_bytes", "struct { uchar a, b, c; }", 3, 1, {{"a", 0, U8}, {"b", 1, U8}, {"c", 2, U8}}},
    {"padded",
     "struct { char a; int b; short c; }",
     12,
     4,
     {{"a", 0, I8}, {"b", 4, I32}, {"c", 8, I16}}},
    {"two_floats", "struct { float a, b; }", 8, 4, {{"a", 0, F32}, {"b", 4, F32}}},
    {"int_and_floats",
     "struct { int a; float b, c; }",
     12,
     4,
     {{"a", 0, I32}, {"b", 4, F32}, {"c", 8, F32}}},
    {"long",
     "struct { char a; long b; char c; }",
     24,
     8,
     {{"a", 0, I8}, {"b", 8, I64}, {"c", 16, I8}}},
    {"double", "struct { float a; double b; }", 16, 8, {{"a", 0, F32}, {"b", 8, F64}}},
    {"half",
     "struct { char a; half b; half2 c; }",
     8,
     4,
     {{"a", 0, I8}, {"b", 2, F16}, {"c", 4, F16, 2}}},
    {"vectors_of_3",
     "struct { char a; float3 b; uchar3 c; char d; }",
     48,
     16,
     {{"a", 0, I8}, {"b", 16, F32, 3}, {"c", 32, U8, 3}, {"d", 36, I8}}},
    {"wide_vector", "struct { short a; int16 b; }", 128, 64, {{"a", 0, I16}, {"b", 64, I32, 16}}},
    {"arrays",
     "struct { char a[5]; short b[2][3]; int c; }",
     24,
     4,
     {{"a[4]", 4, I8}, {"b[0][0]", 6, I16}, {"b[1][2]", 16, I16}, {"c", 20, I32}}},
    {"nested",
     "struct { char a; struct { short b; int2 c; char d; } e[2]; char f; }",
     64,
     8,
     {{"a", 0, I8},
      {"e[0].c", 16, I32, 2},
      {"e[1].b", 32, I16},
      {"e[1].d", 48, I8},
      {"f", 56, I8}}},
    {"union",
     "union { char a[9]; int b; ushort2 c; }",
     12,
     4,
     {{"a[8]", 8, I8}, {"b", 0, I32}, {"c", 0, U16, 2}}},
    {"packed",
     "struct __attribute__((packed)) { char a; int b; short c; float4 d; }",
     23,
     1,
     {{"a", 0, I8}, {"b", 1, I32}, {"c", 5, I16}, {"d", 7, F32, 4}}},
    {"aligned",
     "struct { char a; short b __attribute__((aligned(32))); char c; }",
     64,
     32,
     {{"a", 0, I8}, {"b", 32, I16}, {"c", 34, I8}}},
    {"large",
     "struct { int a[45]; char b; }",
     184,
     4,
     {{"a[0]", 0, I32}, {"a[44]", 176, I32}, {"b", 180, I8}}},
};

struct passage {
    const struct structure *structure;
    enum route route;
};

static size_t count_members(const struct structure *structure)
{
    size_t count = 0;
    while (count < MOST_MEMBERS && structure->members[count].path)
        count++;
    return count;
}

/* A second member has the type that a device may lack. */
static const struct type *rarest_type(const struct structure *structure)
{
    return &scalar_types[structure->members[1].type];
}

static char *define_kernel(const struct clvet_environment *env, size_t place)
{
    const struct structure *structure = ((const struct passage *)env->cases[place].row)->structure;
    if (!has_type(env, rarest_type(structure)))
        return NULL;
    char *text = clvet_format("typedef %s %s_type; STRUCTURE(%s_type, ", structure->declaration,
                              structure->name, structure->name);
    for (size_t i = 0; i < count_members(structure); i++) {
        const struct member *member = &structure->members[i];
        clvet_append(&text, "MEMBER(%zu, %s%s, %s) ", i, scalar_types[member->type].c_name,
                     width_suffix(member->width ? member->width : 1), member->path);
    }
    clvet_append(&text, ")");
    return text;
}

static void *build_kernels(const struct clvet_environment *env)
{
    return build_batch(env, "structures.cl", OWNED_TEXT("-DSLOT=%d", SLOT), define_kernel);
}

/* No float among them is NaN or denormal, which need not survive. */
static uint8_t *draw_bytes(const struct clvet_environment *env, size_t count)
{
    uint8_t *bytes = clvet_seeded_bytes(env, 0, count);
    for (size_t i = 0; i < count; i++)
        bytes[i] = (bytes[i] & 0xBF) | 0x20;
    return bytes;
}

/* Returns the slots. `pair` is two structures; a kernel's argument is the second. */
static const uint8_t *run_route(const struct clvet_environment *env, const uint8_t *pair,
                                cl_mem pair_buffer)
{
    const struct passage *passage = env->row;
    const size_t bytes = passage->structure->bytes;
    const cl_uchar route = (cl_uchar)passage->route, one = 1;
    cl_kernel kernel = clvet_take_kernel(
        env->prepared,
        OWNED_TEXT("%s_%s_type", route == ARGUMENT ? "take" : "fetch", passage->structure->name));
    cl_mem out =
        clvet_bind_new_buffer(env, kernel, 0, MOST_MEMBERS * SLOT, owned_zeros(MOST_MEMBERS, SLOT));
    CLVET_SET_ARGUMENT(kernel, 1, route);
    CLVET_SET_ARGUMENT(kernel, 3, one);
    if (route == ARGUMENT) {
        CLVET_CL(clSetKernelArg(kernel, 2, bytes, pair + bytes));
    } else {
        CLVET_SET_ARGUMENT(kernel, 2, pair_buffer);
        clvet_bind_new_buffer(env, kernel, 4, 2 * bytes, pair);
    }
    enqueue_in_groups(env, kernel, 1, 1);
    return fetch_buffer(env, out, MOST_MEMBERS * SLOT);
}

static void test_passage(const struct clvet_environment *env)
{
    const struct passage *passage = env->row;
    const struct structure *structure = passage->structure;
    const enum route route = passage->route;
    require_type(env, rarest_type(structure));
    const size_t bytes = structure->bytes;
    const uint8_t *pair = draw_bytes(env, 2 * bytes);
    cl_mem pair_buffer = clvet_create_buffer(env, 2 * bytes, pair);
    const uint8_t *slots = run_route(env, pair, pair_buffer);
    const uint8_t *stored = (const uint8_t *)fetch_buffer(env, pair_buffer, 2 * bytes) + bytes;
    if (route == LAYOUT) {
        const uint64_t size = load_bits(slots, sizeof(cl_uint), 0),
                       alignment = load_bits(slots, sizeof(cl_uint), 1);
        CLVET_EXPECT(size == bytes && alignment == structure->alignment,
                     "%s has %" PRIu64 " bytes, aligned to %" PRIu64
                     ", and must have %zu, aligned to %u",
                     structure->declaration, size, alignment, bytes, structure->alignment);
        return;
    }
    const uint8_t *source = route == STORE ? pair : pair + bytes;
    for (size_t i = 0; i < count_members(structure); i++) {
        const struct member *member = &structure->members[i];
        clvet_expect_same_bytes(route == STORE ? stored + member->offset : slots + i * SLOT,
                                source + member->offset,
                                scalar_types[member->type].bits / 8 * clvet_max(member->width, 1),
                                "member %s of %s", member->path, structure->declaration);
    }
}

static void list_passages(struct clvet_case_list *list, const void *unused)
{
    static const char *const names[ROUTES] = {"layout", "global", "constant", "local",
                                              "call",   "store",  "argument"};
    (void)unused;
    EACH(structure, structures) {
        for (enum route route = LAYOUT; route < ROUTES; route++) {
            const struct passage passage = {structure, route};
            ADD_CASE(list, passage, "%s/%s", structure->name, names[route])->needs.extensions[0] =
                extension_of(rarest_type(structure));
        }
    }
}

static const struct clvet_api_test tests[] = {
    {"api/language/structures", test_passage, .list_cases = list_passages, .prepare = build_kernels,
     .needs.version = CLVET_VERSION(1, 1)},
};

CLVET_REGISTER_API_TESTS(tests);
