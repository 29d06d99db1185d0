/* The file is Python's kind of INI, with values that run over indented lines and ; comments, which
 * GKeyFile refuses. */
#include "model/bb-platformio.h"

#include "base/bb-files.h"

#include <fnmatch.h>
#include <string.h>

#define MAX_INHERITANCE 8

typedef struct
{
  GHashTable *values; /* "section.key" → GString */
  char *env;          /* the section that is built */
  gboolean is_too_large;
} Ini;

static void
string_free (gpointer string)
{
  g_string_free (string, TRUE);
}

static void
read_lines (Ini *ini, const char *text)
{
  g_auto (GStrv) lines = g_strsplit_set (text, "\r\n", -1);
  const char *section = "";
  GString *value = NULL;

  for (char **line = lines; *line != NULL; line++)
    {
      gboolean indented = g_ascii_isspace (**line);
      char *content = g_strstrip (g_strdelimit (*line, ";", '\0'));
      char *equals = strpbrk (content, "=:");

      if (*content == '\0' || *content == '#')
        continue;
      if (indented && value != NULL)
        g_string_append_printf (value, "\n%s", content);
      else if (*content == '[')
        {
          section = g_strdelimit (content + 1, "]", '\0');
          value = NULL;
          if (ini->env == NULL && g_str_has_prefix (section, "env:"))
            ini->env = g_strdup (section);
        }
      else if (equals != NULL)
        {
          g_autofree char *key = g_strchomp (g_ascii_strdown (content, equals - content));

          value = g_string_new (g_strchug (equals + 1));
          g_hash_table_insert (ini->values, g_strconcat (section, ".", key, NULL), value);
          /* That one is for unit tests on the computer. */
          if (g_strcmp0 (section, ini->env) == 0 && g_str_equal (key, "platform")
              && g_str_equal (value->str, "native"))
            g_clear_pointer (&ini->env, g_free);
        }
    }
}

static const char *
value_in (const Ini *ini, const char *section, const char *key)
{
  g_autofree char *name = g_strconcat (section, ".", key, NULL);
  const GString *value = g_hash_table_lookup (ini->values, name);

  return value != NULL ? value->str : NULL;
}

static gboolean
expand_reference (const GMatchInfo *match, GString *result, gpointer data)
{
  Ini *ini = data;
  g_autofree char *name = g_match_info_fetch (match, 1);
  const GString *value = g_hash_table_lookup (ini->values, name);

  g_string_append (result, value != NULL ? value->str : "");
  ini->is_too_large |= result->len > BB_MAX_DOCUMENT_BYTES;
  return ini->is_too_large;
}

/* From the environment, the sections that it extends, or [env]; with ${section.key} filled in. */
static char *
option (Ini *ini, const char *key)
{
  g_autoptr (GRegex) reference = g_regex_new ("\\$\\{([^}]*)\\}", 0, 0, NULL);
  const char *section = ini->env;
  const char *value = NULL;

  for (guint i = 0; i < MAX_INHERITANCE && section != NULL && value == NULL; i++)
    {
      value = value_in (ini, section, key);
      section = value_in (ini, section, "extends");
    }
  if (value == NULL)
    value = value_in (ini, "env", key);
  return value != NULL
             ? g_regex_replace_eval (reference, value, -1, 0, 0, expand_reference, ini, NULL)
             : NULL;
}

/* Each match of @pattern in the option, as @replacement spells it. */
static GStrv
matches_in (Ini *ini, const char *key, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *value = option (ini, key);

  g_regex_match (regex, value != NULL ? value : "", 0, &match);
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *text = g_match_info_expand_references (match, replacement, NULL);

      g_strv_builder_add (found, g_strstrip (text));
    }
  return g_strv_builder_end (found);
}

/* The flags are quoted as for a shell; -DX and -D X are the same. */
static GStrv
flag_values (Ini *ini, const char *flag)
{
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();
  g_autofree char *flags = option (ini, "build_flags");
  g_auto (GStrv) words = NULL;

  if (flags != NULL && g_shell_parse_argv (flags, NULL, &words, NULL))
    for (char **word = words; *word != NULL; word++)
      {
        if (g_str_equal (*word, flag) && word[1] != NULL)
          g_strv_builder_add (found, *++word);
        else if (g_str_has_prefix (*word, flag))
          g_strv_builder_add (found, *word + strlen (flag));
      }
  return g_strv_builder_end (found);
}

BbPlatformio *
bb_platformio_parse (const char *text)
{
  g_autoptr (GHashTable) values =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, string_free);
  BbPlatformio *platformio = g_new0 (BbPlatformio, 1);
  Ini ini = { values, NULL };
  g_autofree char *speed = NULL;
  const char *chosen;
  const char *src_dir;

  read_lines (&ini, text);
  chosen = value_in (&ini, "platformio", "default_envs");
  if (chosen != NULL)
    {
      chosen += strspn (chosen, "\n");
      g_free (ini.env);
      ini.env = g_strdup_printf ("env:%.*s", (int) strcspn (chosen, ", \n"), chosen);
    }

  src_dir = value_in (&ini, "platformio", "src_dir");
  platformio->src_dir = g_strdup (src_dir != NULL ? src_dir : "src");
  platformio->board = option (&ini, "board");
  platformio->framework = option (&ini, "framework");
  speed = option (&ini, "monitor_speed");
  platformio->monitor_speed = speed != NULL ? g_ascii_strtoull (speed, NULL, 10) : 0;
  /* owner/Name@^1.2, or an address that ends in Name.git */
  platformio->libraries = matches_in (
      &ini, "lib_deps", "(?:^|,)(?:[^,@\\n]*/)?([^,@/#\\n]+?)(?:\\.git)?(?:[@#].*)?(?=,|$)", "\\1");
  platformio->defines = flag_values (&ini, "-D");
  platformio->include_dirs = flag_values (&ini, "-I");
  platformio->src_filter = matches_in (&ini, "build_src_filter", "([+-])<([^>]*?)/?>", "\\1\\2");
  g_free (ini.env);
  if (ini.is_too_large)
    g_clear_pointer (&platformio, bb_platformio_free);
  return platformio;
}

void
bb_platformio_free (BbPlatformio *platformio)
{
  g_free (platformio->src_dir);
  g_free (platformio->board);
  g_free (platformio->framework);
  g_strfreev (platformio->libraries);
  g_strfreev (platformio->defines);
  g_strfreev (platformio->include_dirs);
  g_strfreev (platformio->src_filter);
  g_free (platformio);
}

gboolean
bb_platformio_builds (const BbPlatformio *platformio, const char *path)
{
  gboolean builds = platformio->src_filter[0] == NULL;

  for (char **rule = platformio->src_filter; *rule != NULL; rule++)
    if (fnmatch (*rule + 1, path, FNM_LEADING_DIR) == 0)
      builds = **rule == '+';
  return builds;
}
