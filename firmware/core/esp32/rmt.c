/* Sending and receiving trains of pulses, and one WS2812 by that means. */
#include "bb_tasks.h"
#include "esp32-hal-rgb-led.h"
#include "esp32-hal-rmt.h"
#include "wiring.h"

#include <stdlib.h>

#define CYCLE 12500 /* picoseconds, at 80 MHz */
#define MOST_DIVIDER 256
#define SLOWEST_HZ (1000000 / MOST_DIVIDER)
#define LONGEST_IDLE 0x7fff

typedef struct
{
  BbRmtJob job;
  uint8_t blocks; /* 0 while it is free */
  bool sends;
  uint64_t sent_at;

  bool has_received;
  size_t *count, own_count;
  BbWaitQueue readers;
  rmt_rx_data_cb_t received;
  void *data;
  rmt_data_t *buffer; /* for that */
} Channel;

static Channel channels[SOC_RMT_CHANNELS_PER_GROUP];

#define FOR_EACH_CHANNEL(channel)                                                                  \
  for (Channel *channel = channels; channel < channels + SOC_RMT_CHANNELS_PER_GROUP; channel++)

static Channel *
find (int pin, rmt_ch_dir_t direction)
{
  FOR_EACH_CHANNEL (channel)
    if (channel->blocks != 0 && channel->job.pin == (uint32_t) pin && channel->sends == direction)
      return channel;
  return NULL;
}

static Channel *
find_either (int pin)
{
  return find (pin, RMT_TX_MODE) ?: find (pin, RMT_RX_MODE);
}

static uint64_t
start (Channel *channel, const rmt_data_t *symbols, size_t count)
{
  channel->job.symbols = (uintptr_t) symbols;
  channel->job.count = symbols != NULL ? count : 0;
  return bb_call64 (channel->sends ? BB_CALL_RMT_SEND : BB_CALL_RMT_RECEIVE, channel - channels,
                    &channel->job);
}

static uint64_t
deadline (uint32_t timeout_ms)
{
  return timeout_ms == RMT_WAIT_FOR_EVER ? BB_FOREVER : bb_now () + timeout_ms * 1000ull;
}

static void
train_came (void *data)
{
  Channel *channel = data;
  size_t count = bb_call (BB_CALL_RMT_RECEIVED, channel - channels);

  if (channel->received != NULL)
    {
      channel->received (&channel->buffer->val, count, channel->data);
      start (channel, channel->buffer, channel->job.count);
      return;
    }
  *channel->count = count;
  channel->has_received = true;
  bb_wake (&channel->readers);
}

/* Setting up */

/* The newer chips keep half of their blocks for each direction. */
static bool
has_room (bool sends, unsigned blocks)
{
  FOR_EACH_CHANNEL (channel)
    if (SOC_RMT_TX_CANDIDATES_PER_GROUP == SOC_RMT_CHANNELS_PER_GROUP || channel->sends == sends)
      blocks += channel->blocks;
  return blocks <= SOC_RMT_TX_CANDIDATES_PER_GROUP;
}

bool
rmtInit (int pin, rmt_ch_dir_t direction, rmt_reserve_memsize_t blocks, uint32_t hz)
{
  Channel *channel = channels;
  uint32_t tick = hz >= SLOWEST_HZ ? 1000000000000 / hz : 0;

  if (pin >= BB_PIN_COUNT || !(direction ? BB_PIN_CAN_OUTPUT (pin) : BB_PIN_EXISTS (pin))
      || tick < CYCLE || blocks == 0)
    return false;
  rmtDeinit (pin);
  if (!has_room (direction, blocks))
    return false;
  while (channel->blocks != 0)
    channel++;
  *channel = (Channel){ { pin, .tick = tick, .longest = LONGEST_IDLE }, blocks, direction };
  bb_irq_attach (BB_IRQ_RMT + (channel - channels), train_came, channel);
  if (direction == RMT_RX_MODE)
    pinMode (pin, INPUT_PULLUP);
  start (channel, NULL, 0);
  return true;
}

