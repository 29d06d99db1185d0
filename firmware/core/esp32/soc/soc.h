/* Reading and writing registers. One that is not modelled stops the run as blocked. */
#pragma once

#include "esp_bit_defs.h"
#include "esp_random.h"

#include <stdint.h>

#define APB_CLK_FREQ 80000000
#define WDEV_RND_REG 0x3ff75144

#define ESP_REG(address) (*(volatile uint32_t *) (address))
#define REG_READ(address) bb_read_register ((uintptr_t) (address))
#define REG_WRITE(address, value) (ESP_REG (address) = (value))
#define REG_GET_BIT(address, mask) (ESP_REG (address) & (mask))
#define REG_SET_BIT(address, mask) (ESP_REG (address) |= (mask))
#define REG_CLR_BIT(address, mask) (ESP_REG (address) &= ~(mask))

#define SET_PERI_REG_BITS(address, mask, value, shift)                                             \
  REG_WRITE (address, (ESP_REG (address) & ~((mask) << (shift))) | ((value) & (mask)) << (shift))

#define READ_PERI_REG REG_READ
#define WRITE_PERI_REG REG_WRITE
#define GET_PERI_REG_MASK REG_GET_BIT
#define SET_PERI_REG_MASK REG_SET_BIT
#define CLEAR_PERI_REG_MASK REG_CLR_BIT

__attribute__ ((always_inline)) static inline uint32_t
bb_read_register (uintptr_t address)
{
  return address == WDEV_RND_REG ? esp_random () : ESP_REG (address);
}
