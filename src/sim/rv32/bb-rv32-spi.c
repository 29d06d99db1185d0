/* SPI controllers on any pins. Not modelled: being a target, and more than one data line. */
#include "sim/rv32/bb-rv32-spi.h"

#include "sim/rv32/bb-rv32-faults.h"
#include "sim/rv32/bb-rv32-gpio.h"

#include <glib/gi18n.h>

#define FASTEST_HZ 80000000
#define SLOWEST_HZ 100
#define IDLE_BYTE 0xff

typedef struct
{
  BbRv32 *rv;
  BbSpiController *controller;
  BbSpiFormat format;
  BbRv32Pin *sck, *miso, *mosi;

  const guint8 *out;
  guint8 *in;
  guint32 size, done;
  guint32 swap; /* 1 to send each pair of bytes the other way round */

  BbSpiRegisters registers;
} Bus;

typedef struct
{
  BbRv32Unit unit;
  Bus buses[BB_N_BUSES];
} Spi;

static void
drive (gpointer data, gboolean sck, gboolean mosi)
{
  Bus *bus = data;
  const BbCoreSetup *setup = &bus->rv->setup;

  bb_nets_hold (setup->nets);
  bb_rv32_pin_put (bus->sck, bus, sck ? setup->volts : 0);
  bb_rv32_pin_put (bus->mosi, bus, mosi ? setup->volts : 0);
  bb_nets_release (setup->nets);
}

static guint8
next_byte (const Bus *bus)
{
  return bus->out != NULL ? bus->out[MIN (bus->done ^ bus->swap, bus->size - 1)] : IDLE_BYTE;
}

static void
send_next (Bus *bus)
{
  if (bus->done < bus->size)
    bb_spi_transfer (bus->controller, &bus->format, next_byte (bus));
}

static void
take_byte (Bus *bus, guint8 byte)
{
  bb_rv32_catch_up (bus->rv);
  if (bus->in != NULL)
    bus->in[bus->done] = byte;
  bus->done++;
}

static void
byte_done (gpointer bus, guint8 byte)
{
  take_byte (bus, byte);
  send_next (bus);
}

static gboolean
go_on (gpointer data, guint8 byte, guint8 *next)
{
  Bus *bus = data;
  const BbRv32 *rv = bus->rv;

  if (bus->done + 1 >= bus->size || rv->state != BB_RV32_WAITING || rv->awaited != bus
      || bb_rv32_is_interrupted (rv))
    return FALSE;
  take_byte (bus, byte);
  *next = next_byte (bus);
  return TRUE;
}

/* NULL if there is none or the call has to wait for it. */
static Bus *
idle_bus (Spi *self, const guint32 *args)
{
  if (!bb_rv32_require (self->unit.rv, args[0] < BB_N_BUSES))
    return NULL;
  if (!bb_spi_is_busy (self->buses[args[0]].controller))
    return &self->buses[args[0]];
  bb_rv32_wait (self->unit.rv);
  self->unit.rv->awaited = &self->buses[args[0]];
  return NULL;
}

static guint64
call_open (gpointer unit, const guint32 *args)
{
  Bus *bus = idle_bus (unit, args);

  if (bus == NULL)
    return 0;
  bb_rv32_pin_release (bus->sck, bus);
  bb_rv32_pin_release (bus->mosi, bus);
  bus->sck = bb_rv32_pin (bus->rv, args[1]);
  bus->miso = bb_rv32_pin (bus->rv, args[2]);
  bus->mosi = bb_rv32_pin (bus->rv, args[3]);
  bb_rv32_pin_claim (bus->sck, bus, bus->format.idle_high ? bus->rv->setup.volts : 0);
  bb_rv32_pin_claim (bus->mosi, bus, 0);
  return 0;
}

static guint64
call_format (gpointer unit, const guint32 *args)
{
  Bus *bus = idle_bus (unit, args);
  BbSpiFormat format = { BB_SECOND / 2 / CLAMP (args[1], SLOWEST_HZ, FASTEST_HZ),
                         (args[2] & 2) != 0, (args[2] & 1) != 0,
                         (args[2] & BB_SPI_LSB_FIRST) != 0 };

  if (bus == NULL)
    return 0;
  bus->format = format;
  bb_rv32_pin_put (bus->sck, bus, format.idle_high ? bus->rv->setup.volts : 0);
  return 0;
}

/* A pin that has been taken from the bus is no longer on it. */
static BbPin *
output (const Bus *bus, const BbRv32Pin *pin)
{
  return pin != NULL && pin->owner == bus ? pin->outside : NULL;
}

