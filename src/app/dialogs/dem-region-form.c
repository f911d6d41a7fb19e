#include "app/dialogs/dem-region-form.h"

#include "app/widgets/settings-form.h"
#include "base/i18n.h"
#include "dem/dataset.h"
#include "terrain/model/limits.h"

typedef struct {
  MhDemRegion metres; /* True size, and offset from the first sample. */
  MhGeoBounds degrees;
} RegionValues;

struct MhDemRegionForm {
  AdwPreferencesGroup *group;
  MhSettingsForm *form;
  MhDemRegionEnteredFunc entered_func;
  void *user_data;
  const MhDem *dem;
  MhDemRegion region;
  RegionValues values;
  bool is_editing_bounds; /* Keeps the entered bounds from being overwritten. */
};

#define METRES(key, field, min_value)                                                              \
  .name = (key), .type = MH_SETTING_REAL, .offset = offsetof(RegionValues, metres.field),          \
  .unit = N_("metres"), .min = (min_value), .max = MH_MAX_EXTENT
#define DEGREES(key, field, max_value)                                                             \
  .name = (key), .type = MH_SETTING_REAL, .offset = offsetof(RegionValues, degrees.field),         \
  .min = -(max_value), .max = (max_value), .decimal_count = 5

static const MhSetting REGION_SETTINGS[] = {
    {DEGREES("west", west, 360), .label = N_("West"),
     .help = N_("Degrees east; negative for west")},
    {DEGREES("south", south, 90), .label = N_("South"),
     .help = N_("Degrees north; negative for south")},
    {DEGREES("east", east, 360), .label = N_("East"),
     .help = N_("Degrees east; negative for west")},
    {DEGREES("north", north, 90), .label = N_("North"),
     .help = N_("Degrees north; negative for south")},
    {METRES("x", x, 0), .label = N_("From the west"), .help = N_("Where the region starts")},
    {METRES("y", y, 0), .label = N_("From the north"), .help = N_("Where the region starts")},
    {METRES("width", extent_x, MH_MIN_EXTENT), .label = N_("Extent X"),
     .help = N_("The true size of the region")},
    {METRES("depth", extent_y, MH_MIN_EXTENT), .label = N_("Extent Y"),
     .help = N_("The true size of the region")},
    {},
};

static double
round_degrees(double degrees) {
  return round(degrees * 1e5) / 1e5;
}

void
mh_dem_region_form_set_region(MhDemRegionForm *self, const MhDem *dem, MhDemRegion region) {
  self->dem = dem;
  self->region = region;
  MhDemRegion full_region = mh_dem_get_metadata(dem)->full_region;
  MhDemRegion *metres = &self->values.metres;
  MhGeoBounds bounds = {};
  bool is_georeferenced = mh_dem_convert_region_to_bounds(self->dem, region, &bounds);
  if (!self->is_editing_bounds)
    self->values.degrees = (MhGeoBounds){
        .west = round_degrees(bounds.west),
        .south = round_degrees(bounds.south),
        .east = round_degrees(bounds.east),
        .north = round_degrees(bounds.north),
    };
  mh_dem_measure_region(self->dem, region, &metres->extent_x, &metres->extent_y);
  *metres = (MhDemRegion){
      .x = round(region.x - full_region.x),
      .y = round(region.y - full_region.y),
      .extent_x = round(metres->extent_x),
      .extent_y = round(metres->extent_y),
  };
  for (const MhSetting *setting = REGION_SETTINGS; setting->name; setting++) {
    bool is_offset = g_str_equal(setting->name, "x") || g_str_equal(setting->name, "y");
    mh_settings_form_ensure_row(self->form, self->group, setting->name,
                                setting->unit ? !is_offset || !is_georeferenced : is_georeferenced);
  }
  mh_settings_form_set_values(self->form, &self->values, &self->values);
}

/* Bounds are entered one at a time, so invalid intermediate values are kept. */
static void
region_changed_cb(const MhSetting *setting, double value, void *user_data) {
  MhDemRegionForm *self = user_data;
  const MhDem *dem = self->dem;
  mh_setting_set_value(setting, &self->values, value);
  MhDemRegion region = self->region;
  MhDemRegion full_region = mh_dem_get_metadata(dem)->full_region;
  MhDemRegion entered = self->values.metres;
  if (g_str_equal(setting->name, "x") || g_str_equal(setting->name, "y")) {
    region.x = entered.x + full_region.x;
    region.y = entered.y + full_region.y;
    entered.extent_x = fmin(entered.extent_x, full_region.extent_x - entered.x);
    entered.extent_y = fmin(entered.extent_y, full_region.extent_y - entered.y);
  }
  region.extent_x = entered.extent_x;
  region.extent_y = entered.extent_y;
  g_autoptr(GError) error = nullptr;
  self->is_editing_bounds = !setting->unit;
  bool is_valid = setting->unit
                      ? mh_dem_resolve_region(dem, &region, &error)
                      : mh_dem_convert_bounds_to_region(dem, self->values.degrees, &region, &error);
  self->entered_func(region, is_valid ? nullptr : error, self->user_data);
  self->is_editing_bounds = false;
}

MhDemRegionForm *
mh_dem_region_form_new(AdwPreferencesGroup *group, MhDemRegionEnteredFunc entered_func,
                       void *user_data) {
  MhDemRegionForm *self = g_new(MhDemRegionForm, 1);
  *self = (MhDemRegionForm){.group = group,
                            .form = mh_settings_form_new(REGION_SETTINGS, region_changed_cb, self),
                            .entered_func = entered_func,
                            .user_data = user_data};
  return self;
}

void
mh_dem_region_form_free(MhDemRegionForm *self) {
  mh_settings_form_free(self->form);
  g_free(self);
}
