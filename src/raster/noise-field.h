/* Perlin noise over a grid, as a function of map position. */
#pragma once

#include "raster/grid.h"

#include <stdint.h>

typedef struct {
  uint32_t seed;
  float wavelength; /* Lattice spacing in m; across `azimuth` if there is an elongation. */
  float elongation; /* Factor on the wavelength along `azimuth`; 0 means 1. */
  float azimuth;    /* In radians, clockwise from north. */
  int octave_count; /* 0 means 1. */
} MhNoiseField;

/* Returns samples that are mostly in [-1, 1]. */
MhGrid *mh_noise_field_rasterise(MhNoiseField field, const MhGridGeometry *geometry);
