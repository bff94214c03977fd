/* Images that cannot be created, and invalid questions about those that can. */
#include "image.h"

enum { SIDE = 8, PIXEL = 4, ROW = SIDE * PIXEL, SPARE_BYTES = 1 << 16, UNKNOWN = 0x7FF0 };

enum twist { NO_TWIST, NO_FORMAT, NO_DESCRIPTION, WITH_HOST, WITH_BUFFER, UNLISTED_FORMAT };

#define SQUARE CL_MEM_OBJECT_IMAGE2D, SIDE, SIDE
#define CUBE CL_MEM_OBJECT_IMAGE3D, SIDE, SIDE, SIDE
#define ON_BUFFER(width) {CL_MEM_OBJECT_IMAGE1D_BUFFER, width}, .twist = WITH_BUFFER
#define FROM_HOST .flags = CL_MEM_COPY_HOST_PTR, .twist = WITH_HOST
#define BAD_DESCRIPTION CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE
#define BAD_FORMAT CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_IMAGE_FORMAT_NOT_SUPPORTED
#define BAD_VALUE CL_INVALID_VALUE, CL_SUCCESS
#define TOO_LARGE CL_INVALID_IMAGE_SIZE, CL_INVALID_IMAGE_DESCRIPTOR

/* Where two of the specification's conditions hold, either error will do. */
static const struct refusal {
    const char *name;
    cl_int error, also;
    cl_image_desc description; /* a size of SIZE_MAX is one more than `limit` */
    cl_device_info limit;
    cl_mem_flags flags, buffer_flags;
    cl_image_format format; /* four unsigned bytes, if it is left out */
    enum twist twist;
} refusals[] = {
    {"read_and_write_only", BAD_VALUE, {SQUARE}, .flags = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY},
    {"host_read_and_write_only",
     BAD_VALUE,
     {SQUARE},
     .flags = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY},
    {"use_and_copy",
     BAD_VALUE,
     {SQUARE},
     .flags = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR,
     .twist = WITH_HOST},
    {"use_and_allocate",
     BAD_VALUE,
     {SQUARE},
     .flags = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR,
     .twist = WITH_HOST},
    {"missing_host_ptr", CL_INVALID_HOST_PTR, 0, {SQUARE}, .flags = CL_MEM_COPY_HOST_PTR},
    {"unwanted_host_ptr", CL_INVALID_HOST_PTR, 0, {SQUARE}, .twist = WITH_HOST},
    {"no_format", CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, 0, {SQUARE}, .twist = NO_FORMAT},
    {"unknown_order", BAD_FORMAT, {SQUARE}, .format = {UNKNOWN, CL_UNORM_INT8}},
    {"unknown_channel_type", BAD_FORMAT, {SQUARE}, .format = {CL_RGBA, UNKNOWN}},
    {"565_with_alpha", BAD_FORMAT, {SQUARE}, .format = {CL_RGBA, CL_UNORM_SHORT_565}},
    {"unlisted_format", CL_IMAGE_FORMAT_NOT_SUPPORTED, 0, {SQUARE}, .twist = UNLISTED_FORMAT},
    {"no_description", CL_INVALID_IMAGE_DESCRIPTOR, 0, {SQUARE}, .twist = NO_DESCRIPTION},
    {"unknown_type", CL_INVALID_IMAGE_DESCRIPTOR, 0, {CL_MEM_OBJECT_BUFFER, SIDE, SIDE}},
    {"no_width", BAD_DESCRIPTION, {CL_MEM_OBJECT_IMAGE2D, 0, SIDE}},
    {"no_height", BAD_DESCRIPTION, {CL_MEM_OBJECT_IMAGE2D, SIDE}},
    {"no_depth", BAD_DESCRIPTION, {CL_MEM_OBJECT_IMAGE3D, SIDE, SIDE}},
    {"no_layers", BAD_DESCRIPTION, {CL_MEM_OBJECT_IMAGE2D_ARRAY, SIDE, SIDE}},
    {"row_pitch_without_host_ptr", BAD_DESCRIPTION, {SQUARE, .image_row_pitch = 2 * ROW}},
    {"slice_pitch_without_host_ptr", BAD_DESCRIPTION, {CUBE, .image_slice_pitch = SIDE * ROW}},
    {"short_row_pitch", BAD_DESCRIPTION, {SQUARE, .image_row_pitch = ROW - PIXEL}, FROM_HOST},
    {"ragged_row_pitch", BAD_DESCRIPTION, {SQUARE, .image_row_pitch = ROW + 1}, FROM_HOST},
    {"short_slice_pitch", BAD_DESCRIPTION, {CUBE, .image_slice_pitch = ROW}, FROM_HOST},
    {"ragged_slice_pitch",
     BAD_DESCRIPTION,
     {CUBE, .image_slice_pitch = SIDE * ROW + PIXEL},
     FROM_HOST},
    {"samples", CL_INVALID_IMAGE_DESCRIPTOR, 0, {SQUARE, .num_samples = 4}},
    {"1d_too_wide", TOO_LARGE, {CL_MEM_OBJECT_IMAGE1D, SIZE_MAX}, CL_DEVICE_IMAGE2D_MAX_WIDTH},
    {"2d_too_wide", TOO_LARGE, {CL_MEM_OBJECT_IMAGE2D, SIZE_MAX, 1}, CL_DEVICE_IMAGE2D_MAX_WIDTH},
    {"2d_too_high", TOO_LARGE, {CL_MEM_OBJECT_IMAGE2D, 1, SIZE_MAX}, CL_DEVICE_IMAGE2D_MAX_HEIGHT},
    {"3d_too_wide",
     TOO_LARGE,
     {CL_MEM_OBJECT_IMAGE3D, SIZE_MAX, 1, 2},
     CL_DEVICE_IMAGE3D_MAX_WIDTH},
    {"3d_too_high",
     TOO_LARGE,
     {CL_MEM_OBJECT_IMAGE3D, 1, SIZE_MAX, 2},
     CL_DEVICE_IMAGE3D_MAX_HEIGHT},
    {"3d_too_deep",
     TOO_LARGE,
     {CL_MEM_OBJECT_IMAGE3D, 1, 1, SIZE_MAX},
     CL_DEVICE_IMAGE3D_MAX_DEPTH},
    {"too_many_layers",
     TOO_LARGE,
     {CL_MEM_OBJECT_IMAGE2D_ARRAY, 1, 1, 0, SIZE_MAX},
     CL_DEVICE_IMAGE_MAX_ARRAY_SIZE},
    {"missing_buffer",
     CL_INVALID_IMAGE_DESCRIPTOR,
     CL_INVALID_MEM_OBJECT,
     {CL_MEM_OBJECT_IMAGE1D_BUFFER, SIDE}},
    {"unwanted_buffer", CL_INVALID_IMAGE_DESCRIPTOR, 0, {CUBE}, .twist = WITH_BUFFER},
    {"short_buffer", BAD_DESCRIPTION, ON_BUFFER(SIDE + 1)},
    {"reads_write_only_buffer", BAD_VALUE, ON_BUFFER(SIDE), .flags = CL_MEM_READ_ONLY,
     .buffer_flags = CL_MEM_WRITE_ONLY},
    {"writes_read_only_buffer", BAD_VALUE, ON_BUFFER(SIDE), .flags = CL_MEM_READ_WRITE,
     .buffer_flags = CL_MEM_READ_ONLY},
    {"host_reads_closed_buffer", BAD_VALUE, ON_BUFFER(SIDE), .flags = CL_MEM_HOST_READ_ONLY,
     .buffer_flags = CL_MEM_HOST_NO_ACCESS},
    {"allocates_on_buffer", BAD_VALUE, ON_BUFFER(SIDE), .flags = CL_MEM_ALLOC_HOST_PTR},
};

