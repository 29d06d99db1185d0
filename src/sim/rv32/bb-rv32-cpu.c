#include "sim/rv32/bb-rv32-cpu.h"

#include "sim/rv32/bb-rv32-double.h"
#include "sim/rv32/bb-rv32-float.h"

#define STACK_ALIGNMENT 16
#define LONGEST_RUN 3 /* of instructions that share a way */

/* Memory */

static guint32 *
ram_words (const BbRv32Cpu *cpu)
{
  return (guint32 *) (gpointer) (cpu->memory + BB_RV32_FLASH_SIZE);
}

void
bb_rv32_cpu_init (BbRv32Cpu *cpu, GBytes *flash, const BbImageHeader *header, guint32 hz)
{
  guint32 ram_size = header->ram_end - BB_RAM_BASE;
  gsize words = ram_size / 4 + ram_size / STACK_ALIGNMENT + 1;

  *cpu = (BbRv32Cpu){ .period = (BB_SECOND + hz / 2) / hz,
                      .memory = g_malloc0 (BB_RV32_FLASH_SIZE + 4 * words),
                      .ram_size = ram_size,
                      .n_insns = (header->text_end - BB_FLASH_BASE) / 4,
                      .changes = g_new (BbRv32Change, words),
                      .is_changed = g_malloc0 (words) };
  cpu->code = g_new0 (BbRv32Insn, cpu->n_insns + LONGEST_RUN);
  cpu->ways = g_new0 (gint64, cpu->n_insns + LONGEST_RUN);
  memcpy (cpu->memory, g_bytes_get_data (flash, NULL), g_bytes_get_size (flash));
}

void
bb_rv32_cpu_clear (BbRv32Cpu *cpu)
{
  g_free (cpu->memory);
  g_free (cpu->code);
  g_free (cpu->ways);
  g_free (cpu->changes);
  g_free (cpu->is_changed);
  g_free (cpu->trapped_ops);
}

BbRv32Insn
bb_rv32_cpu_peek (const BbRv32Cpu *cpu)
{
  guint32 offset = cpu->regs.pc - BB_FLASH_BASE;

  if (offset % 4 != 0 || offset / 4 >= cpu->n_insns)
    return (BbRv32Insn){ BB_RV32_ILLEGAL };
  if (cpu->code[offset / 4].op == BB_RV32_UNDECODED)
    return bb_rv32_decode (cpu->memory, BB_FLASH_BASE, offset / 4, cpu->n_insns);
  return bb_rv32_cpu_next (cpu);
}

/* Traps */

/* A far call is two instructions that run as one, unless the second has a trap. */
static void
decode_for_traps (BbRv32Cpu *cpu, guint32 index, gboolean trapped)
{
  BbRv32Insn insn = bb_rv32_decode (cpu->memory, BB_FLASH_BASE, index, cpu->n_insns);

  if (insn.op == BB_RV32_FAR_CALL && cpu->code[index + 1].op == BB_RV32_AT_TRAP)
    insn = bb_rv32_decode (cpu->memory, BB_FLASH_BASE, index, index + 1);
  cpu->trapped_ops[index] = insn.op;
  insn.op = trapped ? BB_RV32_AT_TRAP : insn.op;
  cpu->code[index] = insn;
}

void
bb_rv32_cpu_set_trap (BbRv32Cpu *cpu, guint32 index, gboolean on)
{
  if (cpu->trapped_ops == NULL)
    cpu->trapped_ops = g_malloc0 (cpu->n_insns);
  decode_for_traps (cpu, index, on);
  if (index > 0)
    decode_for_traps (cpu, index - 1, cpu->code[index - 1].op == BB_RV32_AT_TRAP);
  for (guint32 i = index - MIN (index, LONGEST_RUN); i <= index; i++)
    cpu->ways[i] = 0;
}

/* The journal */

static inline void
note_change (BbRv32Cpu *cpu, guint32 word)
{
  if (cpu->is_changed[word])
    return;
  cpu->is_changed[word] = TRUE;
  cpu->changes[cpu->n_changes++] = (BbRv32Change){ word, ram_words (cpu)[word] };
}

void
bb_rv32_journal_start (BbRv32Cpu *cpu)
{
  cpu->journal_is_on = TRUE;
}

