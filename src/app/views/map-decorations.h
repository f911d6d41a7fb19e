#pragma once

#include "app/views/overlay.h"

/* Draws a north arrow and, in the top view, a scale bar and an elevation legend. */
void mh_overlay_draw_decorations(const MhOverlay *overlay);

/* Returns the elevation range of the legend, which is that of the land above water, in metres. */
MhRange mh_decorations_get_legend_range(const MhScene *scene);
