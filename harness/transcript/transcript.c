#include "transcript/transcript.h"

#include "base/text.h"
#include "transcript/answers.h"
#include "transcript/arguments.h"
#include "transcript/host_memory.h"
#include "transcript/names.h"
#include "transcript/statements.h"

#include <clvet/reproducer.h>

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Tests call from several threads, and so do drivers' callbacks. No call of the driver holds it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(struct transcript *) present;
static pthread_t test_thread;
static struct call *unfinished;
static unsigned last_number, epoch; /* the latter counts transcripts */

static struct kept {
    size_t lengths[PART_COUNT], call_count;
    unsigned gaps, last_number;
} kept;

struct transcript *map_transcript(void)
{
    void *memory = mmap(NULL, sizeof(struct transcript), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        quit(GATE_FAILED, "--repro: no memory to write the calls down in: %s", strerror(errno));
    return memory;
}

void unmap_transcript(struct transcript *transcript)
{
    if (transcript)
        munmap(transcript, sizeof *transcript);
}

static void take_kernel_file(const char *text)
{
    struct transcript *transcript = present;
    if (transcript && strlen(text) < sizeof transcript->kernel_file)
        memcpy(transcript->kernel_file, text, strlen(text) + 1);
}

/* The program's own open_device makes these. */
static void name_environment(const struct clvet_environment *env)
{
    cl_platform_id platform = NULL;
    clGetDeviceInfo(env->device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    name_object((uintptr_t)platform, "platform", 0, NULL);
    name_object((uintptr_t)env->device, "device", 0, NULL);
    name_object((uintptr_t)env->context, "context", 0, NULL);
    name_object((uintptr_t)env->queue, "queue", 0, NULL);
}

void begin_transcript(struct transcript *transcript, const struct clvet_environment *env,
                      bool continues)
{
    end_transcript(false);
    if (!transcript || !env->device)
        return;
    kept = continues ? kept : (struct kept){0};
    forget_objects_after(kept.last_number);
    forget_memory_after(kept.last_number);
    if (!has_objects())
        name_environment(env);
    last_number = kept.last_number;
    test_thread = pthread_self();
    memcpy(transcript->lengths, kept.lengths, sizeof kept.lengths);
    transcript->call_count = kept.call_count;
    transcript->gaps = kept.gaps;
    *transcript->unfinished = *transcript->kernel_file = '\0';
    transcript->state = BEGUN;
    clvet_set_kernel_file_taker(take_kernel_file);
    present = transcript;
}

void keep_transcript(void)
{
    struct transcript *transcript = present;
    end_transcript(true);
    if (transcript)
        kept = (struct kept){{transcript->lengths[STATEMENTS], transcript->lengths[ARRAYS]},
                             transcript->call_count,
                             transcript->gaps,
                             last_number};
}

void end_transcript(bool has_passed)
{
    pthread_mutex_lock(&lock);
    if (present && has_passed)
        present->state = PASSED;
    present = NULL;
    unfinished = NULL;
    epoch++;
    clvet_set_kernel_file_taker(NULL);
    pthread_mutex_unlock(&lock);
}

void note_gap(enum gap gap)
{
    present->gaps |= 1U << gap;
}

unsigned new_number(void)
{
    return ++last_number;
}

static bool is_full(const struct transcript *transcript)
{
    return transcript->gaps & 1U << LENGTH_GAP;
}

static void write_line(enum part part, const char *indent, const char *text)
{
    struct transcript *transcript = present;
    size_t *used = &transcript->lengths[part], length = strlen(indent) + strlen(text) + 1;
    if (length >= MOST_TEXT_BYTES - *used)
        note_gap(LENGTH_GAP);
    if (!is_full(transcript))
        *used +=
            (size_t)snprintf(transcript->parts[part] + *used, length + 1, "%s%s\n", indent, text);
}

void write_statement(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *statement = clvet_vformat(format, arguments);
    va_end(arguments);
    write_line(STATEMENTS, "    ", statement);
    free(statement);
}

char *write_array(const char *type, const char *literal)
{
    char *name = clvet_format("data%u", new_number());
    char *definition = clvet_format("const %s %s[] =\n        %s;", type, name, literal);
    write_line(ARRAYS, "\n", definition);
    free(definition);
    write_statement("extern const %s %s[];", type, name);
    return name;
}

static void list_unfinished(void)
{
    char *text = present->unfinished;
    size_t room = sizeof present->unfinished;
    *text = '\0';
    for (const struct call *call = unfinished; call; call = call->next_unfinished) {
        size_t length = strlen(call->expression) + strlen("    ;\n");
        if (length >= room)
            continue;
        text += snprintf(text, room, "    %s;\n", call->expression);
        room -= length;
    }
}

bool is_transcribing(void)
{
    struct transcript *transcript = present;
    return transcript && !is_full(transcript);
}

void begin_call(struct call *call)
{
    pthread_mutex_lock(&lock);
    if (present) {
        if (!pthread_equal(pthread_self(), test_thread))
            note_gap(THREAD_GAP);
        write_host_work(call);
        call->expression = spell_call(call);
        call->epoch = epoch;
        call->next_unfinished = unfinished;
        unfinished = call;
        list_unfinished();
    }
    pthread_mutex_unlock(&lock);
}

/* Calls are written as they return, so one that waits for another thread's comes after it. */
void end_call(struct call *call, uint64_t result)
{
    pthread_mutex_lock(&lock);
    if (present && call->expression && call->epoch == epoch) {
        struct call **link = &unfinished;
        while (*link != call)
            link = &(*link)->next_unfinished;
        *link = call->next_unfinished;
        list_unfinished();
        present->call_count += write_call_and_answers(call, result);
        if (present->call_count >= MOST_CALLS)
            note_gap(LENGTH_GAP);
    }
    pthread_mutex_unlock(&lock);
    for (struct argument *argument = call->arguments; argument->name; argument++)
        free(argument->variable);
    free(call->expression);
    free(call->old_answer);
}
