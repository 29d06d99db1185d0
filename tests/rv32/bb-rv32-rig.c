#include "rv32/bb-rv32-rig.h"

#include "sim/bb-core-debug.h"
#include "sim/rv32/bb-rv32-machine.h"

void
bb_rv32_rig_emit (GArray *code, guint32 word)
{
  g_array_append_val (code, word);
}

void
bb_rv32_rig_emit_constant (GArray *code, guint rd, guint32 value)
{
  bb_rv32_rig_emit (code, ((value + 0x800) & 0xfffff000) | rd << 7 | 0x37);
  bb_rv32_rig_emit (code, BB_I_TYPE (0x13, rd, 0, rd, value));
}

BbFirmware *
bb_rv32_rig_assemble (const guint32 *code, guint count)
{
  BbImageHeader header = { BB_IMAGE_MAGIC, BB_IMAGE_VERSION, BB_RIG_ENTRY, BB_RIG_ENTRY + 4 * count,
                           BB_RIG_RAM_END };
  GByteArray *flash = g_byte_array_new ();
  BbFirmware *firmware = g_new0 (BbFirmware, 1);

  g_byte_array_append (flash, (const guint8 *) &header, sizeof header);
  g_byte_array_append (flash, (const guint8 *) code, 4 * count);
  firmware->flash = g_byte_array_free_to_bytes (flash);
  firmware->is_rv32 = TRUE;
  return firmware;
}

BbFirmware *
bb_rv32_rig_build (const BbProject *project)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (BbBuild) build = bb_compile (project, &(BbVerifyOptions){ 0 }, NULL, &error);

  g_assert_no_error (error);
  if (!build->succeeded)
    g_error ("%s", ((BbDiagnostic *) build->diagnostics->pdata[0])->message);
  return bb_firmware_load (build->firmware_path, NULL);
}

static void
take_byte (gpointer serial, guint8 byte)
{
  g_string_append_c (serial, byte != 0 ? byte : ' ');
}

char *
bb_rv32_rig_run (const BbProject *project, const BbFirmware *firmware, BbRigRun run)
{
  GString *serial = g_string_new (NULL);
  BbSimSetup setup = { project->circuit,
                       firmware,
                       .card_files = project->card_files,
                       .shortcuts = run.shortcuts,
                       .serial_out = take_byte,
                       .data = serial };
  g_autoptr (GError) error = NULL;
  g_autoptr (BbSim) sim = bb_sim_new (&setup, &error);
  BbTime step = run.pause_every > 0 ? run.pause_every : run.duration;

  if (sim == NULL)
    return g_string_free (g_string_append (serial, error->message), FALSE);
  if (run.typed != NULL)
    bb_sim_write_serial (sim, (const guint8 *) run.typed, strlen (run.typed));
  for (BbTime now = 0; now < run.duration && bb_sim_crash (sim) == NULL;)
    now = bb_sim_run (sim, MIN (now + step, run.duration));
  if (bb_sim_crash (sim) != NULL)
    g_string_append (serial, bb_sim_crash (sim));
  if (run.extra_cycles != NULL)
    *run.extra_cycles = ((BbRv32 *) bb_sim_core (sim))->cpu.extra_cycles;
  return g_string_free (serial, FALSE);
}

guint
bb_rv32_rig_find_comment (const char *sketch, const char *word)
{
  g_autofree char *comment = g_strdup_printf ("// %s\n", word);
  guint line = 1;

  for (const char *at = strstr (sketch, comment); at > sketch; at--)
    line += *at == '\n';
  return line;
}

void
bb_rv32_rig_check_repeats (const char *folder, const char *typed, BbTime duration,
                           const char *expected)
{
  g_autoptr (BbProject) project = bb_test_load (folder);
  g_autoptr (BbFirmware) firmware = bb_rv32_rig_build (project);
  BbRigRun run = { typed, duration };
  g_autofree char *plain = bb_rv32_rig_run (project, firmware, run);

  bb_assert_contains (plain, expected);
  run.shortcuts = TRUE;
  for (guint i = 0; i < 10; i++)
    {
      g_autofree char *skipped = bb_rv32_rig_run (project, firmware, run);

      g_assert_cmpstr (skipped, ==, plain);
      run.pause_every = g_test_rand_int_range (1000, 2000000) * BB_NANOSECOND;
    }
}
