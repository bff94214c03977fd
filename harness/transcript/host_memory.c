/* Nothing shows who changed a shared block. A change is taken to be the test's if no command has
 * been enqueued since the last wait, and the driver's if a wait finds it. */
#include "transcript/host_memory.h"

#include "base/text.h"
#include "transcript/extents.h"
#include "transcript/literals.h"
#include "transcript/statements.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATTERN = 16, MOST_SHOWN_BYTES = 256, SHORTEST_PAUSE_NS = 2000000 };

enum use {
    SOURCE,      /* until the call returns */
    DESTINATION, /* until a wait for its command */
    SHARED,      /* both sides may write at any time */
    RESERVED,    /* coarse-grained SVM, which only a map opens */
};

static struct block {
    char *name;
    unsigned number;
    uint64_t start, bytes;
    enum use use;
    const struct call *maker; /* until that returns */
    uint64_t owner;           /* the object or address whose release ends it, or a queue */
    bool is_map, is_defined;
    size_t mentions;     /* by the program */
    unsigned char *seen; /* its last known contents; NULL if it is not followed */
} * blocks;
static size_t block_count;
static bool is_device_busy, has_sent_data;
static uint64_t last_return_ns;

static struct block *add_block(struct block block)
{
    block.number = new_number();
    if (block.use != RESERVED && block.bytes <= MOST_BLOCK_BYTES)
        block.seen = peek(block.start, (size_t)block.bytes);
    blocks = clvet_grow(blocks, block_count, sizeof *blocks);
    blocks[block_count] = block;
    return &blocks[block_count++];
}

static void remove_block(size_t index)
{
    free(blocks[index].name);
    free(blocks[index].seen);
    memmove(blocks + index, blocks + index + 1, (--block_count - index) * sizeof *blocks);
}

void forget_memory_after(unsigned number)
{
    while (block_count > 0 && blocks[block_count - 1].number > number)
        remove_block(block_count - 1);
    is_device_busy = false;
    has_sent_data = number > 0;
}

static char *place_in(const struct block *block, uint64_t offset)
{
    return clvet_format(offset ? "%s + %" PRIu64 : "%s", block->name, offset);
}

char *spell_place(uint64_t address, uint64_t bytes)
{
    for (size_t i = block_count; i-- > 0;) {
        uint64_t offset = address - blocks[i].start;
        bool is_own = blocks[i].use >= SHARED; /* a test of errors may overstate its size */
        if (offset < blocks[i].bytes && (is_own || bytes <= blocks[i].bytes - offset)) {
            blocks[i].mentions++;
            return place_in(&blocks[i], offset);
        }
    }
    return NULL;
}

static size_t period_of(const unsigned char *data, size_t bytes)
{
    for (size_t period = 1; period <= LONGEST_PATTERN && period < bytes; period *= 2)
        if (memcmp(data, data + period, bytes - period) == 0)
            return period;
    return bytes;
}

static void write_fill(const char *place, const void *data, size_t bytes)
{
    size_t period = period_of(data, bytes);
    char *literal = spell_data(data, period);
    write_statement("fill(%s, %zu, %s, %zu);", place, bytes, literal, period);
    free(literal);
}

static bool holds_pointer(const struct block *block, size_t offset)
{
    uintptr_t word;
    memcpy(&word, block->seen + offset, sizeof word);
    for (size_t i = 0; i < block_count; i++)
        if (blocks[i].use >= SHARED && word - blocks[i].start < blocks[i].bytes)
            return true;
    return false;
}

/* A pointer into shared memory has another value in the program, so it is a piece of its own. */
static void write_pieces(const struct block *block, size_t first, size_t end,
                         void (*write)(const char *place, const void *data, size_t bytes))
{
    enum { WORD = sizeof(uintptr_t) };
    first -= first % WORD;
    end = clvet_min(clvet_round_up(end, WORD), (size_t)block->bytes);
    for (size_t next; first < end; first = next) {
        next = first;
        while (next + WORD <= end && !holds_pointer(block, next))
            next += WORD;
        next = next + WORD > end ? end : next == first ? first + WORD : next;
        char *place = place_in(block, first);
        write(place, block->seen + first, next - first);
        free(place);
    }
}

