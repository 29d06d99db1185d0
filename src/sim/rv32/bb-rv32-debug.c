#include "sim/rv32/bb-rv32-debug.h"

#include "sim/rv32/bb-rv32-tasks.h"

enum
{
  PC_NUMBER = 32,
  F0_NUMBER,
  FCSR_NUMBER = F0_NUMBER + 32 + 3, /* the control registers follow, by their own numbers */
};

/* Traps */

static gboolean
set_trap (BbCore *core, guint32 address, gboolean on)
{
  BbRv32Cpu *cpu = &((BbRv32 *) core)->cpu;
  guint32 offset = address - BB_FLASH_BASE;

  if (offset % 4 != 0 || offset / 4 >= cpu->n_insns)
    return FALSE;
  bb_rv32_cpu_set_trap (cpu, offset / 4, on);
  cpu->traps_are_lenient = core->trap_handler->is_lenient;
  return TRUE;
}

gboolean
bb_rv32_pass_trap (BbRv32 *rv)
{
  const BbTrapHandler *handler = rv->core.trap_handler;

  if (!handler->is_lenient && !bb_rv32_may_act (rv))
    {
      rv->is_mid_block = TRUE;
      return FALSE;
    }
  rv->cpu.trapped_at = rv->cpu.time;
  if (!handler->reached (handler->data, rv->cpu.regs.pc, rv->cpu.time))
    return TRUE;
  rv->state = BB_RV32_HALTED;
  return FALSE;
}

void
bb_rv32_finish_block (BbRv32 *rv)
{
  rv->is_mid_block = FALSE;
  if (rv->state == BB_RV32_RUNNING)
    bb_rv32_step (rv, rv->cpu.time);
}

static void
resume (BbCore *core)
{
  BbRv32 *rv = (BbRv32 *) core;

  if (rv->state != BB_RV32_HALTED)
    return;
  rv->state = BB_RV32_RUNNING;
  rv->is_mid_block = TRUE;
}

static guint
successors (BbCore *core, guint32 *addresses)
{
  const BbRv32Cpu *cpu = &((BbRv32 *) core)->cpu;
  guint32 pc = cpu->regs.pc;
  BbRv32Insn insn =
      bb_rv32_decode (cpu->memory, BB_FLASH_BASE, (pc - BB_FLASH_BASE) / 4, cpu->n_insns);

  addresses[0] = pc + 4;
  addresses[1] = pc + 4 * (guint32) insn.imm;
  if (insn.op == BB_RV32_JUMP || insn.op == BB_RV32_CALL)
    addresses[0] = addresses[1];
  else if (insn.op >= BB_RV32_JALR && insn.op <= BB_RV32_RETURN)
    addresses[0] = (cpu->regs.x[insn.rs1] + insn.imm) & ~1u;
  return insn.op >= BB_RV32_BEQ && insn.op <= BB_RV32_BGEU ? 2 : 1;
}

guint
bb_rv32_call_stack (BbCore *core, guint32 *addresses, guint most)
{
  bb_rv32_catch_up ((BbRv32 *) core);
  return bb_rv32_cpu_call_stack (&((BbRv32 *) core)->cpu, addresses, most);
}

/* Registers and memory */

static guint32 *
locate_register (BbCore *core, guint number)
{
  BbContext *regs = &((BbRv32 *) core)->cpu.regs;

  if (number <= PC_NUMBER)
    return number == PC_NUMBER ? &regs->pc : &regs->x[number];
  if (number - F0_NUMBER < G_N_ELEMENTS (regs->f))
    return &regs->f[number - F0_NUMBER];
  return number == FCSR_NUMBER ? &regs->fcsr : NULL;
}

static guint
read_register (BbCore *core, guint number, guint8 *bytes)
{
  const guint32 *value = locate_register (core, number);

  if (value == NULL)
    return 0;
  memcpy (bytes, value, sizeof *value);
  return sizeof *value;
}

static guint
write_register (BbCore *core, guint number, const guint8 *bytes)
{
  guint32 *value = locate_register (core, number);

  if (value != NULL && number != 0)
    memcpy (value, bytes, sizeof *value);
  return value != NULL ? sizeof *value : 0;
}

static guint8 *
memory (BbCore *core, guint32 address, gsize *size, gboolean to_write)
{
  const BbRv32 *rv = (BbRv32 *) core;

  if (address < (to_write ? BB_RAM_BASE : BB_FLASH_BASE) || address >= rv->header.ram_end)
    return NULL;
  *size = MIN (*size, rv->header.ram_end - address);
  return rv->cpu.memory + (address - BB_FLASH_BASE);
}

static guint32
task (BbCore *core)
{
  const BbRv32 *rv = (BbRv32 *) core;

  /* Before the scheduler starts there is no context. */
  if (rv->context == 0)
    return BB_RAM_BASE;
  return rv->context == rv->handler ? 0 : rv->context;
}

const BbCoreDebugOps bb_rv32_debug_ops = {
  .architecture = "riscv:rv32",
  .n_general = PC_NUMBER + 1,
  .set_trap = set_trap,
  .resume = resume,
  .successors = successors,
  .call_stack = bb_rv32_call_stack,
  .read_register = read_register,
  .write_register = write_register,
  .memory = memory,
  .task = task,
  .waiting_stack = bb_rv32_waiting_stack,
};
