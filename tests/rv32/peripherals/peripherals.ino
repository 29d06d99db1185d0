// The ESP32's peripherals. The test types the name of an exercise; a check that fails prints itself.
// OUT is wired to IN, and BUTTON through a button to ground.
#include <ESPmDNS.h>
#include <FunctionalInterrupt.h>
#include <SPI.h>
#include <WiFi.h>
#include <driver/adc.h>
#include <driver/dac.h>
#include <driver/gptimer.h>
#include <driver/ledc.h>
#include <driver/mcpwm.h>
#include <driver/pcnt.h>
#include <driver/rmt_tx.h>
#include <driver/rtc_io.h>
#include <driver/spi_master.h>
#include <driver/timer.h>
#include <esp_adc/adc_oneshot.h>
#include <esp_adc_cal.h>
#include <esp_check.h>
#include <esp_now.h>
#include <esp_sntp.h>
#include <esp_task_wdt.h>
#include <mbedtls/aes.h>
#include <mbedtls/base64.h>
#include <mbedtls/md.h>
#include <mbedtls/sha256.h>
#include <soc/gpio_struct.h>
#include <soc/rtc_cntl_reg.h>
#include <soc/spi_reg.h>

#define CHECK(condition) ((condition) || Serial.println(#condition " is WRONG"))

const gpio_num_t OUT = GPIO_NUM_5, IN = GPIO_NUM_4, BUTTON = GPIO_NUM_2;
const int STRIP = 18, PAD = 13;
#if CONFIG_IDF_TARGET_ESP32
const int POT = 34;
#else
const int POT = 3;
#endif

RTC_DATA_ATTR int boots;
RTC_NOINIT_ATTR uint32_t lastRandom;
volatile int count;

void countUp() { count++; }

void chip() {
  WRITE_PERI_REG(RTC_CNTL_BROWN_OUT_REG, 0);
  uint32_t heap = ESP.getFreeHeap(), cycles = ESP.getCycleCount();
  void *volatile block = heap_caps_malloc(1000, MALLOC_CAP_8BIT);
  CHECK(block != NULL && heap - esp_get_free_heap_size() >= 1000 && ps_malloc(1) == NULL);
  delayMicroseconds(1000);
  CHECK((ESP.getCycleCount() - cycles) / 1000 - ESP.getCpuFreqMHz() < 10);
  for (bool isIntact : {true, false}) {
    CHECK(heap_caps_check_integrity_all(true) == isIntact);
    ((uint8_t *)block)[1000] ^= 1;
  }
  CHECK(!setCpuFrequencyMhz(100) && setCpuFrequencyMhz(80) && getCpuFrequencyMhz() == 80);
  CHECK(esp_random() != esp_random() && REG_READ(WDEV_RND_REG) != REG_READ(WDEV_RND_REG) && (uint8_t)ESP.getEfuseMac() == 0x24);
  Serial.printf("%s %d %s\n", ESP.getChipModel(), ESP.getChipCores(), esp_err_to_name(0x102));
}

void ledc3() {
  CHECK(!ledcWrite(OUT, 1) && !ledcAttach(OUT, 1000000, 8) && !ledcAttach(OUT, 50, 21));
  CHECK(ledcAttach(OUT, 2000, 8) && !ledcAttach(OUT, 2000, 8));
  CHECK(ledcWrite(OUT, 255) && ledcRead(OUT) == 256);
  pinMode(OUT, OUTPUT);
  CHECK(!ledcWrite(OUT, 1) && ledcAttachChannel(OUT, 500, 10, 3) && !ledcWrite(3, 1));
  CHECK(ledcFadeWithInterrupt(OUT, 0, 256, 100, countUp));
  delay(50);
  CHECK(ledcRead(OUT) > 120 && ledcRead(OUT) < 132 && count == 0);
  delay(52);
  CHECK(count == 1 && ledcReadFreq(OUT) == 500);
}

void ledc2() {
  CHECK(ledcSetup(0, 5000, 8) == 5000 && ledcSetup(1, 1000, 8) == 1000);
  ledcAttachPin(OUT, 0);
  ledcWrite(0, 192);
}

