/* Whatever the firmware does, the run ends in time and the host's memory is safe. */
#include "rv32/bb-rv32-rig.h"
#include "sim/rv32/bb-rv32-machine.h"

#define PROGRAMS 5
#define PIECES 60

static BbProject *
load_circuit (void)
{
  g_autofree char *folder = bb_test_project (
      BB_ESP32 "oled=board-ssd1306",
      "oled:VCC~board:3V3 oled:GND~board:GND.1 oled:SDA~board:2 oled:SCL~board:4 board:0~board:5",
      NULL, NULL);

  return bb_test_load (folder);
}

/* Mostly values that get past the checks, so that a run goes on for long. */
static guint32
random_argument (void)
{
  static const guint32 edges[] = {
    0, BB_FLASH_BASE, BB_RAM_BASE, BB_RIG_RAM_END, BB_GPIO_BASE, BB_MAX_PINS, 0x80000000
  };
  int kind = g_test_rand_int_range (0, 32);

  if (kind == 0)
    return g_test_rand_int ();
  if (kind == 1)
    return edges[g_test_rand_int_range (0, G_N_ELEMENTS (edges))] + g_test_rand_int_range (-4, 4);
  if (kind < 6)
    return g_test_rand_int_range (BB_RAM_BASE, BB_RIG_RAM_END);
  return kind < 10 ? g_test_rand_int_range (0, 2000000) : g_test_rand_int_range (0, 6);
}

static void
emit_double (GArray *code)
{
  for (guint i = 0; i < 4; i++)
    bb_rv32_rig_emit_constant (code, BB_RV32_A0 + i, random_argument ());
  bb_rv32_rig_emit (code, BB_DOUBLE_INSTRUCTION (g_test_rand_int_range (0, BB_N_DOUBLE_OPS)));
}

static void
emit_instructions (GArray *code)
{
  static const guint8 opcodes[] = { 0x03, 0x07, 0x13, 0x17, 0x23, 0x27, 0x33, 0x37,
                                    0x43, 0x53, 0x63, 0x67, 0x6f, 0x73, 0x13, 0x33 };
  guint8 opcode = opcodes[g_test_rand_int_range (0, G_N_ELEMENTS (opcodes))];
  guint32 word = (g_test_rand_int () & ~0x7fu) | opcode;

  bb_rv32_rig_emit_constant (code, bb_rv32_bits (word, 15, 5), random_argument ());
  bb_rv32_rig_emit (code, g_test_rand_bit () ? word : word & 0x01ffffff);
  if (opcode == 0x13)
    emit_double (code);
}

static void
emit_call (GArray *code)
{
  guint unit = g_test_rand_int_range (0, BB_N_UNITS);

  for (guint i = 0; i < 6; i++)
    bb_rv32_rig_emit_constant (code, BB_RV32_A0 + i, random_argument ());
  bb_rv32_rig_emit_constant (
      code, BB_RV32_A7, BB_CALL (unit, g_test_rand_int_range (0, bb_rv32_units[unit]->n_calls)));
  bb_rv32_rig_emit (code, BB_ECALL);
}

static char *
run_code (const BbProject *project, const GArray *code, gboolean shortcuts)
{
  g_autoptr (BbFirmware) firmware =
      bb_rv32_rig_assemble ((const guint32 *) (gpointer) code->data, code->len);

  return bb_rv32_rig_run (project, firmware,
                          (BbRigRun){ "typed", 200 * BB_MICROSECOND, .shortcuts = shortcuts });
}

static gboolean
survives (const BbProject *project, GArray *code)
{
  g_autofree char *output = NULL;

  bb_rv32_rig_emit (code, 0x6f); /* jumps to itself */
  output = run_code (project, code, TRUE);
  g_array_set_size (code, code->len - 1);
  return *output == '\0';
}

/* A program grows by each random piece that does not stop it. */
static void
test_random (gconstpointer emit_piece)
{
  g_autoptr (BbProject) project = load_circuit ();
  guint kept = 0;

  for (guint i = 0; i < (g_test_thorough () ? 100 : 1) * PROGRAMS; i++)
    {
      g_autoptr (GArray) code = g_array_new (FALSE, FALSE, sizeof (guint32));
      g_autofree char *first = NULL;
      g_autofree char *second = NULL;

      for (guint piece = 0; piece < PIECES; piece++)
        {
          guint length = code->len;

          ((void (*) (GArray *)) emit_piece) (code);
          if (survives (project, code))
            kept++;
          else
            g_array_set_size (code, length);
        }
      bb_rv32_rig_emit_constant (code, 1, BB_RIG_ENTRY);
      bb_rv32_rig_emit (code, BB_I_TYPE (0x67, 0, 0, 1, 0));
      first = run_code (project, code, FALSE);
      second = run_code (project, code, TRUE);
      g_assert_cmpstr (first, ==, second);
    }
  g_assert_cmpuint (kept, >, PROGRAMS * PIECES / 4);
}

typedef struct
{
  const char *path;
  guint word;
  guint32 value;
  const char *message;
} HeaderCase;

static const HeaderCase header_cases[] = {
  { "/header/foreign", 0, 0, "only firmware that this version" },
  { "/header/other-version", 1, BB_IMAGE_VERSION + 1, "only firmware that this version" },
  { "/header/entry", 2, BB_RAM_BASE, "where there is no code" },
  { "/header/too-much-code", 3, BB_RAM_BASE, "damaged" },
  { "/header/too-much-ram", 4, 0xfffffff0, "damaged" },
};

static void
test_header (gconstpointer data)
{
  const HeaderCase *c = data;
  g_autoptr (BbProject) project = load_circuit ();
  g_autoptr (BbFirmware) firmware = bb_rv32_rig_assemble (&(guint32){ BB_ECALL }, 1);
  g_autofree char *output = NULL;

  ((guint32 *) g_bytes_get_data (firmware->flash, NULL))[c->word] = c->value;
  output = bb_rv32_rig_run (project, firmware, (BbRigRun){ .duration = BB_MILLISECOND });
  bb_assert_contains (output, c->message);
}

int
main (int argc, char **argv)
{
  bb_test_init (&argc, &argv);
  g_test_add_data_func ("/random/instructions", emit_instructions, test_random);
  g_test_add_data_func ("/random/host-calls", emit_call, test_random);
  bb_test_add_cases (header_cases, test_header);
  return g_test_run ();
}
