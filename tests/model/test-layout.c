#include "support/bb-test-project.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#define MAIN "void setup () {}\nvoid loop () {}\n"
#define HELPER "void setup ();\n// void setup () {}\nvoid help () { setup (); }\n"
#define FILES(...) ((const char *const[]){ __VA_ARGS__, NULL })

typedef struct
{
  const char *path;
  const char *const *files; /* name and content in turn */
  const char *sources;      /* in order; or the start of "error: …" */
  const char *left_out;
} Case;

static const Case cases[] = {
  { "/layout/sketch-ino", FILES ("sketch.ino", MAIN), "sketch.ino" },
  { "/layout/any-name-and-case", FILES ("Übung 1.INO", MAIN), "Übung 1.INO" },
  { "/layout/tabs",
    FILES ("b.ino", HELPER, "Café 1.ino", MAIN, "a.ino", HELPER, "x.h", "", "x.cpp", "",
           "src/deep/y.c", "", "notes/z.cpp", "", "._a.ino", MAIN),
    "Café 1.ino|a.ino|b.ino|x.cpp|src/deep/y.c|x.h" },
  { "/layout/custom-chip",
    FILES ("sketch.ino", MAIN, "co2.c", "// CO2\n#include \"wokwi-api.h\"\n"), "sketch.ino" },
  { "/layout/named-file-first", FILES ("a.ino", MAIN, "sketch.ino", "int x;"), "sketch.ino|a.ino" },
  { "/layout/file-with-setup-first", FILES ("a.ino", HELPER, "b.ino", MAIN), "b.ino|a.ino" },
  { "/layout/several-setups", FILES ("old.ino", MAIN, "sketch.ino", MAIN, "util.ino", HELPER),
    "sketch.ino|util.ino", "old.ino" },
  { "/layout/setups-under-if",
    FILES ("a.ino", "#if A\n" MAIN "#endif\n", "sketch.ino", "#if !A\n" MAIN "#endif\n"),
    "sketch.ino|a.ino" },
  { "/layout/ambiguous", FILES ("a.ino", MAIN, "b.ino", MAIN),
    "error: several sketches: a.ino, b.ino" },
  { "/layout/named-in-manifest",
    FILES ("a.ino", MAIN, "b.ino", MAIN, "boardloop.yaml", "sketch: b.ino"), "b.ino", "a.ino" },
  { "/layout/named-but-missing", FILES ("a.ino", MAIN, "breadbench.yaml", "\nsketch: b.ino"),
    "error: breadbench.yaml:2: " },
  { "/layout/named-outside", FILES ("breadbench.yaml", "sketch: ../b.ino"),
    "error: leads outside" },
  { "/layout/subfolder", FILES ("blink/blink.ino", MAIN, "libraries/L/examples/e.ino", MAIN),
    "blink/blink.ino" },
  { "/layout/subfolders-and-wokwi-toml",
    FILES ("a/a.ino", MAIN, "b/b.ino", MAIN, "wokwi.toml",
           "[wokwi]\r\nfirmware = 'b\\build\\b.ino.hex'\r\n"),
    "b/b.ino" },
  { "/layout/platformio",
    FILES ("platformio.ini", "[env:uno]\nboard = uno", "src/main.cpp", MAIN, "src/io/led.cpp", "",
           "include/led.h", "", "copy.ino", MAIN),
    "src/main.cpp|src/io/led.cpp|include/led.h" },
  { "/layout/platformio-ino",
    FILES ("platformio.ini", "", "src/main.ino", MAIN, "src/main2.ino", MAIN), "src/main.ino",
    "src/main2.ino" },
  { "/layout/platformio-filter",
    FILES ("platformio.ini",
           "[platformio]\nsrc_dir = code\ndefault_envs = b\n[env:a]\nbuild_src_filter = +<a/>\n"
           "[env:b]\nbuild_src_filter = +<*> -<a/>",
           "code/a/main.cpp", MAIN, "code/b/main.cpp", MAIN),
    "code/b/main.cpp" },
  { "/layout/platformio-native",
    FILES ("platformio.ini", "[env:a]\nplatform = native\nbuild_src_filter = -<*>\n[env:b]\n",
           "src/main.cpp", MAIN),
    "src/main.cpp" },
  { "/layout/plain-c", FILES ("main.c", "int main () {}"), "main.c" },
  { "/layout/no-code", FILES ("notes.txt", ""), "error: has no sketch" },
};