void note() { CHECK(ledcAttach(OUT, 1000, 8) && ledcWriteNote(OUT, NOTE_A, 4) == 440); }

void ledcIdf() {
  ledc_timer_config_t timer = {LEDC_LOW_SPEED_MODE, LEDC_TIMER_13_BIT, LEDC_TIMER_1, 20000};
  ledc_channel_config_t channel = {OUT, LEDC_LOW_SPEED_MODE, LEDC_CHANNEL_2, LEDC_INTR_DISABLE,
                                   LEDC_TIMER_1, 0, 0, {true}};
  CHECK(ledc_timer_config(&timer) == ESP_FAIL);
  timer.freq_hz = 4000;
  CHECK(ledc_timer_config(&timer) == ESP_OK && ledc_channel_config(&channel) == ESP_OK);
  ledc_set_duty(LEDC_LOW_SPEED_MODE, LEDC_CHANNEL_2, 2048);
  CHECK(ledc_get_duty(LEDC_LOW_SPEED_MODE, LEDC_CHANNEL_2) == 0);
  ledc_update_duty(LEDC_LOW_SPEED_MODE, LEDC_CHANNEL_2);
}

void motor() {
  mcpwm_config_t config = {50, 0, 10, MCPWM_DUTY_MODE_0, MCPWM_UP_COUNTER};
  mcpwm_gpio_init(MCPWM_UNIT_1, MCPWM2B, OUT);
  mcpwm_gpio_init(MCPWM_UNIT_1, MCPWM2B, STRIP);
  mcpwm_init(MCPWM_UNIT_1, MCPWM_TIMER_2, &config);
}

void timers() {
  hw_timer_t *timer = timerBegin(16000000);
  CHECK(timerBegin(100) == NULL);
  timerAttachInterrupt(timer, countUp);
  timerAlarm(timer, 1000, true, 0);  // 62.5 µs, which must not drift
  delayMicroseconds(100030);
  CHECK(count == 1600);
  timerStop(timer);
  uint64_t stopped = timerRead(timer);
  delay(5);
  CHECK(count == 1600 && timerRead(timer) == stopped && stopped < 1000);
  timerEnd(timer);

  count = 0;
  timer = timerBegin(1, 80, true);
  timerAttachInterrupt(timer, countUp, true);
  timerAlarmWrite(timer, 1000, false);
  delayMicroseconds(3000);
  CHECK(count == 0 && timerReadMillis(timer) == 3);
  timerAlarmEnable(timer);
  delay(5);
  CHECK(count == 1 && !timerAlarmEnabled(timer));
}

bool stopAtThird(gptimer_handle_t timer, const gptimer_alarm_event_data_t *event, void *rung) {
  *(uint64_t *)rung = event->alarm_value;
  if (++count == 3) gptimer_stop(timer);
  return false;
}

void gptimer() {
  static uint64_t rung, now;
  gptimer_handle_t timer, other;
  gptimer_config_t config = {GPTIMER_CLK_SRC_DEFAULT, GPTIMER_COUNT_DOWN, 1000000};
  gptimer_alarm_config_t alarm = {500, 500, {true}};
  gptimer_event_callbacks_t callbacks = {stopAtThird};
  CHECK(gptimer_new_timer(&config, &timer) == ESP_OK && gptimer_start(timer) == ESP_ERR_INVALID_STATE);
  CHECK(gptimer_set_alarm_action(timer, &alarm) == ESP_ERR_INVALID_ARG);
  alarm.reload_count = 1500;
  gptimer_set_alarm_action(timer, &alarm);
  gptimer_set_raw_count(timer, 2500);
  gptimer_register_event_callbacks(timer, &callbacks, &rung);
  CHECK(gptimer_enable(timer) == ESP_OK && gptimer_start(timer) == ESP_OK);
  delayMicroseconds(3500);
  CHECK(count == 2 && rung == 500 && gptimer_del_timer(timer) == ESP_ERR_INVALID_STATE);
  delay(5);
  CHECK(count == 3 && gptimer_get_raw_count(timer, &now) == ESP_OK && now > 1490 && now <= 1500);
  while (timerBegin(1000000) != NULL) {}
  CHECK(gptimer_new_timer(&config, &other) == ESP_ERR_NOT_FOUND);
  CHECK(gptimer_disable(timer) == ESP_OK && gptimer_del_timer(timer) == ESP_OK);
  CHECK(gptimer_new_timer(&config, &other) == ESP_OK);
}

