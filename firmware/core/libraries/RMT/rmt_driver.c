/* A train is encoded in one go when its turn comes, and the simulator keeps the symbols. So an
 * encoder is never told that the channel's memory is full. */
#include "bb_rmt_driver.h"
#include "bb_tasks.h"

#include <stdlib.h>

#define LEVELS 0x80008000
#define LONGEST_PULSE 0x7fff
#define LONGEST_GLITCH 3187 /* nanoseconds: 255 cycles */

#if CONFIG_IDF_TARGET_ESP32S3
#define HAS_DMA true
#else
#define HAS_DMA false
#endif

#if CONFIG_IDF_TARGET_ESP32
#define COUNTS_LOOPS false
#else
#define COUNTS_LOOPS true
#endif

typedef struct
{
  rmt_encoder_t *encoder;
  const void *data;
  size_t size;
  rmt_transmit_config_t config;
} Train;

typedef struct rmt_channel_t
{
  BbRmtJob *job;
  unsigned number;
  bool sends, is_enabled;
  uint32_t inversion; /* LEVELS or 0 */
  void *data;         /* for either callback */

  rmt_rx_done_callback_t received;
  bool is_receiving;

  rmt_tx_done_callback_t sent;
  rmt_tx_done_event_data_t progress;
  BbTimer end;
  BbWaitQueue waiting;
  size_t depth, first, count; /* the first is being sent, if the channel is enabled */
  Train trains[];
} Channel;

/* Encoders */

typedef struct
{
  rmt_encoder_t base;
  rmt_bytes_encoder_config_t config;
} Encoder;

static size_t
encode_bytes (rmt_encoder_t *self, Channel *channel, const void *data, size_t size,
              rmt_encode_state_t *state)
{
  const rmt_bytes_encoder_config_t *config = &((Encoder *) self)->config;
  uint32_t zero = config->bit0.val ^ channel->inversion,
           one = config->bit1.val ^ channel->inversion;
  unsigned order = config->flags.msb_first ? 7 : 0;

  for (size_t i = 0; i < size; i++)
    {
      unsigned byte = ((const uint8_t *) data)[i];
      uint32_t symbols[8];

      for (unsigned bit = 0; bit < 8; bit++)
        symbols[bit ^ order] = byte >> bit & 1 ? one : zero;
      bb_call (BB_CALL_RMT_STAGE, channel->number, symbols, 8);
    }
  *state = RMT_ENCODING_COMPLETE;
  return 8 * size;
}

static size_t
encode_copy (rmt_encoder_t *self, Channel *channel, const void *data, size_t size,
             rmt_encode_state_t *state)
{
  for (size_t i = 0; i < size / 4; i++)
    {
      uint32_t symbol = ((const uint32_t *) data)[i] ^ channel->inversion;

      bb_call (BB_CALL_RMT_STAGE, channel->number, &symbol, 1);
    }
  *state = RMT_ENCODING_COMPLETE;
  return size / 4;
}

static esp_err_t
reset_encoder (rmt_encoder_t *self)
{
  return ESP_OK;
}

static esp_err_t
free_encoder (rmt_encoder_t *self)
{
  free (self);
  return ESP_OK;
}

esp_err_t
rmt_new_bytes_encoder (const rmt_bytes_encoder_config_t *config, rmt_encoder_t **encoder)
{
  Encoder *self;

  if (config == NULL || encoder == NULL)
    return ESP_ERR_INVALID_ARG;
  if ((self = malloc (sizeof *self)) == NULL)
    return ESP_ERR_NO_MEM;
  *self = (Encoder){ { encode_bytes, reset_encoder, free_encoder }, *config };
  *encoder = &self->base;
  return ESP_OK;
}

esp_err_t
rmt_new_copy_encoder (const rmt_copy_encoder_config_t *config, rmt_encoder_t **encoder)
{
  esp_err_t error = rmt_new_bytes_encoder (&(rmt_bytes_encoder_config_t){ 0 }, encoder);

  if (error == ESP_OK)
    (*encoder)->encode = encode_copy;
  return error;
}

esp_err_t
rmt_encoder_reset (rmt_encoder_t *encoder)
{
  return encoder != NULL ? encoder->reset (encoder) : ESP_ERR_INVALID_ARG;
}

esp_err_t
rmt_del_encoder (rmt_encoder_t *encoder)
{
  return encoder != NULL ? encoder->del (encoder) : ESP_ERR_INVALID_ARG;
}

/* Sending */

static uint64_t
start (Channel *channel, void *symbols, size_t count)
{
  channel->job->symbols = (uintptr_t) symbols;
  channel->job->count = count;
  return bb_call64 (channel->sends ? BB_CALL_RMT_SEND : BB_CALL_RMT_RECEIVE, channel->number,
                    channel->job);
}

