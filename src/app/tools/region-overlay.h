/* Draws the outlines and names of the regions over a map view. */
#pragma once

#include "app/views/overlay.h"
#include "terrain/model/spec.h"

/* Caches the outlines of the last spec. */
typedef struct MhRegionOverlay MhRegionOverlay;

MhRegionOverlay *mh_region_overlay_new(void);
void mh_region_overlay_free(MhRegionOverlay *self);

/* Returns text such as "Alpine, Arctic". A region with overridden settings keeps its preset's name.
 */
char *mh_region_overlay_format_label(const MhMark *mark);

/* Regions with the same settings share an outline, which later regions cover. */
void mh_region_overlay_draw_outlines(MhRegionOverlay *self, MhOverlay *overlay,
                                     const MhTerrainSpec *spec);
