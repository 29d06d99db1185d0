/* Builds for 32-bit boards. tests/verify/test-core-api.c runs what is built. */
#include "bb-build-test.h"

#include "base/bb-error.h"
#include "base/bb-files.h"

#define DOING(statements) "void setup() { " statements " }\nvoid loop() {}\n"

typedef struct
{
  const char *path, *text;
  const char *part;             /* of the reason, or of the first error's message or hint */
  const char *file, *file_text; /* one more: a source, or in the sketchbook's libraries */
} Case;

static const Case gaps[] = {
  { "/gap/core-library", "#include <BluetoothSerial.h>\n", "BluetoothSerial.h, in sketch.ino:1" },
  { "/gap/idf-header", "\n#include \"driver/twai.h\"\n", "driver/twai.h, in sketch.ino:2" },
  { "/gap/exact-name", DOING ("btStart();"), "btStart, in sketch.ino:1" },
  { "/gap/name-by-prefix", DOING ("esp_bt_sleep_enable();"), "esp_bt_sleep_enable" },
  { "/gap/type", "void f(twai_message_t m) {}\n" EMPTY_SKETCH, "twai_message_t" },
  { "/gap/member", DOING ("IPAddress a; a.zone();"), "IPAddress::zone" },
  { "/gap/ethernet", "#include <ETH.h>\n" DOING ("if (!ETH.linkUp()) ETH.begin();"),
    "ETHClass::begin" },
  { "/gap/member-of-std", DOING ("std::wcout << 1;"), "std::wcout" },
  { "/gap/declared-by-hand",
    "extern \"C\" void ets_update_cpu(int);\n" DOING ("ets_update_cpu(1);"), "ets_update_cpu" },
  { "/gap/called-from-c", "extern \"C\" void f();\n" DOING ("f();"), "twai_start", "f.c",
    "void f(void) { twai_start(); }\n" },
  { "/gap/macro-in-a-condition", "#if SOC_HAS(1)\n#endif\n" EMPTY_SKETCH,
    "SOC_HAS, in sketch.ino:1" },
  { "/gap/overload-in-library", "#include <Chip.h>\n" EMPTY_SKETCH, "String::trim(int)",
    "Chip/Chip.cpp", "#include <Arduino.h>\nvoid f(String s) { s.trim(1); }\n" },
  { "/gap/esp-idf-program", "extern \"C\" void app_main() {}\n", "uses ESP-IDF" },
  { "/gap/esp-idf-program/with-a-setup",
    "void setup() {}\nextern \"C\" void app_main() { setup(); }\n", "uses ESP-IDF" },
  { "/gap/locales", "#include <locale>\n" EMPTY_SKETCH, "C++ library" },
  { "/gap/file-stream", "#include <fstream>\n" DOING ("std::ofstream f(\"a\");"), "C++ library" },
  { "/gap/xtensa-opcode", DOING ("asm volatile(\"memw\");"), "assembly code" },
  { "/gap/xtensa-constraint", DOING ("int c; asm volatile(\"rsr %0, ccount\" : \"=a\"(c));"),
    "assembly code" },
  { "/gap/in-library", "#include <Chip.h>\n" EMPTY_SKETCH, "unheard_of, in the library “Chip”",
    "Chip/Chip.h", "int x = unheard_of();\n" },
  { "/gap/library-that-the-core-beats", "#include <SD_MMC.h>\n" EMPTY_SKETCH, "SD_MMC.h",
    "SD_MMC/SD_MMC.h", "\n" },
};

