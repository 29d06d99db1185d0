/* The instructions for doubles that bb_host.h adds. They take the time of the routines that a chip
 * runs in their place, but not the host's. */
#pragma once

#include "sim/rv32/bb-rv32-cpu.h"

typedef struct
{
  guint8 words_taken, words_given; /* from a0 up */
  guint16 cycles;
} BbRv32DoubleShape;

extern const BbRv32DoubleShape bb_rv32_double_shapes[BB_N_DOUBLE_OPS];

static inline guint64
bb_rv32_join (guint32 low, guint32 high)
{
  return (guint64) high << 32 | low;
}

static inline double
bb_rv32_to_double (guint64 bits)
{
  double value;

  memcpy (&value, &bits, sizeof value);
  return value;
}

/* Rounds to the nearest. */
guint64 bb_rv32_double_calculate (BbDoubleOp op, guint64 a, guint64 b);

/* Returns how many cycles it takes beyond the one of every instruction. */
guint bb_rv32_double_execute (BbContext *regs, BbDoubleOp op);
