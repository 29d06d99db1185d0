#include "checks/bb-assign.h"
#include "checks/bb-test-rules.h"

#include <fnmatch.h>

typedef struct
{
  const char *path, *parts, *wires;
  const char *table; /* a shell pattern for "part:pin=board pin …" */
} Case;

static const Case cases[] = {
  { "/assign/logic-voltage-first-and-grounds-spread", BB_ESP32 "d=dht22 s=servo", "",
    "d:VCC=3V3 d:GND=GND.1 d:SDA=* s:V+=5V s:GND=GND.2 s:PWM=*" },
  { "/assign/shared-i2c", "a=board-ssd1306 b=ds1307", "",
    "a:VCC=5V a:GND=* a:SCL=A5 a:SDA=A4 b:5V=5V b:GND=* b:SDA=A4 b:SCL=A5" },
  { "/assign/shared-spi-and-a-select-each", "a=microsd-card b=microsd-card", "",
    "a:*DO=12 a:SCK=13 a:DI=11 a:CS=4 b:*DO=12 b:SCK=13 b:DI=11 b:CS=7" },
  { "/assign/bus-stays-where-it-is", BB_ESP32 "a=board-ssd1306 b=board-bmp180",
    "a:SDA~board:25 a:SCL~board:26", "*b:SCL=26 b:SDA=25" },
  { "/assign/adc1-first", BB_ESP32 "p=potentiometer", "", "p:VCC=3V3 p:GND=GND.1 p:SIG=3?" },
  { "/assign/interrupt-on-input-only", BB_ESP32 "p=potentiometer m=mpu6050", "p:SIG~board:32",
    "*m:INT=3[45]" },
  { "/assign/passives-are-left-alone",
    "r=resistor c=breadbench-capacitor h=breadboard m=breadbench-dc-motor", "", "" },
  { "/assign/led-behind-its-resistor", "led=led r=resistor", "led:A~r:2", "led:C=GND.1 r:1=4" },
  { "/assign/button", "b=pushbutton", "", "b:2.l=GND.1 b:1.l=4" },
  { "/assign/common-anode", "d=rgb-led", "", "d:COM=5V d:R=4 d:G=7 d:B=8" },
  { "/assign/taken-pins-are-skipped", "z=buzzer s=servo", "z:2~uno:4 z:1~uno:GND.1",
    "s:V+=5V s:GND=GND.2 s:PWM=7" },
  { "/assign/level-shifter", "s=breadbench-level-shifter", "", "s:LV=3.3V s:HV=5V *" },
  { "/assign/unknown-supply", "d=board-st7789 j=analog-joystick", "", "*d:VCC=3.3V *j:VCC=5V *" },
  { "/assign/regulator-with-too-little", "m=breadbench-l298n", "", "m:12V=5V m:5V=5V *" },
  { "/assign/regulator-with-enough", "m=breadbench-l298n v=vcc,voltage=9", "m:12V~v:VCC",
    "m:GND=GND.1 m:IN1=*" },
  { "/assign/no-supply-fits", "d=a4988", "", "*d:VMOT= *" },
  { "/assign/pins-run-out", "a=membrane-keypad b=membrane-keypad c=membrane-keypad", "",
    "* c:C4=" },
};

static char *
format_table (const GArray *assignments)
{
  GString *table = g_string_new (NULL);

  for (guint i = 0; i < assignments->len; i++)
    {
      const BbAssignment *row = &g_array_index (assignments, BbAssignment, i);

      g_string_append_printf (table, "%s%s:%s=%s", i > 0 ? " " : "", row->pin.component->id,
                              row->pin.pin->name,
                              row->board_pin != NULL ? row->board_pin->name : "");
    }
  return g_string_free (table, FALSE);
}

static void
test_table (gconstpointer data)
{
  const Case *c = data;
  g_autofree char *folder = bb_test_project (c->parts, c->wires, NULL, NULL);
  g_autoptr (BbProject) project = bb_test_load (folder);
  g_autoptr (GArray) assignments = bb_assign (project);
  g_autofree char *table = format_table (assignments);

  if (fnmatch (c->table, table, 0) != 0)
    g_error ("Expected %s, got %s", c->table, table);
}

static BbProject *
assign_and_load (const BbProject *project, char **table)
{
  g_autoptr (GArray) assignments = bb_assign (project);
  g_autoptr (GBytes) diagram = bb_assign_apply (project, assignments);
  g_autoptr (GHashTable) unsaved = g_hash_table_new (g_str_hash, g_str_equal);

  *table = format_table (assignments);
  g_hash_table_insert (unsaved, project->diagram_path, diagram);
  return bb_project_load (project->root, &(BbProjectOptions){ .unsaved = unsaved }, NULL);
}

static void
assert_no_pin_choice_finding (const BbProject *project, const char *parts)
{
  static const char *const rules[] = { "unknown_pin",
                                       "flash_pin",
                                       "wrong_pin_type",
                                       "output_on_input_only",
                                       "not_adc",
                                       "strapping_pin",
                                       "reserved_pin",
                                       "uart0_pin",
                                       "shared_pin_conflict",
                                       "i2c_swapped",
                                       "voltage_mismatch",
                                       "short_circuit",
                                       "led_reversed",
                                       "floating_input",
                                       "missing_ground",
                                       NULL };
  g_autoptr (GPtrArray) findings = bb_check_project (project);

  for (guint i = 0; i < findings->len; i++)
    if (g_strv_contains (rules, ((BbFinding *) findings->pdata[i])->rule))
      g_error ("%s: %s", parts, ((BbFinding *) findings->pdata[i])->message);
}

static void
test_random_parts (gconstpointer board)
{
  g_autoptr (BbCatalog) catalog = bb_catalog_new (NULL);
  const GPtrArray *all = bb_catalog_parts (catalog, NULL);

  for (guint round = 0; round < (g_test_thorough () ? 100 : 2); round++)
    {
      g_autoptr (GString) parts = g_string_new ("board=");
      g_autofree char *folder = NULL;
      g_autoptr (BbProject) project = NULL;
      g_autoptr (BbProject) first = NULL;
      g_autoptr (BbProject) second = NULL;
      g_autoptr (BbProject) again = NULL;
      g_auto (GStrv) tables = g_new0 (char *, 4);

      g_string_append (parts, board);
      for (int i = g_test_rand_int_range (1, 12); i > 0; i--)
        g_string_append_printf (
            parts, " p%d=%s", i,
            ((BbPart *) all->pdata[g_test_rand_int_range (0, (int) all->len)])->id);
      folder = bb_test_project (parts->str, "", NULL, NULL);
      project = bb_test_load (folder);
      first = assign_and_load (project, &tables[0]);
      second = assign_and_load (project, &tables[1]);
      g_assert_cmpstr (second->digest, ==, first->digest);
      assert_no_pin_choice_finding (first, parts->str);

      /* Once wired, there is nothing to add or to move. */
      again = assign_and_load (first, &tables[2]);
      g_assert_cmpstr (again->digest, ==, first->digest);
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (BbCatalog) catalog = NULL;
  const GPtrArray *boards;

  bb_test_init (&argc, &argv);
  bb_test_add_cases (cases, test_table);
  catalog = bb_catalog_new (NULL);
  boards = bb_catalog_boards (catalog, NULL);
  for (guint i = 0; i < boards->len; i++)
    {
      const BbPart *board = boards->pdata[i];
      g_autofree char *path = g_strconcat ("/assign/random/", board->board->id, NULL);

      g_test_add_data_func (path, board->id, test_random_parts);
    }
  return g_test_run ();
}
