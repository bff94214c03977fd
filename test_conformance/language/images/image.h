/* An image of any kind and format, with the pixels that it must hold. */
#ifndef LANGUAGE_IMAGES_IMAGE_H
#define LANGUAGE_IMAGES_IMAGE_H

#include "colours.h"

/* Places and extents have three numbers, as in clEnqueueReadImage: an array's layer follows the
 * axes of its images. */
enum { AXES = 3 };

enum kind_id { LINE, LINE_BUFFER, LINE_ARRAY, PLANE, PLANE_BUFFER, PLANE_ARRAY, VOLUME, KINDS };

struct kind {
    const char *name;
    enum kind_id id;
    cl_mem_object_type type;
    const char *c_name;
    unsigned axes; /* without the layer */
    bool is_array, is_on_buffer;
    size_t extent[AXES]; /* the usual one, of 257 to 320 pixels */
};

extern const struct kind kinds[KINDS];

/* The row of a case that is about one format in one kind of image. */
struct subject {
    const struct kind *kind;
    struct format format;
};

struct image {
    const struct clvet_environment *env;
    const struct kind *kind;
    struct format format;
    size_t extent[AXES], count, pixel_bytes;
    uint8_t *pixels; /* without gaps */
    cl_mem object;
    cl_mem buffer; /* that holds it, if the kind has one */
    size_t buffer_pitch;
};

/* Pixels in the host's memory. */
struct layout {
    size_t row_pitch, slice_pitch; /* as OpenCL is told them */
    size_t steps[AXES];            /* in bytes */
    size_t bytes;
};

enum padding { TIGHT, PADDED_ROWS, PADDED_SLICES };

extern const size_t image_corner[AXES];

bool is_valid_subject(struct subject subject);
const char *c_name_of(struct subject subject);

/* In a format that every device has. */
struct subject usual_subject(enum kind_id kind);

/* What the case of a subject needs. */
struct clvet_requirements needs_of_subject(struct subject subject);

/* `use` is as for clGetSupportedImageFormats. */
const cl_image_format *listed_formats(const struct clvet_environment *env, const struct kind *kind,
                                      cl_mem_flags use, cl_uint *count);
bool is_listed(const struct clvet_environment *env, struct subject subject, cl_mem_flags use);
void require_listed(const struct clvet_environment *env, struct subject subject, cl_mem_flags use);

/* Steps through the formats that the device lists for `subject->kind`, from a zeroed one. */
bool next_listed(const struct clvet_environment *env, struct subject *subject, cl_mem_flags use);

cl_image_format format_for_driver(struct format format);
cl_image_desc describe_image(const struct kind *kind, const size_t *extent);

/* Draws the pixels of an image, but does not create it. `extent` may be NULL for the usual one;
 * axes that the kind lacks are ignored. */
struct image plan_image(const struct clvet_environment *env, struct subject subject,
                        const size_t *extent, uint64_t stream, bool wild);

/* Creates the owned object with its pixels. `flags` say how kernels may use it. */
void realise_image(struct image *image, cl_mem_flags flags);

/* Both, with the usual extent and no wild values. */
struct image create_image(const struct clvet_environment *env, struct subject subject,
                          cl_mem_flags flags, uint64_t stream);

/* The owned result of clCreateImage for a planned image, with these pitches. */
cl_mem create_object(const struct image *image, cl_mem_flags flags, struct layout layout,
                     void *host);

struct layout lay_out(const struct image *image, const size_t *region, enum padding padding);
struct layout layout_with_pitches(const struct image *image, const size_t *region, size_t row_pitch,
                                  size_t slice_pitch);

/* A region that touches no edge of an image of the usual extent, or else only its far ones. */
struct box {
    size_t origin[AXES], region[AXES];
};

struct box inner_box(const struct kind *kind);
struct box far_box(const struct kind *kind);

uint8_t *pixel_at(const struct image *image, const size_t *place);
void place_of(const struct image *image, size_t index, size_t *place);

/* Copy a region between the image's `pixels` and the host's memory. */
void copy_from_pixels(const struct image *image, const size_t *origin, const size_t *region,
                      uint8_t *host, struct layout layout);
void copy_to_pixels(const struct image *image, const size_t *origin, const size_t *region,
                    const uint8_t *host, struct layout layout);

/* Fails unless `host` holds that region of `pixels`. */
void expect_region(const struct image *image, const size_t *origin, const size_t *region,
                   const uint8_t *host, struct layout layout, const char *what);

/* What the device holds, without gaps. */
uint8_t *fetch_pixels(const struct image *image);

/* Fails unless the device holds `pixels`. */
void expect_pixels(const struct image *image, const char *after);

const char *describe_place(const struct image *image, const size_t *place);

#endif
