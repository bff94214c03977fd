/* The host's commands move exactly the pixels that they name, in every kind of image. */
#include "../../api/memory/mapping.h"
#include "image.h"

struct transfer {
    const struct kind *kind, *other; /* the second is a copy's destination */
    enum padding padding;
};

struct command {
    void (*try)(const struct image *image, const struct transfer *transfer);
    bool has_pitches, makes_its_image;
};

/* Host memory with random bytes between the pixels, and the pixels of a second image. */
static uint8_t *other_pixels(const struct image *image, const size_t *region, struct layout layout)
{
    struct image other =
        plan_image(image->env, (struct subject){image->kind, image->format}, NULL, 1, false);
    uint8_t *host = clvet_seeded_bytes(image->env, 2, layout.bytes);
    copy_from_pixels(&other, image_corner, region, host, layout);
    return host;
}

/* Fails unless `found` is `before` with the box's pixels in it. */
static void expect_box(const struct image *image, struct box box, uint8_t *found,
                       const uint8_t *before, struct layout layout, const char *what)
{
    expect_region(image, box.origin, box.region, found, layout, what);
    uint8_t *needed = memcpy(owned_zeros(layout.bytes, 1), before, layout.bytes);
    copy_from_pixels(image, box.origin, box.region, needed, layout);
    copy_from_pixels(image, box.origin, box.region, found, layout);
    clvet_expect_same_bytes(found, needed, layout.bytes, "beside the pixels %s", what);
}

static void try_read(const struct image *image, const struct transfer *transfer)
{
    const struct box boxes[] = {inner_box(image->kind), far_box(image->kind)};
    EACH(box, boxes) {
        struct layout layout = lay_out(image, box->region, transfer->padding);
        layout.bytes += LARGEST_PIXEL;
        uint8_t *host = clvet_seeded_bytes(image->env, 2, layout.bytes);
        CLVET_CL(clEnqueueReadImage(image->env->queue, image->object, CL_TRUE, box->origin,
                                    box->region, layout.row_pitch, layout.slice_pitch, host, 0,
                                    NULL, NULL));
        expect_box(image, *box, host, clvet_seeded_bytes(image->env, 2, layout.bytes), layout,
                   "in the host's memory");
    }
}

static void try_write(const struct image *image, const struct transfer *transfer)
{
    const struct box boxes[] = {inner_box(image->kind), far_box(image->kind)};
    EACH(box, boxes) {
        struct layout layout = lay_out(image, box->region, transfer->padding);
        const uint8_t *host = other_pixels(image, box->region, layout);
        CLVET_CL(clEnqueueWriteImage(image->env->queue, image->object, box == boxes, box->origin,
                                     box->region, layout.row_pitch, layout.slice_pitch, host, 0,
                                     NULL, NULL));
        copy_to_pixels(image, box->origin, box->region, host, layout);
    }
    expect_pixels(image, "writes to two regions");
}

/* A copy that is refused for its region has not begun, so the process may go on. */
static void expect_enqueued(cl_int error, const char *function)
{
    CLVET_EXPECT(error != CL_INVALID_VALUE, "%s gives CL_INVALID_VALUE, and must accept the region",
                 function);
    CLVET_CL_ERROR(error, function);
}

#define COPY_WITH(function, ...) expect_enqueued(function(__VA_ARGS__, 0, NULL, NULL), #function)

static void try_copy_to_buffer(const struct image *image, const struct transfer *transfer)
{
    const struct box box = inner_box(image->kind);
    struct layout layout = lay_out(image, box.region, transfer->padding);
    layout.bytes += LARGEST_PIXEL;
    const size_t offset = 3 * image->pixel_bytes, bytes = offset + layout.bytes;
    const uint8_t *before = clvet_seeded_bytes(image->env, 2, bytes);
    cl_mem buffer = clvet_create_buffer(image->env, bytes, before);
    COPY_WITH(clEnqueueCopyImageToBuffer, image->env->queue, image->object, buffer, box.origin,
              box.region, offset);
    uint8_t *found = fetch_buffer(image->env, buffer, bytes);
    clvet_expect_same_bytes(found, before, offset, "the buffer before the offset");
    expect_box(image, box, found + offset, before + offset, layout, "in the buffer");
}

