/* Digital pins, their interrupts, and their voltage for an ADC. Not modelled: drive strengths, and
 * the levels that some pins have while the chip boots. */
#include "sim/rv32/bb-rv32-gpio.h"

#include <glib/gi18n.h>

#define DRIVER_OHMS 30.0
#define FALL_THRESHOLD 0.45
#define RISE_THRESHOLD 0.53

/* Roughly an ESP32's, so that pulses made by hand have a width and counted loops their pace. */
#define CALL_TIME (80 * BB_NANOSECOND)
#define REGISTER_TIME (40 * BB_NANOSECOND)
#define CONVERSION_TIME (20 * BB_MICROSECOND)

#define MODES                                                                                      \
  (BB_MODE_OUTPUT | BB_MODE_PULL_UP | BB_MODE_PULL_DOWN | BB_MODE_OPEN_DRAIN | BB_MODE_NO_INPUT)

static const struct
{
  const char *chip;
  guint32 base;
} esp32_registers[] = {
  { "esp32", 0x3ff44000 },   { "esp32s2", 0x3f404000 }, { "esp32s3", 0x60004000 },
  { "esp32c3", 0x60004000 }, { "esp32h2", 0x60091000 },
};

/* Theirs come in runs for one field of ours and those after it, first for one bank, then the next.
 */
static const struct
{
  guint32 start, size, field;
} esp32_runs[] = {
  { 0x04, 12, offsetof (BbGpioBank, out) },
  { 0x20, 12, offsetof (BbGpioBank, enable) },
  { 0x3c, 4, offsetof (BbGpioBank, in) },
};

typedef struct
{
  BbRv32Unit unit;
  BbRv32Pin pins[BB_MAX_PINS];
  guint32 present[BB_GPIO_BANKS];
  guint32 esp32_base; /* or 0 */
} Gpio;

BbPin *
bb_rv32_connect (BbRv32 *rv, BbNet *net)
{
  return bb_pin_new (net, FALL_THRESHOLD * rv->setup.volts, RISE_THRESHOLD * rv->setup.volts);
}

BbRv32Pin *
bb_rv32_pin (BbRv32 *rv, guint32 number)
{
  Gpio *self = rv->units[BB_UNIT_GPIO];

  return number < BB_MAX_PINS && self->pins[number].outside != NULL ? &self->pins[number] : NULL;
}

/* Driving */

static gboolean
has_flag (const BbRv32Pin *pin, BbPinFlags flag)
{
  return pin->facts != NULL && (pin->facts->flags & flag) != 0;
}

static gboolean
spoils_flash (const BbRv32Pin *pin)
{
  return has_flag (pin, BB_PIN_FLASH)
         || (pin->facts == NULL
             && bb_board_lists_number (pin->rv->setup.board, "flash_pins", pin->number));
}

static void
update_drive (BbRv32Pin *pin)
{
  double supply = pin->rv->setup.volts;
  double volts = pin->owner != NULL ? pin->owner_volts : pin->latch * supply;
  gboolean drives = (pin->owner != NULL || pin->mode & BB_MODE_OUTPUT)
                    && !(pin->mode & BB_MODE_OPEN_DRAIN && volts > 0)
                    && (pin->facts == NULL || bb_pin_can_output (pin->facts));
  guint pulls =
      has_flag (pin, BB_PIN_NO_PULLUP) ? 0 : pin->mode & (BB_MODE_PULL_UP | BB_MODE_PULL_DOWN);

  if (pin->is_held)
    return;
  if (drives && spoils_flash (pin))
    bb_rv32_crash (pin->rv,
                   _ ("The firmware crashed: it made an output of pin %u, which the chip needs to "
                      "read its program from flash memory. Use another pin."),
                   pin->number);
  else if (drives)
    bb_pin_drive (pin->outside, volts, DRIVER_OHMS);
  else
    bb_pin_drive (pin->outside, pulls & BB_MODE_PULL_UP ? supply : 0,
                  pulls != 0 ? BB_RV32_PULL_OHMS : BB_OPEN);
}

void
bb_rv32_pin_claim (BbRv32Pin *pin, gconstpointer owner, double volts)
{
  if (pin == NULL)
    return;
  pin->owner = owner;
  pin->owner_volts = volts;
  update_drive (pin);
}

