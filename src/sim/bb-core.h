/* What the simulation asks of a processor core, and what it gives one. */
#pragma once

#include "model/bb-board.h"
#include "model/bb-card-files.h"
#include "sim/bb-clock.h"
#include "sim/bb-firmware.h"
#include "sim/bb-i2c.h"
#include "sim/bb-spi.h"

typedef struct _BbCore BbCore;
typedef struct _BbCoreDebugOps BbCoreDebugOps;
typedef struct _BbLan BbLan;
typedef struct _BbTrapHandler BbTrapHandler;

typedef struct
{
  guint32 calls[16]; /* its call stack */
  guint n_calls;
  char sentence[]; /* on what it waits for */
} BbStuckTask;

/* A core copies this; what it points to outlives the core. */
typedef struct
{
  const char *chip; /* "atmega328p" */
  guint32 hz;
  double volts;
  const BbFirmware *firmware;
  BbClock *clock;
  BbNets *nets; /* started after the core is made */
  BbI2c *i2c;
  BbSpi *spi;
  gboolean shortcuts; /* off: every edge really appears on the nets */

  gpointer data;
  /* The net on a pin of the chip ("PB5", "AREF", "RESET"). Never NULL: an unused pin has its own.
   */
  BbNet *(*net_of) (gpointer data, const char *chip_pin);
  /* A byte has reached the serial monitor. */
  void (*serial_out) (gpointer data, guint8 byte);
  /* The firmware cannot go on, for a reason that is for the user. The core runs no further. */
  void (*crash) (gpointer data, const char *reason);
  /* The firmware has turned on something that the core does not model, which @feature names.
   * May be NULL. */
  void (*unsupported) (gpointer data, const char *feature);

  const BbBoard *board;          /* for a core that numbers pins as the board's file does */
  const BbCardFiles *data_files; /* what a file system in its flash starts with, or NULL */

  /* The board's pins that the diagram wires to the serial monitor's RX and TX, or NULL. */
  const BbPartPin *to_monitor, *from_monitor;

  gboolean has_unknown_nets;

  BbLan *lan; /* for a core whose board may have a radio */
} BbCoreSetup;

typedef struct
{
  /* Fails with BB_ERROR_BLOCKED for an unknown chip, BB_ERROR_INPUT for unfit firmware. */
  BbCore *(*create) (const BbCoreSetup *setup, GError **error);
  void (*free) (BbCore *core);

  /* Executes until the clock's deadline, which is never BB_NEVER, and returns for the caller to
   * fire that event. It may be called when the deadline has already been passed. */
  void (*run) (BbCore *core);

  /* A core may let events that do not concern it pass without running. This brings it up to the
   * clock before a pause. May be NULL. */
  void (*catch_up) (BbCore *core);

  /* Queues bytes from the serial monitor; they arrive at the speed that the firmware has set. */
  void (*write_serial) (BbCore *core, const guint8 *bytes, gsize size);

  /* A sentence on why the firmware will do nothing more (it has halted, sleeps with nothing to
   * wake it, keeps being reset), or NULL if it is simply running. */
  char *(*explain_stall) (BbCore *core);

  /* The byte address of the next instruction. */
  guint32 (*program_counter) (BbCore *core);

  /* That address, then those of the calls that led there; returns how many. May be NULL. */
  guint (*call_stack) (BbCore *core, guint32 *addresses, guint most);

  /* Whether the firmware keeps starting over. The call stack is then that of its last end. May be
   * NULL. */
  gboolean (*keeps_restarting) (BbCore *core);

  /* The BbStuckTasks: all tasks if none will run unless an interrupt comes, and otherwise those
   * in a deadlock. May be NULL. */
  GPtrArray *(*stuck_tasks) (BbCore *core);

  const BbCoreDebugOps *debug;
} BbCoreOps;

struct _BbCore
{
  const BbCoreOps *ops;
  const BbTrapHandler *trap_handler; /* set before any trap is */
};
