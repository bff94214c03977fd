/* Every device query of the specification, and those of the extensions that are tested. */
#ifndef API_DEVICE_INFO_QUERIES_H
#define API_DEVICE_INFO_QUERIES_H

#include "../rules.h"

enum answer_kind { FIXED, BOOLEAN, TEXT, ARRAY };

struct query {
    cl_device_info id;
    const char *name;
    enum answer_kind kind;
    size_t size;           /* of the answer, or of one element of a text or an array */
    cl_version since;      /* the first version that has it */
    const char *extension; /* or the extension that brings it */
};

extern const struct query queries[];
extern const size_t query_count;

const struct query *find_query(cl_device_info id);
const char *query_name(cl_device_info id);
bool has_query(const struct clvet_environment *env, cl_device_info id);

/* A numeric property, or 0 on a device whose version and extensions do not have the query. */
uint64_t query_if_known(const struct clvet_environment *env, cl_device_info id);

/* OpenCL 2 requires what 3.0 made optional. */
bool is_opencl_2(const struct clvet_environment *env);

/* Custom devices are exempt from most minima. */
bool is_custom_device(const struct clvet_environment *env);

#endif
