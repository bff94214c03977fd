/* Blocks, and the kernels that a kernel enqueues. A parent ends only after its children. */
#include "snippet_helpers.cl"

#define QUEUE get_default_queue()
#define ONE ndrange_1D(1)
#define NOW CLK_ENQUEUE_FLAGS_NO_WAIT
#define AFTERWARDS CLK_ENQUEUE_FLAGS_WAIT_KERNEL

typedef struct {
    uchar small;
    uint4 vector;
} record;

SNIPPET(called)
{
    uint (^twice)(uint) = ^(uint y) {
      return 2 * y;
    };
    *out = x + twice(3 + UNKNOWN_ZERO);
}

SNIPPET(captures_by_value)
{
    uint y = x + 1;
    uint (^get)(void) = ^{
      return y;
    };
    y += 10;
    *out = get() + y - x;
}

SNIPPET(nested)
{
    uint (^outer)(uint) = ^(uint y) {
      uint (^inner)(void) = ^{
        return x + y;
      };
      return inner() + 1;
    };
    *out = outer(4);
}

SNIPPET(child)
{
    out[1] = enqueue_kernel(QUEUE, NOW, ONE, ^{
      *out = x + 1;
    });
}

SNIPPET(result)
{
    *out = x + (enqueue_kernel(QUEUE, NOW, ONE, ^{
                  out[1] = 1;
                }) == CLK_SUCCESS);
}

SNIPPET(captures)
{
    const record held = {3, (uint4)(0, 0, 0, x)};
    const float half_of_8 = 4 + UNKNOWN_ZERO;
    enqueue_kernel(QUEUE, NOW, ONE, ^{
      *out = held.vector.w + held.small + (uint)half_of_8;
    });
}

SNIPPET(waits_for_kernel)
{
    enqueue_kernel(QUEUE, AFTERWARDS, ONE, ^{
      *out = out[1] + 1;
    });
    out[1] = x;
}

SNIPPET(waits_for_group)
{
    enqueue_kernel(QUEUE, CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, ONE, ^{
      *out = out[1] + 2;
    });
    out[1] = x;
}

SNIPPET(grandchild)
{
    enqueue_kernel(QUEUE, NOW, ONE, ^{
      enqueue_kernel(QUEUE, AFTERWARDS, ONE, ^{
        *out = out[1] + 1;
      });
      out[1] = x + 2;
    });
}

SNIPPET(many_children)
{
    *out = x;
    for (uint i = 1; i <= 3; i++)
        enqueue_kernel(QUEUE, AFTERWARDS, ndrange_1D(10 * i), ^{
          atomic_add(out, i);
        });
}

SNIPPET(local_memory)
{
    enqueue_kernel(
        QUEUE, NOW, ONE,
        ^(local void *first, local void *second) {
          volatile local uint *a = first, *b = second;
          for (uint i = 0; i < 5; i++)
              a[i] = x;
          for (uint i = 0; i < 9; i++)
              b[i] = i;
          *out = a[0] + a[4] - x + b[8];
        },
        (uint)(5 * sizeof(uint)), (uint)(9 * sizeof(uint)));
}

/* Each adds 1 to what the one before it left. */
#define STEP(from, to)                                                                             \
    ^{                                                                                             \
      out[to] = out[from] + 1;                                                                     \
    }

SNIPPET(events)
{
    clk_event_t first, second;
    enqueue_kernel(QUEUE, NOW, ONE, 0, NULL, &first, ^{
      out[2] = x;
    });
    enqueue_kernel(QUEUE, NOW, ONE, 1, &first, &second, STEP(2, 1));
    enqueue_kernel(QUEUE, NOW, ONE, 1, &second, NULL, STEP(1, 0));
    release_event(first);
    release_event(second);
}

SNIPPET(marker)
{
    clk_event_t both[2], marker;
    enqueue_kernel(QUEUE, NOW, ONE, 0, NULL, &both[0], ^{
      out[1] = x;
    });
    enqueue_kernel(QUEUE, NOW, ONE, 0, NULL, &both[1], ^{
      out[2] = 2;
    });
    const uint worked = enqueue_marker(QUEUE, 2, both, &marker) == CLK_SUCCESS;
    enqueue_kernel(QUEUE, NOW, ONE, 1, &marker, NULL, ^{
      *out = out[1] + out[2] + worked;
    });
    release_event(both[0]);
    release_event(both[1]);
    release_event(marker);
}

/* A second child completes the event that the first waits for. */
SNIPPET(user_event)
{
    clk_event_t gate = create_user_event(), filled;
    const uint is_valid = is_valid_event(gate);
    enqueue_kernel(QUEUE, NOW, ONE, 1, &gate, NULL, ^{
      *out = out[1] + is_valid;
    });
    enqueue_kernel(QUEUE, AFTERWARDS, ONE, 0, NULL, &filled, ^{
      out[1] = x;
    });
    enqueue_kernel(QUEUE, NOW, ONE, 1, &filled, NULL, ^{
      set_user_event_status(gate, CL_COMPLETE);
      release_event(gate);
    });
    release_event(filled);
}

SNIPPET(retained_event)
{
    clk_event_t first;
    enqueue_kernel(QUEUE, NOW, ONE, 0, NULL, &first, ^{
      out[1] = x;
    });
    retain_event(first);
    release_event(first);
    enqueue_kernel(QUEUE, NOW, ONE, 1, &first, NULL, STEP(1, 0));
    release_event(first);
}

SNIPPET(null_event)
{
    clk_event_t none = CLK_NULL_EVENT;
    *out = x + !is_valid_event(none);
}

/* The times from the start to the end, and to the end of the children. */
SNIPPET(profiling)
{
    clk_event_t first;
    global uint2 *times = (global uint2 *)(out + 4);
    times[0] = times[1] = (uint2)(UINT_MAX);
    enqueue_kernel(QUEUE, NOW, ONE, 0, NULL, &first, ^{
      out[1] = x;
    });
    capture_event_profiling_info(first, CLK_PROFILING_COMMAND_EXEC_TIME, times);
    enqueue_kernel(QUEUE, NOW, ONE, 1, &first, NULL, ^{
      const uint2 end = times[0], all = times[1];
      *out = out[1] + (all.y < 1000) + 2 * (end.y < all.y || (end.y == all.y && end.x <= all.x));
    });
    release_event(first);
}

/* Each work-item of the child adds what it is told about itself. */
#define SUM_OVER(range, answer)                                                                    \
    *out = x;                                                                                      \
    const size_t origin[] = {100, 20, 3}, items[] = {4, 2, 3}, group[] = {1, 1, 1};                \
    enqueue_kernel(QUEUE, AFTERWARDS, range, ^{                                                    \
      atomic_add(out, (uint)(answer));                                                             \
    })
#define IDS (get_global_id(0) + get_global_id(1) + get_global_id(2))

/* The child runs in a group as large as the function allows, up to 64. */
SNIPPET(largest_group)
{
    void (^count)(void) = ^{
      if (get_local_id(0) == get_global_size(0) - 1)
          *out = x + 1;
    };
    const size_t group = min(get_kernel_work_group_size(count), 64U);
    enqueue_kernel(QUEUE, NOW, ndrange_1D(group, group), count);
}

SNIPPET(preferred_multiple)
{
    void (^idle)(void) = ^{
      out[1] = 1;
    };
    *out = x + (get_kernel_preferred_work_group_size_multiple(idle) >= 1);
}

#include "snippet.cl"
