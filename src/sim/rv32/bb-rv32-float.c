#include "sim/rv32/bb-rv32-float.h"

#define SIGN 0x80000000u
#define QUIET 0x00400000u
#define OP_FP 0x53

/* Volatile, so that no arithmetic moves across a change of the host's rounding. */
typedef struct
{
  BbRv32FloatOp operation;
  volatile float a, b, c;
  volatile double integer;
} Sum;

#define CALCULATE(sum, type, root, fused)                                                          \
  ((sum)->operation == BB_RV32_F_FUSED ? fused ((type) (sum)->a, (type) (sum)->b, (type) (sum)->c) \
   : (sum)->operation == BB_RV32_F_FROM_INTEGER ? (type) (sum)->integer                            \
   : (sum)->operation == BB_RV32_F_ADD          ? (type) (sum)->a + (sum)->b                       \
   : (sum)->operation == BB_RV32_F_SUBTRACT     ? (type) (sum)->a - (sum)->b                       \
   : (sum)->operation == BB_RV32_F_MULTIPLY     ? (type) (sum)->a * (sum)->b                       \
   : (sum)->operation == BB_RV32_F_DIVIDE       ? (type) (sum)->a / (sum)->b                       \
                                                : root ((type) (sum)->a))

static float
calculate (const Sum *sum, BbRv32Rounding rounding)
{
  volatile float result;

  bb_rv32_round (rounding);
  result = CALCULATE (sum, float, sqrtf, fmaf);
  bb_rv32_end_rounding (rounding);
  return result;
}

/* The host has no such mode. It differs from its nearest only half way between two floats. */
static float
calculate_away (const Sum *sum)
{
  double below = calculate (sum, BB_RV32_DOWN);
  double above = calculate (sum, BB_RV32_UP);
  volatile double wide;

  feclearexcept (FE_INEXACT);
  wide = CALCULATE (sum, double, sqrt, fma);
  if (fetestexcept (FE_INEXACT) || below == above || wide != (below + above) / 2)
    return calculate (sum, BB_RV32_NEAREST_EVEN);
  return above > 0 ? above : below;
}

static guint32
to_integer (double value, BbRv32Rounding rounding, gboolean is_unsigned)
{
  static double (*const rounders[]) (double) = { nearbyint, trunc, floor, ceil, round };
  double least = is_unsigned ? 0 : G_MININT32;
  double most = is_unsigned ? G_MAXUINT32 : G_MAXINT32;

  value = isnan (value) ? most : rounders[rounding](value);
  return (gint64) CLAMP (value, least, most);
}

/* A NaN loses to any number, and -0 is less than +0. */
static guint32
min_or_max (guint32 a, guint32 b, gboolean max)
{
  float left = bb_rv32_to_float (a);
  float right = bb_rv32_to_float (b);

  if (isnan (left) || isnan (right))
    return bb_rv32_from_float (isnan (left) ? right : left);
  return (left < right || (left == right && (a & SIGN) != 0)) != max ? a : b;
}

static guint32
classify (guint32 bits)
{
  int kind = fpclassify (bb_rv32_to_float (bits));
  guint from_zero = kind == FP_INFINITE ? 3 : kind == FP_NORMAL ? 2 : kind == FP_SUBNORMAL;

  if (kind == FP_NAN)
    return bits & QUIET ? 1 << 9 : 1 << 8;
  return bits & SIGN ? 8 >> from_zero : 16 << from_zero;
}

static void
set_integer (BbContext *regs, guint32 word, guint32 value)
{
  guint rd = bb_rv32_bits (word, 7, 5);

  if (rd != 0)
    regs->x[rd] = value;
}

static gboolean
execute_rounded (BbContext *regs, guint32 word, BbRv32FloatOp operation)
{
  guint rs1 = bb_rv32_bits (word, 15, 5);
  guint rs2 = bb_rv32_bits (word, 20, 5);
  BbRv32Rounding rounding = bb_rv32_bits (word, 12, 3);
  Sum sum = { operation, bb_rv32_to_float (regs->f[rs1]), bb_rv32_to_float (regs->f[rs2]) };

  if (rounding == BB_RV32_DYNAMIC)
    rounding = bb_rv32_bits (regs->fcsr, BB_RV32_ROUNDING_SHIFT, 3);
  if (rounding > BB_RV32_NEAREST_AWAY)
    return FALSE;
  if (operation == BB_RV32_F_TO_INTEGER)
    {
      set_integer (regs, word, to_integer (sum.a, rounding, rs2));
      return TRUE;
    }
  if (operation == BB_RV32_F_FROM_INTEGER)
    sum.integer = rs2 != 0 ? (double) regs->x[rs1] : (double) (gint32) regs->x[rs1];
  if (operation == BB_RV32_F_FUSED)
    {
      sum.a = bb_rv32_to_float (regs->f[rs1] ^ bb_rv32_bits (word, 3, 1) << 31);
      sum.c = bb_rv32_to_float (regs->f[word >> 27] ^ bb_rv32_bits (word, 2, 1) << 31);
    }
  regs->f[bb_rv32_bits (word, 7, 5)] = bb_rv32_from_float (
      rounding == BB_RV32_NEAREST_AWAY ? calculate_away (&sum) : calculate (&sum, rounding));
  return TRUE;
}

