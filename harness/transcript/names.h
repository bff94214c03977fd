/* What the program calls the test's objects, and the constants of CL/cl.h. */
#ifndef HARNESS_TRANSCRIPT_NAMES_H
#define HARNESS_TRANSCRIPT_NAMES_H

#include <clvet/support.h>

bool is_object_type(const char *type);

struct image_layout {
    size_t pixel_bytes;
    bool is_array_of_rows; /* which lie a slice pitch apart */
};

/* `number` is that of the variable. `layout` is NULL unless the object may be an image. */
void name_object(uint64_t handle, const char *name, unsigned number,
                 const struct image_layout *layout);
void forget_objects_after(unsigned number);
bool has_objects(void);

/* Of the newest object with that handle; NULL and zeros if there is none. */
const char *object_name(uint64_t handle);
struct image_layout layout_of(uint64_t handle);

/* A value of a type such as "cl_mem_flags", by its names if it has any, for free(). The type of
 * error codes is "Error", and in a list of properties any may stand. */
char *spell_number(const char *type, uint64_t value);

#endif
