/* Each rule gives a trend that may claim too few rounds, but never too many. */
#include "sim/rv32/bb-rv32-trend.h"

#include "sim/rv32/bb-rv32-double.h"
#include "sim/rv32/bb-rv32-float.h"

/* Within these bounds the host's rounding errors stay below the margin. */
#define MOST_TRAVEL 0x1p31
#define MOST_SPREAD 0x1p30
#define MARGIN 0x1p-18

#define SIGN 0x80000000u
#define FRACTION_BITS 23
#define FRACTION ((1u << FRACTION_BITS) - 1)
#define INFINITE 0x7f800000u

#define DEEPEST_DOUBLE 8
#define DOUBLE_ERROR 0x1p-48 /* of the firmware's rounding and ours, as a share of the size */
#define LARGEST_DOUBLE 0x1p500

typedef BbRv32Trend Trend;

static guint
count_zeros (guint32 value)
{
  return value == 0 ? 32 : __builtin_ctz (value);
}

/* The first round in which it may have moved by less than @least or more than @most. */
static guint32
leaves (const Trend *trend, gint64 least, gint64 most)
{
  double above = (double) most + 1 - trend->high, below = (double) least - 1 - trend->low;
  double rounds = trend->rounds;

  if (trend->rate >= above || trend->rate <= below)
    rounds = 1;
  else if (trend->rate != 0)
    rounds = MIN (rounds, ceil ((trend->rate > 0 ? above : below) / trend->rate));
  return MAX ((guint32) rounds, trend->steady);
}

/* The same trend, for as long as @value, which has it, stays from @least to @most. */
static Trend
keep_within (Trend trend, gint64 value, gint64 least, gint64 most)
{
  guint32 rounds = value < least || value > most ? 1 : leaves (&trend, least - value, most - value);

  trend.rounds = MIN (trend.rounds, rounds);
  return trend;
}

static Trend
unwrapped (const Trend *trend, guint32 value, gboolean is_signed)
{
  return keep_within (*trend, is_signed ? value ^ SIGN : value, 0, G_MAXUINT32);
}

/* Every trend goes through this before another is made from it. */
static Trend
finish (Trend trend, guint32 steady)
{
  trend.steady = steady;
  if (trend.grain >= 32)
    return bb_rv32_trend_steady (MAX (trend.rounds, steady));
  if (bb_rv32_trend_is_exact (&trend))
    {
      trend.rate = (gint32) (gint64) trend.rate;
      trend.grain = count_zeros ((gint32) trend.rate);
    }
  else if (trend.low < -MOST_SPREAD || trend.high > MOST_SPREAD || trend.low > trend.high
           || trend.low > MOST_SPREAD || trend.high < -MOST_SPREAD)
    trend.rounds = 1;
  else
    {
      trend.low -= MARGIN;
      trend.high += MARGIN;
      if (fabs (trend.rate) * trend.rounds > MOST_TRAVEL)
        trend.rounds = 1 + (guint32) (MOST_TRAVEL / fabs (trend.rate));
    }
  trend.steady = leaves (&trend, 0, 0);
  return trend.steady >= trend.rounds ? bb_rv32_trend_steady (trend.steady) : trend;
}

/* Whole numbers */

static Trend
scale (Trend trend, double factor)
{
  double low = trend.low * factor, high = trend.high * factor;

  return (Trend){ trend.rate * factor, MIN (low, high), MAX (low, high), trend.rounds, 1 };
}

static Trend
add (const Trend *a, const Trend *b, int sign)
{
  Trend added = scale (*b, sign);

  return (
      Trend){ a->rate + added.rate,       a->low + added.low,         a->high + added.high,
              MIN (a->rounds, b->rounds), MIN (a->steady, b->steady), MIN (a->grain, b->grain) };
}

static Trend
delay (const Trend *trend, double moved)
{
  return (Trend){ trend->rate, MIN (trend->low, 0) + moved - trend->rate,
                  MAX (trend->high, 0) + moved - trend->rate, trend->rounds };
}

static Trend
multiply (const Trend *trend, guint32 factor)
{
  Trend product = scale (*trend, (gint32) factor);

  if (bb_rv32_trend_is_exact (trend))
    product.rate = (gint32) ((guint32) (gint32) trend->rate * factor);
  product.grain = trend->grain + count_zeros (factor);
  return product;
}

