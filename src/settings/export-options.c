#include "settings/export-options.h"

#include "base/i18n.h"
#include "settings/export-layers.h"
#include "terrain/model/limits.h"

#define FIELD(key, field, kind) MH_SETTING(MhExportOptions, key, field, kind)
#define AUTO .default_value = NAN, .null_keyword = "auto"

static const MhEnumValue ENGINES[] = {{"none", N_("Any program")},
                                      {"unity", N_("Unity")},
                                      {"unreal", N_("Unreal")},
                                      {"godot", N_("Godot (Terrain3D)")},
                                      {}};
static const MhEnumValue NORMAL_CONVENTIONS[] = {
    {"auto", N_("Engine default")}, {"up", N_("OpenGL (Y+)")}, {"down", N_("DirectX (Y−)")}, {}};

static bool
is_tiled(const void *values) {
  const MhExportOptions *options = values;
  return options->tile_count > 1 || options->tile_row_count > 0;
}

static bool
uses_regular_grid(const void *values) {
  const MhExportOptions *options = values;
  return options->max_triangle_count == 0 || options->atari.layout == MH_ATARI_LAYOUT_1988;
}

static const MhSetting EXPORT_SETTINGS[] = {
    {FIELD("for", engine, ENUM), .label = N_("Target engine"),
     .help = N_("Selects a resolution, row order and height range that the engine accepts"),
     .enum_values = ENGINES, .group = MH_GROUP_ENGINE},
    {FIELD("layer", layer, ENUM), .label = N_("Layer"), .help = N_("The layer to export"),
     .group = MH_GROUP_LAYER},
    {FIELD("view", view, ENUM), .label = N_("View"), .help = N_("The view to render"),
     .enum_values = mh_view_kinds, .group = MH_GROUP_VIEW},
    {FIELD("width_mm", width_mm, REAL), .label = N_("Width"), .unit = N_("millimetres"),
     .help = N_("Width of the whole print, from west to east"), .min = 1, .max = 100000,
     .default_value = 150, .group = MH_GROUP_PRINT},
    {FIELD("base_mm", base_mm, REAL), .label = N_("Base"), .unit = N_("millimetres"),
     .help = N_("Thickness under the lowest point"), .min = 0.1, .max = 1000, .default_value = 3,
     .group = MH_GROUP_PRINT},
    {FIELD("water_step_mm", water_step_mm, REAL), .label = N_("Water step"),
     .unit = N_("millimetres"),
     .help = N_("How far the water lies below its shore; with none, its bed is printed"),
     .max = 100, .default_value = 0.5, .null_keyword = "none", .group = MH_GROUP_PRINT},
    {FIELD("size", resolution, INT), .label = N_("Resolution"),
     .help = N_("Samples along the longer side; more add detail to the same terrain"),
     .min = MH_MIN_RESOLUTION, .max = MH_MAX_EXPORT_RESOLUTION, AUTO, .group = MH_GROUP_RESOLUTION},
    {FIELD("width", image_width, INT), .label = N_("Width"), .unit = N_("pixels"),
     .help = N_("Width of the image"), .min = 16, .max = MH_MAX_IMAGE_SIZE, AUTO,
     .group = MH_GROUP_IMAGE_SIZE},
    {FIELD("height", image_height, INT), .label = N_("Height"), .unit = N_("pixels"),
     .help = N_("Height of the image"), .min = 16, .max = MH_MAX_IMAGE_SIZE, AUTO,
     .group = MH_GROUP_IMAGE_SIZE},
    {FIELD("tiles", tile_count, INT), .label = N_("Tile count"),
     .help = N_("Splits the map into this many tiles along each axis"), .min = 1, .max = 32,
     .default_value = 1, .group = MH_GROUP_TILES},
    {FIELD("tile_rows", tile_row_count, INT), .label = N_("Tile rows"),
     .help = N_("Tiles from north to south, if not as many as from west to east"), .min = 1,
     .max = 32, AUTO, .group = MH_GROUP_PRINT, .is_relevant = is_tiled},
    {FIELD("min_height", min_height, REAL), .label = N_("Minimum elevation"), .unit = N_("metres"),
     .help = N_(
         "Elevation stored as black; set it to keep an engine's import settings as the terrain changes"),
     .min = -2.0 * MH_MAX_HEIGHT, .max = 2.0 * MH_MAX_HEIGHT, AUTO, .group = MH_GROUP_HEIGHT_RANGE},
    {FIELD("max_height", max_height, REAL), .label = N_("Maximum elevation"), .unit = N_("metres"),
     .help = N_("Elevation stored as white"), .min = -2.0 * MH_MAX_HEIGHT,
     .max = 2.0 * MH_MAX_HEIGHT, AUTO, .group = MH_GROUP_HEIGHT_RANGE},
    {FIELD("with", extra_layers, FLAGS), .label = N_("Layers"),
     .help = N_("Layers to write beside the heightmap, at the same resolution"),
     .group = MH_GROUP_EXTRA_LAYERS},
    {FIELD("green", normal_convention, ENUM), .label = N_("Normal map format"),
     .help = N_("Direction of a normal map's green channel"), .enum_values = NORMAL_CONVENTIONS,
     .group = MH_GROUP_NORMAL_MAP},
    {FIELD("grid", grid_resolution, INT), .label = N_("Grid resolution"),
     .help = N_("Vertices along an object's longer side; Creation! used 20, 40 and 80"), .min = 2,
     .max = 1000, .default_value = 40, .group = MH_GROUP_CAD3D, .is_relevant = uses_regular_grid},
    {FIELD("max_error", max_error, REAL), .label = N_("Maximum error"), .unit = N_("metres"),
     .help = N_("Maximum vertical distance between the mesh and any sample"), .max = MH_MAX_HEIGHT,
     .decimal_count = 3, AUTO, .group = MH_GROUP_MESH_ERROR},
    {FIELD("triangles", max_triangle_count, INT), .label = N_("Triangles"),
     .help = N_("Maximum number of triangles; they are placed where the error is largest"),
     .min = 2, .max = MH_MAX_TRIANGLES, .default_value = NAN, .null_keyword = "none",
     .group = MH_GROUP_TRIANGLE_BUDGET},
    {FIELD("texture_size", texture_size, INT), .label = N_("Texture"), .unit = N_("pixels"),
     .help = N_("Pixels along the texture's longer side"), .min = 16, .max = MH_MAX_IMAGE_SIZE,
     AUTO, .group = MH_GROUP_MODEL},
    {FIELD("flat_water", flat_water, BOOL), .label = N_("Flat water"),
     .help = N_("Follow the surface of seas and lakes rather than their bed"),
     .group = MH_GROUP_MODEL},
    {FIELD("closed_base", solid_base, BOOL), .label = N_("Solid base"),
     .help = N_("Add walls and a floor"), .group = MH_GROUP_CAD3D},
    {FIELD("altitude_colours", altitude_colours, BOOL), .label = N_("Altitude colours"),
     .help = N_("Four elevation bands rather than one green"), .default_value = true,
     .group = MH_GROUP_CAD3D_COLOURS},
    {},
};