void timerGroup() {
  const timer_group_t group = TIMER_GROUP_1;
  timer_config_t config = {TIMER_ALARM_EN, TIMER_START, TIMER_INTR_LEVEL, TIMER_COUNT_UP, TIMER_AUTORELOAD_EN};
  CHECK(timer_start(group, TIMER_0) == ESP_ERR_INVALID_ARG && timer_init(group, TIMER_0, &config) != ESP_OK);
  config.divider = 80;
  CHECK(timer_init(group, TIMER_0, &config) == ESP_OK);
  timer_set_alarm_value(group, TIMER_0, 1000);
  timer_isr_callback_add(group, TIMER_0, [](void *) { return ++count < 0; }, NULL, ESP_INTR_FLAG_IRAM);
  delayMicroseconds(100500);
  CHECK(count == 100);

  // A bare handler rings only for as long as it enables the alarm again.
  timer_isr_register(group, TIMER_0, [](void *) {
    timer_group_clr_intr_status_in_isr(group, TIMER_0);
    if (++count < 103) timer_group_enable_alarm_in_isr(group, TIMER_0);
  }, NULL, 0, NULL);
  delayMicroseconds(10000);
  double seconds;
  CHECK(timer_pause(group, TIMER_0) == ESP_OK && timer_get_counter_time_sec(group, TIMER_0, &seconds) == ESP_OK);
  CHECK(count == 103 && seconds > 0.0074 && seconds < 0.0076);
  CHECK(timer_deinit(group, TIMER_0) == ESP_OK && timer_pause(group, TIMER_0) == ESP_ERR_INVALID_ARG);
}

void receivedAsInVersion2(const uint8_t *, const uint8_t *, int) { CHECK(false); }

void espNow() {
  static uint8_t data[251];
  esp_now_peer_info_t all = {{255, 255, 255, 255, 255, 255}}, one = {{2}};
  CHECK(esp_now_init() != ESP_OK && esp_now_add_peer(&all) == ESP_ERR_ESPNOW_NOT_INIT);
  WiFi.mode(WIFI_STA);
  CHECK(esp_now_init() == ESP_OK && esp_now_register_recv_cb(receivedAsInVersion2) == ESP_OK);
  esp_now_register_send_cb([](const uint8_t *to, esp_now_send_status_t status) {
    Serial.printf("%d %s, ", to[0], status == ESP_NOW_SEND_SUCCESS ? "sent" : "lost");
  });
  CHECK(esp_now_send(all.peer_addr, data, 1) == ESP_ERR_ESPNOW_NOT_FOUND);
  CHECK(esp_now_add_peer(&all) == ESP_OK && esp_now_add_peer(&all) == ESP_ERR_ESPNOW_EXIST);
  CHECK(esp_now_add_peer(&one) == ESP_OK && esp_now_send(NULL, data, 251) == ESP_ERR_ESPNOW_ARG);
  CHECK(esp_now_send(NULL, data, 250) == ESP_OK);
  delay(5);
  one.ifidx = WIFI_IF_AP;
  CHECK(esp_now_mod_peer(&one) == ESP_OK);
  Serial.println(esp_err_to_name(esp_now_send(one.peer_addr, data, 1)));

  esp_now_peer_num_t counts;
  for (int i = 1; i < 40; i++) {
    one.peer_addr[5] = i;
    one.encrypt = i < 10;
    esp_now_add_peer(&one);
  }
  CHECK(esp_now_add_peer(&one) == ESP_ERR_ESPNOW_FULL && esp_now_get_peer_num(&counts) == ESP_OK);
  CHECK(counts.total_num == 20 && counts.encrypt_num == 6);
  while (esp_now_fetch_peer(count == 0, &one) == ESP_OK) count += esp_now_del_peer(one.peer_addr) == ESP_OK;
  CHECK(count == 19 && esp_now_is_peer_exist(all.peer_addr));
  CHECK(esp_now_deinit() == ESP_OK && !esp_now_is_peer_exist(all.peer_addr));
}