static size_t
encode (Channel *channel, const Train *train)
{
  rmt_encode_state_t state = RMT_ENCODING_RESET;
  size_t count = 0;

  while (!(state & RMT_ENCODING_COMPLETE))
    count += train->encoder->encode (train->encoder, channel, train->data, train->size, &state);
  return count;
}

static void
send_first (Channel *channel)
{
  const Train *train = &channel->trains[channel->first];
  uint64_t nanoseconds;

  if (channel->count == 0 || !channel->is_enabled)
    return;
  channel->progress.num_symbols = encode (channel, train) + 1; /* with the mark of the end */
  for (int i = 1; i < train->config.loop_count; i++)
    encode (channel, train);
  channel->job->loops = train->config.loop_count < 0;
  channel->job->idle_level = train->config.flags.eot_level ^ (channel->inversion != 0);
  nanoseconds = start (channel, NULL, 0);
  if (!channel->job->loops)
    bb_timer_start (&channel->end, bb_now () + nanoseconds / 1000 + 2);
}

static void
drop_first (Channel *channel)
{
  channel->first = (channel->first + 1) % channel->depth;
  channel->count--;
  while (bb_wake (&channel->waiting) != NULL)
    continue;
}

static void
train_left (void *data)
{
  Channel *channel = data;

  if (channel->sent != NULL)
    channel->sent (channel, &channel->progress, channel->data);
  drop_first (channel);
  send_first (channel);
}

static bool
wait_for_fewer (Channel *channel, size_t count, uint64_t until)
{
  while (channel->count >= count && bb_now () < until)
    bb_wait (&channel->waiting, until);
  return channel->count < count;
}

esp_err_t
rmt_transmit (Channel *channel, rmt_encoder_t *encoder, const void *data, size_t size,
              const rmt_transmit_config_t *config)
{
  bool locked, has_room;

  if (channel == NULL || !channel->sends || encoder == NULL || data == NULL || size == 0
      || config == NULL)
    return ESP_ERR_INVALID_ARG;
  if (!channel->is_enabled)
    return ESP_ERR_INVALID_STATE;
  if (config->loop_count > 0 && !COUNTS_LOOPS)
    return ESP_ERR_NOT_SUPPORTED;
  locked = bb_lock ();
  has_room =
      wait_for_fewer (channel, channel->depth, config->flags.queue_nonblocking ? 0 : BB_FOREVER);
  if (has_room)
    {
      channel->trains[(channel->first + channel->count) % channel->depth] =
          (Train){ encoder, data, size, *config };
      if (channel->count++ == 0)
        send_first (channel);
    }
  bb_unlock (locked);
  return has_room ? ESP_OK : ESP_ERR_INVALID_STATE;
}

esp_err_t
rmt_tx_wait_all_done (Channel *channel, int timeout_ms)
{
  bool locked, is_done;

  if (channel == NULL)
    return ESP_ERR_INVALID_ARG;
  locked = bb_lock ();
  is_done =
      wait_for_fewer (channel, 1, timeout_ms < 0 ? BB_FOREVER : bb_now () + timeout_ms * 1000ull);
  bb_unlock (locked);
  return is_done ? ESP_OK : ESP_ERR_TIMEOUT;
}

esp_err_t
rmt_tx_register_event_callbacks (Channel *channel, const rmt_tx_event_callbacks_t *callbacks,
                                 void *data)
{
  if (channel == NULL || !channel->sends || callbacks == NULL)
    return ESP_ERR_INVALID_ARG;
  channel->sent = callbacks->on_trans_done;
  channel->data = data;
  return ESP_OK;
}

esp_err_t
rmt_apply_carrier (Channel *channel, const rmt_carrier_config_t *config)
{
  rmt_carrier_config_t carrier = config != NULL ? *config : (rmt_carrier_config_t){ 0 };

  if (channel == NULL)
    return ESP_ERR_INVALID_ARG;
  if (carrier.flags.always_on)
    bb_unsupported ("an RMT carrier that is always on");
  rmtSetCarrier (channel->job->pin, carrier.frequency_hz != 0,
                 carrier.flags.polarity_active_low == (channel->inversion != 0),
                 carrier.frequency_hz,
                 channel->inversion != 0 ? 1 - carrier.duty_cycle : carrier.duty_cycle);
  return ESP_OK;
}

/* Receiving */

static void
train_came (void *data)
{
  Channel *channel = data;
  rmt_rx_done_event_data_t event = { (void *) channel->job->symbols,
                                     bb_call (BB_CALL_RMT_RECEIVED, channel->number) };

  for (size_t i = 0; i < event.num_symbols; i++)
    event.received_symbols[i].val ^= channel->inversion;
  channel->is_receiving = false;
  if (channel->received != NULL)
    channel->received (channel, &event, channel->data);
}

