#include "base/error.h"
#include "base/i18n.h"
#include "cli/commands.h"
#include "cli/scale-options.h"
#include "dem/dataset.h"
#include "formats/container/json.h"
#include "project/project.h"
#include "terrain/sculpt/composite.h"

static JsonObject *
create_summary(int column_count, int row_count, double extent_x, double extent_y,
               MhStatistics heights) {
  JsonObject *object = json_object_new();
  json_object_set_int_member(object, "columns", column_count);
  json_object_set_int_member(object, "rows", row_count);
  json_object_set_array_member(object, "extent",
                               mh_json_new_numbers((double[]){extent_x, extent_y}, 2));
  json_object_set_double_member(object, "min", heights.min);
  json_object_set_double_member(object, "max", heights.max);
  json_object_set_double_member(object, "mean", heights.mean);
  json_object_set_double_member(object, "void_share", heights.void_fraction);
  return object;
}

static JsonObject *
describe_dem(const char *const *paths, const MhDemScale *scale, GError **error) {
  g_autoptr(MhDem) dem = mh_dem_open(paths, scale, mh_terminal_get_progress(), error);
  MhStatistics heights;
  if (!dem || !mh_dem_compute_statistics(dem, &heights, mh_terminal_get_progress(), error))
    return nullptr;
  const MhDemMetadata *metadata = mh_dem_get_metadata(dem);
  JsonObject *object = create_summary(metadata->column_count, metadata->row_count,
                                      metadata->extent_x, metadata->extent_y, heights);
  MhGeoBounds b;
  if (mh_dem_convert_region_to_bounds(dem, metadata->full_region, &b))
    json_object_set_array_member(
        object, "bounds", mh_json_new_numbers((double[]){b.west, b.south, b.east, b.north}, 4));
  g_autoptr(JsonArray) missing_metadata = json_array_new();
  if (metadata->missing.extent && isnan(scale->extent_x))
    json_array_add_string_element(missing_metadata, "extent");
  if (metadata->missing.heights && isnan(scale->max_height))
    json_array_add_string_element(missing_metadata, "heights");
  if (json_array_get_length(missing_metadata) > 0)
    json_object_set_array_member(object, "unstated", g_steal_pointer(&missing_metadata));
  const char *const *assumptions = mh_dem_get_assumptions(dem);
  if (*assumptions)
    json_object_set_array_member(object, "assumptions", json_array_new());
  for (; *assumptions; assumptions++)
    json_array_add_string_element(json_object_get_array_member(object, "assumptions"),
                                  *assumptions);
  return object;
}

static JsonObject *
describe_project(const char *path, GError **error) {
  g_autoptr(MhProject) project = mh_project_load(path, error);
  if (project && !mh_project_ensure_terrain(project, mh_terminal_get_progress(), error))
    mh_error_prefix_path(error, path);
  if (!project || !project->terrain)
    return nullptr;
  g_autoptr(MhTerrain) terrain =
      mh_terrain_apply_sculpt_layer(project->terrain, project->edit_state.sculpt_layer);
  const MhGrid *heights = terrain->surface.heights;
  MhRange range = mh_grid_compute_range(heights);
  size_t count = mh_grid_geometry_count_samples(&heights->geometry);
  double sum = 0;
  for (size_t i = 0; i < count; i++)
    sum += heights->samples[i];

  const MhTerrainSpec *spec = project->spec;
  JsonObject *object =
      create_summary(heights->geometry.column_count, heights->geometry.row_count, spec->extent_x,
                     spec->extent_y, (MhStatistics){range.min, range.max, sum / (double)count});
  mh_json_write_settings(object, mh_terrain_spec_settings, spec);
  if (spec->exemplar) {
    const MhGridGeometry *geometry = &spec->exemplar->heights->geometry;
    json_object_set_string_member(object, "exemplar", spec->exemplar->source_name);
    json_object_set_array_member(
        object, "exemplar_extent",
        mh_json_new_numbers((double[]){mh_grid_geometry_get_extent_x(geometry),
                                       mh_grid_geometry_get_extent_y(geometry)},
                            2));
    json_object_set_double_member(object, "exemplar_cell_size", geometry->cell_size);
  }
  json_object_set_int_member(object, "marks", spec->marks->len);
  return object;
}

static void
print_value(JsonNode *node) {
  double number = 0;
  if (mh_json_get_number(node, &number))
    g_print(number == floor(number) ? " %.0f" : " %.7g", number);
  else
    g_print(" %s", mh_json_get_string(node) ? mh_json_get_string(node) : "-");
}

static void
print_member(JsonObject *, const char *name, JsonNode *node, gpointer) {
  JsonArray *array = mh_json_get_array(node);
  if (g_str_equal(name, "assumptions")) {
    for (guint i = 0; i < json_array_get_length(array); i++)
      mh_cli_print_line("assumption", json_array_get_string_element(array, i));
    return;
  }
  g_print("%-14s", name);
  for (guint i = 0; array && i < json_array_get_length(array); i++)
    print_value(json_array_get_element(array, i));
  if (!array)
    print_value(node);
  g_print("\n");
}

bool
mh_cli_run_info(char **argv, GError **error) {
  g_autoptr(MhArguments) arguments =
      mh_arguments_new("info", "FILE...", _("Describe a project or a DEM, in metres."));
  mh_arguments_add_option(arguments, "json", nullptr, _("Print JSON"));
  mh_cli_add_scale_options(arguments);
  const char *const *files = mh_arguments_parse(arguments, argv, error);
  MhDemScale scale = mh_dem_scale_get_default();
  if (!files || !mh_cli_apply_scale_options(arguments, &scale, error))
    return false;
  g_autoptr(JsonObject) summary = mh_path_is_project(files[0]) && !files[1]
                                      ? describe_project(files[0], error)
                                      : describe_dem(files, &scale, error);
  if (!summary)
    return false;

  if (mh_arguments_get_text(arguments, "json")) {
    g_autoptr(GBytes) text = mh_json_serialise(summary);
    g_print("%.*s", (int)g_bytes_get_size(text), (const char *)g_bytes_get_data(text, nullptr));
  } else {
    json_object_foreach_member(summary, print_member, nullptr);
  }
  return true;
}
