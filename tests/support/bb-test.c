#include "support/bb-test.h"

#include "base/bb-files.h"
#include "base/bb-paths.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <stdlib.h>
#include <utime.h>

#define DEFAULT_SEED "--seed=R02S0badc0de0badc0de0badc0de0badc0de"

static char *scratch;
static GPtrArray *arguments;

static void
remove_scratch (void)
{
  bb_tree_remove (scratch);
}

static void
isolate (const char *variable, const char *name)
{
  g_autofree char *folder = g_build_filename (scratch, name, NULL);

  g_assert_true (bb_dir_make (folder, NULL));
  g_setenv (variable, folder, TRUE);
}

/* The test programs of one run, which have one parent, build each board's core once between them.
 */
static void
share_builds (void)
{
  const char *build_dir = g_getenv ("G_TEST_BUILDDIR");
  g_autofree char *parent = g_strdup_printf ("%d", getppid ());
  g_autofree char *all = g_build_filename (build_dir, "tests", "shared-builds", NULL);
  g_autofree char *ours = g_build_filename (all, g_getenv ("BB_TEST_RUN") ?: parent, NULL);
  g_autofree char *cache = g_build_filename (g_getenv ("XDG_CACHE_HOME"), "breadbench", NULL);
  g_autofree char *link = g_build_filename (cache, "build", NULL);

  if (build_dir == NULL)
    return;
  g_assert_true (bb_dir_make (ours, NULL) && bb_dir_make (cache, NULL));
  g_assert_no_errno (g_utime (ours, NULL));
  bb_dir_prune (all, G_TIME_SPAN_HOUR);
  g_assert_no_errno (symlink (ours, link));
}

void
bb_test_stop_sharing_builds (void)
{
  g_autofree char *link = bb_path_cache ("build", NULL);

  g_unlink (link);
}

void
bb_test_init (int *argc, char ***argv)
{
  setlocale (LC_ALL, "C.UTF-8");
  scratch = g_dir_make_tmp ("breadbench-test-XXXXXX", NULL);
  g_assert_nonnull (scratch);
  atexit (remove_scratch);
  /* The developer's sketchbook and Wokwi account stay out of it. */
  g_unsetenv ("ARDUINO_DIRECTORIES_USER");
  g_unsetenv ("ARDUINO_DIRECTORIES_DATA");
  g_unsetenv ("WOKWI_CLI_TOKEN");
  g_unsetenv ("BREADBENCH_MODEL_KEY");
  g_unsetenv ("ANTHROPIC_API_KEY");
  g_unsetenv ("OPENAI_API_KEY");
  isolate ("HOME", "home");
  isolate ("XDG_CACHE_HOME", "cache");
  isolate ("XDG_CONFIG_HOME", "config");
  isolate ("XDG_DATA_HOME", "data");
  isolate ("XDG_STATE_HOME", "state");
  share_builds ();

  arguments = g_ptr_array_new_null_terminated (*argc + 1, NULL, TRUE);
  for (int i = 0; i < *argc; i++)
    g_ptr_array_add (arguments, (*argv)[i]);
  g_ptr_array_insert (arguments, 1, (gpointer) DEFAULT_SEED);
  *argc = arguments->len;
  *argv = (char **) arguments->pdata;
  g_test_init (argc, argv, NULL);
}

char *
bb_test_folder (const char *name)
{
  g_autofree char *parent = g_mkdtemp (g_build_filename (scratch, "XXXXXX", NULL));
  char *folder = g_build_filename (parent, name, NULL);

  g_assert_true (bb_dir_make (folder, NULL));
  return folder;
}

void
bb_test_write (const char *folder, const char *relative, const char *text)
{
  g_autofree char *path = g_build_filename (folder, relative, NULL);
  g_autoptr (GError) error = NULL;

  bb_file_write_cache (path, text, strlen (text), &error);
  g_assert_no_error (error);
}

char *
bb_test_read (const char *folder, const char *relative)
{
  g_autofree char *path = g_build_filename (folder, relative, NULL);
  g_autoptr (GError) error = NULL;
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);
  return text;
}

void
bb_test_edit (const char *folder, const char *relative, const char *old, const char *new_text)
{
  g_autofree char *before = bb_test_read (folder, relative);
  g_autoptr (GString) text = g_string_new (before);

  g_assert_cmpuint (g_string_replace (text, old, new_text, 0), >, 0);
  bb_test_write (folder, relative, text->str);
}

void
bb_test_check_contains (const char *place, const char *text, const char *part, gboolean expected)
{
  if (text == NULL || (strstr (text, part) != NULL) != expected)
    g_error ("%s: expected %s“%s” in: %s", place, expected ? "" : "no ", part, text);
}