/* Rounding down. In round 0 the division leaves @remainder. */
static Trend
divide (Trend trend, guint64 remainder, guint64 divisor)
{
  double by = (double) divisor;
  guint shift = __builtin_ctzll (divisor);
  gboolean is_whole = (divisor >> shift == 1 && shift <= trend.grain && trend.grain < 32)
                      || (bb_rv32_trend_is_exact (&trend) && fabs (trend.rate) < 0x1p52
                          && fmod (trend.rate, by) == 0);

  if (is_whole)
    return (Trend){ trend.rate / by,
                    trend.low / by,
                    trend.high / by,
                    trend.rounds,
                    1,
                    trend.grain - MIN (shift, trend.grain) };
  return (Trend){ trend.rate / by, (trend.low + (double) remainder - by + 1) / by - MARGIN,
                  (trend.high + (double) remainder) / by + MARGIN, trend.rounds, 1 };
}

/* While no carry leaves the lowest moving bits that @mask treats alike, they all pass, all turn
 * over or are all dropped. */
static Trend
mask_bits (BbRv32Op op, Trend trend, guint32 value, guint32 mask)
{
  guint grain = MIN (trend.grain, 31);
  gboolean is_set = mask >> grain & 1;
  guint32 others = (is_set ? ~mask : mask) >> grain << grain;
  guint32 field = (others & -others) - 1;
  Trend result;

  if (others != 0)
    trend = keep_within (trend, value & field, 0, field);
  if (op != BB_RV32_XOR && is_set == (op == BB_RV32_OR))
    return bb_rv32_trend_steady (trend.rounds);
  result = scale (trend, op == BB_RV32_XOR && is_set ? -1 : 1);
  result.grain = grain;
  return result;
}

static guint32
stays_equal_or_not (const Trend *a, const Trend *b, guint32 difference)
{
  Trend apart = add (a, b, -1);

  return difference == 0 ? leaves (&apart, 0, 0)
                         : keep_within (apart, difference, 1, G_MAXUINT32).rounds;
}

static guint32
stays_in_order (const BbRv32Step *step, const Trend *a, const Trend *b, gboolean is_signed)
{
  Trend left = unwrapped (a, step->a.value, is_signed);
  Trend right = unwrapped (b, step->b.value, is_signed);
  Trend apart = add (&left, &right, -1);
  guint32 bias = is_signed ? SIGN : 0;
  gint64 difference = (gint64) (step->a.value ^ bias) - (step->b.value ^ bias);
  gint64 far = (gint64) 1 << 32;

  return keep_within (apart, difference, difference < 0 ? -far : 0, difference < 0 ? -1 : far)
      .rounds;
}

/* @trend is that of @value, and @other does not move. */
static Trend
follow_integer (BbRv32Op op, const Trend *trend, guint32 value, guint32 other)
{
  guint32 power = 1u << other % 32;
  Trend within = *trend;

  if (op == BB_RV32_DIV || op == BB_RV32_REM || op == BB_RV32_MULH)
    within = keep_within (within, value | (other & SIGN), 0, G_MAXINT32);
  else if (op != BB_RV32_MUL && op != BB_RV32_SLL)
    within = unwrapped (trend, value, op == BB_RV32_SRA);
  switch (op)
    {
    case BB_RV32_AND:
    case BB_RV32_OR:
    case BB_RV32_XOR:
      return mask_bits (op, *trend, value, other);
    case BB_RV32_MUL:
      return multiply (trend, other);
    case BB_RV32_SLL:
      return multiply (trend, power);
    case BB_RV32_SRL:
    case BB_RV32_SRA:
      return divide (within, value % power, power);
    case BB_RV32_MULH:
    case BB_RV32_MULHU:
      return divide (scale (within, other), value * other, (guint64) 1 << 32);
    case BB_RV32_DIV:
    case BB_RV32_DIVU:
      return divide (within, value % other, other);
    case BB_RV32_REM:
    case BB_RV32_REMU:
      return keep_within (within, value % other, 0, other - 1);
    default:
      return bb_rv32_trend_steady (1);
    }
}

/* Floats. Between two powers of two, their bits count in equal steps. */

