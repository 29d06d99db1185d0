/* What a 32-bit board's real core offers, and what ours does. The first is listed in the files
 * real-api.txt, which docs/architecture.md describes; the second is read from our headers. */
#pragma once

#include "build/bb-job.h"

typedef struct _BbRealApi BbRealApi;

typedef enum
{
  BB_MATCH_NONE,
  BB_MATCH_PATTERN,
  BB_MATCH_EXACT,
} BbMatch;

/* It lists nothing for an AVR board, whose core is the real one. */
BbRealApi *bb_real_api_new (const BbJob *job);
void bb_real_api_free (BbRealApi *api);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BbRealApi, bb_real_api_free)

gboolean bb_real_api_has_header (const BbRealApi *api, const char *header);
BbMatch bb_real_api_match_name (const BbRealApi *api, const char *name);
gboolean bb_real_api_has_symbol (const BbRealApi *api, const char *symbol);
gboolean bb_real_api_has_member (const BbRealApi *api, const char *type, const char *member);

/* The files that count as empty for the library called @name, as it includes them; or NULL. */
const GPtrArray *bb_real_api_get_left_out (const BbRealApi *api, const char *name);

/* Whether one of our headers for this board has the word @name. */
gboolean bb_real_api_is_ours (BbRealApi *api, const char *name);

/* Whether @name is one slip away from a name that is ours or listed. */
gboolean bb_real_api_is_misspelt (BbRealApi *api, const char *name);
