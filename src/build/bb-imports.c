#include "build/bb-imports.h"

#include "base/bb-parallel.h"
#include "build/bb-cache.h"
#include "build/bb-missing.h"
#include "build/bb-real-api.h"
#include "build/bb-sources.h"

#define STAND_INS BB_WORKSPACE_PREFIX "missing"

struct _BbImporter
{
  BbJob *job;
  char *guess_key;
  GPtrArray *guesses;   /* BbImport */
  GHashTable *roots;    /* BbLibrary -> its path in the workspace */
  GPtrArray *missing;   /* BbMissingLibrary */
  GPtrArray *stand_ins; /* an include folder for each of those */
};

static const char *
mount_library (BbImporter *importer, const BbLibrary *library)
{
  BbWorkspace *workspace = importer->job->workspace;
  const char *folder = strrchr (library->path, '/') + 1;
  char *root = g_hash_table_lookup (importer->roots, library);

  if (root != NULL)
    return root;
  root = g_strconcat (BB_WORKSPACE_PREFIX "libraries/", folder, NULL);
  if (bb_workspace_has_mount (workspace, root))
    {
      g_free (root);
      root = g_strdup_printf (BB_WORKSPACE_PREFIX "libraries-%u/%s", library->location, folder);
    }
  bb_workspace_mount (workspace, root, library->path);
  g_hash_table_insert (importer->roots, (gpointer) library, root);
  return root;
}

static BbImport *
new_import (BbImporter *importer, const BbLibrary *library, const char *header)
{
  BbImport *import = g_new0 (BbImport, 1);

  import->library = library;
  import->header = g_strdup (header);
  import->root = g_strdup (mount_library (importer, library));
  import->include = g_build_filename (import->root, library->sources, NULL);
  import->units = g_ptr_array_new_with_free_func ((GDestroyNotify) bb_unit_free);
  return import;
}

/* PlatformIO builds the other folders of a library too. */
static void
add_other_folders (const BbJob *job, BbImport *import)
{
  static const char *const left_out[] = { "example", "examples", "extras", "test",
                                          "tests",   "utility",  NULL };
  const char *sources = import->library->sources;

  for (const char *const *name = bb_workspace_list (job->workspace, import->root); *name != NULL;
       name++)
    {
      g_autofree char *path = g_build_filename (import->root, *name, NULL);

      if (*sources == '\0' ? !g_strv_contains (left_out, *name)
                           : g_str_equal (sources, "include") && g_str_equal (*name, "src"))
        bb_job_add_units (job, import->units, path, TRUE, NULL, path);
    }
}

static gboolean
has_path (gconstpointer unit, gconstpointer pattern)
{
  return g_pattern_match_simple (pattern, ((const BbUnit *) unit)->path);
}

/* A library's drivers for hardware that is not simulated would block every sketch that uses it.
 * Without them, only one that calls them fails to link. */
static void
leave_out_drivers (const BbJob *job, BbImport *import)
{
  g_autoptr (BbRealApi) api = bb_real_api_new (job);
  const GPtrArray *files = bb_real_api_get_left_out (api, import->library->name);
  g_autoptr (GBytes) nothing = g_bytes_new_static ("\n", 1);

  for (guint i = 0; files != NULL && i < files->len; i++)
    {
      g_autofree char *path = g_build_filename (import->include, files->pdata[i], NULL);
      g_autofree char *in_front = g_build_filename (BB_VARIANT_FOLDER, files->pdata[i], NULL);
      guint index;

      if (!bb_unit_is_source (path))
        bb_workspace_put (job->workspace, in_front, nothing);
      while (g_ptr_array_find_with_equal_func (import->units, path, has_path, &index))
        g_ptr_array_remove_index (import->units, index);
    }
}

static void
accept (BbImporter *importer, BbImport *import)
{
  g_autofree char *utility = g_build_filename (import->root, "utility", NULL);
  gboolean is_flat = *import->library->sources == '\0';
  const char *private_folder =
      is_flat && *bb_workspace_list (importer->job->workspace, utility) != NULL ? utility : NULL;

  bb_job_add_units (importer->job, import->units, import->include, !is_flat, NULL, private_folder);
  if (private_folder != NULL)
    bb_job_add_units (importer->job, import->units, utility, FALSE, NULL, private_folder);
  if (import->library->is_platformio)
    add_other_folders (importer->job, import);
  if (import->library->place != BB_LIBRARY_IN_CORE)
    leave_out_drivers (importer->job, import);
  g_ptr_array_add (importer->job->imports, import);
}

