/* The RV32IMF interpreter and its memory. It knows nothing of the world outside. */
#pragma once

#define BB_HOST_SIDE
#include "base/bb-time.h"
#include "firmware/core/arduino/bb_host.h"
#include "sim/rv32/bb-rv32-decode.h"

#define BB_RV32_FLASH_SIZE (BB_RAM_BASE - BB_FLASH_BASE)

typedef enum
{
  BB_RV32_TIME_IS_UP,
  /* For all the others, the instruction at the program counter has not been done. */
  BB_RV32_AT_HOST_CALL,
  BB_RV32_LOAD_OUTSIDE, /* these two set @address */
  BB_RV32_STORE_OUTSIDE,
  BB_RV32_BAD_JUMP, /* sets @address */
  BB_RV32_BAD_RETURN,
  BB_RV32_BAD_INSTRUCTION,
  BB_RV32_TRAP,
  BB_RV32_DIVISION_BY_ZERO,
  BB_RV32_STACK_OVERFLOW,
  BB_RV32_REACHED_TRAP, /* a debugger's */
} BbRv32Exit;

/* A word of memory that was written while the journal was on. */
typedef struct
{
  guint32 word;   /* counted from the start of RAM */
  guint32 marked; /* what it held at the last mark */
} BbRv32Change;

typedef struct
{
  BbContext regs;
  BbTime time;          /* of the next instruction; may be a little ahead of the clock */
  BbTime period;        /* of one instruction */
  guint64 extra_cycles; /* that instructions have taken beyond one each */
  guint32 address;
  gboolean is_stepping; /* a run ends after one instruction, as if its time were up */

  /* Flash, then RAM, then for each 16 bytes of RAM the address of the call that was made with the
   * stack pointer there and has not returned. The firmware cannot reach that last part. */
  guint8 *memory;
  guint32 ram_size;
  BbRv32Insn *code;
  gint64 *ways; /* by instruction: where the interpreter does it, or 0 until that is known */
  guint32 n_insns;

  gboolean journal_is_on;
  BbRv32Change *changes;
  guint n_changes;
  guint8 *is_changed; /* by word */

  guint8 *trapped_ops; /* by instruction: what a trap stands in for; NULL until there is one */
  BbTime trapped_at;   /* the trap that was reached then lets its instruction run */
  gboolean traps_are_lenient;
} BbRv32Cpu;

/* @header has been checked against @flash. */
void bb_rv32_cpu_init (BbRv32Cpu *cpu, GBytes *flash, const BbImageHeader *header, guint32 hz);
void bb_rv32_cpu_clear (BbRv32Cpu *cpu);

/* Runs to the first jump that is taken at or after @until, or to another of the exits. */
BbRv32Exit bb_rv32_cpu_run (BbRv32Cpu *cpu, BbTime until);

/* After any exit but the first and a jump to nowhere by a switch of context. */
static inline BbRv32Insn
bb_rv32_cpu_next (const BbRv32Cpu *cpu)
{
  guint32 index = (cpu->regs.pc - BB_FLASH_BASE) / 4;
  BbRv32Insn insn = cpu->code[index];

  if (G_UNLIKELY (insn.op == BB_RV32_AT_TRAP))
    insn.op = cpu->trapped_ops[index];
  return insn;
}

/* The same at any time. Where there is no code it is illegal. */
BbRv32Insn bb_rv32_cpu_peek (const BbRv32Cpu *cpu);

void bb_rv32_cpu_set_trap (BbRv32Cpu *cpu, guint32 index, gboolean on);

/* Goes on after an instruction that the caller has done. */
static inline void
bb_rv32_cpu_step_over (BbRv32Cpu *cpu)
{
  cpu->regs.pc += 4;
  cpu->time += cpu->period;
}

/* The program counter, then the calls that led there. Returns how many. */
guint bb_rv32_cpu_call_stack (const BbRv32Cpu *cpu, guint32 *addresses, guint most);

/* For a new task, whose stack may have been another's. */
void bb_rv32_cpu_forget_calls (BbRv32Cpu *cpu);

/* The journal lets memory be compared with an earlier state. */
void bb_rv32_journal_start (BbRv32Cpu *cpu);
void bb_rv32_journal_mark (BbRv32Cpu *cpu);
gboolean bb_rv32_journal_is_at_mark (const BbRv32Cpu *cpu);
void bb_rv32_journal_stop (BbRv32Cpu *cpu);
