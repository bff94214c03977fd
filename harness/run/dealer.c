#include "run/dealer.h"

#include <stdlib.h>

struct dealer begin_dealing(size_t job_count)
{
    return (struct dealer){.shares = clvet_allocate(job_count, sizeof(struct share)),
                           .job_count = job_count};
}

void add_to_deal(struct dealer *dealer, const struct bundle *bundle)
{
    dealer->bundles = clvet_grow(dealer->bundles, dealer->count, sizeof(struct bundle *));
    dealer->bundles[dealer->count++] = bundle;
}

static bool share_programs(const struct bundle *a, const struct bundle *b)
{
    const struct test *left = a->cases[0]->test, *right = b->cases[0]->test;
    if (left->file)
        return left->file == right->file;
    if (left->api_test)
        return left == right && !left->api_test->prepare;
    return left->workload == right->workload && left->type == right->type;
}

static struct share *largest_share(const struct dealer *dealer)
{
    struct share *largest = dealer->shares;
    for (struct share *one = dealer->shares; one < dealer->shares + dealer->job_count; one++)
        largest = one->end - one->next > largest->end - largest->next ? one : largest;
    return largest;
}

const struct bundle *deal(struct dealer *dealer, size_t job)
{
    struct share *own = &dealer->shares[job];
    if (own->next == own->end && dealer->dealt < dealer->count) {
        own->next = dealer->dealt++;
        while (dealer->dealt < dealer->count &&
               share_programs(dealer->bundles[own->next], dealer->bundles[dealer->dealt]))
            dealer->dealt++;
        own->end = dealer->dealt;
    }
    if (own->next < own->end)
        return dealer->bundles[own->next++];
    struct share *other = largest_share(dealer);
    return other->next < other->end ? dealer->bundles[--other->end] : NULL;
}

void free_dealer(struct dealer *dealer)
{
    free(dealer->bundles);
    free(dealer->shares);
}