static gboolean
has_library (gconstpointer import, gconstpointer library)
{
  return ((const BbImport *) import)->library == library;
}

BbImporter *
bb_importer_new (BbJob *job)
{
  BbImporter *importer = g_new0 (BbImporter, 1);
  g_autofree char *includes = bb_sources_digest_includes (job->sources);
  g_auto (GStrv) headers = NULL;

  importer->job = job;
  importer->guess_key = bb_digest_texts (
      (const char *[]){ "imports", job->toolchain->identity, job->options->fqbn, includes, NULL });
  importer->guesses = g_ptr_array_new_with_free_func ((GDestroyNotify) bb_import_free);
  importer->roots = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  importer->missing = g_ptr_array_new_with_free_func ((GDestroyNotify) bb_missing_library_free);
  importer->stand_ins = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  headers = bb_cache_load (importer->guess_key);
  for (guint i = 0; headers != NULL && headers[i] != NULL; i++)
    {
      const BbLibrary *library = bb_libraries_choose (job->installed, headers[i]);

      if (library != NULL
          && !g_ptr_array_find_with_equal_func (importer->guesses, library, has_library, NULL))
        g_ptr_array_add (importer->guesses, new_import (importer, library, headers[i]));
    }
  return importer;
}

void
bb_importer_free (BbImporter *importer)
{
  g_free (importer->guess_key);
  g_ptr_array_unref (importer->guesses);
  g_hash_table_unref (importer->roots);
  g_ptr_array_unref (importer->missing);
  g_ptr_array_unref (importer->stand_ins);
  g_free (importer);
}

static void
add_includes (GStrvBuilder *search, const GPtrArray *imports)
{
  for (guint i = 0; i < imports->len; i++)
    g_strv_builder_add (search, ((const BbImport *) imports->pdata[i])->include);
}

static gboolean
update (BbImporter *importer, BbUnit *unit, GError **error)
{
  BbJob *job = importer->job;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) search = NULL;

  g_strv_builder_addv (builder, (const char **) job->recipes->include_folders);
  if (!unit->is_core)
    {
      g_strv_builder_addv (builder, (const char **) unit->own_folders);
      add_includes (builder, job->imports);
      add_includes (builder, importer->guesses);
      g_strv_builder_addv (builder, (const char **) importer->stand_ins->pdata);
    }
  search = g_strv_builder_end (builder);
  unit->prefix_key = job->prefix_key;
  return bb_unit_update (unit, job->workspace, job->recipes, (const char *const *) search, error);
}

typedef struct
{
  BbImporter *importer;
  const GPtrArray *units;
  GError *error;
} Batch;

static void
update_in_batch (guint index, gpointer data)
{
  Batch *batch = data;
  GError *error = NULL;

  if (g_atomic_pointer_get (&batch->error) == NULL
      && !update (batch->importer, batch->units->pdata[index], &error)
      && !g_atomic_pointer_compare_and_exchange (&batch->error, NULL, error))
    g_error_free (error);
}

gboolean
bb_importer_update (BbImporter *importer, const GPtrArray *units, GError **error)
{
  Batch batch = { importer, units };

  bb_parallel_for (units->len, importer->job->options->jobs, update_in_batch, &batch);
  if (batch.error != NULL)
    g_propagate_error (error, batch.error);
  return batch.error == NULL;
}

