/* The inputs of the generator, and the table of their settings. */
#pragma once

#include "terrain/model/base-dem.h"
#include "terrain/model/exemplar.h"
#include "terrain/model/mark.h"
#include "terrain/model/water-mask.h"

typedef enum {
  MH_METHOD_ERODED,
  MH_METHOD_DIAMOND_SQUARE,
  MH_METHOD_MIDPOINT,
  MH_METHOD_COUNT,
} MhMethod;

typedef enum {
  MH_BASE_SHAPE_INLAND,
  MH_BASE_SHAPE_COAST,
  MH_BASE_SHAPE_ISLAND,
  MH_BASE_SHAPE_ARCHIPELAGO,
  MH_BASE_SHAPE_VOLCANO,
} MhBaseShape;

/* Every input of the generator. Reference-counted, and immutable once shared: modify a copy. */
typedef struct {
  double extent_x, extent_y; /* In m. */
  int resolution;            /* Samples along the longer side. */
  gint64 seed;
  MhMethod method;
  MhBaseShape base_shape;
  double relief;    /* In m, or NaN to derive it from the extent. */
  double sea_level; /* In m, or NaN for no sea. */
  double roughness, erosion, sediment, strata, glaciers, rivers; /* In [0, 1]. */
  double steepness, mesas, folds, faults, dunes, karst;          /* In [0, 1]. */
  double valley_spacing, hillslope_length; /* In m, at a landform_scale of 1. */
  double landform_scale;  /* Relative to nature, or NaN to derive it from the extent. */
  double direction;       /* Azimuth of dune crests, folds and faults, in degrees. */
  bool add_detail;        /* Synthesise detail below the cell size of base_dem. */
  int detail_level_count; /* Levels that add detail. */
  double shoreline_noise; /* In [0, 1]. */
  GPtrArray *marks;       /* MhMark, oldest first. */
  MhBaseDem *base_dem;    /* May be nullptr. */
  MhExemplar *exemplar;   /* May be nullptr. */
  MhWaterMask *mask;      /* May be nullptr. */
} MhTerrainSpec;

/* Every member of MhTerrainSpec except the extent, marks, base DEM, exemplar and mask. */
extern const MhSetting mh_terrain_spec_settings[];

#include <stdint.h>

enum : uint64_t {
  MH_SPEC_GROUP_BASE = 1 << 0,
  MH_SPEC_GROUP_LANDFORM = 1 << 1, /* the settings that every preset assigns */
  MH_SPEC_GROUP_RIVERS = 1 << 2,
  MH_SPEC_GROUP_MAP = 1 << 3,
  MH_SPEC_GROUP_RESOLUTION = 1 << 4,
  MH_SPEC_GROUP_GEOLOGY = 1 << 5, /* also assigned by every preset, and less often adjusted */
};
