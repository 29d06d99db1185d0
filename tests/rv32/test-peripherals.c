/* The ESP32's peripherals, through one sketch that is built for three chips. */
#include "rv32/bb-rv32-rig.h"

#define PARTS                                                                                      \
  "btn=pushbutton,bounce=0 pot=potentiometer,position=0.25 r=resistor,value=10k strip=neopixel "   \
  "pad=breadbench-touch-pad"
#define WIRES                                                                                      \
  "board:5~board:4 board:2~btn:1.l btn:2.l~board:GND.1 board:18~strip:DIN strip:VSS~board:GND.1 "  \
  "pot:GND~board:GND.1 board:18~r:1 r:2~board:GND.1 "

typedef struct
{
  const char *parts, *wires;
} Chip;

static const Chip esp32 = {
  BB_ESP32 PARTS, WIRES "board:34~pot:SIG board:3V3~pot:VCC board:5V~strip:VDD board:13~pad:PAD"
};
static const Chip s3 = { "board=board-esp32-s3-devkitc-1 " PARTS, WIRES "board:13~pad:PAD" };
static const Chip c3 = { "board=board-esp32-c3-devkitm-1 " PARTS,
                         WIRES "board:3~pot:SIG board:3V3.1~pot:VCC" };

typedef struct
{
  const char *path;
  const Chip *chip;
  const char *exercise, *steps;
  const char *reason, *note;
} Case;

#define SAYS(text) "{wait-serial: \"" text "\"}"
#define DONE SAYS ("done")
#define WAVE(hz, duty)                                                                             \
  DONE ", {expect-signal: {part-id: board, pin: 5, hz: " #hz ", duty: " #duty                      \
       ", tolerance: 1%, for: 100ms}}"
#define QUIET(time) "{expect-no-serial: {text: boot, for: " time "}}, "
#define HOLD(part) "{set-control: {part-id: " part ", control: pressed, value: 1}}, "

static const Case cases[] = {
  { "/esp32/chip", &esp32, "chip", SAYS ("ESP32-D0WD-V3 2 ESP_ERR_INVALID_ARG") },
  { "/esp32/chip/c3", &c3, "chip", SAYS ("ESP32-C3 1") },
  { "/esp32/ledc/by-pin", &esp32, "ledc3", WAVE (500, 0.25) },
  { "/esp32/ledc/by-pin/c3", &c3, "ledc3", WAVE (500, 0.25) },
  { "/esp32/ledc/channels-share-a-timer", &esp32, "ledc2", WAVE (1000, 0.75) },
  { "/esp32/ledc/note", &esp32, "note", WAVE (440, 0.5) },
  { "/esp32/ledc/idf", &esp32, "ledcIdf", WAVE (4000, 0.75) },
  { "/esp32/mcpwm", &s3, "motor", WAVE (50, 0.1) },
  { "/esp32/timers", &esp32, "timers", DONE },
  { "/esp32/timers/gptimer", &esp32, "gptimer", DONE },
  { "/esp32/timers/group", &esp32, "timerGroup", DONE },
  { "/esp32/timers/group/c3", &c3, "timerGroup", DONE },
  { "/esp32/esp-now", &esp32, "espNow", SAYS ("255 sent, 2 lost, ESP_ERR_ESPNOW_IF") ", " DONE },
  { "/esp32/own-analog-write-resolution", &esp32, "ownResolution", WAVE (1000, 0.25) },
  { "/esp32/adc", &esp32, "adc", SAYS ("768 825") },
  { "/esp32/adc/c3-saturates", &c3, "adc", SAYS ("1023 750") },
  { "/esp32/dac", &esp32, "dac", DONE ", {expect-state: {part-id: board, pin: 25, voltage: 1.1}}" },
  { "/esp32/gpio", &esp32, "gpio", DONE },
  { "/esp32/gpio/s3", &s3, "gpio", DONE },
  { "/esp32/gpio/c3", &c3, "gpio", DONE },
  { "/esp32/rmt", &esp32, "rmt", DONE },
  { "/esp32/rmt/c3", &c3, "rmt", DONE },
  { "/esp32/rmt/carrier", &esp32, "carrier", WAVE (40000, 0.25) },
  { "/esp32/rmt/pixel", &esp32, "pixel",
    DONE ", {expect-state: {part-id: strip, rgb: \"#123456\"}}" },
  { "/esp32/rmt/idf", &esp32, "rmtIdf",
    DONE ", {expect-state: {part-id: strip, rgb: \"#123456\"}}" },
  { "/esp32/spi/registers", &esp32, "spiRegisters", DONE },
  { "/esp32/spi/registers/c3", &c3, "spiRegisters", DONE },
  { "/esp32/spi/idf", &esp32, "spiIdf", DONE },
  { "/esp32/counter", &esp32, "counter", SAYS ("waiting") ", " HOLD ("btn") DONE },
  { "/esp32/digests", &esp32, "digests",
    SAYS ("dxen3jNTwcVQZiMOVMEEsAyGtxiWcIrGipHl6g=="
          "l2A5SqAKkdF4BdMgbptMFVEElTrmC8iCS7rbZbdNSuI=done") },
  { "/esp32/ciphers", &esp32, "ciphers", DONE },
  { "/esp32/time-and-names", &esp32, "lookUp", DONE },
  { "/esp32/touch", &esp32, "touch",
    "{expect-no-serial: {text: done, for: 1s}}, " HOLD ("pad") SAYS ("lower") },
  { "/esp32/touch/s3", &s3, "touch", SAYS ("waiting") ", " HOLD ("pad") SAYS ("higher") },
  { "/esp32/restart", &esp32, "restart", SAYS ("bye") ", " SAYS ("boot 1 reset 3 cause 0") },
  { "/esp32/sleep/timer", &esp32, "sleepByTimer",
    QUIET ("59.9s") "{expect-pin: {part-id: board, pin: 5, value: 1}}, "
                    "{expect-state: {part-id: board, pin: 18, voltage: 0}}, "
                    "{wait-serial: {text: boot 2 reset 8 cause 4, within: 200ms}}" },
  { "/esp32/sleep/ext0", &esp32, "sleepByPin",
    QUIET ("1s") HOLD ("btn") SAYS ("boot 2 reset 8 cause 2") },
  { "/esp32/sleep/ext1", &s3, "sleepByPins", QUIET ("1s") HOLD ("btn") SAYS ("cause 3 pins 4") },
  { "/esp32/sleep/gpio", &c3, "sleepByPin",
    QUIET ("1s") HOLD ("btn") SAYS ("boot 2 reset 8 cause 7") },
  { "/esp32/sleep/touch", &esp32, "sleepByTouch",
    QUIET ("1s") HOLD ("pad") SAYS ("cause 5 pins 0 pad 4") },
  { "/esp32/sleep/never-woken", &esp32, "sleepByPin", DONE, "done", "put the board to sleep" },
  { "/esp32/sleep/light", &esp32, "lightSleep",
    SAYS ("cause 4 after 60") ", {delay: 350ms}, " HOLD ("btn") SAYS ("cause 7 after 3") },
};

