/* One round of a loop, written down as the steps that make each value from others. Other rounds
 * that go the same way can then be worked out without running them. */
#pragma once

#include "sim/rv32/bb-rv32-machine.h"

#define BB_RV32_MOST_STEPS 2048
#define BB_RV32_MOST_READINGS 32

/* What a step can be besides an instruction. */
enum
{
  BB_RV32_INPUT = BB_RV32_N_OPS, /* the round found it in a register or in memory */
  BB_RV32_CLOCK_LOW,
  BB_RV32_CLOCK_HIGH,
  BB_RV32_DOUBLE_HIGH, /* the second word of the DOUBLE before it */
};

typedef struct
{
  guint32 step; /* that made it, or 0 if every round has this value here */
  guint32 value;
} BbRv32Operand;

typedef struct
{
  guint8 op;
  guint8 decides; /* a branch, an address or something outside depends on it */
  guint32 value;
  guint32
      detail; /* the whole float instruction, the BbDoubleOp, or the reading's or input's number */
  BbRv32Operand a, b;
  BbRv32Operand a_high, b_high; /* of doubles */
} BbRv32Step;

typedef struct
{
  guint32 step;
  guint32 place;      /* an address, or the number of a register */
  guint32 size;       /* the rest of its value is never used */
  BbRv32Operand next; /* what the next round finds there */
} BbRv32Input;

struct _BbRv32Tape
{
  guint n_steps, n_inputs, n_readings;
  BbRv32Step steps[BB_RV32_MOST_STEPS]; /* from 1 */
  BbRv32Input inputs[BB_RV32_MOST_STEPS];
  BbRv32Reading readings[BB_RV32_MOST_READINGS];
};

BbRv32Tape *bb_rv32_tape_new (BbRv32 *rv);
void bb_rv32_tape_free (BbRv32Tape *tape);

/* Runs the firmware, which is on trial, for one to three rounds of @period. They must end well
 * before the deadline. Returns whether it has only waited, and the last is on the tape. */
gboolean bb_rv32_tape_record (BbRv32Tape *tape, BbTime period);

/* Leaves registers and memory as a round does whose steps have these @values. */
void bb_rv32_tape_store (BbRv32Tape *tape, const guint32 *values);

static inline gboolean
bb_rv32_step_is_double (const BbRv32Step *step)
{
  return step->op == BB_RV32_DOUBLE || step->op == BB_RV32_DOUBLE_HIGH;
}

/* For a step that is an instruction. */
guint32 bb_rv32_step_calculate (const BbRv32Step *step, guint64 a, guint64 b);

static inline gboolean
bb_rv32_step_is_reading (const BbRv32Step *step)
{
  return step->op == BB_RV32_CLOCK_LOW || step->op == BB_RV32_CLOCK_HIGH;
}

/* What a reading gives @later than on the tape. */
guint32 bb_rv32_step_read (const BbRv32Tape *tape, const BbRv32Step *step, BbTime later);