static const Case mistakes[] = {
  { "/mistake/typo", DOING ("digitalWrit(2, 1);"), "Did you mean digitalWrite?" },
  { "/mistake/typo-in-member", DOING ("Serial.printn(1);"), "printn" },
  { "/mistake/typo-under-prefix", DOING ("timerAlarmm();"), "timerAlarmm" },
  { "/mistake/own-name-under-prefix", DOING ("esp_count++;") "int esp_count;\n", "Move it above" },
  { "/mistake/no-return", "int f() {}\n" DOING ("f();"), "End every path" },
  { "/mistake/min-of-mixed-types", DOING ("min(1, 2.5);"), "no matching function" },
  { "/mistake/avr-register", DOING ("PORTB = 1;"), "register of AVR chips" },
  { "/mistake/of-another-esp32", DOING ("esp_deep_sleep_enable_gpio_wakeup(1, 0);"),
    "Only some chips" },
  { "/mistake/avr-header", "#include <avr/sleep.h>\n", "made for AVR boards" },
  { "/mistake/esp8266-header", "#include <ESP8266WiFi.h>\n", "use WiFi.h" },
  { "/mistake/curly-quotes", DOING ("Serial.print(“a”);"), "curly quotes" },
  { "/mistake/no-loop", "void setup() {}\n", "void loop()" },
  { "/mistake/too-much-ram", "char a[400000];\n" DOING ("Serial.print(a); a[millis()]++;"),
    "has 327680" },
  { "/mistake/forgotten-include", EMPTY_SKETCH, "uint8_t", "pins.cpp", "uint8_t pin;\n" },
  { "/mistake/forgotten-arduino-h", EMPTY_SKETCH, "Arduino.h", "f.cpp",
    "void f() { shiftOut(1, 2, 0, 3); }\n" },
};

static const Case successes[] = {
  { "/builds/board-macros", "#if !defined ESP32 || !CONFIG_IDF_TARGET_ESP32 || defined "
                            "__AVR__\n#error\n#endif\n" EMPTY_SKETCH },
  { "/builds/what-comes-with-arduino-h",
    "void IRAM_ATTR f() { log_e(\"%d\", absent); }\nRTC_DATA_ATTR int n;\n" DOING (
        "tm t; timeval v; assert(n == ESP_OK); sleep(1); usleep(1);") },
  { "/builds/string/not-included", DOING ("std::string s = std::to_string(1);") },
  { "/builds/string/after-a-macro", "#define npos 1\n#include <string>\n" EMPTY_SKETCH },
  { "/builds/pin-names",
    "static_assert(SDA == 21 && A0 == 36 && DAC1 == 25 && T0 == 4);\n" EMPTY_SKETCH },
  { "/builds/pin-facts",
    "#include <bb_board.h>\nvoid wrong();\n" DOING (
        "if (BB_PIN_CAN_OUTPUT(34) || !BB_PIN_HAS_ADC2(4) || BB_PIN_EXISTS(20) || "
        "BB_PIN_EXISTS(-1) || !BB_PIN_IS_FLASH(6)) wrong();") },
  { "/builds/names-of-stdio",
    "#include <fstream>\nstruct File { int feof(), getc(); };\n" EMPTY_SKETCH },
  { "/builds/library-that-was-tested-for",
    "#if __has_include(<Chip.h>)\n#endif\n#include <Chip.h>\n" DOING ("chip = 1;"), NULL,
    "Chip/Chip.h", "inline int chip;\n" },
  { "/builds/names-of-the-prefix", EMPTY_SKETCH, NULL, "line.cpp", "int y1;\n" },
};

static char *sketchbook;

static BbBuild *
build_case (const Case *c, GError **error)
{
  g_autoptr (BbSketch) sketch = bb_test_sketch (c->text);
  g_autofree char *libraries = g_build_filename (sketchbook, "libraries", NULL);

  bb_tree_remove (libraries);
  bb_test_write (libraries, "Chip/library.properties", "architectures=esp32\n");
  bb_test_write (libraries, "Chip/Chip.h", "\n");
  if (c->file != NULL && strchr (c->file, '/') != NULL)
    bb_test_write (libraries, c->file, c->file_text);
  else if (c->file != NULL)
    bb_test_sketch_add (sketch, c->file, c->file_text);
  return bb_test_build_for (sketch, "esp32", error);
}

