/* What a round finds and leaves changed is of two kinds. A counter is made from itself, and is
 * supposed to go on changing by as much as it just has. A copy, such as `last = now`, is made
 * afresh from clocks, counters and other copies. A total, as in `total += now - last`, keeps a
 * counter's distance from the copy `last`, and so passes for a copy of that.
 *
 * Trends then show for how many rounds the counters bear that out and nothing that decides moves.
 * Only the last of those rounds has to be worked out, with one before it for each link in the
 * longest chain of copies. */
#include "sim/rv32/bb-rv32-leap.h"

#include "sim/rv32/bb-rv32-double.h"
#include "sim/rv32/bb-rv32-trend.h"

#define MOST_VARIABLES 63
#define DEEPEST_SUM 4
#define CLOCKS ((guint64) 1 << MOST_VARIABLES)

typedef struct _Variable Variable;
struct _Variable
{
  const BbRv32Input *input;
  guint32 mask; /* of the bits that it has */
  gint32 moved;
  gboolean is_copy;
  const Variable *last; /* if it is a total */
  int sign;             /* with which that takes up the changes of @last */
};

struct _BbRv32Forecast
{
  BbRv32Tape *tape;
  BbTime period;
  Variable variables[MOST_VARIABLES];
  guint n_variables;
  guint links;

  /* The steps that are made from variables or clocks. */
  guint16 moving[BB_RV32_MOST_STEPS];
  guint n_moving;

  /* By step. */
  guint64 sources[BB_RV32_MOST_STEPS]; /* a bit for each variable, and CLOCKS */
  BbRv32Trend trends[BB_RV32_MOST_STEPS];
  guint32 values[BB_RV32_MOST_STEPS];
};

typedef BbRv32Forecast Forecast;

/* Counters and copies */

static gboolean
find_variables (Forecast *self)
{
  const BbRv32Tape *tape = self->tape;

  memset (self->sources, 0, tape->n_steps * sizeof *self->sources);
  self->n_variables = 0;
  for (const BbRv32Input *input = tape->inputs; input < tape->inputs + tape->n_inputs; input++)
    {
      Variable variable = { input, G_MAXUINT32 >> (32 - 8 * input->size),
                            input->next.value - tape->steps[input->step].value };

      if (input->next.step == input->step
          || (input->next.step == 0 && (variable.moved & variable.mask) == 0))
        continue;
      if (self->n_variables == MOST_VARIABLES)
        return FALSE;
      self->sources[input->step] = (guint64) 1 << self->n_variables;
      self->variables[self->n_variables++] = variable;
    }
  return TRUE;
}

static void
find_moving_steps (Forecast *self)
{
  self->n_moving = 0;
  for (guint i = 0; i < self->tape->n_steps; i++)
    {
      const BbRv32Step *step = &self->tape->steps[i];

      self->sources[i] |= bb_rv32_step_is_reading (step)
                              ? CLOCKS
                              : self->sources[step->a.step] | self->sources[step->b.step]
                                    | self->sources[step->a_high.step]
                                    | self->sources[step->b_high.step];
      self->trends[i] = bb_rv32_trend_steady (self->sources[i] != 0 ? 1 : BB_RV32_ALL_ROUNDS);
      self->values[i] = step->value;
      if (self->sources[i] != 0 && step->op != BB_RV32_INPUT)
        self->moving[self->n_moving++] = i;
    }
}

static guint64
sources_of (const Forecast *self, guint variable)
{
  const Variable *v = &self->variables[variable];

  return self->sources[v->last != NULL ? v->last->input->step : v->input->next.step];
}

/* Whether step @sum only adds up three @terms and what is steady. @counts says how often each. */
static gboolean
count_terms (const Forecast *self, guint sum, int sign, guint depth, const guint *terms,
             int *counts)
{
  const BbRv32Step *step = &self->tape->steps[sum];

  for (guint i = 0; i < 3; i++)
    if (sum == terms[i])
      {
        counts[i] += sign;
        return TRUE;
      }
  return self->sources[sum] == 0
         || (depth < DEEPEST_SUM && (step->op == BB_RV32_ADD || step->op == BB_RV32_SUB)
             && count_terms (self, step->a.step, sign, depth + 1, terms, counts)
             && count_terms (self, step->b.step, step->op == BB_RV32_SUB ? -sign : sign, depth + 1,
                             terms, counts));
}