void
bb_rv32_pin_put (BbRv32Pin *pin, gconstpointer owner, double volts)
{
  if (pin != NULL && pin->owner == owner && pin->owner_volts != volts)
    bb_rv32_pin_claim (pin, owner, volts);
}

void
bb_rv32_pin_release (BbRv32Pin *pin, gconstpointer owner)
{
  if (pin != NULL && pin->owner == owner)
    bb_rv32_pin_claim (pin, NULL, 0);
}

/* Sensing */

static gboolean
is_triggered (const BbRv32Pin *pin)
{
  if (pin->trigger == BB_TRIGGER_CHANGE)
    return TRUE;
  if (pin->outside->level)
    return pin->trigger == BB_TRIGGER_RISING || pin->trigger == BB_TRIGGER_HIGH;
  return pin->trigger == BB_TRIGGER_FALLING || pin->trigger == BB_TRIGGER_LOW;
}

static void
level_changed (BbPin *outside, gpointer data)
{
  BbRv32Pin *pin = data;

  if (is_triggered (pin))
    {
      bb_pin_note_read (outside);
      bb_rv32_raise (pin->rv, BB_IRQ_PIN + pin->number);
    }
  if (pin->listener != NULL)
    pin->listener (pin->listener_data, outside->level);
}

/* Only a read that the firmware really makes may be reported to the user. */
static gboolean
may_read (const BbRv32Pin *pin)
{
  return !pin->rv->trial.is_rehearsal || !bb_pin_read_is_reported (pin->outside)
         || bb_rv32_may_act (pin->rv);
}

/* A pin without a callback lets buses leave their edges out. */
static void
update_watch (BbRv32Pin *pin)
{
  gboolean edges_matter = pin->trigger != BB_TRIGGER_NONE || pin->listener != NULL;

  if (edges_matter)
    bb_pin_note_listening (pin->outside);
  bb_pin_watch (pin->outside, BB_SENSE_LEVEL, edges_matter ? level_changed : NULL, pin);
}

void
bb_rv32_pin_listen (BbRv32Pin *pin, void (*listener) (gpointer data, gboolean level), gpointer data)
{
  if (pin == NULL)
    return;
  pin->listener = listener;
  pin->listener_data = data;
  update_watch (pin);
}

/* Registers */

/* Through the Teensy's window on the banks, or else from BB_GPIO_BASE. */
static guint32
imxrt_offset (guint32 address, gboolean is_load)
{
  static const guint8 fields[][2] = {
    { BB_IMXRT_OUT, offsetof (BbGpioBank, out) },
    { BB_IMXRT_ENABLE, offsetof (BbGpioBank, enable) },
    { BB_IMXRT_IN, offsetof (BbGpioBank, in) },
    { BB_IMXRT_SET, offsetof (BbGpioBank, out_set) },
    { BB_IMXRT_CLEAR, offsetof (BbGpioBank, out_clear) },
    { BB_IMXRT_TOGGLE, offsetof (BbGpioBank, out_toggle) },
  };
  guint32 bank = (address - BB_IMXRT_GPIO_BASE) / (4 * BB_IMXRT_BANK_WORDS);
  guint32 place = (address - BB_IMXRT_GPIO_BASE) % (4 * BB_IMXRT_BANK_WORDS);

  /* That chip's output register reads as the pins' levels. */
  if (is_load && place == 4 * BB_IMXRT_OUT)
    place = 4 * BB_IMXRT_IN;
  for (guint i = 0; bank < BB_GPIO_BANKS && i < G_N_ELEMENTS (fields); i++)
    if (place == 4u * fields[i][0])
      return bank * sizeof (BbGpioBank) + fields[i][1];
  return address - BB_GPIO_BASE;
}

guint32
bb_rv32_gpio_offset (BbRv32 *rv, guint32 address, gboolean is_load)
{
  const Gpio *self = rv->units[BB_UNIT_GPIO];

  for (guint i = 0; self->esp32_base != 0 && i < G_N_ELEMENTS (esp32_runs); i++)
    {
      guint32 place = address - self->esp32_base - esp32_runs[i].start;
      guint32 size = esp32_runs[i].size;

      if (place < 2 * size)
        return place / size * sizeof (BbGpioBank) + esp32_runs[i].field + place % size;
    }
  return imxrt_offset (address, is_load);
}

