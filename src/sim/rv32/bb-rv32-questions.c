#include "sim/rv32/bb-rv32-questions.h"

static guint64
answer_as_before (BbRv32 *rv)
{
  BbRv32Questions *self = &rv->skipper.questions;
  const BbRv32Question *question = &self->list[self->n_replayed++ % self->count];

  bb_rv32_spend (rv, question->spent);
  return bb_rv32_question_is_reading (question)
             ? bb_rv32_dial_show (&question->reading.dial, rv->setup.clock->now)
             : question->answer;
}

guint64
bb_rv32_questions_ask (BbRv32 *rv, BbRv32CallFunc func, gpointer unit, const guint32 *args)
{
  BbRv32Questions *self = &rv->skipper.questions;
  BbRv32Question *question = &self->list[MIN (self->count, BB_RV32_MOST_QUESTIONS - 1)];
  BbTime began = rv->cpu.time;

  if (rv->trial.is_replay)
    return answer_as_before (rv);
  self->count++;
  question->func = func;
  question->unit = unit;
  memcpy (question->args, args, sizeof question->args);
  rv->trial.dial.tick = 0;
  question->answer = func (unit, args);
  question->spent = rv->cpu.time - began;
  question->reading = (BbRv32Reading){ rv->trial.dial, rv->setup.clock->now };
  return question->answer;
}

static gboolean
has_the_same_answer (BbRv32 *rv, const BbRv32Question *question)
{
  BbTime began = rv->cpu.time;
  guint64 answer = question->func (question->unit, question->args);

  if (rv->cpu.time - began != question->spent || rv->trial.wants_to_act)
    return FALSE;
  if (bb_rv32_question_is_reading (question))
    return memcmp (&rv->trial.dial, &question->reading.dial, sizeof rv->trial.dial) == 0;
  return answer == question->answer;
}

gboolean
bb_rv32_questions_have_the_same_answers (BbRv32 *rv)
{
  const BbRv32Questions *self = &rv->skipper.questions;
  BbTime time = rv->cpu.time;
  guint count = 0;

  rv->trial.is_on = rv->trial.is_rehearsal = TRUE;
  while (count < self->count && has_the_same_answer (rv, &self->list[count]))
    count++;
  rv->trial.is_on = rv->trial.is_rehearsal = rv->trial.wants_to_act = FALSE;
  rv->cpu.time = time;
  return count == self->count;
}