BbRmtJob *
bb_rmt_job (int pin, unsigned *number)
{
  Channel *channel = find_either (pin);

  if (channel == NULL)
    return NULL;
  *number = channel - channels;
  return &channel->job;
}

bool
rmtDeinit (int pin)
{
  Channel *channel = find_either (pin);

  if (channel == NULL)
    return false;
  start (channel, NULL, 0);
  pinMode (pin, channel->sends ? OUTPUT : INPUT);
  free (channel->buffer);
  *channel = (Channel){ 0 };
  return true;
}

float
rmtSetTick (rmt_obj_t *rmt, float nanoseconds)
{
  Channel *channel = find_either (BB_RMT_PIN (rmt));
  uint32_t tick = nanoseconds * 1000;
  uint32_t cycle = tick > CYCLE * MOST_DIVIDER ? 1000000 : CYCLE;

  if (channel == NULL || tick < cycle || tick / cycle > MOST_DIVIDER)
    return 0;
  channel->job.tick = tick / cycle * cycle;
  return channel->job.tick / 1000.0f;
}

/* Sending */

bool
rmtSetEOT (int pin, uint8_t level)
{
  Channel *channel = find (pin, RMT_TX_MODE);

  if (channel != NULL)
    channel->job.idle_level = level;
  return channel != NULL;
}

bool
rmtSetCarrier (int pin, bool is_on, bool level, uint32_t hz, float duty)
{
  Channel *channel = find (pin, RMT_TX_MODE);

  if (is_on && find (pin, RMT_RX_MODE) != NULL)
    bb_unsupported ("a carrier on an RMT channel that receives");
  if (channel == NULL)
    return false;
  channel->job.carrier_period = is_on && hz != 0 ? 1000000000 / hz : 0;
  channel->job.carrier_high = channel->job.carrier_period * (duty > 0 && duty <= 1 ? duty : 0.5f);
  channel->job.carrier_level = level;
  return true;
}

bool
rmtTransmitCompleted (int pin)
{
  Channel *channel = find (pin, RMT_TX_MODE);

  return channel != NULL && bb_now () >= channel->sent_at;
}

static bool
send (int pin, const rmt_data_t *symbols, size_t count, bool loops)
{
  Channel *channel = find (pin, RMT_TX_MODE);
  uint64_t nanoseconds;

  if (!rmtTransmitCompleted (pin)
      || (loops && count > channel->blocks * RMT_SYMBOLS_PER_CHANNEL_BLOCK))
    return false;
  channel->job.loops = loops;
  nanoseconds = start (channel, symbols, count);
  channel->sent_at = loops ? 0 : bb_now () + nanoseconds / 1000 + 2;
  return true;
}

static bool
wait_until_sent (int pin, uint64_t until)
{
  Channel *channel = find (pin, RMT_TX_MODE);

  while (channel != NULL && !rmtTransmitCompleted (pin) && bb_now () < until)
    bb_wait (NULL, until < channel->sent_at ? until : channel->sent_at);
  return rmtTransmitCompleted (pin);
}

bool
rmtWriteAsync (int pin, rmt_data_t *symbols, size_t count)
{
  return send (pin, symbols, count, false);
}

bool
rmtWriteLooping (int pin, rmt_data_t *symbols, size_t count)
{
  return send (pin, symbols, count, true);
}

bool
rmtWrite (int pin, rmt_data_t *symbols, size_t count, uint32_t timeout_ms)
{
  return rmtWriteAsync (pin, symbols, count) && wait_until_sent (pin, deadline (timeout_ms));
}

bool
bb_rmt_write_when_free (int pin, rmt_data_t *symbols, size_t count)
{
  return wait_until_sent (pin, BB_FOREVER) && rmtWriteAsync (pin, symbols, count);
}