// Version 3 of the core has no such function, so sketches bring their own.
void analogWriteResolution(uint8_t bits) { count = bits; }

void ownResolution() {
  analogWriteResolution(4);
  analogWrite(OUT, 64);
  CHECK(count == 4);
}

// The potentiometer is at a quarter: 825 mV.
void adc() {
  CHECK(analogRead(POT) == 1024 && analogReadMilliVolts(POT) == 825);
  analogReadResolution(10);
  CHECK(analogRead(POT) == 256);
  adc1_channel_t channel = (adc1_channel_t)digitalPinToAnalogChannel(POT);
  esp_adc_cal_characteristics_t line;
  adc1_config_channel_atten(channel, ADC_ATTEN_DB_6);
  esp_adc_cal_characterize(ADC_UNIT_1, ADC_ATTEN_DB_6, ADC_WIDTH_BIT_12, 1100, &line);
  CHECK(adc1_get_raw(channel) > 1500);
  CHECK(825 - esp_adc_cal_raw_to_voltage(adc1_get_raw(channel), &line) <= 1);
  adc_oneshot_unit_init_cfg_t first = {ADC_UNIT_1};
  adc_oneshot_chan_cfg_t coarse = {ADC_ATTEN_DB_12, ADC_BITWIDTH_9};
  adc_oneshot_unit_handle_t unit;
  int reading;
  CHECK(!adc_oneshot_new_unit(&first, &unit) && adc_oneshot_new_unit(&first, &unit) == ESP_ERR_NOT_FOUND);
  adc_oneshot_config_channel(unit, (adc_channel_t)channel, &coarse);
  CHECK(!adc_oneshot_read(unit, (adc_channel_t)channel, &reading) && reading == 128);
  analogSetAttenuation(ADC_0db);
  Serial.printf("%d %lu\n", analogRead(POT), analogReadMilliVolts(POT));
}

void gpio() {
  CHECK(gpio_reset_pin(OUT) == ESP_OK && digitalRead(IN));
  gpio_set_direction(OUT, GPIO_MODE_OUTPUT);
  gpio_set_level(OUT, 1);
  CHECK(gpio_get_level(IN) == 1 && gpio_get_level(OUT) == 0);

  gpio_config_t config = {BIT64(IN), GPIO_MODE_INPUT, {}, {}, GPIO_INTR_NEGEDGE};
  gpio_isr_t handler = [](void *) { count++; };
  CHECK(gpio_config(&config) == ESP_OK && gpio_isr_handler_add(IN, handler, NULL) != ESP_OK);
  CHECK(gpio_install_isr_service(0) == ESP_OK && gpio_isr_handler_add(IN, handler, NULL) == ESP_OK);
  REG_WRITE(GPIO_OUT_W1TC_REG, BIT(OUT));
  CHECK(!(REG_READ(GPIO_IN_REG) & BIT(IN)) && REG_READ(GPIO_ENABLE_REG) & BIT(OUT));
  gpio_intr_disable(IN);
  gpio_set_level(OUT, 1);
  gpio_set_level(OUT, 0);
  CHECK(count == 1);

  int step = 10;
  attachInterrupt(IN, [step] { count += step; }, RISING);
#if CONFIG_IDF_TARGET_ESP32C3
  GPIO.out_w1ts.out_w1ts = BIT(OUT);
#else
  GPIO.out_w1ts = BIT(OUT);
  GPIO.enable1_w1ts.val = BIT(7);
  CHECK(REG_READ(GPIO_ENABLE1_REG) == BIT(7));
#endif
  CHECK(digitalRead(IN) && count == 11);
}

void otherRegister() { REG_WRITE(DR_REG_GPIO_BASE + 0x44, 1); }

