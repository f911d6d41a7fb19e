/* Surface properties that depend on a sample's neighbourhood and climate. */
#pragma once

#include "render/scene/packed-channels.h"
#include "render/scene/scene-level.h"
#include "terrain/climate/climate-field.h"

/* Bit offsets of the land cover's channels. */
static constexpr int MH_SHIFT_ROCKINESS = 0;
static constexpr int MH_SHIFT_SCREE = 8;
static constexpr int MH_SHIFT_FOREST = 16;
static constexpr int MH_SHIFT_COVER_NOISE = 24;

/* Rockiness is the reciprocal of the slope that exposes rock. This is its value at 255, for slopes
 * divided by the scene's cliff_slope_factor. */
static constexpr float MH_MAX_ROCKINESS = 5;

/* The ground map has the colour of the soil and grass, and the snow in its alpha channel. */
static constexpr int MH_SHIFT_SNOW = 24;

/* The depth in m at which the snow channel is 255. */
static constexpr float MH_FULL_SNOW_DEPTH = 2;

/* Approximate resolution of MhLandCoverParams.coarse_river_coverage. */
static constexpr int MH_COVER_RIVERS_RESOLUTION = 257;

typedef struct {
  const MhSceneLevel *level;
  const MhClimateField *climate;
  const MhGrid *coarse_river_coverage; /* Locates river banks; may be nullptr. */
  float forest_density;                /* In [0, 1]. */
  float cliff_slope_factor;            /* As in MhScene. */
} MhLandCoverParams;

/* Both results have one pixel for each sample of `params->level`. */
void mh_compute_land_cover(const MhLandCoverParams *params, MhPackedChannels *land_cover,
                           MhPackedChannels *ground_map);

/* Returns the tint of each biome in the atlas style, with straight alpha. It has no image if the
 * whole map is temperate. */
MhPackedChannels mh_compute_atlas_tints(const MhLandCoverParams *params);

/* The pixel of the ground map, or of the atlas tints, that is typical of flat terrain at `height`
 * m.
 */
uint32_t mh_estimate_ground_pixel(const MhClimateField *climate, float height, bool is_atlas);