static void try_copy_from_buffer(const struct image *image, const struct transfer *transfer)
{
    const struct box box = inner_box(image->kind);
    const struct layout layout = lay_out(image, box.region, transfer->padding);
    const size_t offset = 3 * image->pixel_bytes;
    uint8_t *host = owned_zeros(offset + layout.bytes, 1);
    memcpy(host + offset, other_pixels(image, box.region, layout), layout.bytes);
    cl_mem buffer = clvet_create_buffer(image->env, offset + layout.bytes, host);
    COPY_WITH(clEnqueueCopyBufferToImage, image->env->queue, buffer, image->object, offset,
              box.origin, box.region);
    copy_to_pixels(image, box.origin, box.region, host + offset, layout);
    expect_pixels(image, "a copy from a buffer");
}

/* Without a second kind, the copy stays within the image. */
static void try_copy(const struct image *image, const struct transfer *transfer)
{
    const struct subject subject = {transfer->other, image->format};
    if (subject.kind && !is_listed(image->env, subject, CL_MEM_READ_WRITE))
        return;
    const struct image to =
        subject.kind ? create_image(image->env, subject, CL_MEM_READ_WRITE, 1) : *image;
    struct box from = inner_box(image->kind), into = far_box(to.kind);
    for (size_t axis = 0; axis < AXES; axis++)
        from.region[axis] = clvet_min(from.region[axis], into.region[axis]);
    COPY_WITH(clEnqueueCopyImage, image->env->queue, image->object, to.object, from.origin,
              into.origin, from.region);
    const struct layout layout = layout_with_pitches(image, from.region, 0, 0);
    uint8_t *moved = owned_zeros(layout.bytes, 1);
    copy_from_pixels(image, from.origin, from.region, moved, layout);
    copy_to_pixels(&to, into.origin, from.region, moved, layout);
    expect_pixels(&to, "a copy");
}

static bool has_slices(const struct kind *kind)
{
    return kind->is_array || kind->id == VOLUME;
}

struct mapped {
    uint8_t *pixels;
    struct layout layout;
    struct mapping *mapping;
};

static struct mapped map_box(const struct image *image, struct box box, cl_map_flags flags)
{
    cl_int error;
    size_t row = 0, slice = 1;
    uint8_t *pixels =
        clEnqueueMapImage(image->env->queue, image->object, CL_TRUE, flags, box.origin, box.region,
                          &row, &slice, 0, NULL, NULL, &error);
    CLVET_CL_ERROR(error, "clEnqueueMapImage");
    struct mapping *mapping = own_mapping(image->env->queue, image->object, pixels);
    const size_t least_row = box.region[0] * image->pixel_bytes;
    const size_t least_slice = image->kind->axes > 1 ? row * box.region[1] : least_row;
    CLVET_EXPECT(row >= least_row || image->kind->axes == 1,
                 "the row pitch is %zu, and a row has %zu bytes", row, least_row);
    if (has_slices(image->kind))
        CLVET_EXPECT(slice >= least_slice, "the slice pitch is %zu, and a slice has %zu bytes",
                     slice, least_slice);
    else
        slice = 0; /* see api/images/map_pitches */
    return (struct mapped){pixels, layout_with_pitches(image, box.region, row, slice), mapping};
}

static void change_mapped(const struct image *image, struct box box, struct mapped mapped)
{
    const struct layout tight = lay_out(image, box.region, TIGHT);
    copy_to_pixels(image, box.origin, box.region, other_pixels(image, box.region, tight), tight);
    copy_from_pixels(image, box.origin, box.region, mapped.pixels, mapped.layout);
    end_mapping(mapped.mapping);
    expect_pixels(image, "a map and an unmap");
}