void
bb_rv32_journal_mark (BbRv32Cpu *cpu)
{
  for (guint i = 0; i < cpu->n_changes; i++)
    cpu->changes[i].marked = ram_words (cpu)[cpu->changes[i].word];
}

gboolean
bb_rv32_journal_is_at_mark (const BbRv32Cpu *cpu)
{
  for (guint i = 0; i < cpu->n_changes; i++)
    if (cpu->changes[i].marked != ram_words (cpu)[cpu->changes[i].word])
      return FALSE;
  return TRUE;
}

void
bb_rv32_journal_stop (BbRv32Cpu *cpu)
{
  for (guint i = 0; i < cpu->n_changes; i++)
    cpu->is_changed[cpu->changes[i].word] = FALSE;
  cpu->n_changes = 0;
  cpu->journal_is_on = FALSE;
}

/* Calls. Every function that calls has a frame, so no two open calls share a stack pointer. */

static inline guint32
call_word (const BbRv32Cpu *cpu, guint32 ram_offset)
{
  return cpu->ram_size / 4 + ram_offset / STACK_ALIGNMENT;
}

static inline void
note_call (BbRv32Cpu *cpu, guint32 address)
{
  guint32 offset = cpu->regs.x[BB_RV32_SP] - BB_RAM_BASE;

  if (G_UNLIKELY (offset >= cpu->ram_size))
    return;
  if (G_UNLIKELY (cpu->journal_is_on))
    note_change (cpu, call_word (cpu, offset));
  ram_words (cpu)[call_word (cpu, offset)] = address;
}

/* The calls that were made with the stack pointer between @from and the stack's top. */
static guint32 *
calls_above (const BbRv32Cpu *cpu, guint32 from, guint *count)
{
  guint32 first = call_word (cpu, MIN (from - BB_RAM_BASE, cpu->ram_size));
  guint32 end = call_word (cpu, MIN (cpu->regs.stack_top - BB_RAM_BASE, cpu->ram_size));

  *count = MAX (first, end) - first;
  return ram_words (cpu) + first;
}

guint
bb_rv32_cpu_call_stack (const BbRv32Cpu *cpu, guint32 *addresses, guint most)
{
  guint slots;
  const guint32 *calls = calls_above (cpu, cpu->regs.x[BB_RV32_SP], &slots);
  guint count = 0;

  addresses[count++] = cpu->regs.pc;
  for (guint i = 0; i < slots && count < most; i++)
    if (calls[i] != 0 && calls[i] != addresses[count - 1])
      addresses[count++] = calls[i];
  return count;
}

void
bb_rv32_cpu_forget_calls (BbRv32Cpu *cpu)
{
  guint slots;
  guint32 *calls = calls_above (cpu, cpu->regs.stack_bottom, &slots);

  memset (calls, 0, slots * sizeof *calls);
}

/* Instructions. The host foresees few of the jumps from one to the next in long stretches of code,
 * and a miss costs as much as several instructions. So the commonest run in twos and threes. */

/* clang-format off */
#define BEFORE_COMMON(X, ...) \
  X (__VA_ARGS__, ADD) X (__VA_ARGS__, SUB) X (__VA_ARGS__, SLL) X (__VA_ARGS__, SRL) \
  X (__VA_ARGS__, AND) X (__VA_ARGS__, OR) X (__VA_ARGS__, XOR) X (__VA_ARGS__, SLTU) \
  X (__VA_ARGS__, MUL) X (__VA_ARGS__, LW) X (__VA_ARGS__, LBU) X (__VA_ARGS__, SW) \
  X (__VA_ARGS__, BEQ) X (__VA_ARGS__, BNE) X (__VA_ARGS__, BLT) X (__VA_ARGS__, BGE) \
  X (__VA_ARGS__, BLTU) X (__VA_ARGS__, BGEU) X (__VA_ARGS__, JUMP) X (__VA_ARGS__, FAR_CALL) \
  X (__VA_ARGS__, ADD_TO_SP)
#define PAIRS(X) \
  BEFORE_COMMON (X, ADD) BEFORE_COMMON (X, SUB) BEFORE_COMMON (X, SLL) BEFORE_COMMON (X, SRL) \
  BEFORE_COMMON (X, AND) BEFORE_COMMON (X, OR) BEFORE_COMMON (X, SLTU) BEFORE_COMMON (X, MUL) \
  BEFORE_COMMON (X, LW) BEFORE_COMMON (X, SW) BEFORE_COMMON (X, BEQ) BEFORE_COMMON (X, BNE) \
  X (ADD_TO_SP, SW) X (ADD_TO_SP, RETURN)
