#include "app/panels/spec-rows.h"

#include "terrain/model/landform-scale.h"

void
mh_settings_form_show_spec(MhSettingsForm *form, const MhTerrainSpec *spec) {
  MhTerrainSpec resolved = mh_terrain_spec_resolve_exemplar(spec);
  resolved.relief = round(mh_terrain_spec_get_relief(spec));
  resolved.landform_scale = mh_round_to_2_digits(mh_terrain_spec_get_landform_scale(&resolved));
  resolved.sea_level = 0;
  mh_settings_form_update_visibility(form, spec, 0);
  mh_settings_form_set_values(form, spec, &resolved);
}
