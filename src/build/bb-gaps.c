#include "build/bb-gaps.h"

#include "base/bb-error.h"
#include "base/bb-text.h"
#include "build/bb-hints.h"
#include "build/bb-lookup.h"
#include "build/bb-real-api.h"

#include <glib/gi18n.h>

#define MAX_NAMED 5
#define MAX_NAME_BYTES 200

static const BbLibrary *
find_library (const BbJob *job, const char *file)
{
  for (guint i = 0; file != NULL && i < job->imports->len; i++)
    {
      const BbImport *import = job->imports->pdata[i];

      if (g_str_has_prefix (file, import->root) && file[strlen (import->root)] == '/')
        return import->library;
    }
  return NULL;
}

/* An installed library that names the board's architecture does compile with the real core. */
static gboolean
is_in_proven_code (const BbJob *job, const BbMessage *message)
{
  const BbLibrary *library = find_library (job, message->origin.file);

  return library != NULL && library->is_explicit && !bb_sources_is_own (message->place.file)
         && library->location >= g_strv_length (job->sketch->library_dirs);
}

static gboolean
is_users_name (const BbJob *job, const char *name)
{
  BbPlace place;

  return bb_lookup_global (job->sources, name, &place)
         || bb_lookup_type (job->sources, name, &place)
         || bb_lookup_local (job->sources, name, &place);
}

/* A name of ours that is unknown only lacks its #include. */
static gboolean
is_lacking_name (const BbJob *job, BbRealApi *api, const BbMessage *message, const char *name)
{
  BbMatch match = bb_real_api_match_name (api, name);

  if (match != BB_MATCH_NONE && is_in_proven_code (job, message))
    return TRUE;
  if (match == BB_MATCH_NONE || bb_real_api_is_ours (api, name) || is_users_name (job, name))
    return FALSE;
  return match == BB_MATCH_EXACT || !bb_real_api_is_misspelt (api, name);
}

static char *
find_lacking_member (const BbJob *job, BbRealApi *api, const BbMessage *message)
{
  const char *text = message->text;
  gboolean type_is_first = strstr (text, "has no member named") != NULL;
  g_autofree char *member =
      bb_text_capture (type_is_first ? "no member named '(\\w+)'" : "^'(\\w+)'", G_REGEX_RAW, text);
  /* For a typedef, the compiler goes on with the class behind it. */
  g_autofree char *type = bb_text_capture (
      type_is_first ? "^(?:.*?{aka )?'(?:const |volatile |class |struct |union )*([\\w:]+)"
                    : "(?:is not a member of|in namespace) '([\\w:]+)",
      G_REGEX_RAW, text);

  if (member == NULL || type == NULL
      || !(is_in_proven_code (job, message) || bb_real_api_has_member (api, type, member)))
    return NULL;
  return g_strconcat (type, "::", member, NULL);
}

static char *
find_lacking_symbol (const BbJob *job, BbRealApi *api, const BbMessage *message)
{
  g_autofree char *symbol = bb_text_capture (
      "^undefined reference to '(?:[a-zA-Z -]+ for )?([^'(<\\[]+)", G_REGEX_RAW, message->text);

  return symbol != NULL && bb_real_api_has_symbol (api, symbol) && !is_users_name (job, symbol)
             ? g_steal_pointer (&symbol)
             : NULL;
}

/* A header of the host's C++ library that fails with no line of the user's to blame. */
static gboolean
is_in_host_stl (const BbJob *job, const BbMessage *message)
{
  g_autofree char *path = message->place.file != NULL
                              ? bb_workspace_locate (job->workspace, message->place.file)
                              : NULL;
  g_autofree char *unknown = bb_message_unknown_name (message);

  return path != NULL && (unknown != NULL || message->header != NULL) && message->macro == NULL
         && (g_str_has_prefix (path, job->toolchain->stl)
             || g_str_has_prefix (path, job->toolchain->stl_config));
}

/* In an #if, the preprocessor does not name the macro that it lacks. It stands before the column.
 */
