#include "app/dialogs/map-dimensions.h"

#include "base/i18n.h"
#include "terrain/model/limits.h"

enum { ROW_EXTENT_X, ROW_EXTENT_Y, ROW_SCALE_CONTENTS, ROW_RESOLUTION, ROW_BASE_SHAPE, ROW_COUNT };

#define EXTENT(key, field)                                                                         \
  .name = (key), .type = MH_SETTING_REAL, .offset = offsetof(MhMapDimensions, field),              \
  .unit = N_("metres"), .min = MH_MIN_EXTENT, .max = MH_MAX_EXTENT

static MhSetting settings[ROW_COUNT + 1] = {
    [ROW_EXTENT_X] = {EXTENT("extent_x", extent_x), .label = N_("Extent X"),
                      .help = N_("The size of the map from west to east")},
    [ROW_EXTENT_Y] = {EXTENT("extent_y", extent_y), .label = N_("Extent Y"),
                      .help = N_("The size of the map from north to south")},
    [ROW_SCALE_CONTENTS] =
        {.name = "scale_contents",
         .type = MH_SETTING_BOOL,
         .offset = offsetof(MhMapDimensions, scale_contents),
         .label = N_("Scale contents"),
         .help = N_(
             "Otherwise marks and sculpting keep their size, and the map expands or shrinks around them")},
};

/* The resolution and the base shape are those of the spec, so they share its ranges and labels. */
static MhSetting
copy_spec_setting(const char *name, size_t offset) {
  MhSetting setting = *mh_settings_find(mh_terrain_spec_settings, name);
  setting.offset = offset;
  setting.is_relevant = nullptr; /* It would read an MhTerrainSpec. */
  return setting;
}

const MhSetting *
mh_map_dimensions_get_settings(void) {
  if (!settings[ROW_RESOLUTION].name) {
    settings[ROW_RESOLUTION] = copy_spec_setting("size", offsetof(MhMapDimensions, resolution));
    settings[ROW_BASE_SHAPE] = copy_spec_setting("ground", offsetof(MhMapDimensions, base_shape));
  }
  return settings;
}

MhMapDimensions
mh_map_dimensions_from_spec(const MhTerrainSpec *spec) {
  return (MhMapDimensions){.extent_x = spec->extent_x,
                           .extent_y = spec->extent_y,
                           .resolution = spec->resolution,
                           .base_shape = spec->base_shape,
                           .scale_contents = true};
}

/* Rounds to millimetres and clamps to the valid range. */
static double
constrain_extent(double metres) {
  return CLAMP(round(1000 * metres) / 1000, MH_MIN_EXTENT, MH_MAX_EXTENT);
}

void
mh_map_dimensions_set_value(MhMapDimensions *dimensions, const MhSetting *setting, double value,
                            bool lock_aspect_ratio) {
  double aspect_ratio = dimensions->extent_x / dimensions->extent_y;
  bool is_extent_y = setting == &settings[ROW_EXTENT_Y];
  mh_setting_set_value(setting, dimensions, value);
  if (setting == &settings[ROW_EXTENT_X] && (lock_aspect_ratio || !dimensions->is_extent_y_set))
    dimensions->extent_y = constrain_extent(value / aspect_ratio);
  if (is_extent_y && lock_aspect_ratio)
    dimensions->extent_x = constrain_extent(value * aspect_ratio);
  dimensions->is_extent_y_set |= is_extent_y;
}
