/* NoData that a file does not declare, and values that cannot be heights in metres. */
#pragma once

#include "formats/source/raster-source.h"

/* Metres. No surface in the solar system lies beyond. */
#define MH_PLAUSIBLE_HEIGHTS ((MhRange){-20000, 30000})

constexpr int MH_MAX_NODATA_VALUE_COUNT = 16;

/* Turns stored values into heights. */
typedef struct {
  double scale, offset;
  MhRange valid_range;                            /* Of heights. The others are NoData. */
  float nodata_values[MH_MAX_NODATA_VALUE_COUNT]; /* As stored; NaN where unused. */
  bool has_fringe; /* Whether the samples beside NoData are interpolated from it. */
} MhValueMap;

/* Takes the raster's scale, offset and declared NoData value. `user_nodata` may be NaN. */
MhValueMap mh_value_map_from_raster(const MhRasterSource *raster, double user_nodata);

/* In place. NoData becomes NaN. */
void mh_value_map_apply(const MhValueMap *map, float *values, size_t count);

/* The range of the heights in a grid of stored values; NaN if it has none. */
MhRange mh_value_map_compute_range(const MhValueMap *map, const MhGrid *stored);

/* Whether heights outside MH_PLAUSIBLE_HEIGHTS form a surface. NoData is constant or isolated. */
bool mh_has_unscaled_values(const MhValueMap *map, const MhGrid *sample);

/* Widens the valid range to that of the 32-bit integer types, if `sample` has a surface there. */
void mh_value_map_widen_valid_range(MhValueMap *map, const MhGrid *sample);

/* Resampling interpolates between an undeclared NoData value and the terrain, which leaves a fringe
 * that is steeper than any real slope. If `sample` has one around the stored value `nodata`,
 * excludes it from the valid range of `map` and sets `has_fringe`. */
void mh_exclude_interpolated_nodata(MhValueMap *map, float nodata, const MhRasterSource *file,
                                    const MhGrid *sample);

/* Sets the 8 neighbours of each NaN in `heights` to NaN. */
void mh_dilate_nodata(MhGrid *heights);

/* Adds to `map` the common NoData values that are far from the heights in `sample`, with the values
 * interpolated from them, and the lowest value if it pads `file` or fills holes in it. Records
 * those that occur as assumptions of `report`, and returns one of them as stored, or NaN. */
double mh_detect_nodata(MhValueMap *map, MhRasterSource *file, const MhGrid *sample,
                        MhRasterSource *report);
