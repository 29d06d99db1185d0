/* A transaction's command and address are sent at once, and its data while the sketch goes on. */
#include "bb_spi_master.h"
#include "bb_tasks.h"
#include "soc/spi_reg.h"
#include "wiring.h"

#define LARGEST_WITHOUT_DMA 64
#define DMA_BLOCK 4092

#define DEVICE_FLAGS                                                                               \
  (SPI_DEVICE_BIT_LSBFIRST | SPI_DEVICE_POSITIVE_CS | SPI_DEVICE_HALFDUPLEX | SPI_DEVICE_NO_DUMMY)
#define TRANSACTION_FLAGS (SPI_TRANS_USE_RXDATA | SPI_TRANS_USE_TXDATA | SPI_TRANS_CS_KEEP_ACTIVE)

typedef struct spi_device_t Device;

typedef struct
{
  size_t largest; /* bytes in a transaction; 0 while the bus is not set up */
  unsigned unit;
  Device *devices;
  BbClaim claim;

  Device *busy; /* or NULL */
  spi_transaction_t *transaction;
  BbTimer end;
} Bus;

struct spi_device_t
{
  Bus *bus;
  Device *next;
  spi_device_interface_config_t config;
  QueueHandle_t waiting, done;
};

static Bus buses[SPI_HOST_MAX];

/* Sending */

static void
set_selected (const Device *device, bool is_selected)
{
  digitalWrite (device->config.spics_io_num,
                is_selected == ((device->config.flags & SPI_DEVICE_POSITIVE_CS) != 0));
}

/* It waits for the bytes before. */
static void
move (const Bus *bus, const void *out, void *in, size_t bits)
{
  if (bits % 8 != 0)
    bb_unsupported ("an SPI transaction with part of a byte");
  bb_call (BB_CALL_SPI_START, bus->unit, out, in, bits / 8, false);
}

static void
send_number (const Device *device, uint64_t number, unsigned bits)
{
  for (unsigned sent = 0; sent < bits; sent += 8)
    {
      uint8_t byte =
          number >> (device->config.flags & SPI_DEVICE_BIT_LSBFIRST ? sent : bits - 8 - sent) % 64;

      move (device->bus, &byte, NULL, bits % 8 ?: 8);
      bb_call (BB_CALL_SPI_WAIT, device->bus->unit);
    }
}

static void
begin (Device *device, spi_transaction_t *t)
{
  const spi_device_interface_config_t *config = &device->config;
  const void *out = t->flags & SPI_TRANS_USE_TXDATA ? t->tx_data : t->tx_buffer;
  uint8_t *in = t->flags & SPI_TRANS_USE_RXDATA ? t->rx_data : t->rx_buffer;
  Bus *bus = device->bus;
  size_t last_bits;

  bus->busy = device;
  bus->transaction = t;
  bb_call (BB_CALL_SPI_FORMAT, bus->unit, config->clock_speed_hz,
           config->mode | (config->flags & SPI_DEVICE_BIT_LSBFIRST ? BB_SPI_LSB_FIRST : 0));
  if (config->pre_cb != NULL)
    config->pre_cb (t);
  set_selected (device, true);
  send_number (device, t->cmd, config->command_bits);
  send_number (device, t->addr, config->address_bits);
  send_number (device, 0, config->dummy_bits);
  if (!(config->flags & SPI_DEVICE_HALFDUPLEX))
    {
      size_t heard = in != NULL ? t->rxlength : 0;

      move (bus, out, in, heard);
      last_bits = t->length - heard ?: heard;
      if (heard < t->length)
        move (bus, out != NULL ? out + heard / 8 : NULL, NULL, last_bits);
    }
  else
    {
      move (bus, out, NULL, last_bits = out != NULL ? t->length : 0);
      if (in != NULL)
        move (bus, NULL, in, last_bits = t->rxlength);
    }
  bb_timer_start (&bus->end, bb_now () + last_bits * 1000000ull / config->clock_speed_hz + 1);
}

static void
begin_next (Bus *bus)
{
  spi_transaction_t *transaction;

  for (Device *device = bus->devices; device != NULL && bus->busy == NULL; device = device->next)
    if (xQueueReceiveFromISR (device->waiting, &transaction, NULL))
      begin (device, transaction);
}

static void
finish (void *data)
{
  Bus *bus = data;
  Device *device = bus->busy;

  bb_call (BB_CALL_SPI_WAIT, bus->unit);
  set_selected (device, bus->transaction->flags & SPI_TRANS_CS_KEEP_ACTIVE);
  if (device->config.post_cb != NULL)
    device->config.post_cb (bus->transaction);
  xQueueSendFromISR (device->done, &bus->transaction, NULL);
  bus->busy = NULL;
  begin_next (bus);
}

static bool
fits (const Device *device, const spi_transaction_t *t)
{
  size_t largest = 8 * device->bus->largest;

  return t->length <= (t->flags & SPI_TRANS_USE_TXDATA ? 32 : largest)
         && t->rxlength <= (t->flags & SPI_TRANS_USE_RXDATA ? 32 : largest)
         && (device->config.flags & SPI_DEVICE_HALFDUPLEX || t->rxlength <= t->length);
}