void rmt() {
  rmt_data_t sent[] = {{{10, 1, 20, 0}}, {{1, 1, 9, 0}}, {{300, 1, 0, 0}}, {{5, 1, 5, 0}}}, heard[8];
  size_t size = RMT_SYMBOLS_OF(heard);

  CHECK(rmtInit(OUT, RMT_TX_MODE, RMT_MEM_NUM_BLOCKS_1, 10000000));
  CHECK(!rmtInit(IN, RMT_RX_MODE, RMT_MEM_NUM_BLOCKS_8, 10000000));
  CHECK(rmtInit(IN, RMT_RX_MODE, RMT_MEM_NUM_BLOCKS_1, 10000000));
  CHECK(rmtSetRxMinThreshold(IN, 3) && rmtSetRxMaxThreshold(IN, 1000));
  CHECK(!rmtRead(IN, heard, &size, 2) && rmtWriteAsync(OUT, sent, 4) && !rmtTransmitCompleted(OUT));
  delay(2);
  CHECK(rmtTransmitCompleted(OUT) && rmtReceiveCompleted(IN) && size == 2);
  CHECK(heard[0].val == (rmt_data_t{{10, 1, 30, 0}}).val && heard[1].val == sent[2].val);

  rmt_obj_t *out = rmtInit(OUT, true, RMT_MEM_64), *in = rmtInit(IN, false, RMT_MEM_64);
  CHECK(rmtSetTick(out, 100) == 100 && rmtSetTick(in, 50) == 50);
  rmtRead(in, [](uint32_t *symbols, size_t size, void *) { count += symbols[0] & 0x7fff; }, NULL);
  for (int i = 0; i < 2; i++) {
    CHECK(rmtWriteBlocking(out, sent, 1));
    delay(5);
  }
  CHECK(count == 40 && rmtEnd(in) && rmtReadData(in, heard, 1) && rmtWrite(out, sent + 2, 1));
  delay(5);
  CHECK(rmtReceiveCompleted(in) && heard[0].duration0 == 600);
}

void carrier() {
  static rmt_data_t mark = {{5000, 1, 5000, 1}};
  rmtInit(OUT, RMT_TX_MODE, RMT_MEM_NUM_BLOCKS_1, 1000000);
  rmtSetCarrier(OUT, true, HIGH, 40000, 0.25);
  rmtWriteLooping(OUT, &mark, 1);
}

void pixel() { neopixelWrite(STRIP, 0x12, 0x34, 0x56); }

esp_err_t sendPixel(rmt_channel_handle_t *channel) {
  static const uint8_t grb[] = {0x34, 0x12, 0x56};
  rmt_tx_channel_config_t config = {(gpio_num_t)STRIP, RMT_CLK_SRC_DEFAULT, 10000000, 64, 1};
  rmt_bytes_encoder_config_t bits = {{{4, 1, 8, 0}}, {{8, 1, 4, 0}}, {.msb_first = 1}};
  rmt_transmit_config_t once = {};
  rmt_encoder_handle_t encoder;

  ESP_RETURN_ON_ERROR(rmt_new_tx_channel(&config, channel) || rmt_new_bytes_encoder(&bits, &encoder), "", "");
  CHECK(rmt_transmit(*channel, encoder, grb, 3, &once) == ESP_ERR_INVALID_STATE && !rmt_enable(*channel));
  return rmt_transmit(*channel, encoder, grb, 3, &once);
}

void rmtIdf() {
  static rmt_symbol_word_t sent[] = {{{10, 0, 20, 1}}, {{30, 0, 40, 1}}}, heard[8];
  rmt_tx_channel_config_t sending = {OUT, RMT_CLK_SRC_DEFAULT, 1000000, 64, 2, 0, {.invert_out = 1}};
  rmt_rx_channel_config_t hearing = {IN, RMT_CLK_SRC_DEFAULT, 1000000, 64};
  rmt_rx_event_callbacks_t callbacks = {[](auto, auto *event, auto) -> bool { return count = event->num_symbols; }};
  rmt_transmit_config_t once = {0, {.eot_level = 1}};
  rmt_receive_config_t limits = {1000, 500000};
  rmt_channel_handle_t out, in;
  rmt_encoder_handle_t copy;

  CHECK(!sendPixel(&out) && rmt_tx_wait_all_done(out, 0) == ESP_ERR_TIMEOUT && !rmt_tx_wait_all_done(out, -1));
  CHECK(rmt_del_channel(out) == ESP_ERR_INVALID_STATE && !rmt_disable(out) && !rmt_del_channel(out));
  CHECK(!rmt_new_tx_channel(&sending, &out) && !rmt_new_rx_channel(&hearing, &in));
  CHECK(!rmt_new_copy_encoder(NULL, &copy) && !rmt_enable(out) && !rmt_enable(in));
  CHECK(!rmt_rx_register_event_callbacks(in, &callbacks, NULL) && !rmt_transmit(out, copy, sent, 4, &once));
  delay(1);
  CHECK(!rmt_receive(in, heard, sizeof heard, &limits));
  for (int i = 0; i < 3; i++) CHECK(!rmt_transmit(out, copy, sent, sizeof sent, &once));
  delay(2);
  CHECK(count == 6 && heard[0].val == (sent[0].val ^ 0x80008000) && heard[5].duration0 == 30);
}

