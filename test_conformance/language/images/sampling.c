#include "sampling.h"

/* clang-format off */
#define NORMALISED(name, mode) \
    {name "-normalised", mode, true}, {name "-normalised-linear", mode, true, true}
#define IN_EACH_WAY(name, mode) \
    {name "-int", mode, .is_whole = true}, {name, mode}, {name "-linear", mode, false, true}, \
    NORMALISED(name, mode)
/* clang-format on */

const struct sampling samplings[SAMPLINGS] = {
    IN_EACH_WAY("none", CL_ADDRESS_NONE),
    IN_EACH_WAY("clamp_to_edge", CL_ADDRESS_CLAMP_TO_EDGE),
    IN_EACH_WAY("clamp", CL_ADDRESS_CLAMP),
    NORMALISED("repeat", CL_ADDRESS_REPEAT),
    NORMALISED("mirrored_repeat", CL_ADDRESS_MIRRORED_REPEAT),
    {"between_layers", CL_ADDRESS_CLAMP_TO_EDGE, .is_between_layers = true},
};

static void release_sampler(void *sampler)
{
    CLVET_CL(clReleaseSampler(sampler));
}

cl_sampler own_sampler(cl_sampler sampler)
{
    return clvet_own(sampler, release_sampler);
}

cl_sampler create_sampler(const struct clvet_environment *env, const struct sampling *sampling)
{
    cl_int error;
    cl_sampler sampler =
        clCreateSampler(env->context, sampling->is_normalised, sampling->addressing,
                        sampling->is_linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &error);
    CLVET_CL_ERROR(error, "clCreateSampler");
    return own_sampler(sampler);
}

/* Half of the pixels are within one of an edge, or of a seam between two copies of the image. */
static double draw_pixel_index(double size, bool stays_inside, uint64_t key)
{
    double inside = floor(clvet_uniform(key, 0, 0, size));
    if (key & 1)
        inside = key & 2 ? 0 : size - 1;
    return stays_inside || key & 4 ? inside : inside + size * floor(clvet_uniform(key, 1, -2, 3));
}

/* Only the nearest pixel to an unnormalised coordinate is exact, so only that is asked for at the
 * very ends of a pixel. Other coordinates are odd eighths of a pixel. */
static float draw_coordinate(const struct sampling *sampling, double size, uint64_t key)
{
    const bool stays_inside = sampling->addressing == CL_ADDRESS_NONE;
    double place = draw_pixel_index(size, stays_inside, key);
    unsigned choice = (key >> 8) % 8;
    if (sampling->is_whole)
        return (float)place;
    if (!sampling->is_normalised && !sampling->is_linear && choice >= 4)
        return (float)(choice & 1 ? place : place + 1 - 0x1p-12);
    place += (2 * (choice % 4) + 1) / 8.0;
    if (stays_inside && sampling->is_linear)
        place = fmin(fmax(place, 0.625), size - 0.625);
    return (float)(sampling->is_normalised ? place / size : place);
}

/* The last coordinate of a volume or an array of planes is ignored, so it is anything. */
cl_float4 draw_coordinates(const struct image *image, const struct sampling *sampling, uint64_t key)
{
    cl_float4 coordinates = {{0, 0, 0, 7}};
    const unsigned axes = image->kind->axes;
    for (size_t axis = 0; axis < axes; axis++)
        coordinates.s[axis] =
            draw_coordinate(sampling, (double)image->extent[axis], clvet_random_bits(key, axis));
    if (image->kind->is_array) {
        double steps = sampling->is_between_layers ? 4 : 1;
        double layer = clvet_uniform(key, axes, -2, (double)image->extent[axes] + 2);
        coordinates.s[axes] = (float)(floor(layer * steps) / steps);
    }
    return coordinates;
}

/* Returns false for the border. */
static bool address(cl_addressing_mode mode, long index, long size, size_t *inside)
{
    if (mode == CL_ADDRESS_REPEAT || mode == CL_ADDRESS_MIRRORED_REPEAT) {
        long period = mode == CL_ADDRESS_REPEAT ? size : 2 * size;
        index = (index % period + period) % period;
        index = index < size ? index : period - 1 - index;
    }
    *inside = (size_t)(index < 0 ? 0 : index < size ? index : size - 1);
    return mode != CL_ADDRESS_CLAMP || index == (long)*inside;
}

/* One of the 2, 4 or 8 pixels around the coordinates, by a bit for each axis. */
static struct colour neighbour(const struct image *image, const struct sampling *sampling,
                               const cl_float4 *coordinates, unsigned corner, double *weight)
{
    const unsigned axes = image->kind->axes;
    size_t place[AXES] = {0};
    bool is_inside = true;
    *weight = 1;
    for (unsigned axis = 0; axis < axes; axis++) {
        long size = (long)image->extent[axis], upper = corner >> axis & 1;
        double at = coordinates->s[axis] * (sampling->is_normalised ? (double)size : 1);
        if (sampling->is_linear) {
            at -= 0.5;
            *weight *= upper ? at - floor(at) : 1 - (at - floor(at));
        }
        is_inside &= address(sampling->addressing, (long)floor(at) + upper, size, &place[axis]);
    }
    if (image->kind->is_array)
        address(CL_ADDRESS_CLAMP_TO_EDGE, lrintf(coordinates->s[axes]), (long)image->extent[axes],
                &place[axes]);
    return is_inside ? decode_pixel(image->format, pixel_at(image, place))
                     : border_colour(image->format);
}

struct sample sample_image(const struct image *image, const struct sampling *sampling,
                           const cl_float4 *coordinates)
{
    struct sample sample = {0};
    for (unsigned corner = 0; corner < (sampling->is_linear ? 1U << image->kind->axes : 1);
         corner++) {
        double weight;
        struct colour colour = neighbour(image, sampling, coordinates, corner, &weight);
        for (size_t i = 0; i < COMPONENTS; i++) {
            sample.colour.of[i] += weight * colour.of[i];
            sample.largest.of[i] = fmax(sample.largest.of[i], fabs(colour.of[i]));
        }
    }
    return sample;
}
