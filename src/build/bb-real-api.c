#include "build/bb-real-api.h"

#include "base/bb-files.h"
#include "base/bb-lexer.h"
#include "base/bb-text.h"
#include "build/bb-properties.h"

#define MEMBERS "members."

struct _BbRealApi
{
  const BbJob *job;
  GHashTable *lists; /* a key of the files -> GPtrArray of patterns */
  GHashTable *ours;  /* NULL until it is needed */
};

static void
add_patterns (GHashTable *lists, const BbProperty *property)
{
  g_auto (GStrv) patterns = g_strsplit (property->value, " ", -1);
  GPtrArray *list = g_hash_table_lookup (lists, property->key);

  if (list == NULL)
    {
      list = g_ptr_array_new_with_free_func (g_free);
      g_hash_table_insert (lists, g_strdup (property->key), list);
    }
  for (guint i = 0; patterns[i] != NULL; i++)
    g_ptr_array_add (list, g_strdup (patterns[i]));
}

BbRealApi *
bb_real_api_new (const BbJob *job)
{
  BbRealApi *api = g_new0 (BbRealApi, 1);

  api->job = job;
  api->lists =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  for (GStrv folder = job->recipes->source_folders; *folder != NULL; folder++)
    {
      g_autofree char *real = bb_workspace_locate (job->workspace, *folder);
      g_autoptr (GArray) properties = bb_properties_read (real, "real-api.txt");

      for (guint i = 0; i < properties->len; i++)
        add_patterns (api->lists, &g_array_index (properties, BbProperty, i));
    }
  return api;
}

void
bb_real_api_free (BbRealApi *api)
{
  g_hash_table_unref (api->lists);
  g_clear_pointer (&api->ours, g_hash_table_unref);
  g_free (api);
}

static BbMatch
match (const GPtrArray *patterns, const char *text)
{
  BbMatch best = BB_MATCH_NONE;

  for (guint i = 0; patterns != NULL && i < patterns->len; i++)
    if (g_str_equal (patterns->pdata[i], text))
      return BB_MATCH_EXACT;
    else if (g_pattern_match_simple (patterns->pdata[i], text))
      best = BB_MATCH_PATTERN;
  return best;
}

gboolean
bb_real_api_has_header (const BbRealApi *api, const char *header)
{
  return match (g_hash_table_lookup (api->lists, "headers"), header) != BB_MATCH_NONE;
}

BbMatch
bb_real_api_match_name (const BbRealApi *api, const char *name)
{
  return match (g_hash_table_lookup (api->lists, "names"), name);
}

gboolean
bb_real_api_has_symbol (const BbRealApi *api, const char *symbol)
{
  return match (g_hash_table_lookup (api->lists, "symbols"), symbol) != BB_MATCH_NONE
         || bb_real_api_match_name (api, symbol) != BB_MATCH_NONE;
}

gboolean
bb_real_api_has_member (const BbRealApi *api, const char *type, const char *member)
{
  GHashTableIter iter;
  gpointer key, patterns;

  g_hash_table_iter_init (&iter, api->lists);
  while (g_hash_table_iter_next (&iter, &key, &patterns))
    if (g_str_has_prefix (key, MEMBERS)
        && g_pattern_match_simple ((char *) key + strlen (MEMBERS), type)
        && match (patterns, member) != BB_MATCH_NONE)
      return TRUE;
  return FALSE;
}

const GPtrArray *
bb_real_api_get_left_out (const BbRealApi *api, const char *name)
{
  g_autofree char *key = g_strconcat ("left_out.", name, NULL);

  return g_hash_table_lookup (api->lists, key);
}

/* Of a directive only the name that it defines counts. */
static void
add_words (GHashTable *words, const char *text, gsize size)
{
  g_autoptr (GArray) tokens = bb_lex (text, size);

  for (guint i = 0; i < tokens->len; i++)
    {
      const BbToken *token = &g_array_index (tokens, BbToken, i);
      g_autoptr (GArray) inner =
          token->kind == BB_TOKEN_DIRECTIVE ? bb_lex (token->text + 1, token->length - 1) : NULL;

      if (inner != NULL && inner->len > 1
          && bb_token_is (&g_array_index (inner, BbToken, 0), "define"))
        token = &g_array_index (inner, BbToken, 1);
      if (token->kind == BB_TOKEN_WORD)
        g_hash_table_add (words, g_strndup (token->text, token->length));
    }
}

static void
add_headers (GHashTable *words, const char *folder)
{
  g_auto (GStrv) names = bb_dir_list (folder);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *path = g_build_filename (folder, names[i], NULL);
      g_autoptr (GBytes) text = bb_path_has_extension (path, ".h")
                                    ? bb_file_read (path, BB_MAX_DOCUMENT_BYTES, NULL)
                                    : NULL;

      if (text != NULL)
        add_words (words, g_bytes_get_data (text, NULL), g_bytes_get_size (text));
      else
        add_headers (words, path);
    }
}

static GHashTable *
get_ours (BbRealApi *api)
{
  const BbJob *job = api->job;

  if (api->ours != NULL)
    return api->ours;
  api->ours = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (GStrv folder = job->recipes->include_folders; *folder != NULL; folder++)
    {
      g_autofree char *real = bb_workspace_locate (job->workspace, *folder);

      if (real != NULL)
        add_headers (api->ours, real);
    }
  for (guint i = 0; i < job->installed->len; i++)
    {
      const BbLibrary *library = job->installed->pdata[i];

      if (library->place == BB_LIBRARY_IN_CORE)
        add_headers (api->ours, library->path);
    }
  return api->ours;
}

gboolean
bb_real_api_is_ours (BbRealApi *api, const char *name)
{
  return g_hash_table_contains (get_ours (api), name);
}

static gboolean
is_near (gpointer known, gpointer unused, gpointer name)
{
  return strpbrk (known, "*?") == NULL && bb_text_distance (known, name) <= 1;
}

gboolean
bb_real_api_is_misspelt (BbRealApi *api, const char *name)
{
  const GPtrArray *listed = g_hash_table_lookup (api->lists, "names");

  for (guint i = 0; listed != NULL && i < listed->len; i++)
    if (is_near (listed->pdata[i], NULL, (gpointer) name))
      return TRUE;
  /* Another number makes another name of a series, such as ADC1_CHANNEL_7. */
  return strpbrk (name, G_CSET_DIGITS) == NULL
         && g_hash_table_find (get_ours (api), is_near, (gpointer) name) != NULL;
}
