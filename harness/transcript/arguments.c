#include "transcript/arguments.h"

#include "transcript/extents.h"
#include "transcript/host_memory.h"
#include "transcript/literals.h"
#include "transcript/names.h"
#include "transcript/statements.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* An address that no call of this case gave, such as an object from an extension's function. */
static char *known_or_stranger(char *name, uint64_t address)
{
    if (name || !address)
        return name ? name : clvet_format("NULL");
    note_gap(STRANGER_GAP);
    return clvet_format("stranger");
}

static char *spell_pointer(uint64_t address)
{
    return known_or_stranger(spell_address(address), address);
}

static char *spell_property(const char *type, uint64_t value)
{
    return object_name(value) ? clvet_format("(%s)%s", type, object_name(value))
                              : spell_number("any", value);
}

static char *write_source(const char *text, size_t length)
{
    char *name = clvet_format("text%u", new_number()), *literal = spell_text(text, length);
    write_statement("static const char %s[] =\n        %s;", name, literal);
    free(literal);
    return name;
}

/* A source, a header's name or a binary gets a variable of its own. */
static char *spell_string_at(const struct call *call, const struct argument *list, size_t index)
{
    uint64_t address = peek_number(list->value + index * sizeof(char *), sizeof(char *));
    if (!address)
        return clvet_format("NULL");
    uint64_t lengths = value_of(call, "lengths");
    size_t length =
        lengths ? (size_t)peek_number(lengths + index * sizeof length, sizeof length) : 0;
    bool is_text = strcmp(list->type, "char") == 0;
    if (length == 0 && is_text)
        length = strlen(address_in(address));
    if (length > MOST_BLOCK_BYTES) {
        note_gap(DATA_GAP);
        return clvet_format("host_memory(%zu, 0)", length);
    }
    char *text = peek(address, length);
    char *name = is_text ? write_source(text, length) : spell_long_data(list->type, text, length);
    free(text);
    return name;
}

static char *spell_element(const struct call *call, const struct argument *list, size_t index)
{
    if (list->stars == 2 && strcmp(list->type, "void") != 0)
        return spell_string_at(call, list, index);
    uint64_t value = peek_number(list->value + index * list->element_bytes, list->element_bytes);
    if (list->stars == 2 || is_object_type(list->type))
        return spell_pointer(value);
    return strstr(list->name, "properties") ? spell_property(list->type, value)
                                            : spell_number(list->type, value);
}

static char *spell_list(const struct call *call, const struct argument *list)
{
    bool has_pointers = list->stars == 2;
    char *text = clvet_format("(%s%s%s[]){", has_pointers && list->is_const ? "const " : "",
                              list->type, has_pointers ? " *" : "");
    size_t count = element_count(call, list);
    for (size_t i = 0; i < count; i++) {
        char *element = spell_element(call, list, i);
        clvet_append(&text, "%s%s", i ? ", " : "", element);
        free(element);
    }
    clvet_append(&text, count ? "}" : "0}");
    return text;
}

static char *spell_image_format(const struct argument *argument)
{
    cl_image_format *format = peek(argument->value, sizeof *format);
    char *order = spell_number("any", format->image_channel_order);
    char *type = spell_number("any", format->image_channel_data_type);
    char *text = clvet_format("&(cl_image_format){%s, %s}", order, type);
    free(order);
    free(type);
    free(format);
    return text;
}

static char *spell_image_description(const struct argument *argument)
{
    cl_image_desc *image = peek(argument->value, sizeof *image);
    char *type = spell_number("any", image->image_type);
    char *buffer = spell_pointer((uintptr_t)image->buffer);
    char *text = clvet_format(
        "&(cl_image_desc){%s, %zuU, %zuU, %zuU, %zuU, %zuU, %zuU, %u, %u, .buffer = %s}", type,
        image->image_width, image->image_height, image->image_depth, image->image_array_size,
        image->image_row_pitch, image->image_slice_pitch, image->num_mip_levels, image->num_samples,
        buffer);
    free(type);
    free(buffer);
    free(image);
    return text;
}

/* The program has one variable for all errors, and one for all sizes of answers. */
static char *spell_output(const struct call *call, struct argument *argument)
{
    if (clvet_has_word("errcode_ret param_value_size_ret", argument->name)) {
        argument->variable = clvet_format("%s", *argument->name == 'e' ? "error" : "answer_size");
        return clvet_format("&%s", argument->variable);
    }
    size_t count = element_count(call, argument);
    argument->variable = clvet_format("%s%u", argument->name, new_number());
    if (strcmp(argument->name, "event") == 0) {
        write_statement("cl_event %s = NULL;", argument->variable);
        return clvet_format("&%s", argument->variable);
    }
    write_statement("%s %s[%zu] = {0};", argument->type, argument->variable, clvet_max(count, 1));
    return clvet_format("%s", argument->variable);
}

static char *spell_void_pointer(struct call *call, const struct argument *argument)
{
    size_t bytes = value_bytes(call, argument);
    if (bytes == 0)
        return known_or_stranger(spell_host_argument(call, argument), argument->value);
    void *value = peek(argument->value, bytes);
    if (argument->is_const) {
        char *text = spell_data(value, bytes);
        free(value);
        return text;
    }
    call->old_answer = value;
    bool wants_binaries =
        is_call_of(call, "clGetProgramInfo") && value_of(call, "param_name") == CL_PROGRAM_BINARIES;
    return clvet_format(wants_binaries ? "room_for_binaries()" : "answer");
}

static char *spell_string(const struct argument *argument)
{
    const char *text = address_in(argument->value);
    if (strcmp(argument->name, "options") == 0 &&
        (strncmp(text, "-I", 2) == 0 || strstr(text, " -I")))
        note_gap(FILE_GAP);
    return spell_text(text, strlen(text));
}

static char *spell_argument(struct call *call, struct argument *argument)
{
    const char *type = argument->type;
    bool is_callback = strcmp(type, "callback") == 0;
    if (!argument->stars && !is_callback)
        return is_object_type(type) ? spell_pointer(argument->value)
                                    : spell_number(type, argument->value);
    if (!argument->value)
        return clvet_format("NULL");
    if (is_callback) {
        note_gap(CALLBACK_GAP);
        return clvet_format("(void *)ignore_callback");
    }
    if (strcmp(argument->name, "user_data") == 0)
        return clvet_format("user_data");
    if (argument->stars == 2)
        return spell_list(call, argument);
    if (strcmp(type, "void") == 0)
        return spell_void_pointer(call, argument);
    if (!argument->is_const)
        return spell_output(call, argument);
    if (strcmp(type, "char") == 0)
        return spell_string(argument);
    if (strcmp(type, "cl_image_format") == 0)
        return spell_image_format(argument);
    return strcmp(type, "cl_image_desc") == 0 ? spell_image_description(argument)
                                              : spell_list(call, argument);
}

char *spell_call(struct call *call)
{
    char *text =
        clvet_format(strstr(call->function, "KHR") ? "EXTENSION(%s)(" : "%s(", call->function);
    for (struct argument *argument = call->arguments; argument->name; argument++) {
        char *spelt = spell_argument(call, argument);
        clvet_append(&text, "%s%s", argument == call->arguments ? "" : ", ", spelt);
        free(spelt);
    }
    clvet_append(&text, ")");
    return text;
}
