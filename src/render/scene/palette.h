/* The colours of the natural style's materials, which vary across the map with the climate. */
#pragma once

#include "raster/image.h"
#include "render/scene/biome-style.h"

/* MH_FIELD_DUNES is the alpha of MH_COLOUR_SAND, and MH_FIELD_STRATA that of MH_COLOUR_DARK_BED. */
static constexpr int MH_SHIFT_DUNES = 24;
static constexpr int MH_SHIFT_STRATA = 24;

typedef struct {
  MhGridGeometry geometry;           /* That of the climate field. */
  uint32_t colours[MH_PALETTE_SIZE]; /* Of the map's own climate. */
  MhImage *images[MH_PALETTE_SIZE];  /* nullptr where `colours` holds everywhere. */
} MhPalette;

MhPalette mh_create_palette(const MhClimateField *climate);
void mh_palette_clear(MhPalette *palette);
