#include "project/exemplar-import.h"

#include "base/error.h"
#include "project/input-paths.h"
#include "raster/resample.h"

static_assert(MH_DEM_OVERVIEW_SIZE == MH_MAX_EXEMPLAR_SIZE);

/* Cells whose sides differ by less than this fraction count as square. */
constexpr double MAX_ASPECT_ERROR = 0.02;

/* A region is measured at the scale of the middle of its DEM, and these factors convert it to
 * ground distance. Returns `grid`, which may be nullptr, with square cells on the ground. */
static MhGrid *
convert_to_ground_scale(const MhGrid *grid, double scale_x, double scale_y) {
  if (!grid)
    return nullptr;
  if (fabs(scale_x / scale_y - 1) < MAX_ASPECT_ERROR)
    scale_x = scale_y;
  double scale = MAX(scale_x, scale_y);
  MhGridGeometry geometry = {
      .column_count = (int)((grid->geometry.column_count - 1) * (scale_x / scale)) + 1,
      .row_count = (int)((grid->geometry.row_count - 1) * (scale_y / scale)) + 1,
      .cell_size = grid->geometry.cell_size * scale,
  };
  return mh_grid_resample_axes(grid, geometry, (MhResampleAxis){.step = scale / scale_x},
                               (MhResampleAxis){.step = scale / scale_y});
}

MhExemplar *
mh_exemplar_import_region(MhDem *dem, MhDemRegion region, MhProgress *progress, GError **error) {
  g_auto(MhDemOverview) overview = {};
  if (!mh_dem_read_overview(dem, region, &overview, progress, error))
    return nullptr;
  double extent_x = 0;
  double extent_y = 0;
  mh_dem_measure_region(dem, region, &extent_x, &extent_y);
  double scale_x = extent_x / region.extent_x;
  double scale_y = extent_y / region.extent_y;
  g_autoptr(MhGrid) heights = convert_to_ground_scale(overview.surface.heights, scale_x, scale_y);
  g_autoptr(MhGrid) void_fractions =
      convert_to_ground_scale(overview.void_fractions, scale_x, scale_y);

  const char *const *paths = mh_dem_get_metadata(dem)->paths;
  g_autofree char *name = g_filename_display_basename(paths[0]);
  MhExemplar *exemplar =
      mh_exemplar_new(heights, void_fractions, overview.surface.sea_level, name, error);
  if (exemplar)
    mh_input_files_record_exemplar(exemplar, paths);
  else
    mh_error_prefix_path(error, paths[0]);
  return exemplar;
}

MhExemplar *
mh_exemplar_import_file(const char *path, const MhDemRegion *region, const MhDemScale *scale,
                        MhProgress *progress, GError **error) {
  g_autoptr(MhDem) dem = mh_dem_open((const char *[]){path, nullptr}, scale, progress, error);
  MhDemRegion resolved = region ? *region : (MhDemRegion){};
  if (!dem || (region && !mh_dem_resolve_region(dem, &resolved, error)) ||
      !mh_dem_analyse(dem, region ? &resolved : nullptr, progress, error))
    return nullptr;
  return mh_exemplar_import_region(
      dem, region ? resolved : mh_dem_get_metadata(dem)->default_region, progress, error);
}
