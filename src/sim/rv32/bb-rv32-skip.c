/* A loop waits if its rounds do nothing to the outside. Whole rounds of such a loop are left out,
 * up to the next event that concerns it at most, which alters no result.
 *
 * Where a round leaves registers and memory as they were, so will all until millis() changes. A
 * loop that counts, or reads a finer clock, drifts instead, and takes the longer way of
 * bb-rv32-leap.h. That also sees past millis(), so now and then it is tried on the others. */
#include "sim/rv32/bb-rv32-skip.h"

#include "sim/rv32/bb-rv32-coast.h"
#include "sim/rv32/bb-rv32-leap.h"

/* In instructions. Tries that fail get rarer and look for longer loops. */
#define LEAST_GAP 256
#define MOST_GAP (2 << 20)
#define GAP_PER_SEARCH 64
#define BUSY_PER_GAP 8

/* A round may still see the old time, and the next is the first to store the new one. */
#define ROUNDS_TO_SETTLE 3

#define ROUNDS_TO_RECORD 4
#define SETTLINGS_PER_TRY 64

#define LEAST_HOPS 96
#define MOST_HOPS 2048

/* Where the firmware was after each jump or call to the outside. */
typedef struct
{
  guint count;
  guint32 places[MOST_HOPS];
  BbTime times[MOST_HOPS];
} Trail;

typedef enum
{
  STRAYS,
  DRIFTS,
  SETTLES,
} Course;

static void
start_trial (BbRv32 *rv)
{
  rv->trial = (BbRv32Trial){ .is_on = TRUE, .steady_until = BB_NEVER };
  bb_rv32_journal_start (&rv->cpu);
}

static void
end_trial (BbRv32 *rv)
{
  rv->trial.is_on = rv->trial.wants_to_act = FALSE;
  bb_rv32_journal_stop (&rv->cpu);
}

/* Returns FALSE if the firmware does more than wait, or an event comes first. */
static gboolean
run_for (BbRv32 *rv, BbTime time)
{
  BbTime until = rv->cpu.time + time;

  if (until >= rv->setup.clock->deadline)
    return FALSE;
  while (rv->cpu.time < until)
    {
      bb_rv32_step (rv, until);
      if (rv->trial.wants_to_act || bb_rv32_is_interrupted (rv))
        return FALSE;
    }
  return TRUE;
}

static BbContext
mark (BbRv32 *rv)
{
  bb_rv32_journal_mark (&rv->cpu);
  rv->trial.steady_until = BB_NEVER;
  rv->skipper.questions.count = 0;
  return rv->cpu.regs;
}

static gboolean
is_back_at (const BbRv32 *rv, const BbContext *marked)
{
  return rv->cpu.regs.pc == marked->pc && memcmp (&rv->cpu.regs, marked, sizeof *marked) == 0
         && bb_rv32_journal_is_at_mark (&rv->cpu);
}

/* Finding a loop */

static gboolean
hop (BbRv32 *rv, Trail *trail)
{
  if (!run_for (rv, 1))
    return FALSE;
  if (trail->count < MOST_HOPS)
    {
      trail->places[trail->count] = rv->cpu.regs.pc ^ rv->cpu.regs.x[BB_RV32_RA] << 10;
      trail->times[trail->count++] = rv->cpu.time;
    }
  return TRUE;
}

/* The time in which all of the trail repeats, or 0. It is found as in Knuth, Morris and Pratt's
 * search, by the longest start of the trail that is also its end. */
static BbTime
trail_period (const Trail *trail)
{
  guint16 overlaps[MOST_HOPS];
  guint overlap = overlaps[0] = 0;

  for (guint i = 1; i < trail->count; i++)
    {
      while (overlap > 0 && trail->places[i] != trail->places[overlap])
        overlap = overlaps[overlap - 1];
      overlap += trail->places[i] == trail->places[overlap];
      overlaps[i] = overlap;
    }
  return 2 * overlap >= trail->count ? trail->times[trail->count - overlap] - trail->times[0] : 0;
}

/* Goes from jump to jump until the state repeats, or else the way. Returns the period, or 0. */
static BbTime
search (BbRv32 *rv, BbTime longest, gboolean *drifts)
{
  Trail trail;

  trail.count = 0;
  for (BbTime window = longest / 4; window <= longest || trail.count < LEAST_HOPS; window *= 2)
    {
      BbContext marked = mark (rv);
      BbTime began = rv->cpu.time;

      while (rv->cpu.time - began < window && (window <= longest || trail.count < LEAST_HOPS))
        {
          if (!hop (rv, &trail))
            return 0;
          if (is_back_at (rv, &marked))
            return rv->cpu.time - began;
        }
    }
  *drifts = TRUE;
  return trail_period (&trail);
}

