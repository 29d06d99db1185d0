#include "model/bb-project.h"

#include "base/bb-error.h"
#include "base/bb-files.h"
#include "base/bb-paths.h"
#include "base/bb-text.h"
#include "base/bb-zip.h"
#include "model/bb-layout.h"
#include "model/bb-saved-files.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <utime.h>

#define DEFAULT_BOARD "wokwi-arduino-uno"
#define MAX_ZIP_BYTES (64 * BB_MIB)
#define ZIP_KEEPING_TIME (7 * G_TIME_SPAN_DAY)

/* Finding the folder */

static char *
unpack (const char *path, GError **error)
{
  g_autoptr (GBytes) zip = bb_file_read (path, MAX_ZIP_BYTES, error);
  g_autofree char *archives = bb_path_cache ("archives", NULL);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *digest = NULL;
  g_autofree char *entry = NULL;
  g_autofree char *folder = NULL;

  if (zip == NULL)
    return NULL;
  bb_dir_prune (archives, ZIP_KEEPING_TIME);
  digest = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, zip);
  entry = g_build_filename (archives, digest, NULL);
  *strrchr (name, '.') = '\0';
  folder = g_build_filename (entry, *name == '\0' || *name == '.' ? "project" : name, NULL);
  /* Unpacked each time, file by file and atomically: the folder always holds the archive. */
  if (!bb_zip_extract (zip, path, folder, MAX_ZIP_BYTES, error))
    return NULL;
  g_utime (entry, NULL);
  return bb_zip_find_root (folder);
}

static gboolean
has_project_files (const BbFolder *folder, const char *dir)
{
  g_auto (GStrv) paths = bb_folder_files (folder, dir);
  g_autofree char *manifest = bb_manifest_find (folder, dir);

  for (char **path = paths; *path != NULL; path++)
    if (g_regex_match_simple (
            "(\\.(ino|pde|c|cpp)|(^|/)(diagram\\.json|platformio\\.ini|libraries\\.txt))$", *path,
            G_REGEX_CASELESS | G_REGEX_RAW, 0))
      return TRUE;
  return manifest != NULL;
}

/* The only project among the subfolders, if it has a manifest; or NULL. Read from above, its sketch
 * would be found but not its tests. */
static char *
find_lone_project (const char *root)
{
  g_autoptr (BbFolder) folder = bb_folder_new (root, NULL);
  g_auto (GStrv) dirs = has_project_files (folder, ".") ? NULL : bb_folder_subfolders (folder, ".");
  g_autofree char *manifest = NULL;
  const char *found = NULL;

  for (guint i = 0; dirs != NULL && dirs[i] != NULL; i++)
    if (g_str_equal (dirs[i], "libraries") || has_project_files (folder, dirs[i]))
      {
        if (found != NULL)
          return NULL;
        found = dirs[i];
      }
  manifest = found != NULL ? bb_manifest_find (folder, found) : NULL;
  return manifest != NULL ? g_build_filename (root, found, NULL) : NULL;
}

/* A download often leaves a PlatformIO project, whose paths start at its own folder, alone inside
 * another. */
static char *
unwrap (const char *folder)
{
  g_auto (GStrv) names = bb_dir_list (folder);
  g_autofree char *inner =
      g_strv_length (names) == 1 ? g_build_filename (folder, names[0], NULL) : NULL;
  g_autofree char *mark = inner != NULL && !g_file_test (inner, G_FILE_TEST_IS_SYMLINK)
                              ? bb_dir_find (inner, "platformio.ini")
                              : NULL;
  char *project = mark != NULL ? g_steal_pointer (&inner) : find_lone_project (folder);

  return project != NULL ? project : g_strdup (folder);
}

char *
bb_project_locate (const char *path, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  GStatBuf info;

  if (g_stat (absolute, &info) != 0)
    {
      bb_fail (error, "%s: %s", path, g_strerror (errno));
      return NULL;
    }
  if (S_ISDIR (info.st_mode))
    return unwrap (absolute);
  return bb_path_has_extension (absolute, ".zip") ? unpack (absolute, error)
                                                  : g_path_get_dirname (absolute);
}

/* The sketch */

static gboolean
read_platformio (BbFolder *folder, BbPlatformio **platformio, GError **error)
{
  g_autofree char *path = bb_folder_find (folder, ".", "platformio.ini");
  g_autofree char *text = path != NULL ? bb_folder_read_foreign (folder, path, error) : NULL;

  if (text == NULL)
    return path == NULL;
  *platformio = bb_platformio_parse (text);
  return *platformio != NULL
         || bb_fail (error, _ ("%s: Its ${…} references make it larger than the limit."), path);
}

static const char *
sketch_dir (const BbSketch *sketch)
{
  return sketch->include_dirs[0] != NULL ? sketch->include_dirs[0] : ".";
}