void write_check(const char *place, const void *data, size_t bytes)
{
    if (bytes > MOST_SHOWN_BYTES) {
        write_statement("HASHED(%s, %zu, 0x%016" PRIX64 ");", place, bytes,
                        hash_bytes(EMPTY_HASH, data, bytes));
        return;
    }
    const char *text = data;
    size_t length = 0;
    while (length < bytes && text[length] >= ' ' && text[length] < 0x7F)
        length++;
    bool is_text = length > 4 && length + 1 == bytes && !text[length];
    char *literal = is_text ? spell_text(text, length) : spell_data(data, bytes);
    write_statement("HELD(%s, %zu, (%s));", place, bytes, literal);
    free(literal);
}

char *spell_host_argument(const struct call *call, const struct argument *argument)
{
    uint64_t bytes = host_bytes(call);
    char *place = spell_place(argument->value, bytes);
    if (place || clvet_has_word("mapped_ptr svm_pointer arg_value", argument->name))
        return place;
    bool is_lent = value_of(call, "flags") & CL_MEM_USE_HOST_PTR && !find_argument(call, "svm_ptr");
    bool is_source = argument->is_const || clvet_has_word("host_ptr args", argument->name);
    struct block *block = add_block((struct block){
        .start = argument->value,
        .bytes = bytes,
        .use = is_lent     ? SHARED
               : is_source ? SOURCE
                           : DESTINATION,
        .maker = call,
        .owner = value_of(call, "command_queue"),
        .is_defined = true,
    });
    block->name = clvet_format("host%u", block->number);
    write_statement("char *%s = host_memory(%" PRIu64 "U, %u);", block->name, bytes,
                    (unsigned)(argument->value % 4096));
    if (!block->seen || bytes == 0)
        return clvet_format("%s", block->name);
    size_t period = period_of(block->seen, (size_t)bytes);
    bool is_zeros = period == 1 && !*block->seen;
    bool is_junk =
        block->use == DESTINATION && find_argument(call, "size") && period > MOST_SHOWN_BYTES;
    if (!is_zeros && !is_junk)
        write_pieces(block, 0, (size_t)bytes, write_fill);
    return clvet_format("%s", block->name);
}

/* Takes in the block's contents. Returns whether any differ, and between which bytes. */
static bool find_changes(struct block *block, size_t *first, size_t *end)
{
    unsigned char *before = block->seen;
    block->seen = peek(block->start, (size_t)block->bytes);
    *first = 0;
    *end = memcmp(before, block->seen, (size_t)block->bytes) == 0 ? 0 : (size_t)block->bytes;
    while (*first < *end && before[*first] == block->seen[*first])
        ++*first;
    while (*end > *first && before[*end - 1] == block->seen[*end - 1])
        --*end;
    free(before);
    return *first < *end;
}

static bool is_unmapped_by(const struct block *block, const struct call *call)
{
    return block->is_map && is_call_of(call, "clEnqueueUnmapMemObject clEnqueueSVMUnmap") &&
           block->start == value_of(call, "mapped_ptr svm_ptr");
}

/* Where contents were undefined, the test may have written just what happened to be there. */
void write_host_work(const struct call *call)
{
    uint64_t pause_ns = clvet_now_ns() - last_return_ns;
    if (is_device_busy && pause_ns > SHORTEST_PAUSE_NS && !is_call_of(call, "clGetEventInfo"))
        write_statement("pause_ms(%" PRIu64 ");", pause_ns / 1000000);
    for (struct block *block = blocks; block < blocks + block_count; block++) {
        bool is_unmapped = is_unmapped_by(block, call);
        if (block->use != SHARED || !block->seen || (is_device_busy && !is_unmapped))
            continue;
        size_t first, end;
        if (!find_changes(block, &first, &end) && (block->is_defined || !is_unmapped))
            continue;
        write_pieces(block, block->is_defined ? first : 0,
                     block->is_defined ? end : (size_t)block->bytes, write_fill);
        block->is_defined = true;
    }
}