static void
find_totals (Forecast *self)
{
  for (guint i = 0; i < self->n_variables; i++)
    for (guint64 left = sources_of (self, i) & ~CLOCKS; left != 0; left &= left - 1)
      {
        Variable *total = &self->variables[i];
        const Variable *last = &self->variables[__builtin_ctzll (left)];
        const guint terms[] = { total->input->step, last->input->next.step, last->input->step };
        int counts[] = { 0, 0, 0 };

        if ((self->sources[terms[1]] & self->sources[terms[2]]) == 0
            && (total->mask & last->mask) == G_MAXUINT32
            && count_terms (self, total->input->next.step, 1, 0, terms, counts) && counts[0] == 1
            && ABS (counts[1]) == 1 && counts[2] == -counts[1])
          {
            total->last = last;
            total->sign = counts[1];
          }
      }
}

/* Those that are made from each other in a ring are taken for counters as well. */
static void
find_copies (Forecast *self)
{
  guint64 known = CLOCKS;

  for (guint i = 0; i < self->n_variables; i++)
    known |= sources_of (self, i) & (guint64) 1 << i;
  for (self->links = 0;; self->links++)
    {
      guint64 before = known;

      for (guint i = 0; i < self->n_variables; i++)
        if ((before >> i & 1) == 0 && (sources_of (self, i) & ~before) == 0)
          {
            self->variables[i].is_copy = TRUE;
            known |= (guint64) 1 << i;
          }
      if (known == before)
        return;
    }
}

/* The way ahead */

static gint32
rate_of (const Variable *counter)
{
  guint spare = 32 - 8 * counter->input->size;

  return (gint32) ((guint32) counter->moved << spare) >> spare;
}

/* Of the distance that it keeps. */
static gint32
rate_of_total (const Variable *total)
{
  return total->moved - total->sign * (guint32) total->last->moved;
}

static BbRv32Trend
trend_of_copy (const Forecast *self, const Variable *copy)
{
  BbRv32Trend distance;

  if (copy->last == NULL)
    return bb_rv32_trend_delay (&self->trends[copy->input->next.step], copy->moved);
  distance = bb_rv32_trend_of_counter (rate_of_total (copy));
  return bb_rv32_trend_of_step (&(BbRv32Step){ copy->sign > 0 ? BB_RV32_ADD : BB_RV32_SUB },
                                &distance, &self->trends[copy->last->input->step]);
}

static void
find_trends (Forecast *self)
{
  BbRv32Trend *trends = self->trends;

  for (guint pass = 0; pass <= self->links; pass++)
    {
      for (const Variable *v = self->variables; v < self->variables + self->n_variables; v++)
        if (pass == 0)
          trends[v->input->step] =
              v->is_copy ? bb_rv32_trend_steady (1) : bb_rv32_trend_of_counter (rate_of (v));
        else if (v->is_copy)
          trends[v->input->step] = trend_of_copy (self, v);
      for (guint i = 0; i < self->n_moving; i++)
        {
          const BbRv32Step *step = &self->tape->steps[self->moving[i]];

          if (bb_rv32_step_is_double (step))
            trends[self->moving[i]] = bb_rv32_trend_of_double (step, self->tape, trends);
          else if (!bb_rv32_step_is_reading (step))
            trends[self->moving[i]] =
                bb_rv32_trend_of_step (step, &trends[step->a.step], &trends[step->b.step]);
          else if (pass == 0)
            trends[self->moving[i]] = bb_rv32_trend_of_clock (
                &self->tape->readings[step->detail], self->period, step->op == BB_RV32_CLOCK_HIGH);
        }
    }
}

/* A counter of 8 or 16 bits wraps often, which ends the trends of what is made from it. It goes on
 * counting all the same, if all that happens to its own bits is that something steady is added. */
