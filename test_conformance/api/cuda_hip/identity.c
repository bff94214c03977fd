/* A CUDA or HIP device is the same card whichever way it is asked for, OpenCL included. */
#include "../rules.h"

#include <clvet/cuda_hip_attributes.h>

#include <stdio.h>
#include <stdlib.h>

/* As text, which compares and prints. Empty where the API does not tell. */
struct identity {
    char uuid[2 * CL_UUID_SIZE_KHR + 1];
    char pci_id[32];
    unsigned compute_units;
};

static void set_uuid(struct identity *identity, const unsigned char *bytes)
{
    for (size_t i = 0; i < CL_UUID_SIZE_KHR; i++)
        snprintf(identity->uuid + 2 * i, 3, "%02x", bytes[i]);
}

static void set_pci_id(struct identity *identity, unsigned domain, unsigned bus, unsigned device)
{
    snprintf(identity->pci_id, sizeof identity->pci_id, "%04x:%02x:%02x", domain, bus, device);
}

static unsigned attribute(const struct clvet_environment *env, enum clvet_attribute which)
{
    return (unsigned)clvet_query_attribute(env->cuda_hip, env->cuda_hip_device, which);
}

static struct identity identify(const struct clvet_environment *env)
{
    struct identity identity = {.compute_units = attribute(env, CLVET_MULTIPROCESSORS)};
    clvet_cu_uuid uuid;
    CLVET_CUDA_HIP(env->cuda_hip, device_uuid, &uuid, env->cuda_hip_device);
    set_uuid(&identity, uuid.bytes);
    set_pci_id(&identity, attribute(env, CLVET_PCI_DOMAIN), attribute(env, CLVET_PCI_BUS),
               attribute(env, CLVET_PCI_DEVICE));
    return identity;
}

/* The text is domain:bus:device.function, in hexadecimal. */
static void check_text(const struct clvet_environment *env)
{
    char text[64] = "", *rest = text;
    CLVET_CUDA_HIP(env->cuda_hip, device_pci_id, text, sizeof text - 1, env->cuda_hip_device);
    unsigned parts[3];
    for (size_t i = 0; i < CLVET_COUNT(parts); i++) {
        parts[i] = (unsigned)strtoul(rest, &rest, 16);
        CLVET_EXPECT(*rest++ == "::."[i], "the PCI id '%s' is not domain:bus:device.function",
                     text);
    }
    struct identity own = identify(env), written;
    set_pci_id(&written, parts[0], parts[1], parts[2]);
    CLVET_EXPECT(strcmp(own.pci_id, written.pci_id) == 0,
                 "the PCI id is %s as text, and %s by the attributes", text, own.pci_id);
}

static void check_lookup(const struct clvet_environment *env)
{
    char text[64] = "";
    CLVET_CUDA_HIP(env->cuda_hip, device_pci_id, text, sizeof text - 1, env->cuda_hip_device);
    int found = -1;
    CLVET_CUDA_HIP(env->cuda_hip, device_at_pci_id, &found, text);
    CLVET_EXPECT(found == env->cuda_hip_device, "the PCI id %s of device %d leads to device %d",
                 text, env->cuda_hip_device, found);
}

static struct identity identify_in_opencl(cl_device_id device)
{
    struct identity identity = {0};
    CLVET_DEVICE_INFO(device, CL_DEVICE_MAX_COMPUTE_UNITS, &identity.compute_units);
    if (is_extension_available(device, "cl_khr_device_uuid")) {
        unsigned char uuid[CL_UUID_SIZE_KHR];
        CLVET_DEVICE_INFO(device, CL_DEVICE_UUID_KHR, &uuid);
        set_uuid(&identity, uuid);
    }
    if (is_extension_available(device, "cl_khr_pci_bus_info")) {
        cl_device_pci_bus_info_khr pci;
        CLVET_DEVICE_INFO(device, CL_DEVICE_PCI_BUS_INFO_KHR, &pci);
        set_pci_id(&identity, pci.pci_domain, pci.pci_bus, pci.pci_device);
    }
    return identity;
}

