#pragma once

#include "esp_attr.h"
#include "esp_bit_defs.h"
#include "esp_err.h"
#include "esp_idf_version.h"
#include "sdkconfig.h"

#include <sys/cdefs.h>

__BEGIN_DECLS

typedef enum
{
  ESP_RST_UNKNOWN,
  ESP_RST_POWERON,
  ESP_RST_EXT,
  ESP_RST_SW,
  ESP_RST_PANIC,
  ESP_RST_INT_WDT,
  ESP_RST_TASK_WDT,
  ESP_RST_WDT,
  ESP_RST_DEEPSLEEP,
  ESP_RST_BROWNOUT,
  ESP_RST_SDIO,
  ESP_RST_USB,
  ESP_RST_JTAG,
} esp_reset_reason_t;

typedef void (*shutdown_handler_t) (void);

/* Up to five, which esp_restart() calls, the last one first. */
esp_err_t esp_register_shutdown_handler (shutdown_handler_t handler);
void esp_restart (void) __attribute__ ((noreturn));
esp_reset_reason_t esp_reset_reason (void);

uint32_t esp_get_free_heap_size (void);
uint32_t esp_get_minimum_free_heap_size (void);
#define esp_get_free_internal_heap_size esp_get_free_heap_size

#define esp_get_idf_version() "v5.1.4"
#define esp_system_abort bb_panic

__END_DECLS
