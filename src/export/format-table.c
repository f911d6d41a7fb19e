#include "export/format-table.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "export/exporters/exporters.h"
#include "settings/export-layers.h"

const char *const mh_export_category_labels[] = {[MH_EXPORT_CATEGORY_HEIGHTMAP] = N_("Heightmap"),
                                                 [MH_EXPORT_CATEGORY_LAYER] = N_("Texture or Mask"),
                                                 [MH_EXPORT_CATEGORY_MODEL] = N_("3D Model"),
                                                 [MH_EXPORT_CATEGORY_PRINT] = N_("3D Print"),
                                                 [MH_EXPORT_CATEGORY_IMAGE] = N_("Image or Map"),
                                                 [MH_EXPORT_CATEGORY_ATARI_IMAGE] =
                                                     N_("Atari Image"),
                                                 [MH_EXPORT_CATEGORY_ATARI_3D] = N_("Atari 3D")};

const char *const mh_export_category_names[] = {
    [MH_EXPORT_CATEGORY_HEIGHTMAP] = "heightmap", [MH_EXPORT_CATEGORY_LAYER] = "layer",
    [MH_EXPORT_CATEGORY_MODEL] = "model",         [MH_EXPORT_CATEGORY_PRINT] = "print",
    [MH_EXPORT_CATEGORY_IMAGE] = "image",         [MH_EXPORT_CATEGORY_ATARI_IMAGE] = "atari-image",
    [MH_EXPORT_CATEGORY_ATARI_3D] = "atari-3d",
};

/* The groups of the options that a texture depends on. */
static uint64_t
get_texture_groups(const MhExportLayer *layer, const MhAppearance *appearance) {
  switch (layer->kind) {
  case MH_TEXTURE_FLOAT_LAYER:
    return layer->float_layer->uses_climate ? MH_GROUPS_SURFACE : 0;
  case MH_TEXTURE_COLOUR:
    return MH_GROUP_STYLE | (mh_appearance_has_climate(appearance) ? MH_GROUP_CLIMATE : 0) |
           (appearance->style == MH_STYLE_NATURAL ? MH_GROUP_LAND_COVER : 0);
  case MH_TEXTURE_NORMAL:
    return MH_GROUP_NORMAL_MAP;
  case MH_TEXTURE_SPLAT:
  case MH_TEXTURE_FOREST:
    return MH_GROUPS_SURFACE;
  default:
    return 0;
  }
}

constexpr uint64_t COLOUR_GROUPS = MH_GROUP_STYLE | MH_GROUPS_SURFACE;
constexpr uint64_t TEXTURE_GROUPS = COLOUR_GROUPS | MH_GROUP_NORMAL_MAP;

static uint64_t
get_unused_heightmap_groups(const MhExportOptions *options) {
  g_autoptr(GPtrArray) layers = mh_export_options_list_extra_layers(options);
  uint64_t unused = TEXTURE_GROUPS;
  for (guint i = 0; i < layers->len; i++)
    unused &= ~get_texture_groups(layers->pdata[i], &options->appearance);
  return unused;
}

static uint64_t
get_unused_layer_groups(const MhExportOptions *options) {
  return TEXTURE_GROUPS &
         ~get_texture_groups(&mh_export_get_layers()[options->layer], &options->appearance);
}

static uint64_t
get_unused_image_groups(const MhExportOptions *options) {
  return mh_view_get_unused_groups(options->view);
}

/* Creation!'s palette has flat, unlit bands. */
static uint64_t
get_unused_palette_groups(const MhExportOptions *options) {
  return options->atari.palette_mode == MH_ATARI_PALETTE_CREATION ? MH_GROUPS_APPEARANCE : 0;
}

static uint64_t
get_unused_atari_image_groups(const MhExportOptions *options) {
  bool has_fixed_camera =
      options->atari.layout == MH_ATARI_LAYOUT_1988 && options->view != MH_VIEW_PERSPECTIVE;
  return get_unused_image_groups(options) | get_unused_palette_groups(options) |
         (has_fixed_camera ? MH_GROUPS_VIEWPOINT : 0);
}

static uint64_t
get_unused_cad3d_groups(const MhExportOptions *options) {
  return options->atari.layout == MH_ATARI_LAYOUT_1988 ? MH_GROUP_TRIANGLE_BUDGET : 0;
}

constexpr uint64_t RASTER_GROUPS = MH_GROUP_RESOLUTION | MH_GROUP_TILES | TEXTURE_GROUPS;
constexpr uint64_t MESH_GROUPS =
    MH_GROUP_RESOLUTION | MH_GROUP_MESH_ERROR | MH_GROUP_TRIANGLE_BUDGET;