static void try_map(const struct image *image, const struct transfer *transfer)
{
    (void)transfer;
    struct box box = inner_box(image->kind);
    change_mapped(image, box, map_box(image, box, CL_MAP_WRITE_INVALIDATE_REGION));
    const cl_map_flags flags[] = {CL_MAP_READ, CL_MAP_WRITE};
    EACH(flag, flags) {
        box = *flag == CL_MAP_READ ? box : far_box(image->kind);
        struct mapped mapped = map_box(image, box, *flag);
        expect_region(image, box.origin, box.region, mapped.pixels, mapped.layout, "in a map");
        if (*flag == CL_MAP_READ)
            end_mapping(mapped.mapping);
        else
            change_mapped(image, box, mapped);
    }
}

static uint8_t *lay_out_whole(const struct image *image, struct layout layout)
{
    uint8_t *host = clvet_seeded_bytes(image->env, 2, layout.bytes);
    copy_from_pixels(image, image_corner, image->extent, host, layout);
    return host;
}

static void try_copy_host_pointer(const struct image *plan, const struct transfer *transfer)
{
    struct image image = *plan;
    const struct layout layout = lay_out(&image, image.extent, transfer->padding);
    uint8_t *host = lay_out_whole(&image, layout);
    image.object = create_object(&image, CL_MEM_COPY_HOST_PTR, layout, host);
    memset(host, 0, layout.bytes);
    expect_pixels(&image, "its creation");
}

/* A map gives the host's own memory, with what was written since. */
static void try_use_host_pointer(const struct image *plan, const struct transfer *transfer)
{
    struct image image = *plan;
    const struct layout layout = lay_out(&image, image.extent, transfer->padding);
    uint8_t *host = lay_out_whole(&image, layout);
    image.object = create_object(&image, CL_MEM_USE_HOST_PTR, layout, host);
    expect_pixels(&image, "its creation");
    try_write(&image, &(struct transfer){image.kind});

    const struct box box = inner_box(image.kind);
    const struct mapped mapped = map_box(&image, box, CL_MAP_READ | CL_MAP_WRITE);
    size_t offset = 0;
    for (size_t axis = 0; axis < AXES; axis++)
        offset += box.origin[axis] * layout.steps[axis];
    CLVET_EXPECT(mapped.pixels == host + offset,
                 "the map starts %td bytes into the host's memory, and its first pixel is at %zu",
                 (ptrdiff_t)((uintptr_t)mapped.pixels - (uintptr_t)host), offset);
    expect_region(&image, box.origin, box.region, mapped.pixels, layout, "in the host's memory");
    expect_region(&image, box.origin, box.region, mapped.pixels, mapped.layout,
                  "by the pitches of the map");
    change_mapped(&image, box, mapped);
}

/* A command depends on the size of a pixel, not on its meaning, and a GPU takes milliseconds for
 * each. So below the full tier only plain commands on 2-D images try every format. */
static void test_transfer(const struct clvet_environment *env)
{
    const struct command *command = env->argument;
    const struct transfer *transfer = env->row;
    const bool in_all = env->tier >= CLVET_FULL_TIER ||
                        (env->tier == CLVET_DEFAULT_TIER && transfer->kind->id == PLANE &&
                         transfer->padding == TIGHT && command->try != try_use_host_pointer &&
                         (!transfer->other || transfer->other == transfer->kind));
    bool was_tried[LARGEST_PIXEL + 1] = {0};
    for (struct subject subject = {transfer->kind};
         next_listed(env, &subject, CL_MEM_READ_WRITE);) {
        bool *seen = &was_tried[pixel_bytes_of(subject.format, false)];
        if (*seen && !in_all)
            continue;
        *seen = true;
        clvet_phase("trying %s-%s", subject.format.order->name, subject.format.type->name);
        struct image image = plan_image(env, subject, NULL, 0, false);
        if (!command->makes_its_image)
            realise_image(&image, CL_MEM_READ_WRITE);
        command->try(&image, transfer);
    }
    CLVET_REQUIRE(memchr(was_tried, true, sizeof was_tried),
                  "the device lists no format that kernels may both read and write");
}