/* How much the float grows when its bits go up by one. */
static double
float_step (guint32 bits)
{
  return copysign (ldexp (1, (int) bb_rv32_bits (bits, FRACTION_BITS, 8) - 150),
                   bb_rv32_to_float (bits));
}

/* The same trend, for as long as the float is normal and lies between the same powers of two. */
static Trend
keep_exponent (Trend trend, guint32 bits)
{
  if (!isnormal (bb_rv32_to_float (bits)))
    trend.rounds = 1;
  return keep_within (trend, bits & FRACTION, 1, FRACTION);
}

/* Of the result, which before it is rounded grows by @slope when the operand's bits go up by one.
 */
static Trend
round_float (Trend operand, double slope, guint32 result)
{
  Trend trend = scale (operand, slope / float_step (result));

  if (!isfinite (slope))
    return bb_rv32_trend_steady (1);
  trend.low -= 1 + MARGIN;
  trend.high += 1 + MARGIN;
  return keep_exponent (trend, result);
}

/* Rounding repeats after two steps, so a sum that keeps pace for one round does so for all. */
static Trend
add_floats (const BbRv32Step *step, const Trend *trend, gboolean is_second, int sign)
{
  guint32 bits = is_second ? step->b.value : step->a.value;
  Trend operand = keep_exponent (*trend, bits);
  guint32 rate = bb_rv32_trend_is_exact (trend) ? (gint32) trend->rate : 0;
  guint32 next = bb_rv32_step_calculate (step, step->a.value + (is_second ? 0 : rate),
                                         step->b.value + (is_second ? rate : 0));

  if (rate != 0 && sign * float_step (bits) == float_step (step->value)
      && next == step->value + rate)
    return keep_exponent (operand, step->value);
  return round_float (operand, sign * float_step (bits), step->value);
}

/* The order of two floats stays while the one that moves keeps its sign and its side of the other's
 * size. */
static guint32
floats_stay_in_order (const Trend *trend, guint32 bits, guint32 other)
{
  gint64 size = bits & ~SIGN, limit = MIN (other & ~SIGN, INFINITE);

  return keep_within (*trend, size, size < limit ? 0 : limit + 1,
                      size < limit ? limit - 1 : INFINITE)
      .rounds;
}

/* @trend is that of one operand, and the other does not move. */
static Trend
follow_float (const BbRv32Step *step, const Trend *trend, gboolean is_second)
{
  guint32 bits = is_second ? step->b.value : step->a.value;
  guint32 other = is_second ? step->a.value : step->b.value;
  double factor = bb_rv32_to_float (other);

  switch (step->detail >> 25)
    {
    case BB_RV32_F_ADD:
      return add_floats (step, trend, is_second, 1);
    case BB_RV32_F_SUBTRACT:
      return add_floats (step, trend, is_second, is_second ? -1 : 1);
    case BB_RV32_F_MULTIPLY:
      return round_float (keep_exponent (*trend, bits), float_step (bits) * factor, step->value);
    case BB_RV32_F_DIVIDE:
      if (is_second || factor == 0)
        return bb_rv32_trend_steady (1);
      return round_float (keep_exponent (*trend, bits), float_step (bits) / factor, step->value);
    case BB_RV32_F_FROM_INTEGER:
      return round_float (unwrapped (trend, bits, bb_rv32_bits (step->detail, 20, 5) == 0), 1,
                          step->value);
    case BB_RV32_F_COMPARE:
      return bb_rv32_trend_steady (floats_stay_in_order (trend, bits, other));
    default:
      return bb_rv32_trend_steady (1);
    }
}

/* Doubles. Their words follow no trend, so these trends are of the numbers that they stand for. */

typedef struct
{
  const BbRv32Tape *tape;
  const Trend *trends;
} Past;

typedef struct
{
  double value;
  Trend trend;
} Number;

static Trend follow_number (const Past *past, const BbRv32Step *step, guint depth);

static guint32
words_steady (const Past *past, BbRv32Operand low, BbRv32Operand high)
{
  return MIN (past->trends[low.step].steady, past->trends[high.step].steady);
}