/* One that is valid in every version, and listed for no use. */
static cl_image_format unlisted_format(const struct clvet_environment *env)
{
    for (struct subject subject = {&kinds[PLANE]}; next_format(&subject.format);)
        if (subject.format.order->id <= CL_LUMINANCE && subject.format.type->id <= CL_FLOAT &&
            !is_listed(env, subject, CL_MEM_READ_ONLY) &&
            !is_listed(env, subject, CL_MEM_WRITE_ONLY) &&
            !is_listed(env, subject, CL_MEM_READ_WRITE))
            return format_for_driver(subject.format);
    clvet_skip("the device lists every format");
}

static void test_refusal(const struct clvet_environment *env)
{
    const struct refusal *refusal = env->row;
    require_images(env);
    cl_int error;
    cl_image_desc description = refusal->description;
    size_t *const sizes[] = {&description.image_width, &description.image_height,
                             &description.image_depth, &description.image_array_size};
    EACH(size, sizes)
        if (**size == SIZE_MAX)
            **size = (size_t)clvet_query_number(env, refusal->limit) + 1;
    if (refusal->twist == WITH_BUFFER) {
        description.buffer = clCreateBuffer(env->context, refusal->buffer_flags, ROW, NULL, &error);
        CLVET_CL_ERROR(error, "clCreateBuffer");
        clvet_own_buffer(description.buffer);
    }
    const cl_image_format format = refusal->twist == UNLISTED_FORMAT ? unlisted_format(env)
                                   : refusal->format.image_channel_order
                                       ? refusal->format
                                       : format_for_driver(usual_subject(PLANE).format);
    cl_mem image =
        clCreateImage(env->context, refusal->flags, refusal->twist == NO_FORMAT ? NULL : &format,
                      refusal->twist == NO_DESCRIPTION ? NULL : &description,
                      refusal->twist == WITH_HOST ? owned_zeros(SPARE_BYTES, 1) : NULL, &error);
    if (error == CL_SUCCESS)
        clvet_own_buffer(image);
    expect_error(error, refusal->error, refusal->also);
    CLVET_EXPECT(!image, "the call failed, and must then return NULL");
}

