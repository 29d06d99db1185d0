#include "build/bb-sources.h"

#include "base/bb-files.h"
#include "base/bb-lexer.h"
#include "base/bb-text.h"
#include "build/bb-cache.h"
#include "build/bb-libraries.h"

/* Deep enough for the ../ of an #include to stay inside. */
#define STAGE BB_WORKSPACE_PREFIX "sketch/"
#define STAGE_ROOT "/" STAGE "_/_/_/_/_/_/_/_"

#define MAX_INCLUDED_BYTES (16 * BB_MIB)

typedef struct
{
  const BbSketch *sketch;
  GPtrArray *sources;
  GHashTable *by_location; /* absolute path -> BbSourceText */
  GHashTable *paths;
} Loader;

static void
free_source (gpointer data)
{
  BbSourceText *source = data;

  g_free (source->path);
  g_string_free (source->text, TRUE);
  g_array_unref (source->tokens);
  g_free (source);
}

static GString *
normalize (const char *data, gsize size)
{
  GString *text = g_string_sized_new (size + 1);

  for (gsize i = size > 0 ? bb_text_skip_bom (data, size) - data : 0; i < size; i++)
    if (data[i] != '\r')
      g_string_append_c (text, data[i]);
    else if (i + 1 == size || data[i + 1] != '\n')
      g_string_append_c (text, '\n');
  return text;
}

static void
add_source (Loader *loader, const char *path, BbSourceKind kind, const char *data, gsize size)
{
  BbSourceText *source = g_new0 (BbSourceText, 1);

  source->path = g_strdup (path);
  source->kind = kind;
  source->text = normalize (data, size);
  source->tokens = bb_lex (source->text->str, source->text->len);
  g_ptr_array_add (loader->sources, source);
  g_hash_table_add (loader->paths, source->path);
  g_hash_table_insert (loader->by_location, g_canonicalize_filename (path, loader->sketch->root),
                       source);
}

/* @name in @folder as a path from the project's folder, with .. only at its start. */
static char *
join_relative (const char *folder, const char *name)
{
  g_autofree char *base = g_canonicalize_filename (folder, STAGE_ROOT);
  g_autofree char *path = g_canonicalize_filename (name, base);
  g_autofree char *ancestor = g_strdup (STAGE_ROOT "/");
  g_autoptr (GString) relative = g_string_new (NULL);

  if (!g_str_has_prefix (path, "/" STAGE))
    return NULL;
  while (!g_str_has_prefix (path, ancestor))
    {
      ancestor[strlen (ancestor) - strlen ("_/")] = '\0';
      g_string_append (relative, "../");
    }
  return g_strconcat (relative->str, path + strlen (ancestor), NULL);
}

/* Projects share headers, but no other file outside a project is any of its business. */
static gboolean
may_include (const BbSketch *sketch, const char *path, const char *location)
{
  g_autofree char *inside = bb_path_inside (sketch->root, path, NULL);
  g_autofree char *real =
      inside == NULL && !sketch->is_untrusted ? realpath (location, NULL) : NULL;
  g_autofree char *near = real != NULL && sketch->boundary != NULL
                              ? bb_path_inside (sketch->boundary, location, NULL)
                              : NULL;

  return inside != NULL
         || (real != NULL && bb_path_is_header (real)
             && (sketch->boundary == NULL || near != NULL));
}

static void
add_included (Loader *loader, const char *folder, const char *name)
{
  g_autofree char *path = join_relative (folder, name);
  g_autofree char *location = NULL;
  g_autoptr (GBytes) bytes = NULL;
  const BbSourceText *same;

  if (path == NULL || g_hash_table_contains (loader->paths, path))
    return;
  /* A path may leave the project and come back to a file with unsaved changes. */
  location = g_canonicalize_filename (path, loader->sketch->root);
  same = g_hash_table_lookup (loader->by_location, location);
  if (same == NULL && !may_include (loader->sketch, path, location))
    return;
  bytes = same != NULL ? g_bytes_new (same->text->str, same->text->len)
                       : bb_file_read (location, MAX_INCLUDED_BYTES, NULL);
  if (bytes != NULL)
    add_source (loader, path, BB_SOURCE_HEADER, g_bytes_get_data (bytes, NULL),
                g_bytes_get_size (bytes));
}

/* Any name in a directive may be a file's: think of __has_include, or an #include of a macro. */
static void
add_named_files (Loader *loader, const char *folder, const BbToken *directive)
{
  g_autofree char *line = g_strndup (directive->text, directive->length);
  char *name = line;
  char *close;

  while ((name = strpbrk (name, "\"<")) != NULL
         && (close = strchr (name + 1, *name == '<' ? '>' : '"')) != NULL)
    {
      *close = '\0';
      if (*name == '"')
        add_included (loader, folder, name + 1);
      for (GStrv dir = loader->sketch->include_dirs; *dir != NULL; dir++)
        add_included (loader, *dir, name + 1);
      name = close + 1;
    }
}

