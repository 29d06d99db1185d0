/* The ADC's ranges and channels, the DAC, and touch. */
#include "driver/dac.h"
#include "esp32-hal-dac.h"
#include "esp32-hal-touch.h"
#include "esp_adc/adc_oneshot.h"
#include "esp_sleep.h"
#include "pins_arduino.h"

#define CHANNELS_PER_ADC 10
#define COUNT_OF(array) (sizeof (array) / sizeof *(array))

/* Pins by channel, with -1 for none; millivolts by attenuation. */
#if CONFIG_IDF_TARGET_ESP32
static const int8_t adc_pins[] = { 36, 37, 38, 39, 32, 33, 34, 35, -1, -1,
                                   4,  0,  2,  15, 13, 12, 14, 27, 25, 26 };
static const int8_t touch_pins[] = { 4, 0, 2, 15, 13, 12, 14, 27, 33, 32 };
static const uint16_t ranges[] = { 1100, 1500, 2200 };
#elif SOC_TOUCH_SENSOR_SUPPORTED
static const int8_t adc_pins[] = { 1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                   11, 12, 13, 14, 15, 16, 17, 18, 19, 20 };
static const int8_t touch_pins[] = { -1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14 };
#elif CONFIG_IDF_TARGET_ESP32C3
static const int8_t adc_pins[] = { 0, 1, 2, 3, 4, -1, -1, -1, -1, -1, 5 };
#else
static const int8_t adc_pins[] = { 1, 2, 3, 4, 5 };
#endif

#if CONFIG_IDF_TARGET_ESP32S2 || CONFIG_IDF_TARGET_ESP32C3
static const uint16_t ranges[] = { 750, 1050, 1300 };
#elif !CONFIG_IDF_TARGET_ESP32
static const uint16_t ranges[] = { 950, 1250, 1750 };
#endif

static adc_bits_width_t adc1_width = ADC_WIDTH_BIT_DEFAULT;

static int
find_pin (const int8_t *pins, unsigned count, uint8_t pin)
{
  for (unsigned i = 0; i < count; i++)
    if (pins[i] == pin)
      return i;
  return -1;
}

/* The ADC */

int8_t
analogChannelToDigitalPin (uint8_t channel)
{
  return channel < COUNT_OF (adc_pins) ? adc_pins[channel] : -1;
}

int8_t
digitalPinToAnalogChannel (uint8_t pin)
{
  return find_pin (adc_pins, COUNT_OF (adc_pins), pin);
}

uint16_t
bb_adc_range (unsigned attenuation)
{
  return attenuation < COUNT_OF (ranges) ? ranges[attenuation] : BB_MILLIVOLTS;
}

void
analogSetPinAttenuation (uint8_t pin, adc_attenuation_t attenuation)
{
  bb_adc_set_range (pin, bb_adc_range (attenuation));
}

void
analogSetAttenuation (adc_attenuation_t attenuation)
{
  for (unsigned pin = 0; pin < BB_PIN_COUNT; pin++)
    analogSetPinAttenuation (pin, attenuation);
}

static esp_err_t
attenuate (int pin, adc_atten_t attenuation)
{
  analogSetPinAttenuation (pin, (adc_attenuation_t) attenuation);
  return pin >= 0 ? ESP_OK : ESP_ERR_INVALID_ARG;
}

esp_err_t
adc1_config_width (adc_bits_width_t width)
{
  if (width < ADC_WIDTH_BIT_9 || width >= ADC_WIDTH_MAX)
    return ESP_ERR_INVALID_ARG;
  adc1_width = width;
  return ESP_OK;
}

esp_err_t
adc1_config_channel_atten (adc1_channel_t channel, adc_atten_t attenuation)
{
  return attenuate (analogChannelToDigitalPin (channel), attenuation);
}

int
adc1_get_raw (adc1_channel_t channel)
{
  int pin = analogChannelToDigitalPin (channel);

  return pin >= 0 ? (int) bb_adc_read (pin, adc1_width) : -1;
}

esp_err_t
adc2_config_channel_atten (adc2_channel_t channel, adc_atten_t attenuation)
{
  return attenuate (analogChannelToDigitalPin (CHANNELS_PER_ADC + channel), attenuation);
}

