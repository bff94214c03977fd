#include "transcript/answers.h"

#include "transcript/extents.h"
#include "transcript/host_memory.h"
#include "transcript/literals.h"
#include "transcript/names.h"
#include "transcript/statements.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SCALAR_BYTES = 32 };

static uint64_t polled_event; /* by the last call */
static uint64_t told_bytes;   /* the last size of an answer that the driver gave */

static void write_status(const char *expression, cl_int status)
{
    char *name = spell_number("Error", (uint64_t)(int64_t)status);
    write_statement("GAVE(%s, %s);", expression, name);
    free(name);
}

static bool asks_for(const struct call *call, const char *function, cl_uint query)
{
    return is_call_of(call, function) && value_of(call, "param_name") == query;
}

/* Without a size from the driver, a long buffer counts as far as the call changed it. */
static size_t answer_bytes(const struct call *call, const unsigned char *answer, size_t room)
{
    uint64_t size_at = value_of(call, "param_value_size_ret");
    if (size_at)
        return clvet_min((size_t)peek_number(size_at, sizeof(size_t)), room);
    while (room > LONGEST_SCALAR_BYTES && room != told_bytes &&
           answer[room - 1] == call->old_answer[room - 1])
        room--;
    return room;
}

/* These differ from run to run, with the names of temporary files. */
static bool is_fleeting(const struct call *call)
{
    return asks_for(call, "clGetProgramInfo", CL_PROGRAM_BINARIES) ||
           asks_for(call, "clGetProgramInfo", CL_PROGRAM_BINARY_SIZES) ||
           asks_for(call, "clGetProgramBuildInfo", CL_PROGRAM_BUILD_LOG);
}

static void check_answer(const struct call *call, const struct argument *argument)
{
    size_t room = value_bytes(call, argument);
    unsigned char *answer = peek(argument->value, room);
    size_t bytes = answer_bytes(call, answer, room);
    if (is_call_of(call, "clGetEventProfilingInfo")) {
        note_gap(CLOCK_GAP);
        write_statement("SHOW(*(cl_ulong *)answer, %" PRIu64 "U);",
                        peek_number(argument->value, 8));
    } else if (asks_for(call, "clGetProgramBuildInfo", CL_PROGRAM_BUILD_LOG)) {
        write_statement("puts(answer);");
    } else if (bytes > 0 && !is_fleeting(call)) {
        write_check("answer", answer, bytes);
    }
    free(answer);
}

static void name_objects(const struct call *call, const struct argument *list)
{
    size_t count = element_count(call, list);
    uint64_t total_at = value_of(call, "num_platforms num_devices_ret num_kernels_ret");
    if (total_at)
        count = clvet_min(count, (size_t)peek_number(total_at, sizeof(cl_uint)));
    for (size_t i = 0; i < count; i++) {
        uint64_t handle = peek_number(list->value + i * sizeof(void *), sizeof(void *));
        bool is_root = clvet_has_word("platforms devices", list->name) && object_name(handle);
        char *name = strcmp(list->name, "event") == 0 ? clvet_format("%s", list->variable)
                                                      : clvet_format("%s[%zu]", list->variable, i);
        if (handle && !is_root)
            name_object(handle, name, new_number(), NULL);
        free(name);
    }
}

static void check_output(const struct call *call, const struct argument *argument)
{
    size_t bytes = element_count(call, argument) * argument->element_bytes;
    if (is_object_type(argument->type)) {
        name_objects(call, argument);
    } else if (strstr(argument->name, "timestamp")) {
        note_gap(CLOCK_GAP);
        write_statement("SHOW(*%s, %" PRIu64 "U);", argument->variable,
                        peek_number(argument->value, bytes));
    } else if (strcmp(argument->name, "param_value_size_ret") == 0) {
        told_bytes = peek_number(argument->value, bytes);
        if (is_fleeting(call)) /* an empty log may be the fault */
            write_statement("WAS(answer_size > 1, %d);", told_bytes > 1);
        else
            write_statement("WAS(answer_size, %" PRIu64 "U);", told_bytes);
    } else if (strcmp(argument->name, "errcode_ret") != 0) {
        void *data = peek(argument->value, bytes);
        write_check(argument->variable, data, bytes);
        free(data);
    }
}

/* Returns the variable that takes the object or the address, for free(). */
static char *write_creation(const struct call *call, uint64_t result)
{
    bool is_object = is_object_type(call->result_type);
    unsigned number = new_number();
    const char *noun = is_object                        ? strrchr(call->result_type, '_') + 1
                       : strstr(call->function, "Map")  ? "mapped"
                       : is_call_of(call, "clSVMAlloc") ? "svm"
                                                        : "function";
    char *name = clvet_format("%s%u", noun, number);
    write_statement("%s%s%s = %s;", is_object ? call->result_type : "char *", is_object ? " " : "",
                    name, call->expression);
    uint64_t error_at = value_of(call, "errcode_ret");
    cl_int error = error_at ? (cl_int)peek_number(error_at, sizeof error) : CL_SUCCESS;
    if (error_at)
        write_status("error", error);
    if (!error_at || (error == CL_SUCCESS) != (result != 0))
        write_statement("MADE(%s, %d);", name, result != 0);
    struct image_layout layout = new_layout(call);
    if (is_object && result)
        name_object(result, name, number, &layout);
    if (call->gives_unwrapped_function)
        note_gap(EXTENSION_GAP);
    return name;
}

/* A command that had ended is waited for. Whether one has not is a race, and is only shown. */
static bool write_poll(const struct call *call)
{
    cl_int status = (cl_int)peek_number(value_of(call, "param_value"), sizeof status);
    bool has_ended = status <= CL_COMPLETE;
    bool repeats = polled_event == value_of(call, "event");
    polled_event = value_of(call, "event");
    if (has_ended) {
        write_statement("ENDED(%s, %d);", call->expression, status);
    } else if (!repeats) {
        note_gap(RACE_GAP);
        write_status(call->expression, CL_SUCCESS);
        write_statement("SHOW(*(cl_int *)answer, %d);", status);
    }
    follow_memory(call, (struct ending){true, has_ended});
    return has_ended || !repeats;
}

bool write_call_and_answers(const struct call *call, uint64_t result)
{
    struct ending ending = {true, false, result};
    if (asks_for(call, "clGetEventInfo", CL_EVENT_COMMAND_EXECUTION_STATUS) && call->old_answer &&
        result == CL_SUCCESS)
        return write_poll(call);
    polled_event = 0;
    char *name = NULL;
    if (strcmp(call->result_type, "cl_int") == 0) {
        write_status(call->expression, (cl_int)result);
        ending.has_succeeded = result == CL_SUCCESS;
    } else if (strcmp(call->result_type, "void") == 0) {
        write_statement("%s;", call->expression);
    } else {
        ending.name = name = write_creation(call, result);
        ending.has_succeeded = result != 0;
    }
    for (const struct argument *one = call->arguments; one->name && ending.has_succeeded; one++) {
        if (one->variable)
            check_output(call, one);
        else if (call->old_answer && strcmp(one->name, "param_value") == 0)
            check_answer(call, one);
    }
    ending.has_waited = ending.has_succeeded &&
                        (is_call_of(call, "clFinish clWaitForEvents") ||
                         value_of(call, "blocking_read blocking_write blocking_map blocking_copy"));
    follow_memory(call, ending);
    free(name);
    return true;
}
