#include "data/npy.h"

#include <clvet/problem.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char magic[] = "\x93NUMPY";
enum { MAGIC_BYTES = sizeof magic - 1, BLOCK = 4096 };

static uint64_t read_unsigned(const unsigned char *bytes, size_t count, bool big_endian)
{
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++)
        value = value << 8 | bytes[big_endian ? i : count - 1 - i];
    return value;
}

/* The header is a Python dictionary with three keys. Returns where the value of one starts. */
static const char *find_value(const char *dictionary, const char *key)
{
    const char *at = strstr(dictionary, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\" :") : "";
}

static char *parse_type(const char *descriptor, struct npy_header *header)
{
    char *end = "";
    size_t bytes = 0;
    if (descriptor[0] && strchr("<>|", descriptor[0]) && descriptor[1] &&
        strchr("biufc", descriptor[1])) {
        header->big_endian = descriptor[0] == '>';
        header->kind = descriptor[1];
        bytes = strtoul(descriptor + 2, &end, 10) / (header->kind == 'c' ? 2 : 1);
    }
    bool is_float = header->kind == 'f' || header->kind == 'c';
    if (!clvet_is_power_of_two(bytes) || bytes > 8 || (is_float && bytes == 1) ||
        !strchr("'\"", *end))
        return clvet_format("it does not hold plain numbers of up to 64 bits; convert it with "
                            "astype(float) and save it again");
    header->scalar_bytes = bytes;
    return NULL;
}

static char *parse_shape(const char *text, struct npy_header *header)
{
    if (*text++ != '(')
        return clvet_format("its header has no shape");
    header->count = 1;
    for (text += strspn(text, " "); *text != ')'; text += strspn(text, "L, ")) {
        size_t digits = strspn(text, "0123456789");
        if (digits == 0)
            return clvet_format("the shape in its header is malformed");
        if (header->rank == NPY_MAX_RANK)
            return clvet_format("it has more than %d axes", NPY_MAX_RANK);
        size_t extent = strtoul(text, NULL, 10);
        if (extent == 0)
            return clvet_format("the array is empty");
        if (extent > CLVET_MAX_ELEMENTS / header->count)
            return clvet_format("it has more than %zu elements", CLVET_MAX_ELEMENTS);
        header->extents[header->rank++] = extent;
        header->count *= extent;
        text += digits;
    }
    return NULL;
}

static char *parse_dictionary(const char *dictionary, struct npy_header *header)
{
    const char *order = find_value(dictionary, "fortran_order");
    header->fortran_order = strncmp(order, "True", 4) == 0;
    if (!header->fortran_order && strncmp(order, "False", 5) != 0)
        return clvet_format("its header has no fortran_order");
    char *error = parse_type(find_value(dictionary, "descr"), header);
    return error ? error : parse_shape(find_value(dictionary, "shape"), header);
}

static size_t element_bytes(const struct npy_header *header)
{
    return header->scalar_bytes * (header->kind == 'c' ? 2 : 1);
}

static char *check_length(FILE *file, const struct npy_header *header)
{
    struct stat status;
    if (fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode))
        return clvet_format("it is not a regular file");
    unsigned long long present = (unsigned long long)(status.st_size - ftello(file));
    unsigned long long needed = (unsigned long long)header->count * element_bytes(header);
    if (present < needed)
        return clvet_format("it is cut short: %llu of %llu bytes of data are there", present,
                            needed);
    if (present > needed)
        return clvet_format("%llu bytes follow the array; save one array in each file",
                            present - needed);
    return NULL;
}

char *read_npy_header(FILE *file, struct npy_header *header)
{
    *header = (struct npy_header){0};
    unsigned char start[MAGIC_BYTES + 2] = {0}, length_field[4];
    size_t got = fread(start, 1, sizeof start, file);
    if (ferror(file))
        return clvet_format("%s", strerror(errno));
    if (memcmp(start, "PK", 2) == 0)
        return clvet_format("it is an .npz archive; save the array alone, with numpy.save");
    if (memcmp(start, magic, clvet_min(got, MAGIC_BYTES)) != 0)
        return clvet_format("it is not a .npy file; write one with numpy.save");
    unsigned version = start[MAGIC_BYTES];
    if (got == sizeof start && (version < 1 || version > 3))
        return clvet_format("it has format version %u, and 1 to 3 are known", version);

    size_t field_bytes = version == 1 ? 2 : 4;
    if (fread(length_field, field_bytes, 1, file) != 1)
        return clvet_format("it is cut short in its header");
    size_t length = (size_t)read_unsigned(length_field, field_bytes, false);
    if (length > NPY_MAX_HEADER_BYTES)
        return clvet_format("its header is longer than %d bytes", NPY_MAX_HEADER_BYTES);
    char *dictionary = clvet_allocate(length + 1, 1);
    char *error = fread(dictionary, 1, length, file) == length
                      ? parse_dictionary(dictionary, header)
                      : clvet_format("it is cut short in its header");
    free(dictionary);
    return error ? error : check_length(file, header);
}

static uint64_t read_integer(const unsigned char *bytes, const struct npy_header *header)
{
    uint64_t sign = header->kind == 'i' ? (uint64_t)1 << (8 * header->scalar_bytes - 1) % 64 : 0;
    return (read_unsigned(bytes, header->scalar_bytes, header->big_endian) ^ sign) - sign;
}

