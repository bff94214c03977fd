/* Every device query of the specification, and those of the extensions that are tested. */
#ifndef API_DEVICE_INFO_QUERIES_H
#define API_DEVICE_INFO_QUERIES_H

#include "../rules.h"

/* An unsteady answer has a fixed size, and a value that may change or mean nothing. */
enum answer_kind { FIXED, UNSTEADY, BOOLEAN, TEXT, ARRAY };

struct query {
    cl_device_info id;
    const char *name;
    enum answer_kind kind;
    size_t size;                  /* of the answer, or of one element of a text or an array */
    cl_version since;             /* the first version that has it */
    const char *extension;        /* or the extension that brings it, */
    cl_version extension_version; /* from this version of its own */
};

extern const struct query queries[];
extern const size_t query_count;

const struct query *find_query(cl_device_info id);
const char *query_name(cl_device_info id);
bool has_query(const struct clvet_environment *env, cl_device_info id);

/* A numeric property, or 0 on a device whose version and extensions do not have the query. */
uint64_t query_if_known(const struct clvet_environment *env, cl_device_info id);

/* Skips the case on such a device. */
void require_query(const struct clvet_environment *env, cl_device_info id);

/* Adds a case that is named after the query: local_mem_size for CL_DEVICE_LOCAL_MEM_SIZE. */
void add_query_case(struct clvet_case_list *list, const void *row, cl_device_info id);

#endif
