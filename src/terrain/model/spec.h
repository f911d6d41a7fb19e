/* Operations on MhTerrainSpec, which holds every input of the generator. */
#pragma once

#include "terrain/model/spec-settings.h"

/* The default relief divided by the longer side of the map. */
constexpr double MH_DEFAULT_RELIEF_RATIO = 0.03;

MhTerrainSpec *mh_terrain_spec_new(void);
MhTerrainSpec *mh_terrain_spec_copy(const MhTerrainSpec *spec);
MhTerrainSpec *mh_terrain_spec_ref(const MhTerrainSpec *spec);
void mh_terrain_spec_unref(MhTerrainSpec *spec);

/* Compares the settings by value, and the marks, base DEM, exemplar and mask by identity. */
bool mh_terrain_spec_equal(const MhTerrainSpec *a, const MhTerrainSpec *b);
bool mh_terrain_spec_equal_ignoring_marks(const MhTerrainSpec *a, const MhTerrainSpec *b);

/* Ignores the marks that affect no height. */
bool mh_terrain_spec_equal_ignoring_cover(const MhTerrainSpec *a, const MhTerrainSpec *b);

/* The approximate height in m of the hills outside the marks. */
double mh_terrain_spec_get_relief(const MhTerrainSpec *spec);

/* A typical relief in m for the extent, whatever the landforms. */
double mh_terrain_spec_get_default_relief(const MhTerrainSpec *spec);

/* The height for a new mark of `radius` on terrain at `surface_height`, all in m. */
double mh_terrain_spec_get_default_mark_height(const MhTerrainSpec *spec,
                                               const MhMarkClass *mark_class, double surface_height,
                                               double radius);

/* The distance in m from the coast of spec->mask, positive on land. Ignores the mask's holes. */
float mh_terrain_spec_sample_shore_distance(const MhTerrainSpec *spec, float x, float y);

MH_INLINE double
mh_terrain_spec_get_max_extent(const MhTerrainSpec *spec) {
  return MAX(spec->extent_x, spec->extent_y);
}

MH_INLINE bool
mh_terrain_spec_has_erosion(const MhTerrainSpec *spec) {
  return spec->method == MH_METHOD_ERODED && spec->erosion > 0;
}

MH_INLINE bool
mh_terrain_spec_uses_exemplar(const MhTerrainSpec *spec) {
  return spec->method == MH_METHOD_ERODED && spec->exemplar;
}

/* Whether the exemplar has closed depressions, such as those of dunes or karst, to be kept. */
MH_INLINE bool
mh_terrain_spec_keeps_exemplar_basins(const MhTerrainSpec *spec) {
  return mh_terrain_spec_uses_exemplar(spec) && spec->exemplar->statistics.has_closed_basins;
}

/* The horizontal size of the exemplar's landforms on the map, relative to nature. */
double mh_terrain_spec_get_exemplar_scale(const MhTerrainSpec *spec);

/* The relief in m that the exemplar has at that scale, within the map's extent. */
double mh_terrain_spec_get_exemplar_relief(const MhTerrainSpec *spec);

/* Returns a shallow copy with the landform settings that its exemplar, if it uses one, implies. */
MhTerrainSpec mh_terrain_spec_resolve_exemplar(const MhTerrainSpec *spec);

/* The remaining functions modify `spec`, which must not be shared. */

/* Takes ownership of `mark`. A sea mark sets a sea level if there is none. */
void mh_terrain_spec_add_mark(MhTerrainSpec *spec, MhMark *mark);

/* Transforms the marks and the holes of the mask. */
void mh_terrain_spec_transform_marks(MhTerrainSpec *spec, MhMapTransform transform);

/* Sets the extent in m, and returns the transform that it applied to the marks. They scale with the
 * map if `scale_marks` is set or there is a mask or base DEM, and otherwise stay centred. A base
 * DEM keeps its aspect ratio, so `extent_y` is then ignored. */
MhMapTransform mh_terrain_spec_set_extent(MhTerrainSpec *spec, double extent_x, double extent_y,
                                          bool scale_marks);

/* `exemplar` may be nullptr. Otherwise it selects the method that uses it, and its own relief. */
void mh_terrain_spec_set_exemplar(MhTerrainSpec *spec, const MhExemplar *exemplar);

/* `mask` may be nullptr. Every existing mark overrides it. */
void mh_terrain_spec_set_mask(MhTerrainSpec *spec, const MhWaterMask *mask);

/* Replaces spec->mask with a copy that may be modified, and returns that. */
MhWaterMask *mh_terrain_spec_unshare_mask(MhTerrainSpec *spec);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhTerrainSpec, mh_terrain_spec_unref)
