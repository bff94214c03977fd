#include "kernel_files/inputs.h"

#include <clvet/registry.h>

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static const char *last_part(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

const char *path_beside(struct kernel_file *file, const char *from, const char *name)
{
    int folder = *name == '/' ? 0 : (int)(last_part(from) - from);
    return keep(file, clvet_format("%.*s%s", folder, from, name));
}

bool is_input_there(const struct kernel_file *file, const char *path)
{
    struct stat status;
    return file->is_built_in ? clvet_find_source(path) != NULL
                             : stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

/* Returns NULL, with `*flaw` set. A pipe is refused: it could not be read again for a replay. */
static FILE *open_input(const struct kernel_file *file, const char *path, const char **flaw)
{
    const struct clvet_source *source = file->is_built_in ? clvet_find_source(path) : NULL;
    struct stat status;
    if (file->is_built_in ? !source : stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        *flaw =
            file->is_built_in ? "it is not built into this program" : "it is not a regular file";
        return NULL;
    }
    FILE *stream = source ? tmpfile() : fopen(path, "re"); /* Android 5 has no fmemopen */
    *flaw = strerror(errno);
    if (source && stream) {
        fwrite(source->text, 1, source->bytes, stream);
        rewind(stream);
    }
    return stream;
}

static char *read_bytes(struct reader *reader, const char *path, size_t *length)
{
    if (reader->file->is_built_in && clvet_find_source(path)) {
        const char *text = clvet_find_source(path)->text;
        return keep_text(reader->file, text, *length = strlen(text));
    }
    const char *flaw;
    FILE *stream = open_input(reader->file, path, &flaw);
    if (!stream)
        refuse(reader, "cannot read %s: %s", path, flaw);
    struct stat status;
    bool fits = fstat(fileno(stream), &status) == 0 && status.st_size <= MOST_FILE_BYTES;
    char *text = keep_zeros(reader->file, fits ? (size_t)status.st_size + 1 : 1, 1);
    *length = fread(text, 1, fits ? (size_t)status.st_size : 0, stream);
    fclose(stream);
    if (!fits)
        refuse(reader, "%s is larger than the limit of %s; put its data in .npy files", path,
               format_bytes(MOST_FILE_BYTES).text);
    return text;
}

char *read_text(struct reader *reader, const char *path)
{
    size_t length;
    char *text = read_bytes(reader, path, &length), *end = text;
    if (strlen(text) != length)
        refuse(reader, "%s is not UTF-8 text; if it is UTF-16, save it as UTF-8", path);
    if (path != reader->file->path && !contains_word(&reader->file->inputs, path))
        add_word(&reader->file->inputs, path);
    bool is_marked = strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0;
    for (const char *at = text + (is_marked ? strlen(BYTE_ORDER_MARK) : 0); *at; at++)
        if (at[0] != '\r' || at[1] != '\n')
            *end++ = (char)(*at == '\r' ? '\n' : *at);
    *end = '\0';
    return text;
}

FILE *open_npy(const struct kernel_file *file, const char *path, struct npy_header *header,
               char **flaw)
{
    const char *cause;
    FILE *stream = open_input(file, path, &cause);
    *flaw = stream ? read_npy_header(stream, header) : clvet_format("%s", cause);
    if (stream && *flaw)
        fclose(stream);
    return *flaw ? NULL : stream;
}
