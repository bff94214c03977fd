#include <clvet/reproducer.h>

static void (*taker)(const char *text);

bool clvet_wants_kernel_file(void)
{
    return taker;
}

void clvet_offer_kernel_file(const char *text)
{
    if (taker)
        taker(text);
}

void clvet_set_kernel_file_taker(void (*take)(const char *text))
{
    taker = take;
}
