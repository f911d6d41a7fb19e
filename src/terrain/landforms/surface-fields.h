/* The slope and the rock of a tile, which decide how a level erodes and weathers it. */
#pragma once

#include "terrain/landforms/landform-params.h"

/* Each has the geometry of the coarse heights, half the resolution of the level. */
typedef struct {
  MhGrid *slopes;       /* Smoothed, in m/m. */
  MhGrid *roughness;    /* The local value of the setting. */
  MhGrid *fold_surface; /* From mh_compute_fold_surface(). */
  MhGrid *hardness;     /* Of the rock, mostly in [-1, 1]. */
} MhSurfaceFields;

MhSurfaceFields mh_compute_surface_fields(const MhLandformParams *params, const MhGrid *heights);
void mh_surface_fields_clear(MhSurfaceFields *fields);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MhSurfaceFields, mh_surface_fields_clear)