static bool holds_integers(const struct npy_header *header)
{
    return header->kind != 'f' && header->kind != 'c';
}

static double read_scalar(const unsigned char *bytes, const struct npy_header *header)
{
    size_t size = header->scalar_bytes;
    uint64_t bits = read_integer(bytes, header);
    if (holds_integers(header))
        return header->kind == 'i' ? (double)(int64_t)bits : (double)bits;
    uint16_t half = (uint16_t)bits;
    uint32_t single = (uint32_t)bits;
    union {
        uint16_t half;
        float single;
        double wide;
    } stored;
    memcpy(&stored, size == 2 ? (void *)&half : size == 4 ? (void *)&single : (void *)&bits, size);
    double value;
    clvet_decode(size == 2 ? CLVET_F16 : size == 4 ? CLVET_F32 : CLVET_F64, &stored, &value, 1);
    return value;
}

/* In Fortran order the first axis runs fastest. */
static size_t row_major_index(const struct npy_header *header, size_t position)
{
    if (!header->fortran_order)
        return position;
    size_t index = 0;
    for (size_t axis = 0; axis < header->rank; axis++) {
        index = index * header->extents[axis] + position % header->extents[axis];
        position /= header->extents[axis];
    }
    return index;
}

/* `*value` comes as the nearest double. Returns what is wrong with it, or NULL. */
static const char *hold_as_integer(const unsigned char *bytes, const struct npy_header *header,
                                   enum clvet_type type, double *value)
{
    const struct clvet_type_info *info = clvet_type_info(type);
    bool fits = info->least <= *value && *value <= info->largest;
    uint64_t integer = read_integer(bytes, header);
    if (holds_integers(header) && clvet_is_wide_integer(type))
        fits = integer <= INT64_MAX || (header->kind == 'i') == (type == CLVET_I64);
    if (!fits)
        return "that is outside the range of";
    if (*value != trunc(*value))
        return "only whole numbers can be run as";
    if (!holds_integers(header))
        integer = *value < 0 ? (uint64_t)(int64_t)*value : (uint64_t)*value;
    clvet_hold_integer(type, integer, value);
    return NULL;
}

char *read_npy_values(FILE *file, const struct npy_header *header, enum clvet_type type,
                      double *values)
{
    size_t components = clvet_type_info(type)->components;
    unsigned char block[BLOCK * 16];
    size_t size = element_bytes(header);
    for (size_t first = 0; first < header->count; first += BLOCK) {
        size_t count = clvet_min(BLOCK, header->count - first);
        if (fread(block, size, count, file) != count)
            return clvet_format("its data cannot be read");
        for (size_t i = 0; i < count; i++) {
            double *value = values + row_major_index(header, first + i) * components;
            const unsigned char *element = block + i * size;
            value[0] = read_scalar(element, header);
            if (components == 2)
                value[1] = header->kind == 'c' ? read_scalar(element + size / 2, header) : 0;
            const char *flaw = clvet_type_info(type)->is_integer
                                   ? hold_as_integer(element, header, type, value)
                                   : NULL;
            if (flaw)
                return clvet_format("element %zu is %.10g, and %s %s", (size_t)(value - values),
                                    *value, flaw, clvet_type_info(type)->name);
        }
    }
    return NULL;
}

char *npy_shape_text(size_t rank, const size_t *extents)
{
    char *text = clvet_format("(");
    for (size_t axis = 0; axis < rank; axis++)
        clvet_append(&text, "%s%zu", axis ? ", " : "", extents[axis]);
    clvet_append(&text, "%s)", rank == 1 ? "," : "");
    return text;
}

static char *format_dictionary(enum clvet_type type, size_t rank, const size_t *extents)
{
    const struct clvet_type_info *info = clvet_type_info(type);
    char *shape = npy_shape_text(rank, extents);
    char *dictionary = clvet_format("{'descr': '%c%c%zu', 'fortran_order': False, 'shape': %s, }",
                                    __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<',
                                    info->name[0], info->size, shape);
    free(shape);
    /* The data starts at a multiple of 64 bytes, after the magic, version, length and a newline. */
    size_t used = MAGIC_BYTES + 4 + strlen(dictionary) + 1;
    clvet_append(&dictionary, "%*s\n", (int)(clvet_round_up(used, 64) - used), "");
    return dictionary;
}

char *write_npy(const char *path, enum clvet_type type, size_t rank, const size_t *extents,
                const void *elements)
{
    FILE *file = fopen(path, "we");
    if (!file)
        return clvet_format("%s", strerror(errno));
    size_t count = 1;
    for (size_t axis = 0; axis < rank; axis++)
        count *= extents[axis];
    char *dictionary = format_dictionary(type, rank, extents);
    int length = (int)strlen(dictionary);
    fprintf(file, "%s%c%c%c%c%s", magic, 1, 0, length & 0xFF, length >> 8, dictionary);
    free(dictionary);
    bool written = fwrite(elements, clvet_type_info(type)->size, count, file) == count;
    return fclose(file) == 0 && written ? NULL : clvet_format("%s", strerror(errno));
}
