/* Channels that send and record trains of pulses, as the ESP32's RMT does. Not modelled: taking the
 * carrier off what is received. */
#include "sim/rv32/bb-rv32-gpio.h"

#define LEVEL 0x8000
#define TICKS 0x7fff
#define SHORTEST_TICK 12500    /* picoseconds */
#define LONGEST_TICK 300000000 /* with it, the longest train still fits in a BbTime */
#define MOST_SYMBOLS 0x40000
#define SHORTEST_CARRIER 1000 /* nanoseconds */

typedef struct
{
  BbRv32 *rv;
  guint number;
  BbRmtJob job;
  BbRv32Pin *pin;
  BbEvent event;
  guint next; /* of the symbols' halves */

  guint16 *halves; /* a copy of what is being sent */
  guint n_halves;
  BbTime half_began, half_ends;

  guint8 *record;           /* in the firmware's memory; NULL unless it is receiving */
  BbTime edge, edge_before; /* @edge is BB_NEVER until the train begins */
} Channel;

typedef struct
{
  BbRv32Unit unit;
  Channel channels[BB_N_RMTS];
  GByteArray *staged[BB_N_RMTS]; /* a train may be longer than the chip has memory for */
} Rmt;

static void
stop (Channel *channel)
{
  bb_clock_cancel (channel->rv->setup.clock, &channel->event);
  if (channel->record != NULL && channel->pin != NULL && channel->pin->listener_data == channel)
    bb_rv32_pin_listen (channel->pin, NULL, NULL);
  bb_rv32_withdraw (channel->rv, BB_IRQ_RMT + channel->number);
  g_free (channel->halves);
  *channel = (Channel){ channel->rv, channel->number };
}

/* NULL if the run has stopped. */
static Channel *
take_job (Rmt *self, const guint32 *args)
{
  BbRv32 *rv = self->unit.rv;
  const guint8 *bytes = bb_rv32_readable (rv, args[1], sizeof (BbRmtJob));
  Channel *channel;
  BbRmtJob job;

  if (bytes == NULL)
    return NULL;
  memcpy (&job, bytes, sizeof job);
  if (!bb_rv32_require (rv, args[0] < BB_N_RMTS && job.count <= MOST_SYMBOLS
                                && job.tick >= SHORTEST_TICK && job.tick <= LONGEST_TICK
                                && job.longest <= G_MAXUINT16 && job.shortest <= G_MAXUINT16))
    return NULL;
  channel = &self->channels[args[0]];
  stop (channel);
  channel->job = job;
  channel->pin = bb_rv32_pin (rv, job.pin);
  return channel;
}

/* Sending */

static void
put (Channel *channel, gboolean high)
{
  bb_rv32_pin_put (channel->pin, channel, high ? channel->rv->setup.volts : 0);
}

/* The level now, and in @until when the carrier changes it. */
static gboolean
modulate (const Channel *channel, gboolean level, BbTime *until)
{
  BbTime now = channel->rv->setup.clock->now;
  BbTime period = channel->job.carrier_period * BB_NANOSECOND;
  BbTime high = MIN (channel->job.carrier_high * BB_NANOSECOND, period);
  BbTime phase;

  if (channel->job.carrier_period < SHORTEST_CARRIER || level != (channel->job.carrier_level != 0))
    return level;
  phase = (now - channel->half_began) % period;
  *until = MIN (*until, now - phase + (phase < high ? high : period));
  return phase < high;
}

static void
send_edge (gpointer data)
{
  Channel *channel = data;
  BbClock *clock = channel->rv->setup.clock;
  gboolean level;
  BbTime until;

  if (clock->now >= channel->half_ends)
    {
      if (channel->next == channel->n_halves && channel->job.loops)
        channel->next = 0;
      if (channel->next == channel->n_halves)
        {
          put (channel, channel->job.idle_level);
          return;
        }
      channel->half_began = clock->now;
      channel->half_ends =
          clock->now + (BbTime) (channel->halves[channel->next++] & TICKS) * channel->job.tick;
    }
  until = channel->half_ends;
  level = modulate (channel, (channel->halves[channel->next - 1] & LEVEL) != 0, &until);
  bb_clock_schedule (clock, &channel->event, until);
  put (channel, level);
}

/* NULL if the run has stopped. */
static GByteArray *
stage (Rmt *self, guint32 number, guint32 address, guint32 count)
{
  BbRv32 *rv = self->unit.rv;
  GByteArray *staged = self->staged[number % BB_N_RMTS];
  const guint8 *symbols;

  if (!bb_rv32_require (rv, count <= MOST_SYMBOLS - staged->len / 4)
      || (symbols = bb_rv32_readable (rv, address, 4 * count)) == NULL)
    return NULL;
  bb_rv32_spend (rv, count * BB_NANOSECOND);
  return g_byte_array_append (staged, symbols, 4 * count);
}

