/* The four views of a document, of which a layout shows one or two.
 *
 * Signals: "pointer-moved" (as in MhMapView); "hint-changed". */
#pragma once

#include "app/tools/tool-manager.h"

#include <adwaita.h>

#define MH_TYPE_VIEW_AREA (mh_view_area_get_type())
G_DECLARE_FINAL_TYPE(MhViewArea, mh_view_area, MH, VIEW_AREA, AdwBin)

/* Borrows `tool_manager`, whose document the views show. */
void mh_view_area_bind_tool_manager(MhViewArea *self, MhToolManager *tool_manager);

/* `layout` is a value of the preference "layout". The area must be in a window. */
void mh_view_area_set_layout(MhViewArea *self, const char *layout);
void mh_view_area_set_decorations_visible(MhViewArea *self, bool is_visible);

/* These apply to the top and isometric views. */
void mh_view_area_zoom_by(MhViewArea *self, double factor);
void mh_view_area_zoom_to_fit(MhViewArea *self);

/* Returns translated instructions for the view under the pointer. */
const char *mh_view_area_get_hint(MhViewArea *self);

bool mh_view_area_is_perspective_visible(MhViewArea *self);

/* Returns false, and leaves `view_kind` unchanged, unless the Atari view is visible. */
bool mh_view_area_get_atari_view_kind(MhViewArea *self, MhViewKind *view_kind);
