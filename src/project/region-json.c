#include "project/region-json.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/container/json.h"
#include "terrain/model/preset.h"

static const MhSetting CLIMATE_SETTING = {
    .name = "climate", .type = MH_SETTING_ENUM, .enum_values = mh_climate_names};

[[nodiscard]] static bool
read_override(JsonNode *node, const MhSetting *setting, MhRegionParameters *parameters,
              GError **error) {
  if (!mh_spec_setting_is_regional(setting)) {
    mh_set_failure(error, _("%s applies to the whole map, so a region cannot set it"),
                   setting->name);
    return false;
  }
  MhTerrainSpec values = {};
  if (!mh_json_read_setting(node, setting, &values, error))
    return false;
  mh_region_parameters_set_override(parameters, setting, mh_setting_get_value(setting, &values));
  return true;
}

bool
mh_region_parameters_read_json(JsonObject *object, MhRegionParameters *parameters,
                               GStrvBuilder *known_keys, GError **error) {
  JsonNode *preset = json_object_get_member(object, "preset");
  JsonNode *climate = json_object_get_member(object, "climate");
  if ((preset && !mh_json_read_setting(preset, mh_preset_settings, &parameters->preset, error)) ||
      (climate && !mh_json_read_setting(climate, &CLIMATE_SETTING, &parameters->climate, error)))
    return false;
  if (climate)
    parameters->climate++;
  g_strv_builder_add_many(known_keys, "preset", "climate", nullptr);
  for (const MhSetting *setting = mh_terrain_spec_settings; setting->name; setting++) {
    JsonNode *node = json_object_get_member(object, setting->name);
    if (node && !read_override(node, setting, parameters, error))
      return false;
    g_strv_builder_add(known_keys, setting->name);
  }
  return true;
}

void
mh_region_parameters_write_json(JsonObject *object, const MhRegionParameters *parameters) {
  if (parameters->preset != MH_PRESET_CUSTOM)
    mh_json_write_setting(object, mh_preset_settings, parameters->preset);
  if (parameters->climate != 0)
    mh_json_write_setting(object, &CLIMATE_SETTING, parameters->climate - 1);
  for (const MhSetting *setting = mh_terrain_spec_settings; setting->name; setting++)
    if (mh_region_parameters_has_override(parameters, setting))
      mh_json_write_setting(object, setting,
                            mh_region_parameters_get_override(parameters, setting));
}