static guint32
gather (const Gpio *self, guint bank, guint32 field)
{
  guint32 value = 0;

  for (guint32 left = self->present[bank]; left != 0; left &= left - 1)
    {
      const BbRv32Pin *pin = &self->pins[32 * bank + __builtin_ctz (left)];
      gboolean bit = field == offsetof (BbGpioBank, in)       ? pin->outside->level
                     : field >= offsetof (BbGpioBank, enable) ? (pin->mode & BB_MODE_OUTPUT) != 0
                                                              : pin->latch;

      if (field == offsetof (BbGpioBank, in) && may_read (pin))
        bb_pin_note_need (pin->outside);
      value |= bit ? left & -left : 0;
    }
  return value;
}

guint64
bb_rv32_gpio_load (gpointer unit, const guint32 *args)
{
  Gpio *self = unit;

  bb_rv32_spend (self->unit.rv, REGISTER_TIME);
  return gather (self, args[0] / sizeof (BbGpioBank), args[0] % sizeof (BbGpioBank));
}

static guint32
bits_to_flip (guint32 field, guint32 before, guint32 value)
{
  switch (field)
    {
    case offsetof (BbGpioBank, out):
    case offsetof (BbGpioBank, enable):
      return before ^ value;
    case offsetof (BbGpioBank, out_set):
    case offsetof (BbGpioBank, enable_set):
      return ~before & value;
    case offsetof (BbGpioBank, out_clear):
    case offsetof (BbGpioBank, enable_clear):
      return before & value;
    default:
      return field == offsetof (BbGpioBank, out_toggle) ? value : 0;
    }
}

guint64
bb_rv32_gpio_store (gpointer unit, const guint32 *args)
{
  Gpio *self = unit;
  BbRv32 *rv = self->unit.rv;
  guint bank = args[0] / sizeof (BbGpioBank);
  guint32 field = args[0] % sizeof (BbGpioBank);
  guint32 flips = bits_to_flip (field, gather (self, bank, field), args[1]) & self->present[bank];

  if (flips != 0 && !bb_rv32_may_act (rv))
    return 0;
  bb_rv32_spend (rv, REGISTER_TIME);
  bb_nets_hold (rv->setup.nets);
  for (; flips != 0; flips &= flips - 1)
    {
      BbRv32Pin *pin = &self->pins[32 * bank + __builtin_ctz (flips)];

      if (field >= offsetof (BbGpioBank, enable))
        pin->mode ^= BB_MODE_OUTPUT;
      else
        pin->latch = !pin->latch;
      update_drive (pin);
    }
  bb_nets_release (rv->setup.nets);
  return 0;
}

/* Calls */

static BbRv32Pin *
called_pin (Gpio *self, const guint32 *args, BbTime time)
{
  bb_rv32_spend (self->unit.rv, time);
  return bb_rv32_pin (self->unit.rv, args[0]);
}

static guint64
call_mode (gpointer unit, const guint32 *args)
{
  BbRv32Pin *pin = called_pin (unit, args, CALL_TIME);
  guint mode = args[1] & MODES;
  gconstpointer owner = pin != NULL && args[1] & BB_MODE_PERIPHERAL ? pin->owner : NULL;

  if (pin == NULL || (pin->mode == mode && pin->owner == owner) || !bb_rv32_may_act (pin->rv))
    return 0;
  pin->mode = mode;
  pin->owner = owner;
  update_drive (pin);
  return 0;
}

static guint64
call_get_mode (gpointer unit, const guint32 *args)
{
  const BbRv32Pin *pin = called_pin (unit, args, 0);

  return pin != NULL ? pin->mode | (pin->owner != NULL ? BB_MODE_PERIPHERAL : 0) : 0;
}

static guint64
call_hold (gpointer unit, const guint32 *args)
{
  BbRv32Pin *pin = called_pin (unit, args, CALL_TIME);

  if (pin == NULL)
    return 0;
  pin->is_held = args[1] != 0;
  update_drive (pin);
  return 0;
}

static guint64
call_write (gpointer unit, const guint32 *args)
{
  BbRv32Pin *pin = called_pin (unit, args, CALL_TIME);

  if (pin == NULL || pin->latch == (args[1] != 0) || !bb_rv32_may_act (pin->rv))
    return 0;
  pin->latch = !pin->latch;
  update_drive (pin);
  return 0;
}

