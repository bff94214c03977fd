#include "access.h"

const struct accessor accessors[ACCESSORS] = {
    {"f", F32, F32, UNORM | SNORM | FLOATING, CL_UNORM_INT8},
    {"h", F16, F32, UNORM | SNORM | FLOATING, CL_UNORM_INT8},
    {"i", I32, I32, SIGNED, CL_SIGNED_INT32},
    {"ui", U32, U32, UNSIGNED, CL_UNSIGNED_INT32},
};

static bool takes(const struct accessor *accessor, struct subject subject)
{
    const struct format format = subject.format;
    if (accessor->colour == F16 &&
        (format.type->id == CL_FLOAT || format.order->is_srgb || is_depth(format)))
        return false;
    return is_valid_subject(subject) && format.type->encoding & accessor->encodings;
}

bool next_subject(const struct accessor *accessor, struct subject *subject)
{
    while (next_format(&subject->format))
        if (takes(accessor, *subject))
            return true;
    return false;
}

struct clvet_case *add_access(struct clvet_case_list *list, const struct accessor *accessor,
                              struct access access, const char *what, const char *ending)
{
    const struct subject subject = access.subject;
    struct clvet_case *added =
        what ? ADD_CASE(list, access, "%s/%s%s", subject.kind->name, what, ending)
             : ADD_CASE(list, access, "%s/%s-%s%s", subject.kind->name, subject.format.order->name,
                        subject.format.type->name, ending);
    added->needs = needs_of_subject(subject);
    if (subject.kind->id == VOLUME && access.use != CL_MEM_READ_ONLY)
        added->needs.extensions[0] = "cl_khr_3d_image_writes";
    if (accessor->colour == F32 && subject.kind->id == PLANE && !*ending &&
        subject.format.order->id == CL_RGBA)
        added->tier = CLVET_SMOKE_TIER;
    return added;
}

static bool has_use(const struct clvet_environment *env, const struct access *access)
{
    return access->use != CL_MEM_KERNEL_READ_AND_WRITE ||
           has_feature(env, "__opencl_c_read_write_images");
}

const char *coordinates_of(const struct kind *kind)
{
    static const char *const swizzles[] = {"", "x", "xy", "xyzw"};
    return swizzles[kind->axes + kind->is_array];
}

static char *define_kernel(const struct clvet_environment *env, size_t place)
{
    const struct access *access = env->cases[place].row;
    if (!has_use(env, access))
        return NULL;
    return clvet_format("%s(%s, %s, %s)", access->form, c_name_of(access->subject),
                        coordinates_of(access->subject.kind),
                        is_depth(access->subject.format) ? "x" : "xyzw");
}

bool can_fence_images(const struct clvet_environment *env)
{
    return !clvet_version_at_least(env, 3, 0) ||
           clvet_query_number(env, CL_DEVICE_ATOMIC_FENCE_CAPABILITIES) &
               CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM;
}

/* Buffers take a GPU longer to allocate than to use. */
struct batch {
    cl_program program;
    cl_mem buffers[BUFFERS];
};

void *build_accesses(const struct clvet_environment *env)
{
    const struct accessor *accessor = env->argument;
    require_images(env);
    struct batch *batch = owned_zeros(1, sizeof *batch);
    EACH(buffer, batch->buffers)
        *buffer = clvet_create_buffer(env, MOST_VECTORS * sizeof(cl_uint4), NULL);
    batch->program =
        build_batch(env, "image_access.cl",
                    OWNED_TEXT("-DSUFFIX=%s -DCOLOUR=%s4 -DIN_MEMORY=%s4 -DCAN_FENCE=%d",
                               accessor->suffix, scalar_types[accessor->colour].c_name,
                               scalar_types[accessor->in_memory].c_name, can_fence_images(env)),
                    define_kernel);
    return batch;
}

void check_access(const struct clvet_environment *env)
{
    const struct access *access = env->row;
    CLVET_REQUIRE(has_use(env, access), "the device has no images that a kernel reads and writes");
    require_listed(env, access->subject, access->use);
    access->check(env);
}

cl_kernel kernel_of_access(const struct clvet_environment *env)
{
    const struct access *access = env->row;
    const struct batch *batch = env->prepared;
    cl_kernel kernel = clvet_take_kernel(
        batch->program, OWNED_TEXT("%s_%s", access->form, c_name_of(access->subject)));
    for (enum buffer buffer = PLACES; buffer < (access->use == CL_MEM_READ_ONLY ? READS : BUFFERS);
         buffer++)
        CLVET_SET_ARGUMENT(kernel, 1 + buffer, batch->buffers[buffer]);
    return kernel;
}

void send_vectors(const struct clvet_environment *env, enum buffer buffer, const void *vectors,
                  size_t count)
{
    const struct batch *batch = env->prepared;
    CLVET_CL(clEnqueueWriteBuffer(env->queue, batch->buffers[buffer], CL_FALSE, 0,
                                  count * sizeof(cl_uint4), vectors, 0, NULL, NULL));
}

const cl_uint4 *run_access(const struct image *image, cl_kernel kernel, size_t items,
                           enum buffer result)
{
    const struct clvet_environment *env = image->env;
    const struct batch *batch = env->prepared;
    const size_t bytes = MOST_VECTORS * sizeof(cl_uint4);
    send_vectors(env, result, clvet_seeded_bytes(env, 1, bytes), MOST_VECTORS);
    CLVET_SET_ARGUMENT(kernel, 0, image->object);
    enqueue_in_groups(env, kernel, items, 32);
    return fetch_buffer(env, batch->buffers[result], bytes);
}

cl_int4 *list_places(const struct image *image, size_t count, size_t stride)
{
    cl_int4 *places = owned_zeros(count, sizeof *places);
    for (size_t i = 0; i < count; i++) {
        size_t place[AXES];
        place_of(image, i * stride % image->count, place);
        for (size_t axis = 0; axis < AXES; axis++)
            store_bits(&places[i], sizeof(cl_int), axis, place[axis]);
    }
    return places;
}

double allowed_ulps(const struct clvet_environment *env)
{
    return clvet_is_embedded_profile(env) ? 2 : 1.5;
}

bool may_read_colour(const struct image *image, double ulps, struct colour needed,
                     struct colour found)
{
    const struct accessor *accessor = image->env->argument;
    for (size_t i = 0; i < (is_depth(image->format) ? 1 : COMPONENTS); i++)
        if (!may_read_as(image->format, &scalar_types[accessor->colour], ulps, i, needed.of[i],
                         found.of[i]))
            return false;
    return true;
}

void expect_read(const struct image *image, const size_t *place, const uint8_t *pixel,
                 const cl_uint4 *words, const char *how)
{
    struct colour needed = decode_pixel(image->format, pixel);
    struct colour found = unpack_colour(image->format, words);
    if (!may_read_colour(image, 0.5, needed, found)) /* spares most pixels a query */
        CLVET_EXPECT(may_read_colour(image, allowed_ulps(image->env), needed, found),
                     "%s, %s reads as %s, and must be %s", how, describe_place(image, place),
                     describe_colour(found), describe_colour(needed));
}
