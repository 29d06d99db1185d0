/* ESP-IDF 5's driver for trains of pulses. It is a library so that only its users compile it. */
#pragma once

#include "driver/gpio.h"
#include "esp32-hal-rmt.h"

__BEGIN_DECLS

/* clang-format off */
typedef enum { RMT_CLK_SRC_APB = 4, RMT_CLK_SRC_DEFAULT = 4 } rmt_clock_source_t;
typedef enum { RMT_ENCODING_RESET, RMT_ENCODING_COMPLETE, RMT_ENCODING_MEM_FULL } rmt_encode_state_t;

typedef union
{
  struct { uint16_t duration0 : 15, level0 : 1, duration1 : 15, level1 : 1; };
  uint32_t val;
} rmt_symbol_word_t;

typedef struct rmt_channel_t *rmt_channel_handle_t;

typedef struct rmt_encoder_t rmt_encoder_t, *rmt_encoder_handle_t;
struct rmt_encoder_t
{
  size_t (*encode) (rmt_encoder_t *self, rmt_channel_handle_t channel, const void *data, size_t size,
                    rmt_encode_state_t *state);
  esp_err_t (*reset) (rmt_encoder_t *self);
  esp_err_t (*del) (rmt_encoder_t *self);
};

typedef struct
{
  rmt_symbol_word_t bit0, bit1;
  struct { uint32_t msb_first : 1; } flags;
} rmt_bytes_encoder_config_t;

typedef struct {} rmt_copy_encoder_config_t;

typedef struct
{
  gpio_num_t gpio_num;
  rmt_clock_source_t clk_src;
  uint32_t resolution_hz;
  size_t mem_block_symbols, trans_queue_depth;
  int intr_priority;
  struct { uint32_t invert_out : 1, with_dma : 1, io_loop_back : 1, io_od_mode : 1; } flags;
} rmt_tx_channel_config_t;

typedef struct
{
  gpio_num_t gpio_num;
  rmt_clock_source_t clk_src;
  uint32_t resolution_hz;
  size_t mem_block_symbols;
  struct { uint32_t invert_in : 1, with_dma : 1, io_loop_back : 1; } flags;
  int intr_priority;
} rmt_rx_channel_config_t;

typedef struct
{
  uint32_t frequency_hz;
  float duty_cycle;
  struct { uint32_t polarity_active_low : 1, always_on : 1; } flags;
} rmt_carrier_config_t;

typedef struct
{
  int loop_count;
  struct { uint32_t eot_level : 1, queue_nonblocking : 1; } flags;
} rmt_transmit_config_t;

typedef struct { uint32_t signal_range_min_ns, signal_range_max_ns; } rmt_receive_config_t;

typedef struct { size_t num_symbols; } rmt_tx_done_event_data_t;
typedef struct { rmt_symbol_word_t *received_symbols; size_t num_symbols; } rmt_rx_done_event_data_t;
typedef bool (*rmt_tx_done_callback_t) (rmt_channel_handle_t, const rmt_tx_done_event_data_t *, void *);
typedef bool (*rmt_rx_done_callback_t) (rmt_channel_handle_t, const rmt_rx_done_event_data_t *, void *);
typedef struct { rmt_tx_done_callback_t on_trans_done; } rmt_tx_event_callbacks_t;
typedef struct { rmt_rx_done_callback_t on_recv_done; } rmt_rx_event_callbacks_t;
/* clang-format on */

esp_err_t rmt_new_bytes_encoder (const rmt_bytes_encoder_config_t *config,
                                 rmt_encoder_handle_t *encoder);
esp_err_t rmt_new_copy_encoder (const rmt_copy_encoder_config_t *config,
                                rmt_encoder_handle_t *encoder);
esp_err_t rmt_encoder_reset (rmt_encoder_handle_t encoder);
esp_err_t rmt_del_encoder (rmt_encoder_handle_t encoder);

esp_err_t rmt_new_tx_channel (const rmt_tx_channel_config_t *config, rmt_channel_handle_t *channel);
esp_err_t rmt_new_rx_channel (const rmt_rx_channel_config_t *config, rmt_channel_handle_t *channel);
esp_err_t rmt_del_channel (rmt_channel_handle_t channel);
esp_err_t rmt_enable (rmt_channel_handle_t channel);
esp_err_t rmt_disable (rmt_channel_handle_t channel);
esp_err_t rmt_apply_carrier (rmt_channel_handle_t channel, const rmt_carrier_config_t *config);

esp_err_t rmt_tx_register_event_callbacks (rmt_channel_handle_t channel,
                                           const rmt_tx_event_callbacks_t *callbacks, void *data);
esp_err_t rmt_transmit (rmt_channel_handle_t channel, rmt_encoder_handle_t encoder,
                        const void *data, size_t size, const rmt_transmit_config_t *config);
esp_err_t rmt_tx_wait_all_done (rmt_channel_handle_t channel, int timeout_ms);

esp_err_t rmt_rx_register_event_callbacks (rmt_channel_handle_t channel,
                                           const rmt_rx_event_callbacks_t *callbacks, void *data);
esp_err_t rmt_receive (rmt_channel_handle_t channel, void *symbols, size_t size,
                       const rmt_receive_config_t *config);

__END_DECLS
