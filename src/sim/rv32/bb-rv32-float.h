/* The F extension. Not modelled: operations do not set the exception flags. */
#pragma once

#include "sim/rv32/bb-rv32-cpu.h"

#include <fenv.h>
#include <math.h>

#define BB_RV32_ROUNDING_SHIFT 5 /* in fcsr */
#define BB_RV32_NAN 0x7fc00000u

typedef enum
{
  BB_RV32_NEAREST_EVEN,
  BB_RV32_TOWARD_ZERO,
  BB_RV32_DOWN,
  BB_RV32_UP,
  BB_RV32_NEAREST_AWAY,
  BB_RV32_DYNAMIC = 7,
} BbRv32Rounding;

/* By funct7, but for the last. */
typedef enum
{
  BB_RV32_F_ADD = 0x00,
  BB_RV32_F_SUBTRACT = 0x04,
  BB_RV32_F_MULTIPLY = 0x08,
  BB_RV32_F_DIVIDE = 0x0c,
  BB_RV32_F_INJECT_SIGN = 0x10,
  BB_RV32_F_MIN_MAX = 0x14,
  BB_RV32_F_SQUARE_ROOT = 0x2c,
  BB_RV32_F_COMPARE = 0x50,
  BB_RV32_F_TO_INTEGER = 0x60,
  BB_RV32_F_FROM_INTEGER = 0x68,
  BB_RV32_F_MOVE_OUT = 0x70,
  BB_RV32_F_MOVE_IN = 0x78,
  BB_RV32_F_FUSED = 0x80,
} BbRv32FloatOp;

typedef struct
{
  guint n_operands;
  gboolean takes_integer, gives_integer; /* the register is one of x */
  gboolean only_copies;
} BbRv32FloatShape;

static inline float
bb_rv32_to_float (guint32 bits)
{
  float value;

  memcpy (&value, &bits, sizeof value);
  return value;
}

/* Every NaN that an operation makes is the same one. */
static inline guint32
bb_rv32_from_float (float value)
{
  guint32 bits;

  memcpy (&bits, &value, sizeof bits);
  return isnan (value) ? BB_RV32_NAN : bits;
}

/* Has the host round so too, if it can. */
static inline void
bb_rv32_round (BbRv32Rounding rounding)
{
  static const int directions[] = { FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD };

  if (G_UNLIKELY (rounding != BB_RV32_NEAREST_EVEN && rounding < BB_RV32_NEAREST_AWAY))
    fesetround (directions[rounding]);
}

static inline void
bb_rv32_end_rounding (BbRv32Rounding rounding)
{
  if (G_UNLIKELY (rounding != BB_RV32_NEAREST_EVEN))
    fesetround (FE_TONEAREST);
}

/* Both return FALSE, having changed nothing, if @word is not a legal instruction. */
gboolean bb_rv32_float_execute (BbContext *regs, guint32 word);
gboolean bb_rv32_float_access_csr (BbContext *regs, guint32 word);

BbRv32FloatShape bb_rv32_float_shape (guint32 word);

/* The result of an instruction with up to two operands, when fcsr is 0. */
guint32 bb_rv32_float_calculate (guint32 word, guint32 a, guint32 b);
