/* The values that the New Map and Map Size dialogs edit, and their settings table. */
#pragma once

#include "terrain/model/spec.h"

typedef struct {
  double extent_x, extent_y; /* In metres. */
  int resolution;
  MhBaseShape base_shape;
  bool scale_contents;
  bool is_extent_y_set; /* The user has entered `extent_y`. */
} MhMapDimensions;

/* The width of the dialogs' settings column, in pixels. */
constexpr int MH_MAP_DIMENSIONS_FORM_WIDTH = 320;

/* The rows are "extent_x", "extent_y", "size", "ground" and "scale_contents". */
const MhSetting *mh_map_dimensions_get_settings(void);

MhMapDimensions mh_map_dimensions_from_spec(const MhTerrainSpec *spec);

/* Assigns `value`. A change of `extent_x` keeps the aspect ratio until `extent_y` has been set;
 * with `lock_aspect_ratio`, a change of either extent always does. */
void mh_map_dimensions_set_value(MhMapDimensions *dimensions, const MhSetting *setting,
                                 double value, bool lock_aspect_ratio);
