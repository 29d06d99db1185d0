/* The one event clock that cores, buses and devices share. */
#pragma once

#include "base/bb-time.h"

typedef void (*BbEventFunc) (gpointer data);

/* Lives inside its owner. Zero it, then set @func and @data. */
typedef struct
{
  BbEventFunc func;
  gpointer data;
  BbTime when;

  /* private */
  guint64 order;
  guint slot; /* its place in the queue, from 1; 0 when not scheduled */
} BbEvent;

typedef struct
{
  /* A running core moves this on before each access to the outside. During an event it is the
   * event's own time, which the core may have passed by part of an instruction. */
  BbTime now;

  /* When the earliest event is due, or BB_NEVER. A core starts no instruction at or after it, and
   * reads it again after each access to the outside. */
  BbTime deadline;

  /* private */
  BbEvent **heap;
  guint end, size; /* the first free slot, and how many there are */
  guint64 scheduled;
} BbClock;

BbClock *bb_clock_new (void);
void bb_clock_free (BbClock *clock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BbClock, bb_clock_free)

/* Schedules @event, or moves it. A time in the past means now. Events of the same time fire in the
 * order in which they were scheduled. */
void bb_clock_schedule (BbClock *clock, BbEvent *event, BbTime when);
void bb_clock_cancel (BbClock *clock, BbEvent *event);

/* Moves on to the deadline and fires the one event that is due then. */
void bb_clock_fire_next (BbClock *clock);

static inline gboolean
bb_event_is_scheduled (const BbEvent *event)
{
  return event->slot != 0;
}
