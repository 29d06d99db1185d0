/* The pins, and how other units get at them. */
#pragma once

#include "model/bb-board.h"
#include "sim/rv32/bb-rv32-machine.h"

#define BB_RV32_PULL_OHMS 45e3

/* Other units only read these fields. */
typedef struct
{
  BbRv32 *rv;
  guint number;
  const BbPartPin *facts; /* NULL if it is not on the header */
  BbPin *outside;         /* on a net of its own then */
  gboolean has_adc;
  guint mode, trigger;
  gboolean latch;
  gboolean is_held;

  gconstpointer owner; /* the peripheral that drives it, or NULL */
  double owner_volts;
  void (*listener) (gpointer data, gboolean level);
  gpointer listener_data;
} BbRv32Pin;

extern const BbRv32UnitOps bb_rv32_gpio_ops;

/* NULL if the chip has no such pin. All the functions below take that, and do nothing. */
BbRv32Pin *bb_rv32_pin (BbRv32 *rv, guint32 number);

/* Makes it an output of @owner, at @volts, until the firmware sets its mode or another claims it.
 */
void bb_rv32_pin_claim (BbRv32Pin *pin, gconstpointer owner, double volts);

/* Both do nothing unless @owner still has the pin. */
void bb_rv32_pin_put (BbRv32Pin *pin, gconstpointer owner, double volts);
void bb_rv32_pin_release (BbRv32Pin *pin, gconstpointer owner);

/* Sets the one peripheral that hears of its edges, or with NULL none. */
void bb_rv32_pin_listen (BbRv32Pin *pin, void (*listener) (gpointer data, gboolean level),
                         gpointer data);

/* A connection to @net with the chip's thresholds. */
BbPin *bb_rv32_connect (BbRv32 *rv, BbNet *net);

/* Where @address is from BB_GPIO_BASE, also if it is the real chip's own for that register. */
guint32 bb_rv32_gpio_offset (BbRv32 *rv, guint32 address, gboolean is_load);

/* The registers, as calls that poll. They take an offset from BB_GPIO_BASE, and a value. */
guint64 bb_rv32_gpio_load (gpointer unit, const guint32 *args);
guint64 bb_rv32_gpio_store (gpointer unit, const guint32 *args);
