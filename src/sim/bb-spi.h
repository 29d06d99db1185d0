/* SPI over nets. Targets follow the lines edge by edge, so bit-banged traffic works. Where nothing
 * but targets listens, a controller hands over whole bytes, with the same outcome. */
#pragma once

#include "sim/bb-clock.h"
#include "sim/bb-nets.h"

typedef struct _BbSpi BbSpi;
typedef struct _BbSpiTarget BbSpiTarget;
typedef struct _BbSpiController BbSpiController;

/* All the SPI of one circuit. It owns the targets and controllers. */
BbSpi *bb_spi_new (BbClock *clock, BbNets *nets, gboolean shortcuts);
void bb_spi_free (BbSpi *spi);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BbSpi, bb_spi_free)

/* For an event that is about to change MISO, before any edge that is due at the same time. */
void bb_spi_catch_up (BbSpi *spi);

/* A target takes bits, the highest first, as SCK rises (modes 0 and 3). Both functions return the
 * byte that it will send while the next one comes in. */
typedef struct
{
  guint8 (*select) (gpointer data, gboolean selected); /* may be NULL */
  guint8 (*take_byte) (gpointer data, guint8 byte);
} BbSpiTargetOps;

typedef struct
{
  BbPin *cs; /* active low; a floating one counts as low */
  BbPin *sck, *mosi;
  BbPin *miso; /* NULL if it never answers */
} BbSpiPins;

/* The target takes over the pins: their drive and their callbacks. It starts without power. */
BbSpiTarget *bb_spi_add_target (BbSpi *spi, BbSpiPins pins, const BbSpiTargetOps *ops,
                                gpointer data);

/* Drops the byte under way. With @volts above 0 it then works, and drives MISO to them. */
void bb_spi_target_power (BbSpiTarget *target, double volts);

typedef struct
{
  BbTime half_period;
  gboolean idle_high;   /* CPOL */
  gboolean late_sample; /* CPHA */
  gboolean lsb_first;
} BbSpiFormat;

typedef struct
{
  /* Puts these levels on SCK and MOSI at one instant. */
  void (*drive) (gpointer data, gboolean sck, gboolean mosi);
  /* Called from an event at the byte's last edge, with what came in. */
  void (*done) (gpointer data, guint8 byte);
  /* Does as @done would if that would only start the byte @next, and nothing else has to run until
   * the next event; or returns FALSE. It lets whole bytes go without an event each. May be NULL. */
  gboolean (*go_on) (gpointer data, guint8 byte, guint8 *next);
} BbSpiControllerOps;

BbSpiController *bb_spi_add_controller (BbSpi *spi, const BbSpiControllerOps *ops, gpointer data);

/* Says which of the chip's pins it is on, without taking them over; any may be NULL, and `cs` is
 * not used. Each pin's own callback, if it has one, can do without the edges if @edges_optional. */
void bb_spi_controller_connect (BbSpiController *self, BbSpiPins pins, gboolean edges_optional);

/* One byte at a time. Its first edge comes half a period from now. */
void bb_spi_transfer (BbSpiController *self, const BbSpiFormat *format, guint8 byte);
gboolean bb_spi_is_busy (const BbSpiController *self);

/* Abandons the byte and leaves the lines as they are. */
void bb_spi_controller_reset (BbSpiController *self);
