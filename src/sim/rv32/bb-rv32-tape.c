#include "sim/rv32/bb-rv32-tape.h"

#include "sim/rv32/bb-rv32-double.h"
#include "sim/rv32/bb-rv32-float.h"
#include "sim/rv32/bb-rv32-questions.h"

#define MOST_WORDS 1024
#define STEPS_PER_INSTRUCTION 16 /* at most */
#define UNSEEN G_MAXUINT16

enum
{
  F0 = BB_RV32_SINK + 1,
  N_REGISTERS = F0 + 32,
};

/* A word of RAM that the round has used. Each byte is one of the four of a step. */
typedef struct
{
  guint32 number;
  guint16 steps[4];
  guint8 parts[4];
} Word;

/* What the outside told the round. A clock's value is a step instead. */
typedef struct
{
  gboolean is_reading;
  guint64 value;
} Answer;

typedef struct
{
  BbRv32Tape tape;
  BbRv32 *rv;
  BbTime period;   /* 0 unless the tape holds a whole round */
  BbContext start; /* of that round */
  guint n_answers;
  Answer answers[BB_RV32_MOST_QUESTIONS];
  guint16 registers[N_REGISTERS]; /* the step whose value each holds */
  guint16 *word_at;               /* for each word of RAM, its place in @words from 1 */
  guint n_words;
  Word words[MOST_WORDS];
} Recorder;

BbRv32Tape *
bb_rv32_tape_new (BbRv32 *rv)
{
  Recorder *self = g_new0 (Recorder, 1);

  self->rv = rv;
  self->word_at = g_new0 (guint16, rv->cpu.ram_size / 4);
  return &self->tape;
}

void
bb_rv32_tape_free (BbRv32Tape *tape)
{
  g_free (((Recorder *) tape)->word_at);
  g_free (tape);
}

/* Steps */

guint32
bb_rv32_step_calculate (const BbRv32Step *step, guint64 a, guint64 b)
{
  if (bb_rv32_step_is_double (step))
    return bb_rv32_double_calculate (step->detail, a, b) >> (step->op == BB_RV32_DOUBLE ? 0 : 32);
  return step->op == BB_RV32_FLOAT ? bb_rv32_float_calculate (step->detail, a, b)
                                   : bb_rv32_calculate (step->op, a, b);
}

guint32
bb_rv32_step_read (const BbRv32Tape *tape, const BbRv32Step *step, BbTime later)
{
  const BbRv32Reading *reading = &tape->readings[step->detail];

  return bb_rv32_dial_show (&reading->dial, reading->when + later)
         >> (step->op == BB_RV32_CLOCK_HIGH ? 32 : 0);
}

static BbRv32Operand
add_step (Recorder *self, BbRv32Step step)
{
  self->tape.steps[self->tape.n_steps] = step;
  return (BbRv32Operand){ self->tape.n_steps++, step.value };
}

static BbRv32Operand
fixed (guint32 value)
{
  return (BbRv32Operand){ 0, value };
}

static BbRv32Operand
combine (Recorder *self, BbRv32Op op, BbRv32Operand a, BbRv32Operand b)
{
  const BbRv32Step *made_b = &self->tape.steps[b.step];
  guint32 value = bb_rv32_calculate (op, a.value, b.value);

  if (a.step == 0 && b.step == 0)
    return fixed (value);
  if (op == BB_RV32_ADD && b.step == 0 && b.value == 0)
    return a;
  /* A borrow, `a < a - c`, is `a < c`. Trends would not see that both sides waver alike. */
  if (op == BB_RV32_SLTU && a.step != 0 && made_b->op == BB_RV32_SUB && made_b->a.step == a.step)
    b = made_b->b;
  return add_step (self, (BbRv32Step){ op, .value = value, .a = a, .b = b });
}

static guint
add_input (Recorder *self, guint32 place, guint size, guint32 value)
{
  guint step =
      add_step (self, (BbRv32Step){ BB_RV32_INPUT, .value = value, .detail = self->tape.n_inputs })
          .step;

  self->tape.inputs[self->tape.n_inputs++] = (BbRv32Input){ step, place, size };
  return step;
}