esp_err_t
spi_device_queue_trans (Device *device, spi_transaction_t *transaction, TickType_t ticks)
{
  bool is_queued, had_bus, locked;

  if (device == NULL || transaction == NULL || !fits (device, transaction))
    return ESP_ERR_INVALID_ARG;
  if (transaction->flags & ~TRANSACTION_FLAGS)
    bb_unsupported ("one of an SPI transaction's flags");
  if (transaction->rxlength == 0 && !(device->config.flags & SPI_DEVICE_HALFDUPLEX))
    transaction->rxlength = transaction->length;
  had_bus = device->bus->claim.owner == bb_task_current ();
  bb_claim (&device->bus->claim);
  is_queued = xQueueSend (device->waiting, &transaction, ticks);
  locked = bb_lock ();
  begin_next (device->bus);
  bb_unlock (locked);
  if (!had_bus)
    bb_unclaim (&device->bus->claim);
  return is_queued ? ESP_OK : ESP_ERR_TIMEOUT;
}

esp_err_t
spi_device_get_trans_result (Device *device, spi_transaction_t **transaction, TickType_t ticks)
{
  if (device == NULL)
    return ESP_ERR_INVALID_ARG;
  return xQueueReceive (device->done, transaction, ticks) ? ESP_OK : ESP_ERR_TIMEOUT;
}

esp_err_t
spi_device_polling_end (Device *device, TickType_t ticks)
{
  spi_transaction_t *transaction;

  return spi_device_get_trans_result (device, &transaction, ticks);
}

esp_err_t
spi_device_transmit (Device *device, spi_transaction_t *transaction)
{
  return spi_device_queue_trans (device, transaction, portMAX_DELAY)
             ?: spi_device_polling_end (device, portMAX_DELAY);
}

esp_err_t
spi_device_acquire_bus (Device *device, TickType_t ticks)
{
  if (device == NULL || ticks != portMAX_DELAY)
    return ESP_ERR_INVALID_ARG;
  bb_claim (&device->bus->claim);
  return ESP_OK;
}

void
spi_device_release_bus (Device *device)
{
  bb_unclaim (&device->bus->claim);
}

/* Setting up */

/* The first is the flash chip's. */
static bool
is_usable (spi_host_device_t host)
{
  return host > SPI1_HOST && host < SPI_HOST_MAX;
}

esp_err_t
spi_bus_initialize (spi_host_device_t host, const spi_bus_config_t *config, spi_dma_chan_t dma)
{
  Bus *bus = &buses[host];

  if (!is_usable (host) || config == NULL)
    return ESP_ERR_INVALID_ARG;
  if (bus->largest != 0)
    return ESP_ERR_INVALID_STATE;
  *bus = (Bus){ LARGEST_WITHOUT_DMA, BB_SPI_UNIT (host + 1), .end = { finish, bus } };
  if (dma != SPI_DMA_DISABLED)
    bus->largest = ((config->max_transfer_sz ?: 1) + DMA_BLOCK - 1) / DMA_BLOCK * DMA_BLOCK;
  pinMode (config->miso_io_num, INPUT);
  bb_call (BB_CALL_SPI_OPEN, bus->unit, config->sclk_io_num, config->miso_io_num,
           config->mosi_io_num);
  return ESP_OK;
}

esp_err_t
spi_bus_free (spi_host_device_t host)
{
  if (!is_usable (host))
    return ESP_ERR_INVALID_ARG;
  if (buses[host].largest == 0 || buses[host].devices != NULL)
    return ESP_ERR_INVALID_STATE;
  buses[host].largest = 0;
  bb_call (BB_CALL_SPI_OPEN, buses[host].unit, -1, -1, -1);
  return ESP_OK;
}

esp_err_t
spi_bus_add_device (spi_host_device_t host, const spi_device_interface_config_t *config,
                    Device **result)
{
  Bus *bus = &buses[host];
  Device *device;

  if (!is_usable (host) || config == NULL || config->clock_speed_hz <= 0 || config->mode > 3
      || config->queue_size <= 0)
    return ESP_ERR_INVALID_ARG;
  if (bus->largest == 0)
    return ESP_ERR_INVALID_STATE;
  if (config->flags & ~DEVICE_FLAGS)
    bb_unsupported ("one of an SPI device's flags");
  if ((device = malloc (sizeof *device)) == NULL)
    return ESP_ERR_NO_MEM;
  *device =
      (Device){ bus, bus->devices, *config, xQueueCreate (config->queue_size, sizeof (void *)),
                xQueueCreate (config->queue_size, sizeof (void *)) };
  set_selected (device, false);
  pinMode (config->spics_io_num, OUTPUT);
  *result = bus->devices = device;
  return ESP_OK;
}

esp_err_t
spi_bus_remove_device (Device *device)
{
  Device **link;

  if (device == NULL)
    return ESP_ERR_INVALID_ARG;
  if (device->bus->busy == device || uxQueueMessagesWaiting (device->waiting) > 0
      || uxQueueMessagesWaiting (device->done) > 0)
    return ESP_ERR_INVALID_STATE;
  for (link = &device->bus->devices; *link != device; link = &(*link)->next)
    continue;
  *link = device->next;
  vQueueDelete (device->waiting);
  vQueueDelete (device->done);
  free (device);
  return ESP_OK;
}

esp_err_t
spi_device_get_actual_freq (Device *device, int *khz)
{
  if (device == NULL || khz == NULL)
    return ESP_ERR_INVALID_ARG;
  *khz = device->config.clock_speed_hz / 1000;
  return ESP_OK;
}
