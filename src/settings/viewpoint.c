#include "settings/viewpoint.h"

#include "base/i18n.h"
#include "terrain/model/limits.h"

#include <math.h>

#define FIELD(key, field) MH_SETTING(MhViewpoint, key, field, REAL)
#define POSITION(key, field)                                                                       \
  FIELD(key, field), .unit = N_("metres"), .min = -4.0 * MH_MAX_EXTENT,                            \
      .max = 4.0 * MH_MAX_EXTENT, .group = MH_GROUP_CAMERA_POSE, .default_value = NAN,             \
      .null_keyword = "auto"

const MhEnumValue mh_view_kinds[] = {[MH_VIEW_ISOMETRIC] = {"isometric", N_("Isometric")},
                                     [MH_VIEW_TOP] = {"top", N_("Top")},
                                     [MH_VIEW_PERSPECTIVE] = {"perspective", N_("Perspective")},
                                     {}};

const MhSetting mh_viewpoint_settings[] = {
    {FIELD("rotation", rotation), .label = N_("Rotation"),
     .help = N_("Direction of the isometric view, in degrees clockwise from north"), .max = 360,
     .default_value = 45, .group = MH_GROUP_ROTATION},
    {FIELD("exaggeration", exaggeration), .label = N_("Exaggeration"),
     .help = N_("Vertical exaggeration: the factor by which heights are scaled"), .min = 0.1,
     .max = 200, .default_value = NAN, .null_keyword = "auto", .group = MH_GROUP_EXAGGERATION},
    {POSITION("camera_x", camera_x), .label = N_("Camera east"),
     .help = N_("The camera's distance from the west edge")},
    {POSITION("camera_y", camera_y), .label = N_("Camera south"),
     .help = N_("The camera's distance from the north edge")},
    {POSITION("camera_height", camera_height), .label = N_("Camera height"),
     .help = N_("The camera's elevation; it is kept above the terrain")},
    {FIELD("camera_bearing", camera_azimuth), .label = N_("Azimuth"),
     .help = N_("Direction of the camera, in degrees clockwise from north"), .max = 360,
     .default_value = 30, .group = MH_GROUP_CAMERA_POSE},
    {FIELD("camera_tilt", camera_pitch), .label = N_("Pitch"),
     .help = N_("Angle of the camera below the horizontal, in degrees"), .min = -60, .max = 90,
     .default_value = 13, .group = MH_GROUP_CAMERA_POSE},
    {FIELD("field_of_view", field_of_view), .label = N_("Field of view"),
     .help = N_("Angle across the longer side of the image, in degrees"), .min = 5, .max = 120,
     .default_value = 60, .group = MH_GROUP_FIELD_OF_VIEW},
    {},
};

MhViewpoint
mh_viewpoint_get_default(void) {
  MhViewpoint viewpoint = {};
  mh_settings_reset(mh_viewpoint_settings, &viewpoint);
  return viewpoint;
}

uint64_t
mh_view_get_unused_groups(MhViewKind kind) {
  constexpr uint64_t PERSPECTIVE_ONLY =
      MH_GROUP_CAMERA_POSE | MH_GROUP_FIELD_OF_VIEW | MH_GROUP_FOG;
  return (kind == MH_VIEW_ISOMETRIC ? 0 : MH_GROUP_ROTATION) |
         (kind == MH_VIEW_PERSPECTIVE ? MH_GROUP_ATARI_LAYOUT : PERSPECTIVE_ONLY);
}