static guint32
decide_by (Recorder *self, BbRv32Operand operand)
{
  self->tape.steps[operand.step].decides = TRUE;
  return operand.value;
}

/* Registers and memory */

static guint32 *
locate (const Recorder *self, guint number)
{
  BbContext *regs = &self->rv->cpu.regs;

  return number < F0 ? &regs->x[number] : &regs->f[number - F0];
}

static BbRv32Operand
get (Recorder *self, guint number)
{
  guint32 value = *locate (self, number);

  if (self->registers[number] == UNSEEN)
    self->registers[number] = add_input (self, number, 4, value);
  return (BbRv32Operand){ self->registers[number], value };
}

static void
set (Recorder *self, guint number, guint step)
{
  self->registers[number != 0 ? number : BB_RV32_SINK] = step;
}

static gboolean
is_in_ram (const Recorder *self, guint32 address, guint size)
{
  return (guint64) (address - BB_RAM_BASE) + size <= self->rv->cpu.ram_size;
}

static Word *
find_word (Recorder *self, guint32 address)
{
  guint32 number = (address - BB_RAM_BASE) / 4;

  if (self->word_at[number] == 0)
    {
      self->words[self->n_words++] = (Word){ number, { UNSEEN, UNSEEN, UNSEEN, UNSEEN } };
      self->word_at[number] = self->n_words;
    }
  return &self->words[self->word_at[number] - 1];
}

static void
store (Recorder *self, guint32 address, guint size, guint step)
{
  for (guint i = 0; i < size; i++)
    {
      Word *word = find_word (self, address + i);

      word->steps[(address + i) % 4] = step;
      word->parts[(address + i) % 4] = i;
    }
}

static guint32
peek (const Recorder *self, guint32 address, guint size)
{
  const guint8 *bytes = self->rv->cpu.memory + (address - BB_FLASH_BASE);
  guint32 value = 0;

  for (guint i = 0; i < size; i++)
    value |= (guint32) bytes[i] << 8 * i;
  return value;
}

/* Only the lowest @size bytes of the result count. Bytes of several steps have to stay the same. */
static BbRv32Operand
load (Recorder *self, guint32 address, guint size)
{
  guint step = find_word (self, address)->steps[address % 4];
  guint part = find_word (self, address)->parts[address % 4];
  gboolean is_one_piece = TRUE;
  guint32 value = peek (self, address, size);

  for (guint i = 1; i < size; i++)
    {
      const Word *word = find_word (self, address + i);

      is_one_piece &= word->steps[(address + i) % 4] == step
                      && (step == UNSEEN || word->parts[(address + i) % 4] == part + i);
    }
  if (is_one_piece && step == UNSEEN)
    store (self, address, size, step = add_input (self, address, size, value));
  if (is_one_piece && step != 0)
    {
      BbRv32Operand whole = { step, self->tape.steps[step].value };

      return part == 0 ? whole : combine (self, BB_RV32_SRL, whole, fixed (8 * part));
    }
  for (guint i = 0; i < size; i++)
    {
      const guint16 *source = &find_word (self, address + i)->steps[(address + i) % 4];

      if (*source == UNSEEN)
        store (self, address + i, 1, add_input (self, address + i, 1, (guint8) (value >> 8 * i)));
      self->tape.steps[*source].decides = TRUE;
    }
  return fixed (value);
}

/* Instructions, each before it runs */

/* Flash never changes, and the pins do not until the next event. */
static void
note_load (Recorder *self, BbRv32Insn insn)
{
  guint32 address = decide_by (self, get (self, insn.rs1)) + insn.imm;
  guint size = bb_rv32_access_size (insn.op);
  BbRv32Operand spare = fixed (32 - 8 * size);
  BbRv32Operand result = is_in_ram (self, address, size) ? load (self, address, size) : fixed (0);

  if (insn.op == BB_RV32_LB || insn.op == BB_RV32_LH)
    result = combine (self, BB_RV32_SRA, combine (self, BB_RV32_SLL, result, spare), spare);
  else if (size < 4)
    result = combine (self, BB_RV32_AND, result, fixed (G_MAXUINT32 >> spare.value));
  set (self, insn.op == BB_RV32_FLW ? F0 + insn.rd : insn.rd, result.step);
}

