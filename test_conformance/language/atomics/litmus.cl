/* Each TEST of BATCH is a litmus test: the statements of up to four work-items, on the variables x
 * and y, which start as 0, and on plain `data`. They leave what they saw in a, b, c and d.
 *
 * A team of work-items plays ROUNDS rounds, each on variables of its own. They wait for each other
 * before a round, but not for long, since nothing promises that the others are running. */
#ifdef LOCAL
#define SPACE local
#define FLAGS CLK_LOCAL_MEM_FENCE
#else
#define SPACE global
#define FLAGS CLK_GLOBAL_MEM_FENCE
#endif

enum { X, Y, DATA, ARRIVED, VARIABLES, PATIENCE = 200 };

#define VARIABLE(name) (variables + (name)*count + instance)
#define ATOMIC(name) ((volatile SPACE atomic_uint *)VARIABLE(name))
#define x ATOMIC(X)
#define y ATOMIC(Y)
#define data (*VARIABLE(DATA))
#define a seen[4 * place]
#define b seen[4 * place + 1]
#define c seen[4 * place + 2]
#define d seen[4 * place + 3]

#define STORE(to, value, order) atomic_store_explicit(to, value, memory_order_##order, SCOPE)
#define LOAD(from, order) atomic_load_explicit(from, memory_order_##order, SCOPE)
#define ADD(to, value, order) atomic_fetch_add_explicit(to, value, memory_order_##order, SCOPE)
#define SWAP(to, value, order) atomic_exchange_explicit(to, value, memory_order_##order, SCOPE)
#define FENCE(order) atomic_work_item_fence(FLAGS, memory_order_##order, SCOPE)

#define TEST(number, first, second, third, fourth)                                                 \
    case 4 * number: {                                                                             \
        first;                                                                                     \
    } break;                                                                                       \
    case 4 * number + 1: {                                                                         \
        second;                                                                                    \
    } break;                                                                                       \
    case 4 * number + 2: {                                                                         \
        third;                                                                                     \
    } break;                                                                                       \
    case 4 * number + 3: {                                                                         \
        fourth;                                                                                    \
    } break;

static void play(uint which, uint roles, uint role, SPACE uint *variables, uint count,
                 uint instance, global uint *seen, uint place)
{
    ADD(ATOMIC(ARRIVED), 1, relaxed);
    for (uint left = PATIENCE; left && LOAD(ATOMIC(ARRIVED), relaxed) < roles; left--) {
    }
    switch (4 * which + role) {
        BATCH
    }
}

/* Within a group, a team's members are as far apart as can be, so that a GPU runs them apart.
 * Between groups, each lane draws tickets, so that teams form from those that run at one time. */
kernel void litmus(uint which, uint roles, global uint *everything, global uint *seen,
                   global uint *tickets)
{
    const uint id = get_local_id(0), total = get_global_size(0) / roles * ROUNDS;
#ifdef ACROSS_GROUPS
    const uint lanes = get_local_size(0), lane = id, ticket = atomic_inc(&tickets[lane]);
    const uint role = ticket % roles, team = ticket / roles;
#else
    const uint lanes = get_local_size(0) / roles, lane = id % lanes;
    const uint role = id / lanes, team = get_group_id(0);
#endif
    const uint first = team * ROUNDS * lanes;
#ifdef LOCAL
    local uint stage[VARIABLES * ROUNDS * GROUP];
    const uint count = ROUNDS * lanes;
    for (uint i = id; i < VARIABLES * count; i += get_local_size(0))
        stage[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = lane; i < count; i += lanes)
        play(which, roles, role, stage, count, i, seen, first + i);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = id; i < 2 * count; i += get_local_size(0))
        everything[i / count * total + first + i % count] = stage[i];
#else
    for (uint i = first + lane; i < first + ROUNDS * lanes; i += lanes)
        play(which, roles, role, everything, total, i, seen, i);
#endif
}