esp_err_t
rmt_receive (Channel *channel, void *symbols, size_t size, const rmt_receive_config_t *config)
{
  if (channel == NULL || channel->sends || symbols == NULL || size == 0 || config == NULL
      || config->signal_range_min_ns > LONGEST_GLITCH
      || config->signal_range_max_ns * 1000ull / channel->job->tick > LONGEST_PULSE)
    return ESP_ERR_INVALID_ARG;
  if (!channel->is_enabled || channel->is_receiving)
    return ESP_ERR_INVALID_STATE;
  channel->is_receiving = true;
  channel->job->shortest = config->signal_range_min_ns * 1000 / channel->job->tick;
  channel->job->longest = config->signal_range_max_ns * 1000ull / channel->job->tick;
  start (channel, symbols, size / sizeof (rmt_symbol_word_t));
  return ESP_OK;
}

esp_err_t
rmt_rx_register_event_callbacks (Channel *channel, const rmt_rx_event_callbacks_t *callbacks,
                                 void *data)
{
  if (channel == NULL || channel->sends || callbacks == NULL)
    return ESP_ERR_INVALID_ARG;
  channel->received = callbacks->on_recv_done;
  channel->data = data;
  return ESP_OK;
}

/* Channels */

/* One that receives has no queue. */
static esp_err_t
new_channel (const rmt_tx_channel_config_t *config, Channel **result)
{
  size_t depth = config->trans_queue_depth, symbols = config->mem_block_symbols;
  unsigned blocks = config->flags.with_dma ? 1 : (symbols - 1) / RMT_SYMBOLS_PER_CHANNEL_BLOCK + 1;
  int pin = config->gpio_num;
  Channel *channel;
  unsigned number;

  if (result == NULL || config->resolution_hz == 0 || symbols % 2 != 0
      || symbols < RMT_SYMBOLS_PER_CHANNEL_BLOCK || pin < 0 || pin >= BB_PIN_COUNT
      || !(depth > 0 ? BB_PIN_CAN_OUTPUT (pin) : BB_PIN_EXISTS (pin)))
    return ESP_ERR_INVALID_ARG;
  if (config->flags.with_dma && !HAS_DMA)
    return ESP_ERR_NOT_SUPPORTED;
  if (bb_rmt_job (pin, &number) != NULL || config->flags.io_od_mode)
    bb_unsupported ("RMT channels that share a pin, or have an open drain");
  if ((channel = calloc (1, sizeof *channel + depth * sizeof (Train))) == NULL)
    return ESP_ERR_NO_MEM;
  if (blocks > SOC_RMT_CHANNELS_PER_GROUP
      || !rmtInit (pin, depth > 0, blocks, config->resolution_hz))
    {
      free (channel);
      return ESP_ERR_NOT_FOUND;
    }
  channel->job = bb_rmt_job (pin, &channel->number);
  channel->sends = depth > 0;
  channel->depth = depth;
  channel->inversion = config->flags.invert_out ? LEVELS : 0;
  channel->end = (BbTimer){ train_left, channel };
  channel->job->idle_level = config->flags.invert_out;
  bb_irq_attach (BB_IRQ_RMT + channel->number, train_came, channel);
  start (channel, NULL, 0);
  *result = channel;
  return ESP_OK;
}

esp_err_t
rmt_new_tx_channel (const rmt_tx_channel_config_t *config, Channel **channel)
{
  return config != NULL && config->trans_queue_depth > 0 ? new_channel (config, channel)
                                                         : ESP_ERR_INVALID_ARG;
}

esp_err_t
rmt_new_rx_channel (const rmt_rx_channel_config_t *config, Channel **channel)
{
  if (config == NULL)
    return ESP_ERR_INVALID_ARG;
  return new_channel (
      &(rmt_tx_channel_config_t){ config->gpio_num, config->clk_src, config->resolution_hz,
                                  config->mem_block_symbols,
                                  .flags = { config->flags.invert_in, config->flags.with_dma } },
      channel);
}

esp_err_t
rmt_del_channel (Channel *channel)
{
  if (channel == NULL)
    return ESP_ERR_INVALID_ARG;
  if (channel->is_enabled)
    return ESP_ERR_INVALID_STATE;
  rmtDeinit (channel->job->pin);
  free (channel);
  return ESP_OK;
}

static esp_err_t
set_enabled (Channel *channel, bool is_enabled)
{
  bool locked;

  if (channel == NULL)
    return ESP_ERR_INVALID_ARG;
  if (channel->is_enabled == is_enabled)
    return ESP_ERR_INVALID_STATE;
  locked = bb_lock ();
  channel->is_enabled = is_enabled;
  channel->is_receiving = false;
  if (is_enabled)
    send_first (channel);
  else
    {
      bb_timer_stop (&channel->end);
      start (channel, NULL, 0);
      if (channel->count > 0)
        drop_first (channel);
    }
  bb_unlock (locked);
  return ESP_OK;
}

esp_err_t
rmt_enable (Channel *channel)
{
  return set_enabled (channel, true);
}

esp_err_t
rmt_disable (Channel *channel)
{
  return set_enabled (channel, false);
}
