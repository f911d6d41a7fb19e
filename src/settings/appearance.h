/* Colouring, lighting and overlays of the rendered terrain. Saved with a project. */
#pragma once

#include "base/setting.h"
#include "settings/setting-groups.h"
#include "terrain/model/climate.h"

typedef enum {
  MH_STYLE_NATURAL,
  MH_STYLE_HYPSOMETRIC,
  MH_STYLE_ATLAS,
  MH_STYLE_HILLSHADE,
  MH_STYLE_ATARI,
  MH_STYLE_COUNT,
} MhMapStyle;

typedef struct {
  MhMapStyle style;
  MhClimateKind climate;
  double latitude_north, latitude_south; /* degrees; NaN derives them from the map */
  double wind_azimuth;                   /* degrees; where the wind comes from */
  double snow_line, tree_line;           /* m; NaN derives them from climate and terrain */
  double forest_density;                 /* in [0, 1] */
  double tree_height;                    /* m; NaN derives it from the terrain */
  double sun_azimuth, sun_elevation;     /* degrees */
  bool show_shadows, show_contours;
  double contour_interval; /* m; NaN derives it from the terrain */
  double fog_density;      /* in [0, 1] */
  double reference_opacity;
} MhAppearance;

/* Values of MhSetting.invalidates. */
enum : unsigned {
  MH_INVALIDATES_SHADOWS = 1 << 0,
  MH_INVALIDATES_LAND_COVER = 1 << 1,
};

extern const MhSetting mh_appearance_settings[];

MhAppearance mh_appearance_get_default(void);

/* Hypsometric tint without shadows: the cheapest appearance to prepare a scene for. */
MhAppearance mh_appearance_get_minimal(void);

MhClimateParams mh_appearance_get_climate_params(const MhAppearance *appearance);

/* Whether the style shows the climate. */
bool mh_appearance_has_climate(const MhAppearance *appearance);
bool mh_appearance_has_shadows(const MhAppearance *appearance);
bool mh_appearance_has_contours(const MhAppearance *appearance);
