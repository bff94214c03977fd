#include "programs/memory.h"

#include <stdlib.h>
#include <string.h>

enum { SEVERAL = UINT16_MAX, MOST_LANES_IN_A_STORE = 1 << 17 };

/* The last access of each kind stands for all in its period, and for all earlier groups. */
struct cell {
    struct access last[UPDATING];
    bool is_set;
};

int64_t initial_lane(const struct program *program, unsigned variable, size_t index)
{
    enum element element = program->variables[variable].type.element;
    enum fill fill = program->variables[variable].fill;
    if (fill <= COUNTING)
        return fill == ONES ? 1 : (int64_t)(index % 100 + 1);
    uint64_t bits = clvet_random_bits(program->data_key + variable, index);
    if (fill == SMALL_NUMBERS || is_real(element))
        return (int64_t)(bits % 32) - (is_signed(element) ? 8 : 0);
    const uint64_t edges[] = {0, (uint64_t)elements[element].least, elements[element].most,
                              UINT64_MAX};
    return wrap(element, bits % 8 == 0 ? edges[bits / 8 % 4] : bits >> 3 ^ bits << 32);
}

static void grow(const struct program *program, unsigned variable, struct store *store,
                 size_t index)
{
    size_t width = program->variables[variable].type.width, old = store->capacity;
    size_t capacity = clvet_max(2 * index, 64);
    struct store grown = {clvet_allocate(capacity * width, sizeof(int64_t)),
                          clvet_allocate(capacity, sizeof(struct cell)), capacity, store->used,
                          store->is_written};
    if (old > 0) {
        memcpy(grown.lanes, store->lanes, old * width * sizeof(int64_t));
        memcpy(grown.cells, store->cells, old * sizeof(struct cell));
    }
    free_store(store);
    *store = grown;
    if (program->variables[variable].space != GLOBAL)
        return;
    for (size_t i = old * width; i < capacity * width; i++)
        grown.lanes[i] = initial_lane(program, variable, i);
    for (size_t i = old; i < capacity; i++)
        grown.cells[i].is_set = true;
}

static bool is_unordered(struct access earlier, struct access now)
{
    return earlier.kind != NO_ACCESS &&
           (earlier.group != now.group ||
            (earlier.period == now.period && earlier.item != now.item));
}

/* Reads may overlap, and so may atomic updates of one kind, whose order does not matter. */
static bool races(const struct cell *cell, struct access now)
{
    for (size_t i = 0; i < CLVET_COUNT(cell->last); i++) {
        struct access earlier = cell->last[i];
        bool commutes = earlier.kind == now.kind && now.kind != WRITING &&
                        earlier.combination == now.combination;
        if (!commutes && is_unordered(earlier, now))
            return true;
    }
    return false;
}

static void remember(struct cell *cell, struct access now)
{
    struct access *last = &cell->last[now.kind - 1];
    if (last->kind != NO_ACCESS && last->combination != now.combination)
        now.combination = SEVERAL;
    if (last->kind != NO_ACCESS && last->group != now.group)
        now.group = SEVERAL;
    if (is_unordered(*last, now))
        now.item = SEVERAL;
    *last = now;
}

const char *touch_cell(const struct program *program, unsigned variable, struct store *store,
                       size_t index, struct access access, int64_t **lanes)
{
    const struct variable *about = &program->variables[variable];
    if (index >= MOST_LANES_IN_A_STORE / about->type.width)
        return "an array is too long";
    if (index >= store->capacity)
        grow(program, variable, store, index);
    struct cell *cell = &store->cells[index];
    if (access.kind != WRITING && !cell->is_set)
        return "a read of what was never written";
    if (about->space != PRIVATE && !about->is_input) {
        if (races(cell, access))
            return "a data race";
        remember(cell, access);
    }
    cell->is_set = true;
    store->used = clvet_max(store->used, index + 1);
    store->is_written |= access.kind != READING;
    *lanes = store->lanes + index * about->type.width;
    return NULL;
}

void forget_contents(struct store *store)
{
    if (store->used > 0)
        memset(store->cells, 0, store->used * sizeof(struct cell));
}

void free_store(struct store *store)
{
    free(store->lanes);
    free(store->cells);
}
