#include "sim/bb-clock.h"

/* The queue is a binary heap that starts at slot 1. */

BbClock *
bb_clock_new (void)
{
  BbClock *clock = g_new0 (BbClock, 1);

  clock->deadline = BB_NEVER;
  clock->end = 1;
  return clock;
}

void
bb_clock_free (BbClock *clock)
{
  g_free (clock->heap);
  g_free (clock);
}

static inline gboolean
precedes (const BbEvent *a, const BbEvent *b)
{
  return a->when != b->when ? a->when < b->when : a->order < b->order;
}

static inline void
put (BbEvent **heap, guint slot, BbEvent *event)
{
  heap[slot] = event;
  event->slot = slot;
}

/* Moves @event from the hole at @slot up or down to where it belongs. */
static void
settle (BbClock *clock, guint slot, BbEvent *event)
{
  BbEvent **heap = clock->heap;
  guint end = clock->end;

  for (; slot > 1 && precedes (event, heap[slot / 2]); slot /= 2)
    put (heap, slot, heap[slot / 2]);
  for (guint child = slot * 2; child < end; child = slot * 2)
    {
      if (child + 1 < end && precedes (heap[child + 1], heap[child]))
        child++;
      if (!precedes (heap[child], event))
        break;
      put (heap, slot, heap[child]);
      slot = child;
    }
  put (heap, slot, event);
  clock->deadline = heap[1]->when;
}

void
bb_clock_schedule (BbClock *clock, BbEvent *event, BbTime when)
{
  event->when = MAX (when, clock->now);
  event->order = clock->scheduled++;
  if (event->slot == 0)
    event->slot = clock->end++;
  if (G_UNLIKELY (clock->end > clock->size))
    clock->heap = g_renew (BbEvent *, clock->heap, clock->size = 2 * clock->end);
  settle (clock, event->slot, event);
}

void
bb_clock_cancel (BbClock *clock, BbEvent *event)
{
  BbEvent *last;

  if (event->slot == 0)
    return;
  last = clock->heap[--clock->end];
  if (last != event)
    settle (clock, event->slot, last);
  else if (clock->end == 1)
    clock->deadline = BB_NEVER;
  event->slot = 0;
}

void
bb_clock_fire_next (BbClock *clock)
{
  BbEvent *event = clock->heap[1];

  clock->now = event->when;
  bb_clock_cancel (clock, event);
  event->func (event->data);
}