static guint64
call_read (gpointer unit, const guint32 *args)
{
  BbRv32Pin *pin = called_pin (unit, args, CALL_TIME);

  if (pin == NULL || pin->mode & BB_MODE_NO_INPUT || !may_read (pin))
    return 0;
  bb_pin_note_read (pin->outside);
  return pin->outside->level;
}

static guint64
call_trigger (gpointer unit, const guint32 *args)
{
  BbRv32Pin *pin = called_pin (unit, args, CALL_TIME);

  if (pin == NULL)
    return 0;
  pin->trigger = args[1];
  update_watch (pin);
  if (pin->trigger >= BB_TRIGGER_LOW && is_triggered (pin))
    bb_rv32_raise (pin->rv, BB_IRQ_PIN + pin->number);
  else
    bb_rv32_withdraw (pin->rv, BB_IRQ_PIN + pin->number);
  return 0;
}

static guint64
call_microvolts (gpointer unit, const guint32 *args)
{
  BbRv32Pin *pin = called_pin (unit, args, CONVERSION_TIME);

  if (pin == NULL || !pin->has_adc)
    return G_MAXUINT64;
  if (may_read (pin))
    bb_pin_note_read (pin->outside);
  return lround (1e6 * CLAMP (pin->outside->volts, 0, pin->rv->setup.volts));
}

static void
add_pin (Gpio *self, guint number)
{
  BbRv32 *rv = self->unit.rv;
  const BbPartPin *facts = bb_board_pin_by_number (rv->setup.board, number);
  BbRv32Pin *pin = &self->pins[number];

  if (facts == NULL && !bb_board_lists_number (rv->setup.board, "internal_pins", number))
    return;
  *pin = (BbRv32Pin){ rv, number, facts,
                      bb_rv32_connect (rv, facts != NULL && facts->chip_pin != NULL
                                               ? rv->setup.net_of (rv->setup.data, facts->chip_pin)
                                               : bb_nets_add_net (rv->setup.nets)),
                      facts != NULL && bb_pin_has_function (facts, "adc") };
  if (facts != NULL)
    bb_pin_make_port (pin->outside);
  self->present[number / 32] |= 1u << number % 32;
}

static void
gpio_init (gpointer unit)
{
  Gpio *self = unit;

  for (guint number = 0; number < BB_MAX_PINS; number++)
    add_pin (self, number);
  for (guint i = 0; i < G_N_ELEMENTS (esp32_registers); i++)
    if (g_strcmp0 (self->unit.rv->setup.chip, esp32_registers[i].chip) == 0)
      self->esp32_base = esp32_registers[i].base;
}

static void
gpio_reset (gpointer unit)
{
  Gpio *self = unit;

  for (BbRv32Pin *pin = self->pins; pin < self->pins + BB_MAX_PINS; pin++)
    if (pin->outside != NULL)
      {
        *pin = (BbRv32Pin){
          pin->rv,      pin->number,
          pin->facts,   pin->outside,
          pin->has_adc, .is_held = pin->is_held && pin->rv->reset_reason != BB_RESET_POWER
        };
        update_watch (pin);
        update_drive (pin);
      }
}

static const BbRv32Call calls[] = {
  BB_RV32_CALL (BB_CALL_PIN_MODE) = { call_mode, .polls = TRUE },
  BB_RV32_CALL (BB_CALL_PIN_WRITE) = { call_write, .polls = TRUE },
  BB_RV32_CALL (BB_CALL_PIN_READ) = { call_read, .polls = TRUE },
  BB_RV32_CALL (BB_CALL_PIN_TRIGGER) = { call_trigger },
  BB_RV32_CALL (BB_CALL_PIN_MICROVOLTS) = { call_microvolts, .polls = TRUE },
  BB_RV32_CALL (BB_CALL_PIN_GET_MODE) = { call_get_mode, .polls = TRUE },
  BB_RV32_CALL (BB_CALL_PIN_HOLD) = { call_hold },
};

const BbRv32UnitOps bb_rv32_gpio_ops = { sizeof (Gpio), calls, G_N_ELEMENTS (calls), gpio_init,
                                         gpio_reset };