static char *sketch;

static void
test_exercise (gconstpointer data)
{
  const Case *c = data;
  g_autofree char *steps =
      g_strdup_printf (SAYS ("boot 1 reset 1 cause 0") ", "
                                                       "{write-serial: %s.}, %s",
                       c->exercise, c->steps);

  bb_test_run_steps (&(BbStepsCase){ c->path, c->chip->parts, c->chip->wires, sketch, steps,
                                     c->reason, c->note, "fail_text: WRONG" });
}

static void
test_other_register (void)
{
  g_autofree char *folder =
      bb_test_project (esp32.parts, esp32.wires, sketch,
                       "tests: [{name: t, steps: [{write-serial: otherRegister.}, " DONE "]}]");
  g_autoptr (BbVerdict) verdict = bb_test_verify (folder);

  g_assert_cmpint (verdict->status, ==, BB_STATUS_BLOCKED);
  bb_assert_contains (verdict->reason, "register at 0x3FF44044");
}

/* The UART's pins are joined, so it hears itself. */
static const BbStepsCase usb_cases[] = {
  { "/esp32/usb/xiao", "board=board-xiao-esp32-c3", "board:D6~board:D7",
    "void setup() {"
    "  Serial.begin(9600); Serial.print(\"a\"); delay(10);"
    "  Serial0.begin(9600); Serial0.print(\"b\"); delay(100);"
    "  Serial.printf(\"%d %d.\", Serial.available(), Serial0.read());"
    "}"
    "void loop() { if (Serial.available()) Serial.write(Serial.read() + 1); }",
    SAYS ("a0 98.") ", write-serial: x, " SAYS ("y") },
};

static const BbStepsCase greetings[] = {
  { "/esp32/greeting/at-the-start", .steps = SAYS ("ets Jul 29") ", " SAYS ("boot 1") },
  { "/esp32/greeting/no-accident", .steps = SAYS ("29"), "was not seen" },
  { "/esp32/greeting/later", .steps = SAYS ("boot") ", " SAYS ("ets"), "was not seen",
    "only at the start" },
};

static void
test_greeting (gconstpointer data)
{
  const BbStepsCase *c = data;

  bb_test_run_steps (
      &(BbStepsCase){ c->path, esp32.parts, esp32.wires, sketch, c->steps, c->reason, c->note });
}

int
main (int argc, char **argv)
{
  bb_test_init (&argc, &argv);
  sketch = bb_test_read (g_test_get_dir (G_TEST_DIST), "tests/rv32/peripherals/peripherals.ino");
  bb_test_add_cases (cases, test_exercise);
  bb_test_add_cases (usb_cases, bb_test_run_steps);
  bb_test_add_cases (greetings, test_greeting);
  g_test_add_func ("/esp32/gpio/other-register", test_other_register);
  return g_test_run ();
}