void spiRegisters() {
  const int bus = SOC_SPI_PERIPH_NUM == 3 ? 3 : 2;

  SPI.begin(STRIP, IN, OUT);
  uint32_t began = micros();
  REG_WRITE(SPI_MOSI_DLEN_REG(bus), 63);
  REG_WRITE(SPI_W1_REG(bus), 0x12345678);
  REG_WRITE(SPI_CMD_REG(bus), SPI_USR);
  while (REG_READ(SPI_CMD_REG(bus)) & SPI_USR) continue;
  CHECK(micros() - began - 64 < 3 && REG_READ(SPI_W1_REG(bus)) == 0x12345678);
  REG_WRITE(SPI_USER_REG(bus), SPI_USR_MISO);
  REG_SET_BIT(SPI_CMD_REG(bus), SPI_USR);
  CHECK(REG_READ(SPI_W1_REG(bus)) == 0xffffffff);
}

void spiIdf() {
  char out[65] = "there and back", in[65] = "";
  spi_bus_config_t bus = {OUT, IN, STRIP};
  spi_device_interface_config_t config = {.command_bits = 8, .clock_speed_hz = 100000, .spics_io_num = BUTTON, .queue_size = 2};
  spi_transaction_t text = {.length = 8 * 65, .tx_buffer = out, .rx_buffer = in}, *done;
  spi_transaction_t number = {SPI_TRANS_USE_TXDATA | SPI_TRANS_USE_RXDATA, .length = 8, .tx_data = {42}};
  spi_device_handle_t device;

  CHECK(!spi_bus_initialize(SPI2_HOST, &bus, SPI_DMA_DISABLED) && !spi_bus_add_device(SPI2_HOST, &config, &device));
  CHECK(spi_device_transmit(device, &text) == ESP_ERR_INVALID_ARG && digitalRead(BUTTON));
  text.length = 8 * 64;
  CHECK(!spi_device_queue_trans(device, &text, 0) && !spi_device_queue_trans(device, &number, 0));
  CHECK(spi_device_get_trans_result(device, &done, 2) == ESP_ERR_TIMEOUT && !digitalRead(BUTTON));
  CHECK(!spi_device_get_trans_result(device, &done, 9) && done == &text && strcmp(in, out) == 0);
  CHECK(!spi_device_get_trans_result(device, &done, 9) && done->rx_data[0] == 42 && digitalRead(BUTTON));
  CHECK(spi_bus_free(SPI2_HOST) == ESP_ERR_INVALID_STATE && !spi_bus_remove_device(device) && !spi_bus_free(SPI2_HOST));
}

void restart() {
  esp_register_shutdown_handler([] { Serial.print("bye"), Serial.flush(); });
  lastRandom = esp_random();
  ESP.restart();
}

void sleepByTimer() {
  pinMode(OUT, OUTPUT);
  digitalWrite(OUT, HIGH);
  ledcAttach(STRIP, 1000, 8);
  ledcWrite(STRIP, 255);
  gpio_hold_en(OUT);
  gpio_deep_sleep_hold_en();
  ESP.deepSleep(60000000);
}

void sleepByPin() {
  pinMode(BUTTON, INPUT_PULLUP);
#if SOC_PM_SUPPORT_EXT0_WAKEUP
  CHECK(esp_sleep_enable_ext0_wakeup(GPIO_NUM_23, LOW) == ESP_ERR_INVALID_ARG);
  esp_sleep_enable_ext0_wakeup(BUTTON, LOW);
#else
  esp_deep_sleep_enable_gpio_wakeup(BIT(BUTTON), ESP_GPIO_WAKEUP_GPIO_LOW);
#endif
  esp_deep_sleep_start();
}