static gboolean
is_legal (BbRv32FloatOp operation, guint funct3, guint rs2)
{
  switch (operation)
    {
    case BB_RV32_F_ADD:
    case BB_RV32_F_SUBTRACT:
    case BB_RV32_F_MULTIPLY:
    case BB_RV32_F_DIVIDE:
      return TRUE;
    case BB_RV32_F_SQUARE_ROOT:
      return rs2 == 0;
    case BB_RV32_F_TO_INTEGER:
    case BB_RV32_F_FROM_INTEGER:
      return rs2 < 2;
    case BB_RV32_F_INJECT_SIGN:
    case BB_RV32_F_COMPARE:
      return funct3 < 3;
    case BB_RV32_F_MIN_MAX:
      return funct3 < 2;
    case BB_RV32_F_MOVE_OUT:
      return funct3 < 2 && rs2 == 0;
    default:
      return operation == BB_RV32_F_MOVE_IN && funct3 == 0 && rs2 == 0;
    }
}

static gboolean
compare (float a, float b, guint funct3)
{
  return (funct3 != 2 && a < b) || (funct3 != 1 && a == b);
}

gboolean
bb_rv32_float_execute (BbContext *regs, guint32 word)
{
  BbRv32FloatOp operation = word >> 25;
  guint funct3 = bb_rv32_bits (word, 12, 3);
  guint rs1 = bb_rv32_bits (word, 15, 5);
  guint rs2 = bb_rv32_bits (word, 20, 5);
  guint32 *rd = &regs->f[bb_rv32_bits (word, 7, 5)];
  guint32 a = regs->f[rs1];
  guint32 b = regs->f[rs2];

  if ((word & 0x7f) != OP_FP)
    return operation % 4 == 0 && execute_rounded (regs, word, BB_RV32_F_FUSED);
  if (!is_legal (operation, funct3, rs2))
    return FALSE;
  if (operation == BB_RV32_F_INJECT_SIGN)
    *rd = (a & ~SIGN) | ((funct3 == 0 ? b : funct3 == 1 ? ~b : a ^ b) & SIGN);
  else if (operation == BB_RV32_F_MIN_MAX)
    *rd = min_or_max (a, b, funct3);
  else if (operation == BB_RV32_F_MOVE_IN)
    *rd = regs->x[rs1];
  else if (operation == BB_RV32_F_MOVE_OUT)
    set_integer (regs, word, funct3 == 0 ? a : classify (a));
  else if (operation == BB_RV32_F_COMPARE)
    set_integer (regs, word, compare (bb_rv32_to_float (a), bb_rv32_to_float (b), funct3));
  else
    return execute_rounded (regs, word, operation);
  return TRUE;
}

BbRv32FloatShape
bb_rv32_float_shape (guint32 word)
{
  BbRv32FloatOp operation = word >> 25;
  gboolean is_twice_the_same = bb_rv32_bits (word, 15, 5) == bb_rv32_bits (word, 20, 5);

  if ((word & 0x7f) != OP_FP)
    return (BbRv32FloatShape){ 3 };
  return (BbRv32FloatShape){
    .n_operands = operation <= BB_RV32_F_MIN_MAX || operation == BB_RV32_F_COMPARE ? 2 : 1,
    .takes_integer = operation == BB_RV32_F_FROM_INTEGER || operation == BB_RV32_F_MOVE_IN,
    .gives_integer = operation == BB_RV32_F_COMPARE || operation == BB_RV32_F_TO_INTEGER
                     || operation == BB_RV32_F_MOVE_OUT,
    .only_copies = bb_rv32_bits (word, 12, 3) == 0
                   && (operation == BB_RV32_F_MOVE_IN || operation == BB_RV32_F_MOVE_OUT
                       || (operation == BB_RV32_F_INJECT_SIGN && is_twice_the_same)),
  };
}

guint32
bb_rv32_float_calculate (guint32 word, guint32 a, guint32 b)
{
  BbRv32FloatShape shape = bb_rv32_float_shape (word);
  BbContext regs = { .x[1] = a, .f[1] = a, .f[2] = b };

  word = (word & ~(31u << 7 | 31u << 15)) | 3 << 7 | 1 << 15;
  if (shape.n_operands == 2)
    word = (word & ~(31u << 20)) | 2 << 20;
  bb_rv32_float_execute (&regs, word);
  return shape.gives_integer ? regs.x[3] : regs.f[3];
}

/* The only ones are fflags (1), frm (2) and fcsr (3), which is both. */
gboolean
bb_rv32_float_access_csr (BbContext *regs, guint32 word)
{
  static const guint32 masks[] = { 0, 0x1f, 0xe0, 0xff };
  guint csr = word >> 20;
  guint kind = bb_rv32_bits (word, 12, 2);
  guint rs1 = bb_rv32_bits (word, 15, 5);
  guint shift = csr == 2 ? BB_RV32_ROUNDING_SHIFT : 0;
  guint32 before = regs->fcsr;
  guint32 bits;

  if (csr == 0 || csr >= G_N_ELEMENTS (masks))
    return FALSE;
  bits = (bb_rv32_bits (word, 14, 1) ? rs1 : regs->x[rs1]) << shift & masks[csr];
  regs->fcsr = kind == 1   ? (before & ~masks[csr]) | bits
               : kind == 2 ? before | bits
                           : before & ~bits;
  set_integer (regs, word, (before & masks[csr]) >> shift);
  return TRUE;
}