/* The file called @name in the project's folder, or else beside the sketch. */
static char *
find_nearby (const BbProject *project, const char *name)
{
  char *path = bb_folder_find (project->folder, ".", name);

  return path != NULL ? path : bb_folder_find (project->folder, sketch_dir (project->sketch), name);
}

static void
add_library (GPtrArray *libraries, GHashTable *seen, const char *name)
{
  if (*name != '\0' && g_hash_table_add (seen, (gpointer) name))
    g_ptr_array_add (libraries, g_strdup (name));
}

static gboolean
read_library_list (BbProject *project, const BbPlatformio *platformio, GError **error)
{
  const char *path = project->library_list_path = find_nearby (project, BB_LIBRARY_LIST_FILE);
  g_autofree char *text = bb_folder_read_foreign (project->folder, path, error);
  g_auto (GStrv) lines = text != NULL ? g_strsplit_set (text, "\r\n", -1) : NULL;
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *libraries;

  if (lines == NULL)
    return FALSE;
  libraries = g_ptr_array_new ();
  for (guint i = 0; i < bb_yaml_length (project->manifest->libraries); i++)
    add_library (libraries, seen, bb_yaml_item (project->manifest->libraries, i)->text);
  for (char **line = lines; *line != NULL; line++)
    add_library (libraries, seen, g_strstrip (g_strdelimit (*line, "#", '\0')));
  for (guint i = 0; platformio != NULL && platformio->libraries[i] != NULL; i++)
    add_library (libraries, seen, platformio->libraries[i]);
  g_ptr_array_add (libraries, NULL);
  g_strfreev (project->sketch->libraries);
  project->sketch->libraries = (GStrv) g_ptr_array_free (libraries, FALSE);
  return TRUE;
}

static gboolean
read_sketch (BbProject *project, const BbPlatformio *platformio, GError **error)
{
  const BbYamlNode *named = project->manifest->sketch;
  const char *opened = project->opened;
  g_autofree char *main = NULL;

  if (named != NULL && project->sketch->is_untrusted)
    main = bb_folder_find (project->folder, ".", named->text);
  else if (named != NULL)
    {
      main = bb_folder_normalize (project->folder, named->text, error);
      if (main == NULL || bb_folder_read (project->folder, main, error) == NULL)
        return bb_yaml_blame (named, error);
    }
  else if (bb_path_has_extension (opened, ".ino") && g_file_test (opened, G_FILE_TEST_IS_REGULAR))
    main = g_path_get_basename (opened);
  return bb_layout_read (project->folder, main, platformio, project->sketch, error);
}

/* The circuit */

static gboolean
find_diagram (BbProject *project, GError **error)
{
  g_auto (GStrv) dirs = NULL;

  project->diagram_path = find_nearby (project, BB_DIAGRAM_FILE);
  if (project->diagram_path != NULL)
    return TRUE;
  dirs = bb_layout_subfolders (project->folder);
  for (char **dir = dirs; *dir != NULL; dir++)
    {
      g_autofree char *path = bb_folder_find (project->folder, *dir, BB_DIAGRAM_FILE);

      if (path != NULL && project->diagram_path != NULL)
        return bb_fail (error,
                        _ ("%s holds several circuits, such as %s and %s. Open the folder "
                           "of one."),
                        project->root, project->diagram_path, path);
      if (path != NULL)
        project->diagram_path = g_steal_pointer (&path);
    }
  return TRUE;
}

static BbDiagram *
read_diagram (BbProject *project, GError **error)
{
  GBytes *bytes;

  if (project->diagram_path == NULL)
    return bb_diagram_new ();
  bytes = bb_folder_read (project->folder, project->diagram_path, error);
  return bytes != NULL ? bb_diagram_parse (bytes, project->diagram_path, error) : NULL;
}

/* The board that a file other than the diagram names, if any does. */
static gboolean
find_named_board (BbProject *project, const BbPlatformio *platformio, const BbBoard **board,
                  GError **error)
{
  const BbManifest *manifest = project->manifest;
  const char *name = manifest->fqbn;

  if (manifest->board != NULL)
    {
      *board = bb_catalog_find_board (project->catalog, manifest->board->text, error);
      return *board != NULL || bb_yaml_blame (manifest->board, error);
    }
  if (project->diagram_path != NULL)
    return TRUE;
  if (name == NULL && platformio != NULL)
    name = platformio->board;
  if (name == NULL)
    {
      const BbPart *part;

      if (!bb_catalog_find (project->catalog, DEFAULT_BOARD, &part, error))
        return FALSE;
      *board = part != NULL ? part->board : NULL;
    }
  else
    *board = bb_catalog_find_board (project->catalog, name, NULL);
  return TRUE;
}