static void
test_gap (gconstpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (BbBuild) build = build_case (data, &error);

  if (build != NULL && !build->succeeded)
    g_test_message ("%s", bb_test_diagnostic (build, 0)->message);
  g_assert_error (error, BB_ERROR, BB_ERROR_BLOCKED);
  bb_assert_contains (error->message, ((const Case *) data)->part);
  bb_assert_contains (error->message, "Wokwi");
}

static void
test_mistake (gconstpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (BbBuild) build = build_case (data, &error);
  g_autofree char *said = NULL;

  g_assert_no_error (error);
  g_assert_false (build->succeeded);
  if (bb_test_diagnostic (build, 0)->file != NULL)
    g_assert_false (g_path_is_absolute (bb_test_diagnostic (build, 0)->file));
  said = g_strjoin (" ", bb_test_diagnostic (build, 0)->message,
                    bb_test_diagnostic (build, 0)->hint, NULL);
  bb_assert_contains (said, ((const Case *) data)->part);
}

static void
test_success (gconstpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (BbBuild) build = build_case (data, &error);

  g_assert_no_error (error);
  if (!build->succeeded)
    g_error ("%s", bb_test_diagnostic (build, 0)->message);
  g_assert_true (build->simulator_only);
  g_assert_cmpstr (build->firmware_path, ==, build->elf_path);
  g_assert_cmpuint (build->flash_size + build->ram_size, ==, 0);
}

static void
test_missing_library (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (
      build_case (&(Case){ .text = "#include <ESP32Servo.h>\n#include <DHTesp.h>\n" }, &error));
  bb_assert_contains (error->message, "“ESP32Servo”");
  bb_assert_contains (error->message, "“DHT sensor library for ESPx”");
}

static void
test_missing_after_a_probe (void)
{
  const Case c = { .text =
                       "#include <Chip.h>\n#include <ArduinoJson.h>\n" DOING ("JsonDocument d;"),
                   .file = "Chip/Chip.h",
                   .file_text = "#if __has_include(<ArduinoJson.h>)\n#endif\n" };
  g_autoptr (GError) error = NULL;

  g_assert_null (build_case (&c, &error));
  bb_assert_contains (error->message, "“ArduinoJson”");
}

/* The precompiled header is the largest file in the cache. */
static void
damage_largest_file (const char *folder)
{
  g_auto (GStrv) names = bb_dir_list (folder);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *path = g_build_filename (folder, names[i], NULL);
      g_autoptr (GBytes) small = bb_file_read (path, 4 * BB_MIB, NULL);

      if (small == NULL)
        bb_test_write (path, NULL, "damaged");
    }
}

static void
test_cache (void)
{
  const Case *c = &(Case){ .text = DOING ("Serial.print(\"cached\");") };
  g_autoptr (BbBuild) first = build_case (c, NULL);
  g_autoptr (BbBuild) second = build_case (c, NULL);
  g_autofree char *files = g_path_get_dirname (first->elf_path);
  g_autoptr (BbBuild) mended = NULL;

  g_assert_false (first->cached);
  g_assert_true (second->cached);
  damage_largest_file (files);
  mended = build_case (c, NULL);
  g_assert_false (mended->cached);
  g_assert_cmpstr (mended->elf_path, ==, first->elf_path);
}

#define HEAVY_HEAD                                                                                 \
  "/* a\n b */\n#define SIZE 3\n#ifdef ESP32\n#include <Heavy.h> // c\n#endif\n#include "          \
  "\"own.h\"\n"

static BbBuild *
build_heavy (const char *library, const char *body)
{
  g_autofree char *filler = g_strnfill (BB_MIB, ' ');
  g_autofree char *header = g_strconcat (library, filler, NULL);
  g_autofree char *text = g_strconcat (HEAVY_HEAD, body, NULL);
  g_autoptr (BbSketch) sketch = bb_test_sketch (text);

  bb_test_write (sketchbook, "libraries/Heavy/Heavy.h", header);
  bb_test_sketch_add (sketch, "own.h", "int own = unguarded;\n");
  return bb_test_build_for (sketch, "esp32", NULL);
}