void lightSleep() {
  pinMode(BUTTON, INPUT_PULLUP);
  gpio_wakeup_enable(BUTTON, GPIO_INTR_LOW_LEVEL);
  esp_sleep_enable_gpio_wakeup();
  esp_sleep_enable_timer_wakeup(6000000);
  esp_task_wdt_add(NULL);
  for (int i = 0; i < 2; i++) {
    uint32_t began = millis();
    esp_light_sleep_start();
    esp_task_wdt_reset();
    Serial.printf("cause %d after %lu\n", esp_sleep_get_wakeup_cause(), (millis() - began) / 100);
  }
}

#if SOC_DAC_SUPPORTED
void dac() {
  CHECK(dacWrite(25, 10) && !dacWrite(OUT, 1));
  CHECK(!dac_output_voltage(DAC_CHAN_0, 85) && !dac_output_enable(DAC_CHAN_0));
}
#endif

#if SOC_TOUCH_SENSOR_SUPPORTED
void touch() {
  int idle = touchRead(PAD);
  touchAttachInterrupt(PAD, countUp, idle / 2);
  Serial.println("waiting");
  while (count == 0) {}
  Serial.println(touchRead(PAD) < idle ? "lower" : "higher");
}

void sleepByTouch() {
  touchSleepWakeUpEnable(PAD, touchRead(PAD) / 2);
  esp_deep_sleep_start();
}

void sleepByPins() {
  rtc_gpio_pullup_en(BUTTON);
  esp_sleep_enable_ext1_wakeup(BIT(BUTTON), ESP_EXT1_WAKEUP_ALL_LOW);
  esp_deep_sleep_start();
}
#endif

#if SOC_PCNT_SUPPORTED
int pulse(int times, int microseconds) {
  int16_t counted;

  while (times-- > 0) {
    digitalWrite(OUT, HIGH);
    delayMicroseconds(microseconds);
    digitalWrite(OUT, LOW);
    delayMicroseconds(20);
  }
  pcnt_get_counter_value(PCNT_UNIT_1, &counted);
  return counted;
}

void counter() {
  pcnt_config_t config = { IN, BUTTON, PCNT_MODE_REVERSE, PCNT_MODE_KEEP, PCNT_COUNT_INC, PCNT_COUNT_DIS, 10, -10, PCNT_UNIT_1 };
  uint32_t events;

  pinMode(OUT, OUTPUT);
  CHECK(pcnt_counter_clear(PCNT_UNIT_1) != ESP_OK && pcnt_unit_config(&config) == ESP_OK && pulse(3, 2) == 3);
  pcnt_set_filter_value(PCNT_UNIT_1, 800);
  pcnt_filter_enable(PCNT_UNIT_1);
  CHECK(pulse(2, 5) == 3 && pulse(2, 15) == 5);
  CHECK(pcnt_counter_pause(PCNT_UNIT_1) == ESP_OK && pulse(2, 15) == 5 && pcnt_counter_resume(PCNT_UNIT_1) == ESP_OK);
  pcnt_isr_service_install(0);
  pcnt_isr_handler_add(PCNT_UNIT_1, [](void *) { count++; }, NULL);
  pcnt_event_enable(PCNT_UNIT_1, PCNT_EVT_H_LIM);
  CHECK(pulse(16, 15) == 1 && count == 2 && pcnt_get_event_status(PCNT_UNIT_1, &events) == ESP_OK && events == PCNT_EVT_H_LIM);
  Serial.println("waiting");
  while (digitalRead(BUTTON)) {}
  CHECK(pulse(4, 15) == -3 && pcnt_counter_clear(PCNT_UNIT_1) == ESP_OK && pulse(0, 0) == 0);
}
#endif

