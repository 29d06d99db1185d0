/* The ADC is ideal: a straight line from 0 V to the supply. */
#include "WMath.h"
#include "bb_host_network.h"
#include "wiring.h"

#ifdef CONFIG_IDF_TARGET_ESP32S2
#define ADC_BITS 13
#else
#define ADC_BITS 12
#endif
#define NANOSECONDS 1000000000u

struct Output
{
  uint32_t hz;
  uint8_t bits;
  int value;
  bool is_on;
};

static uint8_t read_bits = ADC_BITS;
static uint16_t ranges[BB_PIN_COUNT];
static Output usual_output = { 1000, 8 };
static Output outputs[BB_PIN_COUNT]; /* with 0 for what is as usual */

void
bb_adc_set_range (uint8_t pin, uint16_t millivolts)
{
  if (pin < BB_PIN_COUNT)
    ranges[pin] = millivolts;
}

static uint32_t
most_microvolts (uint8_t pin)
{
  return 1000 * (pin < BB_PIN_COUNT && ranges[pin] != 0 ? ranges[pin] : BB_MILLIVOLTS);
}

/* Measuring turns the pin's driver and its pulls off. */
static uint32_t
read_microvolts (uint8_t pin)
{
  if (!BB_PIN_HAS_ADC (pin))
    return 0;
#ifdef CONFIG_IDF_TARGET_ESP32
  if (BB_PIN_HAS_ADC2 (pin) && bb_call (BB_CALL_WIFI_HOLDS_ADC, pin))
    return 0;
#endif
  pinMode (pin, ANALOG);
  return min ((uint32_t) bb_call (BB_CALL_PIN_MICROVOLTS, pin), most_microvolts (pin));
}

uint32_t
bb_adc_read (uint8_t pin, unsigned bits)
{
  constexpr uint32_t steps = 1 << ADC_BITS;
  uint32_t value = (uint64_t) read_microvolts (pin) * steps / most_microvolts (pin);

  return min (value, steps - 1) << bits >> ADC_BITS;
}

uint16_t
analogRead (uint8_t pin)
{
  return bb_adc_read (pin, read_bits);
}

uint32_t
analogReadMilliVolts (uint8_t pin)
{
  return (read_microvolts (pin) + 500) / 1000;
}

void
analogReadResolution (uint8_t bits)
{
  if (bits >= 1 && bits <= 16)
    read_bits = bits;
}

void
bb_pwm (uint8_t pin, uint32_t hz, uint32_t duty, uint32_t full)
{
  uint32_t period = hz != 0 ? (NANOSECONDS + hz / 2) / hz : 0;
  uint64_t product = (uint64_t) period * min (duty, full);

  /* Sketches set the same duty in every round, and a long division is slow. */
  bb_call (BB_CALL_PWM, pin, period,
           product <= UINT32_MAX ? (uint32_t) product / full : product / full);
}

void
analogWrite (uint8_t pin, int value)
{
  if (pin >= BB_PIN_COUNT)
    return;

  Output &output = outputs[pin];
  uint32_t full = 1u << (output.bits != 0 ? output.bits : usual_output.bits);

  output.value = value;
  output.is_on = true;
  bb_pwm (pin, output.hz != 0 ? output.hz : usual_output.hz,
          value >= (int) full - 1 ? full : max (value, 0), full);
}

void
analogWriteFrequency (uint8_t pin, uint32_t hz)
{
  if (pin >= BB_PIN_COUNT)
    return;
  outputs[pin].hz = hz;
  if (outputs[pin].is_on)
    analogWrite (pin, outputs[pin].value);
}

void
analogWriteResolution (uint8_t pin, uint8_t bits)
{
  if (pin < BB_PIN_COUNT)
    outputs[pin].bits = constrain (bits, 1, 30);
}

/* Version 3 of the core lacks these two, so a sketch may bring its own. */
__attribute__ ((weak)) void
analogWriteFrequency (uint32_t hz)
{
  usual_output.hz = hz;
}

__attribute__ ((weak)) void
analogWriteResolution (uint8_t bits)
{
  usual_output.bits = constrain (bits, 1, 30);
}
