#include "sim/bb-spi.h"

#define EDGES_PER_BYTE 16
#define DRIVER_OHMS 50

struct _BbSpi
{
  BbClock *clock;
  BbNets *nets;
  gboolean shortcuts;
  GPtrArray *targets;
  GPtrArray *controllers;
};

struct _BbSpiTarget
{
  BbSpi *spi;
  BbSpiPins pins;
  const BbSpiTargetOps *ops;
  gpointer data;
  double volts;
  gboolean selected;
  guint8 in, out;
  guint bits; /* taken of this byte */
};

struct _BbSpiController
{
  BbSpi *spi;
  const BbSpiControllerOps *ops;
  gpointer data;
  BbSpiPins pins;
  gboolean edges_optional;

  BbSpiFormat format;
  BbEvent event;
  BbTime started;
  guint8 out, in; /* in the order of the wire, the first bit highest */
  guint edges;    /* made of this byte */
  gboolean mosi;
  gboolean skipping;     /* this byte's edges are not on the nets */
  gboolean is_whole;     /* and none of them has been made up for yet */
  BbSpiTarget *listener; /* the one target that such a byte is for, or NULL */
};

BbSpi *
bb_spi_new (BbClock *clock, BbNets *nets, gboolean shortcuts)
{
  BbSpi *spi = g_new (BbSpi, 1);

  *spi = (BbSpi){ clock, nets, shortcuts, g_ptr_array_new_with_free_func (g_free),
                  g_ptr_array_new_with_free_func (g_free) };
  return spi;
}

void
bb_spi_free (BbSpi *spi)
{
  g_ptr_array_unref (spi->targets);
  g_ptr_array_unref (spi->controllers);
  g_free (spi);
}

/* Targets */

static void catch_up (BbSpi *spi, BbTime until);

static void
present_bit (BbSpiTarget *target)
{
  gboolean high = target->out << target->bits & 0x80;

  if (target->pins.miso != NULL)
    bb_pin_drive (target->pins.miso, high ? target->volts : 0,
                  target->selected ? DRIVER_OHMS : BB_OPEN);
}

static void
take_bit (BbSpiTarget *target, gboolean bit)
{
  target->in = target->in << 1 | bit;
  target->bits = (target->bits + 1) % 8;
  if (target->bits == 0)
    target->out = target->ops->take_byte (target->data, target->in);
}

static void
sck_changed (BbPin *sck, gpointer data)
{
  BbSpiTarget *target = data;

  if (!target->selected)
    return;
  if (sck->level)
    take_bit (target, target->pins.mosi->level);
  else
    present_bit (target);
}

static void
set_selected (BbSpiTarget *target, gboolean selected)
{
  if (selected == target->selected)
    return;
  catch_up (target->spi, target->spi->clock->now);
  target->selected = selected;
  target->bits = 0;
  target->out = target->ops->select != NULL ? target->ops->select (target->data, selected) : 0xff;
  present_bit (target);
}

static void
cs_changed (BbPin *cs, gpointer data)
{
  BbSpiTarget *target = data;

  set_selected (target, target->volts > 0 && !cs->level);
}

BbSpiTarget *
bb_spi_add_target (BbSpi *spi, BbSpiPins pins, const BbSpiTargetOps *ops, gpointer data)
{
  BbSpiTarget *target = g_new (BbSpiTarget, 1);

  *target = (BbSpiTarget){ .spi = spi, .pins = pins, .ops = ops, .data = data };
  bb_pin_watch (pins.sck, BB_SENSE_LEVEL, sck_changed, target);
  bb_pin_watch (pins.cs, BB_SENSE_LEVEL, cs_changed, target);
  g_ptr_array_add (spi->targets, target);
  return target;
}

void
bb_spi_target_power (BbSpiTarget *target, double volts)
{
  set_selected (target, FALSE);
  target->volts = volts;
  cs_changed (target->pins.cs, target);
}

/* Controllers */

static guint8
in_wire_order (const BbSpiController *self, guint8 byte)
{
  guint8 reversed = 0;

  if (!self->format.lsb_first)
    return byte;
  for (guint i = 0; i < 8; i++)
    reversed = reversed << 1 | (byte >> i & 1);
  return reversed;
}

static void
schedule_edge (BbSpiController *self, guint edge)
{
  bb_clock_schedule (self->spi->clock, &self->event,
                     self->started + edge * self->format.half_period);
}

static void
drive (BbSpiController *self)
{
  self->ops->drive (self->data, self->format.idle_high ^ (self->edges & 1), self->mosi);
}

