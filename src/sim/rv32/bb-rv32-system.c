/* Stopping, restarting, interrupts and the switch between tasks. */
#include "sim/rv32/bb-rv32-faults.h"

/* From a restart to the first instruction. It also keeps a sketch that restarts at once cheap. */
#define BOOT_TIME (20 * BB_MILLISECOND)

static BbRv32 *
machine (gpointer unit)
{
  return ((BbRv32Unit *) unit)->rv;
}

static guint64
call_stop (gpointer unit, const guint32 *args)
{
  bb_rv32_report_stop (machine (unit), args[0], args[1]);
  return 0;
}

static guint64
call_restart (gpointer unit, const guint32 *args)
{
  BbRv32 *rv = machine (unit);

  rv->restarts += args[0] != BB_RESET_DEEP_SLEEP;
  bb_rv32_spend (rv, BOOT_TIME);
  bb_rv32_reset (rv, args[0]);
  return 0;
}

static guint64
call_reset_reason (gpointer unit, const guint32 *args)
{
  return machine (unit)->reset_reason;
}

static guint64
call_set_handler (gpointer unit, const guint32 *args)
{
  BbRv32 *rv = machine (unit);

  if (bb_rv32_writable (rv, args[0], sizeof (BbContext)) != NULL)
    rv->handler = args[0];
  return 0;
}

static guint64
call_switch (gpointer unit, const guint32 *args)
{
  bb_rv32_switch (machine (unit), args[0]);
  return 0;
}

static guint64
call_mask (gpointer unit, const guint32 *args)
{
  BbContext *regs = &machine (unit)->cpu.regs;
  gboolean before = regs->masked;

  regs->masked = args[0] != 0;
  return before;
}

static guint64
call_raise (gpointer unit, const guint32 *args)
{
  if (bb_rv32_require (machine (unit), args[0] < BB_N_IRQS))
    bb_rv32_raise (machine (unit), args[0]);
  return 0;
}

static guint64
call_take_irq (gpointer unit, const guint32 *args)
{
  BbRv32 *rv = machine (unit);

  for (guint i = 0; i < G_N_ELEMENTS (rv->pending); i++)
    if (rv->pending[i] != 0)
      {
        guint irq = 64 * i + __builtin_ctzll (rv->pending[i]);

        bb_rv32_withdraw (rv, irq);
        return irq;
      }
  return args[0] ? bb_rv32_wait (rv) : G_MAXUINT64;
}

static const BbRv32Call calls[] = {
  BB_RV32_CALL (BB_CALL_STOP) = { call_stop },
  BB_RV32_CALL (BB_CALL_RESTART) = { call_restart },
  BB_RV32_CALL (BB_CALL_RESET_REASON) = { call_reset_reason, .polls = TRUE },
  BB_RV32_CALL (BB_CALL_SET_HANDLER) = { call_set_handler },
  BB_RV32_CALL (BB_CALL_SWITCH) = { call_switch },
  BB_RV32_CALL (BB_CALL_MASK) = { call_mask, .polls = TRUE, .is_inner = TRUE },
  BB_RV32_CALL (BB_CALL_RAISE) = { call_raise },
  BB_RV32_CALL (BB_CALL_TAKE_IRQ) = { call_take_irq },
};

const BbRv32UnitOps bb_rv32_system_ops = { sizeof (BbRv32Unit), calls, G_N_ELEMENTS (calls) };