static char *
make_folder (const char *const *files)
{
  g_autofree char *diagram = bb_test_diagram ("", "");
  char *folder = bb_test_folder ("Café 1");

  bb_test_write (folder, "diagram.json", diagram);
  for (; *files != NULL; files += 2)
    bb_test_write (folder, files[0], files[1]);
  return folder;
}

static BbProject *
load_files (const char *const *files)
{
  g_autofree char *folder = make_folder (files);

  return bb_test_load (folder);
}

static void
test_layout (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (BbProject) project = load_files (c->files);
  g_autoptr (GString) sources = g_string_new (NULL);

  if (g_str_has_prefix (c->sources, "error: "))
    {
      g_assert_nonnull (project->sketch_error);
      bb_assert_contains (project->sketch_error->message, c->sources + strlen ("error: "));
      return;
    }
  g_assert_no_error (project->sketch_error);
  for (guint i = 0; i < project->sketch->sources->len; i++)
    g_string_append_printf (sources, "%s%s", i > 0 ? "|" : "",
                            ((BbSource *) project->sketch->sources->pdata[i])->path);
  g_assert_cmpstr (sources->str, ==, c->sources);
  g_assert_cmpstr (project->sketch->other_sketches[0], ==, c->left_out);
  g_assert_cmpint (project->sketch->language, ==, BB_LANGUAGE_ARDUINO);
}

static void
test_languages (void)
{
  g_autoptr (BbProject) python = load_files (FILES ("main.py", ""));
  g_autoptr (BbProject) idf = load_files (FILES ("main/main.c", "void app_main () {}"));

  g_assert_cmpint (python->sketch->language, ==, BB_LANGUAGE_MICROPYTHON);
  g_assert_cmpint (idf->sketch->language, ==, BB_LANGUAGE_VENDOR_SDK);
}

static void
test_library_lists (void)
{
  g_autoptr (BbProject) project = load_files (FILES (
      "src/main.cpp", MAIN, "breadbench.yaml", "libraries: [Servo]", "Libraries.txt",
      "\xef\xbb\xbf# Wokwi Library List\r\n\r\nRTClib@2.1.4 \r\nServo\r\n", "platformio.ini",
      "[common]\nflags = -DA=1 -D B\n[env]\nbuild_flags = ${common.flags} -DC=\\\"x\\\" ; note\n"
      "[env:uno]\nlib_deps =\n  adafruit/DHT sensor library@^1.4.6\n  Keypad, x/y\n"));

  g_assert_cmpstrv (project->sketch->libraries,
                    FILES ("Servo", "RTClib@2.1.4", "DHT sensor library", "Keypad", "y"));
  g_assert_cmpstrv (project->sketch->defines, FILES ("A=1", "B", "C=\"x\""));
}

static void
test_no_diagram (void)
{
  g_autofree char *folder = bb_test_folder ("alone");
  g_autofree char *sketch = g_build_filename (folder, "b.ino", NULL);
  g_autoptr (BbProject) project = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_null (bb_project_load (folder, NULL, &error));
  bb_assert_contains (error->message, "alone has no sketch");

  bb_test_write (folder, "a.ino", MAIN);
  bb_test_write (folder, "b.ino", MAIN);
  project = bb_test_load (sketch);
  g_assert_cmpstr (project->board->id, ==, "uno");
  g_assert_cmpstr (((BbSource *) project->sketch->sources->pdata[0])->path, ==, "b.ino");
}

static void
test_link_out_of_the_folder (void)
{
  g_autofree char *folder = make_folder (FILES ("../secret.ino", MAIN));
  g_autofree char *link = g_build_filename (folder, "sketch.ino", NULL);
  g_autoptr (BbProject) project = NULL;

  g_assert_no_errno (symlink ("../secret.ino", link));
  project = bb_test_load (folder);
  bb_assert_contains (project->sketch_error->message, "sketch.ino: The path leads outside");
}