constexpr uint64_t SCENE_GROUPS =
    MH_GROUP_RESOLUTION | MH_GROUP_VIEW | MH_GROUPS_VIEWPOINT | MH_GROUPS_APPEARANCE;
constexpr uint64_t PALETTE_GROUPS = MH_GROUP_ATARI_PALETTE | MH_GROUP_ATARI_ENTRIES;

/* What the formats of one exporter have in common. */
#define HEIGHTMAP(extra_groups)                                                                    \
  .category = MH_EXPORT_CATEGORY_HEIGHTMAP, .exporter = &mh_heightmap_exporter,                    \
  .groups = RASTER_GROUPS | MH_GROUP_EXTRA_LAYERS | (extra_groups),                                \
  .get_unused_groups = get_unused_heightmap_groups
#define MODEL                                                                                      \
  .category = MH_EXPORT_CATEGORY_MODEL, .exporter = &mh_model_exporter,                            \
  .groups = MESH_GROUPS | MH_GROUP_MODEL | COLOUR_GROUPS
#define ATARI_IMAGE                                                                                \
  .category = MH_EXPORT_CATEGORY_ATARI_IMAGE, .exporter = &mh_atari_image_exporter,                \
  .groups = SCENE_GROUPS | PALETTE_GROUPS | MH_GROUP_ATARI_LAYOUT,                                 \
  .get_unused_groups = get_unused_atari_image_groups
#define CAD3D(extra_groups)                                                                        \
  .category = MH_EXPORT_CATEGORY_ATARI_3D, .exporter = &mh_cad3d_exporter,                         \
  .groups = MH_GROUP_RESOLUTION | MH_GROUP_CAD3D | MH_GROUP_TRIANGLE_BUDGET |                      \
            MH_GROUP_EXAGGERATION | MH_GROUP_ATARI_LAYOUT | (extra_groups),                        \
  .get_unused_groups = get_unused_cad3d_groups

const MhExportFormat mh_export_formats[] = {
    {".png", N_("16-bit PNG"), HEIGHTMAP(MH_GROUP_ENGINE | MH_GROUP_HEIGHT_RANGE)},
    {".raw", N_("16-bit RAW"), HEIGHTMAP(MH_GROUP_ENGINE | MH_GROUP_HEIGHT_RANGE)},
    {".r16", N_("16-bit R16"), HEIGHTMAP(MH_GROUP_ENGINE | MH_GROUP_HEIGHT_RANGE)},
    {".exr", N_("OpenEXR"), HEIGHTMAP(MH_GROUP_ENGINE)},
    {".r32", N_("Raw floats"), HEIGHTMAP(0)},
    {".tif", N_("GeoTIFF"), HEIGHTMAP(0)},
    {".png", N_("PNG"), .category = MH_EXPORT_CATEGORY_LAYER, .exporter = &mh_layer_exporter,
     .groups = RASTER_GROUPS | MH_GROUP_LAYER | MH_GROUP_ENGINE,
     .get_unused_groups = get_unused_layer_groups, .selector_option = "layer"},
    {".csv", N_("Trees as CSV"), .category = MH_EXPORT_CATEGORY_LAYER,
     .exporter = &mh_tree_list_exporter,
     .groups = MH_GROUP_RESOLUTION | MH_GROUP_TREES | MH_GROUPS_SURFACE},
    {".glb", N_("glTF binary"), MODEL},
    {".obj", N_("Wavefront OBJ"), MODEL},
    {".stl", N_("Binary STL"), .category = MH_EXPORT_CATEGORY_PRINT, .exporter = &mh_print_exporter,
     .groups = MESH_GROUPS | MH_GROUP_PRINT | MH_GROUP_EXAGGERATION | MH_GROUP_TILES},
    {".png", N_("PNG"), .category = MH_EXPORT_CATEGORY_IMAGE, .exporter = &mh_image_exporter,
     .groups = SCENE_GROUPS | MH_GROUP_IMAGE_SIZE, .get_unused_groups = get_unused_image_groups,
     .selector_option = "view"},
    {".svg", N_("Lines as SVG"), .category = MH_EXPORT_CATEGORY_IMAGE,
     .exporter = &mh_vector_map_exporter,
     .groups = MH_GROUP_RESOLUTION | MH_GROUP_CONTOUR_INTERVAL | MH_GROUP_CLIMATE},
    {".pi1", N_("DEGAS"), ATARI_IMAGE},
    {".pc1", N_("DEGAS Elite, packed"), ATARI_IMAGE},
    {".neo", N_("NEOchrome"), ATARI_IMAGE},
    {".3d", N_("CAD-3D 1.0"), CAD3D(0)},
    {".3d2", N_("CAD-3D 2.0"), CAD3D(MH_GROUP_CAD3D_COLOURS)},
    {".r8", N_("Byte heightmap"), .category = MH_EXPORT_CATEGORY_ATARI_3D,
     .exporter = &mh_voxel_map_exporter,
     .groups = MH_GROUP_RESOLUTION | PALETTE_GROUPS | COLOUR_GROUPS | MH_GROUP_LIGHTING,
     .get_unused_groups = get_unused_palette_groups},
    {},
};

