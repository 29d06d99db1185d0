/* Restarting, the clock, the chip's identity and its random numbers. */
#include "bb_heap.h"
#include "bb_host_network.h"
#include "bb_start.h"
#include "esp32-hal-cpu.h"
#include "esp_mac.h"
#include "esp_random.h"
#include "esp_system.h"
#include "soc/gpio_reg.h"
#include "soc/rtc_cntl_reg.h"

#include <string.h>

#define FULL_MHZ (F_CPU / 1000000)

__asm__(".global GPIO\n.set GPIO, " __XSTRING (DR_REG_GPIO_BASE));

uint32_t bb_brown_out_register;

static uint32_t cpu_mhz = FULL_MHZ;
static __NOINIT_ATTR uint32_t random_state;

static shutdown_handler_t shutdown_handlers[5];
static size_t n_shutdown_handlers;

esp_err_t
esp_register_shutdown_handler (shutdown_handler_t handler)
{
  for (size_t i = 0; i < n_shutdown_handlers; i++)
    if (shutdown_handlers[i] == handler)
      return ESP_ERR_INVALID_STATE;
  if (n_shutdown_handlers == sizeof shutdown_handlers / sizeof handler)
    return ESP_ERR_NO_MEM;
  shutdown_handlers[n_shutdown_handlers++] = handler;
  return ESP_OK;
}

void
esp_restart (void)
{
  while (n_shutdown_handlers > 0)
    shutdown_handlers[--n_shutdown_handlers]();
  bb_restart (BB_RESET_SOFTWARE);
}

esp_reset_reason_t
esp_reset_reason (void)
{
  unsigned reason = bb_call (BB_CALL_RESET_REASON);

  switch (reason)
    {
    case BB_RESET_POWER:
      return ESP_RST_POWERON;
    case BB_RESET_DEEP_SLEEP:
      return ESP_RST_DEEPSLEEP;
    case BB_RESET_SOFTWARE:
      return ESP_RST_SW;
    default:
      return reason;
    }
}

const char *
esp_err_to_name (esp_err_t error)
{
#define NAME(code)                                                                                 \
  case code:                                                                                       \
    return #code
  switch (error)
    {
      NAME (ESP_OK);
      NAME (ESP_FAIL);
      NAME (ESP_ERR_NO_MEM);
      NAME (ESP_ERR_INVALID_ARG);
      NAME (ESP_ERR_INVALID_STATE);
      NAME (ESP_ERR_INVALID_SIZE);
      NAME (ESP_ERR_NOT_FOUND);
      NAME (ESP_ERR_NOT_SUPPORTED);
      NAME (ESP_ERR_TIMEOUT);
      NAME (ESP_ERR_NVS_NOT_INITIALIZED);
      NAME (ESP_ERR_NVS_NOT_FOUND);
      NAME (ESP_ERR_NVS_TYPE_MISMATCH);
      NAME (ESP_ERR_NVS_READ_ONLY);
      NAME (ESP_ERR_NVS_NOT_ENOUGH_SPACE);
      NAME (ESP_ERR_NVS_INVALID_NAME);
      NAME (ESP_ERR_NVS_INVALID_HANDLE);
      NAME (ESP_ERR_NVS_KEY_TOO_LONG);
      NAME (ESP_ERR_NVS_INVALID_LENGTH);
      NAME (ESP_ERR_NVS_NO_FREE_PAGES);
      NAME (ESP_ERR_NVS_VALUE_TOO_LONG);
      NAME (ESP_ERR_NVS_NEW_VERSION_FOUND);
      NAME (ESP_ERR_ESPNOW_NOT_INIT);
      NAME (ESP_ERR_ESPNOW_ARG);
      NAME (ESP_ERR_ESPNOW_NO_MEM);
      NAME (ESP_ERR_ESPNOW_FULL);
      NAME (ESP_ERR_ESPNOW_NOT_FOUND);
      NAME (ESP_ERR_ESPNOW_INTERNAL);
      NAME (ESP_ERR_ESPNOW_EXIST);
      NAME (ESP_ERR_ESPNOW_IF);
    }
  return "UNKNOWN ERROR";
}

uint32_t
esp_get_free_heap_size (void)
{
  return bb_heap_figures ().free;
}

uint32_t
esp_get_minimum_free_heap_size (void)
{
  return bb_heap_figures ().least_free;
}

/* A counter through MurmurHash3's last step. */
uint32_t
esp_random (void)
{
  uint32_t value = random_state += 0x9e3779b9;

  value = (value ^ value >> 16) * 0x85ebca6b;
  value = (value ^ value >> 13) * 0xc2b2ae35;
  return value ^ value >> 16;
}

void
esp_fill_random (void *bytes, size_t size)
{
  for (size_t i = 0; i < size; i++)
    ((uint8_t *) bytes)[i] = esp_random ();
}

/* The address that the chip has on Wokwi. */
esp_err_t
esp_read_mac (uint8_t *mac, esp_mac_type_t type)
{
  bb_call (BB_CALL_WIFI_MAC, mac);
  mac[5] += type;
  return ESP_OK;
}

/* The clock */

uint32_t
getXtalFrequencyMhz (void)
{
#if CONFIG_IDF_TARGET_ESP32H2
  return 32;
#else
  return 40;
#endif
}

bool
setCpuFrequencyMhz (uint32_t mhz)
{
  uint32_t xtal = getXtalFrequencyMhz ();
  bool is_from_xtal = mhz == xtal || mhz == xtal / 2 || mhz == xtal / 4;
#if CONFIG_IDF_TARGET_ESP32H2
  bool is_from_pll = mhz == 48 || mhz == 64 || mhz == 96;
#else
  bool is_from_pll = mhz > 0 && mhz % 80 == 0 && mhz <= FULL_MHZ;
#endif

  if (is_from_xtal || is_from_pll)
    cpu_mhz = mhz;
  return cpu_mhz == mhz;
}

uint32_t
getCpuFrequencyMhz (void)
{
  return cpu_mhz;
}

uint32_t
getApbFrequency (void)
{
  return cpu_mhz < 80 ? cpu_mhz * 1000000 : APB_CLK_FREQ;
}

uint32_t
esp_cpu_get_cycle_count (void)
{
  uint64_t cycles = bb_call64 (BB_CALL_CYCLES);

  return cpu_mhz == FULL_MHZ ? cycles : cycles * cpu_mhz / FULL_MHZ;
}