esp_err_t
adc2_get_raw (adc2_channel_t channel, adc_bits_width_t width, int *reading)
{
  int pin = analogChannelToDigitalPin (CHANNELS_PER_ADC + channel);

  if (pin < 0)
    return ESP_ERR_INVALID_ARG;
  *reading = bb_adc_read (pin, width);
  return ESP_OK;
}

typedef struct adc_oneshot_unit_ctx_t
{
  uint8_t bits; /* 0 while it is free */
} Unit;

static Unit units[2];

static int
unit_pin (const Unit *unit, adc_channel_t channel)
{
  return unit != NULL ? analogChannelToDigitalPin ((unit - units) * CHANNELS_PER_ADC + channel)
                      : -1;
}

esp_err_t
adc_oneshot_new_unit (const adc_oneshot_unit_init_cfg_t *config, Unit **unit)
{
  if (config == NULL || unit == NULL || config->unit_id > ADC_UNIT_2)
    return ESP_ERR_INVALID_ARG;
  if (units[config->unit_id].bits != 0)
    return ESP_ERR_NOT_FOUND;
  *unit = &units[config->unit_id];
  (*unit)->bits = ADC_WIDTH_BIT_DEFAULT;
  return ESP_OK;
}

esp_err_t
adc_oneshot_del_unit (Unit *unit)
{
  if (unit == NULL)
    return ESP_ERR_INVALID_ARG;
  unit->bits = 0;
  return ESP_OK;
}

esp_err_t
adc_oneshot_config_channel (Unit *unit, adc_channel_t channel, const adc_oneshot_chan_cfg_t *config)
{
  if (unit == NULL || config == NULL || (int) config->bitwidth >= ADC_WIDTH_MAX)
    return ESP_ERR_INVALID_ARG;
  unit->bits = config->bitwidth ?: ADC_WIDTH_BIT_DEFAULT;
  return attenuate (unit_pin (unit, channel), config->atten);
}

esp_err_t
adc_oneshot_read (Unit *unit, adc_channel_t channel, int *reading)
{
  int pin = unit_pin (unit, channel);

  if (pin < 0 || reading == NULL)
    return ESP_ERR_INVALID_ARG;
  *reading = bb_adc_read (pin, unit->bits);
  return ESP_OK;
}

#if SOC_DAC_SUPPORTED

/* A wave of so few nanoseconds appears as its average. */
bool
dacWrite (uint8_t pin, uint8_t value)
{
  if (BB_PIN_HAS_DAC (pin))
    bb_call (BB_CALL_PWM, pin, UINT8_MAX, value);
  return BB_PIN_HAS_DAC (pin);
}

bool
dacDisable (uint8_t pin)
{
  if (BB_PIN_HAS_DAC (pin))
    pinMode (pin, INPUT);
  return BB_PIN_HAS_DAC (pin);
}

static struct
{
  bool is_on;
  uint8_t value;
} dacs[2];

static esp_err_t
set_dac (dac_channel_t channel, bool is_on, uint8_t value)
{
  if (is_on)
    dacWrite (DAC1 + channel, value);
  else if (dacs[channel].is_on)
    dacDisable (DAC1 + channel);
  dacs[channel].is_on = is_on;
  dacs[channel].value = value;
  return ESP_OK;
}

esp_err_t
dac_output_enable (dac_channel_t channel)
{
  return channel <= DAC_CHAN_1 ? set_dac (channel, true, dacs[channel].value) : ESP_ERR_INVALID_ARG;
}

esp_err_t
dac_output_disable (dac_channel_t channel)
{
  return channel <= DAC_CHAN_1 ? set_dac (channel, false, dacs[channel].value)
                               : ESP_ERR_INVALID_ARG;
}

esp_err_t
dac_output_voltage (dac_channel_t channel, uint8_t value)
{
  return channel <= DAC_CHAN_1 ? set_dac (channel, dacs[channel].is_on, value)
                               : ESP_ERR_INVALID_ARG;
}

#endif

#if SOC_TOUCH_SENSOR_SUPPORTED

/* Touch. A finger is a faint path to earth, which shows against the pin's pull-up. The readings are
 * those of a short wire on a usual board. */
#define MEASURING_TIME 500 /* microseconds */
#define SCAN_INTERVAL 27000
#define TOUCHED_BELOW (BB_MILLIVOLTS * 980) /* microvolts */
#define SHORTED_BELOW (BB_MILLIVOLTS * 500)

