/* ESP-IDF 5's driver for single readings. */
#pragma once

#include "driver/adc.h"

__BEGIN_DECLS

/* clang-format off */
typedef enum { ADC_ULP_MODE_DISABLE } adc_ulp_mode_t;
typedef enum { ADC_RTC_CLK_SRC_DEFAULT, ADC_DIGI_CLK_SRC_DEFAULT = 0 } adc_oneshot_clk_src_t;

typedef enum
{
  ADC_BITWIDTH_DEFAULT, ADC_BITWIDTH_9 = 9, ADC_BITWIDTH_10, ADC_BITWIDTH_11, ADC_BITWIDTH_12,
  ADC_BITWIDTH_13,
} adc_bitwidth_t;

typedef struct { adc_atten_t atten; adc_bitwidth_t bitwidth; } adc_oneshot_chan_cfg_t;
/* clang-format on */

typedef struct
{
  adc_unit_t unit_id;
  adc_oneshot_clk_src_t clk_src;
  adc_ulp_mode_t ulp_mode;
} adc_oneshot_unit_init_cfg_t;

typedef struct adc_oneshot_unit_ctx_t *adc_oneshot_unit_handle_t;

esp_err_t adc_oneshot_new_unit (const adc_oneshot_unit_init_cfg_t *config,
                                adc_oneshot_unit_handle_t *unit);
esp_err_t adc_oneshot_del_unit (adc_oneshot_unit_handle_t unit);
esp_err_t adc_oneshot_config_channel (adc_oneshot_unit_handle_t unit, adc_channel_t channel,
                                      const adc_oneshot_chan_cfg_t *config);
esp_err_t adc_oneshot_read (adc_oneshot_unit_handle_t unit, adc_channel_t channel, int *reading);

__END_DECLS
