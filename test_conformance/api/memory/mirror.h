/* A buffer beside a copy of what it must hold. Each operation acts on both. */
#ifndef API_MEMORY_MIRROR_H
#define API_MEMORY_MIRROR_H

#include "mapping.h"

/* A whole number of words, but not of pages or of vectors. */
enum { MIRROR_BYTES = 4 * 2053 };

struct mirror {
    const struct clvet_environment *env;
    cl_mem buffer;
    size_t bytes;
    uint8_t *expected;
    uint8_t *host;   /* the memory behind CL_MEM_USE_HOST_PTR, or NULL */
    uint8_t *actual; /* room to read the buffer into */
};

/* Changes every byte. */
void renew_bytes(uint8_t *contents, size_t bytes);

/* A buffer of random bytes, which differ from those of a buffer of another size. If the flags take
 * a host pointer, it lies `skew` bytes past the start of a page. */
struct mirror create_mirror(const struct clvet_environment *env, cl_mem_flags flags, size_t bytes,
                            size_t skew);

/* A sub-buffer, which shares the parent's copy. */
struct mirror sub_mirror(const struct mirror *parent, size_t origin, size_t bytes);

/* CL_DEVICE_MEM_BASE_ADDR_ALIGN in bytes. */
size_t sub_buffer_alignment(const struct clvet_environment *env);

/* Runs a kernel of memory.cl, whose first argument is set, and does the same to `expected`. */
void stir_words(const struct clvet_environment *env, cl_kernel kernel, void *expected,
                size_t bytes);

/* Returns a cl_kernel, and serves as `prepare`. */
void *stirring_kernel(const struct clvet_environment *env);
void stir_mirror(const struct mirror *mirror, cl_kernel kernel);

/* Writes new bytes to a range. */
void write_mirror(const struct mirror *mirror, size_t offset, size_t bytes);

/* Maps a range, checks what the flags let it read, and stores new bytes if they let it write. */
void map_mirror(const struct mirror *mirror, cl_map_flags flags, cl_bool blocking, size_t offset,
                size_t bytes);

/* Reads the whole buffer, so that a store outside an operation's range shows. */
void expect_mirrored(const struct mirror *mirror, const char *after);

#endif