#if CONFIG_IDF_TARGET_ESP32
enum
{
  UNTOUCHED = 75,
  TOUCHED = 12,
  SHORTED = 0
};
#else
enum
{
  UNTOUCHED = 24000,
  TOUCHED = 90000,
  SHORTED = 0x3fffff
};
#endif

typedef struct
{
  BbHandler handler;
  void *data;
  touch_value_t threshold;
  bool is_active;
} Pad;

static void scan_pads (void *data);

static Pad pads[COUNT_OF (touch_pins)];
static BbTimer scan = { scan_pads };

int8_t
digitalPinToTouchChannel (uint8_t pin)
{
  return find_pin (touch_pins, COUNT_OF (touch_pins), pin);
}

static Pad *
open_pad (uint8_t pin)
{
  if (!BB_PIN_HAS_TOUCH (pin))
    return NULL;
  pinMode (pin, INPUT_PULLUP);
  return &pads[digitalPinToTouchChannel (pin)];
}

static touch_value_t
measure (uint8_t pin)
{
  int microvolts = bb_call (BB_CALL_PIN_MICROVOLTS, pin);

  return microvolts < SHORTED_BELOW ? SHORTED : microvolts < TOUCHED_BELOW ? TOUCHED : UNTOUCHED;
}

touch_value_t
touchRead (uint8_t pin)
{
  if (open_pad (pin) == NULL)
    return 0;
  delayMicroseconds (MEASURING_TIME);
  return measure (pin);
}

#if CONFIG_IDF_TARGET_ESP32

static bool is_active_above;

void
touchInterruptSetThresholdDirection (bool must_be_lower)
{
  is_active_above = !must_be_lower;
}

static bool
is_past (touch_value_t reading, touch_value_t threshold)
{
  return is_active_above ? reading > threshold : reading < threshold;
}

/* For as long as the touch lasts. */
static bool
interrupts_for (bool was_active, bool is_active)
{
  return is_active;
}

#else

bool
touchInterruptGetLastStatus (uint8_t pin)
{
  return BB_PIN_HAS_TOUCH (pin) && pads[digitalPinToTouchChannel (pin)].is_active;
}

static bool
is_past (touch_value_t reading, touch_value_t threshold)
{
  return reading - UNTOUCHED > threshold;
}

static bool
interrupts_for (bool was_active, bool is_active)
{
  return is_active != was_active;
}

#endif

bool
bb_touch_is_active (uint8_t pin)
{
  return is_past (measure (pin), pads[digitalPinToTouchChannel (pin)].threshold);
}

uint64_t
bb_touch_pins (void)
{
  uint64_t pins = 0;

  for (unsigned i = 0; i < COUNT_OF (pads); i++)
    pins |= pads[i].threshold != 0 ? BIT64 (touch_pins[i]) : 0;
  return pins;
}

static void
scan_pads (void *data)
{
  for (Pad *pad = pads; pad < pads + COUNT_OF (pads); pad++)
    if (pad->handler != NULL)
      {
        bool was_active = pad->is_active;

        bb_timer_start (&scan, bb_now () + SCAN_INTERVAL);
        pad->is_active = bb_touch_is_active (touch_pins[pad - pads]);
        if (interrupts_for (was_active, pad->is_active))
          pad->handler (pad->data);
      }
}

void
touchAttachInterruptArg (uint8_t pin, void (*handler) (void *), void *data, touch_value_t threshold)
{
  bool locked = bb_lock ();
  Pad *pad = open_pad (pin);

  if (pad != NULL)
    *pad = (Pad){ handler, data, threshold };
  if (!scan.is_running)
    bb_timer_start (&scan, bb_now () + SCAN_INTERVAL);
  bb_unlock (locked);
}

void
touchAttachInterrupt (uint8_t pin, void (*handler) (void), touch_value_t threshold)
{
  touchAttachInterruptArg (pin, (BbHandler) handler, NULL, threshold);
}

void
touchDetachInterrupt (uint8_t pin)
{
  touchAttachInterruptArg (pin, NULL, NULL, 0);
}

void
touchSleepWakeUpEnable (uint8_t pin, touch_value_t threshold)
{
  Pad *pad = open_pad (pin);

  if (pad == NULL)
    return;
  pad->threshold = threshold;
  esp_sleep_enable_touchpad_wakeup ();
}

#endif
