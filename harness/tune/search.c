#include "tune/search.h"

#include <math.h>
#include <stdlib.h>

enum { EXPLORE_EVERY = 5 };

struct observation {
    struct setting setting;
    double time_ns;
};

/* In places along the lists of values. */
static double distance(struct setting a, struct setting b)
{
    const double between_families = 1000;
    if (a.family != b.family)
        return between_families;
    double places = 0;
    for (size_t i = 0; i < clvet_parameter_count(a.family); i++) {
        const struct clvet_parameter *parameter = &a.family->parameters[i];
        if (a.parameter[i] != b.parameter[i])
            places += fabs((double)value_position(parameter, a.parameter[i]) -
                           (double)value_position(parameter, b.parameter[i]));
    }
    return places;
}

/* A mean of the speeds seen, weighted by nearness. Speeds, so that a failure counts as 0. */
static double expected_speed(const struct search *search, struct setting setting)
{
    double sum = 0, weights = 0;
    for (size_t i = 0; i < search->tried_count; i++) {
        double weight = pow(distance(setting, search->tried[i].setting), -3);
        sum += weight / search->tried[i].time_ns;
        weights += weight;
    }
    return sum / weights;
}

bool propose_setting(const struct search *search, struct setting *setting)
{
    if (search->untried_count == 0)
        return false;
    size_t start =
        (size_t)(clvet_random_bits(search->seed, search->tried_count) % search->untried_count);
    *setting = search->untried[start];
    struct setting best;
    if (isinf(best_setting(search, &best)) || search->tried_count % EXPLORE_EVERY == 0)
        return true;

    double nearest = INFINITY, fastest = 0;
    for (size_t i = 0; i < search->untried_count; i++) {
        struct setting candidate = search->untried[(start + i) % search->untried_count];
        double places = distance(candidate, best);
        double speed = places <= nearest ? expected_speed(search, candidate) : 0;
        if (places < nearest || (places == nearest && speed > fastest)) {
            nearest = places;
            fastest = speed;
            *setting = candidate;
        }
    }
    return true;
}

void observe_setting(struct search *search, struct setting setting, double time_ns)
{
    for (size_t i = 0; i < search->tried_count; i++) {
        if (same_setting(search->tried[i].setting, setting)) {
            search->tried[i].time_ns = time_ns;
            return;
        }
    }
    search->tried = clvet_grow(search->tried, search->tried_count, sizeof *search->tried);
    search->tried[search->tried_count++] = (struct observation){setting, time_ns};
    for (size_t i = 0; i < search->untried_count; i++)
        if (same_setting(search->untried[i], setting))
            search->untried[i] = search->untried[--search->untried_count];
}

double best_setting(const struct search *search, struct setting *setting)
{
    double least = INFINITY;
    for (size_t i = 0; i < search->tried_count; i++) {
        if (search->tried[i].time_ns < least) {
            least = search->tried[i].time_ns;
            *setting = search->tried[i].setting;
        }
    }
    return least;
}

void free_search(struct search *search)
{
    free(search->untried);
    free(search->tried);
}
