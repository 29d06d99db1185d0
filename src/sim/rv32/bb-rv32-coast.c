#include "sim/rv32/bb-rv32-coast.h"

#include "sim/rv32/bb-rv32-leap.h"
#include "sim/rv32/bb-rv32-questions.h"

/* A shorter leap costs more than letting a loop settle after each change of millis(). */
#define LEAST_WORTHY_LEAP (3 * BB_MILLISECOND)

static void
leap (BbRv32 *rv, guint32 rounds, gboolean is_whole)
{
  BbRv32Skipper *self = &rv->skipper;
  BbRv32Loop *loop = &self->coast.loop;

  bb_rv32_leap (rv, rounds);
  if (rounds * loop->period >= LEAST_WORTHY_LEAP)
    self->settlings_left = 0;
  else if (loop->settles)
    self->loop.drifts = loop->drifts = FALSE;
  if (rounds < BB_RV32_ROUNDS_PER_LEAP)
    {
      self->next_try = rv->cpu.time + self->gap;
      return;
    }
  self->busy_since = rv->cpu.time;
  /* The round after the last that was certain is likely to differ. */
  self->next_try = rv->cpu.time + (is_whole ? 2 * loop->period : 0);
}

/* Moves on by whole rounds, to @end at most. */
static void
arrive (BbRv32 *rv, BbTime end)
{
  BbRv32Skipper *self = &rv->skipper;
  BbTime rounds = MAX (end - rv->cpu.time, 0) / self->coast.loop.period;

  self->coast.is_on = FALSE;
  if (self->coast.loop.drifts)
    leap (rv, rounds, end == self->coast.end);
  else
    self->busy_since = self->next_try = rv->cpu.time += rounds * self->coast.loop.period;
}

static gboolean
ends_before_next_event (BbRv32 *rv)
{
  BbTime end = rv->skipper.coast.end;

  if (end >= rv->setup.clock->deadline)
    return FALSE;
  arrive (rv, end);
  return TRUE;
}

void
bb_rv32_coast_begin (BbRv32 *rv, BbRv32Loop loop, guint64 rounds)
{
  BbRv32Skipper *self = &rv->skipper;

  self->coast = (BbRv32Coast){ TRUE, loop, rv->cpu.time + (BbTime) rounds * loop.period };
  if (!ends_before_next_event (rv) && !bb_rv32_questions_are_complete (&self->questions))
    arrive (rv, rv->setup.clock->deadline - 1);
}

gboolean
bb_rv32_coast_on (BbRv32 *rv)
{
  /* The firmware sees nothing between two events of the same time. */
  if (rv->setup.clock->deadline == rv->setup.clock->now)
    return TRUE;
  if (rv->n_pending == 0 && bb_rv32_questions_have_the_same_answers (rv))
    return !ends_before_next_event (rv);
  bb_rv32_coast_catch_up (rv);
  return FALSE;
}

/* The last part of a round came before the event, so it must not see what that has changed. */
void
bb_rv32_coast_catch_up (BbRv32 *rv)
{
  BbClock *clock = rv->setup.clock;
  BbTime now = clock->now;

  arrive (rv, now - 1);
  rv->skipper.questions.n_replayed = 0;
  rv->trial.is_on = rv->trial.is_replay = TRUE;
  while (rv->cpu.time < now)
    bb_rv32_step (rv, now);
  rv->trial.is_on = rv->trial.is_replay = FALSE;
  clock->now = now;
}
