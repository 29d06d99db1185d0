/* Of the lowest layer of ESP-IDF's driver for pins, their levels. */
#pragma once

#include "driver/gpio.h"
#include "soc/gpio_struct.h"

#define gpio_ll_get_level(registers, pin) gpio_get_level ((gpio_num_t) (pin))
#define gpio_ll_set_level(registers, pin, level) ((void) gpio_set_level ((gpio_num_t) (pin), level))