bool
mh_export_format_accepts_option(const MhExportFormat *format, const char *name) {
  return mh_settings_find(mh_export_get_settings(), name)->group & format->groups;
}

bool
mh_export_format_uses_option(const MhExportFormat *format, const MhExportOptions *options,
                             const char *name) {
  const MhSetting *setting = mh_settings_find(mh_export_get_settings(), name);
  uint64_t unused_groups = format->get_unused_groups ? format->get_unused_groups(options) : 0;
  /* The relevance of an appearance row depends on the style. Layers, tree lists and vector maps
   * may use a fixed style instead, so their groups alone decide. */
  bool follows_style = format->groups & MH_GROUP_STYLE &&
                       !(format->groups & (MH_GROUP_LAYER | MH_GROUP_EXTRA_LAYERS));
  return setting->group & format->groups & ~unused_groups &&
         ((setting->group & MH_GROUPS_APPEARANCE && !follows_style) ||
          mh_setting_is_relevant(setting, options));
}

const MhExportFormat *
mh_export_request_find_format(const MhExportRequest *request, GError **error) {
  const MhExportFormat *found = nullptr;
  g_autoptr(GString) extensions = g_string_new(nullptr);
  for (const MhExportFormat *format = mh_export_formats; format->extension; format++) {
    bool is_alias =
        g_str_equal(format->extension, ".tif") && mh_path_has_extension(request->path, ".tiff");
    if ((is_alias || mh_path_has_extension(request->path, format->extension)) &&
        (!format->selector_option ||
         mh_export_request_has_option(request, format->selector_option)))
      found = format;
    if (!format->selector_option)
      g_string_append_printf(extensions, " %s", format->extension);
  }
  if (!found)
    mh_set_usage_error(error, _("the name must end in one of%s"), extensions->str);
  return found;
}

const MhExportFormat *
mh_export_find_format_for_path(const char *path) {
  g_autoptr(MhExportRequest) request = mh_export_request_new(path);
  return mh_export_request_find_format(request, nullptr);
}

[[nodiscard]] static bool
check_options(const MhExportRequest *request, const MhExportFormat *format, GError **error) {
  for (const MhSetting *setting = mh_export_get_settings(); setting->name; setting++)
    if (mh_export_request_has_option(request, setting->name) &&
        !(setting->group & format->groups)) {
      g_autofree char *option_name = g_strdelimit(g_strdup(setting->name), "_", '-');
      mh_set_usage_error(error, _("--%s does not apply to this format (%s)"), option_name,
                         _(format->label));
      return false;
    }
  MhEngine engine = (MhEngine)mh_export_request_get_option(request, "for");
  if (format->category == MH_EXPORT_CATEGORY_HEIGHTMAP && g_str_equal(format->extension, ".png") &&
      engine != MH_ENGINE_NONE && engine != MH_ENGINE_UNREAL) {
    mh_set_usage_error(error, _("this engine does not read 16-bit heights from a PNG; use %s"),
                       mh_engine_get_extension(engine));
    return false;
  }
  return true;
}

const MhExportFormat *
mh_export_request_validate(const MhExportRequest *request, GError **error) {
  const MhExportFormat *format = mh_export_request_find_format(request, error);
  if (format && check_options(request, format, error))
    return format;
  mh_error_prefix_path(error, request->path);
  return nullptr;
}

MhExportOptions
mh_export_resolve_options(const MhProject *project, const MhExportFormat *format,
                          const MhExportRequest *request) {
  MhExportOptions options = {};
  mh_settings_reset(mh_export_get_settings(), &options);
  options.viewpoint = project->viewpoint;
  options.appearance = project->edit_state.appearance;
  options.atari = project->edit_state.atari;
  /* The exaggeration of the editor's view must not affect a mesh. */
  if (!(format->groups & MH_GROUP_VIEW))
    options.viewpoint.exaggeration = NAN;
  if (format->category == MH_EXPORT_CATEGORY_ATARI_3D)
    options.atari.layout = MH_ATARI_LAYOUT_FITTED;
  if (request)
    mh_export_request_apply_options(request, &options);
  return options;
}