/* Skipping */

/* Of the firmware in the next rounds of @period. */
static Course
find_course (BbRv32 *rv, BbTime period)
{
  for (guint round = 0; round < ROUNDS_TO_SETTLE && !rv->trial.read_finely; round++)
    {
      BbContext marked = mark (rv);
      BbTime due = rv->cpu.time + period;

      if (!run_for (rv, period) || rv->cpu.time != due || rv->cpu.regs.pc != marked.pc)
        return STRAYS;
      if (!rv->trial.read_finely && is_back_at (rv, &marked))
        return SETTLES;
    }
  return DRIFTS;
}

/* A short loop that only counts may be part of one that waits, which is the one to find. So getting
 * through it quicker is no success. */
static Course
leap (BbRv32 *rv, BbRv32Loop loop)
{
  BbTime period = loop.period;
  BbRv32Skipper *self = &rv->skipper;
  const BbClock *clock = rv->setup.clock;
  guint32 rounds;
  gboolean came_round, is_short;

  if (rv->cpu.time + ROUNDS_TO_RECORD * period >= clock->deadline)
    return STRAYS;
  if (self->tape == NULL)
    self->tape = bb_rv32_tape_new (rv);
  start_trial (rv);
  came_round = bb_rv32_tape_record (self->tape, period);
  end_trial (rv);
  if (!came_round)
    return STRAYS;
  rounds = bb_rv32_leap_plan (rv, self->tape, period);
  rounds = MIN (rounds, (BB_NEVER - rv->cpu.time) / period);
  is_short = rounds < BB_RV32_ROUNDS_PER_LEAP
             || (self->tape->n_readings == 0
                 && rounds * period < MOST_GAP / GAP_PER_SEARCH * rv->cpu.period);
  if (is_short && rv->cpu.time + rounds * period < clock->deadline)
    {
      bb_rv32_leap (rv, rounds);
      return DRIFTS;
    }
  loop.drifts = TRUE;
  bb_rv32_coast_begin (rv, loop, rounds);
  return SETTLES;
}

static gboolean
skip_loop (BbRv32 *rv, BbRv32Loop *loop)
{
  Course course = DRIFTS;

  if (loop->period == 0)
    return FALSE;
  if (!loop->drifts)
    {
      start_trial (rv);
      course = find_course (rv, loop->period);
      end_trial (rv);
    }
  loop->settles |= course == SETTLES;
  if (course == SETTLES && rv->trial.steady_until != BB_NEVER && rv->skipper.settlings_left-- == 0)
    {
      rv->skipper.settlings_left = SETTLINGS_PER_TRY;
      course = DRIFTS;
    }
  if (course == SETTLES)
    bb_rv32_coast_begin (rv, *loop, MAX (rv->trial.steady_until - rv->cpu.time, 0) / loop->period);
  else if (course == DRIFTS)
    {
      course = leap (rv, *loop);
      loop->drifts =
          course == STRAYS ? loop->drifts : course == SETTLES && rv->skipper.coast.loop.drifts;
    }
  return course == SETTLES;
}

/* One that drifts takes the place of the known loop only if it can be skipped. */
static gboolean
skip_new_loop (BbRv32 *rv, BbTime longest)
{
  BbRv32Loop loop = { 0 };
  gboolean is_skipped;

  start_trial (rv);
  loop.period = search (rv, longest, &loop.drifts);
  end_trial (rv);
  if (loop.period > 0 && !loop.drifts)
    rv->skipper.loop = loop;
  is_skipped = skip_loop (rv, &loop);
  if (is_skipped)
    rv->skipper.loop = loop;
  return is_skipped;
}

void
bb_rv32_skip (BbRv32 *rv)
{
  BbRv32Skipper *self = &rv->skipper;
  BbTime deadline = rv->setup.clock->deadline;
  BbTime busy = (rv->cpu.time - self->busy_since) / rv->cpu.period;
  BbTime gap = self->gap = CLAMP (busy / BUSY_PER_GAP, LEAST_GAP, MOST_GAP) * rv->cpu.period;

  if (busy == 0 && rv->cpu.time + self->loop.period >= deadline)
    self->next_try = deadline;
  else if (!skip_loop (rv, &self->loop)
           && !(busy >= LEAST_GAP && !bb_rv32_is_interrupted (rv) && !rv->is_mid_block
                && skip_new_loop (rv, MAX (gap / GAP_PER_SEARCH, LEAST_GAP * rv->cpu.period))))
    self->next_try = rv->cpu.time + gap;
}

void
bb_rv32_skipper_clear (BbRv32Skipper *self)
{
  g_clear_pointer (&self->tape, bb_rv32_tape_free);
  g_clear_pointer (&self->forecast, g_free);
}
