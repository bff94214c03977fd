/* The sizes of the built-in types. A vector of three takes the room of four. */
#include "optional_types.cl"
#include "snippet_helpers.cl"

#define ALIGNMENT(type)                                                                            \
    (sizeof(struct {                                                                               \
         char before;                                                                              \
         type member;                                                                              \
     }) -                                                                                          \
     sizeof(type))

/* A bit for each width at which `measure` gives `unit` times the room in elements. */
#define AT_EACH_WIDTH(measure, type, unit)                                                         \
    *out = x + (measure(type) == unit) + 2 * (measure(type##2) == 2 * unit) +                      \
           4 * (measure(type##3) == 4 * unit) + 8 * (measure(type##4) == 4 * unit) +               \
           16 * (measure(type##8) == 8 * unit) + 32 * (measure(type##16) == 16 * unit)

#include "snippet.cl"
