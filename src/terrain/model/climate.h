/* The climates of a map or a region. A climate affects no height. */
#pragma once

#include "base/setting.h"

typedef enum {
  MH_CLIMATE_TEMPERATE,
  MH_CLIMATE_ARID,
  MH_CLIMATE_ARCTIC,
  MH_CLIMATE_TROPICAL,
  MH_CLIMATE_ZONAL, /* Varies with latitude, altitude and rain shadow. */
  MH_CLIMATE_COUNT,
} MhClimateKind;

/* Indexed by MhClimateKind. Ends with a nullptr name. */
extern const MhEnumValue mh_climate_names[MH_CLIMATE_COUNT + 1];

/* The climate of a map outside its regions. NaN selects an automatic value. */
typedef struct {
  MhClimateKind kind;
  double latitude_north, latitude_south; /* Of the map's edges, in degrees. */
  double wind_azimuth;                   /* Where the wind comes from, in degrees. */
  double snow_line, tree_line;           /* In m; for a zonal climate, at the middle latitude. */
} MhClimateParams;
