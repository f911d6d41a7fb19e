#include "terrain/model/base-dem.h"

#include "base/i18n.h"
#include "terrain/model/limits.h"

static const MhEnumValue encodings[] = {
    [MH_ENCODING_AUTO] = {"auto", N_("Automatic")},
    [MH_ENCODING_GREY] = {"grey", N_("Shades of grey")},
    [MH_ENCODING_TERRARIUM] = {"terrarium", N_("Terrarium")},
    [MH_ENCODING_TERRAIN_RGB] = {"terrain-rgb", N_("Terrain-RGB")},
    [MH_ENCODING_GSI] = {"gsi", N_("GSI elevation tile")},
    {},
};

static const MhEnumValue units[] = {
    [MH_UNIT_AUTO] = {"auto", N_("Automatic")},
    [MH_UNIT_METRES] = {"metres", N_("Metres")},
    [MH_UNIT_FEET] = {"feet", N_("Feet")},
    [MH_UNIT_DECIMETRES] = {"decimetres", N_("Decimetres")},
    [MH_UNIT_CENTIMETRES] = {"centimetres", N_("Centimetres")},
    [MH_UNIT_MILLIMETRES] = {"millimetres", N_("Millimetres")},
    {},
};

static const MhEnumValue sample_types[] = {
    [MH_SAMPLE_TYPE_AUTO] = {"auto", N_("Automatic")},
    [MH_SAMPLE_TYPE_UINT8] = {"uint8", "uint8"},
    [MH_SAMPLE_TYPE_UINT16] = {"uint16", "uint16"},
    [MH_SAMPLE_TYPE_UINT16_BE] = {"uint16-be", "uint16 BE"},
    [MH_SAMPLE_TYPE_INT16] = {"int16", "int16"},
    [MH_SAMPLE_TYPE_INT16_BE] = {"int16-be", "int16 BE"},
    [MH_SAMPLE_TYPE_UINT32] = {"uint32", "uint32"},
    [MH_SAMPLE_TYPE_UINT32_BE] = {"uint32-be", "uint32 BE"},
    [MH_SAMPLE_TYPE_INT32] = {"int32", "int32"},
    [MH_SAMPLE_TYPE_INT32_BE] = {"int32-be", "int32 BE"},
    [MH_SAMPLE_TYPE_FLOAT32] = {"float32", "float32"},
    [MH_SAMPLE_TYPE_FLOAT32_BE] = {"float32-be", "float32 BE"},
    [MH_SAMPLE_TYPE_FLOAT64] = {"float64", "float64"},
    [MH_SAMPLE_TYPE_COUNT] = {},
};

static const MhEnumValue axis_orders[] = {
    [MH_AXIS_ORDER_AUTO] = {"auto", N_("Automatic")},
    [MH_AXIS_ORDER_XY] = {"xy", N_("East first")},
    [MH_AXIS_ORDER_YX] = {"yx", N_("North first")},
    {},
};

static const MhEnumValue decimal_marks[] = {
    [MH_DECIMAL_MARK_AUTO] = {"auto", N_("Automatic")},
    [MH_DECIMAL_MARK_POINT] = {"point", N_("Point")},
    [MH_DECIMAL_MARK_COMMA] = {"comma", N_("Comma")},
    {},
};

#define FIELD(key, field, kind) MH_SETTING(MhDemScale, key, field, kind)
#define OPTIONAL_REAL(key, field, min_value, max_value)                                            \
  FIELD(key, field, REAL), .min = (min_value), .max = (max_value), .default_value = NAN,           \
      .null_keyword = "auto"

