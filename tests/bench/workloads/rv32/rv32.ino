// Runs the workload whose name is typed, for ever.
#include <BreadbenchOLED.h>
#include <SPI.h>
#include <bb_tasks.h>
#include <map>

volatile uint32_t sink;
uint16_t frame[320 * 240];

void toggle() { digitalWrite(2, !digitalRead(2)); }

void compute() {
  static uint8_t sieve[4096];
  uint32_t crc = ~0u;
  memset(sieve, 1, sizeof sieve);
  for (int i = 2; i < 4096; i++)
    for (int j = 2 * i; sieve[i] && j < 4096; j += i) sieve[j] = 0;
  for (uint8_t value : sieve) {
    crc ^= value;
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
  }
  sink = crc;
}

void floats() {
  String text(sinf(sink++ * 0.01f) * 100 + sqrt(sink), 3);
  sink += text.toFloat() > 1e9;
}

void draw() {
  static BreadbenchOLED oled;
  oled.fillRect(sink++ % 20, 0, 100, 60);
}

void format() {
  char line[96];
  sink += snprintf(line, sizeof line, "%08lx %5ld %-8s %.2f", sink, sink % 999 - 500, "hall", sink * 0.37);
}

void fourier() {
  static float re[256], im[256];
  for (int i = 0; i < 256; i++) re[i] = sinf((sink + i) * 0.3f) + random(100) * 0.01f, im[i] = 0;
  for (int half = 128; half > 0; half /= 2)
    for (int k = 0; k < half; k++) {
      float c = cosf(k * 3.14159265f / half), s = -sinf(k * 3.14159265f / half);
      for (int i = k; i < 256; i += 2 * half) {
        float a = re[i] - re[i + half], b = im[i] - im[i + half];
        re[i] += re[i + half], im[i] += im[i + half];
        re[i + half] = a * c - b * s, im[i + half] = a * s + b * c;
      }
    }
  for (int i = 0; i < 256; i++) sink = (sink + (sqrtf(re[i] * re[i] + im[i] * im[i]) > 9)) % 1000;
}

// Takes a JSON object apart with String's methods, and keeps its numbers in a std::map.
void parse() {
  static std::map<String, long> totals;
  String text = "{\"room" + String(random(200)) + "\": " + sink++ + ", \"rssi\": -67, \"up\": 86400}";
  for (int at = 0; (at = text.indexOf('"', at) + 1) > 0;) {
    int end = text.indexOf('"', at);
    totals[text.substring(at, end)] ^= text.substring(end + 2).toInt();
    at = end + 1;
  }
  totals.erase("room" + String(random(200)));
}

void pollMillis() {
  static uint32_t last;
  if (Serial.available() || !digitalRead(4)) sink++;
  if (millis() - last >= 250) { last += 250; toggle(); }
}

void pollMicros() {
  static uint32_t last;
  if (micros() - last >= 250000) { last += 250000; toggle(); }
}

void pollWindow() {
  static uint64_t rounds;
  rounds++;
  if (micros() % 20000 == 0) sink = rounds;
}

void addUpTime() {
  static uint32_t last, total;
  uint32_t now = micros();
  total += now - last;
  last = now;
  if (total >= 250000) { total -= 250000; toggle(); }
}

void pollSeconds() {
  static double last;
  double now = micros() / 1e6;
  if (now - last >= 0.25) { last = now; toggle(); }
}

void fade() {
  static bool is_started = ledcAttach(5, 5000, 8) && ledcAttach(18, 5000, 8);
  ledcWrite(5, millis() / 20 % 256);
  ledcWrite(18, 255 - millis() / 20 % 256);
}

void spiFrames() {
  SPI.begin();
  SPI.setFrequency(40000000);
  SPI.writePixels(frame, sizeof frame);
}

// Four tasks on both cores send every 10 to 40 ms, and a fifth receives.
void startTasks() {
  static QueueHandle_t queue;
  if (queue != NULL) return;
  queue = xQueueCreate(4, sizeof(int));
  xTaskCreate([](void *) { for (int value;; sink += value) xQueueReceive(queue, &value, portMAX_DELAY); }, "in", 2048, NULL, 2, NULL);
  for (int i = 1; i <= 4; i++)
    xTaskCreatePinnedToCore([](void *time) { for (;; delay((int) time)) xQueueSend(queue, &time, 0); }, "out", 2048, (void *) (10 * i), 1, NULL, i % 2);
}

void pollOnBothCores() {
  static bool is_started = xTaskCreate([](void *) { for (;;) millis(); }, "other", 2048, NULL, 1, NULL);
  pollMillis();
}

const struct { const char *name; void (*run)(); } workloads[] = {
  {"compute", compute}, {"floats", floats}, {"draw", draw},
  {"format", format}, {"fourier", fourier}, {"parse", parse},
  {"poll_millis", pollMillis}, {"poll_micros", pollMicros}, {"spi_frames", spiFrames},
  {"tasks", [] { startTasks(); delay(1000); }},
  {"tasks_and_poll", [] { startTasks(); pollMillis(); }},
  {"poll_two_cores", pollOnBothCores},
  {"empty_loop", [] {}},
  {"delay_500", [] { toggle(); delay(500); }},
  {"delay_1", [] { sink += analogRead(34); delay(1); }},
  {"poll_with_pwm", [] { analogWrite(5, 100); pollMillis(); }},
  {"poll_and_count", [] { sink++; pollMillis(); }},
  {"count_with_pwm", [] { analogWrite(5, 100); sink++; pollMillis(); }},
  {"count_in_float", [] { static float rounds; rounds += 0.01f; if (rounds > 1e4f) rounds = 0; pollMicros(); }},
  {"count_in_byte", [] { static volatile uint8_t rounds; rounds++; pollMillis(); }},
  {"poll_window", pollWindow}, {"add_up_time", addUpTime}, {"poll_seconds", pollSeconds}, {"fade", fade},
  {"serial_flood", [] { Serial.println(sink++); }},
};

void (*run)();

void setup() {
  Serial.begin(115200);
  pinMode(2, OUTPUT);
  pinMode(4, INPUT_PULLUP);
  String name = Serial.readStringUntil(';');
  for (auto &workload : workloads)
    if (name == workload.name) run = workload.run;
  Serial.print("running;");
}

void loop() { run(); }
