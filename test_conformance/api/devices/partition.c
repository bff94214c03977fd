/* A device's parts have the compute units that were asked for, say where they came from, and work.
 */
#include "../common/answers.h"
#include "team.h"

enum scheme { EQUALLY, BY_COUNTS, BY_AFFINITY, NESTED, SCHEME_COUNT };

struct parts {
    struct devices devices;
    cl_device_id parent;
    intptr_t properties[5];
    size_t length;     /* of the properties */
    uint64_t units[2]; /* of the first part and of the others, or 0 if the driver chooses */
    uint64_t count;    /* likewise */
};

static uint64_t units_of(cl_device_id device)
{
    return number_answer(
        (struct question){{DEVICE_INFO, device}, NAMED(CL_DEVICE_MAX_COMPUTE_UNITS)},
        sizeof(cl_uint));
}

static struct parts equal_parts(cl_device_id parent)
{
    const uint64_t all = units_of(parent), half = all / 2;
    return (struct parts){.parent = parent,
                          {CL_DEVICE_PARTITION_EQUALLY, (intptr_t)half},
                          3,
                          {half, half},
                          all / half};
}

/* A device may lie within one such domain, and then it has no parts. */
static struct parts by_affinity(const struct trial *t, cl_device_affinity_domain domain)
{
    const struct parts parts = {
        .parent = t->device, {CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, (intptr_t)domain}, 3};
    require_applicable(clCreateSubDevices(t->device, parts.properties, 0, NULL, &(cl_uint){0}) !=
                       CL_DEVICE_PARTITION_FAILED);
    return parts;
}

static struct parts make_parts(const struct trial *t, enum scheme scheme)
{
    static const intptr_t names[] = {CL_DEVICE_PARTITION_EQUALLY, CL_DEVICE_PARTITION_BY_COUNTS,
                                     CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
                                     CL_DEVICE_PARTITION_EQUALLY};
    require_partition(t->env, names[scheme]);
    struct parts parts = equal_parts(t->device);
    const uint64_t rest = units_of(t->device) - 1;
    if (scheme == BY_COUNTS) {
        parts = (struct parts){
            .parent = t->device, {names[scheme], (intptr_t)rest, 1}, 5, {rest, 1}, 2};
    } else if (scheme == BY_AFFINITY) {
        parts = by_affinity(t, CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE);
    } else if (scheme == NESTED) {
        struct clvet_environment half = {partition(t->device, parts.properties).items[0]};
        require_partition(&half, names[scheme]);
        parts = equal_parts(half.device);
    }
    parts.devices = partition(parts.parent, parts.properties);
    return parts;
}

static void check_units(const struct trial *t, const struct parts *parts)
{
    (void)t;
    CLVET_EXPECT(!parts->count || parts->devices.count == parts->count,
                 "the partition has %u sub-devices, and must have %" PRIu64, parts->devices.count,
                 parts->count);
    uint64_t total = 0;
    for (size_t i = 0; i < parts->devices.count; i++) {
        uint64_t units = units_of(parts->devices.items[i]), needed = parts->units[i > 0];
        CLVET_EXPECT(needed ? units == needed : units > 0,
                     "sub-device %zu has %" PRIu64 " compute units, and must have %" PRIu64, i,
                     units, needed);
        total += units;
    }
    CLVET_EXPECT(total <= units_of(parts->parent),
                 "the sub-devices have %" PRIu64 " compute units, more than their parent", total);
}

static struct subject last_part(const struct parts *parts)
{
    return OF(DEVICE_INFO, parts->devices.items[parts->devices.count - 1]);
}

static void check_parent(const struct trial *t, const struct parts *parts)
{
    (void)t;
    CLVET_EXPECT(number_answer((struct question){last_part(parts), NAMED(CL_DEVICE_PARENT_DEVICE)},
                               sizeof(void *)) == (uintptr_t)parts->parent,
                 "CL_DEVICE_PARENT_DEVICE is not the device that was partitioned");
}