static void
test_digest (void)
{
  g_autofree char *folder = make_folder (FILES ("sketch.ino", MAIN));
  g_autoptr (GHashTable) unsaved = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GBytes) text = g_bytes_new_static ("int x;", 6);
  g_autoptr (BbProject) first = bb_test_load (folder);
  g_autoptr (BbProject) again = bb_test_load (folder);
  g_autoptr (BbProject) edited = NULL;

  g_hash_table_insert (unsaved, (gpointer) "sketch.ino", text);
  edited = bb_project_load (folder, &(BbProjectOptions){ .unsaved = unsaved }, NULL);
  g_assert_cmpstr (again->digest, ==, first->digest);
  g_assert_cmpstr (edited->digest, !=, first->digest);
}

static char *
make_zip (const char *const *files)
{
  g_autofree char *folder = bb_test_folder ("downloads");
  char *path = g_build_filename (folder, "My Project.ZIP", NULL);
  struct archive *zip = archive_write_new ();

  archive_write_set_format_zip (zip);
  g_assert_cmpint (archive_write_open_filename (zip, path), ==, ARCHIVE_OK);
  for (; *files != NULL; files += 2)
    {
      struct archive_entry *entry = archive_entry_new ();

      archive_entry_set_pathname (entry, files[0]);
      archive_entry_set_filetype (entry, AE_IFREG);
      archive_write_header (zip, entry);
      archive_write_data (zip, files[1], strlen (files[1]));
      archive_entry_free (entry);
    }
  archive_write_free (zip);
  return path;
}

static void
test_zip (void)
{
  g_autofree char *diagram = bb_test_diagram ("led1=led", "");
  g_autofree char *flat = make_zip (FILES ("sketch.ino", MAIN, "diagram.json", diagram));
  g_autofree char *nested = make_zip (FILES ("Übung/sketch.ino", MAIN, "__MACOSX/x", ""));
  g_autofree char *hostile = make_zip (FILES ("../../sketch.ino", MAIN));
  g_autoptr (BbProject) first = bb_test_load (flat);
  g_autoptr (BbProject) second = bb_test_load (nested);
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (first->name, ==, "My Project");
  g_assert_cmpuint (first->circuit->n_components, ==, 2);
  g_assert_cmpstr (second->name, ==, "Übung");
  g_assert_null (bb_project_load (hostile, NULL, &error));
  bb_assert_contains (error->message, "My Project.ZIP: ../../sketch.ino");
}

static void
test_platformio_inside_a_folder (void)
{
  g_autofree char *folder = bb_test_folder ("download");
  g_autoptr (BbProject) project = NULL;

  bb_test_write (folder, "my one/platformio.ini", "[env:uno]\nboard = uno");
  bb_test_write (folder, "my one/src/main.cpp", MAIN);
  bb_test_write (folder, "my one/include/led.h", "");
  project = bb_test_load (folder);
  g_assert_cmpstr (project->name, ==, "my one");
  g_assert_cmpstr (((BbSource *) project->sketch->sources->pdata[1])->path, ==, "include/led.h");
}

static void
test_project_inside_a_folder (void)
{
  g_autofree char *folder = bb_test_folder ("above");
  g_autoptr (BbProject) alone = NULL;
  g_autofree char *beside_another = NULL;

  bb_test_write (folder, "notes.txt", "");
  bb_test_write (folder, "photos/desk.jpg", "");
  bb_test_write (folder, "demo/demo.ino", MAIN);
  bb_test_write (folder, "demo/breadbench.yaml", "tests: [{ name: a, expect_serial: [b] }]");
  alone = bb_test_load (folder);
  g_assert_cmpuint (alone->tests->len, ==, 1);

  bb_test_write (folder, "other/other.ino", MAIN);
  beside_another = bb_project_locate (folder, NULL);
  g_assert_cmpstr (beside_another, ==, folder);
}

int
main (int argc, char **argv)
{
  bb_test_init (&argc, &argv);
  bb_test_add_cases (cases, test_layout);
  g_test_add_func ("/layout/project-inside-a-folder", test_project_inside_a_folder);
  g_test_add_func ("/layout/languages", test_languages);
  g_test_add_func ("/project/library-lists", test_library_lists);
  g_test_add_func ("/project/no-diagram", test_no_diagram);
  g_test_add_func ("/project/link-out-of-the-folder", test_link_out_of_the_folder);
  g_test_add_func ("/project/digest", test_digest);
  g_test_add_func ("/project/zip", test_zip);
  g_test_add_func ("/layout/platformio-inside-a-folder", test_platformio_inside_a_folder);
  return g_test_run ();
}