enum { MOST_PLATFORMS = 32, MOST_DEVICES = 64 };

/* Only the vendor's own driver counts: another, such as Mesa, makes up its own UUIDs. Parts of a
 * divided card share a PCI id, so the UUID is preferred. */
static struct identity find_in_opencl(const struct identity *wanted, const char *vendor_extension)
{
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint platform_count = 0;
    struct identity at_pci_id = {0};
    clGetPlatformIDs(MOST_PLATFORMS, platforms, &platform_count);
    for (size_t p = 0; p < clvet_min(platform_count, MOST_PLATFORMS); p++) {
        cl_device_id devices[MOST_DEVICES];
        cl_uint count = 0;
        clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_GPU, MOST_DEVICES, devices, &count);
        for (size_t d = 0; d < clvet_min(count, MOST_DEVICES); d++) {
            if (!is_extension_available(devices[d], vendor_extension))
                continue;
            struct identity other = identify_in_opencl(devices[d]);
            if (strcmp(other.uuid, wanted->uuid) == 0)
                return other;
            if (strcmp(other.pci_id, wanted->pci_id) == 0)
                at_pci_id = other;
        }
    }
    if (!*at_pci_id.pci_id)
        clvet_skip("the vendor's OpenCL driver lists no device with the UUID %s or the PCI id %s",
                   wanted->uuid, wanted->pci_id);
    return at_pci_id;
}

struct twins {
    struct identity own, in_opencl;
};

static void *find_twins(const struct clvet_environment *env)
{
    struct twins *twins = clvet_own_memory(clvet_allocate(1, sizeof *twins));
    twins->own = identify(env);
    twins->in_opencl = find_in_opencl(&twins->own, env->argument);
    return twins;
}

static void expect_same(const char *what, const char *api, const char *own, const char *in_opencl)
{
    CLVET_REQUIRE(*in_opencl, "OpenCL does not tell the device's %s", what);
    CLVET_EXPECT(strcmp(own, in_opencl) == 0, "the %s is %s in %s, and %s in OpenCL", what, own,
                 api, in_opencl);
    clvet_note("the %s is %s", what, own);
}

static void check_uuid(const struct clvet_environment *env)
{
    const struct twins *twins = env->prepared;
    expect_same("UUID", env->cuda_hip->title, twins->own.uuid, twins->in_opencl.uuid);
}

static void check_pci_id(const struct clvet_environment *env)
{
    const struct twins *twins = env->prepared;
    expect_same("PCI id", env->cuda_hip->title, twins->own.pci_id, twins->in_opencl.pci_id);
}

static void check_compute_units(const struct clvet_environment *env)
{
    const struct twins *twins = env->prepared;
    CLVET_EXPECT(twins->own.compute_units == twins->in_opencl.compute_units,
                 "the device has %u compute units in %s, and %u in OpenCL",
                 twins->own.compute_units, env->cuda_hip->title, twins->in_opencl.compute_units);
}

static const struct rule of_pci_id[] = {{"text", check_text}, {"lookup", check_lookup}};
static const struct rule of_twins[] = {
    {"uuid", check_uuid}, {"pci_id", check_pci_id}, {"compute_units", check_compute_units}};

static const struct clvet_api_test identity_tests[] = {
    {"api/cuda/pci_id_leads_back", RULES(of_pci_id), .needs.backend = "cuda"},
    {"api/hip/pci_id_leads_back", RULES(of_pci_id), .needs.backend = "hip"},
    {"api/cuda/agrees_with_opencl", RULES(of_twins), .prepare = find_twins,
     .argument = "cl_nv_device_attribute_query", .needs.backend = "cuda"},
    {"api/hip/agrees_with_opencl", RULES(of_twins), .prepare = find_twins,
     .argument = "cl_amd_device_attribute_query", .needs.backend = "hip"},
};

CLVET_REGISTER_API_TESTS(identity_tests);