/* For the next partitionable domain, the answer names the one that it was. */
static void check_type(const struct trial *t, const struct parts *parts)
{
    (void)t;
    size_t bytes;
    const intptr_t *type =
        answer_to((struct question){last_part(parts), NAMED(CL_DEVICE_PARTITION_TYPE)}, &bytes);
    const bool is_next =
        !parts->count && parts->properties[1] == CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE;
    bool ends_once = parts->properties[0] == CL_DEVICE_PARTITION_BY_COUNTS &&
                     bytes == (parts->length - 1) * sizeof *type;
    if (ends_once)
        clvet_note("CL_DEVICE_PARTITION_TYPE ends with the counts' own end, and has no second 0");
    CLVET_EXPECT(bytes == parts->length * sizeof *type || ends_once,
                 "CL_DEVICE_PARTITION_TYPE has %zu bytes, and must have the list's %zu", bytes,
                 parts->length * sizeof *type);
    for (size_t i = 0; i < bytes / sizeof *type; i++)
        CLVET_EXPECT((type[i] == parts->properties[i]) != (i == 1 && is_next),
                     "CL_DEVICE_PARTITION_TYPE[%zu] is 0x%zX, after 0x%zX was asked for", i,
                     (size_t)type[i], (size_t)parts->properties[i]);
}

static void check_likeness(const struct trial *t, const struct parts *parts)
{
    static const struct {
        cl_device_info query;
        const char *name;
    } inherited[] = {{NAMED(CL_DEVICE_TYPE)},          {NAMED(CL_DEVICE_VENDOR_ID)},
                     {NAMED(CL_DEVICE_PLATFORM)},      {NAMED(CL_DEVICE_VERSION)},
                     {NAMED(CL_DEVICE_ADDRESS_BITS)},  {NAMED(CL_DEVICE_ENDIAN_LITTLE)},
                     {NAMED(CL_DEVICE_IMAGE_SUPPORT)}, {NAMED(CL_DEVICE_SINGLE_FP_CONFIG)},
                     {NAMED(CL_DEVICE_EXTENSIONS)},    {NAMED(CL_DEVICE_COMPILER_AVAILABLE)}};
    for (size_t i = 0; i < CLVET_COUNT(inherited); i++) {
        size_t bytes, root_bytes;
        const void *own = answer_to(
            (struct question){last_part(parts), inherited[i].query, inherited[i].name}, &bytes);
        const void *root =
            clvet_own_memory(clvet_device_info(t->device, inherited[i].query, &root_bytes));
        CLVET_CHECK(bytes == root_bytes && memcmp(own, root, bytes) == 0,
                    "%s of a sub-device differs from its root's", inherited[i].name);
    }
}

static void check_work(const struct trial *t, const struct parts *parts)
{
    take_turns(team_of(t, parts->devices), BY_EVENT);
}

static void check_domain(const struct trial *t, cl_device_affinity_domain domain)
{
    require_partition(t->env, CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN);
    require_applicable(clvet_query_number(t->env, CL_DEVICE_PARTITION_AFFINITY_DOMAIN) & domain);
    struct parts parts = by_affinity(t, domain);
    parts.devices = partition(t->device, parts.properties);
    check_units(t, &parts);
    check_type(t, &parts);
}

static void of_domains(struct trial *t)
{
    static const char *const names[] = {"numa", "l4", "l3", "l2", "l1"};
    for (size_t bit = 0; bit < CLVET_COUNT(names); bit++)
        if (is_turn(t, "by_affinity/%s", names[bit]))
            check_domain(t, (cl_bitfield)CL_DEVICE_AFFINITY_DOMAIN_NUMA << bit);
}

static void of_partitions(struct trial *t)
{
    static const char *const schemes[] = {"equally", "by_counts", "by_affinity", "nested"};
    static const struct {
        const char *name;
        void (*check)(const struct trial *t, const struct parts *parts);
    } rules[] = {{"units", check_units},
                 {"parent", check_parent},
                 {"type", check_type},
                 {"likeness", check_likeness},
                 {"work", check_work}};
    for (enum scheme scheme = EQUALLY; scheme < SCHEME_COUNT; scheme++) {
        for (size_t i = 0; i < CLVET_COUNT(rules); i++) {
            if (!is_turn(t, "%s/%s", schemes[scheme], rules[i].name))
                continue;
            const struct parts parts = make_parts(t, scheme);
            rules[i].check(t, &parts);
        }
    }
}

static const struct clvet_api_test tests[] = {
    {"api/devices/partition", WALKS(of_partitions, of_domains),
     .needs.version = CLVET_VERSION(1, 2)},
};

CLVET_REGISTER_API_TESTS(tests);