/* Counts an edge. Every other one samples, and those between set up the next bit. */
static gboolean
next_edge_samples (BbSpiController *self)
{
  gboolean samples = (self->edges & 1) == (guint) self->format.late_sample;

  self->edges++;
  if (!samples && self->edges < EDGES_PER_BYTE)
    self->mosi = (self->out << self->edges / 2 & 0x80) != 0;
  return samples;
}

static gboolean
miso_level (const BbSpiController *self)
{
  return self->pins.miso != NULL && self->pins.miso->level;
}

static gboolean
is_on_bus (const BbSpiController *self, const BbSpiTarget *target)
{
  return target->pins.sck->net == self->pins.sck->net;
}

static gboolean
listener_answers (const BbSpiController *self)
{
  return self->listener != NULL && self->listener->pins.miso != NULL && self->pins.miso != NULL
         && self->listener->pins.miso->net == self->pins.miso->net;
}

/* Gives the targets what the first @edges of a skipped byte would have. */
static void
skip_to (BbSpiController *self, guint edges)
{
  const GPtrArray *targets = self->spi->targets;

  while (self->edges < edges)
    {
      gboolean samples = next_edge_samples (self);

      if (samples)
        self->in = self->in << 1 | miso_level (self);
      for (guint i = 0; i < targets->len; i++)
        {
          BbSpiTarget *target = targets->pdata[i];

          if (!target->selected || !is_on_bus (self, target))
            continue;
          if (!samples)
            present_bit (target);
          else if (target->pins.mosi->net == self->pins.mosi->net)
            take_bit (target, self->mosi);
          else
            take_bit (target, target->pins.mosi->level);
        }
    }
}

/* Something is about to change in the middle of a skipped byte, so the rest goes bit by bit. The
 * nets may be settling, and MISO does not follow then, so the listener's bits so far are taken
 * from itself. */
static void
catch_up (BbSpi *spi, BbTime until)
{
  for (guint i = 0; i < spi->controllers->len; i++)
    {
      BbSpiController *self = spi->controllers->pdata[i];
      guint8 answer;
      guint edges;

      if (!self->is_whole)
        continue;
      answer = listener_answers (self) ? self->listener->out : 0;
      edges = CLAMP ((until - self->started) / self->format.half_period, 0, EDGES_PER_BYTE - 1);
      skip_to (self, edges);
      if (listener_answers (self))
        self->in = answer >> (8 - (edges + !self->format.late_sample) / 2);
      self->listener = NULL;
      self->is_whole = FALSE;
      schedule_edge (self, edges + 1);
    }
}

void
bb_spi_catch_up (BbSpi *spi)
{
  catch_up (spi, spi->clock->now - 1);
}

/* All of a byte that nothing has interrupted, at its eighth sampling edge. */
static void
deliver (BbSpiController *self, guint edges)
{
  BbSpiTarget *target = self->listener;

  self->in = listener_answers (self) ? target->out : miso_level (self) ? 0xff : 0;
  self->edges = edges;
  self->mosi = self->out & 1;
  self->listener = NULL;
  self->is_whole = FALSE;
  if (target == NULL)
    return;
  target->bits = 7;
  present_bit (target);
  target->bits = 0;
  target->out = target->ops->take_byte (target->data, self->out);
}

static guint
last_sampling_edge (const BbSpiController *self)
{
  return EDGES_PER_BYTE - !self->format.late_sample;
}

/* Those that follow go at once too, until an event is due or the target changes a net. */
static void
deliver_many (BbSpiController *self)
{
  BbClock *clock = self->spi->clock;
  BbSpiTarget *listener = self->listener;
  BbTime byte_time = EDGES_PER_BYTE * self->format.half_period;
  guint64 round = bb_nets_round (self->spi->nets);
  guint8 next;

  deliver (self, last_sampling_edge (self));
  while (self->ops->go_on != NULL && clock->now + byte_time < clock->deadline
         && bb_nets_round (self->spi->nets) == round
         && self->ops->go_on (self->data, in_wire_order (self, self->in), &next))
    {
      self->started += byte_time;
      clock->now += byte_time;
      self->out = in_wire_order (self, next);
      self->listener = listener;
      deliver (self, last_sampling_edge (self));
    }
}

static void
make_edge (gpointer data)
{
  BbSpiController *self = data;

  if (!self->skipping)
    {
      if (next_edge_samples (self))
        self->in = self->in << 1 | miso_level (self);
    }
  else if (self->is_whole)
    deliver_many (self);
  else
    skip_to (self, self->edges + 1);

  if (self->edges < EDGES_PER_BYTE)
    schedule_edge (self, self->edges + 1);
  else
    self->skipping = FALSE;
  if (!self->skipping)
    drive (self);
  if (self->edges == EDGES_PER_BYTE)
    self->ops->done (self->data, in_wire_order (self, self->in));
}