static void
note_store (Recorder *self, BbRv32Insn insn)
{
  guint32 address = decide_by (self, get (self, insn.rs1)) + insn.imm;
  guint size = bb_rv32_access_size (insn.op);
  BbRv32Operand source = get (self, insn.op == BB_RV32_FSW ? F0 + insn.rs2 : insn.rs2);

  if (is_in_ram (self, address, size))
    store (self, address, size, source.step);
  else
    decide_by (self, source);
}

static gboolean
note_arithmetic (Recorder *self, BbRv32Insn insn)
{
  BbRv32Operand b = insn.rs2 != 0 ? get (self, insn.rs2) : fixed (insn.imm);
  BbRv32Operand result;

  if (insn.op >= BB_RV32_DIV && decide_by (self, b) == 0)
    return FALSE;
  result = combine (self, insn.op, get (self, insn.rs1), b);
  if (insn.rd == BB_RV32_SP)
    decide_by (self, result);
  set (self, insn.rd, result.step);
  return TRUE;
}

static gboolean
note_float (Recorder *self, BbRv32Insn insn)
{
  guint32 word = insn.imm;
  BbRv32FloatShape shape = bb_rv32_float_shape (word);
  BbRv32Step step = { BB_RV32_FLOAT, .detail = word };
  guint result = 0;

  if (self->rv->cpu.regs.fcsr >> BB_RV32_ROUNDING_SHIFT != 0)
    return FALSE;
  step.a = get (self, shape.takes_integer ? insn.rs1 : F0 + insn.rs1);
  step.b = shape.n_operands > 1 ? get (self, F0 + insn.rs2) : fixed (0);
  if (shape.n_operands > 2)
    {
      decide_by (self, step.a);
      decide_by (self, step.b);
      decide_by (self, get (self, F0 + (word >> 27)));
    }
  else if (shape.only_copies)
    result = step.a.step;
  else
    {
      step.value = bb_rv32_step_calculate (&step, step.a.value, step.b.value);
      result = add_step (self, step).step;
    }
  set (self, shape.gives_integer ? insn.rd : F0 + insn.rd, result);
  return TRUE;
}

static gboolean
note_double (Recorder *self, BbDoubleOp op)
{
  BbRv32DoubleShape shape = bb_rv32_double_shapes[op];
  BbRv32Step step = { .detail = op };
  BbRv32Operand *words[] = { &step.a, &step.a_high, &step.b, &step.b_high };

  for (guint i = 0; i < shape.words_taken; i++)
    *words[i] = get (self, BB_RV32_A0 + i);
  for (guint i = 0; i < shape.words_given; i++)
    {
      step.op = i == 0 ? BB_RV32_DOUBLE : BB_RV32_DOUBLE_HIGH;
      step.value = bb_rv32_step_calculate (&step, bb_rv32_join (step.a.value, step.a_high.value),
                                           bb_rv32_join (step.b.value, step.b_high.value));
      set (self, BB_RV32_A0 + i, add_step (self, step).step);
    }
  return self->rv->cpu.regs.fcsr >> BB_RV32_ROUNDING_SHIFT == 0;
}

/* Returns FALSE for one that cannot be written down. */
static gboolean
note (Recorder *self, BbRv32Insn insn)
{
  switch (insn.op)
    {
    case BB_RV32_ADD ... BB_RV32_REMU:
      return note_arithmetic (self, insn);
    case BB_RV32_FADD ... BB_RV32_FLOAT:
      return note_float (self, insn);
    case BB_RV32_DOUBLE:
      return note_double (self, insn.imm);
    case BB_RV32_LB ... BB_RV32_LHU:
    case BB_RV32_FLW:
      note_load (self, insn);
      return TRUE;
    case BB_RV32_SB ... BB_RV32_SW:
    case BB_RV32_FSW:
      note_store (self, insn);
      return TRUE;
    case BB_RV32_BEQ ... BB_RV32_BGEU:
      decide_by (self, combine (self, insn.op, get (self, insn.rs1), get (self, insn.rs2)));
      return TRUE;
    case BB_RV32_JUMP ... BB_RV32_RETURN:
    case BB_RV32_CSR:
      if (insn.op == BB_RV32_CSR || insn.op >= BB_RV32_JALR)
        decide_by (self, get (self, insn.rs1));
      decide_by (self, get (self, BB_RV32_SP));
      set (self, insn.rd, 0);
      return TRUE;
    case BB_RV32_ECALL:
      for (guint i = 0; i < BB_RV32_N_ARGUMENTS; i++)
        decide_by (self, get (self, BB_RV32_A0 + i));
      decide_by (self, get (self, BB_RV32_A7));
      set (self, BB_RV32_A0, 0);
      set (self, BB_RV32_A1, 0);
      return TRUE;
    default:
      return FALSE;
    }
}