/* Returns whether the block has served its purpose. */
static bool check_block(struct block *block, const struct call *call)
{
    size_t first, end;
    bool has_changed = block->seen && find_changes(block, &first, &end);
    bool has_arrived = has_changed || block->owner == value_of(call, "command_queue");
    if (!block->seen || (block->use == DESTINATION && !has_arrived))
        return block->use == DESTINATION && has_arrived;
    if (block->is_defined)
        write_pieces(block, 0, (size_t)block->bytes, write_check);
    else if (has_changed && !block->is_map)
        write_pieces(block, first, end, write_check);
    return block->use == DESTINATION;
}

/* A map may be the first use of new memory. */
static bool holds_junk(uint64_t address)
{
    for (size_t i = 0; i < block_count; i++)
        if (blocks[i].use == RESERVED && address - blocks[i].start < blocks[i].bytes)
            return blocks[i].mentions == 1;
    return !has_sent_data;
}

static void add_drivers_block(const struct call *call, struct ending ending)
{
    struct block block = {.start = ending.result, .use = SHARED};
    uint64_t flags = value_of(call, "flags map_flags");
    if (is_call_of(call, "clSVMAlloc")) {
        block.use = flags & CL_MEM_SVM_FINE_GRAIN_BUFFER ? SHARED : RESERVED;
        block.owner = ending.result;
    } else if (find_argument(call, "blocking_map")) {
        block.start = ending.name ? ending.result : value_of(call, "svm_ptr");
        block.is_map = true;
        block.is_defined = !(flags & CL_MAP_WRITE_INVALIDATE_REGION) && !holds_junk(block.start);
    } else {
        return;
    }
    block.bytes = host_bytes(call);
    block.name = ending.name ? clvet_format("%s", ending.name) : spell_place(block.start, 0);
    if (block.name && !add_block(block)->seen && block.use == SHARED)
        note_gap(DATA_GAP);
}

static bool is_released_by(const struct block *block, const struct call *call)
{
    if (is_call_of(call, "clEnqueueSVMFree"))
        for (size_t i = 0; i < element_count(call, find_argument(call, "svm_pointers")); i++)
            if (block->owner ==
                peek_number(value_of(call, "svm_pointers") + i * sizeof(void *), sizeof(void *)))
                return block->owner != 0;
    return is_call_of(call, "clReleaseMemObject clSVMFree") && block->owner &&
           block->owner == value_of(call, "memobj svm_pointer");
}

/* Returns whether the block is over. */
static bool settle_block(struct block *block, const struct call *call, struct ending ending)
{
    if (block->maker != call)
        return ending.has_succeeded && is_released_by(block, call);
    block->maker = NULL;
    if (ending.has_succeeded && !block->seen)
        note_gap(DATA_GAP);
    if (block->use == SHARED)
        block->owner = ending.result;
    return !ending.has_succeeded || block->use == SOURCE;
}

void follow_memory(const struct call *call, struct ending ending)
{
    bool seeks_map = ending.has_succeeded;
    for (size_t i = block_count; i-- > 0;) {
        bool is_unmapped = seeks_map && is_unmapped_by(&blocks[i], call);
        seeks_map &= !is_unmapped;
        if (is_unmapped || settle_block(&blocks[i], call, ending))
            remove_block(i);
    }
    if (ending.has_succeeded)
        add_drivers_block(call, ending);
    is_device_busy |= ending.has_succeeded && strncmp(call->function, "clEnqueue", 9) == 0;
    has_sent_data |= is_device_busy || value_of(call, "host_ptr") || is_call_of(call, "clSVMAlloc");
    for (size_t i = block_count; ending.has_waited && i-- > 0;)
        if ((blocks[i].use == DESTINATION || (blocks[i].use == SHARED && is_device_busy)) &&
            check_block(&blocks[i], call))
            remove_block(i);
    is_device_busy &= !ending.has_waited;
    last_return_ns = clvet_now_ns();
}
