/* The arguments that a plan gives to a kernel. */
#ifndef CLVET_ARGUMENTS_H
#define CLVET_ARGUMENTS_H

#include <clvet/element.h>

#include <stdint.h>

enum clvet_argument_kind {
    CLVET_NO_ARGUMENT,
    CLVET_BUFFER_ARGUMENT,
    CLVET_INDEX_ARGUMENT,
    CLVET_VALUE_ARGUMENT,
    CLVET_NULL_ARGUMENT,
    CLVET_LOCAL_ARGUMENT,   /* for OpenCL only, */
    CLVET_SAMPLER_ARGUMENT, /* like this one */
};

/* The members of a sampler have OpenCL's values, such as CL_ADDRESS_CLAMP and CL_FILTER_LINEAR. */
struct clvet_sampling {
    bool normalized;
    uint16_t addressing, filter;
};

/* Made by the functions below. */
struct clvet_argument {
    enum clvet_argument_kind kind;
    size_t value;         /* a buffer's number, an index, or a size in bytes */
    enum clvet_type type; /* of a value's components; none for a structure */
    const void *bytes;    /* of a value, unless it is `scalar` */
    union {
        uint64_t scalar; /* as the kernel gets it, from the first byte on */
        struct clvet_sampling sampling;
    };
};

/* A buffer or an image, by its number. */
static inline struct clvet_argument clvet_buffer(size_t buffer)
{
    return (struct clvet_argument){CLVET_BUFFER_ARGUMENT, buffer};
}

/* An unsigned 32-bit number (size_t in a host kernel). */
static inline struct clvet_argument clvet_index(size_t value)
{
    return (struct clvet_argument){CLVET_INDEX_ARGUMENT, value};
}

/* A float is surely meant as a float. A double may be a count, from ceil(), so it only warns. */
#if __has_attribute(error)
__attribute__((error("clvet_index takes a whole number; pass a float with clvet_real")))
#endif
struct clvet_argument
clvet_index_of_float(float value);
#if __has_attribute(warning)
__attribute__((warning("clvet_index drops the fraction; pass a double with clvet_real")))
#endif
struct clvet_argument
clvet_index_of_double(double value);

#define clvet_index(...)                                                                           \
    _Generic((__VA_ARGS__), float                                                                  \
             : clvet_index_of_float, double                                                        \
             : clvet_index_of_double, default                                                      \
             : clvet_index)(__VA_ARGS__)

/* A scalar of any type. The first rounds to nearest; the second keeps the low bits. */
struct clvet_argument clvet_real(enum clvet_type type, double value);
struct clvet_argument clvet_integer(enum clvet_type type, int64_t value);

/* `components` are stored as in a kernel, but only `width` of them are read, also of a vector of 3.
 * They and a structure's bytes must last until clvet_launch, which copies them. */
struct clvet_argument clvet_vector(enum clvet_type type, size_t width, const void *components);
struct clvet_argument clvet_structure(const void *structure, size_t bytes);

/* For a `local` pointer. */
static inline struct clvet_argument clvet_local(size_t bytes)
{
    return (struct clvet_argument){CLVET_LOCAL_ARGUMENT, bytes};
}

static inline struct clvet_argument clvet_null(void)
{
    return (struct clvet_argument){CLVET_NULL_ARGUMENT};
}

static inline struct clvet_argument clvet_sampler(bool normalized, unsigned addressing,
                                                  unsigned filter)
{
    return (struct clvet_argument){
        CLVET_SAMPLER_ARGUMENT, .sampling = {normalized, (uint16_t)addressing, (uint16_t)filter}};
}

/* For the runner: where the bytes of a value are. */
static inline const void *clvet_argument_bytes(const struct clvet_argument *argument)
{
    return argument->bytes ? argument->bytes : &argument->scalar;
}

#endif