static Answer
answer_to (const BbRv32Question *question)
{
  return bb_rv32_question_is_reading (question) ? (Answer){ TRUE }
                                                : (Answer){ FALSE, question->answer };
}

/* After the call. */
static void
note_answer (Recorder *self, const BbRv32Question *question)
{
  BbRv32 *rv = self->rv;

  self->answers[self->n_answers++] = answer_to (question);
  if (!bb_rv32_question_is_reading (question))
    return;
  for (guint half = 0; half < 2; half++)
    set (self, BB_RV32_A0 + half,
         add_step (self, (BbRv32Step){ BB_RV32_CLOCK_LOW + half, FALSE,
                                       rv->cpu.regs.x[BB_RV32_A0 + half], self->tape.n_readings })
             .step);
  self->tape.readings[self->tape.n_readings++] = question->reading;
}

/* The round */

static gboolean
only_waits (BbRv32 *rv)
{
  return !rv->trial.wants_to_act && !bb_rv32_is_interrupted (rv);
}

/* Runs the firmware up to @until, or until it has been told something. */
static gboolean
step_to (BbRv32 *rv, BbTime until)
{
  bb_rv32_step (rv, until);
  return only_waits (rv);
}

static gboolean
is_at_start (const Recorder *self)
{
  const BbContext *regs = &self->rv->cpu.regs;

  return regs->pc == self->start.pc && regs->fcsr == self->start.fcsr
         && regs->masked == self->start.masked;
}

static gboolean
has_room (const Recorder *self)
{
  return self->tape.n_steps + STEPS_PER_INSTRUCTION <= BB_RV32_MOST_STEPS
         && self->tape.n_readings < BB_RV32_MOST_READINGS && self->n_words + 2 <= MOST_WORDS
         && self->n_answers < BB_RV32_MOST_QUESTIONS;
}

static gboolean
run_until (Recorder *self, BbTime due)
{
  BbRv32 *rv = self->rv;
  BbRv32Questions *questions = &rv->skipper.questions;

  questions->count = 0;
  while (rv->cpu.time < due)
    {
      if (!has_room (self) || !note (self, bb_rv32_cpu_peek (&rv->cpu))
          || !step_to (rv, rv->cpu.time + 1))
        return FALSE;
      if (questions->count > self->n_answers)
        note_answer (self, &questions->list[self->n_answers]);
    }
  return rv->cpu.time == due;
}

static gboolean
close_round (Recorder *self)
{
  for (guint i = 0; i < self->tape.n_inputs; i++)
    {
      BbRv32Input *input = &self->tape.inputs[i];

      if (!has_room (self))
        return FALSE;
      input->next = input->place < N_REGISTERS ? get (self, input->place)
                                               : load (self, input->place, input->size);
    }
  return TRUE;
}

static gboolean
write_down (Recorder *self, BbTime period)
{
  BbRv32Cpu *cpu = &self->rv->cpu;
  gboolean only_waited;

  while (self->n_words > 0)
    self->word_at[self->words[--self->n_words].number] = 0;
  memset (self->registers, 0xff, sizeof self->registers);
  self->registers[0] = self->tape.n_inputs = self->tape.n_readings = self->n_answers = 0;
  self->tape.n_steps = 1;
  self->start = cpu->regs;

  cpu->is_stepping = TRUE;
  only_waited = run_until (self, cpu->time + period);
  cpu->is_stepping = FALSE;
  return only_waited && is_at_start (self) && close_round (self);
}