GPtrArray *
bb_sources_load (const BbSketch *sketch)
{
  g_autoptr (GHashTable) by_location =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) paths = g_hash_table_new (g_str_hash, g_str_equal);
  Loader loader = { sketch, g_ptr_array_new_with_free_func (free_source), by_location, paths };

  for (guint i = 0; i < sketch->sources->len; i++)
    {
      const BbSource *source = sketch->sources->pdata[i];

      add_source (&loader, source->path, source->kind, g_bytes_get_data (source->content, NULL),
                  g_bytes_get_size (source->content));
    }
  for (guint i = 0; i < loader.sources->len; i++)
    {
      const BbSourceText *source = loader.sources->pdata[i];
      g_autofree char *folder = g_path_get_dirname (source->path);

      for (guint j = 0; j < source->tokens->len; j++)
        if (g_array_index (source->tokens, BbToken, j).kind == BB_TOKEN_DIRECTIVE)
          add_named_files (&loader, folder, &g_array_index (source->tokens, BbToken, j));
    }
  return loader.sources;
}

const BbSourceText *
bb_sources_find (const GPtrArray *sources, const char *path)
{
  for (guint i = 0; i < sources->len; i++)
    if (g_strcmp0 (((const BbSourceText *) sources->pdata[i])->path, path) == 0)
      return sources->pdata[i];
  return NULL;
}

gboolean
bb_sources_is_own (const char *name)
{
  return name != NULL && !g_path_is_absolute (name) && name[0] != '<'
         && !g_str_has_prefix (name, BB_WORKSPACE_PREFIX);
}

gboolean
bb_sources_is_staged (const char *path)
{
  return g_str_has_prefix (path, STAGE);
}

char *
bb_sources_workspace_path (const char *name)
{
  g_autofree char *path = NULL;

  if (!bb_sources_is_own (name))
    return g_strdup (name);
  path = g_canonicalize_filename (name, STAGE_ROOT);
  return g_strdup (path + 1);
}

void
bb_append_line_marker (GString *text, const char *path, guint line)
{
  g_autofree char *escaped = g_strescape (path, NULL);

  g_string_append_printf (text, "#line %u \"%s\"\n", line, escaped);
}

static void
append_source (GString *text, const BbSourceText *source)
{
  bb_append_line_marker (text, source->path, 1);
  g_string_append_len (text, source->text->str, source->text->len);
  g_string_append_c (text, '\n');
}

void
bb_sources_stage (const GPtrArray *sources, BbWorkspace *workspace)
{
  for (guint i = 0; i < sources->len; i++)
    {
      const BbSourceText *source = sources->pdata[i];
      g_autofree char *path = bb_sources_workspace_path (source->path);
      GString *text = g_string_new (NULL);
      g_autoptr (GBytes) content = NULL;

      append_source (text, source);
      content = g_string_free_to_bytes (text);
      if (bb_sources_is_staged (path))
        bb_workspace_put (workspace, path, content);
    }
}

GString *
bb_sources_join_tabs (const GPtrArray *sources)
{
  GString *joined = NULL;

  for (guint i = 0; i < sources->len; i++)
    {
      const BbSourceText *source = sources->pdata[i];

      if (source->kind != BB_SOURCE_TAB)
        continue;
      if (joined == NULL)
        {
          /* As in the IDE, a sketch that includes the core itself decides where. */
          gboolean has_core =
              g_regex_match_simple ("^[ \t]*#[ \t]*include[ \t]*[<\"]Arduino\\.h[>\"]",
                                    source->text->str, G_REGEX_MULTILINE | G_REGEX_RAW, 0);

          joined = g_string_new (has_core ? "" : "#include <Arduino.h>\n");
        }
      append_source (joined, source);
    }
  return joined;
}

const BbSourceText *
bb_sources_find_include (const GPtrArray *sources, const char *header, guint *line)
{
  g_autofree char *name = g_regex_escape_string (header, -1);
  g_autofree char *pattern = g_strconcat ("^[ \t]*#[ \t]*include[ \t]*[<\"]", name, "[>\"]", NULL);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);

  for (guint i = 0; i < sources->len; i++)
    {
      const BbSourceText *source = sources->pdata[i];
      g_autoptr (GMatchInfo) match = NULL;
      int start = 0;

      if (!g_regex_match (regex, source->text->str, 0, &match))
        continue;
      g_match_info_fetch_pos (match, 0, &start, NULL);
      for (*line = 1; start > 0; start--)
        *line += source->text->str[start - 1] == '\n';
      return source;
    }
  return NULL;
}

char *
bb_sources_digest_includes (const GPtrArray *sources)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (BB_DIGEST_TYPE);

  for (guint i = 0; i < sources->len; i++)
    {
      const GArray *tokens = ((const BbSourceText *) sources->pdata[i])->tokens;

      for (guint j = 0; j < tokens->len; j++)
        {
          const BbToken *token = &g_array_index (tokens, BbToken, j);

          if (token->kind == BB_TOKEN_DIRECTIVE
              && g_strstr_len (token->text, token->length, "include") != NULL)
            g_checksum_update (checksum, (const guchar *) token->text, token->length);
        }
    }
  return bb_digest_finish (checksum);
}
