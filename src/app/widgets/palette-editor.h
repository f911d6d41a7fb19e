/* The sixteen entries of an ST palette, with controls to lock or reserve the selected one.
 *
 * Signal: "changed" (the name of a row of mh_atari_settings, and its new value). */
#pragma once

#include "settings/atari-settings.h"

#include <gtk/gtk.h>

#define MH_TYPE_PALETTE_EDITOR (mh_palette_editor_get_type())
G_DECLARE_FINAL_TYPE(MhPaletteEditor, mh_palette_editor, MH, PALETTE_EDITOR, GtkBox)

/* `palette` is nullptr to keep the displayed colours. */
void mh_palette_editor_set_palette(MhPaletteEditor *self, const MhAtariSettings *settings,
                                   const uint16_t *palette);
