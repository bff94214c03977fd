/* Each command on an image refuses each invalid argument with the error that is listed for it. */
#include "../../api/common/objects.h"
#include "../../api/memory/mapping.h"
#include "image.h"

enum { SPARE_BYTES = 1 << 16 };

enum command { READ, WRITE, FILL, MAP, COPY_FROM, COPY_TO, TO_BUFFER, FROM_BUFFER, COMMANDS };

#define ONLY(command) (1U << (command))
#define COPIES (ONLY(COPY_FROM) | ONLY(COPY_TO))
#define WITH_BUFFER (ONLY(TO_BUFFER) | ONLY(FROM_BUFFER))

enum twist {
    NO_TWIST,
    NOT_AN_IMAGE,
    OTHER_CONTEXT,
    MISSING_WAIT_LIST,
    NO_POINTER,
    PAST_THE_BUFFER,
    NOT_A_BUFFER,
    NO_SLICE_PITCH, /* from here on, the call stays within its memory */
    CLASHING_MAP_FLAGS,
    OTHER_FORMAT,
    SAME_IMAGE,
    ITS_OWN_BUFFER,
};

#define ONE_PIXEL .box.region = {1, 1, 1}

static const struct misuse {
    const char *name;
    cl_int error;
    enum kind_id kind;
    struct box box;
    enum twist twist;
    unsigned commands; /* 0 for all */
    cl_mem_flags flags;
} misuses[] = {
    {"past_width", CL_INVALID_VALUE, PLANE, {{22}, {2, 1, 1}}},
    {"past_height", CL_INVALID_VALUE, PLANE, {{0, 12}, {1, 2, 1}}},
    {"past_depth", CL_INVALID_VALUE, VOLUME, {{0, 0, 4}, {1, 1, 2}}},
    {"past_1d_layers", CL_INVALID_VALUE, LINE_ARRAY, {{0, 5}, {1, 2, 1}}},
    {"past_2d_layers", CL_INVALID_VALUE, PLANE_ARRAY, {{0, 0, 4}, {1, 1, 2}}},
    {"empty_region", CL_INVALID_VALUE, PLANE, {{0}, {1, 0, 1}}},
    {"1d_with_y", CL_INVALID_VALUE, LINE, {{0, 1}, {1, 1, 1}}},
    {"2d_with_z", CL_INVALID_VALUE, PLANE, {{0, 0, 1}, {1, 1, 1}}},
    {"2d_with_depth", CL_INVALID_VALUE, PLANE, {{0}, {1, 1, 2}}},
    {"not_an_image", CL_INVALID_MEM_OBJECT, PLANE, ONE_PIXEL, NOT_AN_IMAGE},
    {"other_context", CL_INVALID_CONTEXT, PLANE, ONE_PIXEL, OTHER_CONTEXT},
    {"missing_wait_list", CL_INVALID_EVENT_WAIT_LIST, PLANE, ONE_PIXEL, MISSING_WAIT_LIST},
    {"null_pointer", CL_INVALID_VALUE, PLANE, ONE_PIXEL, NO_POINTER,
     ONLY(READ) | ONLY(WRITE) | ONLY(FILL) | ONLY(MAP)},
    {"null_slice_pitch", CL_INVALID_VALUE, VOLUME, ONE_PIXEL, NO_SLICE_PITCH, ONLY(MAP)},
    {"clashing_flags", CL_INVALID_VALUE, PLANE, ONE_PIXEL, CLASHING_MAP_FLAGS, ONLY(MAP)},
    {"host_no_access", CL_INVALID_OPERATION, PLANE, ONE_PIXEL, NO_TWIST,
     ONLY(READ) | ONLY(WRITE) | ONLY(MAP), CL_MEM_HOST_NO_ACCESS},
    {"host_write_only", CL_INVALID_OPERATION, PLANE, ONE_PIXEL, NO_TWIST, ONLY(READ) | ONLY(MAP),
     CL_MEM_HOST_WRITE_ONLY},
    {"host_read_only", CL_INVALID_OPERATION, PLANE, ONE_PIXEL, NO_TWIST, ONLY(WRITE) | ONLY(MAP),
     CL_MEM_HOST_READ_ONLY},
    {"other_format", CL_IMAGE_FORMAT_MISMATCH, PLANE, ONE_PIXEL, OTHER_FORMAT, ONLY(COPY_FROM)},
    {"overlap", CL_MEM_COPY_OVERLAP, PLANE, {{1, 1}, {2, 2, 1}}, SAME_IMAGE, COPIES},
    {"past_the_buffer", CL_INVALID_VALUE, PLANE, {{0}, {2, 1, 1}}, PAST_THE_BUFFER, WITH_BUFFER},
    {"not_a_buffer", CL_INVALID_MEM_OBJECT, PLANE, ONE_PIXEL, NOT_A_BUFFER, WITH_BUFFER},
    {"its_own_buffer", CL_INVALID_MEM_OBJECT, LINE_BUFFER, ONE_PIXEL, ITS_OWN_BUFFER, WITH_BUFFER},
};

struct attempt {
    const struct misuse *misuse;
    enum command command;
};

/* The arguments of every command. */
struct arguments {
    cl_mem image, other, buffer;
    void *host;
    size_t offset;
    cl_uint wait_count;
};