static gboolean
only_chip_and (const BbPin *pin, guint others)
{
  return pin == NULL || bb_net_count_watchers (pin->net) == (pin->changed != NULL) + others;
}

static gboolean
follows_output (const BbSpiController *self)
{
  return self->pins.miso != NULL
         && (bb_nets_are_linked (self->pins.miso->net, self->pins.mosi->net)
             || bb_nets_are_linked (self->pins.miso->net, self->pins.sck->net));
}

static gboolean
answers_plainly (const BbSpiController *self, const BbSpiTarget *target)
{
  const BbPin *miso = target->pins.miso;

  if (miso == NULL)
    return TRUE;
  if (self->pins.miso == NULL || miso->net != self->pins.miso->net)
    return bb_net_count_watchers (miso->net) == 0;
  return bb_pin_rules_net (miso) && 0.9 * target->volts > self->pins.miso->rise_volts;
}

static gboolean
talks_plainly (const BbSpiController *self, const BbSpiTarget *target)
{
  return target->bits == 0 && target->pins.mosi->net == self->pins.mosi->net
         && bb_pin_rules_net (self->pins.mosi) && answers_plainly (self, target);
}

/* Whether the edges would be seen by one selected target at most, which becomes the listener. */
static gboolean
can_skip (BbSpiController *self)
{
  const GPtrArray *targets = self->spi->targets;
  guint on_the_bus = 0;
  guint on_mosi = 0;

  self->listener = NULL;
  if (!self->spi->shortcuts || !self->edges_optional || self->pins.sck == NULL
      || self->pins.mosi == NULL || self->format.idle_high != self->format.late_sample
      || !bb_pin_rules_net (self->pins.sck))
    return FALSE;
  for (guint i = 0; i < targets->len; i++)
    {
      BbSpiTarget *target = targets->pdata[i];

      if (!is_on_bus (self, target))
        continue;
      on_the_bus++;
      on_mosi += target->pins.mosi->net == self->pins.mosi->net;
      if (!target->selected)
        continue;
      if (self->listener != NULL || !talks_plainly (self, target))
        return FALSE;
      self->listener = target;
    }

  return only_chip_and (self->pins.sck, on_the_bus) && only_chip_and (self->pins.mosi, 0)
         && only_chip_and (self->pins.miso, 0) && !follows_output (self)
         && bb_net_count_users (self->pins.sck->net) <= on_the_bus
         && bb_net_count_users (self->pins.mosi->net) <= on_mosi;
}

/* Whether only targets can change MISO. */
static gboolean
is_miso_steady (const BbSpiController *self)
{
  const GPtrArray *targets = self->spi->targets;
  guint on_miso = 0;

  if (self->pins.miso == NULL || listener_answers (self))
    return TRUE;
  for (guint i = 0; i < targets->len; i++)
    {
      const BbPin *miso = ((BbSpiTarget *) targets->pdata[i])->pins.miso;

      on_miso += miso != NULL && miso->net == self->pins.miso->net;
    }
  return bb_net_count_users (self->pins.miso->net) <= on_miso
         && !bb_net_has_branches (self->pins.miso->net);
}

BbSpiController *
bb_spi_add_controller (BbSpi *spi, const BbSpiControllerOps *ops, gpointer data)
{
  BbSpiController *self = g_new (BbSpiController, 1);

  *self = (BbSpiController){ .spi = spi, .ops = ops, .data = data, .event = { make_edge, self } };
  g_ptr_array_add (spi->controllers, self);
  return self;
}

void
bb_spi_controller_connect (BbSpiController *self, BbSpiPins pins, gboolean edges_optional)
{
  self->pins = pins;
  self->edges_optional = edges_optional;
}

void
bb_spi_transfer (BbSpiController *self, const BbSpiFormat *format, guint8 byte)
{
  if (self->pins.miso != NULL)
    bb_pin_note_need (self->pins.miso);
  self->format = *format;
  self->started = self->spi->clock->now;
  self->out = in_wire_order (self, byte);
  self->edges = 0;
  if (!format->late_sample)
    self->mosi = self->out >> 7;
  self->skipping = can_skip (self);
  self->is_whole = self->skipping && is_miso_steady (self);
  if (!self->skipping)
    drive (self);
  schedule_edge (self, self->is_whole ? last_sampling_edge (self) : 1);
}

gboolean
bb_spi_is_busy (const BbSpiController *self)
{
  return bb_event_is_scheduled (&self->event);
}

void
bb_spi_controller_reset (BbSpiController *self)
{
  catch_up (self->spi, self->spi->clock->now);
  self->skipping = FALSE;
  bb_clock_cancel (self->spi->clock, &self->event);
}
