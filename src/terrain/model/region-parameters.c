#include "terrain/model/region-parameters.h"

#include "base/i18n.h"
#include "terrain/model/limits.h"
#include "terrain/model/mark-geometry.h"
#include "terrain/model/preset.h"

const MhSetting mh_region_settings[] = {
    {MH_SETTING(MhRegionParameters, "feather", feather, REAL), .label = N_("Feather"),
     .help = N_("Width of the transition to the surrounding terrain"), .unit = N_("metres"),
     .max = MH_MAX_EXTENT, .default_value = NAN, .null_keyword = "auto"},
    {},
};

bool
mh_spec_setting_is_regional(const MhSetting *setting) {
  constexpr uint64_t GROUPS =
      MH_SPEC_GROUP_BASE | MH_SPEC_GROUP_LANDFORM | MH_SPEC_GROUP_GEOLOGY | MH_SPEC_GROUP_RIVERS;
  /* These define the coast or apply to the whole DEM. */
  return (setting->group & GROUPS) != 0 &&
         !g_strv_contains((const char *[]){"seed", "ground", "add_detail", nullptr}, setting->name);
}

static int
get_row_index(const MhSetting *setting) {
  ptrdiff_t index = setting - mh_terrain_spec_settings;
  g_assert(index >= 0 && index < MH_MAX_SPEC_SETTING_COUNT);
  return (int)index;
}

bool
mh_region_parameters_has_override(const MhRegionParameters *parameters, const MhSetting *setting) {
  return parameters->override_bits >> get_row_index(setting) & 1;
}

double
mh_region_parameters_get_override(const MhRegionParameters *parameters, const MhSetting *setting) {
  return parameters->override_values[get_row_index(setting)];
}

void
mh_region_parameters_set_override(MhRegionParameters *parameters, const MhSetting *setting,
                                  double value) {
  parameters->override_bits |= UINT64_C(1) << get_row_index(setting);
  parameters->override_values[get_row_index(setting)] = value;
}

void
mh_region_parameters_apply_overrides(const MhRegionParameters *parameters, MhTerrainSpec *spec) {
  for (const MhSetting *setting = mh_terrain_spec_settings; setting->name; setting++)
    if (mh_region_parameters_has_override(parameters, setting))
      mh_setting_set_value(setting, spec, mh_region_parameters_get_override(parameters, setting));
}

bool
mh_preset_get_climate(int preset, MhClimateKind *climate) {
  for (MhClimateKind kind = 0; kind < MH_CLIMATE_COUNT; kind++)
    if (g_strcmp0(mh_climate_names[kind].name, mh_preset_get_climate_name(preset)) == 0) {
      *climate = kind;
      return true;
    }
  return false;
}

bool
mh_region_parameters_get_climate(const MhRegionParameters *parameters, MhClimateKind *climate) {
  if (parameters->climate == 0)
    return mh_preset_get_climate(parameters->preset, climate);
  *climate = (MhClimateKind)(parameters->climate - 1);
  return true;
}

bool
mh_region_mark_sets_terrain(const MhMark *mark) {
  const MhRegionParameters *parameters = mark->parameters;
  return parameters->preset != MH_PRESET_CUSTOM || parameters->override_bits != 0 || mark->exemplar;
}

bool
mh_preset_has_cone(int preset) {
  g_autoptr(MhTerrainSpec) spec = mh_terrain_spec_new();
  mh_preset_apply(preset, spec);
  return spec->base_shape == MH_BASE_SHAPE_VOLCANO;
}

double
mh_region_mark_get_outline_radius(const MhMark *mark) {
  double doubled_area = 0;
  for (int i = 0; mark->is_closed && i < mark->point_count; i++) {
    MhMarkPoint a = mark->points[i];
    MhMarkPoint b = mark->points[(i + 1) % mark->point_count];
    doubled_area += a.x * b.y - b.x * a.y;
  }
  return sqrt(fabs(doubled_area) / (2 * G_PI));
}

double
mh_region_mark_get_feather(const MhMark *mark) {
  double feather = ((const MhRegionParameters *)mark->parameters)->feather;
  if (!isnan(feather))
    return feather;
  double outline_radius = mh_region_mark_get_outline_radius(mark);
  return mh_round_to_2_digits(MAX(0.5 * mark->radius, 0.45 * outline_radius - mark->radius));
}

bool
mh_region_mark_contains_point(const MhMark *mark, double x, double y) {
  g_autoptr(MhMarkGeometry) geometry =
      mh_mark_geometry_new(mark, (float)(mark->radius + mh_region_mark_get_feather(mark) / 2));
  return mh_mark_geometry_get_distance(geometry, (float)x, (float)y, 1) < 1;
}

MhTerrainSpec
mh_region_mark_resolve_spec(const MhMark *mark, const MhTerrainSpec *map_spec) {
  const MhRegionParameters *parameters = mark->parameters;
  MhTerrainSpec spec = *map_spec;
  /* A preset or an exemplar defines the landforms, in place of the map's DEM or exemplar. */
  if (parameters->preset != MH_PRESET_CUSTOM || mark->exemplar) {
    if (spec.base_dem)
      spec.erosion = mh_settings_find(mh_terrain_spec_settings, "erosion")->default_value;
    spec.base_dem = nullptr;
    spec.exemplar = nullptr;
    spec.relief = NAN;
    mh_preset_apply(parameters->preset, &spec);
    spec.exemplar = mark->exemplar;
    if (mark->exemplar)
      spec.relief = NAN;
    /* The automatic relief of a fractal ignores the landforms. */
    if (spec.method != map_spec->method)
      spec.relief = mh_terrain_spec_get_relief(&spec);
  }
  /* All regions share the geometry of the levels, which depends on the method, and the coast. */
  spec.method = map_spec->method;
  if (spec.base_shape == MH_BASE_SHAPE_VOLCANO)
    spec.base_shape = map_spec->base_shape;
  mh_region_parameters_apply_overrides(parameters, &spec);
  return spec;
}
