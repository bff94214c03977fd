/* clEnqueueFillImage converts its colour as write_image does, and fills just its region. */
#include "image.h"

enum { COLOURS = 8 };

/* Rounding and saturation can each be wrong in every format, so they have cases of their own. */
enum colouring { EXACT, ROUNDED, SATURATED };

struct fill {
    struct subject subject;
    enum colouring colouring;
};

static struct colour choose_colour(const struct image *image, enum colouring colouring, size_t turn)
{
    const struct format format = image->format;
    const uint64_t key = image->env->seed;
    uint8_t pixel[LARGEST_PIXEL] = {0};
    draw_pixel(format, key, turn, false, pixel);
    struct colour colour =
        colouring == EXACT ? decode_pixel(format, pixel)
                           : draw_colour(format, &scalar_types[F32], key,
                                         colouring == ROUNDED ? SPECIAL_COLOURS + turn : 2 * turn);
    EACH(value, colour.of) {
        if (!(format.type->encoding & (UNORM | SNORM)))
            continue;
        if (colouring == SATURATED && fabs(*value) < 1)
            *value = 0;
        if (colouring != SATURATED) /* just past a value, so that rounding towards 0 gives it */
            *value = (float)fmin(fmax(*value * (1 + 0x1p-20), -1), 1);
    }
    return colour;
}

static void fill_box(const struct image *image, struct box box, struct colour colour)
{
    const struct type *precision = &scalar_types[F32];
    const cl_uint4 words = pack_colour(image->format, colour);
    CLVET_CL(clEnqueueFillImage(image->env->queue, image->object, &words, box.origin, box.region, 0,
                                NULL, NULL));
    const uint8_t *found = fetch_pixels(image);
    const uint8_t *stored = found + (pixel_at(image, box.origin) - image->pixels);
    CLVET_EXPECT(may_store_as(image->format, precision, colour, stored),
                 "a fill with %s leaves %s in %s", describe_colour(colour),
                 describe_colour(decode_pixel(image->format, stored)),
                 describe_place(image, box.origin));

    uint8_t *row = owned_zeros(box.region[0], image->pixel_bytes);
    for (size_t x = 0; x < box.region[0]; x++)
        memcpy(row + x * image->pixel_bytes, stored, image->pixel_bytes);
    copy_to_pixels(image, box.origin, box.region, row, (struct layout){0});
    expect_region(image, image_corner, image->extent, found, lay_out(image, image->extent, TIGHT),
                  "after a fill");
}

static void test_fill(const struct clvet_environment *env)
{
    const struct fill *fill = env->row;
    require_listed(env, fill->subject, CL_MEM_READ_WRITE);
    struct image image = create_image(env, fill->subject, CL_MEM_READ_WRITE, 0);
    for (size_t turn = 0; turn < (fill->colouring == EXACT ? 2 : COLOURS); turn++)
        fill_box(&image, (turn & 1 ? far_box : inner_box)(image.kind),
                 choose_colour(&image, fill->colouring, turn));
}

/* These have pixels of 1, 2, 4, 8 and 16 bytes. */
static bool stands_for_its_size(struct format format)
{
    return (format.order->id == CL_R || format.order->id == CL_RGBA) &&
           format.type->encoding == UNSIGNED;
}

static void add_fill(struct clvet_case_list *list, struct fill fill)
{
    static const char *const endings[] = {"", "-rounded", "-saturated"};
    const struct subject subject = fill.subject;
    struct clvet_case *added =
        ADD_CASE(list, fill, "%s/%s-%s%s", subject.kind->name, subject.format.order->name,
                 subject.format.type->name, endings[fill.colouring]);
    added->needs = needs_of_subject(subject);
    if (subject.kind->id == PLANE && subject.format.order->id == CL_RGBA)
        added->tier = CLVET_SMOKE_TIER;
    if (subject.kind->id != PLANE && !stands_for_its_size(subject.format))
        added->tier = CLVET_FULL_TIER;
}

static void list_fills(struct clvet_case_list *list, const void *unused)
{
    (void)unused;
    EACH(kind, kinds) {
        for (struct subject subject = {kind}; next_format(&subject.format);) {
            if (is_valid_subject(subject))
                add_fill(list, (struct fill){subject, EXACT});
            if (kind->id != PLANE || subject.format.order->id != CL_RGBA)
                continue;
            if (subject.format.type->encoding & (UNORM | SNORM | FLOATING))
                add_fill(list, (struct fill){subject, ROUNDED});
            add_fill(list, (struct fill){subject, SATURATED});
        }
    }
}

static const struct clvet_api_test tests[] = {
    {"api/images/fill", test_fill, .list_cases = list_fills},
};

CLVET_REGISTER_API_TESTS(tests);
