/* Each statement of BATCH defines a kernel for one type of image. `axes` picks its coordinates from
 * a vector of four, and `lanes` its colour. The built-ins end in SUFFIX and deal in COLOUR, which
 * the host sees as IN_MEMORY. */
#include "optional_types.cl"

#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif
#ifdef cl_khr_depth_images
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif

#define PASTE(a, b) a##b
#define WITH(a, b) PASTE(a, b)

#define ITEM get_global_id(0)
#define TO_MEMORY(read) WITH(convert_, IN_MEMORY)((COLOUR)(read))
#define READ(image, place) TO_MEMORY(WITH(read_image, SUFFIX)(image, place))
#define SAMPLE(image, sampler, place) TO_MEMORY(WITH(read_image, SUFFIX)(image, sampler, place))
#define WRITE(image, place, lanes)                                                                 \
    WITH(write_image, SUFFIX)(image, place, WITH(convert_, COLOUR)(colours[ITEM]).lanes)

#define BUFFERS global const int4 *places, global IN_MEMORY *colours

#define READ_BARE(type, axes, lanes)                                                               \
    kernel void READ_BARE_##type(read_only type image, BUFFERS, uint how)                          \
    {                                                                                              \
        colours[ITEM] = READ(image, places[ITEM].axes);                                            \
    }

#define READ_ANYHOW(type, axes, lanes)                                                             \
    kernel void READ_ANYHOW_##type(read_only type image, BUFFERS, uint how, sampler_t sampler)     \
    {                                                                                              \
        const int4 place = places[ITEM];                                                           \
        colours[ITEM] = how == 0   ? READ(image, place.axes)                                       \
                        : how == 1 ? SAMPLE(image, sampler, place.axes)                            \
                                   : SAMPLE(image, sampler, as_float4(place).axes);                \
    }

/* Samplers in the source. `how` is a place in the host's table. Those of one image must agree on
 * whether coordinates are normalised, and the embedded profile allows eight in a kernel. */
#define DECLARE(name, coordinates, mode)                                                           \
    constant sampler_t name##_nearest = coordinates | mode | CLK_FILTER_NEAREST;                   \
    constant sampler_t name##_linear = coordinates | mode | CLK_FILTER_LINEAR;

DECLARE(none, CLK_NORMALIZED_COORDS_FALSE, CLK_ADDRESS_NONE)
DECLARE(edge, CLK_NORMALIZED_COORDS_FALSE, CLK_ADDRESS_CLAMP_TO_EDGE)
DECLARE(border, CLK_NORMALIZED_COORDS_FALSE, CLK_ADDRESS_CLAMP)
DECLARE(unit_edge, CLK_NORMALIZED_COORDS_TRUE, CLK_ADDRESS_CLAMP_TO_EDGE)
DECLARE(unit_border, CLK_NORMALIZED_COORDS_TRUE, CLK_ADDRESS_CLAMP)
DECLARE(repeat, CLK_NORMALIZED_COORDS_TRUE, CLK_ADDRESS_REPEAT)
DECLARE(mirror, CLK_NORMALIZED_COORDS_TRUE, CLK_ADDRESS_MIRRORED_REPEAT)

/* Each of them reads, those that are not asked for at a place that is safe. */
#define TRY(number, sampler, type, axes)                                                           \
    other = SAMPLE(image, sampler, (how == number ? as_##type(places[ITEM]) : (type)(1)).axes);    \
    colours[ITEM] = how == number ? other : colours[ITEM]
#define TRY_REAL(number, name, axes)                                                               \
    TRY(number, name##_nearest, float4, axes);                                                     \
    TRY(number + 1, name##_linear, float4, axes)
#define TRY_ALL(number, name, axes)                                                                \
    TRY(number, name##_nearest, int4, axes);                                                       \
    TRY_REAL(number + 1, name, axes)

#define READ_UNNORMALISED(type, axes, lanes)                                                       \
    kernel void READ_UNNORMALISED_##type(read_only type image, BUFFERS, uint how)                  \
    {                                                                                              \
        IN_MEMORY other;                                                                           \
        TRY_ALL(0, none, axes);                                                                    \
        TRY_ALL(5, edge, axes);                                                                    \
        TRY_ALL(10, border, axes);                                                                 \
    }

#define READ_NORMALISED(type, axes, lanes)                                                         \
    kernel void READ_NORMALISED_##type(read_only type image, BUFFERS, uint how)                    \
    {                                                                                              \
        IN_MEMORY other;                                                                           \
        TRY_REAL(8, unit_edge, axes);                                                              \
        TRY_REAL(13, unit_border, axes);                                                           \
        TRY_REAL(15, repeat, axes);                                                                \
        TRY_REAL(17, mirror, axes);                                                                \
    }

/* A compiler may merge these reads into one, whose sampler is then a variable. */
#define CHOOSE(number, sampler, axes)                                                              \
    case number:                                                                                   \
        colours[ITEM] = SAMPLE(image, sampler, as_float4(places[ITEM]).axes);                      \
        break
#define READ_CHOSEN(type, axes, lanes)                                                             \
    kernel void READ_CHOSEN_##type(read_only type image, BUFFERS, uint how)                        \
    {                                                                                              \
        switch (how) {                                                                             \
            CHOOSE(8, unit_edge_nearest, axes);                                                    \
            CHOOSE(13, unit_border_nearest, axes);                                                 \
            CHOOSE(15, repeat_nearest, axes);                                                      \
            CHOOSE(17, mirror_nearest, axes);                                                      \
        }                                                                                          \
    }

#define WRITE_ONLY(type, axes, lanes)                                                              \
    kernel void WRITE_ONLY_##type(write_only type image, BUFFERS, global IN_MEMORY *reads)         \
    {                                                                                              \
        WRITE(image, places[ITEM].axes, lanes);                                                    \
    }

/* `reads` gets a pair for each work-item: the pixel before and after the write. A device with no
 * fence for one work-item cannot give the second. */
#if CAN_FENCE
#define READ_AGAIN(axes)                                                                           \
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);     \
    reads[2 * ITEM + 1] = READ(image, places[ITEM].axes)
#else
#define READ_AGAIN(axes)
#endif

#define READ_WRITE(type, axes, lanes)                                                              \
    kernel void READ_WRITE_##type(read_write type image, BUFFERS, global IN_MEMORY *reads)         \
    {                                                                                              \
        reads[2 * ITEM] = READ(image, places[ITEM].axes);                                          \
        WRITE(image, places[ITEM].axes, lanes);                                                    \
        READ_AGAIN(axes);                                                                          \
    }

BATCH