static Number
find_number (const Past *past, BbRv32Operand low, BbRv32Operand high, guint depth)
{
  const BbRv32Step *made_low = &past->tape->steps[low.step],
                   *made_high = &past->tape->steps[high.step];
  guint32 steady = words_steady (past, low, high);
  Number number = { bb_rv32_to_double (bb_rv32_join (low.value, high.value)),
                    bb_rv32_trend_steady (steady) };
  Trend trend = number.trend;
  double size;

  if (depth == DEEPEST_DOUBLE || steady >= BB_RV32_ALL_ROUNDS)
    return number;
  if (made_high == made_low + 1 && made_high->op == BB_RV32_DOUBLE_HIGH)
    trend = follow_number (past, made_low, depth + 1);
  else if (made_low->op == BB_RV32_INPUT && made_high->op == BB_RV32_INPUT)
    {
      const BbRv32Input *inputs[] = { &past->tape->inputs[made_low->detail],
                                      &past->tape->inputs[made_high->detail] };
      Number next = find_number (past, inputs[0]->next, inputs[1]->next, depth + 1);

      if (inputs[0]->size == 4 && inputs[1]->size == 4)
        trend = delay (&next.trend, next.value - number.value);
    }
  size =
      fabs (number.value) + fabs (trend.rate) * trend.rounds + fabs (trend.low) + fabs (trend.high);
  if (size < LARGEST_DOUBLE && trend.rounds > steady)
    {
      double error = size * DOUBLE_ERROR + 1 / LARGEST_DOUBLE;

      number.trend =
          (Trend){ trend.rate, trend.low - error, trend.high + error, trend.rounds, steady };
    }
  return number;
}

static Trend
scale_while (Trend trend, double factor, guint32 rounds)
{
  trend.rounds = MIN (trend.rounds, rounds);
  return scale (trend, factor);
}

static Trend
follow_arithmetic (const Past *past, const BbRv32Step *step, guint depth)
{
  Number a = find_number (past, step->a, step->a_high, depth);
  Number b = find_number (past, step->b, step->b_high, depth);

  if (step->detail == BB_DOUBLE_MULTIPLY && a.trend.steady > b.trend.steady)
    return scale_while (b.trend, a.value, a.trend.steady);
  if (step->detail == BB_DOUBLE_MULTIPLY)
    return scale_while (a.trend, b.value, b.trend.steady);
  if (step->detail == BB_DOUBLE_DIVIDE)
    return scale_while (a.trend, 1 / b.value, fabs (b.value) < LARGEST_DOUBLE ? b.trend.steady : 1);
  return add (&a.trend, &b.trend, step->detail == BB_DOUBLE_ADD ? 1 : -1);
}

/* Before it is rounded. */
static Trend
follow_number (const Past *past, const BbRv32Step *step, guint depth)
{
  const Trend *low = &past->trends[step->a.step];

  switch (step->detail)
    {
    case BB_DOUBLE_ADD ... BB_DOUBLE_DIVIDE:
      return follow_arithmetic (past, step, depth);
    case BB_DOUBLE_FROM_INT32 ... BB_DOUBLE_FROM_UINT64:
      return scale_while (unwrapped (low, step->a.value, step->detail == BB_DOUBLE_FROM_INT32), 1,
                          past->trends[step->a_high.step].steady);
    case BB_DOUBLE_FROM_FLOAT:
      return scale (keep_exponent (*low, step->a.value), float_step (step->a.value));
    default:
      return bb_rv32_trend_steady (1);
    }
}

static guint32
numbers_stay_in_order (Number a, Number b)
{
  Trend apart = scale (add (&a.trend, &b.trend, -1), a.value > b.value ? 1 : -1);
  double room = fabs (a.value - b.value) * (1 - DOUBLE_ERROR) + apart.low;

  if (!(room > 0))
    return 1;
  return apart.rate >= 0 ? apart.rounds : (guint32) CLAMP (room / -apart.rate, 1, apart.rounds);
}

/* Cutting off the fraction is rounding down, as long as the number is not negative. */
static Trend
cut_fraction (Number number, guint32 whole)
{
  Trend trend = scale (number.trend, 1);

  if (!(number.value >= 0 && number.value < G_MAXINT32))
    return bb_rv32_trend_steady (1);
  trend.low += number.value - whole - 1 - MARGIN;
  trend.high += number.value - whole + MARGIN;
  return keep_within (trend, whole, 0, G_MAXINT32);
}

