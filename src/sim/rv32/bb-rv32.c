#include "sim/rv32/bb-rv32.h"

#include "base/bb-error.h"
#include "sim/rv32/bb-rv32-coast.h"
#include "sim/rv32/bb-rv32-debug.h"
#include "sim/rv32/bb-rv32-gpio.h"
#include "sim/rv32/bb-rv32-skip.h"
#include "sim/rv32/bb-rv32-tasks.h"
#include "sim/rv32/bb-rv32-uart.h"

#include <glib/gi18n.h>

static const char *const reset_pins[] = { "CHIP_PU", "RUN", "NRST", NULL };

static gboolean
read_header (GBytes *flash, BbImageHeader *header, GError **error)
{
  gsize size = g_bytes_get_size (flash);

  if (size >= sizeof *header)
    memcpy (header, g_bytes_get_data (flash, NULL), sizeof *header);
  if (header->magic != BB_IMAGE_MAGIC || header->version != BB_IMAGE_VERSION)
    return bb_fail (error, _ ("For this board the built-in simulator runs only firmware that this "
                              "version of Breadbench has built."));
  if (size > BB_RV32_FLASH_SIZE || header->text_end - BB_FLASH_BASE > size
      || header->ram_end - BB_RAM_BASE > BB_MAX_RAM_SIZE || header->ram_end % 16 != 0)
    return bb_fail (error, _ ("The firmware is damaged. Build it again."));
  return TRUE;
}

static void
reset_pin_changed (BbPin *pin, gpointer data)
{
  BbRv32 *rv = data;

  if (rv->state == BB_RV32_STOPPED)
    return;
  bb_rv32_reset (rv, BB_RESET_POWER);
  if (!pin->level)
    rv->state = BB_RV32_IN_RESET;
}

/* Where the board has no pull-up on it, the chip has. */
static void
connect_reset_pin (BbRv32 *rv)
{
  const GPtrArray *pins = rv->setup.board->part->pins;

  for (guint i = 0; i < pins->len && rv->reset_pin == NULL; i++)
    {
      const BbPartPin *pin = pins->pdata[i];

      if (pin->chip_pin == NULL || !g_strv_contains (reset_pins, pin->chip_pin))
        continue;
      rv->reset_pin = bb_rv32_connect (rv, rv->setup.net_of (rv->setup.data, pin->chip_pin));
      if (!(pin->pullup > 0))
        bb_pin_drive (rv->reset_pin, rv->setup.volts, BB_RV32_PULL_OHMS);
      bb_pin_watch (rv->reset_pin, BB_SENSE_LEVEL, reset_pin_changed, rv);
      if (!rv->reset_pin->level)
        rv->state = BB_RV32_IN_RESET;
    }
}

static BbCore *
rv32_create (const BbCoreSetup *setup, GError **error)
{
  BbImageHeader header = { 0 };
  BbRv32 *rv;

  if (!read_header (setup->firmware->flash, &header, error))
    return NULL;
  rv = g_new (BbRv32, 1);
  *rv = (BbRv32){ { &bb_rv32_core_ops }, *setup, header };
  bb_rv32_cpu_init (&rv->cpu, setup->firmware->flash, &header, setup->hz);
  for (guint i = 0; i < BB_N_UNITS; i++)
    {
      BbRv32Unit *unit = rv->units[i] = g_malloc0 (bb_rv32_units[i]->size);

      unit->rv = rv;
      if (bb_rv32_units[i]->init != NULL)
        bb_rv32_units[i]->init (unit);
    }
  bb_rv32_reset (rv, BB_RESET_POWER);
  connect_reset_pin (rv);
  return &rv->core;
}

static void
rv32_free (BbCore *core)
{
  BbRv32 *rv = (BbRv32 *) core;

  for (guint i = BB_N_UNITS; i-- > 0;)
    {
      if (bb_rv32_units[i]->finalize != NULL)
        bb_rv32_units[i]->finalize (rv->units[i]);
      g_free (rv->units[i]);
    }
  bb_rv32_skipper_clear (&rv->skipper);
  bb_rv32_cpu_clear (&rv->cpu);
  g_free (rv);
}

/* Time spent waiting does not count as work that makes looking for a loop less promising. */
static void
end_wait (BbRv32 *rv)
{
  BbTime waited = MAX (rv->setup.clock->now - rv->cpu.time, 0);

  rv->state = BB_RV32_RUNNING;
  rv->cpu.time += waited;
  rv->skipper.busy_since += waited;
  rv->skipper.next_try += waited;
}

static void
rv32_run (BbCore *core)
{
  BbRv32 *rv = (BbRv32 *) core;
  const BbClock *clock = rv->setup.clock;

  if (rv->skipper.coast.is_on && bb_rv32_coast_on (rv))
    return;
  if (rv->state == BB_RV32_WAITING)
    end_wait (rv);
  else if (G_UNLIKELY (rv->is_mid_block))
    bb_rv32_finish_block (rv);
  while (rv->state == BB_RV32_RUNNING && rv->cpu.time < clock->deadline)
    if (bb_rv32_is_interrupted (rv))
      {
        bb_rv32_switch (rv, rv->handler);
        rv->cpu.regs.masked = TRUE;
      }
    else if (!rv->setup.shortcuts)
      bb_rv32_step (rv, clock->deadline);
    else if (rv->cpu.time < rv->skipper.next_try)
      bb_rv32_step (rv, MIN (clock->deadline, rv->skipper.next_try));
    else
      {
        bb_rv32_skip (rv);
        if (rv->skipper.coast.is_on)
          return;
        if (G_UNLIKELY (rv->is_mid_block))
          bb_rv32_finish_block (rv);
      }
}

static void
rv32_catch_up (BbCore *core)
{
  bb_rv32_catch_up ((BbRv32 *) core);
}

static void
rv32_write_serial (BbCore *core, const guint8 *bytes, gsize size)
{
  bb_rv32_uart_type ((BbRv32 *) core, bytes, size);
}

static char *
rv32_explain_stall (BbCore *core)
{
  BbRv32 *rv = (BbRv32 *) core;

  if (rv->state == BB_RV32_IN_RESET)
    return g_strdup (_ ("The board’s reset pin is held low, so the sketch does not run."));
  if (rv->is_asleep)
    return g_strdup (_ ("The firmware has put the board to sleep, and nothing has woken it yet."));
  if (rv->restarts == 0)
    return NULL;
  return g_strdup_printf (ngettext ("The firmware has restarted the board %u time.",
                                    "The firmware has restarted the board %u times.", rv->restarts),
                          rv->restarts);
}

static guint32
rv32_program_counter (BbCore *core)
{
  rv32_catch_up (core);
  return ((BbRv32 *) core)->cpu.regs.pc;
}

const BbCoreOps bb_rv32_core_ops = {
  .create = rv32_create,
  .free = rv32_free,
  .run = rv32_run,
  .catch_up = rv32_catch_up,
  .write_serial = rv32_write_serial,
  .explain_stall = rv32_explain_stall,
  .program_counter = rv32_program_counter,
  .call_stack = bb_rv32_call_stack,
  .stuck_tasks = bb_rv32_stuck_tasks,
  .debug = &bb_rv32_debug_ops,
};
