#include "sim/rv32/bb-rv32-machine.h"

#include "base/bb-json.h"
#include "sim/rv32/bb-rv32-debug.h"
#include "sim/rv32/bb-rv32-faults.h"
#include "sim/rv32/bb-rv32-gpio.h"
#include "sim/rv32/bb-rv32-questions.h"
#include "sim/rv32/bb-rv32-spi.h"
#include "sim/rv32/bb-rv32-uart.h"

#include <glib/gi18n.h>

#define LONGEST_STRING 1024

extern const BbRv32UnitOps bb_rv32_i2c_ops;
extern const BbRv32UnitOps bb_rv32_network_ops;
extern const BbRv32UnitOps bb_rv32_pwm_ops;
extern const BbRv32UnitOps bb_rv32_rmt_ops;
extern const BbRv32UnitOps bb_rv32_counter_ops;
extern const BbRv32UnitOps bb_rv32_sleep_ops;
extern const BbRv32UnitOps bb_rv32_spi_ops;
extern const BbRv32UnitOps bb_rv32_storage_ops;
extern const BbRv32UnitOps bb_rv32_system_ops;
extern const BbRv32UnitOps bb_rv32_time_ops;

/* clang-format off */
const BbRv32UnitOps *const bb_rv32_units[BB_N_UNITS] = {
  [BB_UNIT_GPIO] = &bb_rv32_gpio_ops,
  [BB_UNIT_I2C] = &bb_rv32_i2c_ops,
  [BB_UNIT_NETWORK] = &bb_rv32_network_ops,
  [BB_UNIT_PWM] = &bb_rv32_pwm_ops,
  [BB_UNIT_RMT] = &bb_rv32_rmt_ops,
  [BB_UNIT_COUNTER] = &bb_rv32_counter_ops,
  [BB_UNIT_SLEEP] = &bb_rv32_sleep_ops,
  [BB_UNIT_SPI] = &bb_rv32_spi_ops,
  [BB_UNIT_STORAGE] = &bb_rv32_storage_ops,
  [BB_UNIT_SYSTEM] = &bb_rv32_system_ops,
  [BB_UNIT_TIME] = &bb_rv32_time_ops,
  [BB_UNIT_UART] = &bb_rv32_uart_ops,
};
/* clang-format on */

/* Stopping */

/* On trial nothing stops; the firmware gets to the same place again for real. */
static gboolean
stop (BbRv32 *rv)
{
  if (!bb_rv32_may_act (rv) || rv->state == BB_RV32_STOPPED)
    return FALSE;
  bb_rv32_catch_up (rv);
  rv->state = BB_RV32_STOPPED;
  bb_rv32_uart_flush_monitor (rv);
  return TRUE;
}

void
bb_rv32_crash (BbRv32 *rv, const char *format, ...)
{
  g_autofree char *reason = NULL;
  va_list args;

  if (!stop (rv))
    return;
  va_start (args, format);
  reason = g_strdup_vprintf (format, args);
  va_end (args);
  rv->setup.crash (rv->setup.data, reason);
}

void
bb_rv32_unsupported (BbRv32 *rv, const char *feature)
{
  if (stop (rv))
    rv->setup.unsupported (rv->setup.data, feature);
}

gboolean
bb_rv32_require (BbRv32 *rv, gboolean is_valid)
{
  if (!is_valid)
    bb_rv32_crash (rv, _ ("The firmware asked the hardware for something impossible. Its memory "
                          "has probably been overwritten: look for an array index that is out of "
                          "range."));
  return is_valid;
}

/* Memory */

static guint8 *
reach (BbRv32 *rv, guint32 address, guint32 size, guint32 lowest, BbRv32Exit fault)
{
  if (size == 0)
    return rv->cpu.memory;
  if (address >= lowest && (guint64) address + size <= rv->header.ram_end)
    return rv->cpu.memory + (address - BB_FLASH_BASE);
  rv->cpu.address = address < lowest ? address : MAX (address, rv->header.ram_end);
  bb_rv32_report_fault (rv, fault);
  return NULL;
}

const guint8 *
bb_rv32_readable (BbRv32 *rv, guint32 address, guint32 size)
{
  return reach (rv, address, size, BB_FLASH_BASE, BB_RV32_LOAD_OUTSIDE);
}

