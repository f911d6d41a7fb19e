#include "settings/appearance.h"

#include "base/i18n.h"
#include "terrain/model/limits.h"

#include <math.h>

#define FIELD(key, field, kind) MH_SETTING(MhAppearance, key, field, kind)

static const MhEnumValue STYLES[] = {[MH_STYLE_NATURAL] = {"natural", N_("Natural")},
                                     [MH_STYLE_HYPSOMETRIC] = {"bands", N_("Hypsometric tint")},
                                     [MH_STYLE_ATLAS] = {"atlas", N_("Atlas")},
                                     [MH_STYLE_HILLSHADE] = {"grey", N_("Hillshade")},
                                     [MH_STYLE_ATARI] = {"st", N_("ST palette")},
                                     {}};

static bool
has_natural_style(const void *values) {
  const MhAppearance *appearance = values;
  return appearance->style == MH_STYLE_NATURAL;
}

static bool
has_climate(const void *values) {
  return mh_appearance_has_climate(values);
}

static bool
has_zonal_climate(const void *values) {
  const MhAppearance *appearance = values;
  return has_climate(appearance) && appearance->climate == MH_CLIMATE_ZONAL;
}

/* The wind carries rain in a zonal climate, and snow in any. */
static bool
uses_wind(const void *values) {
  return has_natural_style(values) || has_zonal_climate(values);
}

static bool
uses_sun(const void *values) {
  const MhAppearance *appearance = values;
  return appearance->style != MH_STYLE_ATARI;
}

static bool
supports_shadows(const void *values) {
  const MhAppearance *appearance = values;
  return uses_sun(appearance) && appearance->style != MH_STYLE_ATLAS;
}

static bool
has_optional_contours(const void *values) {
  const MhAppearance *appearance = values;
  return appearance->style != MH_STYLE_ATLAS;
}

static bool
has_contours(const void *values) {
  return mh_appearance_has_contours(values);
}

#define LAND_COVER                                                                                 \
  .group = MH_GROUP_LAND_COVER, .is_relevant = has_natural_style,                                  \
  .invalidates = MH_INVALIDATES_LAND_COVER
#define CLIMATE .group = MH_GROUP_CLIMATE, .invalidates = MH_INVALIDATES_LAND_COVER
#define LATITUDE                                                                                   \
  .min = -90, .max = 90, .default_value = NAN, .null_keyword = "auto",                             \
  .is_relevant = has_zonal_climate, CLIMATE
#define SUN                                                                                        \
  .group = MH_GROUP_LIGHTING, .is_relevant = uses_sun, .invalidates = MH_INVALIDATES_SHADOWS