/* Writing down is slow. A round that is told the same and decides the same goes the way of the one
 * on the tape, so it can run at full speed, and the steps only take new values. */

static gboolean
reach_start (Recorder *self)
{
  BbRv32 *rv = self->rv;
  BbTime latest = rv->cpu.time + self->period;

  while (!is_at_start (self) || rv->cpu.regs.x[BB_RV32_RA] != self->start.x[BB_RV32_RA])
    if (rv->cpu.time >= latest || !step_to (rv, rv->cpu.time + 1))
      return FALSE;
  return TRUE;
}

static gboolean
renew (BbRv32Step *step, guint32 value)
{
  gboolean goes_the_same_way = !step->decides || step->value == value;

  step->value = value;
  return goes_the_same_way;
}

static gboolean
renew_inputs (Recorder *self)
{
  for (guint i = 0; i < self->tape.n_inputs; i++)
    {
      const BbRv32Input *input = &self->tape.inputs[i];

      if (!renew (&self->tape.steps[input->step], input->place < N_REGISTERS
                                                      ? *locate (self, input->place)
                                                      : peek (self, input->place, input->size)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
hears_the_same (Recorder *self)
{
  BbRv32 *rv = self->rv;
  BbTime due = rv->cpu.time + self->period;
  BbRv32Questions *questions = &rv->skipper.questions;
  BbRv32Reading *reading = self->tape.readings;

  questions->count = 0;
  while (rv->cpu.time < due)
    if (!step_to (rv, due))
      return FALSE;
  if (rv->cpu.time != due || questions->count != self->n_answers || !is_at_start (self))
    return FALSE;
  for (guint i = 0; i < self->n_answers; i++)
    {
      Answer answer = answer_to (&questions->list[i]);

      if (answer.is_reading != self->answers[i].is_reading
          || answer.value != self->answers[i].value)
        return FALSE;
      if (answer.is_reading)
        *reading++ = questions->list[i].reading;
    }
  return TRUE;
}

static guint32
renew_operand (const BbRv32Tape *tape, BbRv32Operand *operand)
{
  if (operand->step != 0)
    operand->value = tape->steps[operand->step].value;
  return operand->value;
}

static guint64
renew_words (const BbRv32Tape *tape, BbRv32Operand *low, BbRv32Operand *high)
{
  return bb_rv32_join (renew_operand (tape, low), renew_operand (tape, high));
}

static gboolean
renew_steps (BbRv32Tape *tape)
{
  for (BbRv32Step *step = tape->steps + 1; step < tape->steps + tape->n_steps; step++)
    if (step->op != BB_RV32_INPUT
        && !renew (step,
                   bb_rv32_step_is_reading (step)
                       ? bb_rv32_step_read (tape, step, 0)
                       : bb_rv32_step_calculate (step, renew_words (tape, &step->a, &step->a_high),
                                                 renew_words (tape, &step->b, &step->b_high))))
      return FALSE;
  for (guint i = 0; i < tape->n_inputs; i++)
    renew_operand (tape, &tape->inputs[i].next);
  return TRUE;
}

gboolean
bb_rv32_tape_record (BbRv32Tape *tape, BbTime period)
{
  Recorder *self = (Recorder *) tape;

  if (self->period == period && reach_start (self) && renew_inputs (self) && hears_the_same (self)
      && renew_steps (tape))
    return TRUE;
  self->period = only_waits (self->rv) && write_down (self, period) ? period : 0;
  return self->period != 0;
}

void
bb_rv32_tape_store (BbRv32Tape *tape, const guint32 *values)
{
  Recorder *self = (Recorder *) tape;
  guint8 *ram = self->rv->cpu.memory + BB_RV32_FLASH_SIZE;

  for (guint i = 0; i < N_REGISTERS; i++)
    if (self->registers[i] != 0 && self->registers[i] != UNSEEN)
      *locate (self, i) = values[self->registers[i]];
  for (const Word *word = self->words; word < self->words + self->n_words; word++)
    for (guint i = 0; i < 4; i++)
      if (word->steps[i] != 0 && word->steps[i] != UNSEEN)
        ram[4 * word->number + i] = values[word->steps[i]] >> 8 * word->parts[i];
}
