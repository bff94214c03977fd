#include "worker/accuracy.h"

#include "worker/channel.h"

#include <math.h>

/* JSON has no infinity. */
static json_t *number_or_null(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

void report_accuracy(const struct clvet_accuracy *accuracy)
{
    json_t *figures =
        json_pack("{so so ss so sI sI}", "error", number_or_null(accuracy->error), "limit",
                  number_or_null(accuracy->limit), "unit",
                  accuracy->is_absolute ? "absolute" : "ulp", "input", json_text(accuracy->input),
                  "lane", (json_int_t)accuracy->lane, "judged", (json_int_t)accuracy->judged);
    if (accuracy->screened > 0)
        json_object_set_new(figures, "screened", json_integer((json_int_t)accuracy->screened));
    for (size_t i = 0; i < accuracy->point_count; i++)
        json_array_append_new(member_or_new(figures, "points", json_array),
                              json_pack("[oo]", number_or_null(accuracy->points[i].x),
                                        number_or_null(accuracy->points[i].error)));
    report_fields(json_pack("{so}", "accuracy", figures));
}