static guint64
call_stage (gpointer unit, const guint32 *args)
{
  stage (unit, args[0], args[1], args[2]);
  return 0;
}

static guint64
call_send (gpointer unit, const guint32 *args)
{
  Channel *channel = take_job (unit, args);
  const BbRmtJob *job = channel != NULL ? &channel->job : NULL;
  GByteArray *symbols = job != NULL ? stage (unit, args[0], job->symbols, job->count) : NULL;
  guint64 ticks = 0;
  gsize size;

  if (symbols == NULL)
    return 0;
  channel->halves = (gpointer) g_byte_array_steal (symbols, &size);
  while (channel->n_halves < size / 2 && (channel->halves[channel->n_halves] & TICKS) != 0)
    ticks += channel->halves[channel->n_halves++] & TICKS;
  bb_rv32_pin_claim (channel->pin, channel, job->idle_level ? channel->rv->setup.volts : 0);
  channel->event = (BbEvent){ send_edge, channel };
  bb_clock_schedule (channel->rv->setup.clock, &channel->event, channel->rv->cpu.time);
  return ticks * job->tick / BB_NANOSECOND;
}

/* Receiving */

static void
record_half (Channel *channel, gboolean level, BbTime ticks)
{
  guint16 half = (level ? LEVEL : 0) | MIN (ticks, TICKS);

  bb_rv32_catch_up (channel->rv);
  if (channel->next < 2 * channel->job.count)
    memcpy (channel->record + sizeof half * channel->next, &half, sizeof half);
  channel->next++;
}

static void
end_train (gpointer data)
{
  Channel *channel = data;

  if (channel->edge == BB_NEVER)
    return;
  do
    record_half (channel, channel->pin->outside->level, 0);
  while (channel->next % 2 != 0);
  bb_rv32_pin_listen (channel->pin, NULL, NULL);
  bb_rv32_raise (channel->rv, BB_IRQ_RMT + channel->number);
}

static void
hear_edge (gpointer data, gboolean level)
{
  Channel *channel = data;
  BbClock *clock = channel->rv->setup.clock;
  BbTime tick = channel->job.tick;
  BbTime width = clock->now - channel->edge;

  if (width >= 0 && width < MAX (channel->job.shortest * tick, tick / 2))
    {
      /* The pulse before the glitch goes on. */
      channel->next -= channel->next > 0;
      channel->edge = channel->edge_before;
    }
  else
    {
      if (width >= 0)
        record_half (channel, !level, (width + tick / 2) / tick);
      channel->edge_before = channel->edge;
      channel->edge = clock->now;
    }
  bb_clock_schedule (clock, &channel->event, clock->now + channel->job.longest * tick);
}

static guint64
call_receive (gpointer unit, const guint32 *args)
{
  Channel *channel = take_job (unit, args);

  if (channel == NULL || channel->job.count == 0)
    return 0;
  channel->record = bb_rv32_writable (channel->rv, channel->job.symbols, 4 * channel->job.count);
  channel->edge = channel->edge_before = BB_NEVER;
  channel->event = (BbEvent){ end_train, channel };
  if (channel->record != NULL)
    bb_rv32_pin_listen (channel->pin, hear_edge, channel);
  return 0;
}

static guint64
call_received (gpointer unit, const guint32 *args)
{
  const Channel *channel = &((Rmt *) unit)->channels[args[0] % BB_N_RMTS];

  return MIN (channel->next / 2, channel->job.count);
}

static void
rmt_init (gpointer unit)
{
  for (guint i = 0; i < BB_N_RMTS; i++)
    ((Rmt *) unit)->staged[i] = g_byte_array_new ();
}

static void
rmt_reset (gpointer unit)
{
  Rmt *self = unit;

  for (guint i = 0; i < BB_N_RMTS; i++)
    {
      self->channels[i].rv = self->unit.rv;
      self->channels[i].number = i;
      stop (&self->channels[i]);
      g_byte_array_set_size (self->staged[i], 0);
    }
}

static void
rmt_finalize (gpointer unit)
{
  Rmt *self = unit;

  for (guint i = 0; i < BB_N_RMTS; i++)
    {
      g_free (self->channels[i].halves);
      g_byte_array_unref (self->staged[i]);
    }
}

static const BbRv32Call calls[] = {
  BB_RV32_CALL (BB_CALL_RMT_SEND) = { call_send },
  BB_RV32_CALL (BB_CALL_RMT_RECEIVE) = { call_receive },
  BB_RV32_CALL (BB_CALL_RMT_RECEIVED) = { call_received, .polls = TRUE },
  BB_RV32_CALL (BB_CALL_RMT_STAGE) = { call_stage },
};

const BbRv32UnitOps bb_rv32_rmt_ops = { sizeof (Rmt), calls,     G_N_ELEMENTS (calls),
                                        rmt_init,     rmt_reset, rmt_finalize };