#define TRIPLES(X) \
  BEFORE_COMMON (X, ADD, ADD) BEFORE_COMMON (X, LW, LW) BEFORE_COMMON (X, SW, SW) \
  BEFORE_COMMON (X, SLL, SRL) BEFORE_COMMON (X, SRL, ADD) BEFORE_COMMON (X, SRL, SLL) \
  X (ADD_TO_SP, SW, SW) X (LW, ADD_TO_SP, RETURN) X (ADD, ADD_TO_SP, RETURN)

#define RD x[insn->rd]
#define RS1 x[insn->rs1]
#define RS2 x[insn->rs2]
#define IMM ((guint32) insn->imm)
#define PC (BB_FLASH_BASE + 4 * (guint32) (insn - code))

#define AT(label) ((const char *) &&label)
#define DISPATCH() goto *(AT (UNDECODED) + *(const gint64 *) ((guintptr) insn + to_way))
#define ADVANCE() left -= period; insn++
#define LEAVE(why) { exit = (why); goto leave; }
#define LEAVE_IF(condition, why) if (G_UNLIKELY (condition)) LEAVE (why)

#define GO_TO(target) \
  insn = (target); \
  left -= period; \
  LEAVE_IF (left <= 0, BB_RV32_TIME_IS_UP); \
  DISPATCH ()

#define BRANCH(op) if (bb_rv32_calculate (BB_RV32_##op, RS1, RS2)) { GO_TO (insn + insn->imm); }
#define SET(op) RD = bb_rv32_calculate (BB_RV32_##op, RS1, RS2 + IMM)
#define SET_BY_REGISTERS(op) RD = bb_rv32_calculate (BB_RV32_##op, RS1, RS2)
#define DIVIDE(op) LEAVE_IF (RS2 == 0, BB_RV32_DIVISION_BY_ZERO); SET_BY_REGISTERS (op)

