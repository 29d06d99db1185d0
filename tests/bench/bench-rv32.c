/* The speed of the 32-bit core, as an ESP32 at 240 MHz. Arguments name the workloads to run. */
#include "model/bb-board.h"
#include "rv32/bb-rv32-rig.h"

#include <time.h>

#define ROUNDS 3 /* the best counts, since other programs only ever slow a run down */

typedef struct
{
  const char *name;
  int seconds;
  gboolean is_busy; /* it never waits, and no instruction may be skipped */
} Workload;

static const Workload workloads[] = {
  { "compute", 1, TRUE },   { "floats", 1, TRUE },    { "draw", 1, TRUE },
  { "format", 1, TRUE },    { "fourier", 1, TRUE },   { "parse", 1, TRUE },
  { "empty_loop", 600 },    { "delay_500", 600 },     { "delay_1", 60 },
  { "poll_millis", 60 },    { "poll_micros", 60 },    { "poll_with_pwm", 60 },
  { "poll_and_count", 60 }, { "count_with_pwm", 10 }, { "count_in_float", 10 },
  { "count_in_byte", 10 },  { "poll_window", 10 },    { "add_up_time", 10 },
  { "serial_flood", 30 },   { "spi_frames", 1 },      { "tasks", 60 },
  { "tasks_and_poll", 30 }, { "poll_two_cores", 10 }, { "poll_seconds", 10 },
  { "fade", 10 },
};

static void
measure (const BbProject *project, const BbFirmware *firmware, const Workload *workload)
{
  g_autofree char *typed = g_strconcat (workload->name, ";", NULL);
  guint64 extra_cycles = 0;
  BbRigRun run = { typed, workload->seconds * BB_SECOND, .shortcuts = !workload->is_busy,
                   .extra_cycles = &extra_cycles };
  double speed = 0;

  for (guint round = 0; round < ROUNDS; round++)
    {
      clock_t start = clock ();
      g_autofree char *output = bb_rv32_rig_run (project, firmware, run);

      speed = MAX (speed, (double) workload->seconds * CLOCKS_PER_SEC / (clock () - start));
      bb_assert_contains (output, "running;");
      bb_assert_lacks (output, "firmware");
    }
  g_print ("%-15s %12.1f", workload->name, speed);
  if (workload->is_busy)
    g_print (" %16.0f",
             speed * (project->board->hz - (double) extra_cycles / workload->seconds) / 1e6);
  g_print ("\n");
}

int
main (int argc, char **argv)
{
  g_autofree char *sketch = NULL;
  g_autofree char *folder = NULL;
  g_autoptr (BbProject) project = NULL;
  g_autoptr (BbFirmware) firmware = NULL;

  bb_test_init (&argc, &argv);
  g_log_set_default_handler (g_log_default_handler, NULL); /* no debug lines in the table */
  sketch = bb_test_read (g_test_get_dir (G_TEST_DIST), "tests/bench/workloads/rv32/rv32.ino");
  folder = bb_test_project (BB_ESP32, "", sketch, NULL);
  project = bb_test_load (folder);
  firmware = bb_rv32_rig_build (project);
  g_print ("%-15s %13s %16s\n", "workload", "× real time", "M instructions/s");
  for (guint i = 0; i < G_N_ELEMENTS (workloads); i++)
    if (argc == 1 || g_strv_contains ((const char *const *) argv, workloads[i].name))
      measure (project, firmware, &workloads[i]);
  return 0;
}
