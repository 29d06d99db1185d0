/* ESP-IDF's driver for pins. */
#pragma once

#include "esp_bit_defs.h"
#include "esp_err.h"
#include "esp_intr_alloc.h"
#include "soc/soc_caps.h"

#include <stdbool.h>
#include <sys/cdefs.h>

__BEGIN_DECLS

#define GPIO_PIN_COUNT SOC_GPIO_PIN_COUNT
#define GPIO_IS_VALID_GPIO(pin) BB_PIN_EXISTS (pin)
#define GPIO_IS_VALID_OUTPUT_GPIO(pin) BB_PIN_CAN_OUTPUT (pin)

#define BB_GPIO_DECADE(tens)                                                                       \
  GPIO_NUM_##tens##0, GPIO_NUM_##tens##1, GPIO_NUM_##tens##2, GPIO_NUM_##tens##3,                  \
      GPIO_NUM_##tens##4, GPIO_NUM_##tens##5, GPIO_NUM_##tens##6, GPIO_NUM_##tens##7,              \
      GPIO_NUM_##tens##8, GPIO_NUM_##tens##9

typedef enum
{
  GPIO_NUM_NC = -1,
  BB_GPIO_DECADE (),
  BB_GPIO_DECADE (1),
  BB_GPIO_DECADE (2),
  BB_GPIO_DECADE (3),
  BB_GPIO_DECADE (4),
  GPIO_NUM_MAX = SOC_GPIO_PIN_COUNT,
} gpio_num_t;

typedef enum
{
  GPIO_MODE_DISABLE,
  GPIO_MODE_INPUT,
  GPIO_MODE_OUTPUT,
  GPIO_MODE_INPUT_OUTPUT,
  GPIO_MODE_OUTPUT_OD = 6,
  GPIO_MODE_INPUT_OUTPUT_OD,
} gpio_mode_t;

typedef enum
{
  GPIO_PULLUP_DISABLE,
  GPIO_PULLUP_ENABLE,
} gpio_pullup_t;

typedef enum
{
  GPIO_PULLDOWN_DISABLE,
  GPIO_PULLDOWN_ENABLE,
} gpio_pulldown_t;

typedef enum
{
  GPIO_PULLUP_ONLY,
  GPIO_PULLDOWN_ONLY,
  GPIO_PULLUP_PULLDOWN,
  GPIO_FLOATING,
} gpio_pull_mode_t;

typedef enum
{
  GPIO_INTR_DISABLE = BB_TRIGGER_NONE,
  GPIO_INTR_POSEDGE = BB_TRIGGER_RISING,
  GPIO_INTR_NEGEDGE = BB_TRIGGER_FALLING,
  GPIO_INTR_ANYEDGE = BB_TRIGGER_CHANGE,
  GPIO_INTR_LOW_LEVEL = BB_TRIGGER_LOW,
  GPIO_INTR_HIGH_LEVEL = BB_TRIGGER_HIGH,
  GPIO_INTR_MAX,
} gpio_int_type_t;

typedef struct
{
  uint64_t pin_bit_mask;
  gpio_mode_t mode;
  gpio_pullup_t pull_up_en;
  gpio_pulldown_t pull_down_en;
  gpio_int_type_t intr_type;
} gpio_config_t;

typedef void (*gpio_isr_t) (void *data);

esp_err_t gpio_config (const gpio_config_t *config);
esp_err_t gpio_reset_pin (gpio_num_t pin);
esp_err_t gpio_set_direction (gpio_num_t pin, gpio_mode_t mode);
esp_err_t gpio_set_level (gpio_num_t pin, uint32_t level);
int gpio_get_level (gpio_num_t pin);

/* Not modelled: it has no definition. */
void esp_rom_gpio_connect_out_signal (uint32_t pin, uint32_t signal, bool inverts,
                                      bool inverts_enable);

/* Takes the pin from the peripheral that has it. */
void esp_rom_gpio_pad_select_gpio (uint32_t pin);
#define gpio_pad_select_gpio esp_rom_gpio_pad_select_gpio

esp_err_t gpio_set_pull_mode (gpio_num_t pin, gpio_pull_mode_t pulls);
esp_err_t gpio_pullup_en (gpio_num_t pin);
esp_err_t gpio_pullup_dis (gpio_num_t pin);
esp_err_t gpio_pulldown_en (gpio_num_t pin);
esp_err_t gpio_pulldown_dis (gpio_num_t pin);

esp_err_t gpio_install_isr_service (int flags);
void gpio_uninstall_isr_service (void);
esp_err_t gpio_isr_handler_add (gpio_num_t pin, gpio_isr_t handler, void *data);
esp_err_t gpio_isr_handler_remove (gpio_num_t pin);
esp_err_t gpio_set_intr_type (gpio_num_t pin, gpio_int_type_t type);
esp_err_t gpio_intr_enable (gpio_num_t pin);
esp_err_t gpio_intr_disable (gpio_num_t pin);

/* From light sleep. */
esp_err_t gpio_wakeup_enable (gpio_num_t pin, gpio_int_type_t level);
esp_err_t gpio_wakeup_disable (gpio_num_t pin);

esp_err_t gpio_hold_en (gpio_num_t pin);
esp_err_t gpio_hold_dis (gpio_num_t pin);
void gpio_deep_sleep_hold_en (void);
void gpio_deep_sleep_hold_dis (void);

__END_DECLS
