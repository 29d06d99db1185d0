/* I2C controllers on any two pins. Not modelled: being a target, and 10-bit addresses. */
#include "sim/rv32/bb-rv32-gpio.h"

#define FASTEST_HZ 3400000
#define SLOWEST_HZ 1000
#define CLOCKS_PER_BYTE 9

typedef enum
{
  IDLE,
  STARTING,
  ADDRESSING,
  MOVING_DATA,
  STOPPING,
} Phase;

typedef struct
{
  BbRv32 *rv;
  guint index;
  BbI2cController *controller; /* NULL while it is closed */
  BbTime period, patience;
  BbEvent timeout;

  Phase phase;
  guint8 address;
  const guint8 *out;
  guint8 *in; /* NULL when writing */
  guint32 size, done;
  gboolean stops;
  BbWireResult result;
} Bus;

typedef struct
{
  BbRv32Unit unit;
  Bus buses[BB_N_BUSES];
  BbPin *lines[BB_MAX_PINS];
  GHashTable *controllers; /* by bus and pins, since they cannot be moved or removed */
} I2c;

static void
finish (Bus *bus)
{
  bus->phase = IDLE;
  bb_clock_cancel (bus->rv->setup.clock, &bus->timeout);
  bb_rv32_raise (bus->rv, BB_IRQ_I2C + bus->index);
}

static void
abandon (Bus *bus, BbWireResult result)
{
  if (bus->controller != NULL)
    bb_i2c_controller_reset (bus->controller);
  bus->result = result;
  if (bus->phase != IDLE)
    finish (bus);
}

static void
time_out (gpointer bus)
{
  abandon (bus, BB_WIRE_TIMEOUT);
}

static void
stop (Bus *bus, BbWireResult result)
{
  bus->result = result;
  bus->phase = STOPPING;
  if (bus->stops || result != BB_WIRE_DONE)
    bb_i2c_stop (bus->controller, bus->period);
  else
    finish (bus);
}

static void
move_next_byte (Bus *bus)
{
  bb_rv32_catch_up (bus->rv);
  bus->phase = MOVING_DATA;
  if (bus->done == bus->size)
    stop (bus, BB_WIRE_DONE);
  else if (bus->in != NULL)
    bb_i2c_read (bus->controller, bus->period, ++bus->done < bus->size);
  else
    bb_i2c_write (bus->controller, bus->period, bus->out[bus->done++]);
}

static void
operation_done (gpointer data, BbI2cOutcome outcome, guint8 byte)
{
  Bus *bus = data;

  bb_rv32_catch_up (bus->rv);
  if (bus->phase == MOVING_DATA && bus->in != NULL)
    bus->in[bus->done - 1] = byte;
  if (outcome == BB_I2C_LOST)
    abandon (bus, BB_WIRE_ERROR);
  else if (outcome == BB_I2C_NACK)
    stop (bus, bus->phase == ADDRESSING ? BB_WIRE_NO_ADDRESS_ACK : BB_WIRE_NO_DATA_ACK);
  else if (bus->phase == STOPPING)
    finish (bus);
  else if (bus->phase != STARTING)
    move_next_byte (bus);
  else
    {
      bus->phase = ADDRESSING;
      bb_i2c_write (bus->controller, bus->period, bus->address);
    }
}

static Bus *
called_bus (I2c *self, const guint32 *args)
{
  return bb_rv32_require (self->unit.rv, args[0] < BB_N_BUSES) ? &self->buses[args[0]] : NULL;
}

/* NULL if the pin cannot pull a line low. */
static BbPin *
line_on (I2c *self, guint32 number)
{
  const BbRv32Pin *pin = bb_rv32_pin (self->unit.rv, number);

  if (pin == NULL || (pin->facts != NULL && !bb_pin_can_output (pin->facts)))
    return NULL;
  if (self->lines[number] == NULL)
    self->lines[number] = bb_rv32_connect (self->unit.rv, pin->outside->net);
  return self->lines[number];
}

