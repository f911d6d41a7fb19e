/* A DEM stores the sea as 0, as NoData or as bathymetry. Molehill needs terrain below sea level. */
#pragma once

#include "dem/downsample.h"
#include "dem/georeference.h"

typedef struct {
  bool is_zero, is_void, has_bathymetry;
  float coast_height; /* In m. Most of a shore that borders NoData is lower. */
} MhSeaEncoding;

/* Detects the sea's encoding from an overview of the DEM. */
MhSeaEncoding mh_sea_detect_encoding(const MhDownsample *overview,
                                     const MhGeoreference *georeference);

/* Gives a sea that has no floor a shallow one, and returns whether there is any sea. `cell_size` is
 * in metres. If land lies below the sea, sets `land_mask` as in MhBaseDem. Sets `floor_count` to
 * the number of samples that get a synthetic floor. */
bool mh_sea_synthesise_bathymetry(MhDownsample *data, const MhGeoreference *georeference,
                                  MhSeaEncoding encoding, float cell_size, MhGrid **land_mask,
                                  size_t *floor_count);