static void
append_nested_rows(GArray *table, const MhSetting *rows, size_t struct_offset) {
  for (; rows->name; rows++) {
    MhSetting row = *rows;
    row.offset += struct_offset;
    row.struct_offset = struct_offset;
    if (row.group != MH_GROUP_REFERENCE_IMAGE)
      g_array_append_val(table, row);
  }
}

static gpointer
build_table(gpointer) {
  GArray *table = g_array_new(true, true, sizeof(MhSetting));
  for (const MhSetting *setting = EXPORT_SETTINGS; setting->name; setting++) {
    MhSetting row = *setting;
    if (row.group & (MH_GROUP_LAYER | MH_GROUP_EXTRA_LAYERS))
      row.enum_values = mh_export_get_layer_names();
    g_array_append_val(table, row);
  }
  append_nested_rows(table, mh_atari_settings, offsetof(MhExportOptions, atari));
  append_nested_rows(table, mh_viewpoint_settings, offsetof(MhExportOptions, viewpoint));
  append_nested_rows(table, mh_appearance_settings, offsetof(MhExportOptions, appearance));
  return g_array_free(table, false);
}

const MhSetting *
mh_export_get_settings(void) {
  static GOnce once = G_ONCE_INIT;
  return g_once(&once, build_table, nullptr);
}

GPtrArray *
mh_export_options_list_extra_layers(const MhExportOptions *options) {
  GPtrArray *layers = g_ptr_array_new();
  for (int i = 0; mh_export_get_layers()[i].name; i++)
    if (options->extra_layers >> i & 1)
      g_ptr_array_add(layers, (gpointer)&mh_export_get_layers()[i]);
  return layers;
}

const char *
mh_engine_get_name(MhEngine engine) {
  return ENGINES[engine].name;
}

const char *
mh_engine_get_extension(MhEngine engine) {
  static const char *const EXTENSIONS[] = {
      [MH_ENGINE_UNITY] = ".raw", [MH_ENGINE_UNREAL] = ".png", [MH_ENGINE_GODOT] = ".exr"};
  return EXTENSIONS[engine];
}
