#include "kernel_files/source.h"

#include "kernel_files/expression.h"
#include "kernel_files/inputs.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_HEADERS = 1000, MOST_HEADER_DEPTH = 32 };

struct expansion {
    struct reader *reader;
    char *text;
    size_t length, capacity, header_count;
    uint64_t open_headers[MOST_HEADER_DEPTH]; /* hashes of their text */
    size_t depth;
};

static void append(struct expansion *out, const char *text, size_t length)
{
    if (out->length + length > 2 * (size_t)MOST_FILE_BYTES)
        refuse(out->reader, "with its headers the source is larger than the limit of %s",
               format_bytes(2.0 * MOST_FILE_BYTES).text);
    if (out->length + length >= out->capacity) {
        out->capacity = 2 * out->length + length + 1;
        out->text = memcpy(keep_zeros(out->reader->file, out->capacity, 1), out->text, out->length);
    }
    memcpy(out->text + out->length, text, length);
    out->length += length;
}

/* Consumes the text. */
static void append_lines(struct expansion *out, char *text)
{
    append(out, keep(out->reader->file, text), strlen(text));
}

static void mark_line(struct expansion *out, const char *path, size_t line)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    append_lines(out,
                 clvet_format("#line %zu \"%.*s\"\n", line, (int)strcspn(name, "\"\\\n"), name));
}

/* Past a comment, a string, a name or one character. */
static const char *skip_token(const char *at)
{
    if (strncmp(at, "/*", 2) == 0)
        return strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : at + strlen(at);
    if (strncmp(at, "//", 2) == 0)
        return at + strcspn(at, "\n");
    if (*at == '"') {
        const char *end = at + 1 + strcspn(at + 1, "\"\n");
        return end + (*end == '"');
    }
    return at + clvet_max(name_length(at), 1);
}

/* Where the directive goes on, if the line starts with it; else NULL. */
static const char *after_directive(const char *line, const char *directive)
{
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    size_t length = strlen(directive);
    return strncmp(line, directive, length) == 0 ? line + length + strspn(line + length, " \t")
                                                 : NULL;
}

static const char *find_header(struct reader *reader, const char *from, const char *name)
{
    struct kernel_file *file = reader->file;
    const char *path = path_beside(file, from, name);
    for (size_t i = 0; i < reader->include_folder_count && !is_input_there(file, path); i++)
        path = path_beside(file, reader->include_folders[i], name);
    return is_input_there(file, path) ? path : NULL;
}

static void expand(struct expansion *out, const char *path, size_t line, const char *text);

/* A header that includes itself, through others, is taken to have a guard. `#pragma once` becomes
 * one, since the compiler sees one file. */
static void insert_header(struct expansion *out, const char *path)
{
    if (++out->header_count > MOST_HEADERS || out->depth == MOST_HEADER_DEPTH)
        refuse(out->reader, "it includes more than %d headers, or more than %d deep", MOST_HEADERS,
               MOST_HEADER_DEPTH);
    char *text = read_text(out->reader, path), *once = strstr(text, "#pragma once");
    unsigned long long hash = hash_bytes(EMPTY_HASH, text, strlen(text));
    for (size_t i = 0; i < out->depth; i++)
        if (out->open_headers[i] == hash)
            return;
    if (once) {
        memset(once, ' ', strlen("#pragma once"));
        append_lines(out, clvet_format("#ifndef HEADER_%llX\n#define HEADER_%llX\n", hash, hash));
    }
    out->open_headers[out->depth++] = hash;
    mark_line(out, path, 1);
    expand(out, path, 1, text);
    out->depth--;
    append_lines(out, clvet_format("\n%s", once ? "#endif\n" : ""));
}

static void expand(struct expansion *out, const char *path, size_t line, const char *text)
{
    const char *pending = text;
    for (const char *at = text, *next; *at; at = next) {
        const char *name = at == text || at[-1] == '\n' ? after_directive(at, "include") : NULL;
        size_t length = name && *name && strchr("\"<", *name) ? strcspn(++name, "\">\n") : 0;
        out->reader->line = out->depth ? out->reader->line : line;
        const char *header =
            length ? find_header(out->reader, path, keep_text(out->reader->file, name, length))
                   : NULL;
        next = header ? name + length + (name[length] && name[length] != '\n') : skip_token(at);
        if (header) {
            append(out, pending, (size_t)(at - pending));
            insert_header(out, header);
            mark_line(out, path, line);
            pending = next;
        }
        for (; at < next; at++)
            line += *at == '\n';
    }
    append(out, pending, strlen(pending));
}

const char *insert_headers(struct reader *reader, const char *path, size_t line, const char *text)
{
    struct expansion out = {reader, keep_text(reader->file, "", 0)};
    if (line > 1)
        mark_line(&out, path, line);
    expand(&out, path, line, text);
    return out.text;
}

static bool is_name(const char *at, const char *name)
{
    return name_length(at) == strlen(name) && strncmp(at, name, strlen(name)) == 0;
}

/* After `kernel` come attributes, `void` and the name; attributes may stand before the name too. */
const char *find_only_kernel(struct kernel_file *file, const char *other)
{
    const char *found = NULL;
    bool is_in_head = false;
    size_t depth = 0;
    for (const char *at = file->source; *at; at = skip_token(at)) {
        if (is_name(at, "kernel") || is_name(at, "__kernel")) {
            is_in_head = true;
            depth = 0;
            continue;
        }
        depth += (size_t)((*at == '(') - (*at == ')'));
        if (!is_in_head || depth > 0 || !name_length(at) || is_name(at, "void") ||
            is_name(at, "__attribute__"))
            continue;
        is_in_head = false;
        if (other && is_name(at, other))
            continue;
        if (found && !is_name(at, found))
            return NULL;
        found = keep_text(file, at, name_length(at));
    }
    return found;
}
