/* Each library gets the installed version or else the newest that all who need it accept. When a
 * later constraint rules a choice out, the choosing starts again with that constraint known. */
#include "setup/bb-library-plan.h"

#include "base/bb-error.h"
#include "build/bb-version.h"

#include <glib/gi18n.h>

#define MAX_LIBRARIES 500
#define LATEST "latest"

typedef struct
{
  char *name;
  const BbLibrary *present;
  GPtrArray *releases;    /* BbRelease, newest first; NULL until they are needed */
  GPtrArray *constraints; /* texts */
  GString *reasons;       /* a line for each of those */
  gboolean is_asked, wants_latest;

  gboolean is_visited; /* in this round */
  const char *version; /* chosen in this round, or NULL */
} Wish;

typedef struct
{
  BbLibraryPlan *plan;
  const GPtrArray *installed;
  const BbInstallOptions *options;
  gboolean lenient;
  GCancellable *cancellable;
  BbLibraryIndex *index;
  gboolean starts_again;
} Planner;

static void
free_wish (gpointer data)
{
  Wish *wish = data;

  g_free (wish->name);
  g_clear_pointer (&wish->releases, g_ptr_array_unref);
  g_ptr_array_unref (wish->constraints);
  g_string_free (wish->reasons, TRUE);
  g_free (wish);
}

/* @by is NULL for the user. */
static void
constrain (Planner *planner, Wish *wish, const char *constraint, const char *by)
{
  if (*constraint == '\0'
      || g_ptr_array_find_with_equal_func (wish->constraints, constraint, g_str_equal, NULL))
    return;
  g_ptr_array_add (wish->constraints, g_strdup (constraint));
  if (by != NULL)
    g_string_append_printf (wish->reasons, _ ("\n  %s needs version %s"), by, constraint);
  else
    g_string_append_printf (wish->reasons, _ ("\n  Version %s was asked for"), constraint);
  if (wish->version != NULL && !bb_version_satisfies (wish->version, constraint))
    planner->starts_again = TRUE;
}

static const char *
version_of (const char *entry)
{
  const char *at = strchr (entry, '@');

  return at != NULL ? at + 1 + strspn (at + 1, " ") : "";
}

static void
apply_project (Planner *planner, Wish *wish, const char *key)
{
  const BbProject *project = planner->options->project;

  for (guint i = 0; project != NULL && project->sketch->libraries[i] != NULL; i++)
    {
      g_autofree char *listed = bb_library_name_key (project->sketch->libraries[i]);
      const char *version = version_of (project->sketch->libraries[i]);

      if (g_str_equal (listed, key) && g_ascii_isdigit (*version))
        constrain (planner, wish, version, _ ("The project"));
    }
}

/* A version in @entry overrules the project's. */
static Wish *
find_wish (Planner *planner, const char *entry)
{
  g_autofree char *key = bb_library_name_key (entry);
  Wish *wish = g_hash_table_lookup (planner->plan->wishes, key);

  if (wish != NULL)
    return wish;
  wish = g_new0 (Wish, 1);
  wish->name = g_strstrip (g_strndup (entry, strcspn (entry, "@")));
  wish->present = bb_libraries_find (planner->installed, entry);
  wish->constraints = g_ptr_array_new_with_free_func (g_free);
  wish->reasons = g_string_new (NULL);
  if (*version_of (entry) == '\0')
    apply_project (planner, wish, key);
  g_hash_table_insert (planner->plan->wishes, g_steal_pointer (&key), wish);
  return wish;
}

static gboolean
is_acceptable (const Wish *wish, const char *version)
{
  for (guint i = 0; i < wish->constraints->len; i++)
    if (version == NULL || !bb_version_satisfies (version, wish->constraints->pdata[i]))
      return FALSE;
  return TRUE;
}

/* One in the sketchbook would not be used in place of the project's own, and should not be in place
 * of the core's. */
static gboolean
is_served (const Wish *wish)
{
  const BbLibrary *present = wish->present;

  return present != NULL
         && (present->place == BB_LIBRARY_IN_PROJECT || present->place == BB_LIBRARY_IN_CORE
             || (!wish->wants_latest && is_acceptable (wish, present->version)));
}

static gboolean
load_releases (Planner *planner, Wish *wish, GError **error)
{
  if (planner->index == NULL)
    planner->index = bb_download_index (planner->options->refresh, &planner->options->progress,
                                        planner->cancellable, error);
  if (planner->index != NULL && wish->releases == NULL)
    wish->releases = bb_library_index_releases (planner->index, wish->name);
  return planner->index != NULL;
}

static gboolean
fits_wish (gconstpointer release, gconstpointer wish)
{
  return is_acceptable (wish, ((const BbRelease *) release)->version);
}

static BbRelease *
newest_acceptable (const Wish *wish)
{
  guint index;

  return g_ptr_array_find_with_equal_func (wish->releases, wish, fits_wish, &index)
             ? wish->releases->pdata[index]
             : NULL;
}

