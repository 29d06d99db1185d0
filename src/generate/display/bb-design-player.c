#include "generate/display/bb-design-player.h"

#include "base/bb-error.h"
#include "firmware/display/studio_draw.h"

#include <glib/gi18n.h>

#define LCD_INK 0x1c221a
#define LCD_GLASS 0xaebfa4
#define BEZEL 0x3d3846

static void
settle (BbDesignPlayer *player)
{
  studio_settle (&player->design->tables, &player->state);
  if (player->held != BB_ANY_SCREEN)
    studio_show (&player->state, player->held);
}

BbDesignPlayer *
bb_design_player_new (const BbDesign *design, int held)
{
  BbDesignPlayer *player = g_new (BbDesignPlayer, 1);
  guint n_values = design->tables.n_values + 1;

  *player = (BbDesignPlayer){ design,
                              { .numbers = g_new0 (gint32, n_values),
                                .is_simulated = memset (g_malloc (n_values), 1, n_values),
                                .history = g_malloc0 (design->n_points) },
                              held };
  settle (player);
  return player;
}

void
bb_design_player_free (BbDesignPlayer *player)
{
  g_free (player->state.numbers);
  g_free (player->state.is_simulated);
  g_free (player->state.history);
  g_free (player);
}

gboolean
bb_design_player_advance (BbDesignPlayer *player, guint64 ms, GError **error)
{
  guint64 refresh = player->design->tables.refresh;
  guint64 limit = MIN (player->state.time + BB_MAX_PLAY_FRAMES * refresh, G_MAXUINT32);

  if (ms > limit)
    return bb_fail (error, _ ("%s can be played for %u seconds at most."), player->design->path,
                    (guint) (limit / 1000));
  while (player->state.time + refresh <= ms)
    {
      player->state.time += refresh;
      settle (player);
    }
  return TRUE;
}

static void
convert_row (const BbPanelType *panel, const StudioRow *row, guint32 *to, gssize step)
{
  guint32 on = panel->kind == BB_PANEL_LCD      ? LCD_INK
               : panel->kind == BB_PANEL_EPAPER ? 0
                                                : 0xffffff;
  guint32 off = panel->kind == BB_PANEL_LCD ? LCD_GLASS : on ^ 0xffffff;
  int length = row->length;
  int inset = panel->kind == BB_PANEL_ROUND ? studio_inset (row->length, row->length, row->y) : 0;

  if (panel->depth == 16)
    for (int x = 0; x < length; x++)
      to[x * step] = (row->pixels[x] & 0xf800) << 8 | (row->pixels[x] & 0x07e0) << 5
                     | (row->pixels[x] & 0x001f) << 3;
  else
    for (int x = 0; x < length; x++)
      to[x * step] = panel->depth == 4 ? row->pixels[x] * 0x111111 : row->pixels[x] ? on : off;
  for (int x = 0; x < inset; x++)
    to[x * step] = to[(length - 1 - x) * step] = BEZEL;
}

cairo_surface_t *
bb_design_player_draw (const BbDesignPlayer *player, gboolean as_screenshot)
{
  const BbDesign *design = player->design;
  guint turns = as_screenshot && design->panel->depth < 16 ? design->rotation : 0;
  int width = design->tables.width, height = design->tables.height;
  cairo_surface_t *image = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, turns % 2 == 0 ? width : height, turns % 2 == 0 ? height : width);
  guint32 *pixels = (void *) cairo_image_surface_get_data (image);
  gssize stride = cairo_image_surface_get_stride (image) / 4;
  const gssize corners[] = { 0, height - 1, (height - 1) * stride + width - 1,
                             (width - 1) * stride };
  const gssize steps[] = { 1, stride, -1, -stride, 1 };
  g_autofree guint16 *line = g_new (guint16, width);

  for (StudioRow row = { line, 0, 0, (gint16) width }; row.y < (gint16) height; row.y++)
    {
      studio_draw_row (&design->tables, &player->state, &row);
      convert_row (design->panel, &row, pixels + corners[turns] + row.y * steps[turns + 1],
                   steps[turns]);
    }
  cairo_surface_mark_dirty (image);
  return image;
}

cairo_surface_t *
bb_design_render (const BbDesign *design, const char *screen, guint64 ms, gboolean as_screenshot,
                  const char **shown, GError **error)
{
  g_autoptr (BbDesignPlayer) player = NULL;
  guint index = 0;

  if (screen != NULL && !bb_design_find_screen (design, screen, &index, error))
    return NULL;
  player = bb_design_player_new (design, screen != NULL ? (int) index : BB_ANY_SCREEN);
  if (!bb_design_player_advance (player, ms, error))
    return NULL;
  *shown = design->screen_names->pdata[player->state.screen];
  return bb_design_player_draw (player, as_screenshot);
}