static gboolean
read_circuit (BbProject *project, const BbPlatformio *platformio, GError **error)
{
  const BbBoard *named = NULL;

  if (!find_diagram (project, error) || (project->diagram = read_diagram (project, error)) == NULL
      || !find_named_board (project, platformio, &named, error))
    return FALSE;
  if (project->diagram_path == NULL && named != NULL)
    g_free (bb_diagram_add_part (project->diagram, named->part->id, named->id, FALSE, 0, 0));
  project->circuit = bb_circuit_new (project->diagram, project->catalog, named, error);
  if (project->circuit == NULL)
    return FALSE;
  if (project->circuit->board == NULL)
    return TRUE;

  project->board = project->circuit->board->part->board;
  project->fqbn = project->manifest->fqbn != NULL ? project->manifest->fqbn : project->board->fqbn;
  return named == NULL || g_str_equal (named->chip, project->board->chip)
         || bb_yaml_fail (project->manifest->board, error,
                          _ ("The board is “%s” here, but %s has “%s”. Change one of them."),
                          named->id, project->diagram_path, project->board->id);
}

/* The tests */

static GPtrArray *
read_tests (BbProject *project, BbFolder *folder, const char *scenario, GError **error)
{
  BbStepContext context = { project->circuit, folder, "." };
  g_autofree char *path = NULL;

  if (scenario == NULL)
    return bb_tests_read (project->manifest, &context, error);
  /* As wokwi-cli takes it, relative to the project; or else as a shell completes it. */
  path = g_canonicalize_filename (scenario, project->root);
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_free (path);
      path = g_canonicalize_filename (scenario, NULL);
    }
  return bb_tests_read_scenario (project->manifest, &context, path, error);
}

/* The IDE's upload tools take the one beside the sketch, and PlatformIO the one at the top. */
static BbCardFiles *
read_data_folder (BbProject *project)
{
  const GPtrArray *sources = project->sketch->sources;
  g_autofree char *beside = NULL;
  g_autofree char *dir = NULL;

  if (project->board == NULL || g_strcmp0 (project->board->core, "rv32") != 0 || sources->len == 0)
    return NULL;
  beside = g_path_get_dirname (((BbSource *) sources->pdata[0])->path);
  dir = bb_folder_find (project->folder, beside, "data");
  if (dir == NULL)
    dir = bb_folder_find (project->folder, ".", "data");
  return dir != NULL ? bb_card_files_read_folder (project->folder, dir) : NULL;
}

static void
lend_libraries (BbSketch *sketch, const BbFolder *lender)
{
  g_autofree char *name = bb_folder_find (lender, ".", "libraries");
  g_autofree char *path =
      name != NULL ? bb_path_inside (bb_folder_root (lender), name, NULL) : NULL;
  g_autoptr (GStrvBuilder) dirs = g_strv_builder_new ();

  if (path != NULL)
    g_strv_builder_add (dirs, path);
  g_strv_builder_addv (dirs, (const char **) sketch->library_dirs);
  g_strfreev (sketch->library_dirs);
  sketch->library_dirs = g_strv_builder_end (dirs);
}

static gboolean
is_under_review (const char *root)
{
  g_autofree char *reviews = bb_path_cache (BB_REVIEWS_FOLDER, NULL);
  g_autofree char *inside = bb_path_inside (reviews, root, NULL);

  return inside != NULL;
}

/* A submission is graded with what is there. */
static gboolean
check_names (const BbProject *project, const BbPlatformio *platformio, GError **error)
{
  const BbFolder *folder = project->folder;

  return project->sketch->is_untrusted
         || ((project->diagram_path != NULL
              || bb_folder_check_not_misnamed (folder, BB_DIAGRAM_FILE, error))
             && (project->library_list_path != NULL
                 || bb_folder_check_not_misnamed (folder, BB_LIBRARY_LIST_FILE, error))
             && (platformio != NULL
                 || bb_folder_check_not_misnamed (folder, "platformio.ini", error)));
}

static gboolean
read_project (BbProject *project, const BbProjectOptions *options, GError **error)
{
  g_autoptr (BbFolder) teachers =
      options->assignment != NULL ? bb_folder_overlay (options->assignment->folder, NULL) : NULL;
  BbFolder *test_folder = teachers != NULL ? teachers : project->folder;
  g_autoptr (BbPlatformio) platformio = NULL;

  project->sketch->is_untrusted = teachers != NULL || is_under_review (project->root);
  project->manifest = bb_manifest_read (test_folder, error);
  if (project->manifest == NULL || !read_platformio (project->folder, &platformio, error))
    return FALSE;
  if (!read_sketch (project, platformio, &project->sketch_error))
    g_ptr_array_set_size (project->sketch->sources, 0);
  if (teachers != NULL)
    lend_libraries (project->sketch, teachers);
  if (!read_library_list (project, platformio, error) || !read_circuit (project, platformio, error)
      || !check_names (project, platformio, error))
    return FALSE;
  if (project->sketch_error != NULL && project->diagram_path == NULL
      && project->manifest->path == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&project->sketch_error));
      return FALSE;
    }

  project->tests = read_tests (project, test_folder, options->scenario, &project->tests_error);
  if (project->tests == NULL)
    project->tests = g_ptr_array_new ();
  /* A copy for review is in a folder with the student's name. */
  project->name = project->manifest->name != NULL && !project->sketch->is_untrusted
                      ? g_strdup (project->manifest->name)
                      : g_filename_display_basename (project->root);
  project->baud = project->manifest->baud;
  if (project->baud == 0 && platformio != NULL)
    project->baud = platformio->monitor_speed;
  project->card_files = bb_card_files_read (project->folder, project->circuit);
  project->data_files = read_data_folder (project);
  project->digest = bb_folder_digest (project->folder);
  return TRUE;
}