static char *
find_unknown_name (const BbJob *job, const BbMessage *message)
{
  g_autoptr (GBytes) text = NULL;
  g_autofree char *line = NULL;

  if (!g_str_equal (message->text, "missing binary operator before token \"(\""))
    return bb_message_unknown_name (message);
  text = bb_job_read_file (job, message->origin.file);
  line = text != NULL ? bb_lookup_line (g_bytes_get_data (text, NULL), g_bytes_get_size (text),
                                        message->origin.line)
                      : NULL;
  if (line == NULL || message->origin.column > strlen (line))
    return NULL;
  line[message->origin.column] = '\0';
  return bb_text_capture ("(\\w+)\\s*\\($", G_REGEX_RAW, line);
}

/* What else goes wrong in proven code. The sketch may be to blame for a syntax error in a header,
 * and a library's #error is about how it is set up. */
static char *
find_unlisted (const BbJob *job, const BbMessage *message)
{
  char *name;

  if (!is_in_proven_code (job, message) || message->header != NULL
      || g_str_has_prefix (message->text, "#error"))
    return NULL;
  name = find_unknown_name (job, message);
  return name != NULL || bb_path_is_header (message->place.file) ? name : g_strdup (message->text);
}

static char *
find_lacking (const BbJob *job, BbRealApi *api, const BbMessage *message)
{
  g_autofree char *name = find_unknown_name (job, message);
  char *lacking;

  if (g_regex_match_simple ("^(unrecognized opcode|illegal operands|unknown pseudo-op|unknown CSR)"
                            "|(constraints?|register name.*) in (an )?'asm'|^invalid 'asm'",
                            message->text, G_REGEX_RAW, 0))
    return g_strdup (_ ("assembly code for the chip’s own processor"));
  if (is_in_host_stl (job, message)
      || (strstr (message->text, "incomplete type") != NULL
          && strstr (message->text, "fstream") != NULL))
    return g_strdup (_ ("locales, files or threads of the C++ library"));
  if (message->header != NULL)
    return bb_real_api_has_header (api, message->header) ? g_strdup (message->header) : NULL;
  if ((lacking = find_lacking_member (job, api, message)) != NULL
      || (lacking = find_lacking_symbol (job, api, message)) != NULL)
    return lacking;
  return name != NULL && is_lacking_name (job, api, message, name) ? g_steal_pointer (&name) : NULL;
}

static void
describe (GString *list, const BbJob *job, const BbMessage *message, const char *lacking)
{
  const BbLibrary *library = find_library (job, message->place.file);
  g_autofree char *file = bb_sources_is_own (message->place.file)
                              ? bb_job_describe_file (job, message->place.file)
                              : NULL;
  g_autofree char *what = bb_text_printable (lacking, MIN (strlen (lacking), MAX_NAME_BYTES));

  if (library != NULL)
    g_string_append_printf (list, _ ("  %s, in the library “%s”\n"), what, library->name);
  else if (file != NULL)
    g_string_append_printf (list, _ ("  %s, in %s:%u\n"), what, file, message->place.line);
  else
    g_string_append_printf (list, "  %s\n", what);
}

gboolean
bb_gaps_check (const BbJob *job, const BbOutcome *outcome, GError **error)
{
  g_autoptr (GPtrArray) messages = NULL;
  g_autoptr (BbRealApi) api = NULL;
  g_autoptr (GHashTable) named = NULL;
  g_autoptr (GString) list = NULL;

  if (outcome->output != NULL || job->toolchain->kind != BB_TOOLCHAIN_RV32)
    return TRUE;
  messages = bb_compiler_log_parse (outcome->log);
  api = bb_real_api_new (job);
  named = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  list = g_string_new (NULL);
  for (guint i = 0; i < messages->len && g_hash_table_size (named) < MAX_NAMED; i++)
    {
      const BbMessage *message = messages->pdata[i];
      g_autofree char *lacking = NULL;

      if (message->severity != BB_SEVERITY_ERROR)
        continue;
      lacking = find_lacking (job, api, message);
      /* Later ones mostly follow from the first. */
      if (lacking == NULL && list->len == 0)
        lacking = find_unlisted (job, message);
      if (lacking != NULL && g_hash_table_add (named, g_strdup (lacking)))
        describe (list, job, message, lacking);
    }
  return list->len == 0
         || bb_block (error,
                      _ ("The sketch uses what Breadbench’s simulator does not have for the %s:\n"
                         "%sThat is no mistake of yours. Test it with the Wokwi engine or on a "
                         "real board."),
                      job->recipes->board_name, list->str);
}
