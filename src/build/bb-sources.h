/* The project's own files as the compiler gets them: copies in the workspace. */
#pragma once

#include "build/bb-workspace.h"
#include "model/bb-sketch.h"

typedef struct
{
  char *path; /* relative to the project's folder */
  BbSourceKind kind;
  GString *text;  /* without a byte order mark, and with Unix line ends */
  GArray *tokens; /* BbToken */
} BbSourceText;

/* Returns BbSourceText: the sketch's sources, then the other files that they include. */
GPtrArray *bb_sources_load (const BbSketch *sketch);
const BbSourceText *bb_sources_find (const GPtrArray *sources, const char *path);

/* Puts each source in the workspace, marked so that the compiler calls it by its own path. */
void bb_sources_stage (const GPtrArray *sources, BbWorkspace *workspace);

/* Whether the compiler's name for a file is that of one of the project's. */
gboolean bb_sources_is_own (const char *name);
/* The same for a path in the workspace. */
gboolean bb_sources_is_staged (const char *path);
/* The path in the workspace of the file that the compiler calls @name. */
char *bb_sources_workspace_path (const char *name);

/* The tabs as one C++ file. */
GString *bb_sources_join_tabs (const GPtrArray *sources);
/* Appends a line that makes the next one @line of @path. */
void bb_append_line_marker (GString *text, const char *path, guint line);

/* The first that has an #include of @header, and on which @line; or NULL. */
const BbSourceText *bb_sources_find_include (const GPtrArray *sources, const char *header,
                                             guint *line);

/* A digest of all the #include lines. */
char *bb_sources_digest_includes (const GPtrArray *sources);