static struct arguments make_arguments(const struct clvet_environment *env,
                                       const struct misuse *misuse)
{
    const enum twist twist = misuse->twist;
    struct clvet_environment owner = *env;
    if (twist == OTHER_CONTEXT)
        owner.context = foreign_context(env->device);
    struct subject subject = usual_subject(misuse->kind);
    require_listed(env, subject, CL_MEM_READ_ONLY);
    const struct image image = create_image(&owner, subject, CL_MEM_READ_ONLY | misuse->flags, 0);
    if (twist == OTHER_FORMAT)
        subject.format = find_format(CL_RGBA, CL_SIGNED_INT8);
    cl_mem other = create_image(env, subject, CL_MEM_READ_ONLY, 1).object;
    cl_mem buffer = clvet_create_buffer(env, SPARE_BYTES, NULL);
    return (struct arguments){
        .image = twist == NOT_AN_IMAGE ? clvet_create_buffer(env, SPARE_BYTES, NULL) : image.object,
        .other = twist == SAME_IMAGE ? image.object : other,
        .buffer = twist == NOT_A_BUFFER     ? other
                  : twist == ITS_OWN_BUFFER ? image.buffer
                                            : buffer,
        .host = twist == NO_POINTER ? NULL : owned_zeros(SPARE_BYTES, 1),
        .offset = twist == PAST_THE_BUFFER ? SPARE_BYTES - image.pixel_bytes : 0,
        .wait_count = twist == MISSING_WAIT_LIST};
}

static cl_int try_map(cl_command_queue queue, const struct misuse *misuse, struct arguments with)
{
    const cl_map_flags flags = misuse->twist == CLASHING_MAP_FLAGS
                                   ? CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION
                               : misuse->flags == CL_MEM_HOST_READ_ONLY ? CL_MAP_WRITE
                                                                        : CL_MAP_READ;
    cl_int error;
    void *pixels = clEnqueueMapImage(
        queue, with.image, CL_TRUE, flags, misuse->box.origin, misuse->box.region, with.host,
        misuse->twist == NO_SLICE_PITCH ? NULL : &(size_t){0}, with.wait_count, NULL, NULL, &error);
    if (error == CL_SUCCESS)
        own_mapping(queue, with.image, pixels);
    return error;
}

static cl_int try_command(cl_command_queue queue, const struct attempt *attempt,
                          struct arguments with)
{
    const size_t *origin = attempt->misuse->box.origin, *region = attempt->misuse->box.region;
    const cl_uint waits = with.wait_count;
    switch (attempt->command) {
    case READ:
        return clEnqueueReadImage(queue, with.image, CL_TRUE, origin, region, 0, 0, with.host,
                                  waits, NULL, NULL);
    case WRITE:
        return clEnqueueWriteImage(queue, with.image, CL_TRUE, origin, region, 0, 0, with.host,
                                   waits, NULL, NULL);
    case FILL:
        return clEnqueueFillImage(queue, with.image, with.host, origin, region, waits, NULL, NULL);
    case COPY_FROM:
        return clEnqueueCopyImage(queue, with.image, with.other, origin, image_corner, region,
                                  waits, NULL, NULL);
    case COPY_TO:
        return clEnqueueCopyImage(queue, with.other, with.image, image_corner, origin, region,
                                  waits, NULL, NULL);
    case TO_BUFFER:
        return clEnqueueCopyImageToBuffer(queue, with.image, with.buffer, origin, region,
                                          with.offset, waits, NULL, NULL);
    case FROM_BUFFER:
        return clEnqueueCopyBufferToImage(queue, with.buffer, with.image, with.offset, origin,
                                          region, waits, NULL, NULL);
    default:
        return try_map(queue, attempt->misuse, with);
    }
}

/* After any other, a driver that took it may have written anywhere. */
static bool is_harmless(const struct misuse *misuse)
{
    return misuse->twist >= NO_SLICE_PITCH || misuse->flags || misuse->box.region[1] == 0;
}

static void test_attempt(const struct clvet_environment *env)
{
    const struct attempt *attempt = env->row;
    const cl_int error = try_command(env->queue, attempt, make_arguments(env, attempt->misuse));
    if (error == CL_SUCCESS && !is_harmless(attempt->misuse))
        clvet_allow_unwinding(false);
    expect_error(error, attempt->misuse->error, CL_SUCCESS);
}

static void list_attempts(struct clvet_case_list *list, const void *unused)
{
    static const char *const names[COMMANDS] = {"read",      "write",   "fill",      "map",
                                                "copy_from", "copy_to", "to_buffer", "from_buffer"};
    (void)unused;
    for (enum command command = READ; command < COMMANDS; command++) {
        EACH(misuse, misuses) {
            const struct attempt attempt = {misuse, command};
            if (!misuse->commands || misuse->commands & ONLY(command))
                ADD_CASE(list, attempt, "%s/%s", names[command], misuse->name);
        }
    }
}

static const struct clvet_api_test tests[] = {
    {"api/images/command_errors", test_attempt, .list_cases = list_attempts,
     .needs.version = CLVET_VERSION(1, 2)},
};

CLVET_REGISTER_API_TESTS(tests);
