/* Trains of pulses, as in version 3 of the core, by pin, and as in version 2, by object. */
#pragma once

#include "bb_host.h"
#include "soc/soc_caps.h"

#include <stdbool.h>
#include <stddef.h>
#include <sys/cdefs.h>

__BEGIN_DECLS

#define RMT_WAIT_FOR_EVER 0xffffffff
#define RMT_SYMBOLS_PER_CHANNEL_BLOCK SOC_RMT_MEM_WORDS_PER_CHANNEL
#define RMT_SYMBOLS_OF(array) (sizeof (array) / sizeof (rmt_data_t))

/* clang-format off */
typedef enum { RMT_RX_MODE, RMT_TX_MODE } rmt_ch_dir_t;

typedef enum
{
  RMT_MEM_NUM_BLOCKS_1 = 1, RMT_MEM_NUM_BLOCKS_2, RMT_MEM_NUM_BLOCKS_3, RMT_MEM_NUM_BLOCKS_4,
  RMT_MEM_NUM_BLOCKS_5, RMT_MEM_NUM_BLOCKS_6, RMT_MEM_NUM_BLOCKS_7, RMT_MEM_NUM_BLOCKS_8,
  RMT_MEM_64 = 1, RMT_MEM_128, RMT_MEM_192, RMT_MEM_256,
  RMT_MEM_320, RMT_MEM_384, RMT_MEM_448, RMT_MEM_512,
} rmt_reserve_memsize_t;
/* clang-format on */

typedef union
{
  struct
  {
    uint32_t duration0 : 15, level0 : 1, duration1 : 15, level1 : 1;
  };
  uint32_t val;
} rmt_data_t;

bool rmtInit (int pin, rmt_ch_dir_t direction, rmt_reserve_memsize_t blocks, uint32_t hz);
bool rmtDeinit (int pin);
bool rmtSetEOT (int pin, uint8_t level);
bool rmtSetCarrier (int pin, bool is_on, bool level, uint32_t hz, float duty);
bool rmtWrite (int pin, rmt_data_t *symbols, size_t count, uint32_t timeout_ms);
bool rmtWriteAsync (int pin, rmt_data_t *symbols, size_t count);
bool rmtWriteLooping (int pin, rmt_data_t *symbols, size_t count);
bool rmtTransmitCompleted (int pin);

bool rmtSetRxMinThreshold (int pin, uint8_t ticks);
bool rmtSetRxMaxThreshold (int pin, uint16_t ticks);
bool rmtRead (int pin, rmt_data_t *symbols, size_t *count, uint32_t timeout_ms);
bool rmtReadAsync (int pin, rmt_data_t *symbols, size_t *count);
bool rmtReceiveCompleted (int pin);

/* For ESP-IDF's driver: how the channel on @pin is set up, and its @number. NULL if there is none.
 */
BbRmtJob *bb_rmt_job (int pin, unsigned *number);

/* Version 2. Its object is the pin's number in disguise. */
typedef struct rmt_obj_s rmt_obj_t;
typedef void (*rmt_rx_data_cb_t) (uint32_t *symbols, size_t count, void *data);

#define BB_RMT_PIN(object) ((int) (uintptr_t) (object) -1)

float rmtSetTick (rmt_obj_t *rmt, float nanoseconds);
bool rmtSetFilter (rmt_obj_t *rmt, bool is_on, uint32_t apb_cycles);
bool rmtWriteBlocking (rmt_obj_t *rmt, rmt_data_t *symbols, size_t count);
bool bb_rmt_write_when_free (int pin, rmt_data_t *symbols, size_t count);

/* Starts to read one train. @event_group has to be NULL. */
bool bb_rmt_read_once (int pin, rmt_data_t *symbols, size_t count, void *event_group, bool waits,
                       uint32_t timeout_ms);

/* @received is called for each train, in an interrupt. NULL ends that. */
bool bb_rmt_keep_reading (int pin, rmt_rx_data_cb_t received, void *data);

#define rmtReadData(rmt, words, count)                                                             \
  bb_rmt_read_once (BB_RMT_PIN (rmt), (rmt_data_t *) (words), count, NULL, false, 0)
#define rmtEnd(rmt) bb_rmt_keep_reading (BB_RMT_PIN (rmt), NULL, NULL)
#define rmtLoop(rmt, symbols, count) rmtWriteLooping (BB_RMT_PIN (rmt), symbols, count)
#define rmtSetRxThreshold(rmt, ticks) rmtSetRxMaxThreshold (BB_RMT_PIN (rmt), ticks)

__END_DECLS

#ifdef __cplusplus
extern "C++"
{
  inline rmt_obj_t *
  rmtInit (int pin, bool sends, rmt_reserve_memsize_t blocks)
  {
    return rmtInit (pin, (rmt_ch_dir_t) sends, blocks, 1000000) ? (rmt_obj_t *) (pin + 1) : nullptr;
  }

  inline bool
  rmtDeinit (rmt_obj_t *rmt)
  {
    return rmtDeinit (BB_RMT_PIN (rmt));
  }

  /* In cycles of 80 MHz. */
  inline bool
  rmtSetCarrier (rmt_obj_t *rmt, bool is_on, bool level, uint32_t low, uint32_t high)
  {
    return low + high > 0
           && rmtSetCarrier (BB_RMT_PIN (rmt), is_on, level, 80000000 / (low + high),
                             (float) high / (low + high));
  }

  inline bool
  rmtWrite (rmt_obj_t *rmt, rmt_data_t *symbols, size_t count)
  {
    return bb_rmt_write_when_free (BB_RMT_PIN (rmt), symbols, count);
  }

  inline bool
  rmtReadAsync (rmt_obj_t *rmt, rmt_data_t *symbols, size_t count, void *event_group, bool waits,
                uint32_t timeout_ms)
  {
    return bb_rmt_read_once (BB_RMT_PIN (rmt), symbols, count, event_group, waits, timeout_ms);
  }

  inline bool
  rmtReceiveCompleted (rmt_obj_t *rmt)
  {
    return rmtReceiveCompleted (BB_RMT_PIN (rmt));
  }

  inline bool
  rmtRead (rmt_obj_t *rmt, rmt_rx_data_cb_t received, void *data)
  {
    return bb_rmt_keep_reading (BB_RMT_PIN (rmt), received, data);
  }
}
#endif
