/* How the real core's ESP-IDF is configured. The board's file defines CONFIG_IDF_TARGET and its
 * kin. */
#pragma once

#include "bb_tasks.h"

#define CONFIG_FREERTOS_HZ 1000
#define CONFIG_ESP_DEFAULT_CPU_FREQ_MHZ (F_CPU / 1000000)
#define CONFIG_ESP32_PHY_MAX_WIFI_TX_POWER 20
#define CONFIG_ESP_PHY_MAX_WIFI_TX_POWER 20
#define CONFIG_ARDUINO_LOOP_STACK_SIZE 8192

/* With these, a library for Bluetooth asks for headers that we lack, and is named as the gap. */
#if !CONFIG_IDF_TARGET_ESP32S2
#define CONFIG_BT_ENABLED 1
#define CONFIG_BLUEDROID_ENABLED 1
#endif

/* FastLED's switches for what is not modelled. */
#define FASTLED_ESP32_HAS_I2S 0
#define FASTLED_ESP32_HAS_I2S_LCD_CAM 0
#define FASTLED_ESP32_HAS_LCD_SPI 0
#define FASTLED_ESP32_HAS_UART 0
#define FASTLED_USE_THREAD_LOCAL 0
#define FL_HAS_NETWORK 0

#define CONFIG_ARDUINO_RUNNING_CORE BB_SKETCH_CORE
#define CONFIG_FREERTOS_NUMBER_OF_CORES BB_CORES
#if BB_CORES == 1
#define CONFIG_FREERTOS_UNICORE 1
#endif