static guint
count_large_files (const BbBuild *build)
{
  g_autofree char *folder = g_path_get_dirname (build->elf_path);
  g_auto (GStrv) names = bb_dir_list (folder);
  guint count = 0;

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *path = g_build_filename (folder, names[i], NULL);
      g_autoptr (GBytes) small = bb_file_read (path, 4 * BB_MIB, NULL);

      count += small == NULL;
    }
  return count;
}

static void
test_heavy_head (void)
{
  const char *library = "const int unguarded = SIZE;\n";
  g_autoptr (BbBuild) first = build_heavy (library, DOING ("own++;"));
  guint before = count_large_files (first);
  g_autoptr (BbBuild) edited = build_heavy (library, DOING ("own--;"));
  g_autoptr (BbBuild) again = build_heavy (library, DOING ("own--;"));
  g_autoptr (BbBuild) wrong = build_heavy (library, "static_assert(unguarded == 4);\n");
  g_autoptr (BbBuild) updated = NULL;

  g_assert_true (edited->succeeded && again->cached);
  g_assert_cmpuint (count_large_files (edited), ==, before + 1);
  bb_assert_contains (bb_test_diagnostic (wrong, 0)->message, "static assertion");
  g_assert_cmpint (bb_test_diagnostic (wrong, 0)->line, ==, 8);

  updated = build_heavy ("#error newer\n", DOING ("own--;"));
  bb_assert_contains (bb_test_diagnostic (updated, 0)->message, "newer");
}

static void
test_left_out (void)
{
  g_autoptr (BbSketch) sketch = bb_test_sketch ("#include <FastLED.h>\n" DOING ("fl::listen();"));
  g_autofree char *library = g_build_filename (sketchbook, "libraries", "FastLED", NULL);
  g_autoptr (GError) error = NULL;

  bb_test_write (library, "library.properties", "name=FastLED\n");
  bb_test_write (library, "src/FastLED.h", "namespace fl { void listen(); }\n");
  bb_test_write (library, "src/FastLED.cpp", "#include <soc/rmt_struct.h>\n");
  bb_test_write (library, "src/fl/audio_input.cpp", "#include <driver/i2s_std.h>\n");
  g_assert_null (bb_test_build_for (sketch, "esp32", &error));
  g_assert_error (error, BB_ERROR, BB_ERROR_BLOCKED);
  bb_assert_contains (error->message, "fl::listen");
}

static void
test_no_compiler (void)
{
  g_autofree char *path = g_strdup (g_getenv ("PATH"));
  g_autoptr (GError) error = NULL;

  g_setenv ("PATH", sketchbook, TRUE);
  g_assert_null (build_case (&successes[0], &error));
  bb_assert_contains (error->message, "sudo apt install gcc-riscv64-unknown-elf");
  g_setenv ("PATH", path, TRUE);
}

int
main (int argc, char **argv)
{
  bb_test_init (&argc, &argv);
  bb_test_stop_sharing_builds ();
  sketchbook = bb_test_folder ("sketchbook");
  g_setenv ("ARDUINO_DIRECTORIES_USER", sketchbook, TRUE);
  bb_test_add_cases (successes, test_success);
  bb_test_add_cases (gaps, test_gap);
  bb_test_add_cases (mistakes, test_mistake);
  g_test_add_func ("/head/precompiled-after-an-edit", test_heavy_head);
  g_test_add_func ("/rv32/missing-library", test_missing_library);
  g_test_add_func ("/rv32/missing-library-that-was-tested-for", test_missing_after_a_probe);
  g_test_add_func ("/rv32/drivers-that-are-left-out", test_left_out);
  g_test_add_func ("/rv32/cache", test_cache);
  g_test_add_func ("/rv32/no-compiler", test_no_compiler);
  return g_test_run ();
}
