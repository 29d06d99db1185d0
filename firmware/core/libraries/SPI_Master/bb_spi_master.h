/* ESP-IDF's driver for an SPI bus with one data line each way. It is a library so that only its
 * users compile it. */
#pragma once

#include "driver/gpio.h"
#include "esp_heap_caps.h"
#include "esp_rom_sys.h"
#include "freertos/FreeRTOS.h"

__BEGIN_DECLS

#define SPI_MASTER_FREQ_8M (80000000 / 10)
#define SPI_MASTER_FREQ_10M (80000000 / 8)
#define SPI_MASTER_FREQ_16M (80000000 / 5)
#define SPI_MASTER_FREQ_20M (80000000 / 4)
#define SPI_MASTER_FREQ_26M (80000000 / 3)
#define SPI_MASTER_FREQ_40M (80000000 / 2)
#define SPI_MASTER_FREQ_80M 80000000

#define SPICOMMON_BUSFLAG_MASTER 0x01

#define SPI_DEVICE_BIT_LSBFIRST 0x03
#define SPI_DEVICE_POSITIVE_CS 0x08
#define SPI_DEVICE_HALFDUPLEX 0x10
#define SPI_DEVICE_NO_DUMMY 0x40

#define SPI_TRANS_MODE_DIO 0x001 /* these two block the run */
#define SPI_TRANS_MODE_QIO 0x002
#define SPI_TRANS_USE_RXDATA 0x004
#define SPI_TRANS_USE_TXDATA 0x008
#define SPI_TRANS_CS_KEEP_ACTIVE 0x100

#if CONFIG_IDF_TARGET_ESP32
#define SPI_HOST SPI1_HOST
#define HSPI_HOST SPI2_HOST
#define VSPI_HOST SPI3_HOST
#endif

/* clang-format off */
typedef enum
{
  SPI1_HOST, SPI2_HOST,
#if SOC_SPI_PERIPH_NUM > 2
  SPI3_HOST,
#endif
  SPI_HOST_MAX,
} spi_host_device_t;

typedef enum { SPI_DMA_DISABLED, SPI_DMA_CH1, SPI_DMA_CH2, SPI_DMA_CH_AUTO } spi_common_dma_t;
typedef enum { SPI_CLK_SRC_APB = 4, SPI_CLK_SRC_DEFAULT = 4 } spi_clock_source_t;
typedef int spi_dma_chan_t;

typedef struct
{
  union { int mosi_io_num, data0_io_num; };
  union { int miso_io_num, data1_io_num; };
  int sclk_io_num;
  union { int quadwp_io_num, data2_io_num; };
  union { int quadhd_io_num, data3_io_num; };
  int data4_io_num, data5_io_num, data6_io_num, data7_io_num;
  int max_transfer_sz;
  uint32_t flags;
  int isr_cpu_id, intr_flags;
} spi_bus_config_t;

typedef struct spi_transaction_t
{
  uint32_t flags;
  uint16_t cmd;
  uint64_t addr;
  size_t length, rxlength; /* in bits */
  void *user;
  union { const void *tx_buffer; uint8_t tx_data[4]; };
  union { void *rx_buffer; uint8_t rx_data[4]; };
} spi_transaction_t;
/* clang-format on */

typedef void (*transaction_cb_t) (spi_transaction_t *transaction);

typedef struct
{
  uint8_t command_bits, address_bits, dummy_bits, mode;
  spi_clock_source_t clock_source;
  uint16_t duty_cycle_pos, cs_ena_pretrans;
  uint8_t cs_ena_posttrans;
  int clock_speed_hz, input_delay_ns, spics_io_num;
  uint32_t flags;
  int queue_size;
  transaction_cb_t pre_cb, post_cb;
} spi_device_interface_config_t;

typedef struct spi_device_t *spi_device_handle_t;

esp_err_t spi_bus_initialize (spi_host_device_t host, const spi_bus_config_t *config,
                              spi_dma_chan_t dma);
esp_err_t spi_bus_free (spi_host_device_t host);
esp_err_t spi_bus_add_device (spi_host_device_t host, const spi_device_interface_config_t *config,
                              spi_device_handle_t *device);
esp_err_t spi_bus_remove_device (spi_device_handle_t device);
esp_err_t spi_device_get_actual_freq (spi_device_handle_t device, int *khz);

esp_err_t spi_device_queue_trans (spi_device_handle_t device, spi_transaction_t *transaction,
                                  TickType_t ticks);
esp_err_t spi_device_get_trans_result (spi_device_handle_t device, spi_transaction_t **transaction,
                                       TickType_t ticks);
esp_err_t spi_device_transmit (spi_device_handle_t device, spi_transaction_t *transaction);
#define spi_device_polling_transmit spi_device_transmit
#define spi_device_polling_start spi_device_queue_trans
esp_err_t spi_device_polling_end (spi_device_handle_t device, TickType_t ticks);

/* Keeps other tasks from queueing on the bus. */
esp_err_t spi_device_acquire_bus (spi_device_handle_t device, TickType_t ticks);
void spi_device_release_bus (spi_device_handle_t device);

/* For routing a signal by hand, which is not modelled: it has no definition. */
extern const struct
{
  uint8_t spid_out;
} spi_periph_signal[];

__END_DECLS