#define SET_SP(op) \
  offset = bb_rv32_calculate (BB_RV32_##op, RS1, RS2 + IMM); \
  LEAVE_IF (offset < cpu->regs.stack_bottom, BB_RV32_STACK_OVERFLOW); \
  RD = offset

/* Sets @offset to that of the register's target in the code. */
#define CHECK_TARGET(why) \
  offset = ((RS1 + IMM) & ~1u) - BB_FLASH_BASE; \
  LEAVE_IF (offset % 4 != 0 || offset / 4 >= cpu->n_insns, why)

#define LOAD(type, destination) \
  offset = RS1 + IMM - BB_FLASH_BASE; \
  LEAVE_IF (offset + (guint64) sizeof (type) > readable, BB_RV32_LOAD_OUTSIDE); \
  (destination) = (guint32) *(const Unaligned_##type *) (memory + offset)

#define STORE(type, source) \
  offset = RS1 + IMM - BB_RAM_BASE; \
  if (G_UNLIKELY (offset + (guint64) sizeof (type) > plainly_writable)) \
    goto store_with_care; \
  *(Unaligned_##type *) (memory + BB_RV32_FLASH_SIZE + offset) = (source)

#define ARITHMETIC(operator) \
  if (G_UNLIKELY (cpu->regs.fcsr >> BB_RV32_ROUNDING_SHIFT != 0)) \
    goto FLOAT; \
  f[insn->rd] = bb_rv32_from_float ( \
      bb_rv32_to_float (f[insn->rs1]) operator bb_rv32_to_float (f[insn->rs2]))

#define DO_UNDECODED    find_way (cpu, insn - code, &ways[G_N_ELEMENTS (ways) - 1]); DISPATCH ()
#define DO_ILLEGAL      LEAVE (BB_RV32_BAD_INSTRUCTION)
#define DO_ECALL        LEAVE (BB_RV32_AT_HOST_CALL)
#define DO_EBREAK       LEAVE (BB_RV32_TRAP)
#define DO_CSR          LEAVE_IF (!bb_rv32_float_access_csr (&cpu->regs, IMM), BB_RV32_BAD_INSTRUCTION)
#define DO_FLOAT        LEAVE_IF (!bb_rv32_float_execute (&cpu->regs, IMM), BB_RV32_BAD_INSTRUCTION)
#define DO_JUMP         RD = PC + 4; GO_TO (insn + insn->imm)
#define DO_CALL         note_call (cpu, PC); DO_JUMP
#define DO_FAR_CALL     note_call (cpu, PC); RD = PC + 8; left -= period; GO_TO (insn + insn->imm)
#define DO_JALR         CHECK_TARGET (BB_RV32_BAD_JUMP); RD = PC + 4; GO_TO (code + offset / 4)
#define DO_CALL_POINTER CHECK_TARGET (BB_RV32_BAD_JUMP); note_call (cpu, PC); RD = PC + 4; \
                        GO_TO (code + offset / 4)
#define DO_RETURN       CHECK_TARGET (BB_RV32_BAD_RETURN); note_call (cpu, 0); GO_TO (code + offset / 4)
#define DO_BEQ          BRANCH (BEQ)
#define DO_BNE          BRANCH (BNE)
#define DO_BLT          BRANCH (BLT)
#define DO_BGE          BRANCH (BGE)
#define DO_BLTU         BRANCH (BLTU)
#define DO_BGEU         BRANCH (BGEU)
#define DO_LB           LOAD (gint8, RD)
#define DO_LH           LOAD (gint16, RD)
#define DO_LW           LOAD (guint32, RD)
#define DO_LBU          LOAD (guint8, RD)
#define DO_LHU          LOAD (guint16, RD)
#define DO_FLW          LOAD (guint32, f[insn->rd])
#define DO_SB           STORE (guint8, RS2)
#define DO_SH           STORE (guint16, RS2)
#define DO_SW           STORE (guint32, RS2)
#define DO_FSW          STORE (guint32, f[insn->rs2])
#define DO_ADD          SET (ADD)
#define DO_SLL          SET (SLL)
#define DO_SLT          SET (SLT)
#define DO_SLTU         SET (SLTU)
#define DO_XOR          SET (XOR)
#define DO_SRL          SET (SRL)
#define DO_SRA          SET (SRA)
#define DO_OR           SET (OR)
#define DO_AND          SET (AND)
#define DO_SUB          SET_BY_REGISTERS (SUB)
#define DO_MUL          SET_BY_REGISTERS (MUL)
#define DO_MULH         SET_BY_REGISTERS (MULH)
#define DO_MULHSU       SET_BY_REGISTERS (MULHSU)
#define DO_MULHU        SET_BY_REGISTERS (MULHU)
#define DO_ADD_TO_SP    SET_SP (ADD)
#define DO_SUB_FROM_SP  SET_SP (SUB)
#define DO_DIV          DIVIDE (DIV)
#define DO_DIVU         DIVIDE (DIVU)
#define DO_REM          DIVIDE (REM)
#define DO_REMU         DIVIDE (REMU)
#define DO_FADD         ARITHMETIC (+)
#define DO_FSUB         ARITHMETIC (-)
#define DO_FMUL         ARITHMETIC (*)
#define DO_FDIV         ARITHMETIC (/)
#define DO_DOUBLE       offset = bb_rv32_double_execute (&cpu->regs, IMM); \
                        cpu->extra_cycles += offset; left -= offset * period

/* A trial that began at a trap would otherwise skip the rounds that come back to it. */
#define DO_AT_TRAP \
  LEAVE_IF (until - left != cpu->trapped_at || (cpu->journal_is_on && !cpu->traps_are_lenient), \
            BB_RV32_REACHED_TRAP); \
  goto *(AT (UNDECODED) + ways[cpu->trapped_ops[insn - code]].offset)

#define ONE(op) op: DO_##op; ADVANCE (); DISPATCH ();
#define TWO(first, second) \
  first##_##second: DO_##first; ADVANCE (); DO_##second; ADVANCE (); DISPATCH ();
#define THREE(first, second, third) \
  first##_##second##_##third: \
  DO_##first; ADVANCE (); DO_##second; ADVANCE (); DO_##third; ADVANCE (); DISPATCH ();

#define WAY(label, ops, mask) { ops, mask, AT (label) - AT (UNDECODED) },
#define WAY_OF_ONE(a) WAY (a, BB_RV32_##a, 0xff)
#define WAY_OF_TWO(a, b) WAY (a##_##b, BB_RV32_##a | BB_RV32_##b << 8, 0xffff)
#define WAY_OF_THREE(a, b, c) \
  WAY (a##_##b##_##c, BB_RV32_##a | BB_RV32_##b << 8 | BB_RV32_##c << 16, 0xffffff)
/* clang-format on */

/* An instruction's way lies at a fixed distance from it, so finding it takes a single load. */
G_STATIC_ASSERT (sizeof (BbRv32Insn) == sizeof (gint64));

typedef struct
{
  guint32 ops, mask; /* a byte for each instruction, from the lowest */
  int offset;
} Way;

static guint8
decoded_op (BbRv32Cpu *cpu, guint32 index)
{
  if (cpu->code[index].op == BB_RV32_UNDECODED)
    cpu->code[index] = bb_rv32_decode (cpu->memory, BB_FLASH_BASE, index, cpu->n_insns);
  return cpu->code[index].op;
}

/* Takes the first that fits, from @last backwards. */
static void
find_way (BbRv32Cpu *cpu, guint32 index, const Way *last)
{
  guint32 ops = 0;

  for (guint i = 0; i < LONGEST_RUN; i++)
    ops |= decoded_op (cpu, index + i) << 8 * i;
  while ((ops & last->mask) != last->ops)
    last--;
  cpu->ways[index] = last->offset;
}

#define UNALIGNED(type) typedef type __attribute__ ((aligned (1), may_alias)) Unaligned_##type
UNALIGNED (gint8);
UNALIGNED (guint8);
UNALIGNED (gint16);
UNALIGNED (guint16);
UNALIGNED (guint32);

static gboolean
store_in_journal (BbRv32Cpu *cpu, guint32 offset)
{
  BbRv32Insn insn = bb_rv32_cpu_next (cpu);
  guint size = bb_rv32_access_size (insn.op);

  if (offset + (guint64) size > cpu->ram_size)
    return FALSE;
  note_change (cpu, offset / 4);
  note_change (cpu, (offset + size - 1) / 4);
  memcpy (cpu->memory + BB_RV32_FLASH_SIZE + offset,
          insn.op == BB_RV32_FSW ? &cpu->regs.f[insn.rs2] : &cpu->regs.x[insn.rs2], size);
  return TRUE;
}

BbRv32Exit
bb_rv32_cpu_run (BbRv32Cpu *cpu, BbTime until)
{
  static const Way ways[] = { BB_RV32_OPS (WAY_OF_ONE) PAIRS (WAY_OF_TWO) TRIPLES (WAY_OF_THREE) };
  static const gint64 after_step = AT (stepped) - AT (UNDECODED);
  guintptr to_way = (guintptr) cpu->ways - (guintptr) cpu->code;
  guint32 *const x = cpu->regs.x;
  guint32 *const f = cpu->regs.f;
  guint8 *const memory = cpu->memory;
  BbRv32Insn *const code = cpu->code;
  const guint64 readable = BB_RV32_FLASH_SIZE + cpu->ram_size;
  const guint64 plainly_writable = cpu->journal_is_on ? 0 : cpu->ram_size;
  const BbTime period = cpu->period;
  BbTime left = until - cpu->time;
  guint32 offset = cpu->regs.pc - BB_FLASH_BASE;
  BbRv32Insn *insn;
  BbRv32Exit exit;

  if (offset % 4 != 0 || offset / 4 > cpu->n_insns)
    {
      cpu->address = cpu->regs.pc;
      return BB_RV32_BAD_JUMP;
    }
  insn = code + offset / 4;
  if (G_LIKELY (!cpu->is_stepping))
    DISPATCH ();
  until = cpu->time + (left = 1);
  to_way = (guintptr) &after_step - (guintptr) (insn + 1);
  goto *(AT (UNDECODED) + ways[decoded_op (cpu, offset / 4)].offset);

  BB_RV32_OPS (ONE)
  PAIRS (TWO)
  TRIPLES (THREE)

store_with_care:
  cpu->regs.pc = PC;
  LEAVE_IF (!store_in_journal (cpu, offset), BB_RV32_STORE_OUTSIDE);
  ADVANCE ();
  DISPATCH ();
stepped:
  exit = BB_RV32_TIME_IS_UP;
leave:
  cpu->address = RS1 + IMM;
  cpu->regs.pc = PC;
  cpu->time = until - left;
  return exit;
}
