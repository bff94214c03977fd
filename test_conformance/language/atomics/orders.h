/* The memory orders and scopes of OpenCL C 2.0, and which of them a device has. */
#ifndef LANGUAGE_ATOMICS_ORDERS_H
#define LANGUAGE_ATOMICS_ORDERS_H

#include "../language.h"

enum order { RELAXED, ACQUIRE, RELEASE, ACQ_REL, SEQ_CST, ORDERS };
enum scope { WORK_GROUP, DEVICE, ALL_DEVICES, SCOPES };

extern const char *const order_names[ORDERS];
extern const char *const scope_names[SCOPES];

/* For atomic functions, or else for fences. */
bool has_order(const struct clvet_environment *env, enum order order, bool is_fence);
bool has_scope(const struct clvet_environment *env, enum scope scope, bool is_fence);

const char *scope_in_c(enum scope scope);

#endif