bool
rmtWriteBlocking (rmt_obj_t *rmt, rmt_data_t *symbols, size_t count)
{
  return bb_rmt_write_when_free (BB_RMT_PIN (rmt), symbols, count)
         && wait_until_sent (BB_RMT_PIN (rmt), BB_FOREVER);
}

/* Receiving */

bool
rmtSetRxMinThreshold (int pin, uint8_t ticks)
{
  Channel *channel = find (pin, RMT_RX_MODE);

  if (channel != NULL)
    channel->job.shortest = ticks;
  return channel != NULL;
}

bool
rmtSetRxMaxThreshold (int pin, uint16_t ticks)
{
  Channel *channel = find (pin, RMT_RX_MODE);

  if (channel != NULL)
    channel->job.longest = ticks;
  return channel != NULL;
}

bool
rmtSetFilter (rmt_obj_t *rmt, bool is_on, uint32_t apb_cycles)
{
  Channel *channel = find (BB_RMT_PIN (rmt), RMT_RX_MODE);

  return channel != NULL
         && rmtSetRxMinThreshold (channel->job.pin,
                                  is_on ? (uint8_t) apb_cycles * CYCLE / channel->job.tick : 0);
}

bool
rmtReadAsync (int pin, rmt_data_t *symbols, size_t *count)
{
  Channel *channel = find (pin, RMT_RX_MODE);

  if (channel == NULL || symbols == NULL || count == NULL)
    return false;
  start (channel, NULL, 0);
  channel->has_received = false;
  channel->count = count;
  start (channel, symbols, *count);
  return true;
}

bool
rmtReceiveCompleted (int pin)
{
  Channel *channel = find (pin, RMT_RX_MODE);

  return channel != NULL && channel->has_received;
}

bool
rmtRead (int pin, rmt_data_t *symbols, size_t *count, uint32_t timeout_ms)
{
  bool locked = bb_lock ();
  bool has_read = rmtReadAsync (pin, symbols, count)
                  && bb_wait (&find (pin, RMT_RX_MODE)->readers, deadline (timeout_ms));

  bb_unlock (locked);
  return has_read;
}

bool
bb_rmt_read_once (int pin, rmt_data_t *symbols, size_t count, void *event_group, bool waits,
                  uint32_t timeout_ms)
{
  Channel *channel = find (pin, RMT_RX_MODE);

  if (event_group != NULL)
    bb_unsupported ("an event group for rmtReadAsync()");
  if (channel == NULL)
    return false;
  channel->own_count = count;
  return waits ? rmtRead (pin, symbols, &channel->own_count, timeout_ms)
               : rmtReadAsync (pin, symbols, &channel->own_count);
}

bool
bb_rmt_keep_reading (int pin, rmt_rx_data_cb_t received, void *data)
{
  Channel *channel = find (pin, RMT_RX_MODE);
  size_t count;

  if (channel == NULL)
    return false;
  count = channel->blocks * RMT_SYMBOLS_PER_CHANNEL_BLOCK;
  start (channel, NULL, 0);
  channel->received = received;
  channel->data = data;
  channel->buffer = channel->buffer ?: malloc (count * sizeof (rmt_data_t));
  start (channel, received != NULL ? channel->buffer : NULL, count);
  return channel->buffer != NULL;
}

/* A WS2812 */

void
rgbLedWrite (uint8_t pin, uint8_t red, uint8_t green, uint8_t blue)
{
  uint32_t grb = green << 16 | red << 8 | blue;
  rmt_data_t bits[24];

  for (int i = 0; i < 24; i++)
    {
      unsigned high = grb >> (23 - i) & 1 ? 8 : 4;

      bits[i] = (rmt_data_t){ { high, HIGH, 12 - high, LOW } };
    }
#ifdef RGB_BUILTIN
  if (pin == RGB_BUILTIN)
    pin = PIN_RGB_LED;
#endif
  if (rmtInit (pin, RMT_TX_MODE, RMT_MEM_NUM_BLOCKS_1, 10000000))
    rmtWrite (pin, bits, 24, RMT_WAIT_FOR_EVER);
}
