/* Draws marks over a map view. */
#pragma once

#include "app/views/overlay.h"
#include "editor/terrain-worker.h"

/* Appends the mark's centre line to the current path. */
void mh_overlay_add_mark_path(MhOverlay *overlay, const MhMark *mark);

/* Draws the centre line `width` pixels wide, or a dot for a mark with one point. */
void mh_overlay_draw_mark(MhOverlay *overlay, const MhMark *mark, const GdkRGBA *colour,
                          double width);

/* Labels the mark with its height, if its class has one. */
void mh_overlay_draw_mark_height(MhOverlay *overlay, const MhMark *mark);

/* Draws each mark of `spec`, except the regions, in the colour of its class. */
void mh_overlay_draw_marks(MhOverlay *overlay, const MhTerrainSpec *spec);

/* Draws each overridden mark dashed, in a warning colour. `result` may be nullptr. */
void mh_overlay_draw_conflicts(MhOverlay *overlay, const MhTerrainResult *result);