BbProject *
bb_project_load (const char *path, const BbProjectOptions *options, GError **error)
{
  static const BbProjectOptions usual;
  g_autofree char *root = bb_project_locate (path, error);
  g_autoptr (BbProject) project = NULL;

  if (root == NULL)
    return NULL;
  if (options == NULL)
    options = &usual;
  project = g_atomic_rc_box_new0 (BbProject);
  project->folder = bb_folder_new (root, options->unsaved);
  project->opened = g_canonicalize_filename (path, NULL);
  project->root = bb_folder_root (project->folder);
  project->catalog = bb_catalog_new (root);
  project->sketch = bb_sketch_new (root);
  if (!read_project (project, options, error))
    return NULL;
  return g_steal_pointer (&project);
}

BbProject *
bb_project_ref (BbProject *project)
{
  return g_atomic_rc_box_acquire (project);
}

static void
project_clear (gpointer data)
{
  BbProject *project = data;

  g_free (project->name);
  g_free (project->opened);
  g_free (project->digest);
  g_free (project->diagram_path);
  g_free (project->library_list_path);
  g_clear_pointer (&project->tests, g_ptr_array_unref);
  g_clear_pointer (&project->card_files, bb_card_files_free);
  g_clear_pointer (&project->data_files, bb_card_files_free);
  g_clear_pointer (&project->circuit, bb_circuit_free);
  g_clear_pointer (&project->diagram, bb_diagram_free);
  g_clear_pointer (&project->manifest, bb_manifest_free);
  g_clear_error (&project->sketch_error);
  g_clear_error (&project->tests_error);
  bb_sketch_free (project->sketch);
  bb_catalog_free (project->catalog);
  bb_folder_free (project->folder);
}

void
bb_project_unref (BbProject *project)
{
  g_atomic_rc_box_release_full (project, project_clear);
}

gboolean
bb_project_check_board (const BbProject *project, GError **error)
{
  if (project->board != NULL)
    return TRUE;
  for (guint i = 0; i < project->circuit->n_components; i++)
    if (project->circuit->components[i].part->json == NULL)
      return bb_block (error,
                       _ ("%s has no board that Breadbench knows; it has no file for “%s”. "
                          "“breadbench boards” lists the known ones."),
                       project->diagram_path, project->circuit->components[i].part->id);
  if (project->diagram_path == NULL)
    return bb_block (error, _ ("Breadbench does not know the project’s board. “breadbench boards” "
                               "lists the known ones. To use one with the same chip instead, put a "
                               "line such as “board: esp32” in breadbench.yaml."));
  return bb_fail (error, _ ("%s has no board. Add one, such as “%s”."), project->diagram_path,
                  DEFAULT_BOARD);
}

gboolean
bb_project_check_buildable (const BbProject *project, GError **error)
{
  if (project->sketch_error == NULL)
    return bb_project_check_board (project, error);
  g_propagate_error (error, g_error_copy (project->sketch_error));
  return FALSE;
}

gboolean
bb_project_is_archive (const BbProject *project)
{
  return bb_path_has_extension (project->opened, ".zip")
         && !g_str_equal (project->opened, project->root);
}

gboolean
bb_project_save (const BbProject *project, const char *path, GBytes *content, GError **error)
{
  g_autofree char *absolute = NULL;

  if (bb_project_is_archive (project))
    return bb_fail (error, _ ("%s cannot be changed. Unpack it first."), project->opened);
  absolute = bb_path_inside (project->root, path, error);
  return absolute != NULL && bb_file_write_bytes (absolute, content, error);
}

gboolean
bb_project_save_all (const BbProject *project, GHashTable *contents, GError **error)
{
  g_auto (GStrv) paths = bb_sorted_keys (contents);

  for (char **path = paths; *path != NULL; path++)
    if (!bb_project_save (project, *path, g_hash_table_lookup (contents, *path), error))
      return FALSE;
  return TRUE;
}
