/* What is certain about how a value of a loop changes from round to round. */
#pragma once

#include "sim/rv32/bb-rv32-tape.h"

#define BB_RV32_ALL_ROUNDS (1u << 30)

/* The round on the tape is round 0. In each later round k below @rounds, the value has moved by a
 * whole number from @low + k × @rate to @high + k × @rate, wrapped to 32 bits. A float's value is
 * its bits. */
typedef struct
{
  double rate, low, high;
  guint32 rounds;
  guint32 steady; /* in the rounds below this it has not moved at all */
  guint grain;    /* so many of its lowest bits never move */
} BbRv32Trend;

static inline BbRv32Trend
bb_rv32_trend_steady (guint32 rounds)
{
  return (BbRv32Trend){ .rounds = rounds, .steady = rounds, .grain = 32 };
}

/* It moves by just its rate. */
static inline gboolean
bb_rv32_trend_is_exact (const BbRv32Trend *trend)
{
  return trend->low == 0 && trend->high == 0;
}

BbRv32Trend bb_rv32_trend_of_counter (gint32 rate);

/* Of what a value was a round earlier. From then to round 0 it has moved by @moved. */
BbRv32Trend bb_rv32_trend_delay (const BbRv32Trend *trend, gint32 moved);

/* Of any step but an input, whose operands have the trends @a and @b. */
BbRv32Trend bb_rv32_trend_of_step (const BbRv32Step *step, const BbRv32Trend *a,
                                   const BbRv32Trend *b);

/* Of a step on doubles, given the @trends of all steps as far as they are known. */
BbRv32Trend bb_rv32_trend_of_double (const BbRv32Step *step, const BbRv32Tape *tape,
                                     const BbRv32Trend *trends);

BbRv32Trend bb_rv32_trend_of_clock (const BbRv32Reading *reading, BbTime period, gboolean high);
