/* Camera parameters of the three views. Saved with a project. */
#pragma once

#include "base/setting.h"
#include "settings/setting-groups.h"

typedef enum {
  MH_VIEW_ISOMETRIC,
  MH_VIEW_TOP,
  MH_VIEW_PERSPECTIVE,
} MhViewKind;

extern const MhEnumValue mh_view_kinds[];

/* A NaN is replaced by a value derived from the terrain. */
typedef struct {
  double rotation;                          /* azimuth of the isometric view, in degrees */
  double exaggeration;                      /* vertical scale factor */
  double camera_x, camera_y, camera_height; /* metres */
  double camera_azimuth, camera_pitch, field_of_view; /* degrees */
} MhViewpoint;

extern const MhSetting mh_viewpoint_settings[];

MhViewpoint mh_viewpoint_get_default(void);

/* Returns the setting groups that have no effect in this kind of view. */
uint64_t mh_view_get_unused_groups(MhViewKind kind);
