/* How a format turns colours into bits and back, and which of each to try. */
#ifndef LANGUAGE_IMAGES_COLOURS_H
#define LANGUAGE_IMAGES_COLOURS_H

#include "formats.h"

enum { SPECIAL_COLOURS = 32 };

/* A double holds every component of every format exactly. */
struct colour {
    double of[COMPONENTS];
};

/* Pixel `index` of an image. Every value of an 8-bit channel turns up in the first 256. Only a
 * `wild` image has the values that a device need not keep: NaN, denormals, the second −1. */
void draw_pixel(struct format format, uint64_t key, size_t index, bool wild, uint8_t *pixel);

/* A colour to write: in and out of range, with the ends among the first SPECIAL_COLOURS, and NaN
 * only if the format has it. Each component is a value of `precision`, if the format takes
 * floating-point colours. */
struct colour draw_colour(struct format format, const struct type *precision, uint64_t key,
                          size_t index);

struct colour decode_pixel(struct format format, const uint8_t *pixel);
struct colour border_colour(struct format format);

/* The distance between a normalised format's values, at most; else 0. */
double coarsest_step(struct format format);

/* Whether a read into `precision` may give `found` for a component whose value is `needed`. */
bool may_read_as(struct format format, const struct type *precision, double ulps, size_t component,
                 double needed, double found);

/* Whether writing a colour of `precision` may leave these bits. */
bool may_store_as(struct format format, const struct type *precision, struct colour colour,
                  const uint8_t *pixel);

/* To and from the four 32-bit words of a float4, int4 or uint4. */
struct colour unpack_colour(struct format format, const cl_uint4 *words);
cl_uint4 pack_colour(struct format format, struct colour colour);

const char *describe_colour(struct colour colour);

#endif