static const struct wrong_question {
    const char *name;
    cl_int error;
    cl_image_info query;
    size_t room;
    bool asks_buffer;
} wrong_questions[] = {
    {"unknown_query", CL_INVALID_VALUE, UNKNOWN, sizeof(size_t)},
    {"short_room", CL_INVALID_VALUE, CL_IMAGE_WIDTH, sizeof(size_t) - 1},
    {"not_an_image", CL_INVALID_MEM_OBJECT, CL_IMAGE_WIDTH, sizeof(size_t), true},
};

static void test_wrong_question(const struct clvet_environment *env)
{
    const struct wrong_question *question = env->row;
    require_images(env);
    const struct image image = create_image(env, usual_subject(LINE_BUFFER), CL_MEM_READ_ONLY, 0);
    expect_error(clGetImageInfo(question->asks_buffer ? image.buffer : image.object,
                                question->query, question->room, &(size_t){0}, NULL),
                 question->error, CL_SUCCESS);
}

static const struct wrong_listing {
    const char *name;
    cl_mem_flags flags;
    cl_mem_object_type type;
    cl_uint room;
} wrong_listings[] = {
    {"read_and_write_only", CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, CL_MEM_OBJECT_IMAGE2D, 1},
    {"not_an_image_type", CL_MEM_READ_ONLY, CL_MEM_OBJECT_BUFFER, 1},
    {"no_room", CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, 0},
};

static void test_wrong_listing(const struct clvet_environment *env)
{
    const struct wrong_listing *listing = env->row;
    require_images(env);
    expect_error(clGetSupportedImageFormats(env->context, listing->flags, listing->type,
                                            listing->room, owned_zeros(SPARE_BYTES, 1),
                                            &(cl_uint){0}),
                 CL_INVALID_VALUE, CL_SUCCESS);
}

#define TABLE(test, rows) test, DEFAULT_CASES(rows), .needs.version = CLVET_VERSION(1, 2)

static const struct clvet_api_test tests[] = {
    {"api/images/create_errors", TABLE(test_refusal, refusals)},
    {"api/images/info_errors", TABLE(test_wrong_question, wrong_questions)},
    {"api/images/format_list_errors", TABLE(test_wrong_listing, wrong_listings)},
};

CLVET_REGISTER_API_TESTS(tests);
