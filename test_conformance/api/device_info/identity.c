/* What kind of device this is, and which one. */
#include "../common/objects.h"
#include "queries.h"

/* Only the later specifications forbid a combination, and CL_DEVICE_TYPE_DEFAULT is no type. */
static void check_type_value(const struct clvet_environment *env)
{
    cl_device_type reported = clvet_query_number(env, CL_DEVICE_TYPE);
    cl_device_type type = reported & ~(cl_device_type)CL_DEVICE_TYPE_DEFAULT;
    bool single = clvet_is_power_of_two((size_t)type);
    CLVET_EXPECT(type && type <= CL_DEVICE_TYPE_CUSTOM &&
                     (single || !clvet_version_at_least(env, 3, 0)),
                 "CL_DEVICE_TYPE is 0x%" PRIX64 ", and must be one of CPU (0x2), GPU (0x4), "
                 "ACCELERATOR (0x8) and CUSTOM (0x10)",
                 (uint64_t)reported);
}

static void check_type_listed(const struct clvet_environment *env)
{
    cl_device_type type =
        clvet_query_number(env, CL_DEVICE_TYPE) & ~(cl_device_type)CL_DEVICE_TYPE_DEFAULT;
    struct devices devices = devices_of_type(env, type);
    bool listed = false;
    for (size_t i = 0; i < devices.count; i++)
        listed |= devices.items[i] == env->device;
    CLVET_EXPECT(listed,
                 "CL_DEVICE_TYPE is 0x%" PRIX64 ", and CL_DEVICE_PLATFORM must list the device "
                 "among its %u of that type",
                 (uint64_t)type, devices.count);
}

static void test_integrated(const struct clvet_environment *env)
{
    uint64_t unified = clvet_query_number(env, CL_DEVICE_HOST_UNIFIED_MEMORY);
    CLVET_EXPECT(unified <= CL_TRUE,
                 "CL_DEVICE_HOST_UNIFIED_MEMORY is %" PRIu64 ", and must be 0 or 1", unified);
    CLVET_EXPECT(unified || !query_if_known(env, CL_DEVICE_INTEGRATED_MEMORY_NV),
                 "CL_DEVICE_HOST_UNIFIED_MEMORY is 0, and must be 1 where "
                 "CL_DEVICE_INTEGRATED_MEMORY_NV is");
    clvet_note("the device is %s", unified ? "integrated: it shares the host's memory"
                                           : "discrete: it has memory of its own");
}

/* A PCI address has 8 bits for the bus, 5 for the device and 3 for the function. */
static void check_pci_address(const struct clvet_environment *env)
{
    cl_device_pci_bus_info_khr place;
    memset(&place, 0xFF, sizeof place);
    CLVET_DEVICE_INFO(env->device, CL_DEVICE_PCI_BUS_INFO_KHR, &place);
    const char *address = clvet_own_memory(clvet_pci_bus_id(env->device));
    CLVET_EXPECT(place.pci_bus <= 0xFF && place.pci_device <= 0x1F && place.pci_function <= 7,
                 "CL_DEVICE_PCI_BUS_INFO_KHR is %s, and bus, device and function must be at most "
                 "ff:1f.7",
                 address);
    clvet_note("the PCI bus id is %s", address);
}

static void check_pci_vendor(const struct clvet_environment *env)
{
    uint64_t vendor = clvet_query_number(env, CL_DEVICE_VENDOR_ID);
    CLVET_EXPECT(vendor != 0,
                 "CL_DEVICE_VENDOR_ID is 0, and must name the vendor of a device on a PCI bus");
}

static const char *read_uuid(const struct clvet_environment *env, cl_device_info query)
{
    const char *uuid = clvet_own_memory(clvet_uuid(env->device, query));
    CLVET_EXPECT(uuid, "%s gives an error, and must answer with cl_khr_device_uuid",
                 query_name(query));
    CLVET_EXPECT(uuid[strspn(uuid, "0-")] && uuid[strspn(uuid, "f-")],
                 "%s is %s, and must be unique, which all zeros or all ones are not",
                 query_name(query), uuid);
    return uuid;
}

static void check_device_uuid(const struct clvet_environment *env)
{
    const char *uuid = read_uuid(env, CL_DEVICE_UUID_KHR);
    struct devices devices = devices_of_type(env, CL_DEVICE_TYPE_ALL);
    for (size_t i = 0; i < devices.count; i++) {
        const char *other = clvet_own_memory(clvet_uuid(devices.items[i], CL_DEVICE_UUID_KHR));
        bool itself = devices.items[i] == env->device;
        CLVET_EXPECT((other && strcmp(other, uuid) == 0) == itself,
                     "CL_DEVICE_UUID_KHR is %s, and must %s", uuid,
                     itself ? "stay the same" : "differ from that of the platform's other devices");
    }
    clvet_note("the device's UUID is %s", uuid);
}

static void check_driver_uuid(const struct clvet_environment *env)
{
    clvet_note("the driver's UUID is %s", read_uuid(env, CL_DRIVER_UUID_KHR));
}

static void check_node_mask(const struct clvet_environment *env)
{
    require_applicable(clvet_query_number(env, CL_DEVICE_LUID_VALID_KHR));
    size_t mask = (size_t)clvet_query_number(env, CL_DEVICE_NODE_MASK_KHR);
    CLVET_EXPECT(clvet_is_power_of_two(mask),
                 "CL_DEVICE_NODE_MASK_KHR is 0x%zX, and must have one bit beside a valid LUID",
                 mask);
}

static const struct rule of_type[] = {{"value", check_type_value}, {"listed", check_type_listed}};
static const struct rule of_pci[] = {{"address", check_pci_address}, {"vendor", check_pci_vendor}};
static const struct rule of_uuid[] = {
    {"device", check_device_uuid}, {"driver", check_driver_uuid}, {"node_mask", check_node_mask}};

static const struct clvet_api_test tests[] = {
    {"api/device_info/type", RULES(of_type)},
    {"api/device_info/integrated", test_integrated, .needs.version = CLVET_VERSION(1, 1)},
    {"api/device_info/pci_bus_id", RULES(of_pci), .needs.extensions = {"cl_khr_pci_bus_info"}},
    {"api/device_info/uuid", RULES(of_uuid), .needs.extensions = {"cl_khr_device_uuid"}},
};

CLVET_REGISTER_API_TESTS(tests);