void digests() {
  uint8_t data[100], sum[32], text[64];
  size_t size;
  auto show = [&](int count) {
    mbedtls_base64_encode(text, sizeof text, &size, sum, count);
    Serial.write(text, size);
  };

  memset(data, 'a', sizeof data);
  mbedtls_sha256(data, 100, sum, true);
  show(28);
  mbedtls_md_hmac(mbedtls_md_info_from_type(MBEDTLS_MD_SHA256), data, 70, data, 56, sum);
  show(32);
  CHECK(mbedtls_base64_decode(data, 31, &size, text, 44) != 0 && size == 32);
  CHECK(mbedtls_base64_decode(data, 32, &size, text, 44) == 0 && memcmp(data, sum, 32) == 0);
  CHECK(mbedtls_base64_decode(data, 32, &size, (const uint8_t *)"a=bc", 4) != 0);
}

void lookUp() {
  tm now;

  WiFi.begin("net", "password");
  sntp_init();
  CHECK(getLocalTime(&now) && sntp_enabled() && MDNS.begin("board") && MDNS.queryHost("printer") != IPAddress());
}

// The two numbers are OpenSSL's.
void ciphers() {
  uint8_t a[32], secret[32], vector[16], tag[16];
  mbedtls_aes_context aes;

  memset(a, 'a', sizeof a);
  CHECK(mbedtls_aes_setkey_enc(&aes, a, 100) != 0 && mbedtls_aes_setkey_enc(&aes, a, 128) == 0);
  mbedtls_aes_crypt_cbc(&aes, MBEDTLS_AES_ENCRYPT, 32, (uint8_t *)memcpy(vector, a, 16), a, secret);
  CHECK(*(uint32_t *)(secret + 28) == 0x8a1b31de);
  mbedtls_aes_crypt_cbc(&aes, MBEDTLS_AES_DECRYPT, 32, (uint8_t *)memcpy(vector, a, 16), secret, secret);
  CHECK(memcmp(secret, a, 32) == 0 && mbedtls_gcm_setkey(&aes, MBEDTLS_CIPHER_ID_AES, a, 256) == 0);
  mbedtls_gcm_crypt_and_tag(&aes, MBEDTLS_GCM_ENCRYPT, 20, a, 12, NULL, 0, a, secret, 16, tag);
  CHECK(*(uint32_t *)tag == 0x69e21462 && mbedtls_gcm_auth_decrypt(&aes, 20, a, 12, NULL, 0, tag, 16, secret, secret) == 0);
  CHECK(memcmp(secret, a, 20) == 0 && mbedtls_gcm_auth_decrypt(&aes, 20, a, 12, NULL, 0, tag, 16, secret, secret) != 0);
}

void setup() {
  Serial.begin(115200);
  CHECK(millis() == 0 && esp_random() != lastRandom);
  Serial.printf("boot %d reset %d cause %d", ++boots, esp_reset_reason(), esp_sleep_get_wakeup_cause());
#if SOC_TOUCH_SENSOR_SUPPORTED
  Serial.printf(" pins %llu pad %d", esp_sleep_get_ext1_wakeup_status(), esp_sleep_get_touchpad_wakeup_status());
#endif
  Serial.println();
}

#define EXERCISE(function) if (name == #function) function()

void loop() {
  if (!Serial.available()) return;
  String name = Serial.readStringUntil('.');

  EXERCISE(chip); EXERCISE(ledc3); EXERCISE(ledc2); EXERCISE(note); EXERCISE(ledcIdf);
  EXERCISE(motor); EXERCISE(timers); EXERCISE(adc); EXERCISE(gpio); EXERCISE(otherRegister);
  EXERCISE(rmt); EXERCISE(carrier); EXERCISE(pixel); EXERCISE(restart); EXERCISE(sleepByTimer);
  EXERCISE(sleepByPin); EXERCISE(lightSleep); EXERCISE(gptimer); EXERCISE(timerGroup);
  EXERCISE(espNow); EXERCISE(ownResolution); EXERCISE(digests); EXERCISE(rmtIdf);
  EXERCISE(spiRegisters); EXERCISE(spiIdf); EXERCISE(ciphers); EXERCISE(lookUp);
#if SOC_PCNT_SUPPORTED
  EXERCISE(counter);
#endif
#if SOC_TOUCH_SENSOR_SUPPORTED
  EXERCISE(touch); EXERCISE(sleepByTouch); EXERCISE(sleepByPins);
#endif
#if SOC_DAC_SUPPORTED
  EXERCISE(dac);
#endif
  Serial.println("done");
}