/* What follows "@folder/" in @path, or NULL. */
static const char *
path_below (const char *path, const char *folder)
{
  gsize length = strlen (folder);

  return strncmp (path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

/* Accepts the guesses that @unit includes. FALSE if it entered one by another header than before,
 * for which another library might have been chosen. */
static gboolean
confirm_guesses (BbImporter *importer, const BbUnit *unit)
{
  for (guint i = 0; unit->inputs[i] != NULL; i++)
    for (guint j = 0; j < importer->guesses->len; j++)
      {
        const BbImport *guess = importer->guesses->pdata[j];
        const char *header = path_below (unit->inputs[i], guess->include);

        if (header == NULL)
          continue;
        if (!g_str_equal (header, guess->header))
          return FALSE;
        accept (importer, g_ptr_array_steal_index (importer->guesses, j));
        break;
      }
  return TRUE;
}

/* An empty header stands in for a missing library's, so that the others are found as well. */
static gboolean
stand_in (BbImporter *importer, const BbMessage *message)
{
  BbJob *job = importer->job;
  g_autofree char *path = g_build_filename (STAND_INS, message->header, message->header, NULL);
  g_autoptr (GBytes) nothing = g_bytes_new_static ("\n", 1);
  BbMissingLibrary *missing;

  if (strchr (message->header, '/') != NULL || bb_workspace_facts (job->workspace, path) != NULL)
    return FALSE;
  missing = bb_missing_library_new (job, message);
  if (missing == NULL)
    return FALSE;
  g_ptr_array_add (importer->missing, missing);
  g_ptr_array_add (importer->stand_ins, g_path_get_dirname (path));
  bb_workspace_put (job->workspace, path, nothing);
  return TRUE;
}

/* The real core's own SD.h or WiFi.h would win over a @library that is for any board. */
static gboolean
is_from_real_core (const BbJob *job, const BbLibrary *library, const char *header)
{
  g_autoptr (BbRealApi) api = bb_real_api_new (job);

  return bb_real_api_has_header (api, header)
         && (library == NULL || library->place != BB_LIBRARY_IN_CORE);
}

static gboolean
has_read (BbJob *job, const BbUnit *unit, const char *header)
{
  for (GStrv input = unit->inputs; *input != NULL; input++)
    if (g_str_has_suffix (*input, header) && bb_workspace_facts (job->workspace, *input) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
supply_if_included (BbImporter *importer, const BbUnit *unit, char *header)
{
  BbJob *job = importer->job;
  const BbLibrary *library = bb_libraries_choose (job->installed, header);
  BbMessage message = { .header = header };
  const BbSourceText *source = bb_sources_find_include (job->sources, header, &message.place.line);

  if (source == NULL)
    return FALSE;
  message.place.file = source->path;
  /* A sketch that does such tests itself may get by without the library. */
  if (library == NULL)
    return !has_read (job, unit, header) && strstr (source->text->str, "__has_include") == NULL
           && stand_in (importer, &message);
  if (g_ptr_array_find_with_equal_func (job->imports, library, has_library, NULL))
    return FALSE;
  accept (importer, new_import (importer, library, header));
  return TRUE;
}

/* Once __has_include has not found a header, the compiler passes over an #include of it in silence.
 * ESPAsyncWebServer tests for ArduinoJson.h in this way. */
static gboolean
supply_probed_header (BbImporter *importer, const BbUnit *unit)
{
  for (GStrv input = unit->inputs; *input != NULL; input++)
    {
      const BbFileFacts *facts = bb_workspace_facts (importer->job->workspace, *input);

      for (guint i = 0; facts != NULL && facts->probes[i] != NULL; i++)
        if (supply_if_included (importer, unit, facts->probes[i]))
          return TRUE;
    }
  return FALSE;
}

/* Whether it is worth trying @unit again. */
static gboolean
supply_header (BbImporter *importer, const BbUnit *unit)
{
  BbJob *job = importer->job;
  g_autoptr (BbMessage) message = NULL;
  const BbLibrary *library;

  if (!confirm_guesses (importer, unit))
    {
      g_ptr_array_set_size (importer->guesses, 0);
      return TRUE;
    }
  if (unit->outcome.output != NULL)
    return FALSE;
  message = bb_compiler_log_find_missing_header (unit->outcome.log);
  if (message == NULL)
    return supply_probed_header (importer, unit);
  library = bb_libraries_choose (job->installed, message->header);
  if ((library == NULL || !library->is_explicit)
      && is_from_real_core (job, library, message->header))
    return FALSE;
  if (library == NULL)
    return stand_in (importer, message);
  if (g_ptr_array_find_with_equal_func (job->imports, library, has_library, NULL))
    return FALSE;
  accept (importer, new_import (importer, library, message->header));
  return TRUE;
}

gboolean
bb_importer_resolve (BbImporter *importer, BbUnit *unit, GError **error)
{
  do
    if (!update (importer, unit, error))
      return FALSE;
  while (supply_header (importer, unit));
  return TRUE;
}

gboolean
bb_importer_finish (BbImporter *importer, gboolean complete, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) earlier = bb_cache_load (importer->guess_key);
  g_auto (GStrv) headers = NULL;
  const GPtrArray *lists[] = { importer->job->imports, importer->guesses };

  if (complete)
    g_ptr_array_set_size (importer->guesses, 0);
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (guint j = 0; j < lists[i]->len; j++)
      g_strv_builder_add (builder, ((const BbImport *) lists[i]->pdata[j])->header);
  headers = g_strv_builder_end (builder);
  if ((earlier == NULL
       || !g_strv_equal ((const char *const *) earlier, (const char *const *) headers))
      && !bb_cache_store (importer->guess_key, (const char *const *) headers, error))
    return FALSE;
  return importer->missing->len == 0 || bb_missing_libraries_block (importer->missing, error);
}
