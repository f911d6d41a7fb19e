/* An exemplar at the cell sizes of one map's levels, prepared for search and for copying. */
#pragma once

#include "terrain/exemplar/patch-index.h"
#include "terrain/model/exemplar.h"

/* In cells: the least distance from the centre of a usable patch to the edge. */
constexpr float MH_PATCH_MARGIN = 3.5F;

typedef struct {
  MhGrid *heights;          /* In m. */
  MhGrid *coefficients;     /* Of the cubic B-spline through the heights. */
  float mean_detail;        /* In m: the mean amplitude of the finest octave. */
  MhGrid *void_fractions;   /* Within a patch around each sample; may be nullptr. */
  MhPatchFeatures features; /* This and the members below are not set on the finest layer. */
  float min_amplitude;      /* For mh_patch_sample(). */
  float max_tilt;           /* Of mh_compute_tilts(). */
  MhPatchIndex *index;      /* nullptr on a layer that is too large. */
} MhExemplarLayer;

constexpr int MH_MAX_EXEMPLAR_LAYERS = 8;

/* Reference-counted and immutable. Each layer has twice the cell size of the previous one. */
typedef struct {
  MhExemplarLayer layers[MH_MAX_EXEMPLAR_LAYERS];
  int layer_count;
  bool is_oriented; /* Its patches are indexed across the crests, and not uphill. */
} MhExemplarPyramid;

/* Returns the pyramid whose finest layer has cells of `cell_size` m, from the exemplar's cache. */
MhExemplarPyramid *mh_exemplar_ref_pyramid(const MhExemplar *exemplar, double cell_size);
void mh_exemplar_pyramid_unref(MhExemplarPyramid *pyramid);

constexpr int MH_TILT_BLUR_PASSES = 12;

/* Returns the slope in m/m, averaged over about a patch. */
MhGrid *mh_compute_tilts(const MhGrid *heights);

/* Returns the direction across crests that run at `azimuth` radians. */
MH_INLINE MhAxis
mh_axis_from_crest_azimuth(float azimuth) {
  return (MhAxis){cosf(azimuth), sinf(azimuth)};
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhExemplarPyramid, mh_exemplar_pyramid_unref)
