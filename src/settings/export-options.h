/* The options of all export formats. Each format accepts some of their groups. */
#pragma once

#include "settings/appearance.h"
#include "settings/atari-settings.h"
#include "settings/viewpoint.h"

typedef enum {
  MH_ENGINE_NONE,
  MH_ENGINE_UNITY,
  MH_ENGINE_UNREAL,
  MH_ENGINE_GODOT,
} MhEngine;

typedef enum {
  MH_NORMAL_CONVENTION_AUTO,
  MH_NORMAL_CONVENTION_OPENGL,  /* the green channel is positive to the north */
  MH_NORMAL_CONVENTION_DIRECTX, /* the green channel is positive to the south */
} MhNormalConvention;

constexpr int MH_MAX_TRIANGLES = 50'000'000;
constexpr int MH_MAX_IMAGE_SIZE = 8192; /* pixels */

/* mh_export_get_settings() describes each member. The exporter resolves those that are 0 or NaN. */
typedef struct {
  MhEngine engine;
  int layer;        /* an index into mh_export_get_layers() */
  int extra_layers; /* read it with mh_export_options_list_extra_layers() */
  MhViewKind view;
  MhNormalConvention normal_convention;
  int resolution, grid_resolution;             /* samples along the longer side */
  int image_width, image_height, texture_size; /* pixels */
  int tile_count, tile_row_count, max_triangle_count;
  bool flat_water, solid_base, altitude_colours;
  double min_height, max_height, max_error; /* m */
  double width_mm, base_mm, water_step_mm;
  MhViewpoint viewpoint;
  MhAppearance appearance;
  MhAtariSettings atari;
} MhExportOptions;

/* The table for MhExportOptions, with the rows of its nested structs. */
const MhSetting *mh_export_get_settings(void);

/* Returns the layers (const MhExportLayer *) that `with` names, in the order of their files. */
GPtrArray *mh_export_options_list_extra_layers(const MhExportOptions *options);

/* The value of the option `for`. */
const char *mh_engine_get_name(MhEngine engine);

/* The heightmap format that the engine imports best. nullptr for MH_ENGINE_NONE. */
const char *mh_engine_get_extension(MhEngine engine);
