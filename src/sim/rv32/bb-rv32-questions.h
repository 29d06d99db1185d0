/* What the firmware asks the outside in one round of a waiting loop. While all the answers stay the
 * same, no event concerns it. */
#pragma once

#include "sim/rv32/bb-rv32-machine.h"

/* Makes a call that polls, on trial, and writes it down. In a replay the answer is the old one. */
guint64 bb_rv32_questions_ask (BbRv32 *rv, BbRv32CallFunc func, gpointer unit, const guint32 *args);

/* Asks them all again, which changes nothing. */
gboolean bb_rv32_questions_have_the_same_answers (BbRv32 *rv);

static inline gboolean
bb_rv32_questions_are_complete (const BbRv32Questions *questions)
{
  return questions->count <= BB_RV32_MOST_QUESTIONS;
}

static inline gboolean
bb_rv32_question_is_reading (const BbRv32Question *question)
{
  return question->reading.dial.tick != 0;
}