static char *
explain_lack (Planner *planner, const Wish *wish)
{
  g_autoptr (GPtrArray) similar = NULL;

  if (wish->releases->len > 0)
    return g_strdup_printf (_ ("No version of “%s” fits; the newest is %s.%s"), wish->name,
                            ((BbRelease *) wish->releases->pdata[0])->version, wish->reasons->str);
  similar = bb_library_index_search (planner->index, wish->name, 1);
  if (similar->len > 0)
    return g_strdup_printf (_ ("The list of libraries has no “%s”. Did you mean “%s”?"), wish->name,
                            ((BbRelease *) similar->pdata[0])->name);
  return g_strdup_printf (_ ("The list of libraries has no “%s”. Refresh the list, or install the "
                             "library from its ZIP file."),
                          wish->name);
}

/* Libraries also say that they depend on Wire or WiFi, which come with a core. */
static gboolean
report_lack (Planner *planner, const Wish *wish, GError **error)
{
  g_autofree char *text = explain_lack (planner, wish);

  if (wish->is_asked ? !planner->lenient : wish->releases->len > 0)
    return bb_fail (error, "%s", text);
  g_ptr_array_add (planner->plan->notes, g_steal_pointer (&text));
  return TRUE;
}

static gboolean
visit (Planner *planner, Wish *wish, GError **error)
{
  BbChoice choice = { .is_asked = wish->is_asked };

  if (wish->is_visited || planner->starts_again)
    return TRUE;
  wish->is_visited = TRUE;
  if (g_hash_table_size (planner->plan->wishes) > MAX_LIBRARIES)
    return bb_fail (error, _ ("That would take more than the limit of %d libraries."),
                    MAX_LIBRARIES);
  if (is_served (wish))
    choice.present = wish->present;
  else if (!load_releases (planner, wish, error))
    return FALSE;
  else if ((choice.release = newest_acceptable (wish)) == NULL)
    return report_lack (planner, wish, error);
  if (choice.release != NULL && wish->present != NULL && wish->present->version != NULL
      && bb_version_compare (wish->present->version, choice.release->version) == 0)
    choice = (BbChoice){ NULL, wish->present, wish->is_asked };
  wish->version = choice.release != NULL ? choice.release->version : choice.present->version;
  if (wish->version == NULL)
    wish->version = "0";

  for (guint i = 0; choice.release != NULL && choice.release->needs[i] != NULL; i++)
    {
      Wish *needed = find_wish (planner, choice.release->needs[i]);

      constrain (planner, needed, choice.release->constraints[i], choice.release->name);
      if (!visit (planner, needed, error))
        return FALSE;
    }
  g_array_append_val (planner->plan->choices, choice);
  return TRUE;
}

static gboolean
ask_for (Planner *planner, const char *entry, GPtrArray *asked, GError **error)
{
  const char *version = version_of (entry);
  Wish *wish = find_wish (planner, entry);

  wish->is_asked = TRUE;
  wish->wants_latest |= g_str_equal (version, LATEST);
  g_ptr_array_add (asked, wish);
  if (g_ascii_isdigit (*version))
    constrain (planner, wish, version, NULL);
  else if (*version != '\0' && !wish->wants_latest && !planner->lenient)
    return bb_fail (error, _ ("“%s” is not a version. Write one such as %s@1.2.3 or %s@latest."),
                    version, wish->name, wish->name);
  return TRUE;
}

static void
forget_choice (gpointer key, gpointer data, gpointer unused)
{
  Wish *wish = data;

  wish->is_visited = FALSE;
  wish->version = NULL;
}

static gboolean
choose (Planner *planner, const char *const *names, GError **error)
{
  g_autoptr (GPtrArray) asked = g_ptr_array_new ();

  for (; *names != NULL; names++)
    if (!ask_for (planner, *names, asked, error))
      return FALSE;
  do
    {
      planner->starts_again = FALSE;
      g_hash_table_foreach (planner->plan->wishes, forget_choice, NULL);
      g_array_set_size (planner->plan->choices, 0);
      g_ptr_array_set_size (planner->plan->notes, 0);
      for (guint i = 0; i < asked->len; i++)
        if (!visit (planner, asked->pdata[i], error))
          return FALSE;
    }
  while (planner->starts_again);
  return TRUE;
}

BbLibraryPlan *
bb_library_plan_new (const char *const *names, const GPtrArray *installed, gboolean lenient,
                     const BbInstallOptions *options, GCancellable *cancellable, GError **error)
{
  g_autoptr (BbLibraryPlan) plan = g_new0 (BbLibraryPlan, 1);
  Planner planner = { plan, installed, options, lenient, cancellable };
  gboolean chosen;

  plan->choices = g_array_new (FALSE, FALSE, sizeof (BbChoice));
  plan->notes = g_ptr_array_new_with_free_func (g_free);
  plan->wishes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_wish);
  chosen = choose (&planner, names, error);
  g_clear_pointer (&planner.index, bb_library_index_free);
  return chosen ? g_steal_pointer (&plan) : NULL;
}

void
bb_library_plan_free (BbLibraryPlan *plan)
{
  g_array_unref (plan->choices);
  g_ptr_array_unref (plan->notes);
  g_hash_table_unref (plan->wishes);
  g_free (plan);
}
