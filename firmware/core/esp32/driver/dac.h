/* ESP-IDF's older driver for the DAC, without its cosine generator. */
#pragma once

#include "esp32-hal-dac.h"
#include "esp_err.h"

#if SOC_DAC_SUPPORTED
__BEGIN_DECLS

/* clang-format off */
typedef enum { DAC_CHAN_0, DAC_CHAN_1, DAC_CHANNEL_1 = 0, DAC_CHANNEL_2 } dac_channel_t;
/* clang-format on */

esp_err_t dac_output_enable (dac_channel_t channel);
esp_err_t dac_output_disable (dac_channel_t channel);
esp_err_t dac_output_voltage (dac_channel_t channel, uint8_t value);

__END_DECLS
#endif
