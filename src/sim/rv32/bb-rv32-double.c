#include "sim/rv32/bb-rv32-double.h"

#include "sim/rv32/bb-rv32-float.h"

#define CANONICAL_NAN 0x7ff8000000000000u
#define UNORDERED 2

/* The cycles are what GCC 12's routines take on everyday numbers, and picolibc's for the root. */
const BbRv32DoubleShape bb_rv32_double_shapes[] = {
  [BB_DOUBLE_ADD] = { 4, 2, 110 },         [BB_DOUBLE_SUBTRACT] = { 4, 2, 110 },
  [BB_DOUBLE_MULTIPLY] = { 4, 2, 215 },    [BB_DOUBLE_DIVIDE] = { 4, 2, 220 },
  [BB_DOUBLE_SQUARE_ROOT] = { 2, 2, 745 }, [BB_DOUBLE_COMPARE] = { 4, 1, 20 },
  [BB_DOUBLE_FROM_INT32] = { 1, 2, 45 },   [BB_DOUBLE_FROM_UINT32] = { 1, 2, 40 },
  [BB_DOUBLE_FROM_INT64] = { 2, 2, 70 },   [BB_DOUBLE_FROM_UINT64] = { 2, 2, 60 },
  [BB_DOUBLE_FROM_FLOAT] = { 1, 2, 30 },   [BB_DOUBLE_TO_INT32] = { 2, 1, 30 },
  [BB_DOUBLE_TO_UINT32] = { 2, 1, 30 },    [BB_DOUBLE_TO_INT64] = { 2, 2, 40 },
  [BB_DOUBLE_TO_UINT64] = { 2, 2, 35 },    [BB_DOUBLE_TO_FLOAT] = { 2, 1, 50 },
};

static guint64
from_double (double value)
{
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  return isnan (value) ? CANONICAL_NAN : bits;
}

/* What does not fit gives the end of the range that its sign points to, as in GCC's routines. */
static guint64
to_signed (double value, gint64 most)
{
  if (fabs (value) < (double) ((guint64) most + 1))
    return (gint64) value;
  return signbit (value) ? -most - 1 : most;
}

static guint64
to_unsigned (double value, double limit)
{
  if (signbit (value))
    return 0;
  return value < limit ? (guint64) value : G_MAXUINT64;
}

guint64
bb_rv32_double_calculate (BbDoubleOp op, guint64 a, guint64 b)
{
  double x = bb_rv32_to_double (a), y = bb_rv32_to_double (b);

  /* clang-format off */
  switch (op)
    {
    case BB_DOUBLE_ADD:         return from_double (x + y);
    case BB_DOUBLE_SUBTRACT:    return from_double (x - y);
    case BB_DOUBLE_MULTIPLY:    return from_double (x * y);
    case BB_DOUBLE_DIVIDE:      return from_double (x / y);
    case BB_DOUBLE_SQUARE_ROOT: return from_double (sqrt (x));
    case BB_DOUBLE_COMPARE:     return isunordered (x, y) ? UNORDERED : (x > y) - (x < y);
    case BB_DOUBLE_FROM_INT32:  return from_double ((gint32) a);
    case BB_DOUBLE_FROM_UINT32: return from_double ((guint32) a);
    case BB_DOUBLE_FROM_INT64:  return from_double ((double) (gint64) a);
    case BB_DOUBLE_FROM_UINT64: return from_double ((double) a);
    case BB_DOUBLE_FROM_FLOAT:  return from_double (bb_rv32_to_float (a)) | a >> 31 << 63;
    case BB_DOUBLE_TO_INT32:    return to_signed (x, G_MAXINT32);
    case BB_DOUBLE_TO_UINT32:   return to_unsigned (x, 0x1p32);
    case BB_DOUBLE_TO_INT64:    return to_signed (x, G_MAXINT64);
    case BB_DOUBLE_TO_UINT64:   return to_unsigned (x, 0x1p64);
    default:                    return bb_rv32_from_float ((float) x);
    }
  /* clang-format on */
}

guint
bb_rv32_double_execute (BbContext *regs, BbDoubleOp op)
{
  guint32 *x = &regs->x[BB_RV32_A0];
  BbRv32Rounding rounding = regs->fcsr >> BB_RV32_ROUNDING_SHIFT;
  /* Volatile, so that no arithmetic moves across a change of the host's rounding. */
  volatile guint64 a = bb_rv32_join (x[0], x[1]), result;

  bb_rv32_round (rounding);
  result = bb_rv32_double_calculate (op, a, bb_rv32_join (x[2], x[3]));
  bb_rv32_end_rounding (rounding);
  x[0] = result;
  if (bb_rv32_double_shapes[op].words_given == 2)
    x[1] = result >> 32;
  return bb_rv32_double_shapes[op].cycles;
}
