/* The labels are those of the engines' own dialogs, and so are not translated. */
#include "export/common/engine-parameters.h"

#include "base/i18n.h"
#include "base/number-format.h"

/* The limits of the engines' inspectors, in their units. */
constexpr double UNITY_MAX_WIDTH = 1e5;
constexpr double UNITY_MAX_HEIGHT = 1e4;
constexpr double GODOT_MIN_SPACING = 0.25;
constexpr double GODOT_MAX_SPACING = 100;

typedef struct {
  MhExportJob *job;
  const MhTileLayout *layout;
  int tile;
  const MhSidecar *sidecar;
  bool is_float;
  JsonObject *object;
} ParameterBuilder;

/* Stores `numbers` under `key`, and reports them unless `label` is nullptr. The text has a decimal
 * point in every locale, as the engines require. */
static void
add_parameter(const ParameterBuilder *builder, const char *key, const char *label,
              const double *numbers, guint count) {
  g_autoptr(GString) text = g_string_new(nullptr);
  for (guint i = 0; i < count; i++)
    mh_string_append_number(text, i ? ", " : "", numbers[i], 6);
  if (label)
    mh_export_report_add_entry(builder->job->report, label, "%s", text->str);
  if (count == 1)
    json_object_set_double_member(builder->object, key, *numbers);
  else
    json_object_set_array_member(builder->object, key, mh_json_new_numbers(numbers, count));
}

#define ADD_FOR_TILE(key, label, ...)                                                              \
  add_parameter(builder, key, label, (const double[]){__VA_ARGS__},                                \
                G_N_ELEMENTS(((const double[]){__VA_ARGS__})))

/* For a parameter that all tiles share, which is reported once. */
#define ADD_COMMON(key, label, ...)                                                                \
  ADD_FOR_TILE(key, builder->tile == 0 ? (label) : nullptr, __VA_ARGS__)

static char *
build_tile_label(const ParameterBuilder *builder, const char *label) {
  g_autofree char *path =
      mh_tile_layout_build_path(builder->layout, builder->job->path, builder->tile);
  g_autofree char *name = g_filename_display_basename(path);
  return builder->layout->is_tiled ? g_strdup_printf("%s (%s)", label, name) : g_strdup(label);
}

static void
add_unity_parameters(const ParameterBuilder *builder) {
  const MhSidecar *sidecar = builder->sidecar;
  const MhTileLayout *layout = builder->layout;
  /* Unity divides by 65536, not by the largest value. */
  double height = (sidecar->max_height - sidecar->min_height) * 65536 / 65535;
  double scale = pow(
      10,
      -ceil(log10(fmax(1, fmax(sidecar->extent_x / UNITY_MAX_WIDTH, height / UNITY_MAX_HEIGHT)))));
  double tile_extent = scale * sidecar->extent_x;
  ADD_COMMON("depth", "Depth (bits)", builder->is_float ? 32 : 16);
  ADD_COMMON("resolution", "Resolution", sidecar->column_count);
  if (builder->tile == 0) {
    mh_export_report_add_entry(builder->job->report, "Byte Order", "Windows");
    mh_export_report_add_entry(builder->job->report, "Flip Vertically", "%s", _("off"));
  }
  ADD_COMMON("units_per_metre", scale == 1 ? nullptr : _("Units per metre"), scale);
  ADD_COMMON("terrain_size", "Terrain Size X, Y, Z", tile_extent, scale * height, tile_extent);
  ADD_COMMON("position_y", "Position Y", scale * sidecar->min_height);
  if (!layout->is_tiled)
    return;
  ADD_COMMON("total_size", "Total Terrain Width, Length", tile_extent * layout->tile_column_count,
             tile_extent * layout->tile_row_count);
  int tile_x = builder->tile % layout->tile_column_count;
  int tile_z = layout->tile_row_count - 1 - builder->tile / layout->tile_column_count;
  g_autofree char *label = build_tile_label(builder, "Position X, Y, Z");
  ADD_FOR_TILE("position", label, tile_extent * tile_x, scale * sidecar->min_height,
               tile_extent * tile_z);
}