const MhSetting mh_dem_scale_settings[] = {
    {FIELD("encoding", encoding, ENUM), .label = N_("Encoding"),
     .help = N_("How the pixels of an image encode heights"), .enum_values = encodings},
    {FIELD("unit", unit, ENUM), .label = N_("Heights in"),
     .help = N_("The unit of heights in a file that names none"), .enum_values = units},
    {OPTIONAL_REAL("columns", column_count, 2, 1000000), .label = N_("Columns"),
     .help = N_("Samples in each row of a file with no header")},
    {FIELD("sample_type", sample_type, ENUM), .label = N_("Sample type"),
     .help = N_("The number format of a file with no header"), .enum_values = sample_types},
    {FIELD("band", band, INT), .label = N_("Band"),
     .help = N_("The band, channel, variable or column that holds the heights"), .min = 1,
     .max = 100000, .default_value = NAN, .null_keyword = "auto"},
    {FIELD("axis_order", axis_order, ENUM), .label = N_("Axis order"),
     .help = N_("The order of the coordinates in a table of points"), .enum_values = axis_orders},
    {FIELD("decimal_mark", decimal_mark, ENUM), .label = N_("Decimal mark"),
     .help = N_("The decimal mark of a text file"), .enum_values = decimal_marks},
    {OPTIONAL_REAL("nodata", nodata, -1e9, 1e9), .label = N_("NoData value"),
     .help = N_("The stored value that marks missing samples")},
    {FIELD("keep_outliers", keep_outliers, BOOL), .label = N_("Keep outliers"),
     .help = N_("Leave isolated spikes and pits as the file has them")},
    {OPTIONAL_REAL("width", extent_x, MH_MIN_EXTENT, MH_MAX_EXTENT), .label = N_("Extent X"),
     .unit = N_("metres"), .help = N_("Extent of the file from west to east")},
    {OPTIONAL_REAL("depth", extent_y, MH_MIN_EXTENT, MH_MAX_EXTENT), .label = N_("Extent Y"),
     .unit = N_("metres"), .help = N_("Extent of the file from north to south")},
    {OPTIONAL_REAL("low", min_height, -MH_MAX_HEIGHT, MH_MAX_HEIGHT),
     .label = N_("Minimum elevation"), .unit = N_("metres"),
     .help = N_("The elevation of black pixels")},
    {OPTIONAL_REAL("high", max_height, -MH_MAX_HEIGHT, MH_MAX_HEIGHT),
     .label = N_("Maximum elevation"), .unit = N_("metres"),
     .help = N_("The elevation of white pixels")},
    {},
};

MhDemScale
mh_dem_scale_get_default(void) {
  MhDemScale scale = {};
  mh_settings_reset(mh_dem_scale_settings, &scale);
  return scale;
}

MhBaseDem *
mh_base_dem_new(MhGrid *heights) {
  MhBaseDem *dem = g_atomic_rc_box_new(MhBaseDem);
  *dem =
      (MhBaseDem){.heights = heights, .scale = mh_dem_scale_get_default(), .latitudes = {NAN, NAN}};
  return dem;
}

MhBaseDem *
mh_base_dem_copy_scaled(const MhBaseDem *dem, double max_extent) {
  MhBaseDem *copy = mh_base_dem_new(mh_grid_copy(dem->heights));
  MhGridGeometry *geometry = &copy->heights->geometry;
  geometry->cell_size = max_extent / (MAX(geometry->column_count, geometry->row_count) - 1);
  copy->land_mask = dem->land_mask ? mh_grid_copy(dem->land_mask) : nullptr;
  if (copy->land_mask)
    copy->land_mask->geometry = *geometry;
  copy->source_names = g_strdupv(dem->source_names);
  copy->scale = dem->scale;
  copy->latitudes[0] = dem->latitudes[0];
  copy->latitudes[1] = dem->latitudes[1];
  copy->crs = g_strdup(dem->crs);
  for (size_t i = 0; i < G_N_ELEMENTS(copy->geotransform); i++)
    copy->geotransform[i] =
        dem->geotransform[i] * (i % 3 ? dem->heights->geometry.cell_size / geometry->cell_size : 1);
  return copy;
}

MhBaseDem *
mh_base_dem_ref(const MhBaseDem *dem) {
  return g_atomic_rc_box_acquire((MhBaseDem *)dem);
}

static void
clear_base_dem(void *data) {
  MhBaseDem *dem = data;
  mh_grid_unref(dem->heights);
  g_clear_pointer(&dem->land_mask, mh_grid_unref);
  g_strfreev(dem->source_names);
  g_free(dem->crs);
}

void
mh_base_dem_unref(MhBaseDem *dem) {
  g_atomic_rc_box_release_full(dem, clear_base_dem);
}
