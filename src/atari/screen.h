/* Renders a view in 16 Atari colours, for both the editor's preview and exported files. */
#pragma once

#include "render/renderer.h"
#include "settings/atari-palette.h"

typedef struct {
  MhImage *indices; /* Each pixel is an index into `palette`. */
  uint16_t palette[MH_ATARI_PALETTE_SIZE];
  MhSpan cycle; /* Palette indices used for colour cycling; may be empty. */
  bool is_ste;
} MhAtariScreen;

/* The result of the only stage that reads the scene, and so needs its lock. */
typedef struct {
  MhImage *class_indices; /* Background, wall, water or land for each pixel. */
  MhImage *image;         /* True-colour render; nullptr with the fixed palette. */
} MhAtariRenderPass;

/* Both images are nullptr if the render was preempted. */
MhAtariRenderPass mh_render_atari_pass(const MhScene *scene, const MhCamera *camera,
                                       const MhAtariSettings *settings, bool is_preemptible);

/* Frees the images of `pass`. If it has none, the result's `indices` is nullptr. */
MhAtariScreen mh_atari_pass_quantise(MhAtariRenderPass *pass, const MhAtariSettings *settings);

/* Runs both stages. `settings` must have passed mh_atari_settings_validate(). The 1988 layout
 * replaces a top or isometric `camera`. */
MhAtariScreen mh_render_atari_screen(const MhScene *scene, const MhCamera *camera,
                                     const MhAtariSettings *settings);
void mh_atari_screen_clear(MhAtariScreen *screen);

/* Returns the screen in true colour after `cycle_steps` steps of colour cycling. */
MhImage *mh_atari_screen_dup_image(const MhAtariScreen *screen, int cycle_steps);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhAtariScreen, mh_atari_screen_clear)