static void
add_unreal_parameters(const ParameterBuilder *builder) {
  const MhSidecar *sidecar = builder->sidecar;
  const MhTileLayout *layout = builder->layout;
  double height_range = sidecar->max_height - sidecar->min_height;
  if (layout->is_tiled) {
    ADD_COMMON("overall_resolution", "Overall Resolution",
               layout->tile_column_count * layout->tile_size,
               layout->tile_row_count * layout->tile_size);
    ADD_COMMON("section_size", "Section Size (quads)",
               mh_tile_layout_get_unreal_section_size(layout));
  }
  ADD_COMMON("scale", "Scale X, Y, Z", 100 * layout->geometry.cell_size,
             100 * layout->geometry.cell_size, height_range * 100 / 512);
  ADD_COMMON("location_z", "Location Z", 100 * (sidecar->min_height + height_range / 2));
}

static void
add_godot_parameters(const ParameterBuilder *builder) {
  const MhSidecar *sidecar = builder->sidecar;
  const MhTileLayout *layout = builder->layout;
  /* Heights are scaled with the spacing, so that slopes stay true. */
  double cell_size = layout->geometry.cell_size;
  double scale =
      cell_size > GODOT_MAX_SPACING   ? pow(10, floor(log10(GODOT_MAX_SPACING / cell_size)))
      : cell_size < GODOT_MIN_SPACING ? pow(10, ceil(log10(GODOT_MIN_SPACING / cell_size)))
                                      : 1;
  double spacing = round(scale * cell_size * 1e6) / 1e6; /* as it is printed */
  ADD_COMMON("units_per_metre", scale == 1 ? nullptr : _("Units per metre"), scale);
  ADD_COMMON("region_size", "Region Size", mh_tile_layout_get_godot_region_size(layout));
  ADD_COMMON("vertex_spacing", "Vertex Spacing", spacing);
  ADD_COMMON("import_scale", "Import Scale", scale);
  ADD_COMMON("height_offset", "Height Offset", 0);
  if (!builder->is_float) {
    ADD_COMMON("r16_range", "R16 Range", sidecar->min_height, sidecar->max_height);
    g_autofree char *size_label = build_tile_label(builder, "R16 Size");
    ADD_FOR_TILE("r16_size", size_label, sidecar->column_count, sidecar->row_count);
  }
  /* The position is in whole units, and is rounded down to a region. */
  int tile_x = builder->tile % layout->tile_column_count - layout->tile_column_count / 2;
  int tile_z = builder->tile / layout->tile_column_count - layout->tile_row_count / 2;
  g_autofree char *label = build_tile_label(builder, "Import Position");
  ADD_FOR_TILE("import_position", label, ceil(spacing * layout->tile_size * tile_x),
               ceil(spacing * layout->tile_size * tile_z));
}

JsonObject *
mh_engine_build_import_parameters(MhExportJob *job, const MhTileLayout *layout, int tile,
                                  const MhSidecar *sidecar, bool is_float) {
  ParameterBuilder builder = {.job = job,
                              .layout = layout,
                              .tile = tile,
                              .sidecar = sidecar,
                              .is_float = is_float,
                              .object = json_object_new()};
  MhEngine engine = layout->engine;
  if (tile == 0 && is_float && (engine == MH_ENGINE_UNITY || engine == MH_ENGINE_UNREAL))
    mh_export_report_add_entry(job->report, _("Note"), _("This engine's own importer requires %s"),
                               mh_engine_get_extension(engine));
  if (engine == MH_ENGINE_UNITY)
    add_unity_parameters(&builder);
  else if (engine == MH_ENGINE_UNREAL)
    add_unreal_parameters(&builder);
  else if (engine == MH_ENGINE_GODOT)
    add_godot_parameters(&builder);
  return builder.object;
}
