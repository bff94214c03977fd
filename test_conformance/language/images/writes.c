/* write_image converts its colour, and changes no other pixel. */
#include "access.h"

/* The stride shares no factor with an image's count of pixels, so no pixel is written twice. */
enum { ITEMS = 256, STRIDE = 11 };

static void write_colours(const struct clvet_environment *env, bool with_nan)
{
    const struct access *access = env->row;
    const struct type *precision = &scalar_types[((const struct accessor *)env->argument)->colour];
    const bool also_reads = access->use == CL_MEM_KERNEL_READ_AND_WRITE;
    const bool reads_again = also_reads && can_fence_images(env);
    struct image image =
        create_image(env, access->subject, also_reads ? CL_MEM_READ_WRITE : CL_MEM_WRITE_ONLY, 0);
    struct colour colours[ITEMS];
    cl_uint4 words[ITEMS];
    for (size_t i = 0; i < ITEMS; i++) {
        colours[i] = draw_colour(image.format, precision, env->seed, i);
        if (with_nan)
            colours[i].of[i % COMPONENTS] = i & 4 ? NAN : -NAN;
        words[i] = pack_colour(image.format, colours[i]);
    }

    cl_kernel kernel = kernel_of_access(env);
    send_vectors(env, PLACES, list_places(&image, ITEMS, STRIDE), ITEMS);
    send_vectors(env, COLOURS, words, ITEMS);
    const cl_uint4 *reads = run_access(&image, kernel, ITEMS, READS);
    const uint8_t *found = fetch_pixels(&image);

    for (size_t i = 0; i < ITEMS; i++) {
        size_t place[AXES];
        place_of(&image, i * STRIDE % image.count, place);
        uint8_t *old = pixel_at(&image, place);
        const uint8_t *stored = found + (old - image.pixels);
        CLVET_EXPECT(may_store_as(image.format, precision, colours[i], stored),
                     "a write of %s leaves %s in %s", describe_colour(colours[i]),
                     describe_colour(decode_pixel(image.format, stored)),
                     describe_place(&image, place));
        if (also_reads)
            expect_read(&image, place, old, &reads[2 * i], "before the write");
        if (reads_again)
            expect_read(&image, place, stored, &reads[2 * i + 1], "after the write and a fence");
        memcpy(old, stored, image.pixel_bytes);
    }
    expect_region(&image, image_corner, image.extent, found, lay_out(&image, image.extent, TIGHT),
                  "after writes to other pixels");
}

static void check_write(const struct clvet_environment *env)
{
    write_colours(env, false);
}

/* A normalised channel takes it as 0, by the rules of a saturated conversion. */
static void check_nan(const struct clvet_environment *env)
{
    write_colours(env, true);
}

static void list_writes(struct clvet_case_list *list, const void *accessor)
{
    EACH(kind, kinds) {
        for (struct subject subject = {kind}; next_subject(accessor, &subject);) {
            struct access access = {subject, "READ_WRITE", CL_MEM_KERNEL_READ_AND_WRITE,
                                    .check = check_write};
            add_access(list, accessor, access, NULL, "-read_write");
            access.form = "WRITE_ONLY";
            access.use = CL_MEM_WRITE_ONLY;
            add_access(list, accessor, access, NULL, "");
            access.check = check_nan;
            if (kind->id == PLANE && subject.format.order->id == CL_RGBA &&
                subject.format.type->encoding & (UNORM | SNORM))
                add_access(list, accessor, access, NULL, "-nan");
        }
    }
}

static const struct clvet_api_test tests[] = {
    {ACCESS_TEST("write_imagef", FLOAT_ACCESS, list_writes)},
    {ACCESS_TEST("write_imageh", HALF_ACCESS, list_writes)},
    {ACCESS_TEST("write_imagei", INT_ACCESS, list_writes)},
    {ACCESS_TEST("write_imageui", UINT_ACCESS, list_writes)},
};

CLVET_REGISTER_API_TESTS(tests);
