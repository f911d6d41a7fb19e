/* A region mark with the values that follow from it: its spec, its climate and its weight. */
#pragma once

#include "terrain/context/feature.h"
#include "terrain/model/region-parameters.h"

/* MhMarkClass.influence_radius of a region, in radii of MhRegion.geometry. */
constexpr float MH_REGION_INFLUENCE_RADIUS = 2;

/* Thread-safe, and immutable apart from its two caches. */
struct MhRegion {
  const MhMark *mark;
  MhTerrainSpec spec; /* Borrows its pointers, and is not reference-counted. */
  bool sets_terrain;  /* If false, it must not cover the terrain of earlier regions. */
  bool sets_climate;
  MhClimateKind climate;
  /* The stroke, with half of the feather added to its radius. */
  MhMarkGeometry *geometry;
  float transition_width;   /* In m: the distance in which the weight falls from 1 to 0. */
  MhGrid *weights;          /* Private. Computed at first use. */
  MhGrid *unmarked_terrain; /* Private to terrain/generate/region-shape.c. */
};

/* Borrows both arguments. The class of `mark` must have `is_region`. */
MhRegion *mh_region_new(const MhTerrainSpec *map_spec, const MhMark *mark);
void mh_region_free(MhRegion *region);

/* Returns the MhRegion of each region mark of `spec`, oldest first. Borrows `spec`. */
GPtrArray *mh_terrain_spec_list_regions(const MhTerrainSpec *spec);

/* The weight is in [0, 1], and depends only on the position. It is 1 inside the mark, and falls to
 * 0 across the feather along a noisy outline. It ignores later regions, so blend in their order. */

/* Returns a small grid to interpolate. Beyond it, the weight is 0 on the padded map. */
const MhGrid *mh_region_get_weights(const MhRegion *region);

/* (x, y) is in m. */
float mh_region_sample_weight(const MhRegion *region, float x, float y);

/* Returns a range that contains the weights of all samples of `geometry`. */
MhRange mh_region_get_weight_range(const MhRegion *region, const MhGridGeometry *geometry);

/* Returns nullptr instead of a grid that is known to be all 0. */
MhGrid *mh_region_rasterise_weight(const MhRegion *region, const MhGridGeometry *geometry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhRegion, mh_region_free)
