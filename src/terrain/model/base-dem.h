/* The DEM that a terrain is based on, and how it was imported. */
#pragma once

#include "base/read-options.h"
#include "base/setting.h"
#include "raster/grid.h"

/* How the pixels of an image encode heights. */
typedef enum {
  MH_ENCODING_AUTO,
  MH_ENCODING_GREY,
  MH_ENCODING_TERRARIUM,
  MH_ENCODING_TERRAIN_RGB,
  MH_ENCODING_GSI,
} MhEncoding;

typedef enum {
  MH_UNIT_AUTO,
  MH_UNIT_METRES,
  MH_UNIT_FEET,
  MH_UNIT_DECIMETRES,
  MH_UNIT_CENTIMETRES,
  MH_UNIT_MILLIMETRES,
} MhHeightUnit;

/* User-supplied metadata for a DEM file. NaN means unspecified. */
typedef struct {
  double extent_x, extent_y;     /* In m, from the first sample to the last. */
  double min_height, max_height; /* In m, at black and at white. */
  double column_count;           /* Of a headerless file. */
  MhEncoding encoding;
  MhHeightUnit unit;
  int band; /* This and the next three are as in MhReadOptions. */
  MhSampleType sample_type;
  MhAxisOrder axis_order;
  MhDecimalMark decimal_mark;
  double nodata; /* A stored value that is NoData. With it, none is guessed. */
  bool keep_outliers;
} MhDemScale;

extern const MhSetting mh_dem_scale_settings[];

/* Returns a scale with every value unspecified. */
MhDemScale mh_dem_scale_get_default(void);

/* Quantisation steps from 0 to 1 in MhBaseDem.land_mask. */
constexpr int MH_LAND_MASK_STEPS = 100;

/* Reference-counted, and immutable once it is in a spec. */
typedef struct {
  MhGrid *heights;    /* In m, without NoData, over the whole map. */
  MhGrid *land_mask;  /* -1 at sea, above 0 on land; nullptr if no land is below sea level. */
  GStrv source_names; /* Base names of the source files. */
  MhDemScale scale;
  char *crs;              /* WKT or an EPSG code; nullptr if the file had none. */
  double geotransform[6]; /* From map coordinates in m to the CRS, in GDAL's order. */
  double latitudes[2];    /* Of the north and south edges, in degrees; NaN if unknown. */
} MhBaseDem;

/* Takes ownership of `heights`, and later of the other members, which start empty. */
MhBaseDem *mh_base_dem_new(MhGrid *heights);
/* Returns the same heights on a map whose longer side is `max_extent` m. */
MhBaseDem *mh_base_dem_copy_scaled(const MhBaseDem *dem, double max_extent);

MhBaseDem *mh_base_dem_ref(const MhBaseDem *dem);
void mh_base_dem_unref(MhBaseDem *dem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MhBaseDem, mh_base_dem_unref)