static gboolean
is_watched (const BbRv32Pin *pin)
{
  return pin != NULL && (pin->trigger != BB_TRIGGER_NONE || pin->listener != NULL);
}

static void
start (Bus *bus, guint32 size, gboolean swaps)
{
  bus->size = size;
  bus->done = 0;
  bus->swap = swaps;
  bb_spi_controller_connect (bus->controller,
                             (BbSpiPins){ .sck = output (bus, bus->sck),
                                          .mosi = output (bus, bus->mosi),
                                          .miso = bus->miso != NULL ? bus->miso->outside : NULL },
                             !is_watched (bus->sck) && !is_watched (bus->mosi)
                                 && !is_watched (bus->miso));
  if (bus->rv->state != BB_RV32_STOPPED)
    send_next (bus);
}

static guint64
call_start (gpointer unit, const guint32 *args)
{
  Bus *bus = idle_bus (unit, args);

  if (bus == NULL)
    return 0;
  bus->out = args[1] != 0 ? bb_rv32_readable (bus->rv, args[1], args[3]) : NULL;
  bus->in = args[2] != 0 ? bb_rv32_writable (bus->rv, args[2], args[3]) : NULL;
  start (bus, args[3], args[4] != 0);
  return 0;
}

static guint64
call_wait (gpointer unit, const guint32 *args)
{
  idle_bus (unit, args);
  return 0;
}

static void
obey_command (Bus *bus)
{
  BbSpiRegisters *registers = &bus->registers;
  gboolean goes = (registers->command & BB_SPI_GO) != 0;

  registers->command = 0;
  if (!goes)
    return;
  if (registers->last_bit % 8 != 7 || registers->last_bit / 8 >= sizeof registers->data)
    {
      bb_rv32_unsupported (bus->rv, _ ("an SPI transfer that is not of 1 to 64 whole bytes"));
      return;
    }
  bus->out = registers->phases & BB_SPI_SENDS ? (guint8 *) registers->data : NULL;
  bus->in = registers->phases & BB_SPI_HEARS ? (guint8 *) registers->data : NULL;
  start (bus, registers->last_bit / 8 + 1, FALSE);
}

void
bb_rv32_spi_access (BbRv32 *rv, BbRv32Exit exit)
{
  BbRv32Insn insn = bb_rv32_cpu_next (&rv->cpu);
  guint32 number = (rv->cpu.address - BB_SPI_BASE) / sizeof (BbSpiRegisters);
  guint32 place = (rv->cpu.address - BB_SPI_BASE) % sizeof (BbSpiRegisters);
  guint32 *x = rv->cpu.regs.x;
  Bus *bus;

  if (number >= BB_N_BUSES || place % 4 != 0 || (insn.op != BB_RV32_LW && insn.op != BB_RV32_SW))
    {
      bb_rv32_report_fault (rv, exit);
      return;
    }
  if (!bb_rv32_may_act (rv) || (bus = idle_bus (rv->units[BB_UNIT_SPI], &number)) == NULL)
    return;
  if (insn.op == BB_RV32_LW)
    x[insn.rd] = G_STRUCT_MEMBER (guint32, &bus->registers, place);
  else
    G_STRUCT_MEMBER (guint32, &bus->registers, place) = x[insn.rs2];
  obey_command (bus);
}

static void
spi_init (gpointer unit)
{
  static const BbSpiControllerOps ops = { drive, byte_done, go_on };
  Spi *self = unit;

  for (Bus *bus = self->buses; bus < self->buses + BB_N_BUSES; bus++)
    bus->controller = bb_spi_add_controller (self->unit.rv->setup.spi, &ops, bus);
}

static void
spi_reset (gpointer unit)
{
  Spi *self = unit;

  for (Bus *bus = self->buses; bus < self->buses + BB_N_BUSES; bus++)
    {
      bb_spi_controller_reset (bus->controller);
      *bus = (Bus){ self->unit.rv,
                    bus->controller,
                    { .half_period = BB_MICROSECOND / 2 },
                    .registers.phases = BB_SPI_SENDS | BB_SPI_HEARS };
    }
}

static const BbRv32Call calls[] = {
  BB_RV32_CALL (BB_CALL_SPI_OPEN) = { call_open },
  BB_RV32_CALL (BB_CALL_SPI_FORMAT) = { call_format },
  BB_RV32_CALL (BB_CALL_SPI_START) = { call_start },
  BB_RV32_CALL (BB_CALL_SPI_WAIT) = { call_wait },
};

const BbRv32UnitOps bb_rv32_spi_ops = { sizeof (Spi), calls, G_N_ELEMENTS (calls), spi_init,
                                        spi_reset };