/* The default sun is in the north-west, the cartographic convention. */
const MhSetting mh_appearance_settings[] = {
    {FIELD("style", style, ENUM), .label = N_("Style"), .help = N_("How the terrain is coloured"),
     .enum_values = STYLES, .group = MH_GROUP_STYLE},
    {FIELD("climate", climate, ENUM), .label = N_("Climate"),
     .help = N_("Sets the colours, the tree species, and the default snow and tree lines"),
     .enum_values = mh_climate_names, .is_relevant = has_climate, CLIMATE},
    {FIELD("latitude_north", latitude_north, REAL), .label = N_("North latitude"),
     .help = N_("Latitude of the map's north edge, in degrees; negative south of the equator"),
     LATITUDE},
    {FIELD("latitude_south", latitude_south, REAL), .label = N_("South latitude"),
     .help = N_("Latitude of the map's south edge, in degrees; negative south of the equator"),
     LATITUDE},
    {FIELD("wind_bearing", wind_azimuth, REAL), .label = N_("Wind azimuth"),
     .help =
         N_("Direction from which the wind brings rain and snow, in degrees clockwise from north"),
     .max = 360, .default_value = 270, .is_relevant = uses_wind, CLIMATE},
    {FIELD("snow_line", snow_line, REAL), .label = N_("Snow line"), .unit = N_("metres"),
     .help = N_("Elevation above which snow covers gentle slopes"), .min = -MH_MAX_HEIGHT,
     .max = MH_MAX_HEIGHT, .default_value = NAN, .null_keyword = "auto", LAND_COVER},
    {FIELD("tree_line", tree_line, REAL), .label = N_("Tree line"), .unit = N_("metres"),
     .help = N_("Elevation above which there are only painted trees"), .min = -MH_MAX_HEIGHT,
     .max = MH_MAX_HEIGHT, .default_value = NAN, .null_keyword = "auto", LAND_COVER},
    {FIELD("forests", forest_density, REAL), .label = N_("Forests"),
     .help = N_("Fraction of the suitable terrain that is forested"), .max = 1,
     .default_value = 0.5, LAND_COVER},
    {FIELD("tree_height", tree_height, REAL), .label = N_("Tree height"), .unit = N_("metres"),
     .help = N_("Height of an average tree; smaller trees are spaced more closely"), .min = 0.01,
     .max = MH_MAX_HEIGHT, .default_value = NAN, .null_keyword = "auto", .group = MH_GROUP_TREES,
     .is_relevant = has_natural_style},
    {FIELD("sun_bearing", sun_azimuth, REAL), .label = N_("Sun azimuth"),
     .help = N_("Direction of the sun, in degrees clockwise from north"), .max = 360,
     .default_value = 308, SUN},
    {FIELD("sun_height", sun_elevation, REAL), .label = N_("Sun elevation"),
     .help = N_("Angle of the sun above the horizon, in degrees"), .min = 3, .max = 90,
     .default_value = 32, SUN},
    {FIELD("shadows", show_shadows, BOOL), .label = N_("Shadows"),
     .help = N_("Cast shadows and ambient occlusion"), .default_value = true,
     .group = MH_GROUP_LIGHTING, .is_relevant = supports_shadows},
    {FIELD("contours", show_contours, BOOL), .label = N_("Contours"),
     .help = N_("Draw contour lines"), .group = MH_GROUP_CONTOUR_OVERLAY,
     .is_relevant = has_optional_contours},
    {FIELD("contour_interval", contour_interval, REAL), .label = N_("Interval"),
     .unit = N_("metres"),
     .help = N_("Elevation difference between contours; every fifth is an index contour"),
     .min = 0.01, .max = 10000, .default_value = NAN, .null_keyword = "auto",
     .group = MH_GROUP_CONTOUR_INTERVAL, .is_relevant = has_contours},
    {FIELD("haze", fog_density, REAL), .label = N_("Fog"),
     .help = N_("Density of the distance fog in a perspective view"), .max = 1,
     .default_value = 0.4, .group = MH_GROUP_FOG},
    {FIELD("tracing_opacity", reference_opacity, REAL), .label = N_("Opacity"),
     .help = N_("Opacity of the reference image in the editor"), .max = 1, .default_value = 0.5,
     .group = MH_GROUP_REFERENCE_IMAGE},
    {},
};

MhAppearance
mh_appearance_get_default(void) {
  MhAppearance appearance = {};
  mh_settings_reset(mh_appearance_settings, &appearance);
  return appearance;
}

MhAppearance
mh_appearance_get_minimal(void) {
  MhAppearance appearance = mh_appearance_get_default();
  appearance.style = MH_STYLE_HYPSOMETRIC;
  appearance.show_shadows = false;
  return appearance;
}

MhClimateParams
mh_appearance_get_climate_params(const MhAppearance *appearance) {
  return (MhClimateParams){.kind = appearance->climate,
                           .latitude_north = appearance->latitude_north,
                           .latitude_south = appearance->latitude_south,
                           .wind_azimuth = appearance->wind_azimuth,
                           .snow_line = appearance->snow_line,
                           .tree_line = appearance->tree_line};
}

bool
mh_appearance_has_climate(const MhAppearance *appearance) {
  return appearance->style == MH_STYLE_NATURAL || appearance->style == MH_STYLE_ATLAS;
}

bool
mh_appearance_has_shadows(const MhAppearance *appearance) {
  return appearance->show_shadows && supports_shadows(appearance);
}

bool
mh_appearance_has_contours(const MhAppearance *appearance) {
  return appearance->show_contours || appearance->style == MH_STYLE_ATLAS;
}
