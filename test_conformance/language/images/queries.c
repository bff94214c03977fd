/* What the host is told about an image. */
#include "image.h"

static const struct query {
    const char *name;
    cl_uint id;
    size_t bytes;
    bool is_least; /* the answer may be larger, unless it must be 0 */
} queries[] = {
    {"format", CL_IMAGE_FORMAT, sizeof(cl_image_format)},
    {"element_size", CL_IMAGE_ELEMENT_SIZE, sizeof(size_t)},
    {"row_pitch", CL_IMAGE_ROW_PITCH, sizeof(size_t), true},
    {"slice_pitch", CL_IMAGE_SLICE_PITCH, sizeof(size_t), true},
    {"width", CL_IMAGE_WIDTH, sizeof(size_t)},
    {"height", CL_IMAGE_HEIGHT, sizeof(size_t)},
    {"depth", CL_IMAGE_DEPTH, sizeof(size_t)},
    {"array_size", CL_IMAGE_ARRAY_SIZE, sizeof(size_t)},
    {"buffer", CL_IMAGE_BUFFER, sizeof(cl_mem)},
    {"num_mip_levels", CL_IMAGE_NUM_MIP_LEVELS, sizeof(cl_uint)},
    {"num_samples", CL_IMAGE_NUM_SAMPLES, sizeof(cl_uint)},
    {"mem_type", CL_MEM_TYPE, sizeof(cl_mem_object_type)},
    {"mem_size", CL_MEM_SIZE, sizeof(size_t), true},
    {"mem_associated_memobject", CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem)},
};

struct question {
    const struct query *query;
    const struct kind *kind;
};

static uint64_t needed_answer(const struct image *image, cl_uint query)
{
    const cl_image_desc description = describe_image(image->kind, image->extent);
    const cl_image_format format = format_for_driver(image->format);
    const size_t row = image->extent[0] * image->pixel_bytes;
    switch (query) {
    case CL_IMAGE_FORMAT:
        return load_bits(&format, sizeof format, 0);
    case CL_IMAGE_ELEMENT_SIZE:
        return image->pixel_bytes;
    case CL_IMAGE_ROW_PITCH:
        return image->buffer_pitch ? image->buffer_pitch : row;
    case CL_IMAGE_SLICE_PITCH:
        return image->kind->id == LINE_ARRAY ? row
               : image->extent[2] > 1        ? row * image->extent[1]
                                             : 0;
    case CL_IMAGE_WIDTH:
        return description.image_width;
    case CL_IMAGE_HEIGHT:
        return description.image_height;
    case CL_IMAGE_DEPTH:
        return description.image_depth;
    case CL_IMAGE_ARRAY_SIZE:
        return description.image_array_size;
    case CL_IMAGE_BUFFER:
    case CL_MEM_ASSOCIATED_MEMOBJECT:
        return (uintptr_t)image->buffer;
    case CL_MEM_TYPE:
        return description.image_type;
    case CL_MEM_SIZE:
        return image->count * image->pixel_bytes;
    default:
        return 0;
    }
}

/* The first three depend on the format. */
static void test_query(const struct clvet_environment *env)
{
    const struct question *question = env->row;
    const struct query *query = question->query;
    struct subject subject = {question->kind};
    CLVET_REQUIRE(next_listed(env, &subject, CL_MEM_READ_ONLY), "the device lists no format");
    do {
        const struct image image = create_image(env, subject, CL_MEM_READ_ONLY, 0);
        uint64_t found = 0, needed = needed_answer(&image, query->id);
        size_t bytes = 0;
        CLVET_CL((query->id < CL_IMAGE_FORMAT ? clGetMemObjectInfo : clGetImageInfo)(
            image.object, query->id, sizeof found, &found, &bytes));
        CLVET_EXPECT(bytes == query->bytes, "the answer has %zu bytes, and must have %zu", bytes,
                     query->bytes);
        CLVET_EXPECT(query->is_least && needed ? found >= needed : found == needed,
                     "the answer for %s-%s is %" PRIu64 ", and must be %s%" PRIu64,
                     subject.format.order->name, subject.format.type->name, found,
                     query->is_least && needed ? "at least " : "", needed);
    } while (query < queries + 3 && next_listed(env, &subject, CL_MEM_READ_ONLY));
}

static void list_queries(struct clvet_case_list *list, const void *unused)
{
    (void)unused;
    EACH(query, queries) {
        EACH(kind, kinds) {
            const struct question question = {query, kind};
            struct clvet_case *added = ADD_CASE(list, question, "%s/%s", query->name, kind->name);
            added->needs = needs_of_subject(usual_subject(kind->id));
            added->tier = kind->id == PLANE_ARRAY ? CLVET_SMOKE_TIER : CLVET_DEFAULT_TIER;
        }
    }
}

static const struct clvet_api_test tests[] = {
    {"api/images/info", test_query, .list_cases = list_queries},
};

CLVET_REGISTER_API_TESTS(tests);