static void add_transfer(struct clvet_case_list *list, struct transfer transfer, const char *middle,
                         const char *end)
{
    struct clvet_case *added = ADD_CASE(list, transfer, "%s%s%s", transfer.kind->name, middle, end);
    const bool ends_on_buffer = transfer.other && transfer.other->id == PLANE_BUFFER;
    added->needs =
        needs_of_subject(usual_subject(ends_on_buffer ? PLANE_BUFFER : transfer.kind->id));
    if (!transfer.other && !transfer.kind->is_on_buffer)
        added->tier = CLVET_SMOKE_TIER;
}

static void list_transfers(struct clvet_case_list *list, const void *argument)
{
    static const char *const names[] = {"", "-row_pitch", "-slice_pitch"};
    const struct command *command = argument;
    EACH(kind, kinds) {
        enum padding last = !command->has_pitches ? TIGHT
                            : has_slices(kind)    ? PADDED_SLICES
                                                  : PADDED_ROWS;
        if (kind->is_on_buffer && command->makes_its_image)
            continue;
        for (enum padding padding = TIGHT; padding <= last; padding++)
            add_transfer(list, (struct transfer){kind, .padding = padding}, names[padding], "");
        EACH(other, kinds)
            if (command->try == try_copy)
                add_transfer(list, (struct transfer){kind, other}, "-to-", other->name);
    }
}

static void test_map_pitch(const struct clvet_environment *env)
{
    const struct transfer *transfer = env->row;
    require_images(env);
    struct image image = create_image(env, usual_subject(transfer->kind->id), CL_MEM_READ_WRITE, 0);
    cl_int error;
    size_t row, slice = 1;
    void *pixels = clEnqueueMapImage(env->queue, image.object, CL_TRUE, CL_MAP_READ, image_corner,
                                     image.extent, &row, &slice, 0, NULL, NULL, &error);
    CLVET_CL_ERROR(error, "clEnqueueMapImage");
    own_mapping(env->queue, image.object, pixels);
    if (row < image.extent[0] * image.pixel_bytes)
        clvet_note("the row pitch is %zu, less than a row; a line has no use for one", row);
    CLVET_EXPECT(slice == 0, "the slice pitch is %zu, and must be 0 without slices", slice);
}

static void list_flat_kinds(struct clvet_case_list *list, const void *unused)
{
    (void)unused;
    EACH(kind, kinds)
        if (!has_slices(kind))
            add_transfer(list, (struct transfer){kind}, "", "");
}

#define COMMAND(...)                                                                               \
    test_transfer, &(const struct command){__VA_ARGS__}, .list_cases = list_transfers,             \
                                                         .grows_with_tier = true

static const struct clvet_api_test tests[] = {
    {"api/images/copy_host_ptr", COMMAND(try_copy_host_pointer, true, true)},
    {"api/images/use_host_ptr", COMMAND(try_use_host_pointer, true, true)},
    {"api/images/read", COMMAND(try_read, true)},
    {"api/images/write", COMMAND(try_write, true)},
    {"api/images/copy", COMMAND(try_copy)},
    {"api/images/to_buffer", COMMAND(try_copy_to_buffer)},
    {"api/images/from_buffer", COMMAND(try_copy_from_buffer)},
    {"api/images/map", COMMAND(try_map)},
    {"api/images/map_pitches", test_map_pitch, .list_cases = list_flat_kinds},
};

CLVET_REGISTER_API_TESTS(tests);
