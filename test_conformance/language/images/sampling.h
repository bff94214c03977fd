/* Samplers, the coordinates to try them at, and what they must give there. */
#ifndef LANGUAGE_IMAGES_SAMPLING_H
#define LANGUAGE_IMAGES_SAMPLING_H

#include "image.h"

struct sampling {
    const char *name;
    cl_addressing_mode addressing;
    bool is_normalised, is_linear;
    bool is_whole; /* the coordinates are integers */
    bool is_between_layers;
};

enum { SAMPLINGS = 20 };

extern const struct sampling samplings[SAMPLINGS];

cl_sampler own_sampler(cl_sampler sampler);
cl_sampler create_sampler(const struct clvet_environment *env, const struct sampling *sampling);

cl_float4 draw_coordinates(const struct image *image, const struct sampling *sampling,
                           uint64_t key);

struct sample {
    struct colour colour;
    struct colour largest; /* magnitude, among the pixels that were blended */
};

struct sample sample_image(const struct image *image, const struct sampling *sampling,
                           const cl_float4 *coordinates);

#endif
