#include "transcript/literals.h"

#include "transcript/call.h"
#include "transcript/host_memory.h"
#include "transcript/names.h"
#include "transcript/statements.h"

#include <clvet/verdict.h>

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PAGE_BYTES = 4096, LINE_BYTES = 100, MOST_WORD_BYTES = 256 };

/* The bytes go through a pipe, since the kernel refuses an address on which memcpy would fault. It
 * is the bare system call, which sanitizers do not watch. */
void *peek(uint64_t address, size_t bytes)
{
    static int ends[2] = {-1, -1};
    CLVET_EXPECT(ends[0] >= 0 || pipe2(ends, O_CLOEXEC) == 0, "--repro cannot open a pipe");
    char *copy = clvet_allocate(bytes + 1, 1);
    for (size_t done = 0, piece; done < bytes; done += piece) {
        piece = clvet_min(bytes - done, PAGE_BYTES - (size_t)((address + done) % PAGE_BYTES));
        long written = syscall(SYS_write, ends[1], address_in(address + done), piece);
        if (written <= 0 || read(ends[0], copy + done, (size_t)written) != written)
            break;
    }
    return copy;
}

uint64_t peek_number(uint64_t address, size_t bytes)
{
    uint64_t number = 0;
    void *copy = peek(address, bytes);
    memcpy(&number, copy, bytes);
    free(copy);
    return number;
}

/* Escapes ? as well, which could start a trigraph. */
static char *put_escaped(char *end, unsigned char byte)
{
    bool is_plain = byte >= ' ' && byte < 0x7F;
    if (!is_plain || strchr("\"\\?", byte))
        *end++ = '\\';
    if (is_plain || byte == '\n')
        *end++ = (char)(is_plain ? byte : 'n');
    else
        for (int shift = 6; shift >= 0; shift -= 3)
            *end++ = (char)('0' + (byte >> shift & 7));
    return end;
}

char *spell_text(const char *text, size_t length)
{
    static const char next_line[] = "\"\n        \"";
    char *literal = clvet_allocate(length + 1, 4 + sizeof next_line), *end = literal;
    const char *line = literal;
    *end++ = '"';
    for (size_t i = 0; i < length; i++) {
        end = put_escaped(end, (unsigned char)text[i]);
        if (i + 1 < length && (text[i] == '\n' || end - line > 2 * LINE_BYTES))
            line = end = stpcpy(end, next_line);
    }
    *end = '"';
    return literal;
}

char *spell_long_data(const char *type, const void *data, size_t bytes)
{
    char *literal = spell_text(data, bytes), *name = write_array(type, literal);
    free(literal);
    return name;
}

char *spell_address(uint64_t address)
{
    return object_name(address) ? clvet_format("%s", object_name(address))
                                : spell_place(address, 0);
}

static char *spell_pointers(const char *data, size_t bytes)
{
    char *text = clvet_format("(void *[]){");
    bool has_name = false;
    for (size_t at = 0; at < bytes; at += sizeof(uintptr_t)) {
        uintptr_t word;
        memcpy(&word, data + at, sizeof word);
        char *name = spell_address(word);
        has_name |= name != NULL;
        if (name || !word)
            clvet_append(&text, "%s%s", at ? ", " : "", name ? name : "NULL");
        else
            clvet_append(&text, "%s(void *)0x%" PRIXPTR, at ? ", " : "", word);
        free(name);
    }
    clvet_append(&text, "}");
    if (has_name)
        return text;
    free(text);
    return NULL;
}

char *spell_data(const void *data, size_t bytes)
{
    if (bytes > MOST_WORD_BYTES)
        return spell_long_data("char", data, bytes);
    char *text = bytes % sizeof(uintptr_t) ? NULL : spell_pointers(data, bytes);
    if (text)
        return text;
    size_t size = bytes == 8 ? 8 : bytes % 4 ? 1 : 4;
    text = clvet_format("(%s[]){", size == 8 ? "cl_ulong" : size == 4 ? "cl_uint" : "cl_uchar");
    for (size_t at = 0; at < bytes; at += size) {
        uint64_t word = 0;
        memcpy(&word, (const char *)data + at, size);
        clvet_append(&text, word > UINT16_MAX ? "%s0x%" PRIX64 : "%s%" PRIu64, at ? ", " : "",
                     word);
    }
    clvet_append(&text, "}");
    return text;
}