Trend
bb_rv32_trend_of_double (const BbRv32Step *step, const BbRv32Tape *tape, const Trend *trends)
{
  const Past past = { tape, trends };
  guint32 steady = MIN (words_steady (&past, step->a, step->a_high),
                        words_steady (&past, step->b, step->b_high));
  Number a;

  if (bb_rv32_double_shapes[step->detail].words_given == 2)
    return bb_rv32_trend_steady (steady);
  a = find_number (&past, step->a, step->a_high, 0);
  if (step->detail == BB_DOUBLE_COMPARE)
    return finish (bb_rv32_trend_steady (
                       numbers_stay_in_order (a, find_number (&past, step->b, step->b_high, 0))),
                   steady);
  return finish (step->detail == BB_DOUBLE_TO_FLOAT ? round_float (a.trend, 1, step->value)
                                                    : cut_fraction (a, step->value),
                 steady);
}

/* Steps */

static gboolean
takes_either_order (BbRv32Op op)
{
  return op == BB_RV32_AND || op == BB_RV32_OR || op == BB_RV32_XOR || op == BB_RV32_MUL
         || op == BB_RV32_MULH || op == BB_RV32_MULHU || op == BB_RV32_FLOAT;
}

/* Holds the steadier operand still, for as long as it is, and follows the other. */
static Trend
follow_one (const BbRv32Step *step, const Trend *a, const Trend *b)
{
  gboolean is_second = b->steady < a->steady && takes_either_order (step->op);
  guint32 still = is_second ? a->steady : b->steady;
  Trend trend;

  if (step->op == BB_RV32_FLOAT)
    trend = follow_float (step, is_second ? b : a, is_second);
  else if (is_second)
    trend = follow_integer (step->op, b, step->b.value, step->a.value);
  else
    trend = follow_integer (step->op, a, step->a.value, step->b.value);
  trend.rounds = MIN (trend.rounds, still);
  return trend;
}

static Trend
follow (const BbRv32Step *step, const Trend *a, const Trend *b)
{
  switch (step->op)
    {
    case BB_RV32_ADD:
    case BB_RV32_ADD_TO_SP:
      return add (a, b, 1);
    case BB_RV32_SUB:
    case BB_RV32_SUB_FROM_SP:
      return add (a, b, -1);
    case BB_RV32_BEQ:
    case BB_RV32_BNE:
      return bb_rv32_trend_steady (stays_equal_or_not (a, b, step->a.value - step->b.value));
    case BB_RV32_BLT:
    case BB_RV32_BGE:
    case BB_RV32_SLT:
      return bb_rv32_trend_steady (stays_in_order (step, a, b, TRUE));
    case BB_RV32_BLTU:
    case BB_RV32_BGEU:
    case BB_RV32_SLTU:
      return bb_rv32_trend_steady (stays_in_order (step, a, b, FALSE));
    default:
      return follow_one (step, a, b);
    }
}

Trend
bb_rv32_trend_of_step (const BbRv32Step *step, const Trend *a, const Trend *b)
{
  guint32 steady = MIN (a->steady, b->steady);

  if (a->grain >= 32 && b->grain >= 32)
    return bb_rv32_trend_steady (steady);
  return finish (follow (step, a, b), steady);
}

Trend
bb_rv32_trend_of_counter (gint32 rate)
{
  return finish ((Trend){ rate, .rounds = BB_RV32_ALL_ROUNDS }, 1);
}

Trend
bb_rv32_trend_delay (const Trend *trend, gint32 moved)
{
  Trend delayed = delay (trend, moved);

  delayed.grain = MIN (trend->grain, count_zeros (moved));
  return finish (delayed, moved == 0 ? trend->steady : 1);
}

Trend
bb_rv32_trend_of_clock (const BbRv32Reading *reading, BbTime period, gboolean high)
{
  const BbRv32Dial *dial = &reading->dial;
  Trend trend = divide ((Trend){ (double) period, .rounds = BB_RV32_ALL_ROUNDS },
                        (reading->when - dial->origin) % dial->tick, dial->tick);
  guint64 count = bb_rv32_dial_ticks (dial, reading->when) * dial->times;

  trend = finish (divide (scale (trend, dial->times), count % dial->per, dial->per), 1);
  if (high)
    return bb_rv32_trend_steady (unwrapped (&trend, count / dial->per, FALSE).rounds);
  return trend;
}