static guint32
keeps_wrapping (const Forecast *self, const Variable *counter)
{
  const BbRv32Step *steps = self->tape->steps;
  const BbRv32Step *step = &steps[counter->input->next.step];
  guint32 rounds = BB_RV32_ALL_ROUNDS;

  for (; step != &steps[counter->input->step]; step = &steps[step->a.step])
    {
      const BbRv32Step *before = &steps[step->a.step];

      rounds = MIN (rounds, self->trends[step->b.step].steady);
      if ((step->op == BB_RV32_SRL || step->op == BB_RV32_SRA) && before->op == BB_RV32_SLL
          && before->b.step == 0 && before->b.value == step->b.value
          && G_MAXUINT32 >> step->b.value % 32 >= counter->mask)
        step = before;
      else if (step->op != BB_RV32_ADD && step->op != BB_RV32_SUB
               && (step->op != BB_RV32_AND || (~step->b.value & counter->mask) != 0))
        return 1;
    }
  return rounds;
}

static guint32
keeps_counting (const Forecast *self, const Variable *counter)
{
  const BbRv32Trend *next = &self->trends[counter->input->next.step];
  guint32 rounds = keeps_wrapping (self, counter);

  if (bb_rv32_trend_is_exact (next)
      && (((guint32) (gint32) next->rate - counter->moved) & counter->mask) == 0)
    return MAX (rounds, next->rounds);
  return rate_of (counter) == 0 ? MAX (rounds, next->steady) : rounds;
}

/* The one on the tape among them. */
static guint32
count_like_rounds (const Forecast *self)
{
  guint32 rounds = BB_RV32_ALL_ROUNDS;

  for (guint i = 1; i < self->tape->n_steps; i++)
    if (self->tape->steps[i].decides)
      rounds = MIN (rounds, self->trends[i].steady);
  for (const Variable *v = self->variables; v < self->variables + self->n_variables; v++)
    if (!v->is_copy)
      rounds = MIN (rounds, keeps_counting (self, v));
  return rounds;
}

/* Arriving */

static guint32
value_of (const Forecast *self, BbRv32Operand operand)
{
  return operand.step != 0 ? self->values[operand.step] : operand.value;
}

static guint64
value_of_words (const Forecast *self, BbRv32Operand low, BbRv32Operand high)
{
  return bb_rv32_join (value_of (self, low), value_of (self, high));
}

/* What @round finds in it. Copies come from the round that was worked out last. */
static guint32
value_in_round (const Forecast *self, const Variable *v, guint32 round)
{
  const BbRv32Step *steps = self->tape->steps;
  guint32 first = steps[v->input->step].value;

  if (!v->is_copy)
    return first + round * rate_of (v);
  if (v->last == NULL)
    return value_of (self, v->input->next);
  return first + round * rate_of_total (v)
         + v->sign * (value_in_round (self, v->last, round) - steps[v->last->input->step].value);
}

/* What decides is known not to move. */
static void
work_out (Forecast *self, guint32 round)
{
  const BbRv32Tape *tape = self->tape;
  guint32 found[MOST_VARIABLES];

  for (guint i = 0; i < self->n_variables; i++)
    found[i] = value_in_round (self, &self->variables[i], round);
  for (guint i = 0; i < self->n_variables; i++)
    if (!tape->steps[self->variables[i].input->step].decides)
      self->values[self->variables[i].input->step] = found[i];
  for (guint i = 0; i < self->n_moving; i++)
    {
      const BbRv32Step *step = &tape->steps[self->moving[i]];
      guint32 *value = &self->values[self->moving[i]];

      if (bb_rv32_step_is_reading (step))
        *value = bb_rv32_step_read (tape, step, round * self->period);
      else if (!step->decides)
        *value = bb_rv32_step_calculate (step, value_of_words (self, step->a, step->a_high),
                                         value_of_words (self, step->b, step->b_high));
    }
}

guint32
bb_rv32_leap_plan (BbRv32 *rv, BbRv32Tape *tape, BbTime period)
{
  Forecast *self;

  if (rv->skipper.forecast == NULL)
    rv->skipper.forecast = g_new (Forecast, 1);
  self = rv->skipper.forecast;
  self->tape = tape;
  self->period = period;
  if (!find_variables (self))
    return 0;
  find_moving_steps (self);
  find_totals (self);
  find_copies (self);
  find_trends (self);
  return count_like_rounds (self) - 1;
}

void
bb_rv32_leap (BbRv32 *rv, guint32 rounds)
{
  Forecast *self = rv->skipper.forecast;

  if (rounds <= self->links)
    return;
  for (guint32 round = rounds - self->links; round <= rounds; round++)
    work_out (self, round);
  bb_rv32_tape_store (self->tape, self->values);
  rv->cpu.time += rounds * self->period;
}
