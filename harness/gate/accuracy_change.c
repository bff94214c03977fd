#include "gate/accuracy_change.h"

#include "base/text.h"

void copy_accuracy(json_t *condensed, const json_t *record)
{
    json_t *accuracy = json_copy(json_object_get(record, "accuracy"));
    json_object_del(accuracy, "points");
    json_object_set_new(condensed, "accuracy", accuracy);
    json_object_set(condensed, "tier", json_object_get(record, "tier"));
}

/* The largest error of a sample moves a little with the inputs, so a loss is a rise by half and by
 * half an ULP. Absolute limits vary with the operands, so there it is a rise by half and by a tenth
 * of the limit. A larger tier finds larger errors in the same function. */
json_t *describe_lost_accuracy(const json_t *old, const json_t *new)
{
    const json_t *before = json_object_get(old, "accuracy");
    const json_t *after = json_object_get(new, "accuracy");
    if (!json_is_number(json_object_get(before, "error")) ||
        !has_text(old, "tier", text_of(new, "tier")))
        return NULL;
    double old_error = number_of(before, "error"), new_error = number_of(after, "error");
    double old_limit = number_of(before, "limit"), new_limit = number_of(after, "limit");
    if (has_text(before, "unit", "ulp") && has_text(after, "unit", "ulp") && old_limit == new_limit)
        return new_error >= 1.5 * old_error && new_error >= old_error + 0.5
                   ? json_sprintf("the largest error was %.3g ULPs and is %.3g, at %s", old_error,
                                  new_error, text_of(after, "input"))
                   : NULL;
    double old_share = old_limit > 0 ? old_error / old_limit : 0;
    double new_share = new_limit > 0 ? new_error / new_limit : 0;
    return new_share >= 1.5 * old_share && new_share >= old_share + 0.1
               ? json_sprintf("the largest error was %.0f%% of the limit and is %.0f%%, at %s",
                              100 * old_share, 100 * new_share, text_of(after, "input"))
               : NULL;
}
