#include "sim/rv32/bb-rv32-coast.h"

#include "sim/rv32/bb-rv32-leap.h"
#include "sim/rv32/bb-rv32-questions.h"

/* Moves on by whole rounds, to @end at most. */
static void
arrive (BbRv32 *rv, BbTime end)
{
  BbRv32Skipper *self = &rv->skipper;
  BbTime rounds = MAX (end - rv->cpu.time, 0) / self->coast.loop.period;

  self->coast.is_on = FALSE;
  if (self->coast.loop.drifts)
    bb_rv32_leap (rv, rounds);
  else
    rv->cpu.time += rounds * self->coast.loop.period;
  if (self->coast.loop.drifts && rounds < BB_RV32_ROUNDS_PER_LEAP)
    {
      self->next_try = rv->cpu.time + self->gap;
      return;
    }
  self->busy_since = self->next_try = rv->cpu.time;
  /* The next round is likely to differ. */
  if (self->coast.loop.drifts && end == self->coast.end)
    self->next_try += 2 * self->coast.loop.period;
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