guint8 *
bb_rv32_writable (BbRv32 *rv, guint32 address, guint32 size)
{
  return reach (rv, address, size, BB_RAM_BASE, BB_RV32_STORE_OUTSIDE);
}

char *
bb_rv32_dup_string (BbRv32 *rv, guint32 address)
{
  const char *text = (const char *) bb_rv32_readable (rv, address, 1);

  if (text == NULL)
    return NULL;
  return g_utf8_make_valid (text,
                            strnlen (text, MIN (rv->header.ram_end - address, LONGEST_STRING)));
}

/* Interrupts and contexts */

static void
set_pending (BbRv32 *rv, guint irq, gboolean pending)
{
  guint64 bit = (guint64) 1 << irq % 64;

  if (((rv->pending[irq / 64] & bit) != 0) == pending)
    return;
  rv->pending[irq / 64] ^= bit;
  rv->n_pending += pending ? 1 : -1;
}

void
bb_rv32_raise (BbRv32 *rv, guint irq)
{
  set_pending (rv, irq, TRUE);
}

void
bb_rv32_withdraw (BbRv32 *rv, guint irq)
{
  set_pending (rv, irq, FALSE);
}

void
bb_rv32_switch (BbRv32 *rv, guint32 address)
{
  BbContext *regs = &rv->cpu.regs;
  const guint8 *next = bb_rv32_writable (rv, address, sizeof *regs);

  if (next == NULL)
    return;
  if (rv->context != 0)
    memcpy (rv->cpu.memory + (rv->context - BB_FLASH_BASE), regs, sizeof *regs);
  memcpy (regs, next, sizeof *regs);
  rv->context = address;
  regs->x[0] = 0;
  if (!regs->started)
    bb_rv32_cpu_forget_calls (&rv->cpu);
  regs->started = TRUE;
}

void
bb_rv32_reset (BbRv32 *rv, guint32 reason)
{
  bb_rv32_catch_up (rv);
  rv->cpu.regs = (BbContext){ .pc = rv->header.entry,
                              .x[BB_RV32_SP] = rv->header.ram_end,
                              .masked = TRUE,
                              .stack_bottom = BB_RAM_BASE,
                              .stack_top = rv->header.ram_end };
  rv->cpu.time = rv->booted = MAX (rv->cpu.time, rv->setup.clock->now);
  rv->state = BB_RV32_RUNNING;
  rv->context = rv->handler = 0;
  rv->is_mid_block = FALSE;
  bb_rv32_reset_units (rv, reason);
}

void
bb_rv32_reset_units (BbRv32 *rv, guint32 reason)
{
  rv->reset_reason = reason;
  bb_nets_hold (rv->setup.nets);
  for (guint i = 0; i < BB_N_UNITS; i++)
    if (bb_rv32_units[i]->reset != NULL)
      bb_rv32_units[i]->reset (rv->units[i]);
  memset (rv->pending, 0, sizeof rv->pending);
  rv->n_pending = 0;
  bb_nets_release (rv->setup.nets);
}

/* The outside */

guint64
bb_rv32_wait (BbRv32 *rv)
{
  rv->awaited = NULL;
  if (bb_rv32_may_act (rv))
    rv->state = BB_RV32_WAITING;
  return 0;
}

void
bb_rv32_wake (gpointer data)
{
}

static const BbRv32Call *
find_call (guint32 number)
{
  const BbRv32UnitOps *ops = number / 256 < BB_N_UNITS ? bb_rv32_units[number / 256] : NULL;

  if (ops == NULL || number % 256 >= ops->n_calls || ops->calls[number % 256].func == NULL)
    return NULL;
  return &ops->calls[number % 256];
}

static guint64
ask (BbRv32 *rv, const BbRv32Call *call, guint unit, const guint32 *args)
{
  if (rv->trial.is_on && !call->is_inner)
    return bb_rv32_questions_ask (rv, call->func, rv->units[unit], args);
  return call->func (rv->units[unit], args);
}