static BbI2cController *
controller_on (I2c *self, Bus *bus, guint32 sda, guint32 scl)
{
  gpointer key = GUINT_TO_POINTER ((bus->index * BB_MAX_PINS + sda) * BB_MAX_PINS + scl);

  if (line_on (self, sda) == NULL || line_on (self, scl) == NULL || sda == scl)
    return NULL;
  if (!g_hash_table_contains (self->controllers, key))
    g_hash_table_insert (self->controllers, key,
                         bb_i2c_add_controller (bus->rv->setup.i2c, self->lines[sda],
                                                self->lines[scl], operation_done, bus));
  return g_hash_table_lookup (self->controllers, key);
}

static guint64
call_open (gpointer unit, const guint32 *args)
{
  Bus *bus = called_bus (unit, args);
  BbI2cController *controller;

  if (bus == NULL)
    return FALSE;
  controller = controller_on (unit, bus, args[1], args[2]);
  if (controller != bus->controller)
    abandon (bus, BB_WIRE_ERROR);
  bus->controller = controller;
  bus->period = BB_SECOND / CLAMP (args[3], SLOWEST_HZ, FASTEST_HZ);
  bus->patience = MIN (args[4], G_MAXUINT16) * BB_MILLISECOND;
  return controller != NULL;
}

static guint64
call_start (gpointer unit, const guint32 *args)
{
  Bus *bus = called_bus (unit, args);
  BbClock *clock;

  if (bus == NULL)
    return 0;
  if (bus->phase != IDLE)
    return bb_rv32_wait (bus->rv);
  bus->address = args[1];
  bus->in = bus->address & 1 ? bb_rv32_writable (bus->rv, args[2], args[3]) : NULL;
  bus->out = bb_rv32_readable (bus->rv, args[2], args[3]);
  bus->size = args[3];
  bus->done = 0;
  bus->stops = args[4] != 0;
  bus->result = BB_WIRE_ERROR;
  if (bus->controller == NULL || bus->rv->state == BB_RV32_STOPPED)
    {
      finish (bus);
      return 0;
    }
  clock = bus->rv->setup.clock;
  bus->phase = STARTING;
  bb_clock_schedule (clock, &bus->timeout,
                     clock->now + bus->patience + (bus->size + 2) * bus->period * CLOCKS_PER_BYTE);
  bb_i2c_start (bus->controller, bus->period);
  return 0;
}

static guint64
call_result (gpointer unit, const guint32 *args)
{
  Bus *bus = called_bus (unit, args);

  if (bus == NULL)
    return 0;
  return bus->phase == IDLE ? bus->result : bb_rv32_wait (bus->rv);
}

static void
i2c_init (gpointer unit)
{
  I2c *self = unit;

  self->controllers = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < BB_N_BUSES; i++)
    self->buses[i] = (Bus){ self->unit.rv, i, .timeout = { time_out, &self->buses[i] } };
}

static void
i2c_reset (gpointer unit)
{
  I2c *self = unit;

  for (guint i = 0; i < BB_N_BUSES; i++)
    {
      abandon (&self->buses[i], BB_WIRE_ERROR);
      self->buses[i].controller = NULL;
    }
}

static void
i2c_finalize (gpointer unit)
{
  g_hash_table_unref (((I2c *) unit)->controllers);
}

static const BbRv32Call calls[] = {
  BB_RV32_CALL (BB_CALL_I2C_OPEN) = { call_open },
  BB_RV32_CALL (BB_CALL_I2C_START) = { call_start },
  BB_RV32_CALL (BB_CALL_I2C_RESULT) = { call_result },
};

const BbRv32UnitOps bb_rv32_i2c_ops = { sizeof (I2c), calls,     G_N_ELEMENTS (calls),
                                        i2c_init,     i2c_reset, i2c_finalize };
