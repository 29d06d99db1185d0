/* There is no cache, so memory is always as DMA would see it. */
#pragma once

#include "esp_err.h"

#include <stddef.h>

#define ESP_CACHE_MSYNC_FLAG_INVALIDATE 0x1
#define ESP_CACHE_MSYNC_FLAG_UNALIGNED 0x2
#define ESP_CACHE_MSYNC_FLAG_DIR_C2M 0x4
#define ESP_CACHE_MSYNC_FLAG_DIR_M2C 0x8

static inline esp_err_t
esp_cache_msync (void *address, size_t size, int flags)
{
  return ESP_OK;
}
