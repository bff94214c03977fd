/* What the tests of read_image and write_image share. */
#ifndef LANGUAGE_IMAGES_ACCESS_H
#define LANGUAGE_IMAGES_ACCESS_H

#include "sampling.h"

/* read_imagef and write_imagef, and so on. */
struct accessor {
    const char *suffix;
    enum type_id colour, in_memory;
    unsigned encodings;
    cl_channel_type plainest; /* which every device has for CL_RGBA */
};

enum { FLOAT_ACCESS, HALF_ACCESS, INT_ACCESS, UINT_ACCESS, ACCESSORS };

extern const struct accessor accessors[ACCESSORS];

struct access {
    struct subject subject;
    const char *form;                /* a macro of image_access.cl that defines its kernel */
    cl_mem_flags use;                /* as for clGetSupportedImageFormats */
    const struct sampling *sampling; /* or NULL */
    void (*check)(const struct clvet_environment *env);
};

/* Steps through the formats that the function takes in `subject->kind`, from a zeroed one. */
bool next_subject(const struct accessor *accessor, struct subject *subject);

/* Appends <kind>/<what><ending>. Without `what`, the format's name stands there. */
struct clvet_case *add_access(struct clvet_case_list *list, const struct accessor *accessor,
                              struct access access, const char *what, const char *ending);

/* The test's `prepare` and `run`. */
void *build_accesses(const struct clvet_environment *env);
void check_access(const struct clvet_environment *env);

/* The case's kernel, which the batch's buffers are bound to. */
cl_kernel kernel_of_access(const struct clvet_environment *env);

/* The parameters of each kernel that follow its image. Only a writer has the last. */
enum buffer { PLACES, COLOURS, READS, BUFFERS };

enum { MOST_VECTORS = 512 };

/* Fills a buffer without waiting, so `vectors` must last until the kernel has run. */
void send_vectors(const struct clvet_environment *env, enum buffer buffer, const void *vectors,
                  size_t count);

/* Runs the kernel on the image, and returns that buffer. */
const cl_uint4 *run_access(const struct image *image, cl_kernel kernel, size_t items,
                           enum buffer result);

/* Whether a work-item can read what it has written. */
bool can_fence_images(const struct clvet_environment *env);

/* The swizzle that picks them from a vector of four. */
const char *coordinates_of(const struct kind *kind);

/* The places of `count` pixels: each `stride`-th, counted round and round the image. */
cl_int4 *list_places(const struct image *image, size_t count, size_t stride);

/* Fails unless the function may give `words` for the pixel with these bits. */
void expect_read(const struct image *image, const size_t *place, const uint8_t *pixel,
                 const cl_uint4 *words, const char *how);

/* Whether it may give `found` for a pixel whose colour is `needed`. */
bool may_read_colour(const struct image *image, double ulps, struct colour needed,
                     struct colour found);

/* The error that the profile allows in a normalised value. */
double allowed_ulps(const struct clvet_environment *env);

#define ACCESS_TEST(function, id, list)                                                            \
    "builtins/images/" function, check_access, &accessors[id],                                     \
        .list_cases = (list), .prepare = build_accesses, .builds_slowly = true,                    \
        .needs.extensions[0] = (id) == HALF_ACCESS ? "cl_khr_fp16" : NULL

#endif