static void
make_call (BbRv32 *rv)
{
  BbRv32Cpu *cpu = &rv->cpu;
  guint32 number = cpu->regs.x[BB_RV32_A7];
  const BbRv32Call *call = find_call (number);
  guint32 pc = cpu->regs.pc;
  guint32 context = rv->context;
  BbTime time = cpu->time;
  BbTime booted = rv->booted;
  guint64 result;

  if (!bb_rv32_require (rv, call != NULL) || !(call->polls || bb_rv32_may_act (rv)))
    return;
  bb_rv32_cpu_step_over (cpu);
  result = ask (rv, call, number / 256, &cpu->regs.x[BB_RV32_A0]);
  if (rv->state == BB_RV32_IN_RESET || rv->booted != booted || rv->context != context)
    return;
  if (rv->state != BB_RV32_RUNNING || rv->trial.wants_to_act)
    {
      cpu->regs.pc = pc;
      cpu->time = time;
      return;
    }
  cpu->regs.x[BB_RV32_A0] = result;
  cpu->regs.x[BB_RV32_A1] = result >> 32;
}

static void
access_register (BbRv32 *rv, BbRv32Exit exit)
{
  BbRv32Insn insn = bb_rv32_cpu_next (&rv->cpu);
  guint32 offset = bb_rv32_gpio_offset (rv, rv->cpu.address, exit == BB_RV32_LOAD_OUTSIDE);
  guint32 *x = rv->cpu.regs.x;
  const guint32 args[BB_RV32_N_ARGUMENTS] = { offset, x[insn.rs2] };
  BbTime booted = rv->booted;

  if (offset >= BB_GPIO_BANKS * sizeof (BbGpioBank) || offset % 4 != 0
      || (insn.op != BB_RV32_LW && insn.op != BB_RV32_SW))
    bb_rv32_spi_access (rv, exit);
  else if (insn.op == BB_RV32_LW)
    x[insn.rd] = ask (rv, &(BbRv32Call){ bb_rv32_gpio_load }, BB_UNIT_GPIO, args);
  else
    ask (rv, &(BbRv32Call){ bb_rv32_gpio_store }, BB_UNIT_GPIO, args);
  if (rv->state == BB_RV32_RUNNING && rv->booted == booted && !rv->trial.wants_to_act)
    bb_rv32_cpu_step_over (&rv->cpu);
}

/* An ARM processor gives 0 and keeps the dividend as the remainder. The RP2040's divider gives the
 * number furthest from 0 on the dividend's side, and no remainder. */
static guint32
divided_by_zero (BbRv32Op op, guint32 dividend, gboolean saturates)
{
  if (op == BB_RV32_REM || op == BB_RV32_REMU)
    return saturates ? 0 : dividend;
  if (!saturates || dividend == 0)
    return 0;
  if (op == BB_RV32_DIVU)
    return G_MAXUINT32;
  return (gint32) dividend > 0 ? G_MAXINT32 : (guint32) G_MININT32;
}

static void
divide_by_zero (BbRv32 *rv)
{
  const char *how =
      bb_json_string (bb_json_object (rv->setup.board->json, "build"), "division_by_zero");
  BbRv32Insn insn = bb_rv32_cpu_next (&rv->cpu);
  guint32 *x = rv->cpu.regs.x;

  if (how == NULL)
    {
      bb_rv32_report_fault (rv, BB_RV32_DIVISION_BY_ZERO);
      return;
    }
  x[insn.rd] = divided_by_zero (insn.op, x[insn.rs1], g_str_equal (how, "saturates"));
  bb_rv32_cpu_step_over (&rv->cpu);
}

void
bb_rv32_step (BbRv32 *rv, BbTime until)
{
  BbRv32Exit exit = bb_rv32_cpu_run (&rv->cpu, until);

  for (; G_UNLIKELY (exit == BB_RV32_REACHED_TRAP); exit = bb_rv32_cpu_run (&rv->cpu, until))
    if (!bb_rv32_pass_trap (rv))
      return;
  /* Events that are due come first. */
  if (exit == BB_RV32_TIME_IS_UP || rv->cpu.time >= until)
    return;
  rv->setup.clock->now = rv->cpu.time;
  if (exit == BB_RV32_AT_HOST_CALL)
    make_call (rv);
  else if (exit == BB_RV32_LOAD_OUTSIDE || exit == BB_RV32_STORE_OUTSIDE)
    access_register (rv, exit);
  else if (exit == BB_RV32_DIVISION_BY_ZERO)
    divide_by_zero (rv);
  else
    bb_rv32_report_fault (rv, exit);
}
